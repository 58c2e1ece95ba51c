"""Works out which order a request is for, and what it asks back."""

from collections.abc import Sequence
from itertools import pairwise

from infra.contracts import Order
from worker.languages import LANGUAGES, language_file
from worker.understanding.facts import NamedItem, RefundRequest, Scope
from worker.understanding.marking import ITEM, ORDER, other_order_ids, own_order_ids
from worker.understanding.requests.doubts import describes, is_sure
from worker.understanding.requests.words import RequestWords, figure_of, with_total

_PARTS: tuple[Scope, ...] = ("shipping", "unused", "duplicate")
_THE_ORDER = {"order", ORDER, "whole"}


def read_scope(words: RequestWords, orders: Sequence[Order]) -> RefundRequest:
    """The request that the words make, on one of these orders."""
    order_ids, unknown = own_order_ids(words.naming_orders), len(other_order_ids(words.naming_orders))
    meant = [order for order in orders if order.order_id in order_ids] or orders
    is_placed = True
    if not (order_ids or unknown) and (described := _described_orders(words, orders)) is not None:
        meant = described or orders
        order_ids = (described[0].order_id,) if len(described) == 1 else ()
        # The rules choose among all of the sender's orders, and must not choose one that was ruled out.
        is_placed = len(described) in (1, len(orders)) or len(orders) == 1

    scope = _scope(words, meant)
    items = _items(words, meant) if scope in ("items", "whole") else ()
    if items is None:
        scope, items = "unclear", ()
    elif scope == "items" and all(_is_whole_order(item, words, meant) for item in items):
        scope, items = "whole" if "whole" in words.kinds else "unstated", ()
    sure = is_placed and is_sure(words, scope, meant)

    asked = list(words.sums) if scope in ("amount", "unclear") else []
    if scope == "amount" and not sure:
        asked += [mention for mention in words.other_sums if not describes(mention, words, meant)]
    others = [m for m in (*words.sums, *words.other_sums) if not any(m is each for each in asked)]
    figures = (*(figure_of(m).model_copy(update={"role": "asked"}) for m in asked), *map(figure_of, others))
    return RefundRequest(
        order_ids=order_ids, unknown_orders=unknown, scope=scope, sure=sure, items=items, figures=figures
    )


def _described_orders(words: RequestWords, orders: Sequence[Order]) -> list[Order] | None:
    """The orders that fit what it says of their items, date or total. None if it says nothing of these."""
    if not orders or not words.understood:
        return None
    if months := _months(words):
        return [order for order in orders if order.placed_at.month in months]
    if "latest" in words.kinds:
        return [max(orders, key=lambda order: order.placed_at)]
    if words.returned or words.kept:
        having = [order for order in orders if all(words.items_on(order))]
        return having if len(having) == 1 else None
    if words.sums:
        matching = with_total(words.sums[0], orders)
        return matching if len(matching) == 1 and words.kinds & {"order", "charge", "whole"} else None
    if len(words.other_sums) == 1 and not words.kinds & set(_PARTS):
        return with_total(words.other_sums[0], orders)
    return [] if words.around("earlier", words.inside) else None


def _months(words: RequestWords) -> set[int]:
    said = {word.removesuffix("'s").strip(".,?!") for part in words.inside for word in part.text.split()}
    names = (
        row for code in LANGUAGES for row in enumerate(language_file(code, "requests").get("months", ()), 1)
    )
    return (
        {number for number, name in names if said & {name, name[:3]}}
        if words.around("of_month", words.inside)
        else set()
    )


def _scope(words: RequestWords, orders: Sequence[Order]) -> Scope:
    kinds = words.kinds
    if not words.understood or words.around("arithmetic", words.tails):
        return "unclear"
    if "except" in kinds:
        is_plain = words.kept and not (words.returned or words.sums or kinds & {*_PARTS, "or", "partial"})
        return "whole" if is_plain and kinds & {*_THE_ORDER, "all"} else "unclear"
    twice = words.around("charged_twice")
    parts = [scope for scope in _PARTS if scope in kinds]
    names_order = words.around("the_order_itself", words.inside)
    if twice and not (parts or words.returned) and ("one_of_two" in kinds or not names_order):
        parts = ["duplicate"]
    if words.sums:
        return _scope_with_sum(words, parts, orders)
    if "or" in kinds or len(parts) + bool(words.returned) > 1 or ("one_of_two" in kinds and not twice):
        return "unclear"
    if parts:
        asks_more = _adds(words, {*_THE_ORDER, "charge", "pronoun"}) or "all" in kinds
        return "unclear" if asks_more or (twice and "whole" in kinds) else parts[0]
    if words.returned:
        is_list = all(_is_list(clause.kinds) for clause in words.clauses)
        return "items" if is_list and "with_shipping" not in kinds else "unclear"
    if "partial" in kinds or words.around("open_ended", words.inside):
        return "unclear"
    return "whole" if kinds & {"whole", "all"} else "unstated"


def _scope_with_sum(words: RequestWords, parts: list[Scope], orders: Sequence[Order]) -> Scope:
    if words.around("multiplies", words.tails):
        return "unclear"
    if words.returned and not parts and all(words.is_price(mention, orders) for mention in words.sums):
        return "items" if len(words.sums) in (1, len(words.returned)) else "unclear"
    # "3 seats for $80" may give the price of one.
    counts = any(item.count and item.count > 1 for mention in words.returned for item in mention.items)
    if counts or _adds(words, {*_THE_ORDER, ITEM, "shipping", "unused"}):
        return "unclear"
    if len(words.sums) > 1:
        return "amount"
    matching = with_total(words.sums[0], orders)
    if parts == ["duplicate"] and matching:
        return "duplicate"
    if words.kinds & {"whole", "all"}:
        return "unclear" if not matching else "whole" if len(matching) == len(orders) else "amount"
    return "amount"


def _items(words: RequestWords, orders: Sequence[Order]) -> tuple[NamedItem, ...] | None:
    """The items on each order that has them all. None if none has, or a mention is ambiguous."""
    if not (words.returned or words.kept):
        return ()
    found: list[NamedItem] = []
    for order in orders:
        lines = words.items_on(order)
        if not all(lines):
            continue
        items = {item for each in lines for item in each}
        items -= {item.model_copy(update={"count": None}) for item in items if item.count}
        too_many = any((item.count or 1) > order.items[item.line].quantity for item in items)
        if (
            too_many
            or any(len(each) > 1 for each in lines)
            or len({item.line for item in items}) < len(items)
        ):
            return None
        found += sorted(items, key=lambda item: item.line)
    role = "kept" if words.kept else "returned"
    return tuple(item.model_copy(update={"role": role}) for item in found) or None


def _is_whole_order(item: NamedItem, words: RequestWords, orders: Sequence[Order]) -> bool:
    """To name the only line of an invoice, such as its plan, is to name the invoice."""
    order = next(order for order in orders if order.order_id == item.order_id)
    units = order.items[item.line].quantity
    all_units = item.count == units or (
        item.count is None and (units == 1 or words.kinds & {"order", "whole"})
    )
    return len(order.items) == 1 and not order.shipping and bool(all_units)


def _adds(words: RequestWords, others: set[str]) -> bool:
    """Whether an "and" joins one of these to something else that a clause asks for."""
    return any(
        kind == "and" and kinds[at + 1 :] and others & {kinds[at - 1], *kinds[at + 1 :]}
        for kinds in (clause.kinds for clause in words.clauses)
        for at, kind in enumerate(kinds)
        if at
    )


def _is_list(kinds: list[str]) -> bool:
    """Whether its items stand side by side, unlike those in "the cable for the keyboard"."""
    places = [at for at, kind in enumerate(kinds) if kind == ITEM]
    gaps = (set(kinds[one + 1 : other]) for one, other in pairwise(places))
    adds_order = any(one == "and" and other in _THE_ORDER for one, other in pairwise(kinds))
    return all(gap & {"and", "pause"} for gap in gaps) and not adds_order
