"""Whether a request can be quoted: every word around it that could change its meaning must have a place."""

import re
from collections.abc import Sequence

from infra.contracts import Order
from worker.understanding.facts import Scope
from worker.understanding.marking import AMOUNT, ITEM, ORDER, Marked, Mention, mentions
from worker.understanding.requests.words import RequestWords, figure_of, with_total
from worker.understanding.wording import says, wording

_CLAUSE_END = re.compile(r"[,;]| - ")


def is_sure(words: RequestWords, scope: Scope, orders: Sequence[Order]) -> bool:
    if scope == "unclear" or _is_qualified(words) or _clauses_differ(words, scope, orders):
        return False
    only_describe = all(describes(mention, words, orders) for mention in words.other_sums)
    if scope == "amount":
        figure = figure_of(words.sums[0])
        # A sum in "yuan" on an order in dollars has been given both currencies.
        is_loose = figure.currencies[:1] == ("CNY",) and any(
            o.currency in figure.currencies[1:] for o in orders
        )
        return len(words.sums) == len(figure.readings) == 1 and only_describe and not is_loose
    if scope == "items":
        are_prices = all(words.is_price(m, orders) or with_total(m, orders) for m in words.other_sums)
        return are_prices and _other_items_are_placed(words)
    if scope in ("unstated", "whole"):
        return _means_all_of_it(words, orders)
    return only_describe and (scope == "unused" or "one_of_two" in words.kinds or not words.around("narrows"))


def describes(mention: Mention, words: RequestWords, orders: Sequence[Order]) -> bool:
    """Whether a second sum only says what was paid, or what an earlier request was for."""
    parts = (*words.background, *words.inside)
    before = next(part.text[: mention.at] for part in parts if mention in part.mentions)
    is_total = with_total(mention, orders) and figure_of(mention) not in map(figure_of, words.sums)
    return bool(is_total) or says("amounts.describes", before)


def _is_qualified(words: RequestWords) -> bool:
    """Whether it has a condition, an afterthought, a sum to work out, or more to add."""
    adds_more = any(
        says("requests.as_well", part.text)
        and (mentions(ITEM, [part]) or mentions(AMOUNT, [part]) or says("requests.shipping", part.text))
        for part in words.background
    )
    return (
        adds_more
        or words.around("arithmetic")
        or words.around("afterthought", [*words.tails, *words.next_sentences])
        or words.around("supposing", [clause.sentence for clause in words.clauses])
    )


def _clauses_differ(words: RequestWords, scope: Scope, orders: Sequence[Order]) -> bool:
    """Whether one clause asks for more than the scope: "I am returning ORD-1. Please refund the postage"."""
    if scope in ("unstated", "whole") or (scope == "amount" and with_total(words.sums[0], orders)):
        return False
    naming = {"amount": {AMOUNT}, "items": {ITEM}}.get(scope, {scope, "one_of_two"})
    others = [clause for clause in words.clauses if not naming & set(clause.kinds)]
    return len(others) < len(words.clauses) > 1 and any(
        {ITEM, "whole", "shipping"} & set(clause.kinds)
        or says("requests.the_order_itself", clause.words.text)
        or words.around("as_well", words.inside)
        for clause in others
    )


def _means_all_of_it(words: RequestWords, orders: Sequence[Order]) -> bool:
    if words.around("narrows") or not all(
        len(with_total(m, orders)) == len(orders) > 0 for m in words.other_sums
    ):
        return False
    # A "full refund" beside a broken mouse may be the mouse's.
    only_faults = all(says("requests.faulty", p.text) for p in words.background if mentions(ITEM, [p]))
    if _names_some_items(words, orders) and not (only_faults and words.around("whole_order", words.inside)):
        return False
    if words.kinds & {"whole", "all"} and not words.kinds & {"pronoun", "an_item"}:
        return True
    names_order = words.around("the_order_itself", words.inside)
    if words.around("part", words.tails if names_order else None):
        return False
    if any(len(order.items) > 1 for order in orders):
        if "an_item" in words.kinds or (words.around("thing_in_order") and not names_order):
            return False
        if "pronoun" in words.kinds and not words.kinds & {ORDER, "order"}:
            return bool(mentions(ORDER, words.background)) or words.around("order")
    return True


def _names_some_items(words: RequestWords, orders: Sequence[Order]) -> bool:
    """Whether the background speaks of less than a whole order."""
    named = [item for mention in mentions(ITEM, words.background) for item in mention.items]
    return any(
        len(order.items) > 1 or item.count not in (None, order.items[0].quantity)
        for order in orders
        for item in named
        if item.order_id == order.order_id
    )


def _other_items_are_placed(words: RequestWords) -> bool:
    """Each other item is said to stay, and none of those asked back is."""
    wanted = {(item.order_id, item.line): item.count for m in words.returned for item in m.items}
    for clause in (clause for part in words.background for clause in _clauses_of(part)):
        for mention in mentions(ITEM, [clause]):
            if not any((item.order_id, item.line) in wanted for item in mention.items):
                if not says("requests.not_returned", clause.text):
                    return False
            elif says("requests.keeps", clause.text) and not any(wanted.values()):
                return False
    return True


def _clauses_of(part: Marked) -> list[Marked]:
    patterns = (_CLAUSE_END, wording("requests.contrast"))
    ends = sorted(found.end() for pattern in patterns for found in pattern.finditer(part.text))
    return [part.cut(start, end) for start, end in zip([0, *ends], [*ends, None], strict=True)]
