"""A message's request clauses, set against the rest of its words."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import pairwise

from infra.contracts import Order
from worker.understanding.facts import Figure, NamedItem
from worker.understanding.marking import AMOUNT, ITEM, ORDER, Marked, Mention, mentions
from worker.understanding.requests.clauses import RequestClause, answer_clause
from worker.understanding.wording import says

_POINTS_BACK = {"pronoun", "an_item", "charge", "for", "pause", "and"}


@dataclass(frozen=True)
class RequestWords:
    clauses: Sequence[RequestClause]
    kinds: frozenset[str]
    """Of all the phrases in the clauses."""
    sums: Sequence[Mention]
    returned: Sequence[Mention]
    kept: Sequence[Mention]
    other_sums: Sequence[Mention]
    """Every sum in the message that a clause does not ask for."""
    tails: Sequence[Marked]
    """What follows each clause in its sentence."""
    next_sentences: Sequence[Marked]
    background: Sequence[Marked]
    """All that is in no clause, the tails included."""

    def around(self, name: str, parts: Sequence[Marked] | None = None) -> bool:
        """Whether the background, or these parts, hold a phrase from a list in requests.yaml."""
        return any(says(f"requests.{name}", p.text) for p in (self.background if parts is None else parts))

    @property
    def inside(self) -> list[Marked]:
        return [clause.words for clause in self.clauses]

    @property
    def understood(self) -> bool:
        return all(clause.understood for clause in self.clauses)

    @property
    def naming_orders(self) -> list[Marked]:
        """The parts whose order ids it is for. One in a clause outranks one that is only mentioned."""
        if not (self.understood and mentions(ORDER, self.inside)):
            return [*self.inside, *self.background]
        return [*self.inside, *filter(_adds_an_order, self.background)]

    def items_on(self, order: Order) -> list[list[NamedItem]]:
        """For each item returned or kept, the lines of this order that it could mean."""
        named = self.returned or self.kept
        return [[item for item in m.items if item.order_id == order.order_id] for m in named]

    def is_price(self, mention: Mention, orders: Sequence[Order]) -> bool:
        """Whether a sum only says what the returned items cost."""
        for order in orders:
            items = [item for lines in self.items_on(order) for item in lines]
            prices = [order.items[i.line].price * (i.count or order.items[i.line].quantity) for i in items]
            each = prices if len(self.sums) != 1 else []
            if any(equals(mention, order, price) for price in (*each, sum(prices, Decimal(0)))):
                return True
        return False


def request_words(clauses: Sequence[RequestClause], sentences: Sequence[Marked]) -> RequestWords:
    by_sentence: dict[Marked, list[RequestClause]] = {}
    for clause in clauses:
        by_sentence.setdefault(clause.sentence, []).append(clause)
    heads = [sentence.cut(0, here[0].start) for sentence, here in by_sentence.items()]
    tails = [
        clause.sentence.cut(clause.end, following.start if following else None)
        for here in by_sentence.values()
        for clause, following in zip(here, [*here[1:], None], strict=True)
    ]
    background = [*tails, *heads, *(sentence for sentence in sentences if sentence not in by_sentence)]

    def named(mark: str, excepted: bool = False) -> list[Mention]:
        return [
            clause.mention(phrase)
            for clause in clauses
            for at, phrase in enumerate(clause.phrases)
            if phrase.kind == mark and ("except" in clause.kinds[:at]) == excepted
        ]

    asked = {mention.written for mention in named(AMOUNT)}
    in_passing = [m for m in mentions(AMOUNT, [c.words for c in clauses]) if m.written not in asked]
    words = RequestWords(
        clauses=clauses,
        kinds=frozenset(kind for clause in clauses for kind in clause.kinds),
        sums=named(AMOUNT),
        returned=named(ITEM),
        kept=named(ITEM, excepted=True),
        other_sums=[*in_passing, *mentions(AMOUNT, background)],
        tails=tails,
        next_sentences=[b for a, b in pairwise(sentences) if a in by_sentence and b not in by_sentence],
        background=background,
    )
    return _with_antecedent(words) if words.kinds <= _POINTS_BACK else words


def figure_of(mention: Mention) -> Figure:
    assert mention.figure, "only a sum has a figure"
    return mention.figure


def equals(mention: Mention, order: Order, amount: Decimal) -> bool:
    figure = figure_of(mention)
    return figure.readings == (amount,) and (not figure.currencies or order.currency in figure.currencies)


def with_total(mention: Mention, orders: Sequence[Order]) -> list[Order]:
    return [order for order in orders if equals(mention, order, order.total)]


def _with_antecedent(words: RequestWords) -> RequestWords:
    """As in "The mouse is broken. Please refund it", and "You overcharged me $30. Please refund that"."""
    items = mentions(ITEM, words.background)
    if not items and len(words.other_sums) == 1 and words.around("overcharge"):
        is_meant = words.kinds & {"pronoun", "charge"}
        return replace(words, sums=words.other_sums, other_sums=()) if is_meant else words
    is_one = len({tuple((item.order_id, item.line) for item in mention.items) for mention in items}) == 1
    if not is_one or any(words.around(name) for name in ("narrows", "part", "keeps", "not_just_it")):
        return words
    return replace(words, returned=[min(items, key=lambda mention: mention.items[0].count is None)])


def _adds_an_order(part: Marked) -> bool:
    if not mentions(ORDER, [part]) or says("asks.awaits_delivery", part.text):
        return False
    return says("requests.as_well", part.text) or answer_clause(part).is_all_of_it
