"""A thread outside any verdict: writing again, private notes, and handing it back."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row, func, insert, select, update

from approvals.access import roles
from approvals.inputs import BadInput, Conflict, NotFound, optional_text, person_name
from approvals.paging import PAGE_SIZE, Page, page_of
from approvals.reporting import audit
from infra.conversations.log import Message, thread_messages
from infra.errors import Refused
from infra.review import ReviewRules
from infra.store import Store
from infra.store.conversation import (
    StoredDecision,
    set_owner,
    thread_decisions,
    thread_tickets,
)
from infra.store.review_tables import thread_notes
from infra.store.tables import approvals, threads, tickets


class ThreadChanged(Conflict):
    def __init__(self) -> None:
        super().__init__("nothing was sent, because the thread has a new message; read it and send again")
        self.details = {"code": "thread_changed"}


def thread_token(log: Sequence[Message]) -> str:
    """Changes whenever either side writes."""
    theirs = sum(message.author == "customer" for message in log)
    return f"{theirs}-{len(log) - theirs}"


def write(
    store: Store,
    rules: ReviewRules,
    thread_id: str,
    text: str,
    *,
    reviewer: str,
    via: audit.Via,
    keep_thread: bool | None = None,
    send: bool = False,
    seen: str | None = None,
) -> StoredDecision:
    """Says something to the customer, as a revision of their last decided ticket. It settles no record."""
    reviewer, text = person_name(reviewer), _required("reply", text)
    with store.write() as connection:
        roles.require(connection, reviewer)
        _lock(connection, thread_id)
        messages, replies = thread_tickets(connection, thread_id), thread_decisions(connection, thread_id)
        if seen is not None and seen != thread_token(thread_messages(connection, thread_id)):
            raise ThreadChanged
        decided = {decision.ticket_id for decision in replies}
        answered = next((ticket for ticket in reversed(messages) if ticket.id in decided), None)
        if answered is None:
            raise Refused("no worker has read this thread yet; try again shortly")
        decision = rules.write(connection, answered, text, author=reviewer, send=send)
        if keep_thread is not None:
            set_owner(connection, thread_id, reviewer if keep_thread else None)
        audit.log_action(connection, "wrote", decision, reviewer, via, store.now(), reply=text)
    return decision


def add_note(store: Store, thread_id: str, text: str, *, reviewer: str) -> None:
    """Only reviewers see a note. No reply, event or model gets it."""
    note = {"thread_id": thread_id, "author": person_name(reviewer), "text": _required("note", text)}
    with store.write() as connection:
        roles.require(connection, reviewer)
        _lock(connection, thread_id)
        connection.execute(insert(thread_notes).values(**note, created_at=store.now()))


def hand_back(store: Store, thread_id: str, *, reviewer: str, via: audit.Via) -> None:
    """Further messages are answered as usual again. A pending record stays, for anybody to take."""
    reviewer = person_name(reviewer)
    with store.write() as connection:
        roles.require(connection, reviewer)
        if _lock(connection, thread_id).owner is None:
            return
        set_owner(connection, thread_id, None)
        waiting = (approvals.c.thread_id == thread_id) & (approvals.c.status == "pending")
        connection.execute(update(approvals).where(waiting).values(assignee=None))
        last = thread_decisions(connection, thread_id)[-1]
        audit.log_action(connection, "handed back", last, reviewer, via, store.now())


def list_owned(
    connection: Connection, owner: str = "", after: int = 0, limit: int = PAGE_SIZE
) -> Page[Row[Any]]:
    """Threads that are a reviewer's, each with the last message that was answered, newest first."""
    query = (
        select(
            threads.c.id.label("thread_id"),
            *threads.c["owner", "customer_email"],
            tickets.c.id.label("ticket_id"),
            *tickets.c["seq", "subject", "received_at"],
            func.substr(tickets.c.body, 1, 4000).label("body"),
        )
        .join(tickets, tickets.c.seq == threads.c.answered_through)
        .where(threads.c.owner == owner if owner else threads.c.owner.is_not(None))
    )
    if after:
        query = query.where(threads.c.answered_through < after)
    rows = connection.execute(query.order_by(threads.c.answered_through.desc()).limit(limit + 1)).all()
    return page_of(rows, limit, lambda row: row.seq)


def _lock(connection: Connection, thread_id: str) -> Row[Any]:
    thread = connection.execute(select(threads).where(threads.c.id == thread_id).with_for_update()).first()
    if thread is None:
        raise NotFound(f"there is no thread {thread_id}")
    return thread


def _required(field: str, text: str) -> str:
    if cleaned := optional_text(field, text):
        return cleaned
    raise BadInput(f"the {field} is empty")
