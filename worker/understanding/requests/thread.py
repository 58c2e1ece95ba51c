"""What a message asks back, by itself or by adding to its thread's open request."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from infra.contracts import Order
from worker.languages import LANGUAGES, language_file
from worker.understanding.facts import Figure, NamedItem, RefundRequest, Relation
from worker.understanding.marking import (
    AMOUNT,
    ITEM,
    ORDER,
    Marked,
    mark_sentences,
    mentions,
    other_order_ids,
    own_order_ids,
)
from worker.understanding.numerals import numbers
from worker.understanding.requests.clauses import RequestClause, answer_clause
from worker.understanding.requests.scope import read_scope
from worker.understanding.requests.words import request_words
from worker.understanding.wording import says, wording

_NAMES_NOTHING = {"pause", "and", "or", "for", "pronoun", "charge", "order"}


@dataclass(frozen=True)
class RefundThread:
    """What the thread has said of a refund so far."""

    request: RefundRequest | None = None
    waiting_for: str | None = None
    is_about_refund: bool = False
    orders: Sequence[Order] = field(default_factory=tuple)
    """All of the sender's."""

    @property
    def its_orders(self) -> Sequence[Order]:
        named = self.request.order_ids if self.request else ()
        return [order for order in self.orders if order.order_id in named] or self.orders


def read_request(
    clauses: Sequence[RequestClause], sentences: Sequence[Marked], thread: RefundThread
) -> RefundRequest:
    """The request that these clauses make, merged with the thread's if it completes or corrects that."""
    orders = thread.orders if own_order_ids(sentences) else thread.its_orders
    later = read_scope(request_words(clauses, sentences), orders)
    relation = _relation(sentences, thread)
    if relation == "addition" and not says("requests.one_more", clauses[0].sentence.text[: clauses[0].end]):
        # It adds to the message's own first request, or is only said in passing.
        relation = "none"
    return _merged(thread, later.model_copy(update={"relation": relation}))


def read_follow_up(
    sentences: Sequence[Marked], thread: RefundThread
) -> tuple[RefundRequest | None, list[RequestClause]]:
    """A message with no request of its own, as an answer to our question or a correction, and its clauses."""
    was_asked = thread.request is not None and thread.waiting_for == "refund"
    asks_how = any(says("asks.how_to", sentence.text) for sentence in sentences)
    corrects = thread.is_about_refund and not asks_how and _relation(sentences, thread) != "none"
    if thread.request is None and not corrects:
        return None, []
    if (
        was_asked
        and len(sentences) == 1
        and (request := _read_number(sentences[0], thread) or _read_position(sentences[0], thread))
    ):
        return _merged(thread, request), [answer_clause(sentences[0])]
    answers = [answer_clause(sentence) for sentence in sentences]
    clauses = [c for c in answers if c.understood and set(c.kinds) - _NAMES_NOTHING]
    is_all_answer = all(clause in clauses or not clause.sentence.mentions for clause in answers)
    asks = any("?" in clause.sentence.text for clause in clauses)
    only_says_which = all(set(clause.kinds) - _NAMES_NOTHING == {ORDER} for clause in clauses)
    figures, items = mentions(AMOUNT, sentences), mentions(ITEM, sentences)
    is_open = thread.request is not None and (was_asked or not thread.request.sure)
    narrows = is_all_answer and not asks and not only_says_which and all(c.is_all_of_it for c in clauses)
    # After a clear request, a figure that nobody asked for may be background: "The cable cost $20".
    if clauses and (was_asked or corrects or (narrows and (is_open or not figures))):
        return read_request(clauses, sentences, thread), clauses
    which = RefundRequest(
        order_ids=own_order_ids(sentences),
        unknown_orders=len(other_order_ids(sentences)),
        relation=_relation(sentences, thread),
    )
    if (is_open or corrects) and (figures or items):
        asked = tuple(m.figure.model_copy(update={"role": "asked"}) for m in figures if m.figure)
        scope = "amount" if len(asked) == 1 and not items else "unclear"
        return _merged(thread, which.model_copy(update={"scope": scope, "sure": False, "figures": asked})), []
    if (was_asked or corrects) and mentions(ORDER, sentences):
        narrowed = any(
            says(f"requests.{name}", s.text) for s in sentences for name in ("narrows", "arithmetic")
        )
        return _merged(thread, which.model_copy(update={"sure": not narrowed})), []
    return (thread.request if thread.waiting_for == "proof" else None), []


def read_yes(
    sentences: Sequence[Marked], thread: RefundThread
) -> tuple[RefundRequest | None, list[RequestClause]]:
    """The open request, unless the yes changes it: "Yes, just the mouse", or "Yes. The cable too"."""
    earlier = thread.request
    names_something = mentions(ITEM, sentences) or mentions(AMOUNT, sentences)
    if thread.waiting_for == "refund" or (names_something and _relation(sentences, thread) != "none"):
        request, clauses = read_follow_up(sentences, thread)
        return request or earlier, clauses
    if earlier and earlier.scope == "items":
        offered = {(item.order_id, item.line) for item in earlier.items}
        named = ({(item.order_id, item.line) for item in m.items} for m in mentions(ITEM, sentences))
        if any(lines.isdisjoint(offered) for lines in named):
            return _merged(thread, RefundRequest(scope="unclear", sure=False)), []
    return earlier, []


def _relation(sentences: Sequence[Marked], thread: RefundThread) -> Relation:
    text = "\n".join(sentence.text for sentence in sentences)
    if says("requests.one_more", text):
        return "addition"
    if not thread.is_about_refund or not any(says("requests.corrects", s.text) for s in sentences):
        return "none"
    earlier = thread.request.order_ids if thread.request else ()
    names_another = earlier and set(own_order_ids(sentences)) - set(earlier)
    if names_another:
        return "other_order" if says("requests.swaps", text) else "none"
    return "correction"


def _read_number(sentence: Marked, thread: RefundThread) -> RefundRequest | None:
    """A bare number, which is an order's, a count or a sum, depending on what we had to ask."""
    assert thread.request
    found = list(numbers(sentence.text))
    if len(found) != 1 or len(found[0].values) > 1:
        return None
    (value,), start, end = found[0].values, found[0].start, found[0].end
    if not value or not _is_all_it_says(sentence, start, end):
        return None
    if len(thread.its_orders) != 1:
        named = own_order_ids(mark_sentences([f"#{sentence.text[start:end]}"], thread.orders))
        return RefundRequest(order_ids=named) if named else None
    (order,) = thread.its_orders
    lines = {item.line for item in thread.request.items if item.order_id == order.order_id}
    lines = lines or set(range(len(order.items)))
    units = sum(order.items[line].quantity for line in lines)
    if units <= 1 or value > units or value % 1:
        return RefundRequest(scope="amount", figures=(Figure(readings=(value,), role="asked"),))
    if len(lines) > 1:
        return RefundRequest(scope="unclear", sure=False)
    return RefundRequest(
        scope="items", items=(NamedItem(order_id=order.order_id, line=lines.pop(), count=int(value)),)
    )


def _read_position(sentence: Marked, thread: RefundThread) -> RefundRequest | None:
    """An item by its place in the list that our question gave: "the second one"."""
    found = wording("items.position").search(sentence.text)
    if found is None or len(thread.its_orders) != 1 or not _is_all_it_says(sentence, *found.span()):
        return None
    (order,) = thread.its_orders
    places = (row for code in LANGUAGES for row in enumerate(language_file(code, "items").get("places", ())))
    line = next(line for line, word in places if word in found[0])
    if line >= len(order.items):
        return None
    return RefundRequest(scope="items", items=(NamedItem(order_id=order.order_id, line=line),))


def _is_all_it_says(sentence: Marked, start: int, end: int) -> bool:
    around = answer_clause(Marked(sentence.text[:start] + sentence.text[end:]))
    is_idle = around.understood and around.is_all_of_it and set(around.kinds) <= {"pause", "pronoun"}
    return is_idle and not sentence.mentions


def _merged(thread: RefundThread, later: RefundRequest) -> RefundRequest:
    """A later message fills in what was missing, and overrides what it says anew."""
    earlier = thread.request
    if earlier is None:
        return later
    names_another = earlier.order_ids and not set(later.order_ids) <= set(earlier.order_ids)
    if names_another and later.relation != "other_order":
        return later
    which = later if later.order_ids or later.unknown_orders else earlier
    says_what = later.scope != "unstated" or later.relation == "addition" or not later.sure
    what = later if says_what else earlier
    if what.items and which.order_ids and not {item.order_id for item in what.items} >= set(which.order_ids):
        what = RefundRequest(scope="unclear", sure=False)
    answers_us = thread.waiting_for in ("refund", "proof") and earlier.relation != "none"
    return what.model_copy(
        update={
            "order_ids": which.order_ids,
            "unknown_orders": which.unknown_orders,
            "relation": earlier.relation if answers_us else later.relation,
        }
    )
