"""The one merge of the floor with a reading. A reader adds to the floor, and takes nothing from it."""

import hashlib

from infra.contracts import Intent
from worker.understanding.context import ThreadContext
from worker.understanding.facts import Facts, FloorFacts, Kind, Silence
from worker.understanding.reading import Ask, Reading


def merge(floor: FloorFacts, reading: Reading, may_be: frozenset[Silence], context: ThreadContext) -> Facts:
    silence = floor.silence or _agreed_silence(floor, reading, may_be)
    asks = () if silence or floor.empty else tuple(map(_kind, reading.asks))
    if floor.stance != "none" or floor.chaser or set(asks) != {"thanks"}:
        asks = tuple(kind for kind in asks if kind != "thanks")
    refund = None if silence else reading.refund
    in_doubt = floor.stance == "confirm" and bool(
        reading.objects_to_yes or reading.risks.keys() - floor.risks
    )
    intent = _settled_intent(floor, asks, context) or ("refund" if refund else None)
    added = {
        "risks": floor.risks.union(reading.risks),
        "silence": silence,
        "intent": intent or reading.intent,
        "unsure": reading.unsure and not intent,
        "asks": asks,
        "refund": refund,
        "half_yes": floor.half_yes
        or (reading.answers_offer and floor.stance == "none" and context.has_offer),
        "yes_in_doubt": in_doubt,
        "questions_digest": _digest(reading) if reading.by_llm else "",
    }
    return Facts(**dict(floor) | added)


def _agreed_silence(floor: FloorFacts, reading: Reading, may_be: frozenset[Silence]) -> Silence | None:
    """Neither the classifier nor an LLM can silence a message alone."""
    kinds = {ask.kind for ask in reading.asks}
    if not reading.by_llm or reading.refund or floor.wanted_back or floor.stance != "none":
        return None
    if floor.words or floor.topics:  # the team has a rule for it, which silence would skip
        return None
    if reading.is_bulk_mail and not kinds and "bulk_mail" in may_be:
        return "bulk_mail"
    return "thanks" if kinds == {"thanks"} and "thanks" in may_be else None


def _kind(ask: Ask) -> Kind:
    """A wish gets no person, so one that may be something else is not taken for a wish."""
    return "other" if ask.kind == "feature" and not ask.sure else ask.kind


def _settled_intent(floor: FloorFacts, asks: tuple[Kind, ...], context: ThreadContext) -> Intent | None:
    if {"refund", "refund_status"} & set(asks):
        return "refund"
    if {"order_status", "delivery_trouble"} & set(asks):
        return "shipping"
    if floor.chaser or floor.stance != "none" or "not_helped" in asks:
        return context.intent
    return "account" if "account" in asks else None


def _digest(reading: Reading) -> str:
    asked = sorted("".join(filter(str.isalnum, ask.quote.casefold())) for ask in reading.asks)
    return hashlib.sha256(" ".join(asked).encode(errors="replace")).hexdigest()[:16]
