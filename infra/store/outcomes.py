"""Marks a conversation as changed, in the transaction that changes it. infra.outcomes.counting follows."""

from datetime import UTC, datetime

from sqlalchemy import Connection, bindparam, insert, update

from infra.store.outcome_tables import outcomes

_AT_ONCE = datetime(1970, 1, 1, tzinfo=UTC)
_MARK = update(outcomes).where(outcomes.c.thread_id == bindparam("thread")).values(due_at=_AT_ONCE)
_ADD = insert(outcomes).values(due_at=_AT_ONCE)


def mark_changed(connection: Connection, thread_id: str) -> bool:
    """Returns False for a thread in which nothing has been decided, such as an imported one."""
    return connection.execute(_MARK, {"thread": thread_id}).rowcount > 0


def mark_decided(connection: Connection, thread_id: str) -> None:
    """Lock the thread first."""
    if not mark_changed(connection, thread_id):
        connection.execute(_ADD, {"thread_id": thread_id})
