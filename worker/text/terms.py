"""Turns text into the terms that the word search compares."""

import re
import threading
from collections.abc import Iterable
from functools import cache
from itertools import pairwise

import Stemmer

from worker.languages import LANGUAGES, language_file
from worker.text.links import LINK
from worker.text.plain import HAN, plain

_UNSPACED = f"{HAN}\u3040-\u30ff"
_PIECE = re.compile(rf"([{_UNSPACED}]+)|([^\W_{_UNSPACED}]+(?:'[a-z]+|(?:(?<=\d)[.-]\d+)+)?)")
_LONGEST_WORD = 40

# A stemmer keeps state, so each thread has its own.
_stemmers = threading.local()


def terms_of(text: str, language: str) -> list[str]:
    """Word stems in order, without stop words. Text written without spaces gives characters and pairs."""
    known = _vocabulary(language)
    text = known.phrase.sub(lambda found: known.same_phrase[found[0]], plain(LINK.sub(" ", text)).lower())
    words: list[str] = []
    for run, word in _PIECE.findall(text):
        if word and word not in known.stop:
            words.append(word[:_LONGEST_WORD])
        for part in known.unspaced_stop.split(run) if run else ():
            words += [*part, *map("".join, pairwise(part))]
    return [known.same_stem.get(stem, stem) for stem in _stems(words, language)]


class _Vocabulary:
    def __init__(self, language: str) -> None:
        written = language_file(language, "search") if language in LANGUAGES else {}
        self.stop = frozenset(written.get("stop_words", {}).get("words", "").split())
        self.unspaced_stop = re.compile(_any_of(self.stop))
        groups = [group.split(", ") for group in written.get("same", {}).get("groups", ())]
        same = {word: group[0] for group in groups for word in group[1:]}
        single = {word: first for word, first in same.items() if re.fullmatch("[a-z]+", word)}
        self.same_stem = dict(
            zip(_stems([*single], language), _stems([*single.values()], language), strict=True)
        )
        self.same_phrase = {word: first for word, first in same.items() if word not in single}
        self.phrase = re.compile(f"(?<![a-z])(?:{_any_of(self.same_phrase)})(?![a-z])")


_vocabulary = cache(_Vocabulary)


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "(?!)"


def _stems(words: list[str], language: str) -> list[str]:
    known = vars(_stemmers)
    if language not in known:
        try:
            known[language] = Stemmer.Stemmer(language)
        except (KeyError, UnicodeError):
            known[language] = None
    return list(known[language].stemWords(words)) if known[language] else words
