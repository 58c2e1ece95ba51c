"""One conversation as its page tells it: messages, verdicts, and what became of each offer."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal, get_args

from sqlalchemy import Connection, select

from approvals.review import replies
from approvals.review.details import Note, RecordDetails, Thread, load_details, load_whole_thread
from approvals.review.standing import Summary, summaries
from infra.actions.model import Action
from infra.actions.procedures import PROCEDURE
from infra.actions.store import thread_actions
from infra.conversations.log import Message
from infra.conversations.news import thread_token
from infra.conversations.parts import Words
from infra.review import ReviewRules
from infra.store import Store
from infra.store.conversation import StoredDecision, StoredTicket
from infra.store.conversation_tables import actions
from infra.store.deliveries import IN_TROUBLE, Attempt, Reply, State, list_attempts, list_replies
from infra.store.delivery_tables import deliveries
from infra.store.ledger import LedgerRow
from infra.store.records import ApprovalRecord, pending_records
from infra.store.tables import approvals, decisions, refunds, threads


@dataclass(frozen=True)
class Outgoing:
    reply: Reply
    token: str
    warnings: Sequence[str]
    attempts: Sequence[Attempt]

    @classmethod
    def of(cls, connection: Connection, reply: Reply, now: datetime) -> "Outgoing":
        token = replies.token_of(connection, reply)
        return cls(reply, token, replies.warnings(connection, reply, now), list_attempts(connection, reply))


@dataclass
class Entry:
    kind: Literal["customer", "reply", "elsewhere", "note", "silence", "verdict"]
    at: datetime
    item: Any
    outgoing: Outgoing | None = None
    folded: bool = False
    """A reply that says nothing new, or that the customer never got."""
    refunds: list[LedgerRow] = field(default_factory=list)
    actions: list[Action] = field(default_factory=list)

    @property
    def speaks(self) -> bool:
        return self.kind in ("customer", "reply", "elsewhere") and not self.folded


@dataclass(frozen=True)
class Version:
    matter: str
    """Changes with anything that a reviewer should know before they act."""
    whole: str


@dataclass(frozen=True)
class Conversation:
    thread: Thread
    summary: Summary
    version: Version
    details: RecordDetails | None
    """The pending record that the box settles."""
    draft: Outgoing | None
    """The reply that the box can change and send."""
    entries: list[Entry]

    @property
    def latest(self) -> list[Entry]:
        """The newest message with what followed it. If it is ours, the question that it answers comes too."""
        spoken = [place for place, entry in enumerate(self.entries) if entry.speaks][-2:] or [0]
        answers = [self.entries[place].kind == "customer" for place in spoken] == [True, False]
        return self.entries[spoken[0 if answers else -1] :]

    @property
    def earlier(self) -> list[Entry]:
        """Newest first."""
        return self.entries[: len(self.entries) - len(self.latest)][::-1]

    @property
    def waiting(self) -> list[str]:
        """The ids of every record and reply that the box could be for."""
        outgoing = (entry.outgoing.reply for entry in self.entries if entry.outgoing)
        records = (record.approval_id for record in self.summary.pending)
        return [*records, *(reply.reply_id for reply in outgoing if reply.editable)]

    @property
    def suggestion(self) -> str | None:
        """A model's own prose, which nothing has checked."""
        last = self.thread.decisions[-1].suggestion if self.thread.decisions else None
        return self.details.suggestion if self.details else last

    @property
    def language(self) -> str:
        return next((each.language for each in reversed(self.thread.decisions) if each.language), "en")

    @property
    def frame(self) -> Sequence[Words]:
        """A greeting and a sign-off, if the thread has any."""
        if self.details and self.details.facts:
            return self.details.facts.frame
        for message in reversed(self.thread.log):
            ends = [p for p in message.parts if isinstance(p, Words) and p.kind != "words"]
            if len(ends) == 2:
                return ends
        return ()


def load_conversation(
    store: Store, rules: ReviewRules, thread_id: str, approval_id: str = "", reply_id: str = ""
) -> Conversation:
    """The record and the reply that are named go into the box, if they still wait."""
    now = store.now()
    # Tokens are taken first, so that none vouches for a message that is not shown.
    with store.read() as connection:
        version = version_of(connection, thread_id)
        every = list_replies(connection, get_args(State), thread_id=thread_id)
        outgoing = {reply.decision_id: Outgoing.of(connection, reply, now) for reply in every}
        waiting = pending_records(connection, thread_id)
    chosen = min(waiting, key=lambda r: (r.approval_id != approval_id, r.priority, r.id), default=None)
    details = load_details(store, rules, chosen.approval_id) if chosen else None
    thread = details.thread if details else load_whole_thread(store, thread_id)
    editable = [each for each in outgoing.values() if each.reply.editable]
    named = [each for each in editable if each.reply.reply_id == reply_id]
    draft = next(iter(named or [each for each in reversed(editable) if not each.reply.holding]), None)
    entries = _entries(thread, outgoing, draft)
    with store.read() as connection:
        _add_offers(connection, thread, entries, now)
        summary = summaries(connection, [thread_id])[thread_id]
    still_pending = details if details and details.record.status == "pending" else None
    return Conversation(thread, summary, version, still_pending, draft, entries)


def version_of(connection: Connection, thread_id: str) -> Version:
    def rows(table: Any, *names: str) -> list[Any]:
        found = select(*table.c["id", *names]).where(table.c.thread_id == thread_id)
        return sorted(map(tuple, connection.execute(found)))

    sending = rows(deliveries, "state", "tries")
    matter = [
        thread_token(connection, thread_id),
        connection.scalar(select(threads.c.owner).where(threads.c.id == thread_id)),
        rows(approvals, "status", "assignee"),
        [row[:2] for row in sending if row[1] in ("draft", *IN_TROUBLE)],
    ]
    whole = [matter, sending, rows(decisions), rows(refunds, "state"), rows(actions, "state")]
    return Version(*(hashlib.sha256(repr(each).encode()).hexdigest()[:12] for each in (matter, whole)))


def _entries(thread: Thread, outgoing: dict[int, Outgoing], in_the_box: Outgoing | None) -> list[Entry]:
    entries = []
    for item in thread.timeline():
        match item:
            case StoredTicket():
                entries.append(Entry("customer", item.stored_at, item))
            case Note():
                entries.append(Entry("note", item.created_at, item))
            case Message():
                entries.append(Entry("elsewhere", item.written_at, item))
            case StoredDecision() if item.reply:
                own = outgoing.get(item.id)
                state = own.reply.state if own else None
                holds = thread.only_holds(item) and state not in IN_TROUBLE
                unsent = item.id in thread.edited or state == "superseded"
                folded = holds or unsent or (own is not None and own is in_the_box)
                entries.append(Entry("reply", item.decided_at, item, own, folded))
            case StoredDecision() if item.revision == 1:  # a later one is a verdict's, which is told below
                entries.append(Entry("silence", item.decided_at, item))
    for record in thread.records:
        if record.resolved_at:
            later = (place for place, entry in enumerate(entries) if _follows(entry, record))
            entries.insert(next(later, len(entries)), Entry("verdict", record.resolved_at, record))
    return entries


def _follows(entry: Entry, record: ApprovalRecord) -> bool:
    announces = entry.kind == "reply" and f"approval:{record.approval_id}" in entry.item.evidence
    return (announces and entry.item.revision > 1) or entry.at > (record.resolved_at or entry.at)


def _add_offers(connection: Connection, thread: Thread, entries: list[Entry], now: datetime) -> None:
    """Each goes with the verdict that decided it, or else with the last reply that offered it."""
    offered_in = {offer.action_id: message.decision_id for message in thread.log for offer in message.offers}
    places = {entry.item.id: entry for entry in entries if entry.kind == "reply"}
    of_ticket = {entry.item.ticket_id: entry for entry in places.values()}
    verdicts = {entry.item.refund_id: entry for entry in entries if entry.kind == "verdict"}
    shown = thread_actions(connection, thread.id, offered_in)
    ids = {*verdicts, *(action.refund_id for action in shown)} - {None}
    ledger = connection.execute(select(refunds).where(refunds.c.id.in_(ids))).mappings()
    rows = {row["id"]: LedgerRow(**row).as_of(now) for row in ledger}
    for refund_id in rows.keys() & verdicts.keys():
        verdicts[refund_id].refunds.append(rows.pop(refund_id))
    for action in shown:
        entry = places.get(offered_in.get(action.id)) or of_ticket.get(action.ticket_id)
        row = rows.get(action.refund_id or 0)
        if entry and row and row.state != "awaiting_approval":
            entry.refunds.append(row)
        elif entry and action.kind == PROCEDURE:
            entry.actions.append(action.as_of(now))
