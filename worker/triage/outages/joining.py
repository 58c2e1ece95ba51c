"""Puts a report into a group, or opens one, in the transaction that decides its ticket."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import Connection, select

from infra.outages.model import STALE_AFTER, Outage, ReportKind, TroubleReport
from infra.outages.store import (
    add_outage,
    change_outage,
    change_reports,
    has_had,
    load_outage,
    lock_outages,
    note_told,
    outages_where,
    queue_announcement,
    queue_telling,
    report_of,
    reports_in,
    save_report,
)
from infra.store import Store
from infra.store.outage_tables import outages, trouble_reports
from worker.actions.stored_facts import InOutage
from worker.gate.risks import silence
from worker.gate.ruling import Ruling
from worker.replies.parts import Notice
from worker.text.encoder import Encoder
from worker.triage.loading import LoadedTicket
from worker.triage.outages.likeness import BARS, comparable, group_around, likeness, vectors_of
from worker.understanding.facts import Facts

_LOOK_BACK = timedelta(hours=3)
_MOST_LOOSE = 200
# Only the first reports say what a group is about, so that it cannot drift to another subject.
_TELLING_REPORTS = 20
_REMEMBERED = timedelta(days=7)


@dataclass(frozen=True)
class Membership:
    outage: Outage
    report: TroubleReport
    fact: InOutage


def find_group(
    store: Store,
    connection: Connection,
    loaded: LoadedTicket,
    facts: Facts,
    report: TroubleReport | None,
    encoder: Encoder | None,
) -> Membership | None:
    """Also stores the report. Lock the thread and the ledger first."""
    if not (report or (loaded.earlier and report_of(connection, loaded.ticket.thread_id))):
        return None
    lock_outages(store, connection)
    now, before = store.now(), report_of(connection, loaded.ticket.thread_id)
    if before and not (silence(facts) or facts.chaser):
        change_reports(connection, [before], has_more=True)
    outage = load_outage(connection, before.outage_id) if before else None
    if before and outage and now - (outage.resolved_at or now) < _REMEMBERED:
        return Membership(outage, before, InOutage(outage_id=outage.outage_id, writes_again=True))
    if report is None or encoder is None or (before and before.taken_out):
        return None
    if loaded.earlier:
        report = report.model_copy(update={"has_more": True})
    save_report(connection, report)
    outage = _join(connection, report, encoder, now)
    if outage is None:
        return None
    is_due = outage.notice and not has_had(connection, outage, outage.notices, report)
    notice = Notice(outage.notice or "", outage.notice_by or "") if is_due else None
    fact = InOutage(outage_id=outage.outage_id, has_more=report.has_more, notice=notice)
    return Membership(outage, report, fact)


def see_to_notice(connection: Connection, member: Membership, ruling: Ruling, now: datetime) -> None:
    """A notice that is due has gone into the reply, or else follows it."""
    if "outage_notice" in ruling.reasons:
        note_told(connection, member.outage, member.outage.notices, member.report)
    elif member.fact.notice:
        queue_telling(connection, member.outage, "notice", [member.report], now)


def _join(connection: Connection, report: TroubleReport, encoder: Encoder, now: datetime) -> Outage | None:
    joining = [report]
    outage = _likest(connection, joining, report.kind, encoder, now)
    if outage is None:
        if not (joining := group_around(report, _loose_reports(connection, report))):
            return None
        # Those who word an open outage in another way must not make a second group of it.
        outage = _likest(connection, joining, "fault", encoder, now)
    if outage is None:
        outage = add_outage(connection, Outage(opened_at=now, touched_at=now))
        queue_announcement(connection, outage, "opened", now)
    change_reports(connection, joining, outage_id=outage.id)
    if outage.notice:
        queue_telling(connection, outage, "notice", joining[1:], now)
    latest = max(report.received_at, outage.last_report_at or report.received_at)
    return change_outage(connection, outage, last_report_at=latest)


def _likest(
    connection: Connection, reports: list[TroubleReport], kind: ReportKind, encoder: Encoder, now: datetime
) -> Outage | None:
    new, found = reports[0], []
    for outage in outages_where(connection, outages.c.resolved_at.is_(None)):
        apart = abs(new.received_at - (outage.last_report_at or new.received_at))
        if outage.state(now) != "open" or apart > STALE_AFTER:
            continue
        # Once the reports have stopped and nobody has confirmed it, sounding like an outage says little.
        bar = BARS["fault" if kind == "outage" and apart > _LOOK_BACK and not outage.notice else kind]
        if members := comparable(reports_in(connection, outage, _TELLING_REPORTS), new):
            found.append((likeness(reports, vectors_of(members)) - bar, outage))
        if outage.description:
            found.append((likeness(reports, encoder.encode([outage.description])) - bar, outage))
    margin, likest = max(found, key=lambda each: each[0], default=(0, None))
    return likest if margin >= 0 else None


def _loose_reports(connection: Connection, new: TroubleReport) -> list[TroubleReport]:
    report = trouble_reports.c
    near = report.received_at.between(new.received_at - _LOOK_BACK, new.received_at + _LOOK_BACK)
    loose = select(trouble_reports).where(
        report.outage_id.is_(None), near, ~report.taken_out, report.thread_id != new.thread_id
    )
    rows = connection.execute(loose.order_by(report.received_at.desc()).limit(_MOST_LOOSE))
    return comparable([TroubleReport(**row) for row in rows.mappings()], new)
