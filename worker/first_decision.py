"""Puts a run's findings together as the decision that is stored."""

from dataclasses import dataclass, field, fields

from infra.contracts import Order
from infra.store.conversation import StoredDecision, StoredTicket
from worker.agent.loop import LoopRun
from worker.deps import WorkerDeps
from worker.gate.case import Advice, Case, Situation
from worker.gate.ruling import Ruling
from worker.policy.model import Clause, Policy
from worker.understanding.findings import Extraction, Meaning, Screen

_ORDERS_KEPT = 20


@dataclass
class Work:
    """What is known before the committing transaction."""

    ticket: StoredTicket
    ticket_ids: list[str]
    policy: Policy
    orders: list[Order] | None = field(default_factory=list)
    """None while the order system is down."""
    screen: Screen = field(default_factory=lambda: Screen(Meaning(), Extraction()))
    answers: list[Clause] = field(default_factory=list)
    advice: Advice = field(default_factory=Advice)
    run: LoopRun = field(default_factory=LoopRun)
    crashed: bool = False


def first_decision(
    work: Work, case: Case, ruling: Ruling, approval_ids: list[str], deps: WorkerDeps
) -> StoredDecision:
    gate = {"outcome": ruling.outcome, "reasons": ruling.reasons, "evidence": list(ruling.evidence)}
    ruling.transcript.step("approval_gate", **gate, approval_ids=approval_ids)
    screened = {
        "type": "step",
        "name": "screen",
        "data": _summary(work.screen, deps.reader.classifier.degraded),
    }
    own_failure = "worker_crashed" if work.crashed else "orders_unavailable"
    return StoredDecision(
        ticket_id=work.ticket.id,
        revision=1,
        thread_id=work.ticket.thread_id,
        intent=ruling.intent,
        priority=ruling.priority,
        outcome=ruling.outcome,
        reply=ruling.reply,
        reply_origin=ruling.reply_origin,
        reasons=ruling.reasons,
        approval_ids=approval_ids,
        refund=ruling.refund and ruling.refund.summary(),
        evidence=ruling.evidence,
        transcript=[screened, *work.run.transcript.entries, *ruling.transcript.entries],
        situation=_snapshot(case.situation, ruling),
        suggestion=work.advice.prose,
        failure_class=work.advice.failure or (own_failure if own_failure in ruling.reasons else None),
        policy_version=work.policy.version,
        policy_digest=work.policy.digest,
        model=deps.model.name,
        model_calls=work.run.model_calls,
        input_tokens=work.run.input_tokens,
        output_tokens=work.run.output_tokens,
        decided_at=case.situation.now,
    )


def _summary(screen: Screen, degraded: bool) -> dict[str, object]:
    meaning, found = screen.meaning, screen.found
    flags = [
        field.name for part in (meaning, found) for field in fields(part) if getattr(part, field.name) is True
    ]
    return {
        "intent": meaning.intent,
        "language": found.language,
        "flags": [*flags, *(["lexical_fallback"] if degraded else [])],
        "stance": found.stance,
        "order_ids": [*found.order_ids, *found.other_order_ids],
        "amounts": [" or ".join(map(str, amount.readings)) for amount in found.amounts],
    }


def _snapshot(situation: Situation, ruling: Ruling) -> object:
    """A customer's whole order history would swell every decision, so only the cited and the latest stay."""
    if len(situation.orders) > _ORDERS_KEPT:
        latest = sorted(situation.orders, key=lambda order: order.placed_at)[-_ORDERS_KEPT:]
        kept = [o for o in situation.orders if o in latest or f"order:{o.order_id}" in ruling.evidence]
        situation = situation.model_copy(update={"orders": kept})
    return situation.model_dump(mode="json", exclude_defaults=True)
