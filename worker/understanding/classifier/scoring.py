"""Turns passages into probabilities."""

from collections.abc import Container, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from worker.text.normal_form import is_chinese, normalised, simplified
from worker.understanding.classifier.columns import COLUMNS
from worker.understanding.classifier.features import hashed, telling_buckets
from worker.understanding.classifier.weights import Encodes, Floats, Weights, likeness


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

    def without(self, passages: Container[str]) -> "Scored":
        kept = [index for index, passage in enumerate(self.passages) if passage not in passages]
        return Scored([self.passages[index] for index in kept], self.scores[kept])

    def column(self, name: str) -> Floats:
        return self.scores[:, COLUMNS.index(name)]

    def top(self, name: str) -> float:
        return float(self.column(name).max(initial=0.0))


class Scorer:
    def __init__(self, encoder: Encodes | None, weights: Weights) -> None:
        self._encoder, self._weights = encoder, weights
        self._full = weights.full if weights.fits(encoder) else None

    @cached_property
    def _security_weights(self) -> Floats:
        """Only what speaks for an alarm, so that the rest of a long line cannot cancel it."""
        weights = self._weights.lexical.hashed[:, COLUMNS.index("security")]
        return np.asarray(np.maximum(weights, 0) ** 2, dtype=np.float32)

    def weighing(self, with_vectors: bool) -> Floats:
        """The one that was fitted to the heads that read a message."""
        heads = self._full if self._full and with_vectors else self._weights.lexical
        assert heads.weighing is not None
        return heads.weighing

    def vector(self, passage: str) -> Floats | None:
        """None with no encoder, and for Chinese, of which the encoder knows too few characters."""
        text = normalised(passage)
        return None if self._encoder is None or is_chinese(text) else self._encoder.encode([text])[0]

    def score(self, passage: str, vector: Floats | None = None) -> Floats:
        """Its probability for each of COLUMNS. With no vector, by its words alone."""
        return self.score_all({passage: vector})[passage]

    def score_all(self, vectors: Mapping[str, Floats | None]) -> dict[str, Floats]:
        """As `score`, for many passages in one pass over the landmarks."""
        encoded = {passage: vector for passage, vector in vectors.items() if vector is not None}
        near: dict[str, Floats] = {}
        if encoded and self._full:
            likenesses = likeness(np.array(list(encoded.values())), self._weights.landmarks)
            near = dict(zip(encoded, likenesses, strict=True))
        rows = {}
        for passage in vectors:
            heads = self._full if self._full and passage in near else self._weights.lexical
            rows[passage] = heads.probabilities(hashed(normalised(passage)), near.get(passage))
        return rows

    def rough_risk(self, passage: str) -> float:
        """Ranks passages as the security head would, only roughly and many times faster."""
        return float(self._security_weights[telling_buckets(simplified(passage))].sum())


def blended(first: Floats, second: Floats) -> Floats:
    """Stands in for the vector of two sentences together, which saves a run of the encoder."""
    return np.asarray((first + second) / np.linalg.norm(first + second), dtype=np.float32)
