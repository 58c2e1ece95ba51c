"""What a thread remembers from one ticket to the next. It is stored, so add fields with defaults only."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

from infra.contracts import Intent
from worker.understanding.findings import Extraction, StatedAmount

_REMEMBERED_TEXT = 4000


class Request(BaseModel):
    """A refund request, put together from one message or several."""

    model_config = ConfigDict(frozen=True)

    order_ids: tuple[str, ...] = ()
    unknown_orders: int = 0
    amounts: tuple[StatedAmount, ...] = ()
    text: str = ""
    """The words in which to look for item names."""
    partial: bool = False
    whole: bool = False

    @classmethod
    def read(cls, found: Extraction) -> "Request":
        return cls(
            order_ids=found.order_ids,
            unknown_orders=len(found.other_order_ids),
            # A forwarded request counts when the sender's own words give no sum.
            amounts=tuple(a for a in found.amounts or found.quoted_amounts if max(a.readings) > 0),
            text=found.text,
            partial=found.partial,
            whole=found.whole,
        )

    def updated_by(self, later: "Request", names_items: bool) -> "Request":
        """A later message fills in what was missing, and overrides what it says anew."""
        if self.order_ids and later.order_ids and not set(later.order_ids) <= set(self.order_ids):
            return later
        which = later if later.order_ids or later.unknown_orders else self
        what = later if later.amounts or later.partial or later.whole or names_items else self
        return what.model_copy(update={"order_ids": which.order_ids, "unknown_orders": which.unknown_orders})

    def remembered(self) -> "Request":
        return self.model_copy(update={"text": self.text[:_REMEMBERED_TEXT]})


class ThreadContext(BaseModel):
    language: Literal["en", "zh"] | None = None
    intent: Intent | None = None
    waiting_for: Literal["refund", "proof", "refund_status", "order_status", "delivery_trouble"] | None = None
    """What our last reply asked the customer about."""
    request: Request | None = None
    offers: dict[int, int] = {}
    """Each ledger row that this thread was asked to confirm, with the amount that it was told."""
    last_reply: str | None = None
    """A digest, to notice when we would only repeat ourselves."""
