"""The event log. Readers page by `position`.

A row's own number is drawn before its commit, so a slow transaction could appear behind a reader's cursor.
Positions are therefore given out afterwards, under a lock, to committed rows only.
"""

import uuid
from dataclasses import dataclass

from sqlalchemy import BigInteger, Connection, bindparam, func, insert, select, update

from infra.contracts import Event
from infra.store import Store
from infra.store.state import get_state, set_state
from infra.store.tables import events

_BATCH = 1000
_ADD = insert(events).inline()
_UNPLACED = select(events.c.seq).where(events.c.position.is_(None)).order_by(events.c.seq).limit(_BATCH)
_NUMBERED = _UNPLACED.add_columns(func.row_number().over(order_by=events.c.seq).label("step")).subquery()
_PLACE = (
    update(events)
    .where(events.c.seq == _NUMBERED.c.seq)
    .values(position=bindparam("last", type_=BigInteger) + _NUMBERED.c.step)
)
# Kept apart from the rows, so that erasing the newest events cannot free their positions.
_LAST_POSITION = "last_event_position"
_PAGE = (
    select(events.c.position, events.c.type, events.c.payload)
    .where(events.c.position > bindparam("after"))
    .order_by(events.c.position)
    .limit(bindparam("most"))
)


@dataclass(frozen=True)
class LoggedEvent:
    position: int
    type: str
    payload: str
    """The CloudEvent as JSON."""


def new_event_id() -> str:
    return str(uuid.uuid4())


def emit(connection: Connection, event: Event) -> None:
    row = {"type": event.type, "thread_id": event.data.thread_id, "time": event.time}
    connection.execute(_ADD, {**row, "payload": event.model_dump_json()})


def read_events(store: Store, after: int = 0, limit: int = _BATCH) -> list[LoggedEvent]:
    _place_committed(store)
    with store.read() as connection:
        return [LoggedEvent(*row) for row in connection.execute(_PAGE, {"after": after, "most": limit})]


def last_position(connection: Connection) -> int:
    return int(get_state(connection, _LAST_POSITION, 0))


def _place_committed(store: Store) -> None:
    with store.read() as connection:
        if connection.execute(_UNPLACED).first() is None:
            return
    with store.write() as connection:
        store.lock(connection, "event positions")
        last = last_position(connection)
        if placed := connection.execute(_PLACE, {"last": last}).rowcount:
            set_state(connection, _LAST_POSITION, last + placed)
