"""Articles and questions, prepared for comparing."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from worker.knowledge.articles import Article, Section
from worker.knowledge.vectors import Vectors, embed
from worker.languages import phrases
from worker.policy.model import Clause
from worker.text.encoder import ENCODER_LANGUAGE, Encoder
from worker.text.normal_form import is_chinese
from worker.text.plain import plain
from worker.text.questions import asks
from worker.text.terms import terms_of

_KINDS = ("trouble", "cost", "time")
_TITLE_REPEATS = 3
_FEW_TERMS = 8
_LONGEST_QUESTION = 3000
_NAME = re.compile(r"(?<=[a-z,] )[A-Z]\w+|\b[A-Z]{2,}\w*|\b[A-Za-z]+\d\w*", re.ASCII)


def keys_of(terms: Iterable[str]) -> NDArray[np.int64]:
    """Terms as numbers, which take a tenth of the memory. They hold within one process only."""
    return np.fromiter(map(hash, terms), np.int64)


@dataclass(eq=False)
class Entry:
    """One thing that can answer: an article, a saved answer or a policy's clause."""

    article: Article
    examples: tuple[str, ...] = ()
    """Questions that it is known to answer."""
    vectors: Vectors | None = None
    """From the import. Without them it is embedded when its words first match a question."""
    clause: Clause | None = None
    withheld: str | None = None
    """Why none of it is sent unread."""
    _example_vectors: NDArray[np.float32] | None = field(default=None, init=False)

    @classmethod
    def of_clause(cls, clause: Clause, language: str) -> Self:
        section = Section(clause.anchor, "", (clause.text[language],))
        examples = tuple(text for text in clause.questions if is_chinese(text) == (language == "zh"))
        return cls(Article(clause.page, clause.title, (section,), language), examples, clause=clause)

    def taught(self, examples: tuple[str, ...], withheld: str | None = None) -> Self:
        is_same = (examples, withheld) == (self.examples, self.withheld)
        return self if is_same else replace(self, examples=examples, withheld=withheld)

    @cached_property
    def bag(self) -> tuple[NDArray[np.int64], NDArray[np.int32]]:
        """Its terms in order of their keys, and how often each occurs."""
        keys, counts = np.unique(
            keys_of(terms_of(self._all_text(), self.article.language)), return_counts=True
        )
        return keys, counts.astype(np.int32)

    @cached_property
    def headlines(self) -> list[frozenset[str]]:
        """The terms of its title and of each example."""
        found = (terms_of(text, self.article.language) for text in (self.article.title, *self.examples))
        return [frozenset(terms) for terms in found if terms]

    @cached_property
    def tells(self) -> frozenset[str]:
        """The kinds of answer that it holds."""
        text = self._all_text()
        kinds = {kind for kind in _KINDS if phrases(f"search.tells_{kind}").search(text)}
        return frozenset(kinds | {"trouble"} if self.covers_requests else kinds)

    @cached_property
    def covers_requests(self) -> bool:
        """Whether it is known to be the right reply to someone who asks us to do something."""
        is_handover = self.clause is not None and self.clause.needs_person
        return is_handover or any(map(phrases("search.request").search, self.examples))

    def has(self, terms: Iterable[str]) -> NDArray[np.bool_]:
        keys, own = keys_of(terms), self.bag[0]
        return own.searchsorted(keys, "right") > own.searchsorted(keys, "left")

    def meaning(self, encoder: Encoder) -> tuple[Vectors, NDArray[np.float32]]:
        """Its own vectors and those of its examples."""
        if self.vectors is None:
            self.vectors = embed(self.article, encoder)
        if self._example_vectors is None:
            self._example_vectors = encoder.encode(self.examples)
        return self.vectors, self._example_vectors

    def _all_text(self) -> str:
        sections = (f"{section.heading}\n{section.searched}" for section in self.article.sections)
        return "\n".join((*[self.article.title] * _TITLE_REPEATS, *self.examples, *sections))


@dataclass(frozen=True)
class Query:
    stress: dict[str, int]
    """Each term: 2 in the first line or a sentence that asks, 1 in the background."""
    names: frozenset[str]
    """Products, codes and the like in the stressed sentences."""
    vector: NDArray[np.float32] | None
    is_request: bool
    asks_how: bool
    asks_whether: bool
    wants: frozenset[str]
    """The kinds of answer that it calls for: help with trouble, a cost, a time."""
    has_subject: bool
    """False for a bare "How long?" or "It failed"."""

    @classmethod
    def of(cls, question: str, language: str, encoder: Encoder | None) -> Self:
        text = plain(question[:_LONGEST_QUESTION])
        lines = [line for line in text.splitlines() if line.strip()]
        stressed = "\n".join(line for number, line in enumerate(lines) if number == 0 or asks(line))
        stress = dict.fromkeys(terms_of(text, language), 1) | dict.fromkeys(terms_of(stressed, language), 2)
        readable = encoder is not None and language == ENCODER_LANGUAGE and not is_chinese(text)
        wants = frozenset(kind for kind in _KINDS if phrases(f"search.asks_{kind}").search(text))
        asks_how = bool(phrases("search.asks_how").search(text))
        subject = text
        for kind in wants:
            subject = phrases(f"search.asks_{kind}").sub(" ", subject)
        return cls(
            stress,
            frozenset(terms_of(" ".join(_NAME.findall(stressed)), language)),
            # In lower case, as the screen has it, so that a lone sentence is not encoded again.
            encoder.encode([" ".join(lines).lower()])[0] if encoder and readable else None,
            bool(phrases("search.request").search(text)),
            asks_how,
            not asks_how and bool(phrases("search.asks_whether").search(text)),
            wants,
            len(stress) > _FEW_TERMS or bool(terms_of(subject, language)),
        )
