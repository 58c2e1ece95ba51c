"""The fifth step: writes a ruling down. All of it happens inside the caller's one transaction."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import Connection, bindparam, insert, update

from infra.contracts import TicketDecidedEvent
from infra.queues import outbox
from infra.queues.names import PLAN_REPLY
from infra.store.conversation import StoredDecision, StoredTicket
from infra.store.events import emit, new_event_id
from infra.store.ledger import LedgerRow, emit_refund_event, save_row
from infra.store.records import ApprovalRecord
from infra.store.tables import decisions, threads
from worker.agent.gathering import Gathered
from worker.composing import Reply
from worker.context import ThreadContext
from worker.gate.findings import Step
from worker.gate.input import GateInput, StoredFacts
from worker.gate.ruling import Ruling
from worker.loading import LoadedTicket
from worker.pending_records import write_records
from worker.transcript import Evidence, Transcript, evidence_of
from worker.understanding.model import Understanding

_ADD_DECISION = insert(decisions).returning(decisions.c.id)
_UPDATE_THREAD = update(threads).where(threads.c.id == bindparam("thread_id"))
_ORDERS_KEPT = 20


def record(
    connection: Connection,
    loaded: LoadedTicket,
    gathered: Gathered,
    given: GateInput,
    ruling: Ruling,
    reply: Reply,
    pending: list[ApprovalRecord],
) -> None:
    """Saves the ledger, the pending records, the thread's memory and the decision, with their events."""
    ticket, run = loaded.ticket, gathered.run
    ruling = _write_ledger(connection, given, ruling)
    pending = write_records(connection, loaded, gathered, given, ruling, reply, pending)
    context = ruling.context.but(first_name=gathered.understanding.first_name or given.context.first_name)
    if context != given.context:
        write_context(connection, ticket.thread_id, context)
    approval_ids = [record.approval_id for record in pending]
    evidence = {ref: copy for source in ruling.sources for ref, copy in evidence_of(source).items()}
    own_failure = next(
        (why for why in ("worker_crashed", "orders_unavailable") if why in ruling.reasons), None
    )
    decision = StoredDecision(
        ticket_id=ticket.id,
        revision=1,
        thread_id=ticket.thread_id,
        intent=ruling.intent,
        category=ruling.category,
        priority=ruling.priority,
        outcome=ruling.outcome,
        reply=reply.text,
        reply_origin=reply.origin,
        reasons=list(ruling.reasons),
        approval_ids=approval_ids,
        refund=ruling.refund and ruling.refund.summary(),
        evidence=evidence,
        transcript=_transcript(gathered, ruling, evidence, approval_ids),
        situation=_snapshot(given.stored, evidence),
        suggestion=gathered.own_words,
        failure_class=gathered.advice.failure or own_failure,
        policy_version=given.policy.version,
        policy_digest=given.policy.digest,
        model=gathered.model,
        model_calls=run.model_calls,
        input_tokens=run.input_tokens,
        output_tokens=run.output_tokens,
        decided_at=given.stored.now,
        language=reply.language,
        suggested=list(reply.suggested),
        team=ruling.team,
        tags=list(ruling.tags),
    )
    write_decision(connection, decision, ticket)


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


def _write_ledger(connection: Connection, given: GateInput, ruling: Ruling) -> Ruling:
    """Returns the ruling with its new rows' ids, and with its offers in the thread's memory."""
    saved = [save_row(connection, row) for row in ruling.changed]

    def as_saved(row: LedgerRow) -> LedgerRow:
        return saved[ruling.changed.index(row)] if row in ruling.changed else row

    requested = [row for row in saved if row.state == "requested"]
    for row in requested:
        emit_refund_event(connection, "refund.requested", row, given.stored.now)
    steps = [Step("refund_request_create", {"refund_id": r.refund_id, "amount": r.money}) for r in requested]
    offers = {row.id: row.amount for row in map(as_saved, ruling.offered)}
    context = ruling.context
    return replace(
        ruling,
        changed=saved,
        refund=ruling.refund and as_saved(ruling.refund),
        steps=[*ruling.steps, *steps],
        sources=[*ruling.sources, *requested],
        context=context.but(offers=context.offers | offers, last_offers=tuple(offers)) if offers else context,
    )


def _transcript(
    gathered: Gathered, ruling: Ruling, evidence: Evidence, approval_ids: Sequence[str]
) -> list[dict[str, object]]:
    transcript = Transcript()
    transcript.step("screen", **_summary(gathered.understanding))
    transcript.entries += gathered.run.transcript.entries
    for step in ruling.steps:
        transcript.step(step.name, **step.data)
    gate = {"outcome": ruling.outcome, "reasons": ruling.reasons, "evidence": list(evidence)}
    transcript.step("approval_gate", **gate, approval_ids=approval_ids)
    return transcript.entries


def _summary(understanding: Understanding) -> dict[str, object]:
    facts = understanding.facts
    flags = [*sorted(facts.risks), *(name for name, value in facts if value is True)]
    return {
        "intent": facts.intent,
        "language": facts.language,
        "flags": [*flags, *["lexical_fallback"] * understanding.degraded],
        "reader": "llm" if understanding.reading.by_llm else "builtin",
        "asks": list(facts.asks),
        "stance": facts.stance,
        "order_ids": list(understanding.order_mentions),
        "amounts": [" or ".join(map(str, figure.readings)) for figure in facts.figures],
    }


def _snapshot(stored: StoredFacts, evidence: Evidence) -> object:
    """A customer's whole order history would swell every decision, so only the cited and the latest stay."""
    if len(stored.orders) > _ORDERS_KEPT:
        latest = sorted(stored.orders, key=lambda order: order.placed_at)[-_ORDERS_KEPT:]
        kept = [order for order in stored.orders if order in latest or f"order:{order.order_id}" in evidence]
        stored = stored.model_copy(update={"orders": kept})
    return stored.model_dump(mode="json", exclude_defaults=True)
