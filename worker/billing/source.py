"""The one thing that the worker asks of an order system."""

from typing import Protocol

from infra.contracts import Order
from infra.errors import Unavailable


class OrdersUnavailable(Unavailable):
    """The order system gave no usable answer. This never means that an order does not exist."""


class OrderSource(Protocol):
    def for_customer(self, email: str) -> list[Order]:
        """Every order that this sender may ask about. Raises OrdersUnavailable."""
