"""Adds to a thread's log of messages, and reads it."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from pydantic import BaseModel, ConfigDict
from sqlalchemy import ColumnElement, Connection, Text, bindparam, cast, func, insert, select, update

from infra.conversations.parts import Offer, Part, asks_something, offers_in
from infra.store.conversation_tables import messages

Author = Literal["customer", "copilot", "staff"]

_OF_THREAD = (
    select(messages)
    .where(messages.c.thread_id == bindparam("thread_id"))
    .order_by(messages.c.turn, messages.c.id)
)
_other = messages.alias("other")
_LAST_TURN = select(func.coalesce(func.max(_other.c.turn), 0))
_ADD = insert(messages).values(
    turn=_LAST_TURN.where(_other.c.thread_id == bindparam("in_thread")).scalar_subquery() + 1
)
NEXT_TURN = _LAST_TURN.where(_other.c.thread_id == messages.c.thread_id).scalar_subquery() + 1
"""For an update that moves a message to the end of its thread."""

RECENT = 20
"""How many of each side's messages a decision reads, so that a long thread costs what a short one does."""


def _latest(count: int, *conditions: ColumnElement[bool]) -> ColumnElement[bool]:
    found = select(_other.c.id).where(_other.c.thread_id == bindparam("thread_id"), *conditions)
    return messages.c.id.in_(found.order_by(_other.c.turn.desc()).limit(count))


_own = messages.alias("own")
_OWN_ID = select(_own.c.id).where(
    _own.c.thread_id == bindparam("thread_id"),
    _own.c.ticket_id == bindparam("ticket_id"),
    _own.c.author == "customer",
)
_PARTS = cast(_other.c.parts, Text)
# Of messages that put the same offer in the same words, the latest stands for all.
_OFFERS = (
    select(func.max(_other.c.id))
    .where(_other.c.thread_id == bindparam("thread_id"), _PARTS.like('%"offer"%'))
    .group_by(_PARTS, _other.c.delivered_at.is_(None))
)
_BEARING_ON_TICKET = _OF_THREAD.where(
    _latest(RECENT + 1, _other.c.author == "customer", _other.c.id <= _OWN_ID.limit(1).scalar_subquery())
    | _latest(RECENT, _other.c.author != "customer")
    | _latest(1, _other.c.author != "customer", _other.c.delivered_at.is_not(None))
    | messages.c.id.in_(_OFFERS)
)


class Message(BaseModel):
    """One that was imported from the past has no ticket or decision."""

    model_config = ConfigDict(frozen=True)

    id: int = 0
    thread_id: str
    turn: int = 0
    """Its place in the thread. Ours moves to the end when it is delivered. No clock can upset this order."""
    author: Author
    name: str | None = None
    subject: str = ""
    text: str
    parts: tuple[Part, ...] = ()
    """Empty unless it was written here."""
    channel: str | None = None
    outside_id: str | None = None
    """What its channel calls it."""
    written_at: datetime
    delivered_at: datetime | None = None
    """When it reached the other side. None for a draft, and for a note that only staff see."""
    ticket_id: str | None = None
    """The ticket that it is, or that it answers."""
    decision_id: int | None = None

    @property
    def offers(self) -> list[Offer]:
        return offers_in(self.parts)

    @property
    def may_ask(self) -> bool:
        """Whether a person put a question in it. Of one who wrote elsewhere, we cannot know."""
        return self.author == "staff" and (not self.parts or asks_something(self.parts))

    def holds_offer(self, action_id: int, digest: str) -> bool:
        return any((offer.action_id, offer.digest) == (action_id, digest) for offer in self.offers)

    def came_after(self, ours: "Message") -> bool:
        if ours.delivered_at is None:
            return False
        # Mailboxes and helpdesks give whole seconds.
        return self.turn > ours.turn and self.written_at >= ours.delivered_at.replace(microsecond=0)


def add_message(connection: Connection, message: Message) -> None:
    """Lock the thread first."""
    connection.execute(_ADD, {**message.model_dump(exclude={"id", "turn"}), "in_thread": message.thread_id})


def mark_delivered(connection: Connection, decision_id: int, outside_id: str, now: datetime) -> None:
    waiting = update(messages).where(messages.c.decision_id == decision_id, messages.c.delivered_at.is_(None))
    connection.execute(waiting.values(delivered_at=now, outside_id=outside_id, turn=NEXT_TURN))


def thread_messages(connection: Connection, thread_id: str) -> list[Message]:
    return [Message(**row) for row in connection.execute(_OF_THREAD, {"thread_id": thread_id}).mappings()]


def bearing_on_ticket(connection: Connection, thread_id: str, ticket_id: str) -> list[Message]:
    """Its own message, the recent ones before it, our last delivered one, and those that hold offers."""
    rows = connection.execute(_BEARING_ON_TICKET, {"thread_id": thread_id, "ticket_id": ticket_id})
    return [Message(**row) for row in rows.mappings()]


def message_of_ticket(log: Sequence[Message], ticket_id: str) -> Message:
    return next(each for each in log if each.author == "customer" and each.ticket_id == ticket_id)


def last_delivered(log: Sequence[Message]) -> Message | None:
    """The last that the customer has had from us or from staff."""
    return next((each for each in reversed(log) if each.author != "customer" and each.delivered_at), None)


def before_ticket(log: Sequence[Message], ticket_id: str) -> list[Message]:
    """What a worker knows as it decides the ticket: all but that message, and those that wait behind it."""
    own = message_of_ticket(log, ticket_id)
    return [each for each in log if each.author != "customer" or each.id < own.id]
