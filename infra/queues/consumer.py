"""Turns a wake-up into one claimed job, and keeps the leases of running jobs alive."""

import logging
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from infra.queues import outbox
from infra.queues.isolation import JobIsolation
from infra.queues.names import TRIAGE_TICKET, queue_of, wake_task
from infra.queues.outbox import Job, LeaseLost
from infra.store import Store

if TYPE_CHECKING:
    from celery import Celery
from sqlalchemy import Connection

log = logging.getLogger(__name__)

Handler = Callable[[Job], None]
"""Must end with outbox.finish or outbox.retry. If it raises, the job runs again later."""

_LONGEST_WAIT_SECONDS = 3600
# A stuck thread in a healthy process must lose its job in the end.
_LONGEST_HOLD_SECONDS = 1800
_BUSY_AFTER_JOB_SECONDS = 2


class Consumer:
    def __init__(self, store: Store, lease_seconds: float, retry_seconds: float) -> None:
        self.store = store
        self.lease_seconds = lease_seconds
        self._retry_seconds = retry_seconds
        self._handlers: dict[str, Handler] = {}
        self._held: dict[Job, float] = {}
        self._busy_until = 0.0
        self.isolation = JobIsolation()

    def is_busy(self) -> bool:
        """Whether a job is running here, or has just ended."""
        return bool(self._held) or time.monotonic() < self._busy_until

    def add(self, task: str, handler: Handler) -> None:
        """Give `work` a handler for one kind of job."""
        self._handlers[task] = handler

    def handle(self, app: "Celery", task: str, handler: Handler) -> None:
        """Add the handler, and call `work` whenever the broker brings a wake-up."""
        self.add(task, handler)
        queue = queue_of(task)

        def wake_up() -> None:
            self.work(queue)

        if wake_task(queue) not in app.tasks:
            # By default Celery copies a task into every app in the process.
            app.task(name=wake_task(queue), shared=False)(wake_up)

    def work(self, queue: str) -> bool:
        """Run the queue's most urgent job. Returns whether there was one.

        A job that has crashed before runs alone. If it kills the process again, no other job is charged.
        """
        with self.isolation.take():
            with self.store.write() as connection:
                job = self._claim(connection, queue)
                if job is None:
                    return False
                if job.crashes > 1:
                    outbox.put_back(connection, job)
            if job.crashes == 1:
                self._run(job)
                return True
        with self.isolation.take(alone=True):
            with self.store.write() as connection:
                job = self._claim(connection, queue)
            if job:
                self._run(job)
        return job is not None

    def _claim(self, connection: Connection, queue: str) -> Job | None:
        return outbox.claim(connection, queue, self.store.now(), self._lease_end())

    def _run(self, job: Job) -> None:
        about = {"task": job.task, "ticket_id" if job.task == TRIAGE_TICKET else "about": job.subject}
        self._held[job] = time.monotonic()
        try:
            self._handlers[job.task](job)
        except LeaseLost:
            log.warning("Another worker took over this job, so this result is dropped", extra=about)
        except Exception:
            log.exception("The job failed and will run again", extra=about)
            with self.store.write() as connection:
                outbox.release_crashed(connection, job, self.next_try(job.crashes - 1))
        finally:
            self._busy_until = time.monotonic() + _BUSY_AFTER_JOB_SECONDS
            del self._held[job]

    def next_try(self, failures: int, at_least_seconds: float = 0) -> datetime:
        wait = max(self._retry_seconds * 4 ** min(failures, 10), at_least_seconds)
        return self.store.now() + timedelta(seconds=min(wait, _LONGEST_WAIT_SECONDS))

    def renew_leases(self) -> None:
        oldest = time.monotonic() - _LONGEST_HOLD_SECONDS
        if held := [job for job, since in self._held.copy().items() if since > oldest]:
            with self.store.write() as connection:
                outbox.renew(connection, held, self._lease_end())

    def _lease_end(self) -> datetime:
        return self.store.now() + timedelta(seconds=self.lease_seconds)
