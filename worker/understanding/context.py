"""What a thread remembers from one ticket to the next. It is stored, so add fields with defaults only."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from infra.contracts import Category, Intent, Order
from worker.understanding.facts import RefundRequest

WaitingFor = Literal[
    "refund", "proof", "refund_status", "order_status", "delivery_trouble", "question", "refusal"
]


class ThreadContext(BaseModel):
    model_config = ConfigDict(frozen=True)

    language: str | None = None
    first_name: str | None = None
    """As the customer last signed, for the greeting of a verdict's reply."""
    intent: Intent | None = None
    category: Category | None = None
    team: str | None = None
    """It stays until a routing rule names another."""
    waiting_for: WaitingFor | None = None
    """What our last reply asked the customer about."""
    request: RefundRequest | None = None
    request_words: str | None = None
    """Set while `request` has yet to be read from these words, which is all that format version 1 kept."""
    has_offer: bool = Field(default=False, exclude=True)
    """Whether the thread was ever offered anything. It is read from the log, and not stored here."""
    last_reply: str | None = None
    """A digest, to notice when we would only repeat ourselves."""

    @property
    def is_about_refund(self) -> bool:
        return bool(self.request or self.has_offer) or self.waiting_for == "refund_status"

    def its_orders(self, orders: Sequence[Order]) -> Sequence[Order]:
        """Those that the open request names, or else all."""
        named = self.request.order_ids if self.request else ()
        return [order for order in orders if order.order_id in named] or orders

    def but(self, **changes: object) -> "ThreadContext":
        return self.model_copy(update=changes)
