"""An LLM's reading of a message. Code checks its quotes, and then it is the reading."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Literal

from pydantic import BaseModel, Field

from infra.contracts import Intent, Order
from worker.text.amounts import find_sums
from worker.text.plain import plain
from worker.understanding.facts import Figure, Kind, NamedItem, RefundRequest, Relation, Risk, Scope
from worker.understanding.message import Understanding
from worker.understanding.open_request import completed
from worker.understanding.reading import Ask, Reading

_MOST = 50
_LONGEST_READ = 24_000
_RELATIONS: dict[str | None, Relation] = {None: "none", "replaces": "other_order", "adds": "addition"}


class AskReading(BaseModel):
    category: Literal[Kind, "outage", "security", "bulk_mail", "answers_offer"]
    quote: str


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
    order_id: str | None = Field(default=None, description="Only if the message leaves no doubt which.")
    scope: Scope
    items: list[ItemReading] = Field(default=[], max_length=_MOST)
    amounts: list[AmountReading] = Field(default=[], max_length=_MOST)
    earlier_request: Literal["replaces", "adds"] | None = None
    part_of_subscription: bool = Field(
        default=False,
        description="It is for some seats or users, an add-on or a downgrade. The rest goes on.",
    )
    disputes_charge: bool | None = Field(
        default=None,
        description="Always give it. True if they say that the charge was our mistake, as when they had "
        "cancelled, or give any ground that a person should weigh before a refusal.",
    )


class RiskReading(BaseModel):
    risk: Risk
    quote: str


class LlmReading(BaseModel):
    asks: list[AskReading] = Field(
        default=[], max_length=_MOST, description="Each thing that the latest message wants. Never empty."
    )
    risks: list[RiskReading] = Field(default=[], max_length=_MOST)
    refund: RefundReading | None = None
    objects_to_yes: bool = Field(default=False, description="It looks like a yes to our offer, and is not.")


def faults_in(given: LlmReading, understanding: Understanding, orders: Sequence[Order]) -> list[str]:
    """What the reading claims and the message or the orders do not bear out."""
    misquoted = (ask.quote for ask in given.asks if not is_quote(ask.quote, understanding))
    in_refund = _refund_faults(given.refund, understanding, orders) if given.refund else ()
    return [*map(_not_said, misquoted if understanding.own_words else ()), *in_refund]


def with_reading(
    understanding: Understanding, given: LlmReading, intent: Intent, orders: Sequence[Order]
) -> Understanding:
    """Puts the LLM's reading in place of the built-in one, which stands in for what the LLM left out."""
    builtin = understanding.reading
    asks, risks = _asks_and_risks(given, understanding)
    reading = replace(builtin, risks=risks, objects_to_yes=given.objects_to_yes)
    if given.asks:
        categories = {ask.category for ask in given.asks}
        reading = Reading(
            tuple(asks),
            intent=intent,
            risks=risks,
            answers_offer="answers_offer" in categories,
            objects_to_yes=given.objects_to_yes,
            is_bulk_mail="bulk_mail" in categories,
            by_llm=True,
        )
    if understanding.floor.stance != "none" and understanding.context.is_about_refund:
        # An answer to an offer is the floor's, so an LLM can object to it and cannot change it.
        refunds = [ask for ask in builtin.asks if ask.kind == "refund"]
        about_the_offer = ("refund", "refund_status", *(() if builtin.asks else ("action",)))
        asks = [] if understanding.is_bare_yes else list(reading.asks)
        others = [ask for ask in asks if ask.kind not in about_the_offer]
        reading = replace(reading, asks=(*refunds, *others), refund=builtin.refund)
    elif given.refund:
        reading = _with_refund(reading, given.refund, understanding, orders)
    return replace(understanding, reading=reading)


def _asks_and_risks(given: LlmReading, understanding: Understanding) -> tuple[list[Ask], dict[Risk, str]]:
    def quoted(quote: str) -> str:
        return quote if is_quote(quote, understanding) else ""

    # A risk counts even if it is misquoted, since it can only add a hold.
    risks = {found.risk: quoted(found.quote) for found in given.risks}
    asks = []
    for ask in given.asks:
        if ask.category == "security" or ask.category == "outage":
            risks[ask.category] = quoted(ask.quote)
        elif ask.category != "bulk_mail" and ask.category != "answers_offer":
            words = quoted(ask.quote)
            asks.append(Ask(ask.category, words) if words else Ask("other", understanding.own_words))
    return asks, risks


def _with_refund(
    reading: Reading, given: RefundReading, understanding: Understanding, orders: Sequence[Order]
) -> Reading:
    is_sound = not any(_refund_faults(given, understanding, orders))
    if not (is_sound or reading.by_llm):
        return reading
    others = [
        ask
        for ask in reading.asks
        if ask.kind != "refund" and (reading.by_llm or not _overlap(given.quote, ask.quote))
    ]
    request = completed(understanding.context, _request(given, understanding, orders)) if is_sound else None
    words = given.quote if is_sound else understanding.own_words
    return replace(reading, asks=(Ask("refund", words), *others), refund=request)


def _refund_faults(
    reading: RefundReading, understanding: Understanding, orders: Sequence[Order]
) -> Iterator[str]:
    for quote in (reading.quote, *(i.quote for i in reading.items), *(a.quote for a in reading.amounts)):
        if not is_quote(quote, understanding):
            yield _not_said(quote)
    for amount in reading.amounts:
        if _figure(amount, understanding) is None:
            yield f"“{amount.quote[:100]}” is not one whole amount of money in the message."
    for item in reading.items:
        if not any(_lines_named(item.name, order) for order in orders):
            yield f"No order has exactly one item called “{item.name[:100]}”."


def _not_said(quote: str) -> str:
    return f"The customer's latest message does not say “{quote[:100]}”. Quote it exactly."


def _request(reading: RefundReading, understanding: Understanding, orders: Sequence[Order]) -> RefundRequest:
    floor, builtin = understanding.floor, understanding.reading.refund
    seen = floor.wanted_back or floor
    named = [
        o.order_id for o in orders if reading.order_id and reading.order_id in (o.order_id, o.invoice_number)
    ]
    # An id that the customer wrote outranks the model's choice, and that outranks the built-in model's.
    written = tuple(order_id for order_id in seen.order_ids if order_id in floor.order_ids)
    is_missing = bool(reading.order_id) and not (named or written)
    is_bare = builtin is not None and not builtin.may_dispute
    return RefundRequest(
        order_ids=written
        or (() if seen.unknown_orders or is_missing else tuple(named[:1]) or seen.order_ids),
        unknown_orders=seen.unknown_orders,
        ruled_out=tuple(order.order_id for order in orders if is_missing),
        may_be_part=reading.part_of_subscription,
        may_dispute=not is_bare if reading.disputes_charge is None else reading.disputes_charge,
        scope=reading.scope,
        sure=reading.scope != "unclear",
        items=tuple(
            NamedItem(order_id=order.order_id, line=line, count=item.count, role=item.role)
            for item in reading.items
            for order in orders
            for line in _lines_named(item.name, order)
        ),
        figures=tuple(filter(None, (_figure(amount, understanding) for amount in reading.amounts))),
        relation=_RELATIONS[reading.earlier_request],
    )


def _figure(amount: AmountReading, understanding: Understanding) -> Figure | None:
    """The message's own figure, so that "$45" cannot be quoted out of "$450"."""
    quoted = [found.values for found in find_sums(plain(amount.quote), any_number=True)]
    numbers = find_sums(understanding.own_words[:_LONGEST_READ], any_number=True)
    written = (
        *understanding.floor.figures,
        *(Figure(readings=n.values, currencies=n.currencies) for n in numbers),
    )
    found = next((figure for figure in written if [figure.readings] == quoted), None)
    return found and found.model_copy(update={"role": amount.role})


def _lines_named(name: str, order: Order) -> list[int]:
    lines = [
        n for n, item in enumerate(order.items) if _folded(name) in map(_folded, (item.name, item.sku or ""))
    ]
    return lines if name.strip() and len(lines) == 1 else []


def is_quote(quote: str, understanding: Understanding) -> bool:
    return bool(quote.strip()) and _folded(quote) in _folded(understanding.own_words)


def _overlap(quote: str, words: str) -> bool:
    return _folded(quote) in _folded(words) or any(
        _folded(line) in _folded(quote) for line in words.splitlines()
    )


def _folded(text: str) -> str:
    return " ".join(plain(text).casefold().split())
