"""A message as marked sentences, with a bound on how many."""

import re
from dataclasses import dataclass
from itertools import islice
from textwrap import wrap

from worker.languages import phrases
from worker.text.mail.courtesies import message_of
from worker.text.mail.own_words import Separated
from worker.text.phrase_matching import says
from worker.text.sentences import split_sentences
from worker.understanding.marking import ORDER, Marked, mark_sentences, mentions
from worker.understanding.message import Message

_END_CHARACTERS = 3000
_END_SENTENCES = 30
_MOST_IN_BETWEEN = 5
_NEARBY = 150
_LONGEST_SENTENCE = 600
_BULLETS = re.compile(r"^(.*):(?:\s*+[-*•] .*)++", re.M)


@dataclass(frozen=True)
class MarkedMessage:
    subject: list[Marked]
    body: list[Marked]
    quoted: list[Marked]
    is_complete: bool
    """False for a message so long that only some of its sentences are here."""

    @property
    def own(self) -> list[Marked]:
        return [*self.subject, *self.body]

    @property
    def naming_orders(self) -> list[Marked]:
        """A forward with no id in the covering note is about the order that it quotes."""
        return self.own if mentions(ORDER, self.own) else self.quoted


def mark_message(parts: Separated, message: Message) -> MarkedMessage:
    (subject, _), (quoted, _) = _sentences(parts.topic), _sentences(parts.quoted)
    body, is_complete = _sentences(
        message_of(parts.body) if len(parts.body) < 2 * _END_CHARACTERS else parts.body
    )
    request = message.context.request
    marked = mark_sentences([*subject, *body, *quoted], message.orders, request.order_ids if request else ())
    subject_ends, body_ends = len(subject), len(subject) + len(body)
    return MarkedMessage(
        marked[:subject_ends], marked[subject_ends:body_ends], marked[body_ends:], is_complete
    )


def _sentences(text: str) -> tuple[list[str], bool]:
    """All of an ordinary message, and whether it is. Of a longer one, both ends and what asks in between."""
    is_short = len(text) <= 2 * _END_CHARACTERS
    if not is_short:
        between = text[_END_CHARACTERS:-_END_CHARACTERS]
        asking = islice(phrases("requests.money_back").finditer(between), _MOST_IN_BETWEEN)
        near = (between[max(0, found.start() - _NEARBY) : found.end() + _NEARBY] for found in asking)
        text = "\n\n".join((text[:_END_CHARACTERS], *near, text[-_END_CHARACTERS:]))
    written = split_sentences(_BULLETS.sub(_on_one_line, text))
    kept = [part for sentence in written for part in wrap(sentence, _LONGEST_SENTENCE)]
    if len(kept) > 2 * _END_SENTENCES:
        asks = (
            s
            for s in kept[_END_SENTENCES:-_END_SENTENCES]
            if "?" in s or says("requests.money_back", s.lower())
        )
        kept = [*kept[:_END_SENTENCES], *islice(asks, _MOST_IN_BETWEEN), *kept[-_END_SENTENCES:]]
    return kept, is_short and kept == written


def _on_one_line(found: re.Match[str]) -> str:
    """A list under "Please refund:" belongs to that sentence."""
    return (
        re.sub(r"\s*\n\s*[-*•]", ",", found[0]) if says("requests.money_back", found[1].lower()) else found[0]
    )
