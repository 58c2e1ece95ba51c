"""Small named values that every process shares: cursors, switches and heartbeats."""

from typing import TYPE_CHECKING, Any

from sqlalchemy import Connection, Table, bindparam, select
from sqlalchemy.dialects import sqlite

from infra.store.tables import state

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql

_GET = select(state.c.value).where(state.c.key == bindparam("key"))


def upsert(connection: Connection, table: Table) -> "postgresql.Insert | sqlite.Insert":
    """An INSERT that offers on_conflict_do_nothing and on_conflict_do_update on either database."""
    if connection.dialect.name == "sqlite":
        return sqlite.insert(table)
    from sqlalchemy.dialects import postgresql  # slow to import

    return postgresql.insert(table)


def get_state(connection: Connection, key: str, default: Any = None) -> Any:
    value = connection.scalar(_GET, {"key": key})
    return default if value is None else value


def set_state(connection: Connection, key: str, value: Any) -> None:
    statement = upsert(connection, state).values(key=key, value=value)
    connection.execute(
        statement.on_conflict_do_update(index_elements=["key"], set_={"value": statement.excluded.value})
    )
