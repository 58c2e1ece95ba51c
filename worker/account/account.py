"""One sender's billing records, and what a live source can add to them."""

import logging
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from infra.contracts import Order
from infra.contracts.money import to_minor
from worker.account.invoices import Invoice, as_invoices, by_subscription
from worker.billing.source import (
    LiveSubscription,
    OrderSource,
    OrdersUnavailable,
    SomeOrders,
    SubscriptionSource,
)
from worker.replies.parts import Money

T = TypeVar("T")
log = logging.getLogger(__name__)


class Account:
    """The live source is asked only when a view needs it, and each thing once."""

    def __init__(self, orders: Sequence[Order], email: str, live: OrderSource | None = None) -> None:
        self._email = email.strip().lower()
        self._live = live if isinstance(live, SubscriptionSource) else None
        self._answers: dict[tuple[str, str], Any] = {}
        self.invoices = as_invoices([order for order in orders if order.belongs_to(self._email)])
        """Oldest first."""
        self.is_whole = not isinstance(orders, SomeOrders)
        """False if there may be other invoices, which were not read."""
        self.standing = [invoice for invoice in self.invoices if not invoice.cancelled]
        self.series = by_subscription(self.invoices)
        self.only_payments = live is None and all(
            invoice.order.nothing_to_ship and not invoice.owed for invoice in self.invoices
        )
        """An export of payments has no row for an invoice that nobody has paid."""

    def find(self, name: str) -> Invoice | None:
        wanted = _bare(name)
        named = [one for one in self.invoices if wanted in (_bare(one.number), _bare(one.order.order_id))]
        # A failed attempt to pay can carry the same number.
        return max(reversed(named), key=lambda invoice: not invoice.cancelled, default=None)

    def up_to(self, invoice: Invoice) -> list[Invoice]:
        """What came before it, oldest first: its subscription's invoices, or failing those, any."""
        own = next((series for series in self.series if invoice in series[1:]), self.standing)
        return own[: own.index(invoice)] if invoice in own else []

    def subscriptions(self) -> list[LiveSubscription]:
        return self._ask("subscriptions", "", lambda live: live.subscriptions(self._email)) or []

    def next_invoice(self, subscription: LiveSubscription) -> Money | None:
        due = self._ask("next invoice", subscription.id, lambda live: live.next_invoice(subscription.id))
        return Money(to_minor(*due), due[1]) if due else None

    def link(self, invoice: Invoice) -> str | None:
        order = invoice.order
        return self._ask("link", order.order_id, lambda live: live.invoice_link(order)) or order.invoice_url

    def _ask(self, what: str, about: str, call: Callable[[SubscriptionSource], T]) -> T | None:
        if self._live and (what, about) not in self._answers:
            try:
                self._answers[what, about] = call(self._live)
            except OrdersUnavailable as error:
                log.warning("An account answer goes without the %s: %s", what, error)
                self._answers[what, about] = None
        return self._answers.get((what, about))


def _bare(name: str) -> str:
    return name.strip().lstrip("#").casefold()
