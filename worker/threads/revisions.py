"""Whatever a reviewer says to a customer is stored as a ticket's next revision."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import Connection

from infra.contracts import Order, Outcome
from infra.conversations.letters import as_typed
from infra.conversations.parts import Part, text_of
from infra.review import Worded
from infra.store.conversation import (
    StoredDecision,
    StoredTicket,
    load_thread,
    thread_decisions,
    thread_tickets,
)
from infra.store.records import ApprovalRecord, pending_records
from worker.policy.model import Policy
from worker.replies.renderer import ReplyRenderer
from worker.replies.transcript import Transcript
from worker.threads.deadlines import with_deadlines
from worker.threads.decisions import write_context, write_decision
from worker.understanding.context import ThreadContext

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
    parts: Sequence[Part],
    reply: str | None = None,
    **fields: Any,
) -> StoredDecision:
    """Stores it and returns it. `outcome` holds if there is a reply and nothing is pending.

    `reply` is the parts' text as a person typed it.
    """
    reply = reply or text_of(parts)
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
    write_decision(connection, revision, ticket, parts, policy)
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
    context = thread_context(connection, ticket.thread_id)
    write_context(connection, ticket.thread_id, context.but(last_reply=None, waiting_for=None))
    transcript = Transcript()
    transcript.step("reviewer_message", reviewer=author)
    return add_revision(
        connection,
        ticket,
        policy,
        now,
        pending_records(connection, ticket.thread_id),
        outcome="answer",
        parts=as_typed(text),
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
    connection: Connection, drafted: Worded, text: str | None, author: str, policy: Policy, now: datetime
) -> Worded | None:
    """A draft as it goes out, with a reviewer's edit and its grant's new deadline. None if unchanged."""
    decision = drafted.decision
    edited = list(drafted.parts) if text is None else as_typed(text, drafted.parts)
    renderer = renderer_for(connection, decision.thread_id, policy)
    parts = with_deadlines(connection, edited, renderer, now, save=True)
    if text is None and parts == edited:
        return None
    transcript = Transcript()
    transcript.step("draft_revised", reviewer=author, revision=decision.revision, edited=text is not None)
    tickets = thread_tickets(connection, decision.thread_id)
    revision = add_revision(
        connection,
        next(each for each in tickets if each.id == decision.ticket_id),
        policy,
        now,
        pending_records(connection, decision.thread_id),
        outcome="ask_customer" if decision.outcome == "ask_customer" else "answer",
        parts=parts,
        reply=text if parts == edited else None,
        reply_origin=decision.reply_origin if text is None else "reviewer",
        reasons=[*decision.reasons, "deadline_renewed" if text is None else "draft_edited"],
        refund=decision.refund,
        action=decision.action,
        evidence=decision.evidence,
        transcript=transcript.entries,
        author=author,
    )
    return Worded(revision, parts)


def renderer_for(
    connection: Connection, thread_id: str, policy: Policy, orders: Sequence[Order] = ()
) -> ReplyRenderer:
    context = thread_context(connection, thread_id)
    return ReplyRenderer(policy, context.language or "en", context.first_name, orders)


def thread_context(connection: Connection, thread_id: str) -> ThreadContext:
    return ThreadContext.model_validate(load_thread(connection, thread_id).context)
