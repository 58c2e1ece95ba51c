"""Replies on their way out: what a person can see of them and do to them. The channels send them."""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Literal, get_args

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, computed_field
from sqlalchemy import ColumnElement, Connection, FromClause, Text, and_, cast, exists, func, select, update

from infra.actions.offers import rows_offered, why_stale
from infra.contracts import Intent, Priority, RefundState, ReplyOrigin
from infra.conversations.log import mark_delivered
from infra.conversations.parts import Part, offers_in
from infra.errors import Refused
from infra.queues import outbox
from infra.reasons import ReplyReason
from infra.store import Store
from infra.store.conversation import StoredDecision
from infra.store.conversation_tables import messages
from infra.store.delivery_tables import deliveries, delivery_attempts
from infra.store.ledger import load_row, overtaken, save_row
from infra.store.outcomes import mark_changed
from infra.store.records import row_number
from infra.store.review_tables import reports
from infra.store.tables import decisions, tickets

SEND_REPLY = "deliveries.send"
"""Subject: a thread id. It sends the thread's oldest queued reply, so that replies keep their order."""

State = Literal["draft", "queued", "sending", "sent", "failed", "unknown", "superseded", "discarded"]
Action = Literal["send", "retry", "discard", "mark-sent", "restore"]
Fate = Literal["unedited", "edited", "by_hand", "discarded", "automatic"]

WAS_TRIED = exists().where(delivery_attempts.c.delivery_id == deliveries.c.id)
IN_TROUBLE: tuple[State, ...] = ("unknown", "failed")
LOST: tuple[State, ...] = (*IN_TROUBLE, "discarded")
ON_THE_WAY: tuple[State, ...] = ("queued", "sending")
OPEN: tuple[State, ...] = (*IN_TROUBLE, "draft", *ON_THE_WAY)

# Each action: the states it starts from, and the state it leads to.
ACTIONS: dict[Action, tuple[tuple[State, ...], State]] = {
    "send": (("draft",), "queued"),
    "retry": (IN_TROUBLE, "queued"),
    "mark-sent": (("draft", *IN_TROUBLE), "sent"),
    "discard": (("draft", "queued", *IN_TROUBLE), "discarded"),
    "restore": (("discarded",), "draft"),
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
# "Not eligible" is also a reason to hold.
_SAYS_MORE = {*get_args(ReplyReason), "verdict_announced"} - {"refund_not_eligible"}
_OR_NONE = BeforeValidator(lambda parts: parts or [])
_drafted = messages.alias("drafted")
_REPLIES = (
    select(
        deliveries,
        *decisions.c[
            "ticket_id", "revision", "intent", "priority", "reply", "reply_origin", "approval_ids", "reasons"
        ],
        messages.c.parts,
        _drafted.c.parts.label("drafted_parts"),
        tickets.c.subject,
        tickets.c.body.label("message"),
        exists()
        .where(reports.c.ticket_id == decisions.c.ticket_id, reports.c.revision == decisions.c.revision)
        .label("reported"),
    )
    .join(decisions, decisions.c.id == deliveries.c.decision_id)
    .join(tickets, tickets.c.id == decisions.c.ticket_id)
    .outerjoin(messages, messages.c.decision_id == deliveries.c.decision_id)
    .outerjoin(_drafted, _drafted.c.decision_id == deliveries.c.edited_from)
)


class ReplyRefused(Refused):
    """The reply's state does not allow the action. Nothing has changed."""


class NoSuchReply(ReplyRefused):
    pass


class Reply(BaseModel):
    model_config = ConfigDict(frozen=True)

    id: int
    decision_id: int = Field(exclude=True)
    ticket_id: str
    revision: int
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
    """What the customer wrote."""
    intent: Intent
    priority: Priority
    reply: str
    reply_origin: ReplyOrigin
    approval_ids: list[str]
    """The records that were pending."""
    reasons: list[str]
    next_try_at: datetime | None
    reported: bool
    """A reviewer has reported this text as a bad answer."""
    private: bool
    """It went out as a note that only staff see."""
    parts: Annotated[list[Part], _OR_NONE] = Field(exclude=True)
    drafted_parts: Annotated[list[Part], _OR_NONE] = Field(exclude=True)
    edited_from: int | None = Field(exclude=True)
    withdrew: list[tuple[int, RefundState]] = Field(exclude=True)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def reply_id(self) -> str:
        return f"RPL-{self.id}"

    @computed_field  # type: ignore[prop-decorator]
    @property
    def edited(self) -> bool:
        return self.edited_from is not None and self.reply_origin == "reviewer"

    @computed_field  # type: ignore[prop-decorator]
    @property
    def offer_changed(self) -> bool:
        """An edit changed or cut its offer, so a yes to it goes to a person."""
        return len(offers_in(self.parts)) < len(offers_in(self.drafted_parts))

    @property
    def holding(self) -> bool:
        return is_holding(self)

    @property
    def editable(self) -> bool:
        return self.state in ("draft", "failed")

    @property
    def actions(self) -> list[Action]:
        return [action for action, (states, _) in ACTIONS.items() if self.state in states]

    @property
    def in_words(self) -> str:
        return _IN_WORDS[self.state]

    def require(self, action: Action) -> None:
        if action not in self.actions:
            choices = f"; you can {' or '.join(self.actions)} it" if self.actions else ""
            raise ReplyRefused(f"{self.reply_id} {self.in_words}{choices}")


class Attempt(BaseModel):
    started_at: datetime
    result: Literal["sending", "sent", "failed", "unknown", "withheld"]
    error: str | None


def is_holding(reply: Reply | StoredDecision) -> bool:
    """Whether it only tells the customer to wait for a person."""
    return (
        bool(reply.approval_ids) and reply.reply_origin != "reviewer" and _SAYS_MORE.isdisjoint(reply.reasons)
    )


def only_holds(decision: FromClause) -> ColumnElement[bool]:
    """`is_holding`, as a condition on the table of decisions."""
    reasons = cast(decision.c.reasons, Text)
    return and_(
        func.json_array_length(decision.c.approval_ids) > 0,
        decision.c.reply_origin != "reviewer",
        *(~reasons.contains(f'"{reason}"') for reason in sorted(_SAYS_MORE)),
    )


_HOLDING = only_holds(decisions)


def fate_of(state: str, note: str | None, tried: bool, untouched: bool) -> Fate | None:
    """What a person made of a draft. None while it is neither sent nor discarded."""
    if state != "sent":
        return "discarded" if state == "discarded" else None
    # Only "marked as sent" leaves a note on a sent reply. If we never tried, we cannot know what they sent.
    return "by_hand" if note and not tried else "unedited" if untouched else "edited"


def list_replies(
    connection: Connection,
    states: Sequence[State],
    *,
    thread_id: str | None = None,
    holding: bool | None = None,
    past: int | None = None,
    newest_first: bool = False,
    limit: int | None = None,
) -> list[Reply]:
    """`holding` picks only holding texts, or only the rest. `past` is the last id of the page before."""
    order = deliveries.c.id.desc() if newest_first else deliveries.c.id
    query = _REPLIES.order_by(order).limit(limit)
    if holding is not None:
        query = query.where(_HOLDING if holding else ~_HOLDING)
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


def count_replies(
    connection: Connection, states: Sequence[State], most: int = 1000, holding: bool | None = None
) -> int:
    """Stops counting at `most`."""
    found = select(deliveries.c.id).where(deliveries.c.state.in_(states)).limit(most)
    if holding is not None:
        found = found.join(decisions, decisions.c.id == deliveries.c.decision_id)
        found = found.where(_HOLDING if holding else ~_HOLDING)
    return connection.execute(select(func.count()).select_from(found.subquery())).scalar_one()


def list_attempts(connection: Connection, reply: Reply) -> list[Attempt]:
    query = select(delivery_attempts).where(delivery_attempts.c.delivery_id == reply.id)
    return [Attempt(**row) for row in connection.execute(query.order_by(delivery_attempts.c.id)).mappings()]


def may_have_arrived(connection: Connection, reply: Reply) -> bool:
    return any(attempt.result == "unknown" for attempt in list_attempts(connection, reply))


def move(connection: Connection, reply_id: str, action: Action, actor: str, now: datetime) -> Reply:
    """Returns the reply in the action's state. Lock the replies and the thread first. Raises ReplyRefused."""
    reply, new_state = load_reply(connection, reply_id), ACTIONS[action][1]
    reply.require(action)
    note, withdrew = "Marked as sent." if action == "mark-sent" else None, []
    if action == "discard":
        withdrew = _withdraw_offers(connection, reply, now)
        note = "Its offer of a refund was withdrawn." if withdrew else None
    elif action == "restore":
        _restore_offers(connection, reply, now)
        new_state = "unknown" if may_have_arrived(connection, reply) else new_state
    elif new_state == "queued" and (problem := offer_problem(connection, reply, now)):
        raise ReplyRefused(f"{reply.reply_id} was not sent. {problem}")
    set_reply_state(connection, reply.id, new_state, now, note, actor=actor, tries=0, withdrew=withdrew)
    if new_state == "queued":
        queue_sending(connection, reply.thread_id, now)
    return load_reply(connection, reply_id)


def load_reply(connection: Connection, reply_id: str) -> Reply:
    wanted = _REPLIES.where(deliveries.c.id == row_number(reply_id, "RPL"))
    if (row := connection.execute(wanted).mappings().first()) is None:
        raise NoSuchReply(f"there is no reply {reply_id}")
    return Reply(**row)


def decision_of(connection: Connection, reply: Reply) -> StoredDecision:
    wanted = select(decisions).where(decisions.c.id == reply.decision_id)
    return StoredDecision(**connection.execute(wanted).mappings().one())


def offer_problem(connection: Connection, reply: Reply, now: datetime, renewable: bool = False) -> str | None:
    """Why the reply must not go out as it is worded. With `renewable`, a grant may have lapsed."""
    for offer in offers_in(reply.parts):
        if stale := why_stale(connection, offer, now, renewable):
            return f"What it offers {stale}. Edit the offer out, or discard the reply."
    return None


def _withdraw_offers(connection: Connection, reply: Reply, now: datetime) -> list[tuple[int, RefundState]]:
    """Withdraws what only this reply offered, and returns each row's id with the state that it had."""
    offered = [row for row in rows_offered(connection, reply.drafted_parts or reply.parts) if row.is_offered]
    if not offered or may_have_arrived(connection, reply):
        return []
    offered_elsewhere = {
        row.id
        for thread_id in {reply.thread_id, *(row.thread_id for row in offered)}
        for other in list_replies(connection, ("sent", *OPEN), thread_id=thread_id)
        if other.id != reply.id
        for row in rows_offered(connection, other.parts)
    }
    withdrawn = [row for row in offered if row.id not in offered_elsewhere]
    for row in withdrawn:
        save_row(connection, row.to("withdrawn", now))
    return [(row.id, row.state) for row in withdrawn]


def _restore_offers(connection: Connection, reply: Reply, now: datetime) -> None:
    """Puts back what discarding withdrew. A row that was overtaken stays closed, and blocks sending."""
    for row_id, state in reply.withdrew:
        row = load_row(connection, row_id, lock=True)
        if row and row.state == "withdrawn" and not overtaken(connection, row):
            save_row(connection, row.to(state, now))


def lock_replies(store: Store, connection: Connection) -> None:
    """Take it first in any transaction that changes a reply or the pause switch."""
    store.lock(connection, "replies")


def set_reply_state(
    connection: Connection, reply: int, state: State, now: datetime, note: str | None = None, **more: object
) -> None:
    changes = {"state": state, "note": note, "changed_at": now, "next_try_at": None, **more}
    changed = update(deliveries).where(deliveries.c.id == reply).values(changes)
    row = connection.execute(
        changed.returning(*deliveries.c["decision_id", "thread_id", "reference", "private"])
    ).first()
    if row and state == "sent" and not row.private:
        mark_delivered(connection, row.decision_id, row.reference, now)
    if row:
        mark_changed(connection, row.thread_id)


def queue_sending(connection: Connection, thread_id: str, now: datetime) -> None:
    outbox.add(connection, SEND_REPLY, thread_id, now, lane=f"sending:{thread_id}")
