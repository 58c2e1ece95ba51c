"""Whether a message asks for money back, by itself or by adding to what the thread has said."""

import re
from dataclasses import replace
from decimal import Decimal

from worker.context import Request
from worker.gate.case import Case
from worker.refunds.earlier import CORRECTION
from worker.understanding.findings import StatedAmount
from worker.understanding.items import named_items

# An answer to our question ("it's ORD-12") is about this long, and says too little to classify.
SHORT_ANSWER = 80
_BARE_FIGURE = re.compile(r"([1-9][0-9]{0,6}(?:\.[0-9]{1,2})?)\.?")
_NO_REQUEST = re.compile(
    r"\b(?<!you )(?:do not|don'?t|no need to) refund\b|\bconfirmation of the refund\b", re.I
)
# An order to us, unlike "if you don't refund it" or "do not refund it to the old card".
_FORBIDS = re.compile(
    r"(?:^|[.!?]\s+)(?:please )?(?:do not|don'?t) refund (?:order )?[\w#-]+(?:[,.!;]|$)", re.I | re.M
)
_MONEY_BACK = re.compile(r"\b(?:refund|credit|reimburs|money|back\b|instead|wire|transfer)", re.I)
_ONE_THING = re.compile(
    r"\b(?:refund|return|returning|send back) (?:for )?(?:the|my|our) (?:\w+ )??"
    r"(?!(?:money|amount|charge|payment|order|purchase|invoice|balance|cost|total|price|item|good)s?\b)"
    r"\w+ (?:on|from|in)\b",
    re.I,
)


def new_request(case: Case) -> Request | None:
    found, meaning = case.screen.found, case.screen.meaning
    only_forbids = _FORBIDS.search(found.text) and len(_MONEY_BACK.findall(found.text)) == 1
    if found.stance == "withdraw" or only_forbids:
        return None
    # A message about refunds that names an order or a sum is no longer a question about the policy.
    particular = meaning.intent == "refund" and bool(
        found.order_ids or found.other_order_ids or found.amounts
    )
    particular = particular and not _NO_REQUEST.search(found.text)
    asks_for_sum = any(amount.asked for amount in (*found.amounts, *found.quoted_amounts))
    if meaning.wants_refund or ((particular or asks_for_sum) and not meaning.asks_refund_status):
        return Request.read(replace(found, partial=found.partial or _names_unlisted_item(case)))
    return None


def _names_unlisted_item(case: Case) -> bool:
    """Whether it asks for one thing out of several, in a word that the order does not use."""
    found = case.screen.found
    orders = [order for order in case.orders(found.order_ids) if len(order.items) > 1]
    return (
        bool(orders and _ONE_THING.search(found.text))
        and not (found.whole or found.amounts)
        and not any(named_items(found.text, order.items).counts for order in orders)
    )


def continued_request(case: Case) -> Request | None:
    """The thread's open request, if this message adds to it."""
    found, meaning, context = case.screen.found, case.screen.meaning, case.situation.context
    if context.request is None or found.stance in ("withdraw", "decline", "postpone") or found.chaser_only:
        return None
    later = Request.read(found)
    orders = case.orders(later.order_ids or context.request.order_ids)
    # We asked how much. On an order of several units, a bare number could be a count instead.
    asked_how_much = context.waiting_for == "refund" and len(orders) == 1 and not later.order_ids
    figure = _BARE_FIGURE.fullmatch(found.text.strip())
    if figure and asked_how_much and sum(item.quantity for item in orders[0].items) <= 1:
        later = later.model_copy(update={"amounts": (StatedAmount((Decimal(figure[1]),), asked=True),)})
    names_items = any(named_items(found.text, order.items).counts for order in orders)
    merged = context.request.updated_by(later, names_items)
    if context.waiting_for == "proof" or meaning.wants_refund or found.stance == "confirm":
        return merged
    gives_detail = bool(
        later.order_ids or later.unknown_orders or later.amounts or later.whole or names_items
    )
    brief = len(found.text) <= SHORT_ANSWER and not {"?", "？"} & set(found.text)
    on_topic = context.waiting_for == "refund" or meaning.intent == "refund" or CORRECTION.search(found.text)
    asks_status = meaning.asks_order_status or meaning.asks_refund_status
    return merged if gives_detail and (brief or (on_topic and not asks_status)) else None
