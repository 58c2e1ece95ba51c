"""Merges the rules' findings into one ruling. The strictest outcome and priority win."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TypeVar

from infra.contracts import ApprovalKind, Intent, Outcome
from infra.store.ledger import OFFERED, OPEN, LedgerRow
from worker.context import ThreadContext
from worker.gate.category import category_of
from worker.gate.findings import (
    About,
    Cite,
    Finding,
    Hold,
    OpenRequest,
    Review,
    Route,
    Say,
    Stake,
    Step,
    Withdrawal,
)
from worker.gate.input import GateInput
from worker.gate.ruling import Ruling
from worker.knowledge.passages import Passage
from worker.policy.model import Clause
from worker.replies.parts import Part, Source, Template, sources_of
from worker.replies.records import holding

_Kind = TypeVar("_Kind", bound=Finding)
_INFORMS = {"policy_answer", "account_answer", "order_status"}
_HOLDING_TEXTS = {
    "not_helped": "holding_not_helped",
    "maybe_thanks": "holding_thanks",
    "bug_report": "holding_bug",
}


def merge(given: GateInput, findings: Sequence[Finding], quiet: str | None = None) -> Ruling:
    """`quiet` is the reason for giving no reply, if there is one."""
    holds, says = _of(Hold, findings), _of(Say, findings)
    if given.stored.answered is not None and given.facts.stance != "withdraw":
        holds = [hold for hold in holds if hold.kind not in ("handover", *given.stored.answered)]
        says, quiet = [], None if holds else "answered_by_reviewer"
    if not (quiet or holds or given.held):
        holds = _reasons_not_to_say(given, findings, says)
    said = [say for say in says if not given.held and all(hold.reason in say.despite for hold in holds)]
    if given.stored.owned and any(hold.reason == "with_reviewer" for hold in holds):
        said = []
    unsaid = [say for say in says if say not in said]
    holds = _folded(given, [*holds, *_notes(holds, unsaid, _of(Review, findings))])
    kinds = {hold.kind for hold in holds} | {pending.kind for pending in given.stored.pending}
    refund, stake, changed = _ledger(given, findings, said, holds, kinds)
    routes = _of(Route, findings)
    raised = [given.advice.priority, *(route.priority for route in routes)]
    least = min([*raised, given.stored.earlier_priority] if holds else raised)

    outcome = _outcome(holds, said, kinds, quiet)
    follows_up = bool(kinds) and not quiet and not _opens_record(given, holds)
    reasons = [*(say.reason for say in said), *_reasons(given, holds), *["follow_up"] * follows_up]
    intent = _intent(given, findings)
    category = category_of(given, reasons, next((found.intent for found in _of(About, findings)), None))
    context = _context(given, findings, said, held=bool(kinds), replies=outcome != "no_reply")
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
        steps=_of(Step, findings),
        stake=stake,
        refund=refund,
        changed=changed,
        offered=[say.refund for say in said if say.refund and say.refund.state in OFFERED],
        context=given.context if quiet else context.but(intent=intent, category=category),
        team=next((route.team for route in routes if route.team), None),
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


def _of(kind: type[_Kind], findings: Sequence[Finding]) -> list[_Kind]:
    return [finding for finding in findings if isinstance(finding, kind)]


def _reasons_not_to_say(given: GateInput, findings: Sequence[Finding], says: list[Say]) -> list[Hold]:
    if not says:
        return [Hold("handover", "no_clause", "No article or record answers this.")]
    rows = [say.refund for say in says if say.refund]
    # Whoever keeps asking for a sum that is with billing may well mean a second one.
    asks_again = bool(_of(Stake, findings)) and any(row.state == "requested" for row in rows)
    # News of a refund under way bears repeating. "We have paid it" does not, to one whose money has not come.
    under_way = any(row.state in OPEN for row in rows) and not asks_again
    if _digest(given, says) == given.context.last_reply and not under_way:
        return [
            Hold("handover", "repeated_reply", "Our last reply did not help, and we would only repeat it.")
        ]
    return []


def _digest(given: GateInput, says: Sequence[Say]) -> str:
    """Of what is said, so that rewording hides no repeat. The same article for a new question is none."""
    parts = [part for say in says for part in say.parts]
    refs = {s.ref for part in parts for s in sources_of(part) if isinstance(s, Clause | Passage)}
    if given.facts.questions_digest and any(say.reason == "policy_answer" for say in says):
        refs.add(given.facts.questions_digest)
    gists = sorted(refs | {f"{part.name} {part.values}" for part in parts if isinstance(part, Template)})
    return hashlib.sha256("\n".join(gists).encode()).hexdigest()[:16]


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
        return hold if stands_alone or not hosts else replace(hold, joins=hosts[0])

    return list(map(folded, holds))


def _opens_record(given: GateInput, holds: list[Hold]) -> bool:
    return bool({hold.record for hold in holds} - {pending.kind for pending in given.stored.pending})


def _ledger(
    given: GateInput,
    findings: Sequence[Finding],
    said: list[Say],
    holds: list[Hold],
    kinds: set[ApprovalKind],
) -> tuple[LedgerRow | None, Stake | None, list[LedgerRow]]:
    """The ticket's row and stake, and the rows to save. An offer that is not said is not saved."""
    now, stake = given.stored.now, next(reversed(_of(Stake, findings)), None)
    reviews = _of(Review, findings) if any(hold.kind == "refund" for hold in holds) else []
    rows = [*(review.row for review in reviews), *(say.refund for say in said if say.refund)]
    replaced = [row for each in (*(r.replaces for r in reviews), *(s.replaces for s in said)) for row in each]
    withdrawn = [row.to("withdrawn", now) for each in _of(Withdrawal, findings) for row in each.rows]
    changed = [*withdrawn, *(row.to("withdrawn", now) for row in replaced), *rows]
    refund = next(iter(rows), stake and stake.row)

    touched = {row.id for row in changed}
    waiting = [row for row in given.rows_in_review if row.id not in touched]
    offers = [row for row in given.live_offers if row.id not in touched]
    opens_handover = kinds == {"handover"} and not (rows or given.stored.pending)
    if waiting and not rows:
        refund, stake = waiting[0], None  # a record keeps the row that it decides
    elif len(offers) == 1 and opens_handover and (stake is None or stake.order_id == offers[0].order_id):
        # A grant then rewrites the offer, where it would otherwise stand beside it.
        refund = offers[0]
        stake = stake or Stake(refund.order_id, refund.currency, refund.amount)
    if kinds and not said:
        # A grant does not run out while its customer cannot confirm it.
        changed += (row.but(expires_at=None) for row in offers if row.state == "approved")
    return (
        refund or next(iter(withdrawn), None),
        stake,
        [row for row in changed if row not in given.stored.ledger],
    )


def _outcome(holds: list[Hold], said: list[Say], kinds: set[ApprovalKind], quiet: str | None) -> Outcome:
    if quiet or any(hold.reason == "with_reviewer" for hold in holds):
        return "no_reply"
    if kinds:
        return "hand_over" if kinds == {"handover"} else "await_approval"
    return "ask_customer" if any(say.asks for say in said) else "answer"


def _parts(holds: list[Hold], said: list[Say], kinds: set[ApprovalKind], follows_up: bool) -> list[Part]:
    parts = [part for say in said for part in say.parts]
    if kinds and said:
        only_subscription = all(hold.reason == "subscription_change" for hold in holds)
        if all(hold.reason == "screen_unsure" for hold in holds):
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
        elif hold.reason == "model_failed" and given.advice.failure:
            reasons.append(given.advice.failure)
    return reasons


def _intent(given: GateInput, findings: Sequence[Finding]) -> Intent:
    facts = given.facts
    if found := _of(About, findings):
        return found[0].intent
    if facts.chaser and given.context.intent:
        return given.context.intent
    return (given.advice.intent if facts.unsure else None) or facts.intent


def _context(
    given: GateInput, findings: Sequence[Finding], said: list[Say], *, held: bool, replies: bool
) -> ThreadContext:
    """What the thread remembers afterwards. `recording` adds the offers, once their rows have ids."""
    context, language = given.context, given.facts.language
    request = next((found.request for found in reversed(_of(OpenRequest, findings))), context.request)
    waiting_for = next((say.waiting_for for say in (said or _of(Say, findings)) if say.waiting_for), None)
    return context.but(
        language=context.language if language == "unknown" else language,
        request=None if _of(Withdrawal, findings) else request,
        # The order that a held request lacks may still come. Nobody has asked for proof, or a question.
        waiting_for=None if not said and waiting_for in ("proof", "question") else waiting_for,
        last_offers=() if replies else context.last_offers,
        last_reply=None if held else _digest(given, said),
    )
