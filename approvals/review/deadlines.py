"""Each record's deadline. Missing it calls for attention once, and never settles anything."""

import logging
from collections.abc import Callable
from datetime import datetime
from typing import Any

from sqlalchemy import Connection, Select, bindparam, select, update

from approvals.review.notifications import queue_notifications
from approvals.review.outage_news import WAIT_FOR_OTHERS, overdue_as_group, report_behind
from approvals.settings import ReviewSettings
from infra.business_hours import BusinessHours
from infra.contracts import Priority
from infra.queues import outbox
from infra.queues.outbox import Job
from infra.store import Store
from infra.store.records import row_number
from infra.store.tables import approvals

log = logging.getLogger(__name__)

_BATCH = 200
_THE_RECORD = approvals.c.id == bindparam("record_id")
_OPENED = select(approvals.c.priority, approvals.c.created_at).where(_THE_RECORD)
_SET_DEADLINE = update(approvals).where(_THE_RECORD)
_WATCHED = (approvals.c.status == "pending") & approvals.c.escalated_at.is_(None)


class Deadlines:
    def __init__(
        self, store: Store, settings: ReviewSettings, hours: Callable[[], BusinessHours | None]
    ) -> None:
        self._hours = hours
        self._store = store
        self._settings = settings

    def open(self, job: Job) -> None:
        which = {"record_id": row_number(job.subject, "APR")}
        with self._store.write() as connection:
            now, settings = self._store.now(), self._settings
            notifies = settings.notify_url or settings.notify_slack_url
            report = report_behind(connection, which["record_id"]) if notifies else None
            waits = report and not (report.outage_id or job.retries)
            if waits:
                outbox.retry(connection, job, now + WAIT_FOR_OTHERS)
            else:
                outbox.finish(connection, job)
            if record := connection.execute(_OPENED, which).first():
                deadline = self._deadline(record.created_at, record.priority)
                connection.execute(_SET_DEADLINE, {**which, "deadline_at": deadline})
                if not (waits or (report and report.outage_id)):
                    queue_notifications(connection, settings, job.subject, "opened", record.priority, now)

    def escalate_overdue(self) -> None:
        now = self._store.now()
        self._bring_forward(now)
        overdue = select(approvals.c.id).where(_WATCHED, approvals.c.deadline_at < now).limit(_BATCH)
        while self._any(overdue):
            with self._store.write() as connection:
                numbers = connection.scalars(overdue.with_for_update(skip_locked=True)).all()
                self._escalate(connection, list(numbers), now)
            if len(numbers) < _BATCH:
                return

    def _escalate(self, connection: Connection, numbers: list[int], now: datetime) -> None:
        # Of several workers, only the one whose update changes the row goes on to notify.
        mark = update(approvals).where(_WATCHED, approvals.c.id.in_(numbers)).values(escalated_at=now)
        for number, priority in connection.execute(
            mark.returning(approvals.c.id, approvals.c.priority)
        ).all():
            if overdue_as_group(connection, number, now):
                continue
            queue_notifications(connection, self._settings, f"APR-{number}", "overdue", priority, now)
            log.warning("A record is overdue", extra={"approval_id": f"APR-{number}", "priority": priority})

    def _bring_forward(self, now: datetime) -> None:
        """A follow-up can raise a record's priority after its deadline was set."""
        waiting = select(*approvals.c["id", "priority", "created_at", "deadline_at"]).where(
            _WATCHED, approvals.c.priority < "P2", approvals.c.deadline_at > now
        )
        with self._store.read() as connection:
            records = connection.execute(waiting).all()
        sooner = [
            {"record_id": number, "deadline_at": due}
            for number, priority, opened, deadline in records
            if (due := self._deadline(opened, priority)) < deadline
        ]
        if sooner:
            with self._store.write() as connection:
                connection.execute(_SET_DEADLINE, sooner)

    def _deadline(self, opened: datetime, priority: Priority) -> datetime:
        """A P0 counts every hour. The others count business hours, if the team has set any."""
        allowed, hours = self._settings.time_allowed(priority), self._hours()
        return hours.after(opened, allowed) if hours and priority != "P0" else opened + allowed

    def _any(self, query: Select[Any]) -> bool:
        """Most rounds find nothing, and then take no write lock."""
        with self._store.read() as connection:
            return connection.execute(query.limit(1)).first() is not None
