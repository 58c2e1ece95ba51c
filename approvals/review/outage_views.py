"""Outages as the pages, the API and the commands show them."""

from collections import defaultdict
from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field
from sqlalchemy import Connection, select

from approvals.inputs import NotFound
from approvals.wording import excerpt
from infra.outages.model import ALL_CLEAR, Outage, State
from infra.outages.store import load_outage, outages_where, reports_in
from infra.store.outage_tables import outage_messages, outages, trouble_reports
from infra.store.records import ApprovalRecord, row_number
from infra.store.tables import approvals, tickets

_RESOLVED_LISTED = 20
_WITH_TICKETS = trouble_reports.join(tickets, tickets.c.id == trouble_reports.c.ticket_id)


class OutageSummary(BaseModel):
    id: str
    title: str = Field(description="A reviewer's description, or else the first report's subject.")
    state: State = Field(description="`stale` after a day untouched: no report joins or gets its notice.")
    opened_at: datetime
    reporters: int
    ticket_ids: list[str]
    notice: str | None
    notice_by: str | None
    all_clear: str | None
    resolved_by: str | None
    resolved_at: datetime | None


class ReportView(BaseModel):
    ticket_id: str
    customer_email: str | None
    received_at: datetime
    excerpt: str
    has_notice: bool = Field(description="The present one is in one of this customer's threads.")
    has_all_clear: bool
    left_out: Literal["security", "same_customer"] | None = Field(description="Why the thread gets neither.")
    closes: list[str] = Field(description="The pending records that the all-clear closes.")
    stays_open: list[str]


class OutageDetails(OutageSummary):
    reports: list[ReportView]


def find_outage(connection: Connection, outage_id: str) -> Outage:
    if outage := load_outage(connection, row_number(outage_id, "OUT")):
        return outage
    raise NotFound(f"there is no outage {excerpt(outage_id, 40)}")


def list_outages(connection: Connection, now: datetime) -> list[OutageSummary]:
    """Every unresolved one, and then the latest resolved. Newest first."""
    latest = select(outages.c.id).where(outages.c.resolved_at.is_not(None)).order_by(outages.c.id.desc())
    resolved = outages_where(connection, outages.c.id.in_(latest.limit(_RESOLVED_LISTED)))
    listed = [*resolved, *outages_where(connection, outages.c.resolved_at.is_(None))]
    return [summary_of(connection, outage, now) for outage in reversed(listed)]


def summary_of(connection: Connection, outage: Outage, now: datetime) -> OutageSummary:
    reports = reports_in(connection, outage)
    earliest = tickets.c.id == (reports[0].ticket_id if reports else None)
    first = connection.execute(select(*tickets.c["subject", "body"]).where(earliest)).first()
    return OutageSummary(
        id=outage.outage_id,
        title=outage.description or (excerpt(first.subject or first.body, 80) if first else "No reports"),
        state=outage.state(now),
        reporters=len({report.reporter for report in reports}),
        ticket_ids=[report.ticket_id for report in reports],
        **outage.model_dump(include=OutageSummary.model_fields.keys() - {"id"}),
    )


def show_outage(connection: Connection, outage_id: str, now: datetime) -> OutageDetails:
    outage = find_outage(connection, outage_id)
    return OutageDetails(
        **dict(summary_of(connection, outage, now)), reports=_report_views(connection, outage)
    )


def _report_views(connection: Connection, outage: Outage) -> list[ReportView]:
    in_group = trouble_reports.c.outage_id == outage.id
    written = select(*tickets.c["id", "subject", "body"]).select_from(_WITH_TICKETS).where(in_group)
    words = {
        row.id: excerpt(f"{row.subject} — {row.body}".strip(" —")) for row in connection.execute(written)
    }
    sent = select(*outage_messages.c["number", "reporter"]).where(outage_messages.c.outage_id == outage.id)
    told = {tuple(row) for row in connection.execute(sent)}
    theirs = approvals.c.thread_id.in_(select(trouble_reports.c.thread_id).where(in_group))
    pending: dict[str, list[ApprovalRecord]] = defaultdict(list)
    for row in connection.execute(
        select(approvals).where(theirs, approvals.c.status == "pending")
    ).mappings():
        pending[row["thread_id"]].append(ApprovalRecord(**row))
    views, reached = [], set[str]()
    for report in reports_in(connection, outage):
        records = pending[report.thread_id]
        is_security = any(record.kind == "security" for record in records)
        closes = [record.approval_id for record in records if report.settles(record) and not is_security]
        views.append(
            ReportView(
                **report.model_dump(include={"ticket_id", "customer_email", "received_at"}),
                excerpt=words.get(report.ticket_id, ""),
                has_notice=bool(outage.notice) and (outage.notices, report.reporter) in told,
                has_all_clear=(ALL_CLEAR, report.reporter) in told,
                left_out="security"
                if is_security
                else "same_customer"
                if report.reporter in reached
                else None,
                closes=closes,
                stays_open=[record.approval_id for record in records if record.approval_id not in closes],
            )
        )
        if not is_security:
            reached.add(report.reporter)
    return views
