"""The list of reported bad answers, and how far each has got."""

from sqlalchemy import Connection, select, update

from approvals.access import roles
from approvals.inputs import NotFound, optional_text, person_name
from approvals.paging import PAGE_SIZE, Page, newest_first
from approvals.reporting.audit import Via, log_plain
from infra.store import Store
from infra.store.conversation import StoredDecision
from infra.store.outcomes import mark_changed
from infra.store.records import row_number
from infra.store.reports import Correction, Report, ReportStatus, file_report, load_decision
from infra.store.review_tables import reports


def list_reports(
    connection: Connection, status: ReportStatus | None, after: int, limit: int = PAGE_SIZE
) -> Page[Report]:
    wanted = select(reports).where(*([reports.c.status == status] if status else []))
    page = newest_first(connection, wanted, reports.c.id, after, limit)
    return Page([Report(**row._mapping) for row in page.rows], page.next)


def set_status(
    store: Store, report_id: str, status: ReportStatus, actor: str, via: Via, reason: str | None = None
) -> Report:
    actor, reason, now = person_name(actor), optional_text("reason", reason), store.now()
    change = update(reports).where(reports.c.id == row_number(report_id, "RPT"))
    change = change.values(status=status, marked_by=actor, marked_at=now, marked_because=reason)
    with store.write() as connection:
        roles.require(connection, actor)
        if (row := connection.execute(change.returning(reports)).mappings().first()) is None:
            raise NotFound(f"there is no report {report_id[:20]}")
        mark_changed(connection, row["thread_id"])
        report = Report(**row)
        about = {"thread_id": report.thread_id, "ticket_id": report.ticket_id, "note": reason}
        did = "reopened" if status == "open" else status
        log_plain(connection, did, "report", report.report_id, actor, via, now, **about)
        return report


def reported_decision(store: Store, ticket_id: str, revision: int | None) -> StoredDecision:
    with store.read() as connection:
        decision = load_decision(connection, ticket_id, revision)
    if decision is None:
        raise NotFound(f"there is no such decision on the ticket {ticket_id}")
    return decision


def add_report(
    store: Store, decision: StoredDecision, actor: str, correction: Correction, **answers: str
) -> Report:
    with store.read() as connection:
        roles.require(connection, actor)
    return file_report(store, decision, person_name(actor), correction, **answers)
