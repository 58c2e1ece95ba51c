"""Ranks the candidates, and estimates the chance that the first one answers the question.

Both steps are small logistic models, whose weights are in weights.json. `benchmarks.fit` makes that file.
"""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from operator import mul
from pathlib import Path
from typing import NamedTuple

import numpy as np

from worker.knowledge.entries import Query
from worker.knowledge.index import Candidate, Index

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
SURE = 0.7
LIKELY = 0.6
"""Enough for a reviewer's draft."""

# How far verdicts are expected to move the log-odds, and how far they may.
_USUAL_SHIFT = 0.4
_LARGEST_SHIFT = 1.0


class ConfidenceFeatures(NamedTuple):
    """What speaks for and against the first candidate."""

    lead: float
    """Over all the others together, and over there being no answer."""
    agreement: float
    """Its lead by the meaning of its opening alone. A winner by shared words only is often wrong."""
    coverage: float
    unconfirmed: float
    """The share of a yes-or-no question's words that it lacks. Being on the topic does not answer one."""
    length: float
    """A long question matches everything less closely, so the same lead means more."""
    lacks_name: float
    unmet_request: float
    unmet_kind: float
    trouble: float
    """Something went wrong, and an article on the topic seldom says why."""
    headline: float
    example: float
    detail: float
    unknown: float
    """The share of the stressed words that nothing in the help centre has."""


@dataclass(frozen=True)
class Weights:
    rank: Sequence[float]
    """For each of the `Signals`."""
    no_answer: float
    """The score to beat when no other candidate is near."""
    no_clause: float
    """The same for a policy's clause, whose listed questions raise its score."""
    article: Sequence[float]
    """For each of the `ConfidenceFeatures`, then a constant."""
    clause: Sequence[float]
    """The same for a policy's clauses, which are short and list their questions."""

    def score(self, candidate: Candidate) -> float:
        return math.fsum(map(mul, self.rank, candidate.signals))

    def clues(self, ranked: Sequence[Candidate], query: Query, index: Index) -> ConfidenceFeatures:
        entry = ranked[0].entry
        coverage = index.coverage(query, entry)
        to_beat = self.no_clause if entry.clause else self.no_answer
        rest = np.logaddexp.reduce([to_beat, *map(self.score, ranked[1:])])
        return ConfidenceFeatures(
            lead=math.asinh(self.score(ranked[0]) - rest),
            agreement=ranked[0].signals.opening - max((c.signals.opening for c in ranked[1:]), default=0),
            coverage=coverage,
            unconfirmed=query.asks_whether * (1 - coverage),
            length=math.log1p(len(query.stress)),
            lacks_name=not entry.has(query.names).all(),
            unmet_request=query.is_request and not entry.covers_requests,
            unmet_kind=bool(query.wants - entry.tells),
            trouble="trouble" in query.wants,
            headline=ranked[0].signals.headline,
            example=ranked[0].signals.example,
            detail=ranked[0].detail,
            unknown=index.unknown_share(query),
        )

    def confidence(self, ranked: Sequence[Candidate], query: Query, index: Index) -> float:
        weights = self.clause if ranked[0].entry.clause else self.article
        return _chance(float(np.dot(weights, [*self.clues(ranked, query, index), 1])))


def weights_for(query: Query) -> Weights:
    return _shipped()["words" if query.vector is None else "meaning"]


def shifted(confidence: float, shift: float) -> float:
    return _chance(_log_odds(confidence) + shift)


def fitted_shift(verdicts: Sequence[tuple[float, bool]]) -> float:
    """What to add to the log-odds so that confidences match how often reviewers sent the first article.

    Each verdict is a confidence and whether that article was sent. A few of them move it little, and none
    raise it: reviewers send articles that would not have done with nobody reading them.
    """
    shift = 0.0
    for _ in range(20):
        chances = [shifted(confidence, shift) for confidence, _ in verdicts]
        slope = sum(right for _, right in verdicts) - sum(chances) - shift / _USUAL_SHIFT**2
        shift += slope / (len(verdicts) / 4 + 1 / _USUAL_SHIFT**2)
    return min(max(shift, -_LARGEST_SHIFT), 0)


@cache
def _shipped() -> dict[str, Weights]:
    return {mode: Weights(**weights) for mode, weights in json.loads(WEIGHTS_FILE.read_text()).items()}


def _chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


def _log_odds(chance: float) -> float:
    chance = min(max(chance, 1e-6), 1 - 1e-6)
    return math.log(chance / (1 - chance))
