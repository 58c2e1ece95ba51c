"""The fifth step: writes a ruling down. All of it happens inside the caller's one transaction."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import Connection

from infra.actions.consent import close
from infra.actions.model import Action
from infra.actions.offers import with_ids
from infra.actions.procedures import PROCEDURE, summary_of
from infra.actions.store import action_of_refund, propose, thread_actions
from infra.contracts import ActionSummary
from infra.conversations.log import bearing_on_ticket, message_of_ticket
from infra.store.conversation import StoredDecision
from infra.store.ledger import save_row
from infra.store.records import ApprovalRecord
from worker.actions.mechanism import agree
from worker.actions.stored_facts import StoredFacts
from worker.agent.gathering import Gathered
from worker.gate.findings import Step
from worker.gate.input import GateInput
from worker.gate.ruling import Ruling
from worker.replies.parts import Notice, Offer
from worker.replies.transcript import Evidence, Transcript, evidence_of
from worker.threads.decisions import write_context, write_decision
from worker.triage.composing import Reply
from worker.triage.holding import write_records
from worker.triage.loading import LoadedTicket
from worker.understanding.message import Understanding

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
    """Saves the ledger, actions, pending records, memory, decision and reply, with their events."""
    ticket, run = loaded.ticket, gathered.run
    ruling = _write_ledger(connection, ruling)
    _write_answers(connection, given, ruling)
    parts = with_ids(reply.parts, _write_offers(connection, ruling))
    pending = write_records(connection, loaded, gathered, given, ruling, reply, pending)
    context = ruling.context.but(first_name=gathered.understanding.first_name or given.context.first_name)
    if context != given.context:
        write_context(connection, ticket.thread_id, context)
    approval_ids = [record.approval_id for record in pending]
    evidence = {ref: copy for source in ruling.sources for ref, copy in evidence_of(source).items()}
    own_failure = next(
        (why for why in ("worker_crashed", "orders_unavailable") if why in ruling.reasons), None
    )
    # A person wrote it for just this, and a reply that holds it says nothing else unread.
    notice = next((part for part in ruling.parts if isinstance(part, Notice)), None)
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
        action=_procedure_in(connection, given, ruling),
        evidence=evidence,
        transcript=_transcript(gathered, ruling, evidence, approval_ids),
        situation=_snapshot(given.stored, evidence),
        suggestion=gathered.own_words,
        failure_class=gathered.choices.failure or own_failure,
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
        author=notice.author if notice else None,
        released=notice is not None,
    )
    write_decision(connection, decision, ticket, parts, given.policy)


def _write_ledger(connection: Connection, ruling: Ruling) -> Ruling:
    """Returns the ruling with its new rows' ids. Only running its action sends a row to billing."""
    requested = [row for row in ruling.changed if row.state == "requested"]
    saved = [row if row in requested else save_row(connection, row) for row in ruling.changed]
    steps = [Step("refund_request_create", {"refund_id": r.refund_id, "amount": r.money}) for r in requested]
    row = ruling.refund
    return replace(
        ruling,
        changed=saved,
        refund=saved[ruling.changed.index(row)] if row in ruling.changed else row,
        steps=[*ruling.steps, *steps],
        sources=[*ruling.sources, *requested],
    )


def _write_answers(connection: Connection, given: GateInput, ruling: Ruling) -> None:
    envelope = given.envelope
    for action in ruling.declined:
        close(connection, action.id, given.stored.now)
    for yes in ruling.agreed:
        log = bearing_on_ticket(connection, envelope.thread_id, envelope.ticket_id)
        message = message_of_ticket(log, envelope.ticket_id)
        agree(connection, yes.action, message, given.records, envelope.thread_id, doubted=yes.say is None)


def _write_offers(connection: Connection, ruling: Ruling) -> list[Action]:
    """The actions that the reply offers, as they are saved. A refund's was saved with its row."""
    saved, new_rows = [], [row for row in ruling.changed if row.is_offered]
    for action in (part.action for part in ruling.parts if isinstance(part, Offer) and not part.action.id):
        if action.kind != "refund":
            saved.append(propose(connection, action))
            continue
        row_id = action.refund_id or next(r.id for r in new_rows if r.action().digest == action.digest)
        saved += filter(None, [action_of_refund(connection, row_id)])
    return saved


def _procedure_in(connection: Connection, given: GateInput, ruling: Ruling) -> ActionSummary | None:
    """The one that the ruling offers, holds, agrees to or closes, as it is now stored."""
    named = [
        *(part.action for part in ruling.parts if isinstance(part, Offer)),
        *(hold.action for hold in ruling.holds if hold.action),
        *(yes.action for yes in ruling.agreed),
        *ruling.declined,
    ]
    digest = next((action.digest for action in named if action.kind == PROCEDURE), None)
    stored = thread_actions(connection, given.envelope.thread_id) if digest else []
    return summary_of(next((action for action in reversed(stored) if action.digest == digest), None))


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
