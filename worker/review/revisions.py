"""Whatever a reviewer says to a customer is stored as a ticket's next revision."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import Connection

from infra.contracts import Outcome
from infra.review import Revised
from infra.store.conversation import (
    StoredDecision,
    StoredTicket,
    load_thread,
    thread_decisions,
    thread_tickets,
)
from infra.store.ledger import save_row
from infra.store.offers import makes_offer, offered_rows
from infra.store.records import ApprovalRecord, unfinished_records
from worker.context import ThreadContext
from worker.policy.model import Policy
from worker.recording import write_context, write_decision
from worker.replies.renderer import ReplyRenderer
from worker.review.offers import keeps_offer, renewed, with_deadline
from worker.transcript import Transcript

_INHERITED = {
    "ticket_id",
    "thread_id",
    "intent",
    "category",
    "priority",
    "refund",
    "language",
    "team",
    "tags",
}


def add_revision(
    connection: Connection,
    ticket: StoredTicket,
    policy: Policy,
    now: datetime,
    pending: Sequence[ApprovalRecord],
    *,
    outcome: Outcome,
    reply: str,
    **fields: Any,
) -> StoredDecision:
    """Stores it and returns it. `outcome` holds if there is a reply and nothing is pending."""
    if not reply:
        outcome = "no_reply"
    elif pending:
        outcome = "hand_over" if all(record.kind == "handover" for record in pending) else "await_approval"
    decided = thread_decisions(connection, ticket.thread_id)
    last = next(each for each in reversed(decided) if each.ticket_id == ticket.id)
    revision = StoredDecision(
        **{name: value for name, value in last if name in _INHERITED} | fields,
        revision=last.revision + 1,
        outcome=outcome,
        reply=reply,
        approval_ids=[record.approval_id for record in pending],
        policy_version=policy.version,
        policy_digest=policy.digest,
        decided_at=now,
    )
    write_decision(connection, revision, ticket)
    return thread_decisions(connection, ticket.thread_id)[-1]


def write(
    connection: Connection,
    ticket: StoredTicket,
    text: str,
    author: str,
    send: bool,
    policy: Policy,
    now: datetime,
) -> StoredDecision:
    """A message outside any verdict. It makes no offer, so a yes to it confirms nothing."""
    context = _context(connection, ticket.thread_id)
    write_context(
        connection, ticket.thread_id, context.but(last_offers=(), last_reply=None, waiting_for=None)
    )
    transcript = Transcript()
    transcript.step("reviewer_message", reviewer=author)
    return add_revision(
        connection,
        ticket,
        policy,
        now,
        _pending(connection, ticket.thread_id),
        outcome="answer",
        reply=text,
        reply_origin="reviewer",
        reasons=["reviewer_message"],
        refund=None,
        evidence={},
        transcript=transcript.entries,
        author=author,
        released=send,
    )


def revise(
    connection: Connection,
    drafted: StoredDecision,
    text: str | None,
    author: str,
    policy: Policy,
    now: datetime,
) -> Revised | None:
    """A draft as it goes out, with a reviewer's edit and its grant's new deadline. None if unchanged."""
    context = _context(connection, drafted.thread_id)
    renderer = ReplyRenderer(policy, drafted.language or context.language or "en")
    rows, reply = offered_rows(connection, drafted), text or drafted.reply
    offer = drafted.refund if makes_offer(drafted) else None
    changed = offer is not None and not keeps_offer(drafted.reply, reply, offer, renderer)
    for row in rows:
        if (fresh := renewed(connection, row, renderer, now)).state == "approved":
            reply = with_deadline(reply, save_row(connection, fresh), renderer)
    if reply == drafted.reply:
        return None

    said_last = [each for each in thread_decisions(connection, drafted.thread_id) if each.reply][-1]
    if said_last.id != drafted.id or context.last_offers is None:
        write_context(connection, drafted.thread_id, context.but(last_offers=tuple(row.id for row in rows)))
    transcript = Transcript()
    transcript.step("draft_revised", reviewer=author, revision=drafted.revision, edited=text is not None)
    ticket = next(
        each for each in thread_tickets(connection, drafted.thread_id) if each.id == drafted.ticket_id
    )
    revision = add_revision(
        connection,
        ticket,
        policy,
        now,
        _pending(connection, drafted.thread_id),
        outcome="ask_customer" if drafted.outcome == "ask_customer" else "answer",
        reply=reply,
        reply_origin=drafted.reply_origin if text is None else "reviewer",
        reasons=[*drafted.reasons, "deadline_renewed" if text is None else "draft_edited"],
        refund=drafted.refund,
        evidence=drafted.evidence,
        transcript=transcript.entries,
        author=author,
    )
    return Revised(revision, changed)


def _context(connection: Connection, thread_id: str) -> ThreadContext:
    return ThreadContext.model_validate(load_thread(connection, thread_id).context)


def _pending(connection: Connection, thread_id: str) -> list[ApprovalRecord]:
    return [record for record in unfinished_records(connection, thread_id) if record.status == "pending"]
