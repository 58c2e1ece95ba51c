"""Tells the team of an outage once, in place of each of its reports."""

from datetime import datetime, timedelta

from sqlalchemy import Connection, select, update

from approvals.review.notifications import News, queue_news
from approvals.settings import ReviewSettings
from infra.outages.model import STALE_AFTER, Outage, TroubleReport
from infra.outages.store import load_outage, outages_where, queue_announcement, reports_in
from infra.queues import outbox
from infra.queues.outbox import Job
from infra.store import Store
from infra.store.outage_tables import outages, trouble_reports
from infra.store.records import row_number
from infra.store.tables import approvals

WAIT_FOR_OTHERS = timedelta(seconds=30)
"""How long a lone report's notification waits, in case it is the first of a burst."""

_NEWS = {
    "opened": "may be an outage: {reporters} customers report the same trouble.",
    "overdue": "is overdue: {reporters} customers have had no notice.",
    "stale": "has been untouched for a day, so its notice no longer goes out. Close it, or send a notice.",
}


def report_behind(connection: Connection, record_number: int | None) -> TroubleReport | None:
    """The report that opened this record, if the record is a handover."""
    record = approvals.c
    opener = trouble_reports.join(
        approvals,
        (record.thread_id == trouble_reports.c.thread_id) & (record.ticket_id == trouble_reports.c.ticket_id),
    )
    wanted = select(trouble_reports).select_from(opener).where(record.id == record_number)
    row = connection.execute(wanted.where(record.kind == "handover")).mappings().first()
    return TroubleReport(**row) if row else None


def overdue_as_group(connection: Connection, record_number: int, now: datetime) -> bool:
    """Whether the record's outage speaks for it. That is overdue once, and only while it has no notice."""
    report = report_behind(connection, record_number)
    outage = load_outage(connection, report.outage_id) if report and not report.has_more else None
    if outage is None or outage.resolved_at:
        return False
    unheard = (outages.c.id == outage.id, outages.c.overdue_at.is_(None), outages.c.notice.is_(None))
    if connection.execute(update(outages).where(*unheard).values(overdue_at=now)).rowcount:
        queue_announcement(connection, outage, "overdue", now)
    return True


def announce(store: Store, settings: ReviewSettings, job: Job) -> None:
    outage_id, occasion = job.subject.split()
    with store.write() as connection:
        outbox.finish(connection, job)
        outage = load_outage(connection, row_number(outage_id, "OUT"))
        if outage and not outage.resolved_at:
            queue_news(connection, settings, _news(connection, outage, occasion), store.now())


def remind_of_stale(store: Store) -> None:
    now = store.now()
    due = (
        outages.c.resolved_at.is_(None),
        outages.c.reminded_at.is_(None),
        outages.c.touched_at <= now - STALE_AFTER,
    )
    with store.read() as connection:
        found = outages_where(connection, *due)
    for outage in found:
        with store.write() as connection:
            mark = update(outages).where(outages.c.id == outage.id, *due).values(reminded_at=now)
            if connection.execute(mark).rowcount:
                queue_announcement(connection, outage, "stale", now)


def _news(connection: Connection, outage: Outage, occasion: str) -> News:
    reporters = len({report.reporter for report in reports_in(connection, outage)})
    text = f"{outage.outage_id} {_NEWS[occasion].format(reporters=reporters)}"
    data = {"outage_id": outage.outage_id, "reporters": reporters}
    return News(f"outage.{occasion}", text, f"/outages/{outage.outage_id}", data)
