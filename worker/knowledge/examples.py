"""Questions that pages are known to answer. They reorder what a search finds, and stay out of its index."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from infra.store.past_answers import IMPORTER
from infra.store.review_examples import EXAMPLES_EACH, ReviewExample
from worker.knowledge.confidence import weights_for
from worker.knowledge.entries import Query
from worker.knowledge.index import Candidate
from worker.knowledge.vectors import unpacked
from worker.text.encoder import ENCODER_LANGUAGE, Encoder
from worker.text.terms import terms_of

# Each is near the weight that a page's own opening, or its own words, have in the rank.
_MEANING, _WORDS = 10, 8
_UNSEEN_PAGES = 20
_NOMINATED = 2
_SAME_MEANING, _SAME_WORDS = 0.85, 0.75
_MOST_OTHER_WORDS = 4


@dataclass(frozen=True)
class Cutoff:
    """Leaves out what was learned from `moment` on, or from the past thread `without`."""

    moment: datetime
    without: str | None = None


class Examples:
    def __init__(self, newest_first: Sequence[ReviewExample] = (), encoder: Encoder | None = None) -> None:
        self._encoder = encoder
        self._examples: list[ReviewExample] = []
        self._of_page: dict[str, list[int]] = defaultdict(list)
        for example in sorted(newest_first, key=lambda each: each.reviewer == IMPORTER):
            if example.sent_page and len(self._of_page[example.sent_page]) < EXAMPLES_EACH:
                self._of_page[example.sent_page].append(len(self._examples))
                self._examples.append(example)
        self._terms = [frozenset(terms_of(each.question, each.language)) for each in self._examples]
        holders = defaultdict(list)
        for number, terms in enumerate(self._terms):
            for term in terms:
                holders[term].append(number)
        self._holders = {term: np.array(numbers) for term, numbers in holders.items()}
        self._pages = {page: number for number, page in enumerate(self._of_page)}
        self._owners = np.array([self._pages[each.sent_page or ""] for each in self._examples], np.intp)
        self._times = np.array([each.created_at.timestamp() for each in self._examples])
        self._threads = {each.thread_id: number for number, each in enumerate(self._examples)}

    def __len__(self) -> int:
        return len(self._examples)

    def compare(self, query: Query, weights: dict[str, float], cutoff: Cutoff | None) -> "Likeness":
        """`weights` are those of the question's terms."""
        known = self._times < (cutoff.moment.timestamp() if cutoff else math.inf)
        if cutoff and cutoff.without in self._threads:
            known[self._threads[cutoff.without]] = False
        words, shared = np.zeros(len(self._pages)), np.zeros(len(self))
        for term in weights.keys() & self._holders.keys():
            holders = self._holders[term][known[self._holders[term]]]
            counts = np.bincount(self._owners[holders], minlength=len(words))
            rarity = math.log((len(words) + _UNSEEN_PAGES) / (1 + np.count_nonzero(counts))) / 3
            words += weights[term] * rarity * counts / (counts + 1.2)
            shared[holders] += 1
        # On the scale of the index's own score for words.
        words /= 5 * max(sum(weights.values()), 1) ** 0.5
        nearness = shared / (self._sizes + len(weights) - shared).clip(1) / _SAME_WORDS
        if query.vector is not None:
            nearness = np.maximum(nearness, self._vectors @ query.vector / _SAME_MEANING)
        return Likeness(self, query, known, dict(zip(self._pages, words, strict=True)), nearness * known)

    def example(self, number: int) -> ReviewExample:
        return self._examples[number]

    def is_reworded(self, number: int, query: Query) -> bool:
        """Questions that differ in a product, a version or a code sound alike, and have other answers."""
        other = self._terms[number].symmetric_difference(query.stress)
        is_specific = other & query.names or any(map(str.isdigit, "".join(other)))
        return len(other) <= _MOST_OTHER_WORDS and not is_specific

    def summed(self, page: str, known: NDArray[np.bool_]) -> NDArray[np.float32]:
        total: NDArray[np.float32] = self._vectors[[n for n in self._of_page.get(page, ()) if known[n]]].sum(
            0
        )
        return total

    @cached_property
    def _sizes(self) -> NDArray[np.intp]:
        return np.array(list(map(len, self._terms)))

    @cached_property
    def _vectors(self) -> NDArray[np.float32]:
        assert self._encoder, "only a question that has a vector needs them"
        rows = np.zeros((len(self), self._encoder.width), np.float32)
        for number, example in enumerate(self._examples):
            if (stored := unpacked(example.vector, self._encoder)) is not None:
                rows[number] = stored
            elif example.language == ENCODER_LANGUAGE:
                rows[number] = self._encoder.encode([" ".join(example.question.lower().split())])[0]
        return rows


@dataclass(frozen=True)
class Likeness:
    """How one question compares with the examples."""

    examples: Examples
    query: Query
    known: NDArray[np.bool_]
    words: dict[str, float]
    nearness: NDArray[np.float64]
    """To each example. From 1 on, it may be the same question."""

    def nominated(self) -> set[str]:
        """The pages of the nearest examples, which may share no word with the question."""
        nearest = np.argsort(-self.nearness)[:_NOMINATED].tolist()
        return {self.examples.example(n).sent_page or "" for n in nearest if self.nearness[n] > 0.5}

    def vouched(self) -> str | None:
        """The page that a reviewer sent for this very question, unless another was sent for it too."""
        near = np.flatnonzero(self.nearness >= 1).tolist()
        same = [self.examples.example(n) for n in near if self.examples.is_reworded(n, self.query)]
        pages = {each.sent_page for each in same}
        return pages.pop() if len(pages) == 1 and any(each.reviewer != IMPORTER for each in same) else None

    def bonus(self, candidate: Candidate) -> float:
        """What to add to its score: 0 without examples, and below 0 if they are all about other things."""
        page, vectors, asked = candidate.entry.article.page, candidate.entry.vectors, self.query.vector
        bonus = _WORDS * float(self.words.get(page, 0))
        if page in self.words and candidate.entry.clause:
            # A saved answer scores high on its own question already, by as much as a clause does.
            weights = weights_for(self.query)
            bonus -= weights.no_clause - weights.no_answer
        if vectors and asked is not None and (summed := self.examples.summed(page, self.known)).any():
            centre = vectors.opening + summed
            bonus += _MEANING * (float(centre @ asked / np.linalg.norm(centre)) - candidate.signals.opening)
        return bonus
