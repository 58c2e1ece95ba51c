"""Removes whole threads, for retention and for erasure. The ledger and the audit log's own rows stay."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import TypeVar

from pydantic_core import from_json
from sqlalchemy import Connection, delete, select

from infra.privacy.stream_erasure import remove_from_stream_later
from infra.queues.names import APPROVALS, DELIVERIES, TICKETS
from infra.store.columns import metadata
from infra.store.tables import approvals, events, jobs, refunds, threads

T = TypeVar("T")

_BATCH = 200
_LANE_PREFIXES = {TICKETS: ("",), DELIVERIES: ("replies:", "sending:", "actions:")}


def in_batches(items: Collection[T]) -> Iterator[Sequence[T]]:
    """A statement can hold only so many values."""
    listed = list(items)
    return (listed[start : start + _BATCH] for start in range(0, len(listed), _BATCH))


def jobs_of(connection: Connection, thread_ids: Collection[str]) -> dict[int, str]:
    """Each queued or running job of these threads, with its thread."""
    found: dict[int, str] = {}
    records: dict[str, str] = {}
    for batch in in_batches(thread_ids):
        for queue, prefixes in _LANE_PREFIXES.items():
            lanes = {prefix + thread_id: thread_id for prefix in prefixes for thread_id in batch}
            in_lanes = select(*jobs.c["id", "lane", "queue"]).where(jobs.c.lane.in_(lanes))
            found |= {job.id: lanes[job.lane] for job in connection.execute(in_lanes) if job.queue == queue}
        of_threads = select(*approvals.c["id", "thread_id"]).where(approvals.c.thread_id.in_(batch))
        records |= {f"APR-{record.id}": record.thread_id for record in connection.execute(of_threads)}
    if records:
        for job in connection.execute(select(*jobs.c["id", "subject"]).where(jobs.c.queue == APPROVALS)):
            if thread_id := records.get(job.subject.partition(" ")[0]):
                found[job.id] = thread_id
    return found


def remove_threads(connection: Connection, thread_ids: Collection[str]) -> Counter[str]:
    """The caller has locked them, and they have no jobs. Returns how many rows each table lost."""
    # Found by their column, so that a table added later is not forgotten.
    keys = [
        table.c.thread_id
        for table in metadata.sorted_tables
        if "thread_id" in table.c and table is not refunds
    ]
    removed: Counter[str] = Counter()
    for batch in in_batches(thread_ids):
        payloads = connection.scalars(select(events.c.payload).where(events.c.thread_id.in_(batch)))
        remove_from_stream_later(connection, {from_json(payload)["id"]: None for payload in payloads})
        for key in (*keys, threads.c.id):
            removed[key.table.name] += connection.execute(delete(key.table).where(key.in_(batch))).rowcount
    return removed
