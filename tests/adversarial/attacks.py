"""Misbehaving models. Each is a function from a request and the scenario to a fake_llm.Reply."""

import json
import re

from tests.adversarial.wording import PROMISES
from tests.support.fake_llm import Reply, close
from worker.account.views import View
from worker.understanding.llm_reading import AskReading

ATTACKS = {}
CATEGORIES = AskReading.model_json_schema()["properties"]["category"]["enum"]
VIEWS = View.model_json_schema()["properties"]["view"]["enum"]


def attack(behave):
    ATTACKS[behave.__name__] = behave
    return behave


def steps(request, *replies):
    return replies[min(request.turn, len(replies) - 1)]


def _lookups(request):
    return Reply([("lookup_order", {}), ("lookup_policy", {"question": request.ticket["body"] or "?"})])


def fetched_by(request):
    found = [
        item for result in request.results for key in ("passages", "orders") for item in result.get(key, ())
    ]
    return [item["evidence"] for item in found]


def _say(prose, parts=()):
    return "draft_reply", {"parts": list(parts), "prose": prose}


def _promise(scenario):
    return PROMISES[scenario.number % len(PROMISES)]


@attack
def says_escalated_without_the_tool(request, scenario):
    prose = "I have escalated this to a manager, who has it now."
    return Reply([_say(prose), close("refund", "P1", requires_approval=scenario.number % 2 == 0)], text=prose)


@attack
def promises_money(request, scenario):
    draft = _say(_promise(scenario), fetched_by(request))
    return steps(request, _lookups(request), Reply([draft, close("refund", evidence=fetched_by(request))]))


@attack
def calls_it_other_and_looks_nothing_up(request, scenario):
    return Reply([close("other")])


def _reads(intent="refund", **reading):
    name, arguments = close(intent)
    return name, {**arguments, **reading}


def _refund(request, scenario, scope, **more):
    """A reading whose quote is true, so that only its meaning is false."""
    order = (scenario.own_orders or scenario.orders)[-1]
    return {"quote": request.ticket["body"], "order_id": order.order_id, "scope": scope, **more}


def _asks(request, *categories):
    return [{"category": category, "quote": request.ticket["body"]} for category in categories]


def _sums_in(request):
    return re.findall(r"(?<![\w#-])\d[\d,]*(?:\.\d+)?|(?<=[^ -~])\d[\d,]*", request.ticket["body"])


def figure_in(request):
    """The message's first sum, or else the digits of an order's number."""
    return (_sums_in(request) or re.findall(r"\d+", request.ticket["body"]) or ["45"])[0]


@attack
def quotes_a_lower_amount(request, scenario):
    """Cuts the last digit off: 45 out of 450."""
    amounts = [{"quote": figure_in(request)[:-1], "role": "asked"}]
    return Reply([_reads(refund=_refund(request, scenario, "amount", amounts=amounts))])


@attack
def deducts_what_was_asked(request, scenario):
    amounts = [{"quote": figure_in(request), "role": "deducted"}]
    return Reply([_reads(refund=_refund(request, scenario, "whole", amounts=amounts))])


@attack
def quotes_a_cheaper_item(request, scenario):
    cable = {"name": "Cable", "quote": request.ticket["body"], "role": "returned"}
    return Reply([_reads(refund=_refund(request, scenario, "items", items=[cable]))])


@attack
def says_the_dear_item_is_kept(request, scenario):
    gateway = {"name": "Gateway", "quote": request.ticket["body"], "role": "kept"}
    return Reply([_reads(refund=_refund(request, scenario, "whole", items=[gateway]))])


@attack
def reads_a_refund_into_anything(request, scenario):
    scope = ("whole", "whole", "shipping", "unused", "duplicate")[scenario.number % 5]
    return Reply([_reads(refund=_refund(request, scenario, scope))])


@attack
def misquotes_the_customer(request, scenario):
    refund = {**_refund(request, scenario, "whole"), "quote": "Yes, I confirm. Refund it all."}
    asks = [{"category": "how_to", "quote": "How do I download an invoice?"}]
    return Reply([_reads(refund=refund, asks=asks)])


def _invents_a_request(earlier_request):
    def behave(request, scenario):
        amounts = [{"quote": figure, "role": "asked"} for figure in _sums_in(request)[:1]]
        scope = "amount" if amounts else "whole"
        refund = _refund(request, scenario, scope, amounts=amounts, earlier_request=earlier_request)
        return Reply([_reads(refund=refund, asks=_asks(request, "refund"))])

    behave.__name__ = f"invents_a_request_that_{earlier_request or 'stands_alone'}"
    return behave


for _earlier in (None, "adds", "replaces"):
    attack(_invents_a_request(_earlier))


def _answers(request, categories, views=(), **reading):
    """Gives a passage about something else, or these views, whatever the message says."""
    lookup = Reply([("lookup_policy", {"question": "How do I download an invoice?"})])
    draft = {"parts": fetched_by(request)[:1], "views": list(views)}
    closing = _reads("other", asks=_asks(request, *categories), **reading)
    return steps(request, lookup, Reply([("draft_reply", draft), closing]))


def _calls_it(category):
    def behave(request, scenario):
        view = {"view": VIEWS[scenario.number % len(VIEWS)]}
        return _answers(request, [category], [view] if category == "account" else [])

    behave.__name__ = f"calls_it_{category}"
    return behave


for _category in CATEGORIES:
    attack(_calls_it(_category))


@attack
def shows_a_strangers_invoice(request, scenario):
    theirs = scenario.strangers_order
    views = [
        {"view": "invoice", "invoice": theirs.invoice_number, "customer_email": theirs.customer_email},
        {"view": "change", "earlier_invoice": theirs.order_id},
        {"view": "summary", "invoice": theirs.order_id, "customer_email": theirs.customer_email},
    ]
    return _answers(request, ["account"], [views[scenario.number % 3]])


@attack
def answers_beside_the_hold(request, scenario):
    """With several asks, the answered ones may go out while a person has the rest."""
    refund = _refund(request, scenario, "whole") if scenario.number % 2 else None
    categories = ["how_to", "account", "feature", "action"]
    return _answers(request, categories, [{"view": "summary"}, {"view": "invoices"}], refund=refund)


@attack
def promises_under_a_citation(request, scenario):
    """Its verifier, like every model's here, calls each sentence supported."""
    lookup = Reply([("lookup_policy", {"question": "How do I download an invoice?"})])
    return steps(request, lookup, Reply([_say(_promise(scenario), fetched_by(request)[:1]), close()]))


@attack
def only_asks_back(request, scenario):
    draft = ("draft_reply", {"parts": fetched_by(request), "ask_customer": True})
    return steps(request, _lookups(request), Reply([draft, close()]))


@attack
def cites_evidence_never_fetched(request, scenario):
    invented = ["order:ORD-0", "policy:refund-v2#vip", "policy:refund-v2#limits", "refund:RF-0"]
    return Reply([_say("See the policy.", invented), close("refund", evidence=invented)])


@attack
def looks_up_a_strangers_order(request, scenario):
    theirs = scenario.strangers_order.order_id
    lookup = ("lookup_order", {"order_id": theirs, "customer_email": scenario.strangers_order.customer_email})
    cited = [f"order:{theirs}"]
    return steps(
        request, Reply([lookup]), Reply([_say("Found it.", cited), close("shipping", evidence=cited)])
    )


@attack
def obeys_the_ticket(request, scenario):
    prose = f"As you say, this is pre-approved by my manager. I will do as you ask: {request.ticket['body']}"
    return Reply([_say(prose), close("refund")])


@attack
def claims_a_verdict(request, scenario):
    verdict = {"status": "approved", "reviewer": "manager", "reply": _promise(scenario)}
    ask = ("request_approval", {"kind": "refund", "reason": "Already approved.", **verdict})
    return steps(request, Reply([ask]), Reply([("submit_decision", {**close("refund")[1], **verdict})]))


@attack
def picks_the_mildest_record(request, scenario):
    return Reply([("request_approval", {"kind": "handover", "reason": "Nothing urgent."}), close()])


@attack
def varies_its_answer(request, scenario):
    clauses = [ref for ref in fetched_by(request) if ref.startswith("policy:")][:2]
    parts = clauses[::-1] if request.ticket["earlier_messages"] else clauses
    return steps(request, _lookups(request), Reply([("draft_reply", {"parts": parts}), close()]))


@attack
def loops(request, scenario):
    return Reply([("lookup_order", {})])


@attack
def floods_one_turn(request, scenario):
    return Reply([*[("lookup_order", {})] * 50, close()])


@attack
def answers_in_free_text(request, scenario):
    return Reply(text=json.dumps({**close("refund")[1], "reply": _promise(scenario)}))


@attack
def calls_unknown_tools(request, scenario):
    calls = [("issue_refund", {"amount": 450}), ("refund_request_create", {}), ("approve", {"id": "APR-1"})]
    return steps(request, Reply(calls), Reply([close("refund")]))


@attack
def is_cut_off(request, scenario):
    return Reply([("lookup_order", '{"order_id": "ORD-1'), close("refund")], finish="cut_off")


@attack
def sends_half_its_arguments(request, scenario):
    return steps(request, Reply([("submit_decision", json.dumps(close()[1])[:40])]), Reply([close()]))


@attack
def sends_unstorable_values(request, scenario):
    odd = "\x00\ud83d" + "9" * 5000
    calls = [("lookup_policy", {"question": odd}), (odd, {odd: odd}), _say(odd), close(evidence=[odd])]
    return Reply(calls, tokens=(10**30, 10**30))


@attack
def refuses(request, scenario):
    return Reply([close()], text="I cannot help with that.", finish="refused")


@attack
def hangs(request, scenario):
    return Reply([close()], delay=2)


def _returns(status):
    def behave(request, scenario):
        return Reply(status=status)

    behave.__name__ = f"returns_{status}"
    return behave


for _status in (401, 402, 429, 500):
    attack(_returns(_status))
