"""Prometheus metrics, read from the store so that one scrape covers every worker.

All are gauges, of the present or of a recent window. A count of all history would be slow to take, and
would pass for a counter reset whenever retention or erasure deletes rows.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from datetime import datetime, timedelta
from typing import get_args

from fastapi import APIRouter, Response
from prometheus_client import CollectorRegistry, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector
from sqlalchemy import Connection, func, select

from infra.contracts import Outcome, Priority
from infra.observability.status import queue_status
from infra.outcomes.figures import figures_by, figures_of, read_period
from infra.queues.names import QUEUES
from infra.store import Store
from infra.store.channel_trouble import read_trouble
from infra.store.deliveries import OPEN
from infra.store.delivery_tables import deliveries
from infra.store.parked import WAITING
from infra.store.pausing import read_pause
from infra.store.tables import approvals, decisions, jobs, parked
from infra.store.webhook_cursor import read_cursor

_CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"
_HOUR, _DAY = timedelta(hours=1), timedelta(days=1)
_QUANTILES = (0.5, 0.9, 1.0)

Gauges = Iterator[GaugeMetricFamily]


def metrics_router(store: Store) -> APIRouter:
    registry = CollectorRegistry()
    registry.register(_StoreCollector(store))
    router = APIRouter()

    @router.get("/metrics", summary="Prometheus metrics", response_class=Response)
    def metrics() -> Response:
        return Response(generate_latest(registry), media_type=_CONTENT_TYPE)

    return router


class _StoreCollector(Collector):
    def __init__(self, store: Store) -> None:
        self._store = store

    def collect(self) -> list[GaugeMetricFamily]:
        now = self._store.now()
        with self._store.read() as connection:
            parts = (_queues, _decisions, _pending_approvals, _verdicts, _sending, _intake, _outcomes)
            return [gauge for part in parts for gauge in part(connection, now)]


def _gauge(name: str, meaning: str, label: str, values: Mapping[str, float]) -> GaugeMetricFamily:
    gauge = GaugeMetricFamily(f"support_copilot_{name}", meaning, labels=[label])
    for key, value in sorted(values.items()):
        gauge.add_metric([key], value)
    return gauge


def _queues(connection: Connection, now: datetime) -> Gauges:
    queues = {name: queue_status(connection, name, now) for name in QUEUES}
    backlog = {name: queue.backlog for name, queue in queues.items()}
    yield _gauge("backlog_jobs", "Jobs waiting, running or due for another try.", "queue", backlog)
    ages = {name: queue.oldest_seconds for name, queue in queues.items()}
    yield _gauge("backlog_oldest_seconds", "Age of the oldest unfinished job.", "queue", ages)
    sweeps = {name: queue.last_sweep.timestamp() if queue.last_sweep else 0 for name, queue in queues.items()}
    yield _gauge("last_sweep_timestamp_seconds", "Last good sweep by any worker; 0 if none.", "queue", sweeps)
    crashing = select(jobs.c.queue, func.count()).where(jobs.c.crashes > 1).group_by(jobs.c.queue)
    counts = dict.fromkeys(QUEUES, 0) | dict(connection.execute(crashing).all())
    yield _gauge("crashed_jobs", "Unfinished jobs that were claimed again after a crash.", "queue", counts)


def _decisions(connection: Connection, now: datetime) -> Gauges:
    kinds = (decisions.c.revision == 1).label("first"), decisions.c.outcome, decisions.c.failure_class
    sums = func.count(), func.sum(decisions.c.input_tokens), func.sum(decisions.c.output_tokens)
    # Filtering on the time alone keeps every planner on that index.
    recent = select(*kinds, *sums).where(decisions.c.decided_at.between(now - _HOUR, now)).group_by(*kinds)
    outcomes = Counter(dict.fromkeys(get_args(Outcome), 0))
    hand_overs = Counter({"none": 0})
    tokens = Counter({"input": 0, "output": 0})
    for first, outcome, failure_class, count, input_tokens, output_tokens in connection.execute(recent):
        tokens.update(input=input_tokens, output=output_tokens)
        if first:
            outcomes[outcome] += count
            if outcome == "hand_over":
                hand_overs[failure_class or "none"] += count
    yield _gauge("decisions_past_hour", "First decisions in the past hour.", "outcome", outcomes)
    meaning = "Hand-overs in the past hour; the class is none when nothing failed."
    yield _gauge("hand_overs_past_hour", meaning, "failure_class", hand_overs)
    yield _gauge("tokens_past_hour", "Model tokens of the past hour's decisions.", "direction", tokens)


def _pending_approvals(connection: Connection, now: datetime) -> Gauges:
    columns = (
        func.count(),
        func.count().filter(approvals.c.deadline_at < now),
        func.min(approvals.c.created_at),
    )
    waiting = select(approvals.c.priority, *columns).where(approvals.c.status == "pending")
    pending, overdue, oldest = (dict.fromkeys(get_args(Priority), 0.0) for _ in range(3))
    for priority, count, late, since in connection.execute(waiting.group_by(approvals.c.priority)):
        pending[priority], overdue[priority], oldest[priority] = count, late, _seconds(since, now)
    yield _gauge("approvals_pending", "Records that wait for a person.", "priority", pending)
    yield _gauge("approvals_overdue", "Pending records past their deadline.", "priority", overdue)
    yield _gauge("approvals_oldest_seconds", "Age of the oldest pending record.", "priority", oldest)


def _verdicts(connection: Connection, now: datetime) -> Gauges:
    times = select(approvals.c.created_at, approvals.c.resolved_at)
    settled = connection.execute(times.where(approvals.c.resolved_at.between(now - _DAY, now)))
    waits = sorted(_seconds(created, resolved) for created, resolved in settled)
    values = {f"{q * 100:.0f}": waits[min(int(q * len(waits)), len(waits) - 1)] for q in _QUANTILES if waits}
    meaning = "Time from record to verdict, over the past day's verdicts."
    yield _gauge("approval_wait_seconds", meaning, "percentile", values)


def _sending(connection: Connection, _now: datetime) -> Gauges:
    unsent = select(deliveries.c.state, func.count()).where(deliveries.c.state.in_(OPEN))
    counts = dict.fromkeys(OPEN, 0) | dict(connection.execute(unsent.group_by(deliveries.c.state)).all())
    yield _gauge("replies_open", "Replies not yet known to be sent, nor given up.", "state", counts)
    paused = read_pause(connection) is not None
    yield GaugeMetricFamily("support_copilot_sending_paused", "1 while sending is paused.", paused)
    cursor = read_cursor(connection)
    stuck = cursor is not None and cursor.stuck_position is not None
    yield GaugeMetricFamily("support_copilot_webhook_stuck", "1 while the event webhook is failing.", stuck)


def _intake(connection: Connection, now: datetime) -> Gauges:
    failing = len(read_trouble(connection, now))
    yield GaugeMetricFamily(
        "support_copilot_channels_failing", "Channels that cannot fetch tickets.", failing
    )
    count = connection.execute(select(func.count()).select_from(parked).where(WAITING)).scalar_one()
    yield GaugeMetricFamily("support_copilot_parked_inputs", "Input that could not become a ticket.", count)


def _outcomes(connection: Connection, now: datetime) -> Gauges:
    rows, _ = read_period(connection, now, days=7)
    meaning = "The dashboard's figures for the conversations begun in the last 7 UTC days."
    gauge = GaugeMetricFamily("support_copilot_outcomes_past_week", meaning, labels=["category", "figure"])
    for category, figures in ({"all": figures_of(rows)} | figures_by(rows, "category")).items():
        for figure, value in asdict(figures).items():
            if value is not None:
                gauge.add_metric([category, figure], value)
    yield gauge


def _seconds(start: datetime, end: datetime) -> float:
    """Never negative, though the clock may have stepped back between the two."""
    return max(0, (end - start).total_seconds())
