"""The backlog and the workers' health, read from the store."""

from datetime import datetime

from pydantic import BaseModel
from sqlalchemy import Connection, func, select

from infra.observability.workers_policy import WorkerPolicy, workers_policies
from infra.queues.names import QUEUES
from infra.queues.sweeper import last_sweep
from infra.store.delivery_tables import deliveries
from infra.store.parked import WAITING
from infra.store.tables import approvals, decisions, jobs, parked, tickets

_SWEEP_OVERDUE_SECONDS = 30


class QueueStatus(BaseModel):
    backlog: int
    oldest_seconds: float
    last_sweep: datetime | None
    has_worker: bool


class Status(BaseModel):
    tickets: int
    decided: int
    pending_approvals: int
    parked: int
    failed_replies: int
    unknown_replies: int
    """They left us, and no answer came back."""
    queues: dict[str, QueueStatus]
    policies: list[WorkerPolicy]
    """What each running worker has."""


def read_status(connection: Connection, now: datetime) -> Status:
    count = select(func.count())
    return Status(
        tickets=connection.execute(count.select_from(tickets)).scalar_one(),
        decided=connection.execute(count.where(decisions.c.revision == 1)).scalar_one(),
        pending_approvals=connection.execute(count.where(approvals.c.status == "pending")).scalar_one(),
        parked=connection.execute(count.select_from(parked).where(WAITING)).scalar_one(),
        failed_replies=connection.execute(count.where(deliveries.c.state == "failed")).scalar_one(),
        unknown_replies=connection.execute(count.where(deliveries.c.state == "unknown")).scalar_one(),
        queues={queue: queue_status(connection, queue, now) for queue in QUEUES},
        policies=workers_policies(connection, now),
    )


def queue_status(connection: Connection, queue: str, now: datetime) -> QueueStatus:
    waiting = select(func.count(), func.min(jobs.c.created_at)).where(jobs.c.queue == queue)
    backlog, oldest = connection.execute(waiting).one()
    swept = last_sweep(connection, queue)
    return QueueStatus(
        backlog=backlog,
        oldest_seconds=max(0, round((now - oldest).total_seconds(), 1)) if oldest else 0,
        last_sweep=swept,
        has_worker=swept is not None and abs(now - swept).total_seconds() < _SWEEP_OVERDUE_SECONDS,
    )
