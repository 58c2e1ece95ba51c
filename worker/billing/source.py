"""What the worker asks of a billing system."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import Literal, Protocol, runtime_checkable

from infra.contracts import Order
from infra.errors import Unavailable


class OrdersUnavailable(Unavailable):
    """The order system gave no usable answer. This never means that an order does not exist."""


class SomeOrders(list[Order]):
    """Only a part of the sender's orders. That one is not among them proves nothing."""


class OrderSource(Protocol):
    def for_customer(self, email: str) -> list[Order]:
        """Every order that this sender may ask about. Raises OrdersUnavailable."""


@runtime_checkable
class PagedSource(Protocol):
    """A source that may answer with `SomeOrders`, and can then fetch an older one by itself."""

    def with_named(self, email: str, names: Sequence[str]) -> list[Order]: ...


def read_orders(source: OrderSource, email: str, names: Sequence[str]) -> list[Order]:
    """`names` are the ids or invoice numbers that are at issue, the likeliest first."""
    return source.with_named(email, names) if isinstance(source, PagedSource) else source.for_customer(email)


@dataclass(frozen=True)
class LiveSubscription:
    """A subscription as it stands now, which its invoices cannot show."""

    id: str
    state: Literal["renews", "trial", "running", "ended", "unclear"]
    """`running`: in force, with no promise that it renews. `unclear`: only a person can describe it."""
    period_end: datetime
    """For a trial, the trial's end."""
    plan: str | None = None
    seats: int | None = None
    interval: str = "other"
    ends_at: datetime | None = None
    """When it ended, or is set to."""


@runtime_checkable
class SubscriptionSource(Protocol):
    """A source that knows more than its orders. Each method raises OrdersUnavailable."""

    def subscriptions(self, email: str) -> list[LiveSubscription]: ...

    def next_invoice(self, subscription_id: str) -> tuple[Decimal, str]:
        """An estimate of what will be due, and its currency."""

    def invoice_link(self, order: Order) -> str | None:
        """A fresh link to a copy."""
