"""What a thread remembers from one ticket to the next. It is stored, so add fields with defaults only."""

from collections.abc import Sequence
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, field_validator

from infra.contracts import Category, Intent, Order
from worker.understanding.facts import RefundRequest

WaitingFor = Literal["refund", "proof", "refund_status", "order_status", "delivery_trouble", "question"]


class ThreadContext(BaseModel):
    model_config = ConfigDict(frozen=True)

    language: str | None = None
    first_name: str | None = None
    """As the customer last signed, for the greeting of a verdict's reply."""
    intent: Intent | None = None
    category: Category | None = None
    waiting_for: WaitingFor | None = None
    """What our last reply asked the customer about."""
    request: RefundRequest | None = None
    offers: dict[int, int] = {}
    """Each ledger row that this thread was asked to confirm, with the amount that it was told."""
    last_offers: tuple[int, ...] | None = None
    """Those of the rows that our last reply offered. Format version 1 did not record this."""
    last_reply: str | None = None
    """A digest, to notice when we would only repeat ourselves."""

    @property
    def is_about_refund(self) -> bool:
        return bool(self.request or self.offers) or self.waiting_for == "refund_status"

    def its_orders(self, orders: Sequence[Order]) -> Sequence[Order]:
        """Those that the open request names, or else all."""
        named = self.request.order_ids if self.request else ()
        return [order for order in orders if order.order_id in named] or orders

    def but(self, **changes: object) -> "ThreadContext":
        return self.model_copy(update=changes)

    @field_validator("request", mode="before")
    @classmethod
    def _from_version_1(cls, stored: Any) -> Any:
        """Version 1 kept words where the scope now is. `loading` has the reader work it out from them."""
        if not isinstance(stored, dict) or not stored.keys() & {"text", "amounts", "partial", "whole"}:
            return stored
        figures = [
            {**amount, "role": "asked" if amount.get("asked") else "background"}
            for amount in stored.get("amounts", ())
        ]
        return {**stored, "figures": figures, "scope": "unclear", "sure": False}
