"""Stored tickets and decisions, as every service reads them."""

from datetime import datetime
from typing import Any

from pydantic import BaseModel, ConfigDict
from sqlalchemy import Connection, Row, bindparam, select, update

from infra.arrival import Arrival
from infra.contracts import (
    ActionSummary,
    Category,
    DecisionData,
    Intent,
    Outcome,
    Priority,
    RefundSummary,
    ReplyOrigin,
    TicketDecision,
)
from infra.store.tables import decisions, threads, tickets

_TICKETS = select(tickets).where(tickets.c.thread_id == bindparam("thread_id")).order_by(tickets.c.seq)
_OWN_SEQ = select(tickets.c.seq).where(tickets.c.id == bindparam("ticket_id")).correlate(None)
_UP_TO = _TICKETS.where(tickets.c.seq <= _OWN_SEQ.scalar_subquery())
_LATEST_UP_TO = _UP_TO.order_by(None).order_by(tickets.c.seq.desc()).limit(bindparam("count"))
_IDS_UP_TO = _UP_TO.with_only_columns(tickets.c.id)
_DECISIONS = select(decisions).where(decisions.c.thread_id == bindparam("thread_id")).order_by(decisions.c.id)
_THREAD = select(threads).where(threads.c.id == bindparam("thread_id"))
_LOCK_THREAD = _THREAD.with_for_update()


class StoredTicket(BaseModel):
    model_config = ConfigDict(frozen=True)

    seq: int
    id: str
    thread_id: str
    customer_email: str | None
    subject: str
    body: str
    received_at: datetime
    sender_verified: bool
    metadata: dict[str, Any]
    arrival: Arrival
    stored_at: datetime


class StoredDecision(BaseModel):
    """One revision. The thread's latest decision with a reply is its standing reply."""

    model_config = ConfigDict(frozen=True)

    id: int = 0
    ticket_id: str
    revision: int
    thread_id: str
    intent: Intent
    priority: Priority
    outcome: Outcome
    reply: str
    reply_origin: ReplyOrigin
    reasons: list[str]
    approval_ids: list[str]
    refund: RefundSummary | None
    evidence: dict[str, Any]
    transcript: list[dict[str, Any]]
    """Entries have a `type` (step, tool_call, tool_result or decision), a `name` and `data`."""
    situation: Any = None
    suggestion: str | None = None
    failure_class: str | None = None
    policy_version: str
    policy_digest: str
    model: str | None = None
    model_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    decided_at: datetime
    category: Category | None = None
    action: ActionSummary | None = None
    language: str | None = None
    suggested: list[str] = []
    team: str | None = None
    tags: list[str] = []
    author: str | None = None
    """The reviewer behind a later revision."""
    released: bool = False
    """Its author read the reply and asked for it to be sent, so it does not wait as a draft."""

    def data(self) -> DecisionData:
        decision = TicketDecision(
            ticket_id=self.ticket_id,
            intent=self.intent,
            priority=self.priority,
            requires_approval=bool(self.approval_ids),
            reply=self.reply,
            evidence=list(self.evidence),
        )
        return DecisionData(decision=decision, **{name: getattr(self, name) for name in _AROUND_THE_DECISION})


_AROUND_THE_DECISION = DecisionData.model_fields.keys() - {"decision"}


def load_ticket(connection: Connection, ticket_id: str) -> StoredTicket | None:
    row = connection.execute(select(tickets).where(tickets.c.id == ticket_id)).mappings().first()
    return StoredTicket(**row) if row else None


def thread_tickets(connection: Connection, thread_id: str) -> list[StoredTicket]:
    return [StoredTicket(**row) for row in connection.execute(_TICKETS, {"thread_id": thread_id}).mappings()]


def latest_up_to(connection: Connection, thread_id: str, ticket_id: str, count: int) -> list[StoredTicket]:
    """Oldest first, so that this ticket is the last."""
    rows = connection.execute(_LATEST_UP_TO, {"thread_id": thread_id, "ticket_id": ticket_id, "count": count})
    return [StoredTicket(**row) for row in rows.mappings()][::-1]


def ids_up_to(connection: Connection, thread_id: str, ticket_id: str) -> list[str]:
    return list(connection.scalars(_IDS_UP_TO, {"thread_id": thread_id, "ticket_id": ticket_id}))


def thread_decisions(connection: Connection, thread_id: str) -> list[StoredDecision]:
    return [
        StoredDecision(**row) for row in connection.execute(_DECISIONS, {"thread_id": thread_id}).mappings()
    ]


def new_thread(thread_id: str, email: str | None, opened_at: datetime) -> dict[str, Any]:
    """Its row."""
    return {
        "id": thread_id,
        "customer_email": email,
        "domain": email and email.partition("@")[2],
        "opened_at": opened_at,
        "context": {},
        "answered_through": 0,
    }


def load_thread(connection: Connection, thread_id: str) -> Row[Any]:
    return connection.execute(_THREAD, {"thread_id": thread_id}).one()


def set_owner(connection: Connection, thread_id: str, owner: str | None) -> None:
    """Makes the locked thread a reviewer's, who has then seen all that was decided in it, or nobody's."""
    this_thread = update(threads).where(threads.c.id == thread_id)
    connection.execute(this_thread.values(owner=owner))
    if owner:
        decided = select(tickets.c.seq).join(decisions, decisions.c.ticket_id == tickets.c.id)
        last = max(connection.scalars(decided.where(decisions.c.thread_id == thread_id)), default=0)
        connection.execute(this_thread.where(threads.c.answered_through < last).values(answered_through=last))


def lock_thread(connection: Connection, thread_id: str) -> Row[Any]:
    """Intake, decisions and verdicts all take this lock before any other but their job's."""
    return connection.execute(_LOCK_THREAD, {"thread_id": thread_id}).one()
