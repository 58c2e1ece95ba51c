"""The dashboard's figures, by UTC day. Each query reads only its period, through an index on time."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from typing import get_args

from sqlalchemy import ColumnElement, Connection, Date, case, exists, func, literal_column, select

from approvals.reporting.drafts import HandledDraft, handled_drafts
from approvals.wording import reason_words
from infra.reasons import HoldReason, ReplyReason
from infra.store.delivery_tables import deliveries
from infra.store.tables import approvals, decisions

# A decision lists what its reply says before why it is held.
_NOT_HOLDS = sorted(set(get_args(ReplyReason)) - set(get_args(HoldReason)))
_REASONS = [decisions.c.reasons[place].as_string() for place in range(4)]
_FIRST_HOLD = case(*((reason.not_in(_NOT_HOLDS), reason) for reason in _REASONS), else_="follow_up")
_CORRECTED = exists().where(
    deliveries.c.thread_id == decisions.c.thread_id,
    func.coalesce(deliveries.c.edited_from, deliveries.c.decision_id) == decisions.c.id,
    deliveries.c.edited_from.is_not(None) | (deliveries.c.state == "discarded"),
)
RESULT: ColumnElement[str] = case(
    (
        (func.json_array_length(decisions.c.approval_ids) > 0)
        | decisions.c.outcome.in_(("await_approval", "hand_over")),
        _FIRST_HOLD,
    ),
    (decisions.c.outcome == "answer", case((_CORRECTED, "corrected"), else_="resolved")),
    (decisions.c.outcome == "ask_customer", "asked"),
    else_="silent",
)
"""What a decision counts as: a key of _RESULT_WORDS, or its first reason for needing a person."""
_RESULT_WORDS = {
    "resolved": "Resolved without a person",
    "corrected": "A reviewer edited or discarded the answer",
    "asked": "We asked the customer something",
    "silent": "Needed no reply",
}


@dataclass
class Figures:
    intents: Counter[str] = field(default_factory=Counter)
    outcomes: Counter[str] = field(default_factory=Counter)
    waits: list[timedelta] = field(default_factory=list)
    """From a record's opening to its verdict."""
    results: Counter[str] = field(default_factory=Counter)
    drafts: list[HandledDraft] = field(default_factory=list)

    @property
    def tickets(self) -> int:
        return self.outcomes.total()

    @property
    def resolved_share(self) -> float | None:
        needed_a_reply = self.tickets - self.results["silent"]
        return self.results["resolved"] / needed_a_reply if needed_a_reply else None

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


def total(days: Sequence[Figures]) -> Figures:
    whole = Figures()
    for day in days:
        whole.intents += day.intents
        whole.outcomes += day.outcomes
        whole.results += day.results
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
    figures = {now.date() - timedelta(days=ago): Figures() for ago in reversed(range(days))}
    start, end = bounds(now, days)

    day = _day_of(connection, decisions.c.decided_at).label("day")
    kinds = select(day, decisions.c.intent, decisions.c.outcome, RESULT.label("result"))
    first = kinds.where(period(now, days), decisions.c.revision == 1).subquery()
    for when, intent, outcome, result, count in connection.execute(
        select(first, func.count()).group_by(*first.c)
    ):
        figures[when].intents[intent] += count
        figures[when].outcomes[outcome] += count
        figures[when].results[result] += count

    for draft in handled_drafts(connection, start, end):
        figures[draft.day].drafts.append(draft)

    verdicts = select(*approvals.c["created_at", "resolved_at"])
    for opened, settled in connection.execute(verdicts.where(approvals.c.resolved_at.between(start, end))):
        figures[settled.date()].waits.append(max(settled - opened, timedelta()))
    return figures


def _day_of(connection: Connection, moment: ColumnElement[datetime]) -> ColumnElement[date]:
    in_utc = moment if connection.dialect.name == "sqlite" else func.timezone(literal_column("'UTC'"), moment)
    return func.date(in_utc, type_=Date)


def result_words(result: str) -> str:
    """A value of RESULT, as a reviewer reads it."""
    return _RESULT_WORDS.get(result) or reason_words(result)
