"""Cuts a ticket into passages short enough that no part of it is drowned by the rest."""

import re
from collections.abc import Iterator

from worker.text.plain import HAN, plain
from worker.text.sentences import split_sentences

_WINDOW_WORDS = 32
_WINDOW_STEP = 20
_CLAUSES_FROM_WORDS = 18
_SHORTEST_CLAUSE_WORDS = 6

_QUOTE_MARKS = re.compile(r"^[> \t]+", re.MULTILINE)
_CLAUSE_END = re.compile(
    rf"(?<=[,;:])\s+|(?<=,)(?=[{HAN}])|\s[-–—]+\s|\s(?=(?:but|also|btw|by the way|oh and)\s)"
)
# The length cap makes text with no spaces count as many words.
_WORD = re.compile(rf"[{HAN}]{{1,2}}|[^\s{HAN}]{{1,24}}")


def sentences_of(text: str) -> list[str]:
    """Its sentences in order. An overlong one comes as overlapping windows."""
    return [
        window
        for sentence in split_sentences(_QUOTE_MARKS.sub("", plain(text)))
        if any(character.isalnum() for character in sentence)
        for window in _windows(sentence.strip())
    ]


def clauses_of(sentence: str) -> list[str]:
    """The parts of a long sentence. A short one has none."""
    if word_count(sentence) < _CLAUSES_FROM_WORDS:
        return []
    clauses: list[str] = []
    for piece in _CLAUSE_END.split(sentence):
        if clauses and word_count(clauses[-1]) < _SHORTEST_CLAUSE_WORDS:
            clauses[-1] += f" {piece}"
        else:
            clauses.append(piece)
    if len(clauses) > 1 and word_count(clauses[-1]) < _SHORTEST_CLAUSE_WORDS:
        clauses[-2:] = [" ".join(clauses[-2:])]
    return clauses if len(clauses) > 1 else []


def word_count(text: str) -> int:
    """Two Chinese characters count as one word."""
    return len(_WORD.findall(text))


def _windows(sentence: str) -> Iterator[str]:
    spans = [word.span() for word in _WORD.finditer(sentence)]
    if len(spans) <= _WINDOW_WORDS + _WINDOW_STEP // 2:
        yield sentence
        return
    for start in range(0, len(spans) - _WINDOW_WORDS + _WINDOW_STEP, _WINDOW_STEP):
        window = spans[start : start + _WINDOW_WORDS]
        yield sentence[window[0][0] : window[-1][1]]
