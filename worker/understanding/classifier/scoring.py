"""Turns passages into probabilities."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from worker.knowledge.encoder import Encoder
from worker.understanding.classifier.features import (
    hashed,
    is_chinese,
    normalised,
    simplified,
    telling_buckets,
)
from worker.understanding.classifier.weights import COLUMNS, Floats, Weights, likeness


@dataclass(frozen=True)
class Scored:
    passages: list[str]
    scores: Floats
    """A row for each passage, and a probability for each of COLUMNS. All zero where the heads cannot read."""

    @classmethod
    def of(cls, passages: list[str], rows: list[Floats]) -> "Scored":
        return cls(passages, np.array(rows, dtype=np.float32).reshape(-1, len(COLUMNS)))

    def __add__(self, other: "Scored") -> "Scored":
        return Scored(self.passages + other.passages, np.vstack([self.scores, other.scores]))

    def column(self, name: str) -> Floats:
        return self.scores[:, COLUMNS.index(name)]

    def top(self, name: str) -> float:
        return float(self.column(name).max(initial=0.0))


class Scorer:
    """`shipped` supplies the heads that `weights` lacks, if an earlier release trained it."""

    def __init__(self, encoder: Encoder | None, weights: Weights, shipped: Weights | None = None) -> None:
        self._encoder = encoder
        self._weights = [(each, each.fits(encoder)) for each in (weights, shipped) if each is not None]

    @cached_property
    def _security_weights(self) -> Floats:
        """Only what speaks for an alarm, so that the rest of a long line cannot cancel it."""
        weights = self._weights[0][0].lexical.hashed[:, COLUMNS.index("security")]
        return np.asarray(np.maximum(weights, 0) ** 2, dtype=np.float32)

    def vector(self, passage: str) -> Floats | None:
        """None with no encoder, and for Chinese, of which the encoder knows too few characters."""
        text = normalised(passage)
        return None if self._encoder is None or is_chinese(text) else self._encoder.encode([text])[0]

    def score(self, passage: str, vector: Floats | None = None) -> Floats:
        """Its probability for each of COLUMNS. With no vector, by its words alone."""
        words = hashed(normalised(passage))
        row: Floats = np.zeros(0, dtype=np.float32)
        for weights, fits in self._weights:
            if vector is None or weights.full is None or not fits:
                scores = weights.lexical.probabilities(words)
            else:
                scores = weights.full.probabilities(words, likeness(vector[None], weights.landmarks)[0])
            row = np.concatenate([row, scores[len(row) :]])
        return row

    def rough_risk(self, passage: str) -> float:
        """Ranks passages as the security head would, only roughly and many times faster."""
        return float(self._security_weights[telling_buckets(simplified(passage))].sum())


def blended(first: Floats, second: Floats) -> Floats:
    """Stands in for the vector of two sentences together, which saves a run of the encoder."""
    return np.asarray((first + second) / np.linalg.norm(first + second), dtype=np.float32)
