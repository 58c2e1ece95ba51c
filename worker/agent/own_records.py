"""What the tools can show of billing. It holds the sender's records alone, so no argument reaches others."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from itertools import compress
from typing import Any

from infra.contracts import Order
from worker.account.views import Account, Shown, View, show
from worker.billing.sender_orders import SenderOrders
from worker.replies.parts import Part
from worker.replies.renderer import ReplyRenderer
from worker.replies.transcript import evidence_of

_LISTED = 12
_MOST_VIEWS = 4


class OwnRecords:
    def __init__(self, billing: SenderOrders, email: str, now: datetime, renderer: ReplyRenderer) -> None:
        self.fetched: set[str] = set()
        self._billing = billing
        self._email = email
        self._account: Account | None = None
        self._now = now
        self._renderer = renderer

    @property
    def orders(self) -> Sequence[Order] | None:
        """None while the order system is down."""
        return self._billing.orders

    @property
    def are_at_hand(self) -> bool:
        """There are some, and no live source need be asked for them."""
        return bool(self._billing.so_far)

    def look_up(self, order_id: str | None) -> dict[str, Any]:
        """The latest orders, or one by its id or invoice number. `orders` is empty if there is none."""
        orders = sorted(self.orders or (), key=lambda order: order.placed_at, reverse=True)
        if order_id:
            wanted = _plain_id(order_id)
            orders = [o for o in orders if wanted in map(_plain_id, (o.order_id, o.invoice_number or ""))]
        found = {ref: copy for order in orders[:_LISTED] for ref, copy in evidence_of(order).items()}
        self.fetched |= found.keys()
        return {
            "today": f"{self._now:%A %Y-%m-%d}",
            "orders": [{"evidence": ref, **_without_addresses(copy)} for ref, copy in found.items()],
        }

    def shown(self, views: Sequence[View]) -> Shown:
        if self._account is None:
            orders = self.orders
            self._account = Account([] if orders is None else orders, self._email, self._billing.live)
        each = [show(view, self._account, self._now) for view in views[:_MOST_VIEWS]]
        doubt = next((one.needs_person for one in each if one.needs_person), None)
        parts = [part for one in each for part in one.parts]
        # Two views can share a sentence, such as when the period ends.
        said = [(part.name, part.values, part.sources) for part in parts]
        is_new = (not (part.runs_on and said[at] in said[:at]) for at, part in enumerate(parts))
        return Shown(tuple(compress(parts, is_new)), doubt)

    def words(self, parts: Sequence[Part]) -> str:
        return replace(self._renderer, orders=self._billing.so_far or ()).body(parts)


def _plain_id(order_id: str) -> str:
    return order_id.strip().removeprefix("order:").lstrip("#").casefold()


def _without_addresses(order: dict[str, Any]) -> dict[str, Any]:
    """A model needs neither, and a link to an invoice opens it for anyone."""
    return {
        name: value
        for name, value in order.items()
        if name not in ("customer_email", "contacts", "invoice_url")
    }
