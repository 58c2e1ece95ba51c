"""Merges the rules' findings into one ruling. The strictest outcome and priority win."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from infra.contracts import ApprovalKind, Intent, Outcome
from infra.outages.model import ABOUT_THE_FAULT
from infra.store.ledger import OPEN
from worker.actions.holds import Hold
from worker.gate.category import category_of
from worker.gate.findings import (
    About,
    Cite,
    Finding,
    Review,
    Route,
    Say,
    Stake,
    Step,
    Withdrawal,
    Yes,
    all_of,
)
from worker.gate.input import GateInput
from worker.gate.ledger_moves import ledger_moves
from worker.gate.memory import gist, remembered
from worker.gate.ruling import Ruling
from worker.knowledge.passages import Passage
from worker.replies.parts import Part, Source, Template, sources_of
from worker.replies.records import holding

_INFORMS = {"policy_answer", "account_answer", "order_status"}
_HOLDING_TEXTS = {
    "not_helped": "holding_not_helped",
    "maybe_thanks": "holding_thanks",
    "bug_report": "holding_bug",
}


def merge(given: GateInput, findings: Sequence[Finding], quiet: str | None = None) -> Ruling:
    """`quiet` is the reason for giving no reply, if there is one."""
    holds, says = all_of(Hold, findings), all_of(Say, findings)
    if given.stored.answered is not None and not _needs_more_than_words(given, findings):
        holds = [hold for hold in holds if hold.kind not in ("handover", *given.stored.answered)]
        says, quiet = [], None if holds else "answered_by_reviewer"
    if not (quiet or holds or given.held):
        holds = _reasons_not_to_say(given, findings, says)
    # Whoever asked for a security record, the writer may not be the account's owner.
    may_speak = not (given.held or any(hold.kind == "security" for hold in holds))
    said = [say for say in says if may_speak and all(hold.reason in say.despite for hold in holds)]
    if given.stored.owned and any(hold.reason == "with_reviewer" for hold in holds):
        said = []
    unsaid = [say for say in says if say not in said]
    holds = _folded(given, [*holds, *_notes(holds, unsaid, all_of(Review, findings))])
    kinds = {hold.kind for hold in holds} | {pending.kind for pending in given.stored.pending}
    refund, stake, changed = ledger_moves(given, findings, said, holds, kinds)
    routes = all_of(Route, findings)
    raised = [given.choices.priority, *(route.priority for route in routes)]
    least = min([*raised, given.stored.earlier_priority] if holds else raised)

    outcome = _outcome(holds, said, kinds, quiet)
    follows_up = bool(kinds) and not quiet and not _opens_record(given, holds)
    reasons = [*(say.reason for say in said), *_reasons(given, holds), *["follow_up"] * follows_up]
    intent = _intent(given, findings)
    category = category_of(given, reasons, next((found.intent for found in all_of(About, findings)), None))
    context = remembered(given, findings, said, held=bool(kinds))
    team = next((route.team for route in routes if route.team), context.team)
    return Ruling(
        intent=intent,
        category=category,
        outcome=outcome,
        priority=min(
            [least, *(hold.priority for hold in holds), *(p.priority for p in given.stored.pending)]
        ),
        least_priority=least,
        reasons=list(dict.fromkeys([quiet] if quiet else reasons)),
        holds=holds,
        parts=[] if outcome == "no_reply" else _parts(holds, said, kinds, follows_up),
        unsaid=[part for say in unsaid if say.reason in _INFORMS for part in say.parts],
        sources=[] if quiet else sources_in(findings),
        steps=all_of(Step, findings),
        stake=stake,
        refund=refund,
        changed=changed,
        agreed=[yes for yes in all_of(Yes, findings) if yes.say in said or _is_reviewed(yes, holds)],
        declined=[action for each in all_of(Withdrawal, findings) for action in each.actions],
        context=given.context if quiet else context.but(intent=intent, category=category, team=team),
        team=team,
        tags=list(dict.fromkeys(tag for route in routes for tag in route.tags)),
    )


def sources_in(findings: Iterable[Finding]) -> list[Source]:
    """All that the findings cite. The passage that answers comes first."""
    sources: list[Source] = []
    for finding in findings:
        if isinstance(finding, Say):
            sources += (source for part in finding.parts for source in sources_of(part))
        elif isinstance(finding, Cite):
            sources += finding.sources
    return sorted(sources, key=lambda source: not isinstance(source, Passage))


def _needs_more_than_words(given: GateInput, findings: Sequence[Finding]) -> bool:
    """A reviewer's reply may answer a message that no worker had read, but it does nothing that it asks."""
    facts, orders = given.facts, {stake.order_id for stake in all_of(Stake, findings)}
    settled = bool(orders) and orders <= set(given.stored.answered_orders)
    asks_money = bool(facts.refund or facts.wanted_back) and not settled
    return asks_money or facts.stance == "withdraw" or "action" in facts.asks


def _reasons_not_to_say(given: GateInput, findings: Sequence[Finding], says: list[Say]) -> list[Hold]:
    if not says:
        return [Hold("handover", "no_clause", "No article or record answers this.")]
    rows = [say.refund for say in says if say.refund]
    # Whoever keeps asking for a sum that is with billing may well mean a second one.
    asks_again = bool(all_of(Stake, findings)) and any(row.state == "requested" for row in rows)
    # News of a refund under way bears repeating. "We have paid it" does not, to one whose money has not come.
    under_way = any(row.state in OPEN for row in rows) and not asks_again
    if given.facts.stance == "confirm" and given.stored.yes_doubt == "too_early":
        under_way &= not any(say.asks for say in says)  # a wrong clock would have them say yes for ever
    if gist(given, says) == given.context.last_reply and not under_way:
        return [
            Hold("handover", "repeated_reply", "Our last reply did not help, and we would only repeat it.")
        ]
    return []


def _notes(holds: list[Hold], unsaid: list[Say], reviews: list[Review]) -> list[Hold]:
    """The holding text answers nothing, so the reviewer must hear of a refund that it leaves undone."""
    by_weight = sorted(holds, key=lambda hold: hold.kind != "refund")
    plain = (hold for hold in by_weight if hold.reason != "no_clause")
    carrier = next(plain, Hold("handover", "needs_person", ""))
    notes = [*(say.if_unsaid for say in unsaid), *(review.note for review in reviews)]
    return [replace(carrier, note=note, is_remark=True) for note in notes if note]


def _folded(given: GateInput, holds: list[Hold]) -> list[Hold]:
    """A follow-up, or a mere doubt, joins a record that the thread has anyway instead of opening another."""
    already = [pending.kind for pending in given.stored.pending]
    opening: list[ApprovalKind] = [hold.kind for hold in holds if hold.kind != "handover"]

    def folded(hold: Hold) -> Hold:
        hosts = already or (opening if hold.priority == "P2" else [])
        stands_alone = hold.kind != "handover" or "handover" in already or hold.reason == "outage"
        # An action on another kind's record would be settled with it, and nobody would do it.
        stands_alone |= hold.action is not None
        return hold if stands_alone or not hosts else replace(hold, joins=hosts[0])

    return list(map(folded, holds))


def _is_reviewed(yes: Yes, holds: list[Hold]) -> bool:
    is_refund = yes.action.refund_id is not None
    return not yes.say and any(hold.kind == "refund" if is_refund else hold.action for hold in holds)


def _opens_record(given: GateInput, holds: list[Hold]) -> bool:
    return bool({hold.record for hold in holds} - {pending.kind for pending in given.stored.pending})


def _outcome(holds: list[Hold], said: list[Say], kinds: set[ApprovalKind], quiet: str | None) -> Outcome:
    if quiet or any(hold.reason == "with_reviewer" for hold in holds):
        return "no_reply"
    if kinds:
        return "hand_over" if kinds == {"handover"} else "await_approval"
    return "ask_customer" if any(say.asks for say in said) else "answer"


def _parts(holds: list[Hold], said: list[Say], kinds: set[ApprovalKind], follows_up: bool) -> list[Part]:
    parts = [part for say in said for part in say.parts]
    if kinds and said:
        if said[-1].reason == "outage_notice" and all(hold.reason in ABOUT_THE_FAULT for hold in holds):
            return parts
        if {hold.reason for hold in holds} == {"refund_unpaid"}:
            return [*parts, Template("holding_unpaid")]
        only_subscription = all(hold.reason == "subscription_change" for hold in holds)
        if holds and all(hold.reason == "screen_unsure" for hold in holds):
            return [*parts, Template("holding_also")]
        return [*parts, Template("holding_subscription" if only_subscription else "holding_rest")]
    reasons = {hold.reason for hold in holds if not follows_up}
    if "outage" in reasons and "security" not in kinds:
        return [Template("holding_outage")]
    if own := next((text for reason, text in _HOLDING_TEXTS.items() if reasons == {reason}), None):
        return [Template(own)]
    if kinds:
        return [Template("holding_follow_up") if follows_up else holding(kinds)]
    return [*parts, Template("anything_else")] if all(say.reason in _INFORMS for say in said) else parts


def _reasons(given: GateInput, holds: list[Hold]) -> list[str]:
    reasons: list[str] = []
    for hold in holds:
        reasons.append(hold.reason)
        if hold.kind == "security":
            reasons.append("account_security")
        elif hold.reason == "model_failed" and given.choices.failure:
            reasons.append(given.choices.failure)
    return reasons


def _intent(given: GateInput, findings: Sequence[Finding]) -> Intent:
    facts = given.facts
    if found := all_of(About, findings):
        return found[0].intent
    if facts.chaser and given.context.intent:
        return given.context.intent
    return (given.choices.intent if facts.unsure else None) or facts.intent
