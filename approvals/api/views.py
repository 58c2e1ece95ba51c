"""Records, tickets and refunds as the API and `--json` give them. Once released, fields are only added."""

from datetime import datetime
from decimal import Decimal
from typing import Any, Literal, Self

from pydantic import BaseModel, Field

from approvals.review.details import Note, RecordDetails, Thread
from approvals.review.procedures import current_procedure, suggestions
from infra.actions.procedures import summary_of
from infra.contracts import (
    ActionSummary,
    ApprovalKind,
    DecisionData,
    Order,
    Priority,
    RefundData,
    RefundSummary,
    ReplyOrigin,
    TicketDecision,
)
from infra.contracts.money import from_minor
from infra.conversations import log
from infra.conversations.parts import offers_in, text_of
from infra.review import Consequence
from infra.store.conversation import StoredDecision, StoredTicket
from infra.store.ledger import LedgerRow
from infra.store.records import ApprovalRecord


def _amount(minor: int | None, currency: str | None) -> Decimal | None:
    return None if minor is None or currency is None else from_minor(minor, currency)


class Approval(BaseModel):
    id: str
    ticket_id: str
    kind: ApprovalKind
    status: Literal["pending", "approved", "rejected"]
    priority: Priority
    thread_id: str
    customer_email: str | None
    reasons: list[str]
    notes: list[str] = Field(description="Why it was held, in words.")
    order_id: str | None
    currency: str | None
    asked: Decimal | None
    granted: Decimal | None
    created_at: datetime
    deadline_at: datetime | None
    escalated_at: datetime | None
    reviewer: str | None
    resolved_at: datetime | None
    verdict_reason: str | None = Field(description="Internal. The customer never sees it.")
    label: str = Field(description="For people: Waiting, Approved, Answered, Rejected or Closed.")
    assignee: str | None = Field(description="Who it was assigned to, or else whose thread it is in.")
    team: str | None
    tags: list[str]
    summary: str | None
    draft: str | None = Field(description="A whole reply to start from. It has not been sent.")
    suggested: list[str] = Field(description="Up to three articles, best first.")

    @classmethod
    def of(cls, record: ApprovalRecord, responsible: str | None = None) -> "Approval":
        amounts = {name: _amount(getattr(record, name), record.currency) for name in ("asked", "granted")}
        named = {"id": record.approval_id, "label": record.label, "assignee": record.assignee or responsible}
        return Approval.model_validate({**dict(record), **amounts, **named})


class Message(BaseModel):
    ticket_id: str
    thread_id: str
    customer_email: str | None
    subject: str
    body: str
    received_at: datetime
    sender_verified: bool
    metadata: dict[str, Any]

    @classmethod
    def of(cls, ticket: StoredTicket) -> "Message":
        return Message.model_validate({**dict(ticket), "ticket_id": ticket.id})


class Revision(DecisionData):
    decided_at: datetime
    evidence: dict[str, Any] = Field(description="Each reference, with what it pointed at then.")
    transcript: list[dict[str, Any]]
    suggestion: str | None = Field(description="An LLM's own prose, for reviewers. Do not send it unread.")
    author: str | None = Field(description="The reviewer behind a later revision.")

    @classmethod
    def of(cls, decision: StoredDecision) -> Self:
        return cls.model_validate({**dict(decision), **dict(decision.data())})


class TicketState(Message):
    status: Literal["queued", "decided"]
    decision: TicketDecision | None = Field(description="The latest revision's. Null while queued.")
    revisions: list[Revision] = Field(description="Oldest first.")

    @classmethod
    def in_thread(cls, ticket: StoredTicket, thread: Thread) -> Self:
        revisions = [
            Revision.of(decision) for decision in thread.decisions if decision.ticket_id == ticket.id
        ]
        return cls(
            **dict(Message.of(ticket)),
            status="decided" if revisions else "queued",
            decision=revisions[-1].decision if revisions else None,
            revisions=revisions,
        )


class Refund(RefundData):
    customer_email: str | None
    requested_at: datetime | None
    paid_at: datetime | None
    payment_reference: str | None
    payment_problem: str | None = Field(description="Why it must be paid by hand.")
    elsewhere: str | None = Field(description="Set while a refund in billing may or may not be this one.")

    @classmethod
    def of(cls, row: LedgerRow) -> Self:
        worded = {"refund_id": row.refund_id, "elsewhere": row.elsewhere_in_words or None}
        return cls.model_validate({**dict(row), **dict(row.summary()), **worded})


class ThreadState(BaseModel):
    thread_id: str
    owner: str | None = Field(description="The reviewer whose conversation it is.")
    seen: str = Field(description="Send it with a message, which is then refused if the thread has moved on.")
    messages: list[log.Message] = Field(description="The log, with staff's replies in the helpdesk.")
    tickets: list[TicketState]
    approvals: list[Approval]
    private_notes: list[Note]

    @classmethod
    def of(cls, thread: Thread) -> Self:
        return cls(
            thread_id=thread.id,
            owner=thread.owner,
            seen=thread.token,
            messages=thread.log,
            tickets=[TicketState.in_thread(ticket, thread) for ticket in thread.tickets],
            approvals=[Approval.of(record) for record in thread.records],
            private_notes=thread.notes,
        )


class OwnedThread(BaseModel):
    thread_id: str
    owner: str
    customer_email: str | None
    ticket_id: str = Field(description="The last message that its reviewer answered.")
    subject: str
    received_at: datetime


class ApprovalInFull(Approval):
    seen: str | None = Field(description="Send it with the verdict. Null if no verdict can be given now.")
    changes: list[str] = Field(description="What has changed since the record opened.")
    thread: list[TicketState]
    orders: list[Order] = Field(description="The sender's. Empty once the record is settled.")
    refunds: list[Refund] = Field(description="On those orders.")
    offers: list[str] = Field(description="The ids of the offers that a verdict may `confirm`.")
    action: ActionSummary | None = Field(description="The procedure that waits in its thread.")
    suggested_procedures: dict[str, dict[str, Any]] = Field(description="By name, with any arguments.")
    amendment: str | None = Field(description="Set if the customer has withdrawn or changed the request.")
    orders_down: str | None = Field(description="Why `orders` is empty, if the order system did not answer.")
    owner: str | None = Field(description="The reviewer whose conversation it is.")
    private_notes: list[Note]
    pending_elsewhere: list[Approval] = Field(description="Up to five records in the sender's other threads.")

    @classmethod
    def from_details(cls, details: RecordDetails) -> Self:
        facts = details.facts
        return cls(
            **dict(Approval.of(details.record, details.responsible)),
            seen=facts.token if facts else None,
            changes=facts.changes if facts else [],
            thread=[TicketState.in_thread(ticket, details.thread) for ticket in details.thread.tickets],
            orders=facts.orders if facts else [],
            refunds=[Refund.of(row) for row in facts.ledger] if facts else [],
            offers=[*(r.refund_id for r in facts.offers), *(a.action_id for a in facts.other_offers)]
            if facts
            else [],
            action=summary_of(current_procedure(details.record, facts)),
            suggested_procedures={name: dict(given) for name, given in suggestions(details).items()},
            amendment=details.amendment,
            orders_down=facts.orders_down if facts else details.outage,
            owner=details.thread.owner,
            private_notes=details.thread.notes,
            pending_elsewhere=[Approval.of(record) for record in details.pending_elsewhere],
        )


class Effect(BaseModel):
    reply: str = Field(description="Exactly what the customer gets next.")
    reply_origin: ReplyOrigin = Field(description="Of this verdict's part of the reply.")
    offer: str | None = Field(description="The part of the reply that a yes can take, if it has one.")
    still_held: bool = Field(
        description="Another record is pending, so `reply` is empty: both go in one letter."
    )
    refund: RefundSummary | None
    warnings: list[str] = Field(
        description="What the reviewer should know, such as an offer that it replaces."
    )

    @classmethod
    def of(cls, consequence: Consequence) -> Self:
        return cls(
            reply=consequence.reply,
            reply_origin=consequence.settlement.origin,
            offer=text_of(offers_in(consequence.settlement.parts)) or None,
            still_held=consequence.still_held,
            refund=consequence.row.summary() if consequence.row else None,
            warnings=list(consequence.warnings),
        )
