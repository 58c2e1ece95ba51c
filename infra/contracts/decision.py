"""What the service decided about one ticket."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

Intent = Literal["refund", "shipping", "account", "other"]
Category = Literal[
    "how_to", "account", "action", "refund", "order_status", "bug", "feature", "outage", "security", "other"
]
Priority = Literal["P0", "P1", "P2"]
Outcome = Literal["answer", "ask_customer", "await_approval", "hand_over", "no_reply"]
ReplyOrigin = Literal["policy", "model", "reviewer"]
ApprovalKind = Literal["refund", "security", "handover"]
RefundState = Literal[
    "quoted", "awaiting_approval", "approved", "rejected", "requested", "paid", "withdrawn", "expired"
]


class TicketDecision(BaseModel):
    """Exactly six fields. Anything new goes on the event around it."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    ticket_id: str
    intent: Intent
    priority: Priority
    requires_approval: bool = Field(description="True exactly when the thread has a pending record.")
    reply: str = Field(description="Ready to send. Empty when the outcome is no_reply.")
    evidence: list[str] = Field(description="Such as order:ORD-88 or policy:refund-v2#limits.")
