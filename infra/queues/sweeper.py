"""Wakes workers for jobs whose message was lost, whose retry is due or whose lease ran out."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from celery import Celery
from sqlalchemy import Connection

from infra.queues import outbox
from infra.queues.broker import queue_length
from infra.store import Store
from infra.store.state import get_state, set_state

_MOST_WAKE_UPS = 500
_HEARTBEAT = timedelta(seconds=10)
# Less than this may be another machine's clock, a little ahead of ours.
_LEAST_STEP = timedelta(seconds=10)


def last_sweep(connection: Connection, queue: str) -> datetime | None:
    """When a worker last swept this queue without error."""
    stamp = get_state(connection, f"last_sweep:{queue}")
    return datetime.fromisoformat(stamp) if stamp else None


class Sweeper:
    def __init__(self, store: Store, app: Celery, queues: Sequence[str], lease_seconds: float = 30) -> None:
        self._lease = timedelta(seconds=lease_seconds)
        self._store = store
        self._app = app
        self._queues = queues
        self._recorded_at: datetime | None = None

    def sweep(self) -> None:
        now = self._store.now()
        with self._store.read() as connection:
            waiting = {
                queue: outbox.count_claimable(connection, queue, now, _MOST_WAKE_UPS)
                for queue in (self._queues if outbox.any_due(connection, now) else ())
            }
        for queue, count in waiting.items():
            # Any wake-up claims the most urgent job, so a queue that still has some needs no more.
            if count and queue_length(self._app, queue) == 0:
                for _ in range(count):
                    self._store.wake(queue)
        if self._recorded_at is None or not self._recorded_at <= now < self._recorded_at + _HEARTBEAT:
            self._record()

    def _record(self) -> None:
        """Store the time of this sweep. If the last one lies in the future, the clock has stepped back."""
        with self._store.write() as connection:
            self._store.lock(connection, "last_sweep")
            now = self._store.now()
            for queue in self._queues:
                step = (last_sweep(connection, queue) or now) - now
                if step > _LEAST_STEP:
                    outbox.follow_clock_back(connection, queue, step, now, now + self._lease)
                set_state(connection, f"last_sweep:{queue}", now.isoformat())
        self._recorded_at = now
