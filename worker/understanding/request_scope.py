"""Works out what a request asks back. It is sure only if every word that could change that has its place."""

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise

from infra.contracts import Order
from worker.understanding.facts import Figure, NamedItem, RefundRequest, Scope
from worker.understanding.marking import (
    AMOUNT,
    ITEM,
    ORDER,
    Marked,
    Mention,
    mentions,
    other_order_ids,
    own_order_ids,
)
from worker.understanding.request_clauses import RequestClause, answer_clause
from worker.understanding.wording import says, wording

_CLAUSE_END = re.compile(r"[,;]| - ")
_CHOICES: tuple[Scope, ...] = ("shipping", "unused", "duplicate")


class RequestReading:
    """A message's request clauses, against the rest of its words and the sender's orders."""

    def __init__(
        self, clauses: Sequence[RequestClause], sentences: Sequence[Marked], orders: Sequence[Order]
    ) -> None:
        self.clauses = clauses
        self.kinds = {kind for clause in clauses for kind in clause.kinds}
        self.asked = self._named(AMOUNT)
        self.returned = self._named(ITEM)
        self.kept = self._named(ITEM, excepted=True)
        self.tails = [clause.sentence.cut(clause.end, self._next_start(clause)) for clause in clauses]
        self.background = [*self.tails, *self._heads(), *(s for s in sentences if not self._clauses_in(s))]
        following = [after for before, after in pairwise(sentences) if self._clauses_in(before)]
        self.afterthoughts = [*self.tails, *(s for s in following if not self._clauses_in(s))]
        inside = [clause.words for clause in clauses]
        self.other_figures = [
            m for m in mentions(AMOUNT, inside) if m.written not in {a.written for a in self.asked}
        ]
        self.other_figures += mentions(AMOUNT, self.background)
        naming = [*inside, *filter(_adds_an_order, self.background)] if mentions(ORDER, inside) else sentences
        self.order_ids, self.unknown_orders = own_order_ids(naming), len(other_order_ids(naming))
        self.all_orders = orders
        self.orders = [order for order in orders if order.order_id in self.order_ids] or list(orders)

    def request(self) -> RefundRequest:
        if "latest" in self.kinds and self.orders and not (self.order_ids or self.unknown_orders):
            self._narrow_to([max(self.orders, key=lambda order: order.placed_at)])
        self._follow_pronoun()
        scope = self._scope()
        items = self._items() if scope in ("items", "whole") else ()
        if items is None:
            scope, items = "unclear", ()
        sure = scope != "unclear" and self._is_sure(scope)
        if scope == "items" and self._are_whole_orders(items):
            scope, items = "whole" if "whole" in self.kinds else "unstated", ()
        asked = self.asked if scope in ("amount", "unclear") else []
        if scope == "amount" and not sure:
            asked = [*asked, *(m for m in self.other_figures if not self._describes(m))]
        figures = [_figure(m).model_copy(update={"role": "asked"}) for m in asked]
        figures += [_figure(m) for m in (*self.asked, *self.other_figures) if not any(m is a for a in asked)]
        return RefundRequest(
            order_ids=self.order_ids,
            unknown_orders=self.unknown_orders,
            scope=scope,
            sure=sure,
            items=items,
            figures=tuple(figures),
        )

    def _scope(self) -> Scope:
        kinds = self.kinds
        if not all(clause.understood for clause in self.clauses) or self._elsewhere("arithmetic", self.tails):
            return "unclear"
        if "except" in kinds:
            is_plain = self.kept and not (self.returned or self.asked or kinds & {*_CHOICES, "or", "partial"})
            starts_from_all = kinds & {"whole", "all", "order", ORDER}
            return "whole" if is_plain and starts_from_all else "unclear"
        twice = self._elsewhere("charged_twice")
        choices = [scope for scope in _CHOICES if scope in kinds]
        if (
            twice
            and not choices
            and not self.returned
            and ("one_of_two" in kinds or not self._names_the_order())
        ):
            choices = ["duplicate"]
        if self.asked:
            return self._scope_with_sum(choices)
        if "or" in kinds or len(choices) + bool(self.returned) > 1 or ("one_of_two" in kinds and not twice):
            return "unclear"
        if choices:
            beside_more = any(
                _joins(clause.kinds, {"order", ORDER, "charge", "whole", "pronoun"})
                for clause in self.clauses
            )
            return "unclear" if beside_more or "all" in kinds or (twice and "whole" in kinds) else choices[0]
        if self.returned:
            listed = all(_is_list(clause.kinds) for clause in self.clauses) and "with_shipping" not in kinds
            return "items" if listed else "unclear"
        if "partial" in kinds or self._elsewhere("open_ended", [clause.words for clause in self.clauses]):
            return "unclear"
        return "whole" if kinds & {"whole", "all"} else "unstated"

    def _scope_with_sum(self, choices: list[Scope]) -> Scope:
        others = {ITEM, "shipping", "unused", "order", ORDER, "whole"}
        if self._elsewhere("multiplies", self.tails) or any(_joins(c.kinds, others) for c in self.clauses):
            is_price = self.returned and all(self._is_price(m) for m in self.asked)
            return (
                "items"
                if is_price and not choices and not self._elsewhere("multiplies", self.tails)
                else "unclear"
            )
        if len(self.asked) > 1:
            return "amount"
        if self.returned and not choices and self._is_price(self.asked[0]):
            return "items"
        if any(item.count and item.count > 1 for m in self.returned for item in m.items):
            # "3 seats for $80" may give the price of one.
            return "unclear"
        matching = self._with_total(self.asked[0])
        if self.kinds & {"order", "charge", "whole"} and len(matching) == 1:
            self._narrow_to(matching)
        if choices == ["duplicate"] and matching:
            return "duplicate"
        if "whole" in self.kinds and not self.returned and len(matching) == len(self.orders) > 0:
            return "whole"
        return "unclear" if self.kinds & {"whole", "all"} and not matching else "amount"

    def _is_sure(self, scope: Scope) -> bool:
        if self._elsewhere("arithmetic") or self._elsewhere("afterthought", self.afterthoughts):
            return False
        if self._elsewhere("supposing", [clause.sentence for clause in self.clauses]):
            return False
        for part in self.background:
            names_more = (
                mentions(ITEM, [part]) or mentions(AMOUNT, [part]) or says("requests.shipping", part.text)
            )
            if names_more and says("requests.as_well", part.text):
                return False
        if scope == "amount":
            figure = _figure(self.asked[0])
            in_doubt = len(figure.readings) > 1 or (
                figure.currencies[:1] == ("CNY",) and self._is_loose(figure)
            )
            return len(self.asked) == 1 and not in_doubt and all(map(self._describes, self.other_figures))
        if scope == "items" and not self._are_whole_orders(self._items() or ()):
            prices = all(self._is_price(m) or self._with_total(m) for m in self.other_figures)
            return prices and self._other_items_are_placed()
        if scope in _CHOICES:
            return all(map(self._describes, self.other_figures)) and (
                scope == "unused" or not self._elsewhere("narrows") or "one_of_two" in self.kinds
            )
        return self._means_all_of_it()

    def _means_all_of_it(self) -> bool:
        for mention in self.other_figures:
            self.orders = matching = self._with_total(mention)
            if not matching:
                return False
        if self.other_figures and not self.order_ids:
            # The figure says which order is meant, and the rules must not pick another.
            if len(self.orders) == 1:
                self._narrow_to(self.orders)
            elif len(self.orders) < len(self.all_orders):
                return False
        if self._elsewhere("narrows"):
            return False
        if (
            self.kinds & {"whole", "all"}
            and not self.kinds & {"pronoun", "an_item"}
            and (self.kinds != {"whole"} or not self._names_some_items())
        ):
            return True
        if (
            self._elsewhere("part", self.tails if self._names_the_order() else None)
            or self._names_some_items()
        ):
            return False
        if any(len(order.items) > 1 for order in self.orders):
            if "an_item" in self.kinds or (self._elsewhere("thing_in_order") and not self._names_the_order()):
                return False
            if "pronoun" in self.kinds and not self.kinds & {ORDER, "order"}:
                return bool(mentions(ORDER, self.background)) or self._elsewhere("order")
        return True

    def _follow_pronoun(self) -> None:
        """In "The mouse is broken. Please refund it", and "You overcharged me $30. Please refund that"."""
        if self.returned or self.asked or self.kinds & {ORDER, "order", "whole", "all", "except", *_CHOICES}:
            return
        named = mentions(ITEM, self.background)
        if (
            not named
            and len(self.other_figures) == 1
            and self._elsewhere("overcharge")
            and self.kinds & {"pronoun", "charge"}
        ):
            self.asked, self.other_figures = self.other_figures, []
        is_one = len({tuple((item.order_id, item.line) for item in m.items) for m in named}) == 1
        in_doubt = any(self._elsewhere(name) for name in ("narrows", "part", "keeps", "praises"))
        if is_one and self.kinds <= {"pronoun", "an_item", "for", "pause", "and", "charge"} and not in_doubt:
            self.returned = sorted(named, key=lambda m: m.items[0].count is None)[:1]

    def _items(self) -> tuple[NamedItem, ...] | None:
        """The items on each order that has them all. None if a mention is ambiguous or counts too many."""
        found: list[NamedItem] = []
        named = self.returned or self.kept
        for order in self.orders if named else ():
            lines = [[item for item in m.items if item.order_id == order.order_id] for m in named]
            if not all(lines):
                continue
            items = {item for each in lines for item in each}
            items -= {item.model_copy(update={"count": None}) for item in items if item.count}
            too_many = any((item.count or 1) > order.items[item.line].quantity for item in items)
            if too_many or any(len(each) > 1 for each in lines) or len({i.line for i in items}) < len(items):
                return None
            found += sorted(items, key=lambda item: item.line)
        if named and not found:
            return None
        if len(having := {item.order_id for item in found}) == 1:
            self._narrow_to([order for order in self.orders if order.order_id in having])
        return tuple(item.model_copy(update={"role": "kept" if self.kept else "returned"}) for item in found)

    def _are_whole_orders(self, items: Sequence[NamedItem]) -> bool:
        """To name the only line of an invoice, such as its plan, is to name the invoice."""
        by_id = {order.order_id: order for order in self.orders}
        return bool(items) and all(
            not (order := by_id[item.order_id]).shipping
            and len(order.items) == 1
            and item.count in (None, order.items[0].quantity)
            and (item.count or order.items[0].quantity == 1 or self.kinds & {"order", "whole"})
            for item in items
        )

    def _other_items_are_placed(self) -> bool:
        """Each other item is said to stay, and none of those asked back is."""
        wanted = {(item.order_id, item.line): item.count for m in self.returned for item in m.items}
        for clause in (clause for part in self.background for clause in _clauses_of(part)):
            for mention in mentions(ITEM, [clause]):
                same = [item for item in mention.items if (item.order_id, item.line) in wanted]
                if same and says("requests.keeps", clause.text) and not any(wanted.values()):
                    return False
                if not same and not says("requests.not_returned", clause.text):
                    return False
        return True

    def _names_some_items(self) -> bool:
        """Whether the background speaks of less than a whole order."""
        named = [item for mention in mentions(ITEM, self.background) for item in mention.items]
        for order in self.orders:
            here = [item for item in named if item.order_id == order.order_id]
            if here and (
                len(order.items) > 1 or any(i.count not in (None, order.items[0].quantity) for i in here)
            ):
                return True
        return False

    def _names_the_order(self) -> bool:
        return self._elsewhere("the_order_itself", [clause.words for clause in self.clauses])

    def _describes(self, mention: Mention) -> bool:
        """Whether a second figure only says what was paid, or what an earlier request was for."""
        parts = (*self.background, *(clause.words for clause in self.clauses))
        before = next((p.text[: m.at] for p in parts for m in p.mentions if m == mention), "")
        return says("amounts.describes", before) or (
            bool(self._with_total(mention)) and _figure(mention) not in map(_figure, self.asked)
        )

    def _with_total(self, mention: Mention) -> list[Order]:
        return [order for order in self.orders if _equals(_figure(mention), order, order.total)]

    def _is_price(self, mention: Mention) -> bool:
        for order in self.orders:
            items = [item for m in self.returned for item in m.items if item.order_id == order.order_id]
            prices = [order.items[i.line].price * (i.count or order.items[i.line].quantity) for i in items]
            if any(_equals(_figure(mention), order, price) for price in (*prices, sum(prices, Decimal(0)))):
                return len(prices) == 1 or _figure(mention).readings[0] == sum(prices) or len(self.asked) > 1
        return False

    def _is_loose(self, figure: Figure) -> bool:
        return any(
            order.currency != "CNY" and order.currency in figure.currencies[1:] for order in self.orders
        )

    def _narrow_to(self, orders: list[Order]) -> None:
        if not (self.order_ids or self.unknown_orders):
            self.orders, self.order_ids = orders, (orders[0].order_id,)

    def _elsewhere(self, name: str, parts: Sequence[Marked] | None = None) -> bool:
        return any(
            says(f"requests.{name}", part.text) for part in (self.background if parts is None else parts)
        )

    def _named(self, mark: str, excepted: bool = False) -> list[Mention]:
        return [
            clause.mention(phrase)
            for clause in self.clauses
            for at, phrase in enumerate(clause.phrases)
            if phrase.kind == mark and ("except" in clause.kinds[:at]) == excepted
        ]

    def _clauses_in(self, sentence: Marked) -> list[RequestClause]:
        return [clause for clause in self.clauses if clause.sentence is sentence]

    def _next_start(self, clause: RequestClause) -> int | None:
        return next((c.start for c in self._clauses_in(clause.sentence) if c.start > clause.start), None)

    def _heads(self) -> list[Marked]:
        return [c.sentence.cut(0, c.start) for c in self.clauses if self._clauses_in(c.sentence)[0] is c]


def _figure(mention: Mention) -> Figure:
    assert mention.figure
    return mention.figure


def _equals(figure: Figure, order: Order, amount: Decimal) -> bool:
    return figure.readings == (amount,) and (not figure.currencies or order.currency in figure.currencies)


def _joins(kinds: list[str], others: set[str]) -> bool:
    """Whether "and" adds one of these to what the clause asks for."""
    for at, kind in enumerate(kinds):
        if kind == "and" and kinds[:at] and kinds[at + 1 :] and others & {kinds[at - 1], *kinds[at + 1 :]}:
            return True
    return False


def _is_list(kinds: list[str]) -> bool:
    """Whether its items stand side by side, unlike those in "the cable for the keyboard"."""
    places = [at for at, kind in enumerate(kinds) if kind == ITEM]
    between = (set(kinds[one + 1 : other]) for one, other in pairwise(places))
    adds_order = any(
        kind == "and" and kinds[at + 1 : at + 2] in (["order"], [ORDER], ["whole"])
        for at, kind in enumerate(kinds)
    )
    return all(gap & {"and", "pause"} for gap in between) and not adds_order


def _adds_an_order(part: Marked) -> bool:
    if says("asks.awaits_delivery", part.text):
        return False
    return bool(mentions(ORDER, [part])) and (
        says("requests.as_well", part.text) or answer_clause(part).end >= len(part.text.rstrip(".!? "))
    )


def _clauses_of(part: Marked) -> list[Marked]:
    ends = sorted(
        m.end()
        for pattern in (_CLAUSE_END, wording("requests.contrast"))
        for m in pattern.finditer(part.text)
    )
    return [part.cut(start, end) for start, end in zip([0, *ends], [*ends, None], strict=True)]
