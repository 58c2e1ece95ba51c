"""What an action brings about with no ticket in hand: a record for a person, or word to the customer."""

from sqlalchemy import Connection

from infra.actions.model import Action
from infra.actions.procedures import summary_of
from infra.actions.store import thread_actions
from infra.reasons import HoldReason
from infra.store.conversation import StoredDecision, StoredTicket, thread_decisions, thread_tickets
from infra.store.records import ApprovalRecord, pending_records
from worker.actions.handover import handover_for
from worker.actions.kinds import KINDS
from worker.actions.stored_facts import Records
from worker.replies.parts import Template
from worker.replies.transcript import Transcript
from worker.threads.bound_facts import gather_facts
from worker.threads.pending_records import open_record, put_on_record, update_record
from worker.threads.revisions import add_revision, renderer_for


def announce(connection: Connection, action: Action, records: Records, problem: str | None) -> None:
    """Tells the customer that it is done. With a `problem`, a person gets it instead. Lock the thread."""
    now, thread_id = records.stored.now, action.thread_id
    last = thread_decisions(connection, thread_id)[-1]
    ticket = next(each for each in thread_tickets(connection, thread_id) if each.id == last.ticket_id)
    reason: HoldReason = "action_review" if action.state == "waiting" else "action_failed"
    if problem:
        record = record_with(connection, ticket, records, reason, problem)
        can_be_approved = action.state == "waiting" and not action.refund_id
        put_on_record(connection, action if can_be_approved else handover_for(record), record)
    put_before_a_reviewer(connection, ticket, records)
    said = [Template("holding_handover")] if problem else KINDS[action.kind].describe(action, records)
    renderer = renderer_for(connection, thread_id, records.policy, records.stored.orders)
    transcript, row = Transcript(), records.row_of(action)
    transcript.step("action", action_id=action.action_id, kind=action.kind, state=action.state)
    add_revision(
        connection,
        ticket,
        records.policy,
        now,
        pending_records(connection, thread_id),
        outcome="answer",
        parts=renderer.letter(said) if said else [],
        reply_origin="policy",
        reasons=[reason if problem else "action_done"],
        refund=row and row.summary(),
        action=summary_of(action),
        evidence={},
        transcript=transcript.entries,
    )


def put_before_a_reviewer(
    connection: Connection, ticket: StoredTicket, records: Records, like: ApprovalRecord | None = None
) -> None:
    """Gives a record to each action that waits only for a reviewer and has none, so that none is lost.

    A new record has the priority, team and assignee of `like`.
    """
    pending = {record.id for record in pending_records(connection, ticket.thread_id)}
    for action in thread_actions(connection, ticket.thread_id):
        is_due = action.state == "waiting" and action.lacks == ["reviewer"] and action.blocks == "nothing"
        if is_due and not action.refund_id and action.record_id not in pending:
            reason, note = KINDS[action.kind].reason, action.note or action.action_id
            put_on_record(connection, action, record_with(connection, ticket, records, reason, note, like))


def record_with(
    connection: Connection,
    ticket: StoredTicket,
    records: Records,
    reason: HoldReason,
    note: str,
    like: ApprovalRecord | StoredDecision | None = None,
) -> ApprovalRecord:
    """The thread's handover record with this added, or a new one."""
    for before in pending_records(connection, ticket.thread_id):
        if before.kind == "handover":
            reasons, notes = dict.fromkeys([*before.reasons, reason]), dict.fromkeys([*before.notes, note])
            record = before.model_copy(update={"reasons": list(reasons), "notes": list(notes)})
            update_record(connection, before, record)
            return record
    messages = [each.id for each in thread_tickets(connection, ticket.thread_id)]
    record = ApprovalRecord(
        id=0,
        kind="handover",
        ticket_id=ticket.id,
        thread_id=ticket.thread_id,
        customer_email=ticket.customer_email,
        reasons=[reason],
        notes=[note],
        opening_facts=gather_facts(messages, None, [], None, records.policy),
        created_at=records.stored.now,
        **(like.model_dump(include={"priority", "team", "tags", "assignee"}) if like else {"priority": "P1"}),
    )
    return open_record(connection, record)
