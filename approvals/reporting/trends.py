"""The dashboard's figures, by UTC day. Each query reads only its period, through an index on time."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta

from sqlalchemy import ColumnElement, Connection, Date, func, literal_column, select

from infra.store.delivery_tables import deliveries
from infra.store.tables import approvals, decisions


@dataclass
class Figures:
    intents: Counter[str] = field(default_factory=Counter)
    outcomes: Counter[str] = field(default_factory=Counter)
    waits: list[timedelta] = field(default_factory=list)
    """From a record's opening to its verdict."""
    drafts: Counter[bool] = field(default_factory=Counter)
    """The drafts that a person dealt with, by whether they went as written."""

    @property
    def tickets(self) -> int:
        return self.outcomes.total()

    @property
    def held(self) -> int:
        return self.outcomes["await_approval"] + self.outcomes["hand_over"]

    @property
    def unaided_share(self) -> float | None:
        return 1 - self.held / self.tickets if self.tickets else None

    @property
    def unedited_share(self) -> float | None:
        return self.drafts[True] / self.drafts.total() if self.drafts else None

    def wait(self, share: float) -> timedelta | None:
        """The shortest time within which this share of the verdicts came."""
        return sorted(self.waits)[math.ceil(share * len(self.waits)) - 1] if self.waits else None


def total(days: Sequence[Figures]) -> Figures:
    whole = Figures()
    for day in days:
        whole.intents += day.intents
        whole.outcomes += day.outcomes
        whole.waits += day.waits
        whole.drafts += day.drafts
    return whole


def daily_figures(connection: Connection, today: date, days: int) -> dict[date, Figures]:
    """Oldest first, quiet days included."""
    figures = {today - timedelta(days=ago): Figures() for ago in reversed(range(days))}
    start = datetime.combine(min(figures), time.min, UTC)
    end = datetime.combine(today, time.max, UTC)

    day = _day_of(connection, decisions.c.decided_at)
    first = decisions.c.decided_at.between(start, end) & (decisions.c.revision == 1)
    kinds = (day, decisions.c.intent, decisions.c.outcome)
    for when, intent, outcome, count in connection.execute(
        select(*kinds, func.count()).where(first).group_by(*kinds)
    ):
        figures[when].intents[intent] += count
        figures[when].outcomes[outcome] += count

    # A subquery, so that neither database starts from every reply that was ever sent.
    by_a_person = deliveries.c.actor.is_not(None) & ~deliveries.c.automatic
    # "Marked as sent" leaves a note. What went out then is unknown, so it counts for neither side.
    ours = (deliveries.c.decision_id == decisions.c.id) & by_a_person & deliveries.c.note.is_(None)
    fates = select(day.label("day"), select(deliveries.c.state).where(ours).scalar_subquery().label("state"))
    drafts = fates.where(first).subquery()
    for when, state, count in connection.execute(select(drafts, func.count()).group_by(*drafts.c)):
        if state in ("sent", "discarded"):
            figures[when].drafts[state == "sent"] += count

    origin = approvals.c.settlement["origin"].as_string().label("origin")
    verdicts = select(*approvals.c["kind", "created_at", "resolved_at"], origin)
    for verdict in connection.execute(verdicts.where(approvals.c.resolved_at.between(start, end))):
        that_day = figures[verdict.resolved_at.date()]
        that_day.waits.append(max(verdict.resolved_at - verdict.created_at, timedelta()))
        # The other kinds come with no draft: the reviewer has to write the reply.
        if verdict.kind == "refund":
            that_day.drafts[verdict.origin == "policy"] += 1
    return figures


def _day_of(connection: Connection, moment: ColumnElement[datetime]) -> ColumnElement[date]:
    in_utc = moment if connection.dialect.name == "sqlite" else func.timezone(literal_column("'UTC'"), moment)
    return func.date(in_utc, type_=Date)
