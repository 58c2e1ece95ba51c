"""CloudEvents envelopes. Delivery is at least once, so consumers deduplicate on `id`."""

from datetime import datetime
from decimal import Decimal
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from infra.contracts.decision import (
    ApprovalKind,
    Category,
    Outcome,
    Priority,
    RefundState,
    ReplyOrigin,
    TicketDecision,
)


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class RefundSummary(_Frozen):
    order_id: str
    amount: Decimal
    currency: str
    state: RefundState


Argument = str | int | float | bool


class ActionSummary(_Frozen):
    id: str = Field(description="Such as ACT-7. It is also the `action_id` and the webhook id of its call.")
    procedure: str
    arguments: dict[str, Argument]
    state: Literal["waiting", "ready", "running", "done", "failed", "unknown", "closed"]


class DecisionData(_Frozen):
    decision: TicketDecision
    revision: int = Field(description="1 for the first decision, one more for each verdict.")
    thread_id: str
    outcome: Outcome
    reasons: list[str]
    approval_ids: list[str] = Field(description="The thread's pending records.")
    reply_origin: ReplyOrigin
    policy_version: str
    refund: RefundSummary | None
    action: ActionSummary | None = Field(default=None, description="The procedure that it is about.")
    suggested: list[str] = Field(
        default=[], description="Up to three articles, best first, for a question that was not answered."
    )
    category: Category | None = Field(default=None, description="What the ticket is about.")
    language: str | None = Field(default=None, description="The customer's language, such as `en`.")
    team: str | None = Field(default=None, description="Set by the routing rules.")
    tags: list[str] = Field(default=[], description="Set by the routing rules.")


class ApprovalData(_Frozen):
    approval_id: str
    ticket_id: str
    thread_id: str
    kind: ApprovalKind
    priority: Priority
    reasons: list[str]
    status: Literal["pending", "approved", "rejected"]
    reviewer: str | None = None


class RefundData(RefundSummary):
    refund_id: str = Field(description="Use it as the payment's idempotency key, and to report it paid.")
    ticket_id: str
    thread_id: str
    approval_id: str | None = Field(description="The verdict that covers it, if it needed one.")
    items: dict[str, int] = Field(
        description="Units by SKU or name. Empty unless it is for particular items."
    )
    points_returned: int = Field(description="Spent points that go back to the customer.")
    points_revoked: int = Field(description="Earned points that the customer loses.")


class ActionData(ActionSummary):
    ticket_id: str
    thread_id: str


ReopenCause = Literal["not_helped", "bad_rating", "wrote_again", "report", "undelivered", "person"]


class ConversationData(_Frozen):
    thread_id: str
    ticket_id: str = Field(description="Its first ticket.")
    category: Category | None
    team: str | None
    resolution: Literal["confirmed", "assumed"] | None = Field(
        description="On a reopening, the one that is undone. Null if the answer had yet to count as one."
    )
    cause: ReopenCause | None = Field(default=None, description="Of a reopening.")


class _Envelope(_Frozen):
    specversion: Literal["1.0"] = "1.0"
    id: str
    source: Literal["support-copilot"] = "support-copilot"
    subject: str = Field(description="The ticket's id.")
    time: datetime


class TicketDecidedEvent(_Envelope):
    type: Literal["ticket.decided"] = "ticket.decided"
    data: DecisionData


class ApprovalEvent(_Envelope):
    type: Literal["approval.requested", "approval.resolved"]
    data: ApprovalData


class RefundEvent(_Envelope):
    type: Literal["refund.requested", "refund.paid", "refund.failed"]
    data: RefundData


class ActionEvent(_Envelope):
    type: Literal["action.requested", "action.done", "action.failed"]
    data: ActionData


class ConversationEvent(_Envelope):
    type: Literal["conversation.resolved", "conversation.reopened"]
    data: ConversationData


Event = Annotated[
    TicketDecidedEvent | ActionEvent | ApprovalEvent | RefundEvent | ConversationEvent,
    Field(discriminator="type"),
]
