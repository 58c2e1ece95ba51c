"""Adds an LLM's reading of a message to the built-in one. Whatever it claims must quote the message."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

from pydantic import BaseModel, Field

from infra.contracts import Order
from worker.understanding.amounts import find_sums
from worker.understanding.facts import Ask, Figure, NamedItem, RefundRequest, Risk
from worker.understanding.model import Understanding
from worker.understanding.plain import plain
from worker.understanding.wording import says

_MOST = 50


class ItemReading(BaseModel):
    name: str = Field(description="As the order spells it.")
    quote: str
    role: Literal["returned", "kept"]
    count: int | None = Field(default=None, ge=1)


class AmountReading(BaseModel):
    quote: str = Field(description="The one figure, such as $40.")
    role: Literal["asked", "deducted"]


class RefundReading(BaseModel):
    """A request for money back. It is worth its scope, less the items kept and the amounts deducted."""

    quote: str
    order_id: str | None = None
    scope: Literal["whole", "items", "amount", "shipping", "unused", "duplicate", "unclear"]
    items: list[ItemReading] = Field(default=[], max_length=_MOST)
    amounts: list[AmountReading] = Field(default=[], max_length=_MOST)


class RiskReading(BaseModel):
    risk: Risk
    quote: str


class ModelReading(BaseModel):
    risks: list[RiskReading] = Field(default=[], max_length=_MOST)
    questions: list[str] = Field(default=[], max_length=_MOST, description="Quotes of help-centre questions.")
    refund: RefundReading | None = None


def faults_in(reading: ModelReading, understanding: Understanding, orders: Sequence[Order]) -> list[str]:
    """What the reading claims and the message or the orders do not bear out."""
    return list(_refund_faults(reading.refund, understanding, orders)) if reading.refund else []


def with_reading(
    understanding: Understanding, reading: ModelReading, orders: Sequence[Order]
) -> Understanding:
    """Risks and questions are added. No risk or request that the built-in reader found is lost."""
    facts, asks = (
        understanding.facts,
        list(zip(understanding.facts.asks, understanding.ask_words, strict=True)),
    )
    # A risk counts even if it is misquoted, since it can only add a hold.
    risks = {
        found.risk: found.quote if _occurs(found.quote, understanding) else "" for found in reading.risks
    }
    request = None
    if reading.refund and not faults_in(reading, understanding, orders) and facts.stance == "none":
        request, quote = _request(reading.refund, understanding, orders), reading.refund.quote
        if facts.refund is None:
            # What the built-in reader could not place was this request. A real question stays one.
            others = [
                (ask, words)
                for ask, words in asks
                if ask != "question" or _is_a_question(words) or not _overlap(quote, words)
            ]
            asks = [*others, ("refund", quote)]
    # The built-in reader knew every word of a yes, so it has missed no question in it.
    is_yes = facts.stance == "confirm"
    if not (is_yes or any(ask == "question" for ask, _ in asks)):
        question: Ask = "question"
        asks += [(question, quote) for quote in reading.questions if _occurs(quote, understanding)]
    changes: dict[str, object] = {
        "risks": facts.risks.union(risks),
        "asks": tuple(ask for ask, _ in asks),
        "model_refund": request,
    }
    if is_yes and risks.keys() - facts.risks:
        # The readers disagree about the message, so a person confirms it.
        changes |= {"stance": "none", "half_yes": True}
    return replace(
        understanding,
        facts=facts.model_copy(update=changes),
        ask_words=tuple(words for _, words in asks),
        risk_words={**risks, **understanding.risk_words},
    )


def _is_a_question(words: str) -> bool:
    text = plain(words).lower()
    return "?" in text or says("asks.how_to", text)


def _refund_faults(
    reading: RefundReading, understanding: Understanding, orders: Sequence[Order]
) -> Iterator[str]:
    for quote in (reading.quote, *(i.quote for i in reading.items), *(a.quote for a in reading.amounts)):
        if not _occurs(quote, understanding):
            yield f"The customer's latest message does not say “{quote[:100]}”. Quote it exactly."
    for amount in reading.amounts:
        if _figure(amount, understanding) is None:
            yield f"“{amount.quote[:100]}” is not one whole amount of money in the message."
    for item in reading.items:
        if not any(_lines_named(item.name, order) for order in orders):
            yield f"No order has exactly one item called “{item.name[:100]}”."


def _request(reading: RefundReading, understanding: Understanding, orders: Sequence[Order]) -> RefundRequest:
    facts = understanding.facts
    builtin = facts.refund or RefundRequest(order_ids=facts.order_ids, unknown_orders=facts.unknown_orders)
    named = [
        o.order_id for o in orders if reading.order_id and reading.order_id in (o.order_id, o.invoice_number)
    ]
    return RefundRequest(
        order_ids=builtin.order_ids or (() if builtin.unknown_orders else tuple(named[:1])),
        unknown_orders=builtin.unknown_orders,
        scope=reading.scope,
        items=tuple(
            NamedItem(order_id=order.order_id, line=line, count=item.count, role=item.role)
            for item in reading.items
            for order in orders
            for line in _lines_named(item.name, order)
        ),
        figures=tuple(filter(None, (_figure(amount, understanding) for amount in reading.amounts))),
        relation=builtin.relation,
    )


def _figure(amount: AmountReading, understanding: Understanding) -> Figure | None:
    """The message's own figure, so that "$45" cannot be quoted out of "$450"."""
    quoted = [found.values for found in find_sums(plain(amount.quote), any_number=True)]
    found = next((f for f in understanding.facts.figures if [f.readings] == quoted), None)
    return found and found.model_copy(update={"role": amount.role})


def _lines_named(name: str, order: Order) -> list[int]:
    lines = [
        n for n, item in enumerate(order.items) if _folded(name) in map(_folded, (item.name, item.sku or ""))
    ]
    return lines if name.strip() and len(lines) == 1 else []


def _occurs(quote: str, understanding: Understanding) -> bool:
    return bool(quote.strip()) and _folded(quote) in _folded(understanding.own_words)


def _overlap(quote: str, words: str) -> bool:
    return _folded(quote) in _folded(words) or any(
        _folded(line) in _folded(quote) for line in words.splitlines()
    )


def _folded(text: str) -> str:
    return " ".join(plain(text).casefold().split())
