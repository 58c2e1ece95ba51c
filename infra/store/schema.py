"""The tables as they were at any revision, in a form that reads the same from both databases."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from sqlalchemy import (
    JSON,
    Column,
    Connection,
    DateTime,
    LargeBinary,
    MetaData,
    Select,
    Table,
    TableClause,
    Text,
    cast,
    column,
    create_engine,
    func,
    select,
    table,
    text,
)

from infra.store.columns import UtcTime
from infra.store.migrate import upgrade
from infra.store.upkeep_tables import FULL_TEXT_INDEX

VERSION_TABLE = "alembic_version"
_SQLITE_COUNTERS = table("sqlite_sequence", column("name"), column("seq"))


@dataclass(frozen=True)
class PortableTable:
    """JSON travels as its text, so that every digit survives, and SQL's NULL stays apart from JSON's."""

    source: Table

    @property
    def columns(self) -> list[str]:
        return self.source.columns.keys()

    @property
    def time_columns(self) -> list[str]:
        return [each.name for each in self.source.columns if isinstance(each.type, DateTime)]

    @property
    def binary_columns(self) -> list[str]:
        return [each.name for each in self.source.columns if isinstance(each.type, LargeBinary)]

    @property
    def batch(self) -> int:
        """How many rows to hold in memory at once."""
        return 1 if self.binary_columns else 200

    @property
    def plain(self) -> TableClause:
        return table(
            self.source.name, *(column(each.name, _plain_type(each)) for each in self.source.columns)
        )

    def all_rows(self) -> Select[*tuple[Any, ...]]:
        as_text = {each.name for each in self.source.columns if isinstance(each.type, JSON)}
        return select(*(cast(each, Text) if each.name in as_text else each for each in self.plain.columns))

    def last_id(self, connection: Connection) -> int:
        """The highest id ever drawn, which may belong to a row that is gone."""
        if connection.dialect.name == "sqlite":
            counter = select(_SQLITE_COUNTERS.c.seq).where(_SQLITE_COUNTERS.c.name == self.source.name)
            return connection.scalar(counter) or 0
        sequence = self._sequence(connection)
        drawn = text("SELECT pg_sequence_last_value(CAST(:sequence AS regclass))")
        return (connection.scalar(drawn, {"sequence": sequence}) if sequence else 0) or 0

    def continue_after(self, connection: Connection, last_id: int) -> None:
        if (key := self.source.autoincrement_column) is None:
            return
        if not (last_id := max(last_id, connection.scalar(select(func.max(key))) or 0)):
            return
        if connection.dialect.name == "sqlite":
            connection.execute(_SQLITE_COUNTERS.delete().where(_SQLITE_COUNTERS.c.name == self.source.name))
            connection.execute(_SQLITE_COUNTERS.insert().values(name=self.source.name, seq=last_id))
        elif sequence := self._sequence(connection):
            move = text("SELECT setval(CAST(:sequence AS regclass), :last_id)")
            connection.execute(move, {"sequence": sequence, "last_id": last_id})

    def _sequence(self, connection: Connection) -> str | None:
        key = self.source.autoincrement_column
        return (
            None
            if key is None
            else connection.scalar(func.pg_get_serial_sequence(self.source.name, key.name))
        )


@cache
def tables_at(revision: str) -> Mapping[str, PortableTable]:
    """Built by the migrations in memory, so that strangers' tables in a shared database are left out."""
    engine, reflected = create_engine("sqlite://"), MetaData()
    with engine.begin() as connection:
        upgrade(connection, revision)
        reflected.reflect(connection, only=lambda name, _: not name.startswith(FULL_TEXT_INDEX))
    engine.dispose()
    return {
        name: PortableTable(each) for name, each in sorted(reflected.tables.items()) if name != VERSION_TABLE
    }


def allow_slow_file(connection: Connection) -> None:
    """Lifts the limit that ends a frozen worker's transaction."""
    if connection.dialect.name == "postgresql":
        connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")


def _plain_type(source: Column[Any]) -> Any:
    if isinstance(source.type, DateTime):
        return UtcTime()
    # Without a type, PostgreSQL takes text for JSON, and any whole number for any integer column.
    return source.type if source.type.python_type is bool else None
