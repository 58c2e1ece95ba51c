"""Opens a pending record for each kind of hold, and adds to those that the thread already has."""

from collections.abc import Callable
from functools import partial

from sqlalchemy import Connection

from infra.contracts import ApprovalKind
from infra.conversations.parts import text_of
from infra.privacy.masking import mask_secrets
from infra.store.conversation import ids_up_to
from infra.store.records import ApprovalRecord
from worker.actions.handover import handover_for
from worker.actions.holds import Hold
from worker.agent.gathering import Gathered
from worker.gate.input import GateInput
from worker.gate.risks import RISK_OF
from worker.gate.ruling import Ruling
from worker.threads.bound_facts import gather_facts
from worker.threads.pending_records import open_record, put_on_record, update_record
from worker.triage.composing import Reply
from worker.triage.loading import LoadedTicket

_QUOTE_LENGTH = 300
_QUESTION_LENGTH = 1000
_MOST_QUESTIONS = 10


def write_records(
    connection: Connection,
    loaded: LoadedTicket,
    gathered: Gathered,
    given: GateInput,
    ruling: Ruling,
    reply: Reply,
    pending: list[ApprovalRecord],
) -> list[ApprovalRecord]:
    """Returns all of the thread's records that are then pending."""
    ticket, records = loaded.ticket, {record.kind: record for record in pending}
    for kind in dict.fromkeys([*records, *(hold.record for hold in ruling.holds)]):
        before = records.get(kind)
        record = _amended(before or _blank(given, kind), given, ruling, partial(_note, gathered, loaded))
        if any(hold.record == kind for hold in ruling.holds):
            record = _with_help(record, gathered, reply, ruling)
        if before is None:
            ticket_ids = ids_up_to(connection, ticket.thread_id, ticket.id) if loaded.earlier else [ticket.id]
            ledger = list({row.id: row for row in (*given.stored.ledger, *ruling.changed)}.values())
            facts = gather_facts(
                ticket_ids, given.order(record.order_id or ""), ledger, record.refund_id, given.policy
            )
            record = open_record(connection, record.model_copy(update={"opening_facts": facts}))
        else:
            update_record(connection, before, record)
        own = [hold.action or handover_for(record) for hold in ruling.holds if hold.record == kind]
        for action in {action.digest: action for action in own}.values():
            put_on_record(connection, action, record)
        records[kind] = record
    return list(records.values())


def _blank(given: GateInput, kind: ApprovalKind) -> ApprovalRecord:
    return ApprovalRecord(
        id=0,
        kind=kind,
        ticket_id=given.envelope.ticket_id,
        thread_id=given.envelope.thread_id,
        customer_email=given.envelope.customer_email,
        priority="P2",
        reasons=[],
        notes=[],
        opening_facts={},
        created_at=given.stored.now,
    )


def _amended(
    record: ApprovalRecord, given: GateInput, ruling: Ruling, note: Callable[[Hold], str]
) -> ApprovalRecord:
    # "No article answers this" says nothing new about a thread that a person already has.
    holds = [
        hold
        for hold in ruling.holds
        if hold.record == record.kind and not (record.id and given.held and hold.reason == "no_clause")
    ]
    changes: dict[str, object] = {
        "priority": min([record.priority, ruling.least_priority, *(hold.priority for hold in holds)]),
        "reasons": list(dict.fromkeys([*record.reasons, *(hold.reason for hold in holds)])),
        "notes": list(dict.fromkeys([*record.notes, *map(note, holds)])),
        "team": record.team or ruling.team,
        "tags": list(dict.fromkeys([*record.tags, *ruling.tags])),
    }
    stake, row = ruling.stake, ruling.refund
    if stake and record.kind != "security" and (stake.order_id or not record.order_id):
        # What has gone to billing is no longer the reviewer's to grant.
        asked = None if row and row.state == "requested" and row in ruling.changed else stake.asked
        changes |= {"order_id": stake.order_id, "currency": stake.currency, "asked": asked}
        if row and (record.kind == "refund" or row.state in ("quoted", "approved")):
            changes["refund_id"] = row.id
    if record.id and given.facts.chaser and not holds:
        facts = record.opening_facts
        changes["opening_facts"] = {**facts, "tickets": [*facts["tickets"], given.envelope.ticket_id]}
    return record.model_copy(update=changes)


def _note(gathered: Gathered, loaded: LoadedTicket, hold: Hold) -> str:
    """The rules see no text, so the words behind a hold are added here."""
    if hold.is_remark:
        return hold.note
    understanding, words = gathered.understanding, ""
    if hold.reason == "model_requested":
        words = gathered.escalations.get(hold.kind, "")
    elif hold.reason == "not_helped":
        sent = next((text for speaker, text in reversed(loaded.history) if speaker == "support"), "")
        return f"{hold.note} We sent: “{' '.join(sent.split())[:_QUESTION_LENGTH]}”" if sent else hold.note
    elif hold.reason in RISK_OF:
        words = understanding.risk_words.get(RISK_OF[hold.reason], "")
    return f"{hold.note.removesuffix('.')}: “{mask_secrets(words)[:_QUOTE_LENGTH]}”" if words else hold.note


def _with_help(record: ApprovalRecord, gathered: Gathered, reply: Reply, ruling: Ruling) -> ApprovalRecord:
    """A later message does not replace the draft for an earlier one, which still has no answer."""
    is_open = any(hold.reason == "no_clause" for hold in ruling.holds)
    asked = [
        mask_secrets(ask.quote)[:_QUESTION_LENGTH] for ask in gathered.understanding.questions if is_open
    ]
    takes_draft = reply.draft and record.kind == "handover" and not record.draft
    help_given = {
        **({"draft": text_of(reply.draft), "draft_parts": list(reply.draft)} if takes_draft else {}),
        "summary": gathered.summary or record.summary,
        "suggested": record.suggested or list(reply.suggested),
        "questions": list(dict.fromkeys([*record.questions, *asked]))[:_MOST_QUESTIONS],
    }
    return record.model_copy(update=help_given)
