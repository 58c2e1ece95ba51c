"""Stores a decision with its event and its message, and what the thread remembers after it."""

from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, insert, update

from infra.actions.links import with_links
from infra.contracts import TicketDecidedEvent
from infra.conversations.log import Message, add_message
from infra.conversations.parts import Part, RatingLink
from infra.outcomes.ratings import asks_for_rating, with_rating_link
from infra.queues import outbox
from infra.queues.names import PLAN_REPLY
from infra.store.conversation import StoredDecision, StoredTicket
from infra.store.events import emit, new_event_id
from infra.store.outcomes import mark_decided
from infra.store.tables import decisions, threads
from worker.policy.model import Policy
from worker.understanding.context import ThreadContext

_ADD_DECISION = insert(decisions).returning(decisions.c.id)
_UPDATE_THREAD = update(threads).where(threads.c.id == bindparam("thread_id"))


def write_context(connection: Connection, thread_id: str, context: ThreadContext) -> None:
    stored = context.model_dump(mode="json", exclude_defaults=True)
    connection.execute(_UPDATE_THREAD, {"thread_id": thread_id, "context": stored})


def write_decision(
    connection: Connection,
    decision: StoredDecision,
    ticket: StoredTicket,
    parts: Sequence[Part],
    policy: Policy,
) -> None:
    plain_reply = decision.reply
    if asks_for_rating(connection, decision, parts):
        parts = [*parts, RatingLink(question=policy.say(decision.language or "en", "rating_question"))]
    if ticket.arrival.channel is None:  # a channel adds its own link, as it sends
        linked = with_links(connection, plain_reply, parts, ticket)
        linked = with_rating_link(connection, linked, parts, ticket, decision.revision)
        decision = decision.model_copy(update={"reply": linked})
    data, now = decision.data(), decision.decided_at
    closing = data.model_dump(mode="json", include={"decision", "outcome", "reasons", "approval_ids"})
    transcript = [*decision.transcript, {"type": "decision", "name": decision.outcome, "data": closing}]
    row = {name: value for name, value in decision if name != "id"} | {"transcript": transcript}
    decision_id = connection.execute(_ADD_DECISION, row).scalar_one()
    emit(connection, TicketDecidedEvent(id=new_event_id(), subject=ticket.id, time=now, data=data))
    mark_decided(connection, ticket.thread_id)
    if not decision.reply:
        return
    by_staff = decision.reply_origin == "reviewer"
    message = Message(
        thread_id=ticket.thread_id,
        author="staff" if by_staff else "copilot",
        name=decision.author if by_staff else None,
        text=plain_reply,
        parts=tuple(parts),
        channel=ticket.arrival.channel,
        written_at=now,
        # With no channel, the gateway sends the reply as soon as it has the event.
        delivered_at=None if ticket.arrival.channel else now,
        ticket_id=ticket.id,
        decision_id=decision_id,
    )
    add_message(connection, message)
    if ticket.arrival.channel:
        outbox.add(connection, PLAN_REPLY, str(decision_id), now, lane=f"replies:{ticket.thread_id}")
