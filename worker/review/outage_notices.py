"""Gives one reporter an outage's notice or its all-clear, in their own thread."""

from datetime import datetime

from sqlalchemy import Connection, select

from infra.actions.consent import close
from infra.actions.store import thread_actions
from infra.conversations.letters import as_typed, within
from infra.conversations.parts import Part, text_of
from infra.outages.model import ALL_CLEAR, Outage, TroubleReport
from infra.outages.store import has_had, load_outage, lock_outages, note_told, report_of
from infra.queues import outbox
from infra.queues.names import PLAN_REPLY, RESUME_TICKET
from infra.queues.outbox import Job
from infra.store import Store
from infra.store.conversation import load_ticket
from infra.store.records import (
    ApprovalRecord,
    Settlement,
    emit_approval_event,
    pending_records,
    row_number,
    unfinished_records,
)
from infra.store.tables import threads
from worker.policy.live import LivePolicy
from worker.policy.model import Policy
from worker.review.resume import transcript_of
from worker.threads.pending_records import update_record
from worker.threads.revisions import add_revision, renderer_for


def tell_reporter(store: Store, policy: LivePolicy, job: Job) -> None:
    outage_id, what = job.subject.split()
    thread_id, now = job.lane or "", store.now()
    with store.write() as connection:
        outbox.finish(connection, job)
        connection.execute(select(threads.c.id).where(threads.c.id == thread_id).with_for_update())
        lock_outages(store, connection)
        outage, report = (
            load_outage(connection, row_number(outage_id, "OUT")),
            report_of(connection, thread_id),
        )
        if outage is None or report is None or report.outage_id != outage.id:
            return  # erased or taken out meanwhile
        if all(record.kind != "security" for record in pending_records(connection, thread_id)):
            _tell(connection, outage, report, what == "all_clear", policy.on(now.date()), now)


def _tell(
    connection: Connection,
    outage: Outage,
    report: TroubleReport,
    is_over: bool,
    policy: Policy,
    now: datetime,
) -> None:
    number, text, author = (
        (ALL_CLEAR, outage.all_clear, outage.resolved_by)
        if is_over
        else (outage.notices, outage.notice, outage.notice_by)
    )
    parts: list[Part] = []
    if not has_had(connection, outage, number, report):
        note_told(connection, outage, number, report)
        parts = within(renderer_for(connection, report.thread_id, policy).frame, as_typed(text or ""))
    settled = [r for r in pending_records(connection, report.thread_id) if is_over and report.settles(r)]
    settled = [_settle(connection, record, outage, parts, now) for record in settled]
    ticket = load_ticket(connection, report.ticket_id)
    if ticket is None or not (parts or settled):
        return
    reason = "outage_resolved" if is_over else "outage_notice"
    transcript, evidence = transcript_of([(r, r.settlement) for r in settled if r.settlement])
    transcript.step(reason, outage_id=outage.outage_id, reviewer=author)
    revision = add_revision(
        connection,
        ticket,
        policy,
        now,
        pending_records(connection, report.thread_id),
        outcome="answer",
        parts=parts,
        reply_origin="reviewer",
        reasons=[reason],
        refund=None,
        evidence=evidence,
        transcript=transcript.entries,
        author=author,
        released=not ticket.arrival.customer_unknown,
    )
    if ticket.arrival.channel and not parts:  # its holding text may still wait to be sent
        outbox.add(connection, PLAN_REPLY, str(revision.id), now, lane=f"replies:{ticket.thread_id}")
    for waiting in unfinished_records(connection, report.thread_id) if settled else ():
        if waiting.settlement:  # a verdict that the report's record kept from the customer
            outbox.add(connection, RESUME_TICKET, waiting.approval_id, now, lane=report.thread_id)


def _settle(
    connection: Connection, record: ApprovalRecord, outage: Outage, parts: list[Part], now: datetime
) -> ApprovalRecord:
    outcome = {
        "status": "approved",
        "reviewer": outage.resolved_by,
        "resolved_at": now,
        "verdict_reason": f"{outage.outage_id} is resolved.",
        "settlement": Settlement(text=text_of(parts), parts=parts, origin="reviewer", send=True),
        "announced": True,
    }
    settled = record.model_copy(update=outcome)
    update_record(connection, record, settled)
    for action in thread_actions(connection, record.thread_id):
        if action.record_id == record.id:
            close(connection, action.id, now)
    emit_approval_event(connection, settled, now)
    return settled
