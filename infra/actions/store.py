"""Saves and reads actions. Whoever changes one has locked its thread, or its ledger."""

from collections.abc import Collection, Sequence
from datetime import datetime
from operator import attrgetter
from typing import Any

from sqlalchemy import Connection, Select, bindparam, insert, select, update

from infra.actions.model import Action
from infra.queues import outbox
from infra.queues.names import RUN_ACTION
from infra.store.conversation_tables import actions
from infra.store.records import ApprovalRecord

_ADD = insert(actions).returning(actions.c.id)
_UPDATE = update(actions).where(actions.c.id == bindparam("action_id"))
_ALL = select(actions).order_by(actions.c.id)
_WITH_ID = _ALL.where(actions.c.id == bindparam("wanted"))
_OF_REFUND = _ALL.where(actions.c.refund_id == bindparam("wanted"))
_OF_THREAD = _ALL.where(actions.c.thread_id == bindparam("wanted"))
_BLOCKS_MONEY = (
    select(actions.c.id)
    .where(actions.c.state == "waiting", actions.c.blocks == "money")
    .where(actions.c.customer_email == bindparam("email"))
    .limit(1)
)


def save_action(connection: Connection, action: Action) -> Action:
    values = {**action.model_dump(exclude={"id"}), "digest": action.digest}
    if not action.id:
        return action.but(id=connection.execute(_ADD, values).scalar_one())
    connection.execute(_UPDATE, {**values, "action_id": action.id})
    return action


def propose(connection: Connection, action: Action) -> Action:
    """Saves it, unless the very same already waits in its thread. Then that one is returned."""
    for other in thread_actions(connection, action.thread_id):
        if other.as_of(action.created_at).state == "waiting" and other.digest == action.digest:
            changes = {
                name: value for name in ("record_id", "expires_at") if (value := getattr(action, name))
            }
            return save_action(connection, other.but(**changes)) if changes else other
    return save_action(connection, action)


def revise(connection: Connection, action: Action, revised: Action) -> Action:
    """Saves a change. Other arguments void every consent."""
    return save_action(connection, revised if revised.digest == action.digest else revised.but(consents={}))


def load_action(connection: Connection, action_id: int) -> Action | None:
    return next(iter(_read(connection, _WITH_ID, action_id)), None)


def action_of_refund(connection: Connection, row_id: int) -> Action | None:
    return next(iter(_read(connection, _OF_REFUND, row_id)), None)


def thread_actions(connection: Connection, thread_id: str, also: Collection[int] = ()) -> list[Action]:
    """The thread's own, and those with these ids."""
    own = _read(connection, _OF_THREAD, thread_id)
    if others := set(also) - {action.id for action in own}:
        return sorted([*own, *_read(connection, _ALL.where(actions.c.id.in_(others)))], key=attrgetter("id"))
    return own


def holds_thread(record: ApprovalRecord, in_thread: Sequence[Action]) -> bool:
    """False for a record whose actions all let the conversation go on."""
    own = [action for action in in_thread if action.record_id == record.id]
    return not own or any(action.blocks != "nothing" for action in own)


def money_is_blocked(connection: Connection, email: str | None) -> bool:
    return connection.scalar(_BLOCKS_MONEY, {"email": email}) is not None


def close_lapsed(connection: Connection, now: datetime) -> None:
    lapsed = update(actions).where(actions.c.state == "waiting", actions.c.expires_at < now)
    connection.execute(lapsed.values(state="closed", finished_at=now))


def queue_run(connection: Connection, action: Action, now: datetime) -> None:
    outbox.add(connection, RUN_ACTION, str(action.id), now, lane=f"actions:{action.thread_id}")


def queue_ready(connection: Connection, now: datetime) -> None:
    """For the end of a pause. A job that meets one ends, and leaves its action ready."""
    for action in _read(connection, _ALL.where(actions.c.state == "ready")):
        queue_run(connection, action, now)


def _read(connection: Connection, query: Select[*tuple[Any, ...]], wanted: object = None) -> list[Action]:
    return [Action(**row) for row in connection.execute(query, {"wanted": wanted}).mappings()]
