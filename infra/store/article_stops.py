"""Articles that are taken out of use, and the replies that quote them."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from sqlalchemy import Connection, delete, select

from infra.store import articles
from infra.store.article_tables import article_stops
from infra.store.article_tables import articles as table
from infra.store.review_examples import page_of
from infra.store.state import upsert

State = Literal["stopped", "suggested"]
"""A stopped article is never found. A suggested one is shown to reviewers, and never sent unread."""


@dataclass(frozen=True)
class Stop:
    page: str
    state: State
    actor: str
    reason: str | None
    since: datetime

    @property
    def told(self) -> str:
        done = "stopped" if self.state == "stopped" else "held for review"
        return f"{done} by {self.actor}" + (f": {self.reason}" if self.reason else "")


def stops(connection: Connection) -> dict[str, Stop]:
    return {row["page"]: Stop(**row) for row in connection.execute(select(article_stops)).mappings()}


def save(connection: Connection, stop: Stop) -> None:
    statement = upsert(connection, article_stops).values(**vars(stop))
    connection.execute(statement.on_conflict_do_update(index_elements=["page"], set_=vars(stop)))
    articles.note_change(connection)


def lift(connection: Connection, page: str) -> bool:
    articles.note_change(connection)
    return bool(connection.execute(delete(article_stops).where(article_stops.c.page == page)).rowcount)


def draft_warning(connection: Connection, draft: str | None, suggested: Iterable[str]) -> str | None:
    """For a record's draft, which names each suggested article that it quotes."""
    refs = {page_of(ref): ref for ref in suggested} if draft else {}
    titles = select(*table.c["page", "title"]).where(table.c.page.in_(refs))
    return warning(
        connection, (refs[p] for p, title in connection.execute(titles).all() if title in (draft or ""))
    )


def warning(connection: Connection, refs: Iterable[str]) -> str | None:
    """What a reviewer must know of a text that rests on these references."""
    pages = {page_of(ref) for ref in refs if ref.startswith("policy:")}
    found = connection.execute(select(article_stops).where(article_stops.c.page.in_(pages))) if pages else ()
    stop = next((Stop(*row) for row in found), None)
    if stop is None:
        return None
    return f"It draws on the article {stop.page}, which was {stop.told.rstrip('.')}."
