"""Counts outcomes. A figure is defined once, for its count and for the list of its conversations."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from statistics import median_low
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, Row, select

from infra.outcomes.judging import RESOLVED
from infra.store.outcome_tables import outcomes

Grouping = Literal["category", "article", "procedure", "team"]
Figure = Literal[
    "confirmed",
    "assumed",
    "resolved",
    "reopened",
    "rated_yes",
    "rated_no",
    "reported",
    "failed",
    "replied",
    "handled",
    "automatic",
]

RESULTS = {
    "confirmed": "Resolved, confirmed",
    "assumed": "Resolved, assumed",
    "answered": "Answered less than three days ago",
    "asked": "A question or an offer is open",
    "unsent": "The reply has not been sent",
    "undelivered": "The reply failed, bounced or was discarded",
    "corrected": "A reviewer edited the answer",
    "staff_wrote": "A person wrote",
    "reported": "The answer was reported",
    "silent": "Needed no reply",
}
FIGURES: dict[str, tuple[str, tuple[object, ...]]] = {
    "confirmed": ("result", ("confirmed",)),
    "assumed": ("result", ("assumed",)),
    "resolved": ("result", RESOLVED),
    "reopened": ("reopened", (True,)),
    "rated_yes": ("helped", (True,)),
    "rated_no": ("helped", (False,)),
    "reported": ("reported", (True,)),
    "failed": ("failed", (True,)),
}
"""Each one's column, and the values that count."""
_OF_DRAFTS = {
    "handled": ("draft", ("unedited", "edited", "by_hand", "discarded")),
    "automatic": ("draft", ("automatic",)),
}
_READ = (
    *("day", "result", "category", "article", "procedure", "team", "reopened", "helped", "reported"),
    *("failed", "first_reply_seconds", "resolution_seconds", "draft", "pair", "missed"),
)
_PLACES = {name: place for place, name in enumerate(_READ)}


@dataclass(frozen=True)
class Figures:
    """Each counts conversations. The times are medians."""

    conversations: int
    """Those that needed a reply."""
    confirmed: int
    assumed: int
    resolved: int
    reopened: int
    rated_yes: int
    rated_no: int
    reported: int
    failed: int
    """Reported, rated no, or said not to have helped."""
    first_reply_seconds: int | None
    resolution_seconds: int | None


def days_of(now: datetime, days: int) -> list[date]:
    """So many UTC days, up to and including today."""
    return [now.date() - timedelta(days=ago) for ago in reversed(range(days))]


def in_period(now: datetime, days: int) -> ColumnElement[bool]:
    return outcomes.c.day.between(days_of(now, days)[0].isoformat(), now.date().isoformat())


def counted_in(figure: Figure) -> ColumnElement[bool]:
    if figure == "replied":
        return outcomes.c.first_reply_seconds.is_not(None)
    name, values = (FIGURES | _OF_DRAFTS)[figure]
    return outcomes.c[name].in_(values)


def read_period(connection: Connection, now: datetime, days: int) -> tuple[list[Row[Any]], Counter[Any]]:
    """The conversations that needed a reply, and how many have each result. None is "not counted yet"."""
    rows = connection.execute(select(*outcomes.c[*_READ]).where(in_period(now, days))).all()
    result = _PLACES["result"]
    return [row for row in rows if row[result] not in (None, "silent")], Counter(r[result] for r in rows)


def figures_of(rows: Sequence[Row[Any]]) -> Figures:
    columns = defaultdict(tuple, zip(_READ, zip(*rows, strict=True), strict=False))
    counts = {name: sum(map(columns[of].count, values)) for name, (of, values) in FIGURES.items()}
    first_reply, resolution = (
        median_low(known) if (known := [each for each in columns[name] if each is not None]) else None
        for name in ("first_reply_seconds", "resolution_seconds")
    )
    return Figures(len(rows), **counts, first_reply_seconds=first_reply, resolution_seconds=resolution)


def grouped(rows: Sequence[Row[Any]], column: str) -> dict[str, list[Row[Any]]]:
    """Biggest first. Rows with no value are left out."""
    groups, place = defaultdict(list), _PLACES[column]
    for row in rows:
        if (name := row[place]) is not None:
            groups[name].append(row)
    return dict(sorted(groups.items(), key=lambda group: (-len(group[1]), group[0])))


def figures_by(rows: Sequence[Row[Any]], column: str) -> dict[str, Figures]:
    return {name: figures_of(group) for name, group in grouped(rows, column).items()}
