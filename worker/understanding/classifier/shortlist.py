"""Chooses which sentences of a very long text, such as a pasted log, are read in full."""

import re
from collections.abc import Iterable, Sequence

from worker.understanding.classifier.floor import listed_among
from worker.understanding.classifier.scoring import Scorer
from worker.understanding.classifier.weights import COLUMNS

_READ_CHARACTERS = 6000
_SCORED_CHARACTERS = 30_000
_LEAST_COST = 40
"""What a run of the encoder costs on the shortest text, in characters."""
_FIRST, _LAST = 8, 4
_TELLING = [
    COLUMNS.index(flag) for flag in ("security", "outage", "wants_refund", "legal_threat", "wants_person")
]
_FIGURES = re.compile(r"(?<![^\W_])[^\W\d_]*+\d[^\W_]*+", re.ASCII)


def shortlist(sentences: list[str], scorer: Scorer) -> list[str]:
    """All of an ordinary text. Of a longer one, in order: its two ends and its most telling sentences.

    Each round is slower and more exact than the last, and sees fewer sentences.
    """
    if sum(map(_cost, sentences)) <= _READ_CHARACTERS:
        return sentences
    # Log lines that differ only in their figures and ids count as one.
    shapes = {_FIGURES.sub("", sentence).lower(): sentence for sentence in reversed(sentences)}
    listed = listed_among(list(shapes))
    likely = _within(sorted(shapes, key=scorer.rough_risk, reverse=True), _SCORED_CHARACTERS)
    ranked = sorted(likely, key=lambda shape: -scorer.score(shape)[_TELLING].max())
    ends = _within([*sentences[:_FIRST], *sentences[-_LAST:]], _READ_CHARACTERS // 4)
    by_floor = _within((shapes[shape] for shape in listed), _READ_CHARACTERS // 4)
    by_heads = _within((shapes[shape] for shape in ranked), _READ_CHARACTERS // 2)
    chosen = {*ends, *by_floor, *by_heads}
    return [sentence for sentence in sentences if sentence in chosen]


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
