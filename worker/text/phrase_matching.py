"""Matches the language folders' phrase lists against text, by whole words."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from worker.languages import LANGUAGES, source

UNKNOWN = "unknown"

_LETTER = "a-zß-öø-ɏ"
_WORD_START = rf"(?:(?<![{_LETTER}@])|(?![{_LETTER}]))"
_WORD_END = rf"(?:(?<![{_LETTER}])|(?![{_LETTER}0-9]|'[a-z]))"
_PLAIN_GROUP = re.compile(r"(\\.|\[(?:\\.|[^]\\])*\])|\((?!\?)")
_BETWEEN = re.compile(r"(?:[\s.!?。¡¿~*\"'#…]|:-?\)|[\U0001f3fb-\U0001f3ff\U0001f60a\U0001f642])*")
_PAUSE = re.compile(r"[,;:()—–-]+|、")
_WORD = re.compile(rf"[@{_LETTER}0-9']+|.", re.S)


class Phrase(NamedTuple):
    kind: str
    """The name of its list, "pause" for a comma and its like, or UNKNOWN for a word on no list."""
    start: int
    end: int


@cache
def wording(name: str, languages: tuple[str, ...] = LANGUAGES) -> re.Pattern[str]:
    """A phrase list, such as "stance.yes", for text in lower case."""
    pattern = _PLAIN_GROUP.sub(lambda found: found[1] or "(?:", source(name, languages))
    return re.compile(f"{_WORD_START}{pattern}{_WORD_END}")


def says(name: str, text: str, languages: tuple[str, ...] = LANGUAGES) -> bool:
    return wording(name, languages).search(text) is not None


def split_phrases(
    text: str, file: str, kinds: Sequence[str], languages: tuple[str, ...] = LANGUAGES, start: int = 0
) -> Iterator[Phrase]:
    """Cut text into phrases from these lists of a file. The longest wins, and then the list named first."""
    patterns = [(kind, wording(f"{file}.{kind}", languages)) for kind in kinds] + [("pause", _PAUSE)]
    while (start := _end(_BETWEEN, text, start)) < len(text):
        kind, end = UNKNOWN, start
        for listed, pattern in patterns:
            if (found := pattern.match(text, start)) and found.end() > end:
                kind, end = listed, found.end()
        if end == start:
            end = _end(_WORD, text, start)
        yield Phrase(kind, start, end)
        start = end


def _end(pattern: re.Pattern[str], text: str, start: int) -> int:
    found = pattern.match(text, start)
    return found.end() if found else start
