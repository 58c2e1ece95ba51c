"""The team's workload, by UTC day. Each query reads only its period, through an index on time."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta

from sqlalchemy import ColumnElement, Connection, Date, func, literal_column, select

from approvals.reporting.drafts import HandledDraft, handled_drafts
from infra.outcomes.figures import days_of
from infra.store.tables import approvals, decisions
from infra.store.usage import UsagePerTicket, usage_per_ticket, usage_today


@dataclass
class Figures:
    intents: Counter[str] = field(default_factory=Counter)
    outcomes: Counter[str] = field(default_factory=Counter)
    waits: list[timedelta] = field(default_factory=list)
    """From a record's opening to its verdict."""
    drafts: list[HandledDraft] = field(default_factory=list)

    @property
    def tickets(self) -> int:
        return self.outcomes.total()

    @property
    def drafts_sent(self) -> int:
        return sum(draft.fate != "discarded" for draft in self.drafts)

    @property
    def drafts_unedited(self) -> int:
        return sum(draft.fate == "unedited" for draft in self.drafts)

    @property
    def unedited_share(self) -> float | None:
        return self.drafts_unedited / self.drafts_sent if self.drafts_sent else None

    def wait(self, share: float) -> timedelta | None:
        """The shortest time within which this share of the verdicts came."""
        return sorted(self.waits)[math.ceil(share * len(self.waits)) - 1] if self.waits else None


@dataclass(frozen=True)
class Workload:
    tickets: int
    verdicts: int
    median_wait_minutes: float | None
    drafts_sent: int
    drafts_unedited: int
    model_usage: UsagePerTicket | None
    tokens_today: int


def workload(connection: Connection, now: datetime, days: int) -> tuple[Workload, dict[date, Figures]]:
    """Also returns each day's figures, for the plots."""
    by_day = daily_figures(connection, now, days)
    whole = total(list(by_day.values()))
    wait = whole.wait(0.5)
    return Workload(
        tickets=whole.tickets,
        verdicts=len(whole.waits),
        median_wait_minutes=None if wait is None else wait.total_seconds() / 60,
        drafts_sent=whole.drafts_sent,
        drafts_unedited=whole.drafts_unedited,
        model_usage=usage_per_ticket(connection, *bounds(now, days)),
        tokens_today=usage_today(connection, now).tokens,
    ), by_day


def total(days: Sequence[Figures]) -> Figures:
    whole = Figures()
    for day in days:
        whole.intents += day.intents
        whole.outcomes += day.outcomes
        whole.waits += day.waits
        whole.drafts += day.drafts
    return whole


def bounds(now: datetime, days: int) -> tuple[datetime, datetime]:
    """The first and the last moment of so many UTC days, up to and including today."""
    first = now.date() - timedelta(days=days - 1)
    return datetime.combine(first, time.min, UTC), datetime.combine(now.date(), time.max, UTC)


def period(now: datetime, days: int) -> ColumnElement[bool]:
    return decisions.c.decided_at.between(*bounds(now, days))


def daily_figures(connection: Connection, now: datetime, days: int) -> dict[date, Figures]:
    """Oldest first, quiet days included."""
    figures = {day: Figures() for day in days_of(now, days)}
    start, end = bounds(now, days)

    day = _day_of(connection, decisions.c.decided_at).label("day")
    kinds = select(day, decisions.c.intent, decisions.c.outcome)
    first = kinds.where(period(now, days), decisions.c.revision == 1).subquery()
    for when, intent, outcome, count in connection.execute(select(first, func.count()).group_by(*first.c)):
        figures[when].intents[intent] += count
        figures[when].outcomes[outcome] += count

    for draft in handled_drafts(connection, start, end):
        figures[draft.day].drafts.append(draft)

    verdicts = select(*approvals.c["created_at", "resolved_at"])
    for opened, settled in connection.execute(verdicts.where(approvals.c.resolved_at.between(start, end))):
        figures[settled.date()].waits.append(max(settled - opened, timedelta()))
    return figures


def _day_of(connection: Connection, moment: ColumnElement[datetime]) -> ColumnElement[date]:
    in_utc = moment if connection.dialect.name == "sqlite" else func.timezone(literal_column("'UTC'"), moment)
    return func.date(in_utc, type_=Date)
