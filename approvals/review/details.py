"""Everything that a reviewer is shown about a record or a ticket."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Row, select

from approvals.inputs import NotFound
from approvals.review.conflicts import ApprovalNotFound
from approvals.wording import amendment
from infra.contracts import Order
from infra.conversations import past
from infra.conversations.log import Message, thread_messages
from infra.conversations.news import thread_token
from infra.conversations.past import PastTicket
from infra.review import RecordFacts, ReviewRules, VerdictRefused
from infra.store import Store
from infra.store.article_stops import draft_warning
from infra.store.conversation import (
    StoredDecision,
    StoredTicket,
    load_ticket,
    thread_decisions,
    thread_tickets,
)
from infra.store.deliveries import LOST, is_holding
from infra.store.delivery_tables import deliveries
from infra.store.ledger import LedgerRow
from infra.store.pausing import read_pause
from infra.store.records import ApprovalRecord, load_record
from infra.store.review_tables import thread_notes
from infra.store.tables import approvals, threads

_PAST_SHOWN = 10


@dataclass(frozen=True)
class Note:
    """A reviewer's private note."""

    author: str
    text: str
    created_at: datetime


Entry = StoredTicket | StoredDecision | Message | Note
"""A message stands for itself only if it has no ticket or decision, such as a reply in the helpdesk."""


@dataclass(frozen=True)
class Thread:
    log: list[Message]
    tickets: list[StoredTicket]
    decisions: list[StoredDecision]
    records: list[ApprovalRecord]
    deliveries: dict[int, Row[Any]]
    """By decision. Empty where the gateway sends replies itself."""
    notes: list[Note]
    owner: str | None
    paused: bool
    """Whether sending is paused."""
    token: str

    @property
    def id(self) -> str:
        return self.tickets[0].thread_id

    @property
    def edited(self) -> set[int]:
        """The decisions whose reply was changed before it went out."""
        return {row.edited_from for row in self.deliveries.values() if row.edited_from}

    def was_lost(self, decision_id: int) -> bool:
        return decision_id in self.deliveries and self.deliveries[decision_id].state in LOST

    only_holds = staticmethod(is_holding)

    def timeline(self) -> list[Entry]:
        """The log in order. Notes, and decisions that said nothing, follow what had been written by then."""
        tickets = {ticket.id: ticket for ticket in self.tickets}
        spoken = {decision.id: decision for decision in self.decisions}
        silent = [decision for decision in self.decisions if not decision.reply]
        asides: list[tuple[datetime, Entry]] = [(note.created_at, note) for note in self.notes]
        asides += [(decision.decided_at, decision) for decision in silent if decision.revision > 1]
        asides.sort(key=lambda aside: aside[0])
        entries: list[Entry] = []
        for message in self.log:
            while asides and asides[0][0] < (message.delivered_at or message.written_at):
                entries.append(asides.pop(0)[1])
            if message.author == "customer" and message.ticket_id in tickets:
                entries.append(tickets[message.ticket_id])
                entries += [d for d in silent if (d.ticket_id, d.revision) == (message.ticket_id, 1)]
            else:
                entries.append(spoken.get(message.decision_id or 0, message))
        return [*entries, *(entry for _, entry in asides)]


@dataclass(frozen=True)
class RecordDetails:
    record: ApprovalRecord
    thread: Thread
    facts: RecordFacts | None
    """None once the record is settled, and while the order system is down."""
    outage: str | None
    pending_elsewhere: list[ApprovalRecord]
    """In the sender's other threads."""
    past_tickets: list[PastTicket]
    """The sender's, from before this service."""
    draft_warning: str | None = None

    @property
    def question(self) -> str:
        """What a reviewer has to answer. Empty once the record is settled."""
        return ("\n".join(self.record.questions) or self.message) if self.record.status == "pending" else ""

    @property
    def ticket(self) -> StoredTicket:
        return next(ticket for ticket in self.thread.tickets if ticket.id == self.record.ticket_id)

    @property
    def message(self) -> str:
        return f"{self.ticket.subject}\n{self.ticket.body}"

    @property
    def held_decisions(self) -> list[StoredDecision]:
        return [d for d in self.thread.decisions if self.record.approval_id in d.approval_ids]

    @property
    def resumed(self) -> StoredDecision | None:
        """The latest revision that tells of this record's verdict."""
        reference = f"approval:{self.record.approval_id}"
        return next((d for d in reversed(self.thread.decisions) if reference in d.evidence), None)

    @property
    def clauses(self) -> dict[str, Any]:
        """As they read when they were cited."""
        cited = (item for decision in self.held_decisions for item in decision.evidence.items())
        return {reference: clause for reference, clause in cited if reference.startswith("policy:")}

    @property
    def suggestion(self) -> str | None:
        return next((d.suggestion for d in reversed(self.held_decisions) if d.suggestion), None)

    @property
    def other_pending(self) -> list[ApprovalRecord]:
        return [r for r in self.thread.records if r.status == "pending" and r.id != self.record.id]

    @property
    def responsible(self) -> str | None:
        return self.record.assignee or self.thread.owner

    @property
    def own_row(self) -> LedgerRow | None:
        """The refund that the record is about, as it is now."""
        ledger = self.facts.ledger if self.facts else []
        return next((row for row in ledger if row.id == self.record.refund_id), None)

    @property
    def amendment(self) -> str | None:
        return amendment(self.record, self.own_row.state if self.own_row else None)

    def order(self, order_id: str | None = None) -> Order | None:
        """The record's order, or another of the sender's, as it is now."""
        orders = self.facts.orders if self.facts else []
        return next((order for order in orders if order.order_id == (order_id or self.record.order_id)), None)


def load_details(store: Store, rules: ReviewRules, approval_id: str) -> RecordDetails:
    with store.read() as connection:
        record = load_record(connection, approval_id)
    if record is None:
        raise ApprovalNotFound(approval_id)
    live, facts, outage = None, None, None
    try:
        live = rules.live_orders(record) if record.status == "pending" else None
    except VerdictRefused as error:
        outage = str(error)
    with store.read() as connection:
        if record.status == "pending" and not outage:
            facts = rules.current_facts(connection, record, live)
        # Read after the token, so that the token never vouches for a message that is not shown.
        thread = _load_thread(connection, record.thread_id)
        warning = draft_warning(connection, record) if facts else None
        email, elsewhere = record.customer_email, _pending_elsewhere(connection, record)
        earlier = past.of_customer(connection, email, _PAST_SHOWN) if email else []
        return RecordDetails(record, thread, facts, outage, elsewhere, earlier, warning)


def _pending_elsewhere(connection: Connection, record: ApprovalRecord) -> list[ApprovalRecord]:
    """A few of them, security first."""
    if record.customer_email is None or record.status != "pending":
        return []
    wanted = select(approvals).where(
        approvals.c.status == "pending",
        approvals.c.customer_email == record.customer_email,
        approvals.c.thread_id != record.thread_id,
    )
    first_few = wanted.order_by(approvals.c.kind != "security", approvals.c.id).limit(5)
    return [ApprovalRecord(**row) for row in connection.execute(first_few).mappings()]


def load_ticket_thread(store: Store, ticket_id: str) -> tuple[StoredTicket, Thread]:
    with store.read() as connection:
        ticket = load_ticket(connection, ticket_id)
        if ticket is None:
            raise NotFound(f"there is no ticket {ticket_id}")
        return ticket, _load_thread(connection, ticket.thread_id)


def thread_id_of(store: Store, name: str) -> str:
    """The thread of the ticket with this id, or else the id itself."""
    with store.read() as connection:
        ticket = load_ticket(connection, name)
    return ticket.thread_id if ticket else name


def load_whole_thread(store: Store, thread_id: str) -> Thread:
    with store.read() as connection:
        thread = _load_thread(connection, thread_id)
    if not thread.tickets:
        raise NotFound(f"there is no thread {thread_id}")
    return thread


def _load_thread(connection: Connection, thread_id: str) -> Thread:
    token = thread_token(connection, thread_id)  # first, so that it never vouches for what is not shown
    in_thread = select(approvals).where(approvals.c.thread_id == thread_id).order_by(approvals.c.id)
    records = [ApprovalRecord(**row) for row in connection.execute(in_thread).mappings()]
    outgoing = select(deliveries).where(deliveries.c.thread_id == thread_id)
    by_decision = {row.decision_id: row for row in connection.execute(outgoing)}
    tickets, decisions = thread_tickets(connection, thread_id), thread_decisions(connection, thread_id)
    noted = select(*thread_notes.c["author", "text", "created_at"]).where(
        thread_notes.c.thread_id == thread_id
    )
    notes = [Note(*row) for row in connection.execute(noted.order_by(thread_notes.c.id))]
    owner = connection.scalar(select(threads.c.owner).where(threads.c.id == thread_id))
    log, paused = thread_messages(connection, thread_id), read_pause(connection) is not None
    return Thread(log, tickets, decisions, records, by_decision, notes, owner, paused, token)
