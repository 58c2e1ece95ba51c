"""The conversations behind a figure of the dashboard."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime
from typing import Annotated, Any, Literal
from urllib.parse import urlencode

from pydantic import Field
from sqlalchemy import ColumnElement, Connection, Row, Select, func, select

from approvals.paging import PAGE_SIZE, Page
from approvals.wording import reason_words
from infra.outcomes.figures import RESULTS, Figure, counted_in, in_period
from infra.store.outcome_tables import outcomes, ratings
from infra.store.tables import tickets

_COMMENT = (
    select(ratings.c.comment)
    .where(ratings.c.thread_id == outcomes.c.thread_id, ratings.c.comment != "")
    .order_by(ratings.c.helped, ratings.c.rated_at.desc())
    .limit(1)
)
LISTED: Select[Any] = select(
    *outcomes.c["thread_id", "ticket_id", "started_at", "result", "category", "article", "procedure", "team"],
    *outcomes.c["reopened", "helped", "reported", "draft", "missed"],
    *outcomes.c["first_reply_seconds", "resolution_seconds"],
    *tickets.c["customer_email", "subject"],
    _COMMENT.scalar_subquery().label("comment"),
).join_from(outcomes, tickets, tickets.c.id == outcomes.c.ticket_id)
_GROUPS = ("category", "article", "procedure", "team", "pair")
_FIGURE_WORDS = {
    "resolved": "Resolved without a person",
    "reopened": "Reopened",
    "rated_yes": "Rated yes",
    "rated_no": "Rated no",
    "reported": "Reported",
    "failed": "An answer was reported or did not help",
    "replied": "Had a first reply",
    "handled": "A person sent or discarded the draft",
    "automatic": "Sent unread",
}


@dataclass(frozen=True)
class Wanted:
    """An empty value lets through every conversation that needed a reply."""

    days: Annotated[int, Field(ge=1, le=90)] = 30
    figure: Literal[Figure, ""] = ""
    result: str = ""
    day: date | None = None
    category: str = ""
    article: str = ""
    procedure: str = ""
    team: str = ""
    pair: str = ""

    @property
    def link(self) -> str:
        return f"/dashboard/conversations?{urlencode({k: v for k, v in vars(self).items() if v})}"

    @property
    def words(self) -> list[str]:
        what = [
            _FIGURE_WORDS.get(self.figure) or RESULTS.get(self.figure),
            self.result and result_words(self.result),
        ]
        which = [f"{name} {getattr(self, name)}" for name in _GROUPS if getattr(self, name)]
        return [*filter(None, what), *which, f"begun on {self.day}" if self.day else f"last {self.days} days"]


def list_conversations(
    connection: Connection, wanted: Wanted, now: datetime, after: int = 0, limit: int = PAGE_SIZE
) -> tuple[Page[Row[Any]], int]:
    """Newest first, but a pair's misses lead. `after` is how many to skip. Also returns their number."""
    conditions = list(_conditions(wanted, now))
    count = connection.scalar(select(func.count()).select_from(outcomes).where(*conditions)) or 0
    order = [outcomes.c.missed.desc()] if wanted.pair else []
    found = LISTED.where(*conditions).order_by(*order, outcomes.c.started_at.desc(), outcomes.c.thread_id)
    rows = connection.execute(found.offset(after).limit(limit)).all()
    return Page(rows, str(after + limit) if after + limit < count else None), count


def result_words(result: str) -> str:
    return RESULTS.get(result) or _FIGURE_WORDS.get(result) or reason_words(result)


def _conditions(wanted: Wanted, now: datetime) -> Iterator[ColumnElement[bool]]:
    yield in_period(now, wanted.days)
    yield outcomes.c.result == wanted.result if wanted.result else outcomes.c.result != "silent"
    if wanted.figure:
        yield counted_in(wanted.figure)
    if wanted.day:
        yield outcomes.c.day == wanted.day.isoformat()
    yield from (outcomes.c[name] == value for name in _GROUPS if (value := getattr(wanted, name)))
