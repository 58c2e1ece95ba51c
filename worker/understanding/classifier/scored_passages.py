"""Cuts a ticket into scored passages, with one run of the encoder a sentence and a bound on the total."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from worker.languages import TRAINED_LANGUAGES
from worker.text.chunks import clauses_of, sentences_of, word_count
from worker.text.language import detect_language
from worker.text.mail.courtesies import is_thanks, message_of
from worker.understanding.classifier.columns import COLUMNS, FLAGS, span
from worker.understanding.classifier.scoring import Scored, Scorer, blended
from worker.understanding.classifier.sure_phrases import Floor
from worker.understanding.classifier.weights import Floats

PAIR_WORDS = 36
_COURTESY_WORDS = 8
_LONGEST_LETTER = 6000
_TELLING_CLAUSE = 0.1
_WORDS_TO_TELL_LANGUAGE = 4
_NOT_IN_COURTESIES = [COLUMNS.index(flag) for flag in ("angry", "legal_threat", "wants_person", "outage")]
"""Not raised by "Thanks!", or by "Legal Counsel" in a signature."""
_ENOUGH_ENGLISH = 60
_FLAGS = span(FLAGS)

_READ_CHARACTERS = 6000
_SCORED_CHARACTERS = 15_000
_LEAST_COST = 40
"""What a run of the encoder costs on the shortest text, in characters."""
_FIRST, _LAST = 8, 4
_TELLING = [
    COLUMNS.index(flag) for flag in ("security", "outage", "wants_refund", "legal_threat", "wants_person")
]
_FIGURES = re.compile(r"(?<![^\W_])[^\W\d_]*+\d[^\W_]*+", re.ASCII)


@dataclass(frozen=True)
class Passages:
    written: list[str]
    """Every sentence in order. Of a very long text, `sentences` holds only the most telling."""
    sentences: Scored
    clauses: Scored
    pairs: Scored
    """Neighbouring sentences. "A code came by text. I never asked for one." alarms only as a pair."""
    courtesies: set[str]
    """The greetings and signature lines."""
    foreign: bool
    """In a language that the heads were not trained on."""
    floor: Floor
    scorer: Scorer
    with_vectors: bool
    """The encoder read some of it."""

    @property
    def said(self) -> Scored:
        """The sentences less the courtesies, unless there is nothing else."""
        said = self.sentences.without(self.courtesies)
        return said if said.passages else self.sentences

    @property
    def is_partly_unread(self) -> bool:
        """Whether a report could stand in a sentence that was never scored."""
        if len(self.sentences.passages) == len(self.written):
            return False
        # Only the floor reads a foreign language.
        return self.foreign or sum(map(_cost, _shapes(self.written))) > _SCORED_CHARACTERS


def passages_of(text: str, scorer: Scorer, beside: Passages | None = None) -> Passages:
    """For forwards and signatures, `beside` is the customer's own message."""
    written = list(dict.fromkeys(sentences_of(text)))
    language = detect_language(text) if written else "en"
    foreign = language not in TRAINED_LANGUAGES
    is_telling = len(text) >= _ENOUGH_ENGLISH or (beside is not None and beside.floor.amid_english)
    floor = Floor(amid_english=language == "en" and is_telling)
    chosen = _shortlist(written, scorer, floor)
    if beside:
        courtesies = {line for line in chosen if word_count(line) <= _COURTESY_WORDS and line[-1].isalnum()}
    else:
        courtesies = courtesies_in(text, chosen) if len(text) <= _LONGEST_LETTER else set()
    readable = [sentence for sentence in chosen if not foreign or _in_trained_language(sentence)]
    vectors = {sentence: scorer.vector(sentence) for sentence in readable if sentence not in courtesies}

    clauses, pairs = _clauses(readable, scorer), _pairs(vectors)
    rows = scorer.score_all(clauses | pairs | dict.fromkeys(readable) | vectors)
    for sentence in courtesies.intersection(rows):
        rows[sentence][_NOT_IN_COURTESIES] = 0
    unread = np.zeros(len(COLUMNS), dtype=np.float32)
    return Passages(
        written=written,
        sentences=Scored.of(chosen, [rows.get(sentence, unread) for sentence in chosen]),
        clauses=Scored.of(list(clauses), [rows[clause] for clause in clauses]),
        pairs=Scored.of(list(pairs), [rows[pair] for pair in pairs]),
        courtesies=courtesies,
        foreign=foreign,
        floor=floor,
        scorer=scorer,
        with_vectors=any(vector is not None for vector in vectors.values()),
    )


def _in_trained_language(sentence: str) -> bool:
    return word_count(sentence) >= _WORDS_TO_TELL_LANGUAGE and detect_language(sentence) in TRAINED_LANGUAGES


def courtesies_in(text: str, sentences: Sequence[str]) -> set[str]:
    """They are still read, but are not worth a run of the encoder."""
    if len(sentences) <= 1:
        return set()
    message = " ".join(sentences_of(message_of(text)))
    short = (sentence for sentence in sentences if word_count(sentence) <= _COURTESY_WORDS)
    return {
        line for line in short if not (said := message_of(line)) or said not in message or is_thanks(line)
    }


def _clauses(sentences: Sequence[str], scorer: Scorer) -> dict[str, Floats | None]:
    """The parts of long sentences whose words alone hint at a flag."""
    clauses = [clause for sentence in sentences for clause in clauses_of(sentence)]
    telling = [clause for clause in clauses if scorer.score(clause)[_FLAGS].max() >= _TELLING_CLAUSE]
    return {clause: scorer.vector(clause) for clause in telling}


def _pairs(vectors: dict[str, Floats | None]) -> dict[str, Floats | None]:
    return {
        pair: None if one is None or other is None else blended(one, other)
        for (first, one), (second, other) in pairwise(vectors.items())
        if word_count(pair := f"{first} {second}") <= PAIR_WORDS
    }


def _shortlist(sentences: list[str], scorer: Scorer, floor: Floor) -> list[str]:
    """All of an ordinary text. Of a longer one, in order: its two ends and its most telling sentences.

    Each round is slower and more exact than the last, and sees fewer sentences.
    """
    if sum(map(_cost, sentences)) <= _READ_CHARACTERS:
        return sentences
    shapes = _shapes(sentences)
    listed = floor.listed_among(list(shapes))
    likely = _within(sorted(shapes, key=scorer.rough_risk, reverse=True), _SCORED_CHARACTERS)
    ranked = sorted(likely, key=lambda shape: -scorer.score(shape)[_TELLING].max())
    ends = _within([*sentences[:_FIRST], *sentences[-_LAST:]], _READ_CHARACTERS // 6)
    by_floor = _within((shapes[shape] for shape in listed), _READ_CHARACTERS // 4)
    by_heads = _within((shapes[shape] for shape in ranked), _READ_CHARACTERS // 3)
    chosen = {*ends, *by_floor, *by_heads}
    return [sentence for sentence in sentences if sentence in chosen]


def _shapes(sentences: list[str]) -> dict[str, str]:
    """Log lines that differ only in their figures and ids count as one."""
    return {_FIGURES.sub("", sentence).lower(): sentence for sentence in reversed(sentences)}


def _cost(sentence: str) -> int:
    return max(len(sentence), _LEAST_COST)


def _within(sentences: Iterable[str], characters: int) -> Sequence[str]:
    """As many of the first as fit."""
    taken = []
    for sentence in sentences:
        if (characters := characters - _cost(sentence)) < 0:
            break
        taken.append(sentence)
    return taken
