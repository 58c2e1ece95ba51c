"""The third step: applies every rule that bears on a ticket, and merges what they find."""

from dataclasses import replace

from worker.actions.holds import Hold
from worker.gate.answers import QUESTIONS, answer_questions, pass_on_action, rule_on_remarks
from worker.gate.cancel_now import as_refund_request, keep_wish_to_cancel
from worker.gate.findings import About, Finding, Findings, Say, Step, Withdrawal
from worker.gate.input import GateInput
from worker.gate.merge import merge, sources_in
from worker.gate.offers import offer_again, rule_on_stance
from worker.gate.outages import with_outage
from worker.gate.procedures import as_answer_to_offer, asks_left, proposes_action, rule_on_procedures
from worker.gate.proposals import rule_on_proposals
from worker.gate.refusals import check_reply_to_refusal
from worker.gate.requests import check_stated_amount
from worker.gate.risks import check_conflicts, check_model, check_risks, silence
from worker.gate.routing import apply_routing
from worker.gate.ruling import Ruling
from worker.gate.status import order_status, refund_status
from worker.gate.wanted_back import keep_unread_request, rule_on_money
from worker.knowledge.passages import Passage
from worker.policy.model import Clause
from worker.replies.parts import Template
from worker.understanding.context import ThreadContext
from worker.understanding.facts import Facts

_ABOUT_ORDERS = {"account", "refund", "order_status", "refund_status", "delivery_trouble"}


def decide(given: GateInput) -> Ruling:
    """Rules on one ticket from typed facts alone. It is pure, so a stored ticket can be replayed.

    Holds only add up: no rule, and no model, can remove one that another rule found.
    """
    if quiet := _silence(given):
        return merge(given, [], quiet)
    proposed = as_answer_to_offer(given)
    given = as_refund_request(proposed)
    findings = [*check_risks(given), *_rule_on_content(given)]
    findings += list(check_reply_to_refusal(given, findings))
    if given is not proposed:
        findings += keep_wish_to_cancel(given, list(findings))
    findings += check_model(given, [finding for finding in findings if isinstance(finding, Hold)])
    findings += check_conflicts(given, _clauses_used(findings))
    if given.stored.owned and not _only_takes_offer(findings):
        findings.append(Hold("handover", "with_reviewer", "The customer wrote again to the reviewer."))
    findings += list(keep_unread_request(given, findings))
    findings = with_outage(given, findings)
    ruling = merge(given, findings)
    routed = list(apply_routing(given, ruling))
    return merge(given, [*findings, *routed]) if routed else ruling


def give_up(given: GateInput) -> Ruling:
    """For a ticket that keeps crashing its worker. Nothing reads its text again."""
    note = "Triage failed repeatedly, so nothing has screened this message."
    return merge(replace(given, facts=Facts(language="unknown")), [Hold("handover", "worker_crashed", note)])


def bears_on_orders(facts: Facts, context: ThreadContext) -> bool:
    """Whether a rule could look at the sender's orders. Other tickets need not wait for a live source."""
    in_thread = bool(context.request or context.has_offer or context.waiting_for)
    about_them = facts.order_ids or facts.unknown_orders or _ABOUT_ORDERS & set(facts.asks)
    return bool(about_them) or needs_ledger(facts, in_thread)


def needs_ledger(facts: Facts, in_refund_thread: bool) -> bool:
    """Whether any rule could look at the ledger. Other tickets need not wait for its lock."""
    asks_money = facts.refund or facts.wanted_back or facts.expects_refund or "refund_status" in facts.asks
    return bool(asks_money or facts.figures or facts.stance != "none" or in_refund_thread)


def _silence(given: GateInput) -> str | None:
    quiet = silence(given.facts)
    # Silence would let the writer of "OK, thanks" think that they had confirmed, or had told the reviewer.
    expects_more = given.stored.owned or (given.facts.half_yes and given.open_offers and not given.held)
    return None if quiet == "thanks" and expects_more else quiet


def _rule_on_content(given: GateInput) -> list[Finding]:
    facts = given.facts
    if facts.empty and given.context.waiting_for != "proof":
        if given.envelope.has_attachments:
            note = "The message has attachments, which were not read, and no text."
            return [Hold("handover", "attachment_only", note)]
        return [Say("empty_ticket", [Template("empty_ticket")], asks=True)]
    found = _rule_without_orders(given) if given.stored.orders_down else _rule_on_records(given)
    findings = list(rule_on_proposals(given, found))
    dealt_with = any(isinstance(finding, Say | Hold | Step) for finding in findings)
    findings += rule_on_proposals(given, rule_on_procedures(given))
    if (
        "action" in facts.asks
        and not proposes_action(given)
        and not any(_passes_on_change(finding) for finding in findings)
    ):
        findings += pass_on_action(given)
    findings += rule_on_remarks(given)
    is_plain = not (dealt_with or facts.asks or facts.risks or facts.silence or (facts.chaser and given.held))
    rest = asks_left(given)
    if set(QUESTIONS) & set(rest.facts.asks) or given.choices.views or (is_plain and not facts.half_yes):
        findings += answer_questions(rest)
    if facts.half_yes and not (dealt_with or given.held or proposes_action(given)):
        findings += offer_again(given, given.open_offers)
    return findings


def _rule_on_records(given: GateInput) -> Findings:
    facts, context = given.facts, given.context
    request = facts.refund
    supplies = context.waiting_for if (facts.order_ids or facts.unknown_orders) and not request else None
    in_trouble = "delivery_trouble" in facts.asks or supplies == "delivery_trouble"
    about_delivery = in_trouble or "order_status" in facts.asks or supplies == "order_status"
    # After a refund, "when will it arrive?" is about the money.
    chases = facts.chaser or (about_delivery and not facts.order_ids and context.intent == "refund")
    chases_refund = chases and not request and bool(given.offered_rows) and not in_trouble

    if answer := list(rule_on_stance(given)):
        yield from answer
    else:
        yield from rule_on_money(given)
        if not request and ("refund_status" in facts.asks or supplies == "refund_status" or chases_refund):
            yield from refund_status(given)
    if facts.expects_refund and "refund_status" not in facts.asks:
        # No reading hides that a customer waits for money of which we have no record.
        yield from (found for found in refund_status(given) if isinstance(found, Hold))
    if about_delivery and not chases_refund:
        if supplies:
            yield About("shipping")
        yield from order_status(given, in_trouble)


def _rule_without_orders(given: GateInput) -> Findings:
    facts, context = given.facts, given.context
    request = facts.refund or facts.wanted_back
    asks_status = _ABOUT_ORDERS & set(facts.asks)
    if request or asks_status or facts.unknown_orders or given.offered or context.request:
        yield Hold("handover", "orders_unavailable", "The order system did not answer.")
    if request:
        yield About("refund")
        yield from check_stated_amount(given, request.figures, [])


def _passes_on_change(finding: Finding) -> bool:
    return isinstance(finding, Hold) and finding.reason == "subscription_change"


def _only_takes_offer(findings: list[Finding]) -> bool:
    reasons = {f.reason for f in findings if isinstance(f, Say | Hold)} - {"subscription_change"}
    return reasons in ({"refund_requested"}, {"action_agreed"}) and not any(
        isinstance(f, Withdrawal) for f in findings
    )


def _clauses_used(findings: list[Finding]) -> list[Clause]:
    cited = (source.clause if isinstance(source, Passage) else source for source in sources_in(findings))
    return [source for source in cited if isinstance(source, Clause)]
