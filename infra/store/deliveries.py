"""Replies on their way out: what a person can see of them and do to them. The channels send them."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from pydantic import BaseModel, ConfigDict, computed_field
from sqlalchemy import Connection, func, select, update

from infra.contracts import Intent, Priority, ReplyOrigin
from infra.queues import outbox
from infra.store import Store
from infra.store.conversation import StoredDecision, StoredTicket, load_ticket
from infra.store.delivery_tables import deliveries, delivery_attempts
from infra.store.records import row_number
from infra.store.state import get_state, set_state
from infra.store.tables import decisions, tickets

SEND_REPLY = "deliveries.send"
"""Subject: a thread id. It sends the thread's oldest queued reply, so that replies keep their order."""

State = Literal["draft", "queued", "sending", "sent", "failed", "unknown", "superseded", "discarded"]
Action = Literal["send", "retry", "discard", "mark-sent"]

IN_TROUBLE: tuple[State, ...] = ("unknown", "failed")
ON_THE_WAY: tuple[State, ...] = ("queued", "sending")
OPEN: tuple[State, ...] = (*IN_TROUBLE, "draft", *ON_THE_WAY)

# Each action: the states it starts from, and the state it leads to.
ACTIONS: dict[Action, tuple[tuple[State, ...], State]] = {
    "send": (("draft",), "queued"),
    "retry": (IN_TROUBLE, "queued"),
    "mark-sent": (("draft", *IN_TROUBLE), "sent"),
    "discard": (("draft", "queued", *IN_TROUBLE), "discarded"),
}
_IN_WORDS: dict[State, str] = {
    "draft": "is a draft",
    "queued": "is queued already",
    "sending": "is being sent",
    "sent": "has been sent",
    "failed": "has failed",
    "unknown": "may have been sent",
    "superseded": "was replaced by a newer reply",
    "discarded": "was discarded",
}
_PAUSE = "sending_paused"
_REPLIES = (
    select(
        deliveries,
        *decisions.c["ticket_id", "intent", "priority", "reply", "reply_origin", "approval_ids"],
        tickets.c.subject,
        func.substr(tickets.c.body, 1, 4000).label("message"),
    )
    .join(decisions, decisions.c.id == deliveries.c.decision_id)
    .join(tickets, tickets.c.id == decisions.c.ticket_id)
)


class ReplyRefused(Exception):
    """There is no such reply, or its state does not allow the action. Nothing has changed."""


class Reply(BaseModel):
    model_config = ConfigDict(frozen=True)

    id: int
    ticket_id: str
    thread_id: str
    customer_email: str | None
    channel: str
    reference: str
    state: State
    note: str | None
    automatic: bool
    actor: str | None
    tries: int
    created_at: datetime
    changed_at: datetime
    subject: str
    message: str
    """The start of what the customer wrote."""
    intent: Intent
    priority: Priority
    reply: str
    reply_origin: ReplyOrigin
    approval_ids: list[str]
    """The records that were pending. With any, the reply is a holding text."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def reply_id(self) -> str:
        return f"RPL-{self.id}"

    @property
    def actions(self) -> list[Action]:
        return [action for action, (states, _) in ACTIONS.items() if self.state in states]


class Attempt(BaseModel):
    started_at: datetime
    result: Literal["sending", "sent", "failed", "unknown", "withheld"]
    error: str | None


class Pause(BaseModel):
    actor: str
    since: datetime


def list_replies(
    connection: Connection,
    states: Sequence[State],
    *,
    thread_id: str | None = None,
    past: int | None = None,
    newest_first: bool = False,
    limit: int | None = None,
) -> list[Reply]:
    """`past` is the last id of the page before."""
    order = deliveries.c.id.desc() if newest_first else deliveries.c.id
    query = _REPLIES.order_by(order).limit(limit)
    if past is not None:
        query = query.where(deliveries.c.id < past if newest_first else deliveries.c.id > past)
    if thread_id is not None:
        rows = connection.execute(query.where(deliveries.c.thread_id == thread_id)).mappings()
        return [Reply(**row) for row in rows if row["state"] in states]
    # One query a state reads the index in order. One for them all would sort the whole history.
    replies = [
        Reply(**row)
        for state in states
        for row in connection.execute(query.where(deliveries.c.state == state)).mappings()
    ]
    return sorted(replies, key=lambda reply: reply.id, reverse=newest_first)[:limit]


def count_replies(connection: Connection, states: Sequence[State], most: int = 1000) -> int:
    """Stops counting at `most`."""
    found = select(deliveries.c.id).where(deliveries.c.state.in_(states)).limit(most).subquery()
    return connection.execute(select(func.count()).select_from(found)).scalar_one()


def list_attempts(connection: Connection, reply: Reply) -> list[Attempt]:
    query = select(delivery_attempts).where(delivery_attempts.c.delivery_id == reply.id)
    return [Attempt(**row) for row in connection.execute(query.order_by(delivery_attempts.c.id)).mappings()]


def reached_customer(connection: Connection, decision: StoredDecision, ticket: StoredTicket) -> bool:
    """Whether the decision's reply reached the customer with its offer intact, and no other went after it.

    `ticket` is the decision's own, or a later message, which must then have come after the reply went out.
    A reply with no channel counts as delivered, since its gateway sends it.
    """
    answered = ticket if ticket.id == decision.ticket_id else load_ticket(connection, decision.ticket_id)
    if answered and answered.arrival.channel is None:
        return True
    in_thread = select(deliveries).where(deliveries.c.thread_id == decision.thread_id)
    seen = [row for row in connection.execute(in_thread) if row.state == "sent" and not row.private]
    last = max(seen, key=lambda row: (row.turn, row.changed_at, row.id), default=None)
    if last is None or last.decision_id != decision.id or last.offer_changed:
        return False
    return ticket.id == decision.ticket_id or bool(last.changed_at <= ticket.stored_at)


def act(store: Store, reply_id: str, action: Action, actor: str, seen: datetime | None = None) -> Reply:
    """Raises ReplyRefused. With `seen`, the reply's `changed_at`, a stale page cannot send a second copy."""
    states, new_state = ACTIONS[action]
    with store.write() as connection:
        lock_replies(store, connection)
        wanted = _REPLIES.where(deliveries.c.id == row_number(reply_id, "RPL"))
        if (row := connection.execute(wanted).mappings().first()) is None:
            raise ReplyRefused(f"there is no reply {reply_id}")
        reply, now = Reply(**row), store.now()
        if reply.state not in states:
            choices = f"; you can {' or '.join(reply.actions)} it" if reply.actions else ""
            raise ReplyRefused(f"{reply.reply_id} {_IN_WORDS[reply.state]}{choices}")
        if seen is not None and seen != reply.changed_at:
            raise ReplyRefused(f"{reply.reply_id} has changed since you looked, and {_IN_WORDS[reply.state]}")
        note = "Marked as sent." if action == "mark-sent" else None
        set_reply_state(connection, reply.id, new_state, now, note, actor=actor, tries=0)
        if new_state == "queued":
            queue_sending(connection, reply.thread_id, now)
        return reply


def lock_replies(store: Store, connection: Connection) -> None:
    """Take it first in any transaction that changes a reply or the pause switch."""
    store.lock(connection, "replies")


def set_reply_state(
    connection: Connection, reply: int, state: State, now: datetime, note: str | None = None, **more: object
) -> None:
    changes = {"state": state, "note": note, "changed_at": now, "next_try_at": None, **more}
    if state == "sent":
        other = deliveries.alias("other")
        last_turn = select(func.max(other.c.turn)).where(other.c.thread_id == deliveries.c.thread_id)
        changes["turn"] = last_turn.scalar_subquery() + 1
    connection.execute(update(deliveries).where(deliveries.c.id == reply).values(changes))


def queue_sending(connection: Connection, thread_id: str, now: datetime) -> None:
    outbox.add(connection, SEND_REPLY, thread_id, now, lane=f"sending:{thread_id}")


def read_pause(connection: Connection) -> Pause | None:
    stored = get_state(connection, _PAUSE)
    return Pause(**stored) if stored else None


def pause(store: Store, actor: str) -> None:
    """No attempt starts after this commits."""
    with store.write() as connection:
        lock_replies(store, connection)
        if read_pause(connection) is None:
            set_state(connection, _PAUSE, Pause(actor=actor, since=store.now()).model_dump(mode="json"))


def resume(store: Store) -> None:
    with store.write() as connection:
        lock_replies(store, connection)
        if read_pause(connection) is None:
            return
        set_state(connection, _PAUSE, False)
        # A job that meets the pause ends, and leaves its reply queued.
        held = select(deliveries.c.thread_id).where(deliveries.c.state == "queued").order_by(deliveries.c.id)
        for thread_id in connection.scalars(held).all():
            queue_sending(connection, thread_id, store.now())
