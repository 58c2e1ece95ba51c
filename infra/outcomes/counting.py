"""Brings outcomes up to date, and emits an event in the transaction that changes one."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, Literal

from sqlalchemy import Connection, Row, Select, bindparam, select, update

from infra.contracts import ConversationData, ConversationEvent, ReopenCause
from infra.outcomes.judging import RESOLVED, Outcome, judge
from infra.outcomes.threads import load_threads
from infra.store import Store
from infra.store.events import emit, new_event_id
from infra.store.outcome_tables import outcomes
from infra.store.tables import threads

_BATCH = 100
_ROWS = select(*outcomes.c["thread_id", "result", "reopenings", "due_at"]).join(
    threads, threads.c.id == outcomes.c.thread_id
)
# The migration's. They are old news, so they get no events.
_UNCOUNTED = _ROWS.where(outcomes.c.result.is_(None), outcomes.c.day > "").order_by(outcomes.c.day.desc())
_SAVE = update(outcomes).where(outcomes.c.thread_id == bindparam("thread"))
_STORED = [name for name in outcomes.c.keys() if name != "thread_id"]  # noqa: SIM118
_UNDONE_BY: dict[str, ReopenCause] = {"reported": "report", "undelivered": "undelivered"}


def count_outcomes(store: Store, batches: int = 10) -> bool:
    """What has changed comes first, then what an upgrade left, newest first. Returns whether all is done."""
    for _ in range(batches):
        due = _ROWS.where(outcomes.c.due_at <= store.now()).order_by(outcomes.c.due_at)
        with store.read() as connection:
            wanted = next((q for q in (due, _UNCOUNTED) if connection.execute(q.limit(1)).first()), None)
        if wanted is None:
            return True
        with store.write() as connection:
            if not _count(connection, wanted, store.now()):
                return True  # others hold them, and a worker comes back
    return False


def _count(connection: Connection, wanted: Select[*tuple[Any, ...]], now: datetime) -> int:
    # Whoever holds a thread is changing or erasing it.
    rows = connection.execute(wanted.limit(_BATCH).with_for_update(skip_locked=True)).all()
    loaded, changes = load_threads(connection, [row.thread_id for row in rows]), []
    for row in rows:
        outcome = judge(loaded[row.thread_id], now)
        changes.append({"thread": row.thread_id, **{name: getattr(outcome, name, None) for name in _STORED}})
        if outcome and row.due_at:
            for event in _events(row, outcome, now):
                emit(connection, event)
    if changes:
        connection.execute(_SAVE, changes)
    return len(changes)


def _events(before: Row[Any], outcome: Outcome, now: datetime) -> Iterator[ConversationEvent]:
    def event(
        kind: Literal["conversation.resolved", "conversation.reopened"], **more: Any
    ) -> ConversationEvent:
        shared = {name: getattr(outcome, name) for name in ("ticket_id", "category", "team")}
        data = ConversationData(thread_id=before.thread_id, **shared, **more)
        return ConversationEvent(id=new_event_id(), type=kind, subject=outcome.ticket_id, time=now, data=data)

    was = before.result if before.result in RESOLVED else None
    came_back = outcome.reopenings > (before.reopenings or 0)
    if came_back or (was and outcome.result not in RESOLVED):
        cause = outcome.cause if came_back else _UNDONE_BY.get(outcome.result, "person")
        yield event("conversation.reopened", resolution=was, cause=cause)
    if outcome.result in RESOLVED and (came_back or not was):
        yield event("conversation.resolved", resolution=outcome.result)
