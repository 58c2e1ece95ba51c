"""Ranks a policy's clauses against a question, and says which of them really answer it."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from worker.knowledge.encoder import Encoder
from worker.knowledge.terms import COST, DURATION, VAGUE, terms
from worker.policy.model import Clause
from worker.understanding.classifier.features import normalised
from worker.understanding.courtesies import message_of
from worker.understanding.plain import HAN, plain

_ANSWERS = 0.65
_RELATED = 0.25
_MAX_QUESTIONS = 12
_MAX_LENGTH = 400
_WRAPPED_LINE = 55
_LONGEST_TITLE = 30
_CANDIDATES = 5
_WORTH_ENCODING = 0.2
_CACHED_QUESTIONS = 8

_HAN = re.compile(f"[{HAN}]")
_SENTENCE = re.compile(r"(?<=[.!?;])\s+|(?<=[。!?;])(?![a-z])|\n\s*\n|\n(?=[-*\d]|[A-Z][a-z]* )")
_ASKS = re.compile(
    r"\?|^(?:how|what|where|when|which|who|can|could|do|does|is|are|will)\b"
    r"|\b(?:please|wonder\w*|tell (?:me|us)|want"
    r"|need|like to|how (?:to|do|can|long|much))\b|[吗呢请想]|怎[么样]|如何|多[久少]|哪|什么|是否|能否|几天",
    re.I,
)
_PARTS = re.compile(
    r",? (?:and|also|or) (?=(?:how|what|where|when|who|can|do|does|is|are|will)\b)|,(?=[^ \d])|另外|还有"
    r"|以及",
    re.I,
)
_PAIR = re.compile(r"(\w+) and (?:the |my |our )?(\w+)|(\w{2,3})[和与及、](\w{2})")
_PERIOD = re.compile(
    r"(?:\d|one|two|three|an)[ -](?:\w+ )?(?:minute|hour|day|week|month|year)|[\d一两三五七十] ?个?"
    r"(?:小时|天|工作日|周|月|年)"
)
_KINDS = {
    "how": re.compile(
        r"\bhow (?:do|can|to|would|should)\b|\bwhere\b|\bprocess\b|怎[么样]|如何|哪里|流程", re.I
    ),
    "what": re.compile(r"\b(?:what|which)\b|什么|哪些", re.I),
}
_NEEDS_ACTION = re.compile(
    r"\b(?:error|fail\w*|crash\w*|stuck|stopped|bug|broken|declined|rejected|wrong|incorrect|why)\b"
    r"|(?:n't|\bnot|\bnever) (?:work|load|arriv|receiv|go[t ]|show|sync|open|being|want|need)"
    r"|\b(?:(?:can|could|would|will) you(?: please)?|please) (?:raise|increase|extend|add|remove|change"
    r"|update|cancel|close|delete"
    r"|upgrade|downgrade|switch|move|reduce|fix|resend|waive)\b|报错|失败|[错坏]了|不了|无法|为什么|没收到"
    r"|帮我们?(?:把|[改加删取关注升降])",
    re.I,
)


@dataclass(frozen=True)
class Match:
    clause: Clause
    score: float
    """From 0 to 1."""
    answers: bool
    """False for a clause that is only on a related topic."""


class _Entry:
    """One clause, prepared for comparing."""

    def __init__(self, clause: Clause, encoder: Encoder | None) -> None:
        self.clause = clause
        self._encoder = encoder
        self._headings = (clause.title, *clause.questions)
        self.headings = [
            (set(found), _kind(heading)) for heading in self._headings if (found := terms(heading))
        ]
        self.covers_action = clause.needs_person or any(map(_NEEDS_ACTION.search, self._headings))
        self.words = terms("\n".join((*self._headings, *clause.text.values())))

        if _PERIOD.search(" ".join(clause.text.values())):
            self.words[DURATION] = DURATION
        # What nearly all sample questions mention is what the clause is about: points *on a refund*.
        counts = Counter(term for heading, _ in self.headings for term in heading)
        self.essential = {term for term, count in counts.items() if count >= max(4, 0.8 * len(self.headings))}
        self.essential -= set(list(terms(clause.title))[:1])

    @cached_property
    def vectors(self) -> NDArray[np.float32] | None:
        body = self.clause.text.get("en", "")
        sentences = [f"{self.clause.title}: {sentence}" for sentence in _SENTENCE.split(body)[:6] if sentence]
        texts = [text for text in (*self._headings, *sentences) if not _HAN.search(text)]
        return self._encoder.encode(texts) if self._encoder and texts else None


class ClauseRanker:
    def __init__(self, clauses: Sequence[Clause], encoder: Encoder | None) -> None:
        self._encoder = encoder
        self._entries_with: dict[str, list[_Entry]] = {}
        entries = [_Entry(clause, encoder) for clause in clauses]
        for entry in entries:
            for term in entry.words:
                self._entries_with.setdefault(term, []).append(entry)
        self._size = len(entries)
        self._heading_weights = {
            entry: [sum(map(self._weight, heading)) for heading, _ in entry.headings] for entry in entries
        }
        # The screen and the model's lookup ask the same thing, one after the other.
        self._ranked = lru_cache(_CACHED_QUESTIONS)(self._rank)

    def rank(self, question: str, limit: int = 4) -> list[Match]:
        """The clauses that answer any sentence of the question, best first. Failing that, the nearest one."""
        return self._ranked(question)[: max(limit, 0)]

    def _rank(self, question: str) -> list[Match]:
        best: dict[Clause, float] = {}
        context = set(terms(question))
        sentences = _sentences(question)
        asking = sorted(filter(_ASKS.search, sentences), key=lambda sentence: "?" not in sentence)
        # With nothing asked, a subject such as "Delivery" above a report of trouble is only its title.
        is_report = not asking and any(map(_NEEDS_ACTION.search, sentences))
        for asked in (asking or sentences)[:_MAX_QUESTIONS]:
            for reading in _readings(asked):
                if found := self._winner(reading, context, is_report):
                    best[found[0]] = max(found[1], best.get(found[0], 0))
        title = sentences[0] if len(sentences) > 1 and len(sentences[0]) <= _LONGEST_TITLE else None
        unanswered = max(best.values(), default=0) < _ANSWERS
        if unanswered and title and len(asking) == 1 and title not in asking:
            # "Do you do next day?" leans on its subject, "Express shipping".
            found = self._winner(f"{title}: {asking[0]}", context, is_report)
            if found and found[0] in best:
                best[found[0]] = max(found[1], best[found[0]])
        ranked = [Match(clause, round(score, 3), score >= _ANSWERS) for clause, score in best.items()]
        ranked.sort(key=lambda match: -match.score)
        answers = [match for match in ranked if match.answers]
        return answers or [match for match in ranked[:1] if match.score >= _RELATED]

    def _winner(self, asked: str, context: set[str], is_report: bool) -> tuple[Clause, float] | None:
        weights = self._weights(asked)
        shared: dict[_Entry, float] = {}
        for term, weight in weights.items():
            for entry in self._entries_with.get(term, ()):
                shared[entry] = shared.get(entry, 0) + weight
        if not shared:
            return None
        scores = {
            entry: self._score(asked, weights, shared[entry], entry)
            for entry in sorted(shared, key=lambda entry: -shared[entry])[:_CANDIDATES]
        }
        entry, score = max(scores.items(), key=lambda scored: scored[1])
        # An explanation does not answer a report that something is broken, or a request that we act.
        needs_action = (is_report or _NEEDS_ACTION.search(asked)) and not entry.covers_action
        lacks_figure = (weights.keys() & {COST, DURATION}) - entry.words.keys()
        if needs_action or lacks_figure or weights.keys() <= VAGUE or entry.essential - context:
            score = min(score, _ANSWERS - 0.01)
        return entry.clause, score

    def _score(self, asked: str, weights: dict[str, float], shared: float, entry: _Entry) -> float:
        # Words that the clause lacks are what tells "the same topic" from "an answer".
        covered = shared / sum(weights.values())
        # One shared word, as in "Can you send it again?", is little to go on.
        breadth = min(len(weights.keys() & entry.words.keys()), 3) / 3
        alike = self._likeness(weights, _kind(asked), entry)
        # The encoder reads English only, and cannot lift a clause that shares next to no words.
        if self._encoder is None or covered < _WORTH_ENCODING or _HAN.search(asked) or entry.vectors is None:
            return 0.32 * covered + 0.48 * alike + 0.2 * breadth
        # Spelled as the classifier spells it, so that the encoder has the vector already.
        vector = self._encoder.encode([normalised(asked)])[0]
        meaning = float(np.einsum("ni,i->n", entry.vectors, vector).max())
        return min(1.0, 0.52 * max(meaning, 0) + 0.18 * covered + 0.15 * alike + 0.17 * breadth)

    def _likeness(self, weights: dict[str, float], kind: str, entry: _Entry) -> float:
        """The Dice overlap with the clause's closest heading or sample question."""
        total, best = sum(weights.values()), 0.0
        for (heading, asks), size in zip(entry.headings, self._heading_weights[entry], strict=True):
            if common := heading.intersection(weights):
                overlap = 2 * sum(weights[term] for term in sorted(common)) / (total + size)
                best = max(best, overlap if kind == asks else 0.85 * overlap)
        return best

    def _weights(self, asked: str) -> dict[str, float]:
        words = terms(asked)
        known = "".join(term for term in words if term in self._entries_with)
        weights = {term: self._weight(term) for term in words}
        for term in words:
            if _HAN.match(term) and term not in self._entries_with:
                # An unknown pair often just straddles two known words, and a lone character is seldom a word.
                weights[term] *= sum(character not in known for character in term) / 2
        return weights

    def _weight(self, term: str) -> float:
        rarity = math.log(1 + (self._size + 1) / max(len(self._entries_with.get(term, ())), 1))
        # Pairs of characters overlap, so each counts for less than a word.
        return rarity * (0.6 if _HAN.match(term) else 1)


def _kind(question: str) -> str:
    return next((kind for kind, pattern in _KINDS.items() if pattern.search(question)), "")


def _sentences(text: str) -> list[str]:
    sentences = [" ".join(piece.split())[:_MAX_LENGTH] for piece in _SENTENCE.split(_message(plain(text)))]
    return list(dict.fromkeys(filter(None, sentences)))


def _message(text: str) -> str:
    """Without courtesies. The first line may be a subject, with the greeting below it."""
    first, _, rest = message_of(text).partition("\n")
    wrapped = len(first) >= _WRAPPED_LINE
    return f"{first}\n{rest}" if wrapped else f"{first}\n\n{message_of(rest)}"


def _readings(asked: str) -> list[str]:
    """The sentence and its parts: "How are the coupon and points counted?" is two questions."""
    if _NEEDS_ACTION.search(asked):
        return [asked]
    parts = [part for part in _PARTS.split(asked) if _ASKS.search(part) and len(terms(part)) > 1][:4]
    readings = {*parts, *(reading for part in parts or [asked] for reading in _without_either(part))}
    return [asked, *sorted(readings - {asked})]


def _without_either(asked: str) -> list[str]:
    pair = _PAIR.search(asked)
    if not pair:
        return []
    return [asked[: pair.start()] + word + asked[pair.end() :] for word in filter(None, pair.groups())]
