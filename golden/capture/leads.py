"""What could become a case: reports, and the verdicts in which a reviewer corrected the agent."""

from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import Connection, select

from infra.errors import Refused
from infra.store.records import ApprovalRecord, load_record
from infra.store.reports import CANNOT_TELL, Correction, Report, load_report, reports_since
from infra.store.tables import approvals


@dataclass(frozen=True)
class Lead:
    id: str
    ticket_id: str
    revision: int
    person: str
    broken_condition: str
    known_then: str = CANNOT_TELL
    shown_at: str = CANNOT_TELL
    correction: Correction = field(default_factory=Correction)
    is_mistake: bool = True
    """False for a decision that is kept as it is, so that it stays so."""


def recent_leads(connection: Connection, since: datetime) -> list[Lead]:
    settled = select(approvals).where(approvals.c.resolved_at >= since).order_by(approvals.c.resolved_at)
    records = (ApprovalRecord(**row) for row in connection.execute(settled).mappings())
    return [*map(_of_report, reports_since(connection, since)), *filter(None, map(_of_verdict, records))]


def find_lead(connection: Connection, lead_id: str) -> Lead:
    if report := load_report(connection, lead_id):
        return _of_report(report)
    if (record := load_record(connection, lead_id)) and (lead := _of_verdict(record)):
        return lead
    raise Refused(
        f"{lead_id} is neither a report nor an edited or rejected record; `golden capture` lists them"
    )


def _of_report(report: Report) -> Lead:
    return Lead(
        id=report.report_id,
        ticket_id=report.ticket_id,
        revision=report.revision,
        person=report.reporter,
        broken_condition=report.broken_condition,
        known_then=report.known_then,
        shown_at=report.shown_at,
        correction=Correction.of(report.should_say, report.never_say, report.right_outcome),
    )


def _of_verdict(record: ApprovalRecord) -> Lead | None:
    if record.status == "rejected":
        what = f"Rejected: {record.verdict_reason}"
    elif record.granted and record.asked and record.granted != record.asked:
        what = "The reviewer granted another amount."
    # A security record can only be settled in the reviewer's own words, so those are no edit.
    elif record.settlement and record.settlement.origin == "reviewer" and record.kind != "security":
        what = f"The reviewer wrote: {record.settlement.own_words}"
    else:
        return None
    return Lead(record.approval_id, record.ticket_id, 1, record.reviewer or "", what)
