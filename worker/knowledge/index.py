"""Finds the entries nearest to a question, by words (BM25) and by meaning, and measures each match."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from worker.knowledge.entries import Entry, Query, keys_of
from worker.text.encoder import Encoder

_K1, _B = 1.2, 0.75
# Rarity is reckoned as if there were this many more articles, or in a tiny help centre no word would be rare.
_UNSEEN_ARTICLES = 20
_CANDIDATES = 12
_CANDIDATES_TO_EMBED = 5
# Embedding takes most of a first search, so it is spared those whose words are far behind.
_WORTH_EMBEDDING = 0.5
_ALIKE = 0.6
_SHARPNESS = 20


class Signals(NamedTuple):
    """How well one entry matches. Each is about 0 for no match and 1 for a perfect one."""

    words: float
    headline: float
    """The overlap with its title or its closest example."""
    opening: float = 0
    window: float = 0
    """Its closest few sentences, less what a long article gains by having many."""
    example: float = 0


@dataclass(frozen=True)
class Candidate:
    entry: Entry
    signals: Signals
    detail: float = 0
    """How far its closest window stands above its others: the question is about one thing that it says."""


class Index:
    """The entries of one language."""

    def __init__(self, entries: Sequence[Entry], encoder: Encoder | None) -> None:
        self.entries = entries
        self.language = entries[0].article.language
        self._encoder = encoder
        bags = [entry.bag for entry in entries]
        keys = np.concatenate([keys for keys, _ in bags])
        counts = np.concatenate([counts for _, counts in bags]).astype(np.float32)
        owners = np.repeat(np.arange(len(bags), dtype=np.int32), [len(keys) for keys, _ in bags])
        lengths = np.array([counts.sum() for _, counts in bags], np.float32)
        damping = _K1 * (1 - _B + _B * lengths / max(float(lengths.mean()), 1))
        order = np.argsort(keys, kind="stable")
        self._keys, self._owners = keys[order], owners[order]
        self._strengths = (counts / (counts + damping[owners]))[order]
        # Clauses and saved answers come without vectors, and only their words can make them candidates.
        self._embedded = np.array([entry.vectors is not None for entry in entries])
        self._numbers_embedded = np.flatnonzero(self._embedded)
        self._openings = np.array([entry.vectors.opening for entry in entries if entry.vectors])
        self._numbers = {
            entry.article.page: number
            for number, entry in enumerate(entries)
            if entry.vectors or not entry.clause
        }
        self._headline_weights: dict[Entry, list[float]] = {}

    def rarity(self, terms: Sequence[str]) -> dict[str, float]:
        starts, ends = self._spans(terms)
        total = len(self.entries) + _UNSEEN_ARTICLES
        return dict(zip(terms, np.log((total + 1) / (ends - starts + 0.5)).tolist(), strict=True))

    def coverage(self, query: Query, entry: Entry) -> float:
        """The share of the question's words that the entry has. Rare and stressed words count more."""
        weights = self.weights(query)
        return float(np.dot(entry.has(weights), list(weights.values()))) / max(sum(weights.values()), 1)

    def unknown_share(self, query: Query) -> float:
        starts, ends = self._spans([term for term, stress in query.stress.items() if stress > 1])
        return int((starts == ends).sum()) / max(len(starts), 1)

    def weights(self, query: Query) -> dict[str, float]:
        return {term: rarity * query.stress[term] for term, rarity in self.rarity(list(query.stress)).items()}

    def candidates(self, query: Query, also: Collection[str] = ()) -> list[Candidate]:
        """`also` are pages to measure even if they are not near."""
        terms = list(query.stress)
        weights = self.weights(query)
        words = np.zeros(len(self.entries), np.float32)
        for term, start, end in zip(terms, *self._spans(terms), strict=True):
            words[self._owners[start:end]] += weights[term] * self._strengths[start:end]
        # A long question matches more words, but not in proportion.
        words /= 5 * max(sum(weights.values()), 1) ** 0.5
        stressed = {term: weights[term] / stress for term, stress in query.stress.items() if stress > 1}
        wanted = sorted(self._numbers[page] for page in also if page in self._numbers)
        return [
            self._measured(self.entries[number], query, float(words[number]), stressed)
            for number in dict.fromkeys([*self._shortlist(words, query), *wanted])
        ]

    def _spans(self, terms: Sequence[str]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        keys = keys_of(terms)
        return self._keys.searchsorted(keys, "left"), self._keys.searchsorted(keys, "right")

    def _shortlist(self, words: NDArray[np.float32], query: Query) -> list[int]:
        if query.vector is None:
            return [number for number in _best(words, _CANDIDATES) if words[number]]
        by_words = _best(np.where(self._embedded, 0, words), _CANDIDATES_TO_EMBED)
        enough = _WORTH_EMBEDDING * words.max()
        listed = [number for number in by_words if words[number] > enough and not self._embedded[number]]
        if len(self._openings):
            rough = words[self._embedded] + 2 * np.einsum("ni,i->n", self._openings, query.vector)
            listed += self._numbers_embedded[_best(rough, _CANDIDATES)].tolist()
        return listed

    def _measured(self, entry: Entry, query: Query, words: float, stressed: dict[str, float]) -> Candidate:
        headline = self._headline(entry, stressed)
        if query.vector is None or self._encoder is None:
            return Candidate(entry, Signals(words, headline))
        vectors, examples = entry.meaning(self._encoder)
        cosines = vectors.cosines(query.vector)
        window = math.log(np.exp(_SHARPNESS * cosines).sum() / len(cosines)) / _SHARPNESS
        # Any two questions sound a little alike, so only more than that counts.
        example = max(float((examples @ query.vector).max()) - _ALIKE, 0) if len(examples) else 0
        signals = Signals(words, headline, float(cosines[0]), window, example)
        return Candidate(entry, signals, float(cosines.max() - cosines.sum() / len(cosines)))

    def _headline(self, entry: Entry, stressed: dict[str, float]) -> float:
        """`stressed` has the rarity of each stressed term of the question."""
        if entry not in self._headline_weights:
            self._headline_weights[entry] = [
                sum(self.rarity(sorted(terms)).values()) for terms in entry.headlines
            ]
        asked = sum(stressed.values())
        overlaps = (
            2 * sum(rarity for term, rarity in stressed.items() if term in terms) / (asked + weight)
            for terms, weight in zip(entry.headlines, self._headline_weights[entry], strict=True)
        )
        return max(overlaps, default=0)


def _best(scores: NDArray[np.float32], count: int) -> list[int]:
    """The places of the highest scores. Of equal ones, the earlier comes first."""
    least = np.partition(scores, -count)[-count] if len(scores) > count else scores.min()
    places = np.flatnonzero(scores >= least)
    best: list[int] = places[np.argsort(-scores[places], kind="stable")[:count]].tolist()
    return best
