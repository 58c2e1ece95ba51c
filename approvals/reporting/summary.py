"""The dashboard's figures for one period, the same for the page, the API, the command and the CSV."""

from dataclasses import dataclass
from datetime import datetime
from typing import get_args

from sqlalchemy import Connection

from approvals.reporting.advice import Recommendation, read_level, recommend
from approvals.reporting.next_steps import NextStep, next_steps
from infra.outcomes.counting import count_outcomes
from infra.outcomes.figures import Figures, Grouping, days_of, figures_by, figures_of, read_period
from infra.outcomes.judging import RESOLVED
from infra.store import Store


@dataclass(frozen=True)
class Summary:
    days: int
    outcomes: Figures
    by_day: dict[str, Figures]
    """Oldest first, quiet days included."""
    by: dict[Grouping, dict[str, Figures]]
    resolved: int
    resolved_share: float | None
    """Of the conversations that needed a reply."""
    needed_no_reply: int
    not_resolved: dict[str, int]
    """By cause, largest first. Each conversation counts once."""
    uncounted: int
    """Conversations from before an upgrade that a worker has yet to count."""
    auto_send_level: int
    auto_send: list[Recommendation]
    next_steps: list[NextStep]


def current_summary(store: Store, days: int) -> Summary:
    count_outcomes(store)
    with store.read() as connection:
        return summarise(connection, store.now(), days)


def summarise(connection: Connection, now: datetime, days: int) -> Summary:
    rows, results = read_period(connection, now, days)
    whole, level = figures_of(rows), read_level(connection)
    by = {grouping: figures_by(rows, grouping) for grouping in get_args(Grouping)}
    quiet_days = dict.fromkeys(map(str, days_of(now, days)), figures_of([]))
    not_resolved = {why: n for why, n in results.most_common() if why not in (*RESOLVED, "silent", None)}
    advice = recommend(rows, level)
    return Summary(
        days=days,
        outcomes=whole,
        by_day=quiet_days | figures_by(rows, "day"),
        by=by,
        resolved=whole.resolved,
        resolved_share=whole.resolved / whole.conversations if whole.conversations else None,
        needed_no_reply=results["silent"],
        not_resolved=not_resolved,
        uncounted=results[None],
        auto_send_level=level,
        auto_send=advice,
        next_steps=next_steps(days, not_resolved, by["article"], by["category"], advice),
    )
