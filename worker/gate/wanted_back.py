"""Money that is wanted back: the reader's request, and then the floor's. No reading lifts a hold on it."""

from collections.abc import Sequence

from worker.actions.holds import Hold
from worker.gate.findings import About, Cite, Finding, Findings, OpenRequest, Say, Stake, all_of, holds_refund
from worker.gate.input import GateInput
from worker.gate.requests import check_stated_amount, rule_on_order, rule_on_request
from worker.gate.which_order import is_refundable, possible_orders
from worker.understanding.facts import RefundRequest


def rule_on_money(given: GateInput) -> Findings:
    facts, wanted = given.facts, given.facts.wanted_back
    read = list(rule_on_request(given, facts.refund)) if facts.refund else []
    yield from read
    seen = _rule_on_floors_request(given, wanted) if wanted and not _settles(given, wanted, read) else None
    if seen and holds_refund(seen):
        yield from seen
    elif not facts.refund:
        yield from _without_a_request(given, seen)
    if wanted and wanted.sure and seen is not None and all_of(Hold, read):
        yield OpenRequest(wanted)


def keep_unread_request(given: GateInput, findings: Sequence[Finding]) -> Findings:
    """While a person has the thread, an order that is named later must still show what is at stake."""
    wanted = given.facts.wanted_back
    if wanted and all_of(Hold, findings) and not (given.context.request or all_of(OpenRequest, findings)):
        yield OpenRequest(wanted)


def _settles(given: GateInput, wanted: RefundRequest, read: Sequence[Finding]) -> bool:
    """Whether the reading leaves the floor's request nothing to add."""
    facts = given.facts
    if facts.refund is None:
        # It takes both readers to say that this only chases a refund that we have.
        return _only_chases(given) and bool(given.stored.ledger)
    # On one order, the claim has counted the floor's stake too.
    is_weighed = any(stake.order_id for stake in all_of(Stake, read)) and not all_of(Hold, read)
    return is_weighed or wanted == facts.refund or holds_refund(read)


def _only_chases(given: GateInput) -> bool:
    return given.facts.money_ask == "refund_status" and "refund_status" in given.facts.asks


def _rule_on_floors_request(given: GateInput, wanted: RefundRequest) -> list[Finding]:
    """One that is not known whole is taken at its largest, and as one that may dispute a refusal."""
    if not wanted.sure:
        wanted = wanted.model_copy(update={"scope": "unclear", "items": (), "may_dispute": True})
    found: list[Finding] = [
        each for each in rule_on_request(given, wanted) if not isinstance(each, Say | OpenRequest)
    ]
    refundable = [order for order in possible_orders(given, wanted) if is_refundable(given, order)]
    if len(refundable) == 1 and not (wanted.order_ids or given.facts.refund or holds_refund(found)):
        # The one order that could be refunded may not be the one meant, but it shows what is at stake.
        holds = all_of(Hold, rule_on_order(given, wanted, refundable[0]))
        found += (hold for hold in holds if hold.reason == "refund_over_limit")
    return found


def _without_a_request(given: GateInput, seen: Sequence[Finding] | None) -> Findings:
    """The reader has worked out no request, so nothing is offered."""
    facts, wanted = given.facts, given.facts.wanted_back
    is_asked = "refund" in facts.asks
    if wanted and seen is not None:
        # A request that the rules leave to a person is not settled by an article.
        is_request = facts.money_ask == "refund" or (bool(wanted.order_ids) and not _only_chases(given))
        is_asked |= wanted.sure or (is_request and bool(all_of(Hold, seen)))
        yield from (each for each in seen if is_asked and isinstance(each, About | Stake | Cite))
    elif given.choices.intent == "refund" and facts.intent != "refund":
        yield from check_stated_amount(given, facts.figures, given.stored.orders)
    if is_asked:
        yield Hold("handover", "needs_person", "The customer seems to want money back. Please read how much.")
