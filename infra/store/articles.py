"""The imported articles. Every change moves their version on, which tells each process to load them again.

With `internal`, each function is about the notes for staff instead.
"""

import secrets
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, RowMapping, Table, delete, func, select, update

from infra.store.article_tables import articles, staff_notes
from infra.store.state import get_state, set_state, upsert

_BATCH = 200


@dataclass(frozen=True)
class Listed:
    """An article without its text."""

    page: str
    source: str
    name: str
    title: str
    url: str | None
    language: str
    digest: str


@dataclass(frozen=True)
class Source:
    address: str
    articles: int
    changed_at: datetime


def version(connection: Connection, internal: bool = False) -> str:
    return str(get_state(connection, f"{_table(internal).name}_version", ""))


def note_change(connection: Connection, internal: bool = False) -> None:
    set_state(connection, f"{_table(internal).name}_version", secrets.token_hex(8))


def listed(connection: Connection, internal: bool = False) -> list[Listed]:
    table = _table(internal)
    columns = table.c["page", "source", "name", "title", "url", "language", "digest"]
    return [Listed(*row) for row in connection.execute(select(*columns).order_by(table.c.page))]


def sources(connection: Connection, internal: bool = False) -> list[Source]:
    table = _table(internal)
    each = select(table.c.source, func.count(), func.max(table.c.imported_at))
    return [
        Source(*row) for row in connection.execute(each.group_by(table.c.source).order_by(table.c.source))
    ]


def load(connection: Connection, pages: Sequence[str], internal: bool = False) -> Iterator[RowMapping]:
    table = _table(internal)
    for start in range(0, len(pages), _BATCH):
        batch = select(table).where(table.c.page.in_(pages[start : start + _BATCH]))
        yield from connection.execute(batch).mappings().all()


def save(connection: Connection, rows: Sequence[Mapping[str, Any]], internal: bool = False) -> None:
    statement = upsert(connection, _table(internal))
    replaced = {name: statement.excluded[name] for name in rows[0] if name != "page"}
    connection.execute(statement.on_conflict_do_update(index_elements=["page"], set_=replaced), rows)
    note_change(connection, internal)


def move(connection: Connection, pages: Sequence[str], source: str, internal: bool = False) -> None:
    table = _table(internal)
    for start in range(0, len(pages), _BATCH):
        batch = table.c.page.in_(pages[start : start + _BATCH])
        connection.execute(update(table).where(batch).values(source=source))


def remove(connection: Connection, pages: Collection[str], internal: bool = False) -> None:
    table, gone = _table(internal), list(pages)
    for start in range(0, len(gone), _BATCH):
        connection.execute(delete(table).where(table.c.page.in_(gone[start : start + _BATCH])))
    if gone:
        note_change(connection, internal)


def _table(internal: bool) -> Table:
    return staff_notes if internal else articles
