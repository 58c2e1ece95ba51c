"""Reads and writes outages and their reports. Take `lock_outages` before changing either."""

from collections.abc import Iterable
from datetime import datetime
from typing import Literal

from sqlalchemy import ColumnElement, Connection, delete, exists, func, insert, select, update

from infra.outages.model import Outage, TroubleReport
from infra.queues import outbox
from infra.queues.names import ANNOUNCE_OUTAGE, TELL_REPORTER
from infra.store import Store
from infra.store.outage_tables import outage_messages, outages, trouble_reports
from infra.store.review_tables import audit_details

Occasion = Literal["opened", "overdue", "stale"]

_COUNT_UNRESOLVED = select(func.count()).where(outages.c.resolved_at.is_(None))


def lock_outages(store: Store, connection: Connection) -> None:
    """One lock for all, or two workers would each open a group. Lock no thread after it."""
    store.lock(connection, "outages")


def add_outage(connection: Connection, outage: Outage) -> Outage:
    added = connection.execute(insert(outages).returning(outages.c.id), outage.model_dump(exclude={"id"}))
    return outage.model_copy(update={"id": added.scalar_one()})


def change_outage(connection: Connection, outage: Outage, **changes: object) -> Outage:
    connection.execute(update(outages).where(outages.c.id == outage.id).values(changes))
    return outage.model_copy(update=changes)


def load_outage(connection: Connection, number: int | None) -> Outage | None:
    return next(iter(outages_where(connection, outages.c.id == number)), None) if number else None


def outages_where(connection: Connection, *conditions: ColumnElement[bool]) -> list[Outage]:
    rows = connection.execute(select(outages).where(*conditions).order_by(outages.c.id))
    return [Outage(**row) for row in rows.mappings()]


def count_unresolved(connection: Connection) -> int:
    return connection.execute(_COUNT_UNRESOLVED).scalar_one()


def save_report(connection: Connection, report: TroubleReport) -> None:
    connection.execute(delete(trouble_reports).where(trouble_reports.c.thread_id == report.thread_id))
    connection.execute(insert(trouble_reports), report.model_dump())


def change_reports(connection: Connection, reports: Iterable[TroubleReport], **changes: object) -> None:
    theirs = trouble_reports.c.thread_id.in_([report.thread_id for report in reports])
    connection.execute(update(trouble_reports).where(theirs).values(changes))


def report_of(connection: Connection, thread_id: str) -> TroubleReport | None:
    row = connection.execute(select(trouble_reports).where(trouble_reports.c.thread_id == thread_id))
    return next((TroubleReport(**each) for each in row.mappings().all()), None)


def unresolved_outage_of(connection: Connection, thread_id: str) -> Outage | None:
    report = report_of(connection, thread_id)
    outage = load_outage(connection, report.outage_id) if report else None
    return outage if outage and outage.resolved_at is None else None


def reports_in(connection: Connection, outage: Outage, most: int | None = None) -> list[TroubleReport]:
    """Earliest first."""
    wanted = select(trouble_reports).where(trouble_reports.c.outage_id == outage.id)
    rows = connection.execute(wanted.order_by(trouble_reports.c.received_at).limit(most))
    return [TroubleReport(**row) for row in rows.mappings()]


def has_had(connection: Connection, outage: Outage, number: int, report: TroubleReport) -> bool:
    sent = outage_messages.c
    key = (sent.outage_id == outage.id, sent.number == number, sent.reporter == report.reporter)
    return connection.execute(select(sent.thread_id).where(*key)).first() is not None


def note_told(connection: Connection, outage: Outage, number: int, report: TroubleReport) -> None:
    """Call it in the transaction that stores the message."""
    key = {"outage_id": outage.id, "number": number, "reporter": report.reporter}
    connection.execute(insert(outage_messages), key | {"thread_id": report.thread_id})


def queue_telling(
    connection: Connection,
    outage: Outage,
    what: Literal["notice", "all_clear"],
    reports: Iterable[TroubleReport],
    now: datetime,
) -> None:
    for report in reports:
        subject = f"{outage.outage_id} {what}"
        outbox.add(connection, TELL_REPORTER, subject, now, lane=report.thread_id, priority=outbox.URGENT)


def queue_announcement(connection: Connection, outage: Outage, occasion: Occasion, now: datetime) -> None:
    outbox.add(connection, ANNOUNCE_OUTAGE, f"{outage.outage_id} {occasion}", now, priority=outbox.URGENT)


def remove_old_outages(connection: Connection, cutoff: datetime) -> None:
    """Those that were resolved before the cutoff, once their last thread has gone."""
    has_reports = exists().where(trouble_reports.c.outage_id == outages.c.id)
    for outage in outages_where(connection, outages.c.resolved_at < cutoff, ~has_reports):
        connection.execute(delete(outage_messages).where(outage_messages.c.outage_id == outage.id))
        connection.execute(delete(audit_details).where(audit_details.c.thread_id == outage.outage_id))
        connection.execute(delete(outages).where(outages.c.id == outage.id))
