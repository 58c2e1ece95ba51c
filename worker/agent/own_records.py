"""What the tools can show of billing. It holds the sender's records alone, so no argument reaches others."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from infra.contracts import Order
from worker.account.views import Account, Shown, View, show
from worker.replies.parts import Part
from worker.replies.renderer import ReplyRenderer
from worker.transcript import evidence_of

_LISTED = 12
_MOST_VIEWS = 4


class OwnRecords:
    def __init__(
        self, orders: Sequence[Order] | None, account: Account, now: datetime, renderer: ReplyRenderer
    ) -> None:
        """`orders` is None while the order system is down."""
        self.orders = orders
        self.fetched: set[str] = set()
        self._account = account
        self._now = now
        self._renderer = renderer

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
        each = [show(view, self._account, self._now) for view in views[:_MOST_VIEWS]]
        doubt = next((one.needs_person for one in each if one.needs_person), None)
        return Shown(tuple(part for one in each for part in one.parts), doubt)

    def words(self, parts: Sequence[Part]) -> str:
        return self._renderer.body(parts)


def _plain_id(order_id: str) -> str:
    return order_id.strip().removeprefix("order:").lstrip("#").casefold()


def _without_addresses(order: dict[str, Any]) -> dict[str, Any]:
    """A model needs neither, and a link to an invoice opens it for anyone."""
    return {
        name: value
        for name, value in order.items()
        if name not in ("customer_email", "contacts", "invoice_url")
    }
