"""Writes a ruling down. All of it happens inside the caller's one transaction."""

from datetime import datetime

from sqlalchemy import Connection, bindparam, insert, update

from infra.contracts import ApprovalKind, TicketDecidedEvent
from infra.queues import outbox
from infra.queues.names import OPEN_APPROVAL, PLAN_REPLY
from infra.store.conversation import StoredDecision, StoredTicket
from infra.store.events import emit, new_event_id
from infra.store.ledger import LedgerRow, emit_refund_event, save_row
from infra.store.records import ApprovalRecord, emit_approval_event
from infra.store.tables import approvals, decisions, threads
from worker.context import ThreadContext
from worker.gate.case import Case
from worker.gate.ruling import Ruling
from worker.review.facts import gather_facts
from worker.transcript import evidence_of

_ADD_DECISION = insert(decisions).returning(decisions.c.id)
_ADD_RECORD = insert(approvals).returning(approvals.c.id)
_UPDATE_RECORD = update(approvals).where(approvals.c.id == bindparam("record_id"))
_UPDATE_THREAD = update(threads).where(threads.c.id == bindparam("thread_id"))


def write_ledger(connection: Connection, case: Case, ruling: Ruling) -> list[LedgerRow]:
    """Returns the ledger as the ruling leaves it."""
    ledger = {row.id: row for row in case.situation.ledger}
    for closed in (*ruling.withdrawn, *(row.but(state="withdrawn") for row in ruling.replaced)):
        ledger[closed.id] = save_row(connection, closed)
    if (row := ruling.refund) and row != ledger.get(row.id):
        saved = ruling.refund = save_row(connection, row)
        ledger[saved.id] = saved
        ruling.offered = [saved if offer is row else offer for offer in ruling.offered]
        if saved.state == "requested":
            ruling.transcript.step("refund_request_create", refund_id=saved.refund_id, amount=saved.money)
            ruling.evidence |= evidence_of(saved)
            emit_refund_event(connection, "refund.requested", saved, case.situation.now)
    ruling.refund = ruling.refund or next(iter(ruling.withdrawn), None)
    ruling.context.offers = ruling.context.offers | {row.id: row.amount for row in ruling.offered}
    return list(ledger.values())


def write_records(
    connection: Connection,
    case: Case,
    ruling: Ruling,
    pending: list[ApprovalRecord],
    ledger: list[LedgerRow],
    ticket_ids: list[str],
) -> list[ApprovalRecord]:
    """Opens a record for each new kind of hold, and adds to the others. Returns all that are pending."""
    records = {record.kind: record for record in pending}
    for kind in dict.fromkeys([*records, *(hold.record for hold in ruling.holds)]):
        before = records.get(kind)
        record = _amended(before or _blank_record(case, kind), case, ruling)
        if before is None:
            order = case.order(record.order_id or "")
            facts = gather_facts(ticket_ids, order, ledger, record.refund_id, case.policy)
            record = _open(connection, record.model_copy(update={"opening_facts": facts}))
        elif record != before:
            values = {name: value for name, value in record if value != getattr(before, name)}
            connection.execute(_UPDATE_RECORD, {**values, "record_id": record.id})
        records[kind] = record
    return list(records.values())


def write_context(connection: Connection, thread_id: str, context: ThreadContext) -> None:
    stored = context.model_dump(mode="json", exclude_defaults=True)
    connection.execute(_UPDATE_THREAD, {"thread_id": thread_id, "context": stored})


def write_decision(connection: Connection, decision: StoredDecision, ticket: StoredTicket) -> None:
    data, now = decision.data(), decision.decided_at
    closing = data.model_dump(mode="json", include={"decision", "outcome", "reasons", "approval_ids"})
    transcript = [*decision.transcript, {"type": "decision", "name": decision.outcome, "data": closing}]
    row = {name: value for name, value in decision if name != "id"} | {"transcript": transcript}
    decision_id = connection.execute(_ADD_DECISION, row).scalar_one()
    emit(connection, TicketDecidedEvent(id=new_event_id(), subject=ticket.id, time=now, data=data))
    if ticket.arrival.channel and decision.reply:
        outbox.add(connection, PLAN_REPLY, str(decision_id), now, lane=f"replies:{ticket.thread_id}")


def _blank_record(case: Case, kind: ApprovalKind) -> ApprovalRecord:
    return ApprovalRecord(
        id=0,
        kind=kind,
        ticket_id=case.ticket.id,
        thread_id=case.ticket.thread_id,
        customer_email=case.ticket.customer_email,
        priority="P2",
        reasons=[],
        notes=[],
        opening_facts={},
        created_at=case.situation.now,
    )


def _amended(record: ApprovalRecord, case: Case, ruling: Ruling) -> ApprovalRecord:
    # "No clause answers this" says nothing new about a thread that a person already has.
    holds = [
        hold
        for hold in ruling.holds
        if hold.record == record.kind and not (record.id and hold.reason in ("no_clause", "screen_unsure"))
    ]
    changes: dict[str, object] = {
        "priority": min([record.priority, case.advice.priority, *(hold.priority for hold in holds)]),
        "reasons": list(dict.fromkeys([*record.reasons, *(hold.reason for hold in holds)])),
        "notes": list(dict.fromkeys([*record.notes, *(hold.note for hold in holds)])),
    }
    stake, row = ruling.stake, ruling.refund
    if stake and record.kind != "security" and (stake.order_id or not record.order_id):
        changes |= {"order_id": stake.order_id, "currency": stake.currency, "asked": stake.asked}
        if row and (record.kind == "refund" or row.state in ("quoted", "approved")):
            changes["refund_id"] = row.id
    if record.id and case.screen.found.chaser_only and not holds:
        facts = record.opening_facts
        changes["opening_facts"] = {**facts, "tickets": [*facts["tickets"], case.ticket.id]}
    return record.model_copy(update=changes)


def _open(connection: Connection, record: ApprovalRecord) -> ApprovalRecord:
    now: datetime = record.created_at
    record_id = connection.execute(_ADD_RECORD, record.model_dump(exclude={"id"})).scalar_one()
    record = record.model_copy(update={"id": record_id})
    emit_approval_event(connection, record, now)
    priority = outbox.URGENT if record.priority == "P0" else outbox.ORDINARY
    outbox.add(connection, OPEN_APPROVAL, record.approval_id, now, priority=priority)
    return record
