"""The imported articles. Every change moves their version on, which tells each process to load them again."""

import secrets
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, RowMapping, delete, func, select, update

from infra.store.article_tables import articles
from infra.store.state import get_state, set_state, upsert

_VERSION = "articles_version"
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


def version(connection: Connection) -> str:
    return str(get_state(connection, _VERSION, ""))


def listed(connection: Connection) -> list[Listed]:
    columns = articles.c["page", "source", "name", "title", "url", "language", "digest"]
    return [Listed(*row) for row in connection.execute(select(*columns).order_by(articles.c.page))]


def sources(connection: Connection) -> list[Source]:
    each = select(articles.c.source, func.count(), func.max(articles.c.imported_at))
    return [
        Source(*row)
        for row in connection.execute(each.group_by(articles.c.source).order_by(articles.c.source))
    ]


def load(connection: Connection, pages: Sequence[str]) -> Iterator[RowMapping]:
    for start in range(0, len(pages), _BATCH):
        batch = select(articles).where(articles.c.page.in_(pages[start : start + _BATCH]))
        yield from connection.execute(batch).mappings().all()


def save(connection: Connection, rows: Sequence[Mapping[str, Any]]) -> None:
    statement = upsert(connection, articles)
    replaced = {name: statement.excluded[name] for name in rows[0] if name != "page"}
    connection.execute(statement.on_conflict_do_update(index_elements=["page"], set_=replaced), rows)
    set_state(connection, _VERSION, secrets.token_hex(8))


def move(connection: Connection, pages: Sequence[str], source: str) -> None:
    for start in range(0, len(pages), _BATCH):
        batch = articles.c.page.in_(pages[start : start + _BATCH])
        connection.execute(update(articles).where(batch).values(source=source))


def remove(connection: Connection, pages: Collection[str]) -> None:
    gone = list(pages)
    for start in range(0, len(gone), _BATCH):
        connection.execute(delete(articles).where(articles.c.page.in_(gone[start : start + _BATCH])))
    if gone:
        set_state(connection, _VERSION, secrets.token_hex(8))
