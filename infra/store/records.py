"""Approval records: the worker opens them and the reviewer service settles them."""

import re
from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, JsonValue
from sqlalchemy import Connection, bindparam, select

from infra.contracts import ApprovalData, ApprovalEvent, ApprovalKind, Priority, RefundSummary, ReplyOrigin
from infra.conversations.parts import Offer, Part, text_of
from infra.store.events import emit, new_event_id
from infra.store.tables import approvals

_OF_THREAD = select(approvals).where(approvals.c.thread_id == bindparam("thread_id")).order_by(approvals.c.id)
_UNFINISHED = _OF_THREAD.where(~approvals.c.announced)


class Settlement(BaseModel):
    """What one verdict has to say to the customer."""

    text: str
    parts: list[Part] = []
    origin: ReplyOrigin
    evidence: dict[str, JsonValue] = {}
    refund: RefundSummary | None = None
    steps: list[dict[str, Any]] = []
    closed: bool = False
    """The record was settled with no message, so `text` is empty."""
    as_drafted: bool = False
    """The reviewer sent the record's draft untouched."""
    was_held: bool = True
    """Another record was pending, so the reviewer knew that this would wait."""
    send: bool = False
    """The reviewer has read the reply, so it does not wait as a draft."""

    @property
    def own_words(self) -> str:
        """What the reviewer wrote, without any offer that went beside it."""
        if self.origin != "reviewer":
            return ""
        return (
            text_of(part for part in self.parts if not isinstance(part, Offer)) if self.parts else self.text
        )


class ApprovalRecord(BaseModel):
    """Amounts are in minor units of `currency`."""

    model_config = ConfigDict(frozen=True)

    id: int
    kind: ApprovalKind
    status: Literal["pending", "approved", "rejected"] = "pending"
    ticket_id: str
    """The ticket that opened it. Its verdict makes that ticket's next revision."""
    thread_id: str
    customer_email: str | None
    priority: Priority
    reasons: list[str]
    notes: list[str]
    """Why it was held, in words for the reviewer."""
    order_id: str | None = None
    currency: str | None = None
    asked: int | None = None
    refund_id: int | None = None
    opening_facts: dict[str, Any]
    created_at: datetime
    deadline_at: datetime | None = None
    escalated_at: datetime | None = None
    reviewer: str | None = None
    resolved_at: datetime | None = None
    granted: int | None = None
    verdict_reason: str | None = None
    settlement: Settlement | None = None
    announced: bool = False
    """Its verdict has gone into a reply."""
    suggested: list[str] = []
    """The best articles for what was left unanswered, as evidence references."""
    team: str | None = None
    tags: list[str] = []
    draft: str | None = None
    """A whole reply for the reviewer to start from."""
    draft_parts: list[Part] = []
    summary: str | None = None
    questions: list[str] = []
    """The customer's questions that no article surely answered, with secrets masked."""
    assignee: str | None = None

    @property
    def approval_id(self) -> str:
        return f"APR-{self.id}"

    @property
    def label(self) -> Literal["Waiting", "Approved", "Answered", "Rejected", "Closed"]:
        """How it ended, for people. Programs get the three values of `status`."""
        if self.status == "pending":
            return "Waiting"
        if self.status == "rejected":
            return "Closed" if self.settlement and self.settlement.closed else "Rejected"
        return "Approved" if self.granted else "Answered"


def row_number(public_id: str, prefix: str) -> int | None:
    """The 7 of APR-7 or RF-7."""
    found = re.fullmatch(rf"{prefix}-([0-9]{{1,15}})", public_id.strip(), re.IGNORECASE)
    return int(found[1]) if found else None


def load_record(connection: Connection, approval_id: str) -> ApprovalRecord | None:
    wanted = approvals.c.id == (row_number(approval_id, "APR") or 0)
    row = connection.execute(select(approvals).where(wanted)).mappings().first()
    return ApprovalRecord(**row) if row else None


def unfinished_records(connection: Connection, thread_id: str) -> list[ApprovalRecord]:
    """The thread's pending records, and settled ones that the customer has yet to hear of."""
    return [
        ApprovalRecord(**row) for row in connection.execute(_UNFINISHED, {"thread_id": thread_id}).mappings()
    ]


def pending_records(connection: Connection, thread_id: str) -> list[ApprovalRecord]:
    return [record for record in unfinished_records(connection, thread_id) if record.status == "pending"]


def thread_records(connection: Connection, thread_id: str) -> list[ApprovalRecord]:
    return [
        ApprovalRecord(**row) for row in connection.execute(_OF_THREAD, {"thread_id": thread_id}).mappings()
    ]


def emit_approval_event(connection: Connection, record: ApprovalRecord, now: datetime) -> None:
    details = record.model_dump(include=set(ApprovalData.model_fields))
    event = ApprovalEvent(
        id=new_event_id(),
        type="approval.requested" if record.status == "pending" else "approval.resolved",
        subject=record.ticket_id,
        time=now,
        data=ApprovalData(approval_id=record.approval_id, **details),
    )
    emit(connection, event)
