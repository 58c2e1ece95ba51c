"""Hashed words, characters and concepts: all that the fallback sees, and half of what the full model sees."""

import re
import zlib
from array import array
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain, combinations, pairwise

import numpy as np
from numpy.typing import NDArray

from worker.languages import FOLDER
from worker.text.plain import HAN

BUCKETS = 2**16

Sparse = tuple[NDArray[np.int64], NDArray[np.float32]]
"""Bucket numbers, and the value of each. A bucket that comes twice counts twice."""

_WORD = re.compile(rf"[{HAN}]|[^\W_{HAN}]+|[?!$#@]")
_HAN = re.compile(f"[{HAN}]")
_TERM_START = re.compile("(?<![a-z]).")
_NEAR_CHARACTERS = 24
_LONGEST_WORD = 24
_CACHED_WORDS = 8192

_Word = tuple[Sequence[int], tuple[str, ...]]
"""The buckets of its spellings, and the concepts that may start in it."""


@lru_cache(maxsize=128)
def hashed(text: str) -> Sparse:
    """The features of normalised text."""
    text = text.replace("'", "")
    words = _WORD.findall(text)
    phrases = [*words, *map(" ".join, pairwise(["^", *words]))]
    phrases += [a + b + c for a, b, c in zip(words, words[1:], words[2:], strict=False) if _HAN.match(b)]
    known = [_about(word) for word in words]
    spellings = [bucket for buckets, _ in known for bucket in buckets]
    found = _find_concepts(text, known)
    concepts = [f"={name}" for _, name in found]
    pairs = [f"={a}+{b}" for a, b in combinations(sorted(name for _, name in found), 2)]
    pairs += [f"={a}>{b}" for (i, a), (j, b) in pairwise(found) if j - i <= _NEAR_CHARACTERS]
    groups = [set(each) for each in (_buckets(phrases), spellings, _buckets(concepts), _buckets(pairs))]
    # Concepts are not scaled by length: one telling word counts as much in a long sentence.
    values = (
        max(len(phrases), 1) ** -0.5,
        0.8 * max(len(spellings), 10) ** -0.5,
        0.3,
        min(0.25, 0.9 * max(len(pairs), 1) ** -0.5),
    )
    return np.fromiter(chain(*groups), np.int64), np.array(values, np.float32).repeat([*map(len, groups)])


def telling_buckets(text: str) -> list[int]:
    """The cheapest of the features of lower-case text: its words and pairs of words."""
    words = _WORD.findall(text.replace("'", ""))
    return _buckets({*words, *map(" ".join, pairwise(words))})


def concepts_in(text: str) -> set[str]:
    """The concepts that normalised text mentions."""
    text = text.replace("'", "")
    return {name for _, name in _find_concepts(text, map(_about, _WORD.findall(text)))}


def _find_concepts(text: str, words: Iterable[_Word]) -> list[tuple[int, str]]:
    """Where each concept first occurs, in order."""
    possible = {name for _, names in words for name in names}
    return sorted((match.start(), name) for name in possible if (match := _concept(name).search(text)))


def _buckets(features: Iterable[str]) -> list[int]:
    return [zlib.crc32(feature.encode("utf-8", "replace")) % BUCKETS for feature in features]


def _about(word: str) -> _Word:
    return _remembered(word) if len(word) <= _LONGEST_WORD else _work_out(word)


def _work_out(word: str) -> _Word:
    padded = f"<{word}>" if len(word) > 2 else ""
    spellings = (padded[at : at + size] for size in (3, 4) for at in range(len(padded) - size + 1))
    starts = _concepts_by_start()
    concepts = {
        name
        for start in _TERM_START.finditer(word)
        for length in range(1, min(len(word), _LONGEST_WORD) + 1)
        for name in starts.get(word[start.start() : start.start() + length], ())
    }
    return array("H", _buckets(f"~{spelling}" for spelling in spellings)), tuple(concepts)


_remembered = lru_cache(_CACHED_WORDS)(_work_out)


@cache
def concept_terms() -> dict[str, list[str]]:
    """Each concept's words, from every language's concepts.txt."""
    terms: dict[str, list[str]] = {}
    lists = (path.read_text(encoding="utf-8") for path in sorted(FOLDER.glob("*/concepts.txt")))
    for line in "\n".join(lists).splitlines():
        if line and not line.startswith("#"):
            name, _, listed = line.partition(":")
            terms.setdefault(name, []).extend(term.strip() for term in listed.split(","))
    return terms


@cache
def _concepts_by_start() -> dict[str, list[str]]:
    """By the first word of each term, so that a passage is searched only for concepts that it may hold."""
    starts: dict[str, list[str]] = {}
    for name, listed in concept_terms().items():
        for first in {_WORD.findall(term)[0] for term in listed}:
            starts.setdefault(first, []).append(name)
    return starts


@cache
def _concept(name: str) -> re.Pattern[str]:
    terms = concept_terms()[name]
    english = "|".join(re.escape(term).replace(r"\*", "[a-z]*") for term in terms if term.isascii())
    chinese = [re.escape(term) for term in terms if not term.isascii()]
    return re.compile("|".join([f"(?<![a-z])(?:{english})(?![a-z])", *chinese]))
