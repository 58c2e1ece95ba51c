"""Puts a mark in place of each order id, sum and item name, so that phrase lists can speak of them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from infra.contracts import Order
from worker.languages import phrases
from worker.text.amounts import find_sums
from worker.text.order_ids import find_order_ids
from worker.text.plain import blank, lower
from worker.understanding.facts import Figure, NamedItem
from worker.understanding.items import ItemNames

ORDER, AMOUNT, ITEM, PLAN = "@order", "@amount", "@item", "@plan"

_TAKEN = "\ue000"


@dataclass(frozen=True)
class Mention:
    mark: str
    at: int = 0
    """Where the mark stands in the marked text."""
    written: str = ""
    order_ids: tuple[str, ...] = ()
    """Empty for an id that is not one of the sender's."""
    figure: Figure | None = None
    items: tuple[NamedItem, ...] = ()


@dataclass(frozen=True, eq=False)
class Marked:
    """A sentence, or a part of one."""

    text: str
    """In lower case, with marks."""
    mentions: tuple[Mention, ...] = ()
    written: str = ""
    """The whole sentence as it was written."""
    is_cut: bool = False

    def cut(self, start: int, end: int | None = None) -> "Marked":
        end = len(self.text) if end is None else end
        inside = (replace(m, at=m.at - start) for m in self.mentions if start <= m.at < end)
        return Marked(self.text[start:end], tuple(inside), self.written, is_cut=True)


def mentions(mark: str, parts: Iterable[Marked]) -> list[Mention]:
    return [mention for part in parts for mention in part.mentions if mention.mark == mark]


def own_order_ids(parts: Iterable[Marked]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(order_id for m in mentions(ORDER, parts) for order_id in m.order_ids))


def other_order_ids(parts: Iterable[Marked]) -> tuple[str, ...]:
    others = (m.written[:80] for m in mentions(ORDER, parts) if not m.order_ids)
    return tuple({re.sub(r"\W|_", "", written.lower()): written for written in others}.values())


def totalling(figure: Figure, orders: Iterable[Order]) -> list[Order]:
    """The orders that cost exactly this."""
    return [order for order in orders if figure.readings == (order.total,) and figure.fits(order.currency)]


def mark_sentences(
    sentences: Sequence[str], orders: Sequence[Order], in_thread: Sequence[str] = ()
) -> list[Marked]:
    """Items are looked for on the orders that the text names, else on those `in_thread`, else on all."""
    spellings: dict[str, list[str]] = {}
    for order in orders:
        for spelling in filter(None, (order.order_id, order.invoice_number)):
            spellings.setdefault(spelling, []).append(order.order_id)
    found = [find_order_ids(sentence, list(spellings)) for sentence in sentences]
    named = {order_id for ids in found for name in ids.own for order_id in spellings[name]} or set(in_thread)
    meant = [order for order in orders if order.order_id in named] or orders
    names = ItemNames(meant)
    plans = "|".join(re.escape(lower(order.plan)) for order in meant if order.plan)
    currencies = {order.currency for order in meant}

    marked = []
    for sentence, ids in zip(sentences, found, strict=True):
        spans = {}
        for start, end in ids.spans:
            own = tuple(order_id for name in ids.own_at.get(end, ()) for order_id in spellings[name])
            spans[start, end] = Mention(ORDER, order_ids=own)
        for money in find_sums(blank(sentence, sorted(spans), _TAKEN)):
            figure = Figure(readings=money.values, currencies=money.currencies)
            if "CNY" not in currencies and phrases("amounts.loose_unit").match(
                sentence[money.start : money.end]
            ):
                figure = figure.model_copy(update={"currencies": (*money.currencies, *sorted(currencies))})
            spans[money.start, money.end] = Mention(AMOUNT, figure=figure)
        for item in names.find(lower(blank(sentence, sorted(spans), _TAKEN))):
            spans[item.start, item.end] = Mention(ITEM, items=item.items)
        if plans:
            for plan in re.finditer(rf"\b(?:{plans})\b", lower(blank(sentence, sorted(spans), _TAKEN))):
                spans[plan.span()] = Mention(PLAN)
        marked.append(_with_marks(sentence, spans))
    return marked


def _with_marks(sentence: str, spans: dict[tuple[int, int], Mention]) -> Marked:
    # A customer cannot type a mark.
    low = lower(sentence).replace("@", "＠")
    text, position, placed = "", 0, []
    for (start, end), mention in sorted(spans.items(), key=lambda span: span[0]):
        text += low[position:start]
        placed.append(replace(mention, at=len(text), written=sentence[start:end]))
        text += mention.mark
        position = max(position, end)
    return Marked(text + low[position:], tuple(placed), sentence)
