"""Counts an LLM's calls and tokens: for a ticket, for a day, and for the dashboard."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from statistics import median

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select

from infra.queues.outbox import Job
from infra.store.tables import decisions
from infra.store.upkeep_tables import model_usage

BUDGET_SPENT = "token_budget_spent"
"""The reason on a decision that the built-in model made in an LLM's place."""

# A decision holds its ticket's totals, so a row is needed only while its job may still run.
_KEPT = timedelta(days=30)
_COUNTS = ("calls", "input_tokens", "output_tokens")
_ADD = insert(model_usage)


@dataclass(frozen=True)
class Usage:
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens


@dataclass(frozen=True)
class UsagePerTicket:
    tickets: int
    """Those on which an LLM was called."""
    median: Usage
    total: Usage


def add_attempt(connection: Connection, job: Job, now: datetime, usage: Usage) -> None:
    connection.execute(_ADD, {"day": _day(now), "job_id": job.id, "attempt": job.fence, **vars(usage)})


def forget_old_usage(connection: Connection, now: datetime) -> None:
    connection.execute(delete(model_usage).where(model_usage.c.day < _day(now - _KEPT)))


def usage_of_job(connection: Connection, job_id: int) -> Usage:
    return _summed(connection, model_usage.c.job_id == job_id)


def usage_today(connection: Connection, now: datetime) -> Usage:
    return _summed(connection, model_usage.c.day == _day(now))


def usage_per_ticket(connection: Connection, since: datetime, until: datetime) -> UsagePerTicket | None:
    """Over the tickets first decided in the period. None if an LLM saw none of them."""
    rows = connection.execute(
        select(decisions.c.model_calls, decisions.c.input_tokens, decisions.c.output_tokens).where(
            decisions.c.decided_at.between(since, until),
            decisions.c.revision == 1,
            decisions.c.model_calls > 0,
            (decisions.c.model != "builtin") | (decisions.c.input_tokens > 0),
        )
    ).all()
    if not rows:
        return None
    columns = list(zip(*rows, strict=True))
    return UsagePerTicket(len(rows), Usage(*(round(median(c)) for c in columns)), Usage(*map(sum, columns)))


def _summed(connection: Connection, condition: ColumnElement[bool]) -> Usage:
    sums = connection.execute(select(*(func.sum(model_usage.c[name]) for name in _COUNTS)).where(condition))
    return Usage(*(int(value or 0) for value in sums.one()))


def _day(moment: datetime) -> str:
    return moment.astimezone(UTC).date().isoformat()
