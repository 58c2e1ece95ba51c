"""Replays stored tickets through the gate under a draft policy. It calls no LLM and writes nothing."""

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import datetime
from decimal import Decimal

from pydantic import BaseModel
from sqlalchemy import select

from golden.capture.recorded import Recorded
from golden.running.run import StaleCase
from infra.contracts import Outcome, Priority
from infra.contracts.money import from_minor
from infra.conversations.parts import BREAK
from infra.links import without_tokens
from infra.store import Store
from infra.store.conversation import StoredDecision
from infra.store.tables import decisions
from worker.gate.decide import decide
from worker.gate.input import GateInput
from worker.knowledge.library import Library
from worker.policy.model import Policy
from worker.procedures.likeness import likeliest
from worker.triage.composing import compose
from worker.triage.steps import understand_and_gather
from worker.understanding.reader import Reader

_BATCH = 200
_NO_PROCEDURE = ("security", "outage", "refund", "bug")


class Side(BaseModel):
    outcome: Outcome
    reasons: list[str]
    held: bool
    """The ticket is new work for a reviewer."""
    reply: str
    priority: Priority
    team: str | None
    tags: list[str]
    amount: Decimal | None
    currency: str | None

    def differs_from(self, other: "Side") -> bool:
        routed = (self.priority, self.team, self.tags) != (other.priority, other.team, other.tags)
        return (
            routed
            or self.outcome != other.outcome
            or (not self.held and set(self.reasons) != set(other.reasons))
        )


class Flip(BaseModel):
    ticket_id: str
    before: Side
    after: Side

    @property
    def money(self) -> tuple[str, Decimal] | None:
        return next(
            ((s.currency, s.amount) for s in (self.after, self.before) if s.currency and s.amount), None
        )


class Taken(BaseModel):
    """A past ticket that asks for one of the draft's new or changed procedures."""

    ticket_id: str
    subject: str
    procedure: str
    outcome: Outcome
    """What was decided then."""


class Preview(BaseModel):
    draft_version: str
    against: str
    replayed: int = 0
    not_replayed: int = 0
    reworded: int = 0
    held_before: int = 0
    held_after: int = 0
    flips: list[Flip] = []
    taken: list[Taken] = []
    money: dict[str, Decimal] = {}
    """What the flipped tickets have at stake, by currency."""
    stale_cases: tuple[StaleCase, ...] = ()


def first_decisions(store: Store, since: datetime) -> list[int]:
    wanted = select(decisions.c.id).where(decisions.c.decided_at >= since, decisions.c.revision == 1)
    with store.read() as connection:
        return sorted(connection.scalars(wanted))


def preview(
    store: Store,
    decision_ids: list[int],
    reader: Reader,
    library: Library,
    current: Policy,
    draft: Policy,
    advance: Callable[[], None],
) -> Preview:
    # Replaying both sides keeps changes of code out of the result. An edit made in place has no other side.
    in_place = current.digest == draft.digest
    result = Preview(
        draft_version=draft.version, against="what was decided" if in_place else "the policy in use"
    )
    totals: Counter[str] = Counter()
    known = set() if in_place else {(each.name, each.digest) for each in current.procedures.values()}
    drafted = {each.name for each in draft.procedures.values() if (each.name, each.digest) not in known}
    for start in range(0, len(decision_ids), _BATCH):
        wanted = select(decisions).where(decisions.c.id.in_(decision_ids[start : start + _BATCH]))
        with store.read() as connection:
            rows = connection.execute(wanted.order_by(decisions.c.id)).mappings().all()
            batch = [Recorded.load(connection, StoredDecision(**row)) for row in rows]
        for recorded in batch:
            advance()
            if recorded.decision.situation is None or recorded.decision.failure_class == "worker_crashed":
                totals["not_replayed"] += 1
                continue
            before = _as_decided(recorded) if in_place else _replayed(recorded, reader, library, current)
            after = _replayed(recorded, reader, library, draft)
            if drafted and (taken := _taken(recorded, reader, draft)) and taken.procedure in drafted:
                result.taken.append(taken)
            totals.update(replayed=1, held_before=before.held, held_after=after.held)
            if before.differs_from(after):
                result.flips.append(Flip(ticket_id=recorded.ticket.id, before=before, after=after))
            elif before.reply != after.reply:
                totals["reworded"] += 1
    for currency, amount in filter(None, (flip.money for flip in result.flips)):
        result.money[currency] = result.money.get(currency, Decimal(0)) + amount
    return result.model_copy(update={name: int(count) for name, count in totals.items()})


def _replayed(recorded: Recorded, reader: Reader, library: Library, policy: Policy) -> Side:
    loaded = recorded.as_loaded(policy)
    gathered = understand_and_gather(loaded, reader, library, recorded.model(), recorded.lookups())
    given = GateInput(
        loaded.envelope, gathered.understanding.facts, gathered.choices, recorded.situation, policy
    )
    ruling = decide(given)
    stake = ruling.stake
    return Side(
        outcome=ruling.outcome,
        reasons=list(ruling.reasons),
        held=_is_new_work(ruling.outcome, ruling.reasons),
        reply=compose(given, ruling, gathered).text,
        priority=ruling.priority,
        team=ruling.team,
        tags=list(ruling.tags),
        amount=from_minor(stake.asked, stake.currency) if stake and stake.asked and stake.currency else None,
        currency=stake.currency if stake else None,
    )


def _taken(recorded: Recorded, reader: Reader, draft: Policy) -> Taken | None:
    """By meaning, unless the model of the day proposed one. No lookup is made, and no argument read."""
    decision, understanding = recorded.decision, recorded.as_loaded(draft).understand(reader)
    if decision.outcome == "no_reply" or understanding.facts.risks or decision.category in _NO_PROCEDURE:
        return None
    name = next((p.procedure for p in recorded.proposals() if p.lookup or p.refusal), None)
    if name not in draft.procedures:
        to_act = decision.category == "action"
        fitting = [each for each in draft.procedures.values() if bool(each.offer) == to_act]
        found = likeliest(understanding.own_words, fitting, reader.encoder, to_act)
        name = found.name if found else None
    about = {"ticket_id": decision.ticket_id, "subject": recorded.ticket.subject, "outcome": decision.outcome}
    return Taken.model_validate({**about, "procedure": name}) if name else None


def _as_decided(recorded: Recorded) -> Side:
    decision = recorded.decision
    return Side(
        outcome=decision.outcome,
        reasons=decision.reasons,
        held=_is_new_work(decision.outcome, decision.reasons),
        # A replay makes no link.
        reply=BREAK.join(each for each in decision.reply.split(BREAK) if without_tokens(each) == each),
        priority=decision.priority,
        team=decision.team,
        tags=decision.tags,
        amount=decision.refund.amount if decision.refund else None,
        currency=decision.refund.currency if decision.refund else None,
    )


def _is_new_work(outcome: Outcome, reasons: Sequence[str]) -> bool:
    return outcome in ("await_approval", "hand_over") and "follow_up" not in reasons
