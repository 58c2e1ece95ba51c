"""What a request whose every word is known asks back, and on which order."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, takewhile

from infra.contracts import Order
from worker.text.numerals import numbers
from worker.text.phrase_matching import UNKNOWN, says, split_phrases
from worker.understanding.builtin.described import described
from worker.understanding.facts import Figure, NamedItem, RefundRequest, Relation, Scope
from worker.understanding.marking import (
    AMOUNT,
    ITEM,
    ORDER,
    PLAN,
    Marked,
    mark_sentences,
    mentions,
    other_order_ids,
    own_order_ids,
    totalling,
)

_PARTS: tuple[Scope, ...] = ("shipping", "unused", "duplicate")
_NAMES = (*_PARTS, "one_of_two", "whole", "except", "latest", "month")
_LISTS = (*_NAMES, "more", "instead", "only", "and", "money_back", "returns", "asking", "order", "neutral")


@dataclass(frozen=True, eq=False)
class Known:
    """A sentence, or a piece of one, cut into the phrases of requests.yaml."""

    words: Marked
    in_order: tuple[str, ...]
    """The list that each phrase is on. A mark is its own kind."""

    @property
    def kinds(self) -> set[str]:
        return set(self.in_order) - {"neutral", "asking", "order", PLAN}

    @property
    def is_whole(self) -> bool:
        return UNKNOWN not in self.in_order

    @property
    def names_something(self) -> bool:
        return bool(self.kinds & {*_NAMES, ORDER, AMOUNT, ITEM})

    @property
    def asks_for_money(self) -> bool:
        returns = "returns" in self.kinds and bool(self.words.mentions)
        return self.is_whole and (returns or "money_back" in self.kinds)

    @property
    def starts_as_request(self) -> bool:
        """It is known up to the word for money back, and that word is put to us."""
        verbs = ("money_back", "returns") if self.words.mentions else ("money_back",)
        before = tuple(takewhile(lambda kind: kind not in verbs, self.in_order))
        if before == self.in_order:
            return False
        return UNKNOWN not in before and ("asking" in before or (not before and bool(self.words.mentions)))

    @property
    def starts_with_sum(self) -> bool:
        """The first thing that it names is a sum, and it is known up to there."""
        return (
            next((kind for kind in self.in_order if kind in (*_NAMES, AMOUNT, ITEM, UNKNOWN)), "") == AMOUNT
        )


def known_words(words: Marked) -> Known:
    phrases = split_phrases(words.text, "requests", _LISTS)
    found = ((words.text[phrase.start : phrase.end], phrase.kind) for phrase in phrases)
    return Known(words, tuple(text if text in (ORDER, AMOUNT, ITEM, PLAN) else kind for text, kind in found))


def read_scope(
    asking: Sequence[Known], others: Sequence[Marked], orders: Sequence[Order], follows_one: bool
) -> RefundRequest:
    """`others` is the rest of the message. `follows_one` says that the thread has had a request."""
    inside, kinds = [each.words for each in asking], set().union(*(each.kinds for each in asking))
    naming = inside if ORDER in kinds else others
    order_ids, unknown = own_order_ids(naming), len(other_order_ids(naming))
    ruled_out: tuple[str, ...] = ()
    if not (order_ids or unknown):
        order_ids, ruled_out = described(inside, others, orders)
    meant = [order for order in orders if order.order_id in order_ids] or orders

    sums = [mention.figure for mention in mentions(AMOUNT, inside) if mention.figure]
    items = _items(inside, meant, kept="except" in kinds)
    if items and len(sums) == 1 and _is_their_price(sums[0], items, meant):
        sums = []
    twice = any(says("requests.charged_twice", part.text) for part in others)
    scope = _scope(kinds, sums, items, meant, twice) if all(map(_is_one_list, asking)) else "unclear"
    if scope not in ("unstated", "whole") and any(map(_asks_for_the_order, asking)) and len(asking) > 1:
        scope = "unclear"
    with_items = {item.order_id for item in items or ()}
    order_ids = order_ids or (tuple(with_items) if len(with_items) == 1 and not unknown else ())
    as_invoice = any("order" in each.in_order for each in asking)
    if scope == "items" and items and all(_is_whole_order(item, meant, as_invoice) for item in items):
        scope, items = "unstated", ()
    is_exact = len(sums) <= 1 and all(len(figure.readings) == 1 for figure in sums)
    return RefundRequest(
        order_ids=order_ids,
        unknown_orders=unknown,
        ruled_out=ruled_out,
        scope=scope,
        sure=scope != "unclear" and is_exact and not any(_is_loose(s, meant) for s in sums),
        items=(items or ()) if scope in ("items", "whole") else (),
        figures=tuple(figure.asked() for figure in sums if scope in ("amount", "unclear")),
        relation=_relation(kinds, follows_one),
    )


def read_number(sentence: Marked, request: RefundRequest, orders: Sequence[Order]) -> RefundRequest | None:
    """A bare number, which is an order's, a count or a sum, depending on what we had to ask."""
    found = list(numbers(sentence.text))
    if len(found) != 1 or len(found[0].values) > 1 or sentence.mentions:
        return None
    (value,), start, end = found[0].values, found[0].start, found[0].end
    if not value or known_words(Marked(sentence.text[:start] + sentence.text[end:])).kinds - {
        "pause",
        "only",
    }:
        return None
    named = request.order_ids or [item.order_id for item in request.items]
    meant = [order for order in orders if order.order_id in named] or orders
    if len(meant) != 1:
        by_number = own_order_ids(mark_sentences([f"#{sentence.text[start:end]}"], orders))
        return RefundRequest(order_ids=by_number) if by_number else None
    (order,) = meant
    lines = {item.line for item in request.items if item.order_id == order.order_id}
    lines = lines or set(range(len(order.items)))
    units = sum(order.items[line].quantity for line in lines)
    if units <= 1 or value > units or value % 1:
        return RefundRequest(scope="amount", figures=(Figure(readings=(value,), role="asked"),))
    if len(lines) > 1:
        return RefundRequest(scope="unclear", sure=False)
    counted = NamedItem(order_id=order.order_id, line=lines.pop(), count=int(value))
    return RefundRequest(scope="items", items=(counted,))


def _scope(
    kinds: set[str],
    sums: list[Figure],
    items: tuple[NamedItem, ...] | None,
    orders: Sequence[Order],
    twice: bool,
) -> Scope:
    parts = [scope for scope in _PARTS if scope in kinds]
    # To name one of two orders for goods is enough. An invoice's refund would end the subscription.
    names_goods = ORDER in kinds and not any(order.subscription for order in orders)
    if twice and not (parts or items or names_goods) and "whole" not in kinds:
        parts = ["duplicate"]
    if "whole" in kinds or parts == ["duplicate"]:
        sums = [figure for figure in sums if not totalling(figure, orders)]
    if items is None or ("one_of_two" in kinds and not twice):
        return "unclear"
    if "except" in kinds:
        return "whole" if items and not (sums or parts) and kinds & {"whole", ORDER} else "unclear"
    found: dict[Scope, object] = {"amount": sums, "items": items, "whole": "whole" in kinds}
    named = [*parts, *(scope for scope, is_named in found.items() if is_named)]
    return "unclear" if len(named) > 1 else named[0] if named else "unstated"


def _items(inside: Sequence[Marked], orders: Sequence[Order], kept: bool) -> tuple[NamedItem, ...] | None:
    """The items on each order that has them all. None if none has, or a mention is ambiguous."""
    named = mentions(ITEM, inside)
    if not named:
        return ()
    found: list[NamedItem] = []
    for order in orders:
        lines = [[item for item in m.items if item.order_id == order.order_id] for m in named]
        if not all(lines):
            continue
        items = {item for each in lines for item in each}
        too_many = any((item.count or 1) > order.items[item.line].quantity for item in items)
        if too_many or any(len(each) > 1 for each in lines) or len({i.line for i in items}) < len(items):
            return None
        found += sorted(items, key=lambda item: item.line)
    return tuple(item.model_copy(update={"role": "kept" if kept else "returned"}) for item in found) or None


def _asks_for_the_order(piece: Known) -> bool:
    return piece.asks_for_money and piece.kinds & {*_NAMES, ORDER, AMOUNT, ITEM} == {ORDER}


def _is_one_list(piece: Known) -> bool:
    """Whether "and" joins like to like, and items stand side by side, unlike "the cable for the dock"."""
    said = [kind for kind in piece.in_order if kind in (*_NAMES, ORDER, AMOUNT, ITEM, "and", "pause")]
    if "except" in said and ITEM in said[: said.index("except")]:
        return False
    things = [kind for kind in said if kind != "pause"]
    joined = [
        (things[at - 1 : at], things[at + 1 : at + 2]) for at, kind in enumerate(things) if kind == "and"
    ]
    return (ITEM, ITEM) not in pairwise(said) and all(one == other or not one for one, other in joined)


def _is_their_price(figure: Figure, items: Sequence[NamedItem], orders: Sequence[Order]) -> bool:
    def price(order: Order) -> object:
        lines = [(order.items[i.line], i.count) for i in items if i.order_id == order.order_id]
        return sum(line.price * (count or line.quantity) for line, count in lines)

    return any(figure.readings == (price(order),) and figure.fits(order.currency) for order in orders)


def _is_whole_order(item: NamedItem, orders: Sequence[Order], as_invoice: bool) -> bool:
    """To name the only line of an invoice, such as its plan, is to name the invoice."""
    order = next(order for order in orders if order.order_id == item.order_id)
    all_units = (item.count or 1) == order.items[0].quantity or (as_invoice and item.count is None)
    return len(order.items) == 1 and not order.shipping and all_units


def _is_loose(figure: Figure, orders: Sequence[Order]) -> bool:
    """A sum in "yuan" on an order in dollars has been given both currencies."""
    return figure.currencies[:1] == ("CNY",) and any(o.currency in figure.currencies[1:] for o in orders)


def _relation(kinds: set[str], follows_one: bool) -> Relation:
    if "more" in kinds:
        return "addition"
    if follows_one and "instead" in kinds:
        return "other_order"
    return "correction" if follows_one and "only" in kinds else "none"
