"""Job rows: added with the change that causes them, claimed under a lease, finished behind a fence."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from sqlalchemy import Connection, bindparam, delete, exists, func, insert, select, update

from infra.errors import Refused
from infra.queues.names import queue_of
from infra.store.engine import wake_after_commit
from infra.store.tables import jobs

URGENT, ORDINARY = 0, 1
# A new job is due by any clock, also one that is behind or has stepped back.
_AT_ONCE = datetime(1970, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class Job:
    id: int
    task: str
    subject: str
    lane: str | None
    """Jobs of one lane run one at a time, in the order added."""
    fence: int
    """Goes up with each claim. Only the latest claim may finish the job."""
    crashes: int
    """Claims that have not ended cleanly, this one included."""
    retries: int
    """Times that it was put off on purpose."""


class LeaseLost(Refused):
    """Another worker has claimed the job, so this transaction must not commit."""


_earlier, _candidate = jobs.alias("earlier"), jobs.alias("candidate")
_CLAIMABLE = select(_candidate.c.id).where(
    _candidate.c.queue == bindparam("from_queue"),
    _candidate.c.ready_at <= bindparam("now"),
    ~exists().where(_earlier.c.lane == _candidate.c.lane, _earlier.c.id < _candidate.c.id),
)
_MOST_URGENT = (
    _CLAIMABLE.order_by(_candidate.c.priority, _candidate.c.id).limit(1).with_for_update(skip_locked=True)
)
_CLAIM = (
    update(jobs)
    .where(jobs.c.id == _MOST_URGENT.scalar_subquery())
    .values(ready_at=bindparam("until"), fence=jobs.c.fence + 1, crashes=jobs.c.crashes + 1)
    .returning(*(jobs.c[name] for name in Job.__dataclass_fields__))
)
_COUNT_CLAIMABLE = select(func.count()).select_from(_CLAIMABLE.limit(bindparam("most")).subquery())
_ANY_DUE = select(jobs.c.id).where(jobs.c.ready_at <= bindparam("now")).limit(1)
_STILL_OURS = (jobs.c.id == bindparam("job_id")) & (jobs.c.fence == bindparam("job_fence"))
_NEXT_IN_LANE = (
    select(_candidate.c.queue)
    .where(_candidate.c.lane == bindparam("job_lane"), _candidate.c.id > bindparam("job_id"))
    .order_by(_candidate.c.id)
    .limit(1)
)
_FINISH = delete(jobs).where(_STILL_OURS).returning(_NEXT_IN_LANE.scalar_subquery())
_UPDATE_OURS = update(jobs).where(_STILL_OURS)
_ADD = insert(jobs).inline()


def add(
    connection: Connection,
    task: str,
    subject: str,
    now: datetime,
    *,
    lane: str | None = None,
    priority: int = ORDINARY,
    unranked: bool = False,
) -> None:
    queue = queue_of(task)
    job = {"queue": queue, "task": task, "subject": subject, "lane": lane, "priority": priority}
    counts = {"unranked": unranked, "fence": 0, "crashes": 0, "retries": 0}
    connection.execute(_ADD, {**job, **counts, "created_at": now, "ready_at": _AT_ONCE})
    wake_after_commit(connection, queue)


def claim(connection: Connection, queue: str, now: datetime, until: datetime) -> Job | None:
    row = connection.execute(_CLAIM, {"from_queue": queue, "now": now, "until": until}).first()
    return Job(*row) if row else None


def put_back(connection: Connection, job: Job) -> None:
    """Undo a claim before the job has started."""
    _let_go(connection, job, ready_at=_AT_ONCE, crashes=job.crashes - 1)


def any_due(connection: Connection, now: datetime) -> bool:
    return connection.scalar(_ANY_DUE, {"now": now}) is not None


def count_claimable(connection: Connection, queue: str, now: datetime, most: int) -> int:
    return connection.execute(_COUNT_CLAIMABLE, {"from_queue": queue, "now": now, "most": most}).scalar_one()


def finish(connection: Connection, job: Job) -> None:
    """Call first in the transaction that stores the job's result. Raises LeaseLost."""
    row = connection.execute(_FINISH, {**_ours(job), "job_lane": job.lane}).first()
    if row is None:
        raise LeaseLost(job.subject)
    if next_queue := row[0]:
        wake_after_commit(connection, next_queue)


def retry(connection: Connection, job: Job, due_at: datetime) -> None:
    """Put the job off after a failure that may pass. Raises LeaseLost."""
    if not _let_go(connection, job, ready_at=due_at, crashes=job.crashes - 1, retries=job.retries + 1):
        raise LeaseLost(job.subject)


def release_crashed(connection: Connection, job: Job, due_at: datetime) -> None:
    _let_go(connection, job, ready_at=due_at)


def renew(connection: Connection, held: Iterable[Job], until: datetime) -> None:
    connection.execute(_UPDATE_OURS, [{**_ours(job), "ready_at": until} for job in held])


def follow_clock_back(
    connection: Connection, queue: str, step: timedelta, now: datetime, lease_end: datetime
) -> None:
    """Move the queue's times back by `step`. No wait is cut to before `lease_end`, as it may be a lease."""
    ahead = (jobs.c.ready_at > lease_end) | (jobs.c.created_at > now)
    wanted = select(jobs).where(jobs.c.queue == queue, ahead).with_for_update(skip_locked=True)
    for row in connection.execute(wanted).all():
        ready_at = min(row.ready_at, max(row.ready_at - step, lease_end))
        created_at = row.created_at - step if row.created_at > now else row.created_at
        connection.execute(
            update(jobs).where(jobs.c.id == row.id).values(ready_at=ready_at, created_at=created_at)
        )


def _let_go(connection: Connection, job: Job, **values: object) -> bool:
    # The fence moves too, or a late renewal would overwrite the due time.
    return connection.execute(_UPDATE_OURS, {**_ours(job), "fence": job.fence + 1, **values}).rowcount > 0


def _ours(job: Job) -> dict[str, int]:
    return {"job_id": job.id, "job_fence": job.fence}
