"""Reads what a message asks for and how it answers us, from its marked sentences."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from textwrap import wrap

from worker.languages import language_file, phrases
from worker.understanding.asks import Acts, asks_after_refund, sort_asks
from worker.understanding.courtesies import message_of
from worker.understanding.facts import Ask, RefundRequest
from worker.understanding.marking import AMOUNT, ORDER, Marked, mark_sentences, mentions
from worker.understanding.own_words import Separated
from worker.understanding.requests.clauses import RequestClause, request_clauses
from worker.understanding.requests.thread import RefundThread, read_follow_up, read_request, read_yes
from worker.understanding.sentences import split_sentences
from worker.understanding.stance import Answer, objects_to_a_yes, read_answer
from worker.understanding.wording import says

_END_CHARACTERS = 3000
_END_SENTENCES = 30
_MOST_IN_BETWEEN = 5
_NEARBY = 150
_LONGEST_SENTENCE = 600
_BULLETS = re.compile(r"^(.*):(?:\s*+[-*•] .*)++", re.M)
_SAYS_LITTLE = {"pause", "pronoun", "for"}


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


@dataclass(frozen=True)
class Reading:
    answer: Answer
    refund: RefundRequest | None
    asks: list[tuple[Ask, str]]


def mark_message(parts: Separated, thread: RefundThread) -> MarkedMessage:
    (subject, _), (quoted, _) = _sentences(parts.topic), _sentences(parts.quoted)
    body, is_complete = _sentences(
        message_of(parts.body) if len(parts.body) < 2 * _END_CHARACTERS else parts.body
    )
    in_thread = thread.request.order_ids if thread.request else ()
    marked = mark_sentences([*subject, *body, *quoted], thread.orders, in_thread)
    subject_ends, body_ends = len(subject), len(subject) + len(body)
    return MarkedMessage(
        marked[:subject_ends], marked[subject_ends:body_ends], marked[body_ends:], is_complete
    )


def read_message(
    message: MarkedMessage,
    acts: Acts,
    thread: RefundThread,
    languages: tuple[str, ...],
    split_questions: Callable[[str, list[str]], list[str]],
) -> Reading:
    """`languages` are those in which it may answer us, with the message's own first."""
    answer = _answer(message, languages)
    answers_nothing = answer.rest and not (thread.is_about_refund or mentions(ORDER, message.own))
    if answers_nothing and answer.stance in ("confirm", "postpone"):
        answer = Answer(rest=message.body)
    # A subject only names the request that an answer is about.
    answers_us = answer.stance != "none" and thread.is_about_refund
    clauses = _clauses(replace(message, subject=[]) if answers_us else message, acts, thread)
    if answer.stance != "none" or any(clause.is_demand for clause in clauses):
        clauses = [
            c
            for c in clauses
            if c.is_demand or (answer.stance == "none" and says("requests.opening", c.words.text))
        ]
    if clauses and answer.stance in ("withdraw", "postpone"):
        answer = Answer(rest=message.body)
    refund = None
    if clauses:
        refund = read_request(clauses, _context(message, clauses), thread)
    elif answer.stance == "confirm":
        refund, clauses = read_yes(message.own, thread)
    elif answer.stance == "none" and not answer.chaser:
        said = [s for s in message.own if not asks_after_refund(s, acts, thread)]
        refund, clauses = read_follow_up(said, thread)
    if answer.stance == "none" and (refund is None or refund == RefundRequest(order_ids=refund.order_ids)):
        refund = _forwarded_request(message, thread, refund) or refund
    is_readable = message.is_complete and language_file(languages[0], "requests")
    if refund and not is_readable and (answer.stance != "confirm" or refund != thread.request):
        refund = refund.model_copy(update={"sure": False})

    rest = [part for left in (answer.rest if message.body else []) for part in _apart_from(left, clauses)]
    beside_refund = refund is not None or (answer.stance != "none" and not answers_nothing)
    subject = " ".join(sentence.written for sentence in message.subject)
    if not (beside_refund or answer.thanks or answer.chaser):
        rest = [*message.subject, *rest]

    def questions(sentences: list[str]) -> list[str]:
        in_body = [s for s in sentences if all(s != line.written for line in message.subject)]
        return split_questions("" if beside_refund else subject, in_body)

    asks = sort_asks(rest, acts, thread, beside_refund, questions)
    conditions = [c.sentence.written for c in clauses if says("requests.supposing", c.sentence.text)]
    if conditions and all(ask != "action" for ask, _ in asks):
        # Only staff can tell whether "if you cannot mend it" holds.
        asks.append(("action", conditions[0]))
    if refund and (answer.stance != "confirm" or not thread.is_about_refund or refund != thread.request):
        asks.insert(0, ("refund", " ".join(dict.fromkeys(clause.sentence.written for clause in clauses))))
    return Reading(answer, refund, asks)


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


def _answer(message: MarkedMessage, languages: tuple[str, ...]) -> Answer:
    answer = read_answer(message.body or message.subject, languages)
    subject = message.subject if message.body else []
    if answer.stance == "confirm" and objects_to_a_yes(subject, message.quoted):
        answer = Answer(half_yes=True, rest=answer.rest)
    in_subject = read_answer(subject, languages) if subject else answer
    if answer.stance == "none" and in_subject.stance == "withdraw":
        return Answer("withdraw", rest=[] if answer.half_yes or answer.thanks else answer.rest)
    if message.quoted or not (in_subject.thanks or in_subject.chaser):
        # "Thanks" under a new subject or above a forward is the polite end of a request.
        return replace(answer, thanks=False, chaser=False)
    return answer


def _clauses(message: MarkedMessage, acts: Acts, thread: RefundThread) -> list[RequestClause]:
    sounds_like_one = any("refund" in does for does in acts.values())
    is_particular = any(sentence.mentions for sentence in message.own)

    def found_in(sentences: Sequence[Marked]) -> list[RequestClause]:
        return [
            clause
            for sentence in sentences
            for clause in request_clauses(sentence, sounds_like_one, is_particular)
            if not asks_after_refund(sentence, acts, thread)
            or says("requests.plain_demand", clause.words.text)
        ]

    in_subject, in_body = found_in(message.subject), found_in(message.body)
    if any(set(clause.kinds) - _SAYS_LITTLE or not clause.understood for clause in in_body):
        return in_body
    # The subject "Refund" is a request by itself, but only a title above other talk of refunds.
    is_title = any(
        says("requests.money_back", s.text)
        or says("asks.action", s.text)
        or ("?" in s.text and not says("asks.presses", s.text))
        or asks_after_refund(s, acts, replace(thread, is_about_refund=True))
        for s in message.body
    )
    return in_subject + in_body if in_body or not is_title else []


def _context(message: MarkedMessage, clauses: Sequence[RequestClause]) -> list[Marked]:
    """The sentences that bear on a request."""
    in_body = [m.figure.readings for m in mentions(AMOUNT, message.body) if m.figure]
    subject = [
        # A subject that sums up the body names the same money, not more of it.
        sentence
        if any(clause.sentence is sentence for clause in clauses)
        else replace(
            sentence,
            mentions=tuple(m for m in sentence.mentions if not m.figure or m.figure.readings not in in_body),
        )
        for sentence in message.subject
    ]
    quoted = [] if mentions(ORDER, message.own) else mentions(ORDER, message.quoted)
    return [*subject, *message.body, *(Marked(ORDER, (replace(mention, at=0),)) for mention in quoted)]


def _forwarded_request(
    message: MarkedMessage, thread: RefundThread, own: RefundRequest | None
) -> RefundRequest | None:
    """Someone else's words are never quoted back, but they show what is at stake."""
    clauses = [
        clause
        for sentence in message.quoted[:_END_SENTENCES]
        for clause in request_clauses(sentence, False, bool(sentence.mentions))
        if clause.words.mentions and says("requests.plain_demand", clause.words.text)
    ]
    if not clauses or (own and not mentions(AMOUNT, [clause.words for clause in clauses])):
        return None
    return read_request(clauses, [*message.own, *message.quoted], thread).model_copy(update={"sure": False})


def _apart_from(part: Marked, clauses: Sequence[RequestClause]) -> list[Marked]:
    """What is left of a part once the request clauses in its sentence are taken out."""
    here = [clause for clause in clauses if clause.sentence.written == part.written]
    if not here or part.text != here[0].sentence.text:
        return [part]
    starts, ends = [0, *(clause.end for clause in here)], [*(clause.start for clause in here), None]
    left = (here[0].sentence.cut(start, end) for start, end in zip(starts, ends, strict=True))
    # The question mark is the request's own.
    return [p if says("asks.how_to", p.text) else replace(p, text=p.text.replace("?", " ")) for p in left]
