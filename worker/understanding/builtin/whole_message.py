"""The built-in model's reading of one message."""

from dataclasses import replace

from worker.text.encoder import Encoder
from worker.understanding.builtin.requests import read_request
from worker.understanding.builtin.scope import known_words
from worker.understanding.builtin.sorting import asks_beside, asks_in
from worker.understanding.facts import RefundRequest
from worker.understanding.floor import Floor
from worker.understanding.message import Message
from worker.understanding.reading import Ask, Reading


def read_builtin(
    floor: Floor, message: Message, encoder: Encoder | None
) -> tuple[Reading, RefundRequest | None]:
    """The reading, and the request for money back that the message itself makes, if it is recognised."""
    facts, meaning = floor.facts, floor.meaning
    reading = Reading(intent=meaning.intent, unsure=meaning.unsure)
    if facts.empty or facts.chaser or facts.silence in ("bounce", "own_mail", "auto_reply", "thanks"):
        return reading, None
    found = read_request(floor, message)
    says_more = not message.context.is_about_refund and not all(
        known_words(p).is_whole for p in floor.answer.rest
    )
    if found is None and (facts.stance == "none" or says_more):
        return replace(reading, asks=tuple(asks_in(floor, message, encoder))), None
    if found is None:
        # After a yes, the open request stands, in case its offer has run out.
        earlier = message.context.request if facts.stance == "confirm" else None
        return replace(reading, asks=tuple(asks_beside(floor.answer.rest, floor)), refund=earlier), None
    asks = [Ask("refund", found.words), *asks_beside(found.rest, floor)]
    if found.cancels and all(ask.kind != "action" for ask in asks):
        asks.append(Ask("action", found.words))
    refund = None if found.is_for_staff else found.request
    return replace(reading, asks=tuple(asks), refund=refund), found.request
