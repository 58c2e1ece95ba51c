"""A thread outside any verdict: writing again, private notes, and whose it is."""

from dataclasses import KW_ONLY, dataclass
from typing import Any

from sqlalchemy import Connection, Row, insert, select, update

from approvals.commands.base import Actor, Command, required
from approvals.commands.verdicts import lock_pending
from approvals.inputs import BadInput, NotFound, login_of, person_name
from approvals.review.assignment import reviewer_names
from approvals.review.conflicts import AlreadyTaken, ThreadChanged, in_words, pending
from infra.conversations.news import news_since, thread_part, thread_token
from infra.errors import Refused
from infra.store.conversation import StoredDecision, load_thread, set_owner, thread_decisions, thread_tickets
from infra.store.records import ApprovalRecord, load_record
from infra.store.review_tables import thread_notes
from infra.store.tables import approvals, threads


@dataclass(frozen=True)
class Write(Command[StoredDecision]):
    """Says something to the customer, as a revision of their last decided ticket. It settles no record."""

    thread_id: str
    text: str
    _: KW_ONLY
    keep_thread: bool | None = None
    send: bool = False
    seen: str | None = None

    def carry_out(self, by: Actor) -> StoredDecision:
        text, thread_id = required("reply", self.text), self.thread_id
        with by.store.write() as connection:
            _lock(connection, thread_id)
            if self.seen is not None and thread_part(self.seen) != thread_token(connection, thread_id):
                raise ThreadChanged(in_words(news_since(connection, thread_id, self.seen)))
            decided = {decision.ticket_id for decision in thread_decisions(connection, thread_id)}
            read = [ticket for ticket in thread_tickets(connection, thread_id) if ticket.id in decided]
            if not read:
                raise Refused("no worker has read this thread yet; try again shortly")
            decision = by.rules.write(connection, read[-1], text, author=by.name, send=self.send)
            by.wrote_in(connection, thread_id, own_words=True, keep=self.keep_thread)
            by.log(
                connection,
                "wrote",
                "thread",
                "thread",
                thread_id=thread_id,
                ticket_id=read[-1].id,
                reply=text,
            )
        return decision


@dataclass(frozen=True)
class AddNote(Command[None]):
    """Only reviewers see a note. No reply, event or model gets it."""

    thread_id: str
    text: str

    def carry_out(self, by: Actor) -> None:
        note = {"thread_id": self.thread_id, "author": by.name, "text": required("note", self.text)}
        with by.store.write() as connection:
            _lock(connection, self.thread_id)
            connection.execute(insert(thread_notes).values(**note, created_at=by.store.now()))
            _log(connection, by, "noted", self.thread_id)


@dataclass(frozen=True)
class HandBack(Command[None]):
    """Further messages are answered as usual again. A pending record stays, for anybody to take."""

    thread_id: str

    def carry_out(self, by: Actor) -> None:
        with by.store.write() as connection:
            if _lock(connection, self.thread_id).owner is None:
                return
            set_owner(connection, self.thread_id, None)
            waiting = (approvals.c.thread_id == self.thread_id) & (approvals.c.status == "pending")
            connection.execute(update(approvals).where(waiting).values(assignee=None))
            _log(connection, by, "handed back", self.thread_id)


@dataclass(frozen=True)
class Assign(Command[ApprovalRecord]):
    """Gives a record to a reviewer, or to nobody. A conversation that has an owner goes with it."""

    approval_id: str
    to: str | None

    def carry_out(self, by: Actor) -> ApprovalRecord:
        with by.store.write() as connection:
            name = _account_named(connection, self.to) if self.to else None
            return _assign(connection, by, _locked_record(connection, self.approval_id), name)


@dataclass(frozen=True)
class Take(Command[ApprovalRecord]):
    approval_id: str
    held_by: str | None = None
    """Who had it when it was shown. It is taken from nobody else."""

    def carry_out(self, by: Actor) -> ApprovalRecord:
        with by.store.write() as connection:
            name, record = _account_named(connection, by.name), _locked_record(connection, self.approval_id)
            holder = record.assignee or load_thread(connection, record.thread_id).owner
            if holder and login_of(holder) not in (login_of(name), login_of(self.held_by or "")):
                raise AlreadyTaken(record, holder)
            return _assign(connection, by, record, name)


def _assign(connection: Connection, by: Actor, record: ApprovalRecord, name: str | None) -> ApprovalRecord:
    connection.execute(update(approvals).where(approvals.c.id == record.id).values(assignee=name))
    if load_thread(connection, record.thread_id).owner:
        set_owner(connection, record.thread_id, name)
    about = record.model_dump(include={"thread_id", "ticket_id"})
    by.log(connection, "assigned", record.approval_id, "thread", **about, note=f"To {name or 'nobody'}")
    return record.model_copy(update={"assignee": name})


def _account_named(connection: Connection, typed: str) -> str:
    names, wanted = reviewer_names(connection), login_of(person_name(typed))
    if name := next((name for name in names if login_of(name) == wanted), None):
        return name
    raise BadInput(f"there is no reviewer {typed}; choose from {', '.join(names) or 'none yet'}")


def _locked_record(connection: Connection, approval_id: str) -> ApprovalRecord:
    return lock_pending(connection, pending(load_record(connection, approval_id), approval_id))


def _lock(connection: Connection, thread_id: str) -> Row[Any]:
    thread = connection.execute(select(threads).where(threads.c.id == thread_id).with_for_update()).first()
    if thread is None or not thread_tickets(connection, thread_id):
        raise NotFound(f"there is no thread {thread_id}")
    return thread


def _log(connection: Connection, by: Actor, did: str, thread_id: str) -> None:
    last = thread_tickets(connection, thread_id)[-1]
    by.log(connection, did, "thread", "thread", thread_id=thread_id, ticket_id=last.id)
