"""One ticket's view of its sender's orders. A live source is asked only when they are needed, and once."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from infra.contracts import Order
from worker.billing.source import OrderSource, OrdersUnavailable, read_orders

_NAME = re.compile(r"(?<![\w-])(?:(?:in|ch|py)_[A-Za-z0-9]{4,60}|[A-Za-z0-9]{1,12}-\d{4,9})(?![\w-])")
"""An id of Stripe's, or an invoice number as it writes them."""


@dataclass
class SenderOrders:
    read: Callable[[], list[Order] | None]
    live: OrderSource | None = None
    """Where they come from, if not from the store."""
    _orders: list[Order] | None = None
    _is_read: bool = False

    @classmethod
    def known(cls, orders: list[Order] | None) -> "SenderOrders":
        return cls(lambda: orders)

    @classmethod
    def on_demand(cls, source: OrderSource, email: str, names: Sequence[str]) -> "SenderOrders":
        def read() -> list[Order] | None:
            try:
                return read_orders(source, email, names)
            except OrdersUnavailable:
                return None

        return cls(read, source)

    @property
    def orders(self) -> list[Order] | None:
        """None while the order system is down."""
        if not self._is_read:  # cached_property would have every thread wait on one lock
            self._orders, self._is_read = self.read(), True
        return self._orders

    @property
    def so_far(self) -> list[Order] | None:
        """The same without asking a live source: empty unless something has needed them."""
        return self.orders if self.live is None or self._is_read else []


def names_in(text: str) -> list[str]:
    return list(dict.fromkeys(_NAME.findall(text)))
