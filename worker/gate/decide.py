"""Works out what the ticket asks for, and applies each rule that bears on it."""

import re

from worker.context import Request
from worker.gate.case import Case
from worker.gate.closing import close
from worker.gate.offers import remind_of_offer, rule_on_stance
from worker.gate.questions import answer_from_clauses, answer_order_status, answer_refund_status
from worker.gate.refund_request import check_stated_amount, rule_on_request
from worker.gate.risks import check_conflicts, check_model, check_risks
from worker.gate.ruling import Ruling
from worker.policy.model import Clause
from worker.understanding.asks import SHORT_ANSWER, continued_request, new_request
from worker.understanding.silence import silence

_AWAITS_DELIVERY = re.compile(
    r"\b(?:when (?:will|does|is|can|should)|where(?:'?s| is| are)|how (?:much )?long(?:er)?|track|status of"
    r"|waiting (?:for|on))\b[^.?!\n]{0,40}\b(?:my|our) (?:\w+ )?(?:order|parcel|package|shipment|delivery"
    r"|item|product|card)s?\b|(?:我们?的|这批)(?:货|订单|快递|包裹).{0,10}(?:多久|几天|什么时候|哪天)",
    re.I,
)
_DELIVERY_WORD = re.compile(
    r"\b(?:ship|deliver|track|dispatch|parcel|package)|发货|到货|物流|快递|包裹", re.I
)


def decide(case: Case) -> Ruling:
    meaning = case.screen.meaning
    intent = (case.advice.intent if meaning.unsure else None) or meaning.intent
    if case.screen.found.chaser_only:
        intent = case.situation.context.intent or intent
    ruling = Ruling(intent, case.situation.context.model_copy(deep=True))
    quiet = silence(case.screen, case.ticket.arrival)
    if quiet == "thanks" and remind_of_offer(case, ruling):
        quiet = None
    elif quiet:
        ruling.reasons.append(quiet)
    else:
        ruling.context.waiting_for = None
        check_risks(case, ruling)
        check_model(case, ruling)
        _rule_on_content(case, ruling)
        check_conflicts(case, ruling)
        if case.advice.wants_approval and not ruling.holds:
            ruling.hold(
                "handover", "model_requested", "The model said that this needs approval, and not why."
            )
    close(case, ruling, silent=quiet is not None)
    return ruling


def give_up(case: Case) -> Ruling:
    """For a ticket that keeps crashing its worker. Nothing reads its text again."""
    ruling = Ruling("other", case.situation.context.model_copy(deep=True))
    ruling.hold(
        "handover", "worker_crashed", "Triage failed repeatedly, so nothing has screened this message."
    )
    close(case, ruling, silent=False)
    return ruling


def _rule_on_content(case: Case, ruling: Ruling) -> None:
    found, meaning = case.screen.found, case.screen.meaning
    if found.empty and not found.quoted and case.situation.context.waiting_for != "proof":
        if case.ticket.arrival.attachments:
            ruling.hold(
                "handover",
                "attachment_only",
                "The message has attachments, which were not read, and no text.",
            )
        else:
            ruling.ask("empty_ticket", case.voice.say("empty_ticket"))
        return
    if case.situation.orders_down and _rule_without_orders(case, ruling):
        return
    if rule_on_stance(case, ruling):
        return
    continued = continued_request(case)
    follows_up = _rule_on_records(case, ruling, continued or new_request(case)) or continued is not None
    if (meaning.unsure or meaning.security_doubt) and not (follows_up and len(found.text) <= SHORT_ANSWER):
        ruling.hold("handover", "screen_unsure", "The screen is not sure what this message is about.")
    only_chases = found.chaser_only and case.situation.pending
    if not ruling.paragraphs and not ruling.holds and not only_chases:
        ruling.hold("handover", "no_clause", "No clause or record answers this.")


def _rule_on_records(case: Case, ruling: Ruling, request: Request | None) -> bool:
    """Returns whether the message answers our question about which order."""
    found, meaning, waiting_for = case.screen.found, case.screen.meaning, case.situation.context.waiting_for
    names_order = bool(found.order_ids or found.other_order_ids)
    supplies = waiting_for if names_order and request is None else None
    chases_refund = found.chaser_only and bool(case.situation.context.offers)

    if request:
        rule_on_request(case, ruling, request)
    elif meaning.asks_refund_status or supplies == "refund_status" or chases_refund:
        ruling.intent = "refund"
        answer_refund_status(case, ruling)
    elif case.advice.intent == "refund" and meaning.intent != "refund":
        # The model saw a request that the screen did not, which can only add a hold.
        check_stated_amount(case, ruling, Request.read(found), case.situation.orders)
    about_refund = bool(ruling.paragraphs) or request is not None

    asks_both = found.order_ids and (request or _DELIVERY_WORD.search(found.text))
    about_delivery = supplies in ("order_status", "delivery_trouble")
    if about_delivery:
        ruling.intent = "shipping"
    if about_delivery or (meaning.asks_order_status and (not about_refund or asks_both)):
        answer_order_status(case, ruling)
    answer_from_clauses(case, ruling, _clauses_left_to_give(case, ruling, about_refund))
    unanswered = not ruling.paragraphs and not ruling.holds
    if unanswered and meaning.intent == "shipping" and _AWAITS_DELIVERY.search(found.text):
        answer_order_status(case, ruling)
    return about_delivery or supplies == "refund_status"


def _clauses_left_to_give(case: Case, ruling: Ruling, about_refund: bool) -> list[Clause]:
    clauses, text = case.answers, case.screen.found.text
    questions = text.count("?") + text.count("？")
    if about_refund or ruling.intent == "shipping" or (ruling.intent != "refund" and questions <= 1):
        # The refund steps have had their say, and "when will it arrive?" is not about a refund.
        clauses = [clause for clause in clauses if clause.page != case.policy.version]
    if about_refund:
        return [clause for clause in clauses if questions and not clause.needs_person]
    # Where the order itself answers the one question, a general clause is padding.
    return [clause for clause in clauses if clause.needs_person or not ruling.paragraphs or questions > 1]


def _rule_without_orders(case: Case, ruling: Ruling) -> bool:
    found, meaning, context = case.screen.found, case.screen.meaning, case.situation.context
    request = new_request(case)
    asks_status = meaning.asks_order_status or meaning.asks_refund_status
    if not (request or asks_status or found.other_order_ids or context.offers or context.request):
        return False
    ruling.hold("handover", "orders_unavailable", "The order system did not answer.")
    if request:
        check_stated_amount(case, ruling, request, [])
    return True
