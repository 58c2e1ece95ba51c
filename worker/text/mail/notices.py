"""Recognises boilerplate: legal footers, fraud warnings, a mail server's banner, a receipt's small print.

The safety floor does not read what is removed here. So a sentence goes only if it has the form of a notice,
and no sign that the sender is speaking of their own case.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal

from worker.languages import phrases, source
from worker.text.language import possible_languages
from worker.text.plain import UNSPACED, plain
from worker.text.sentences import sentence_spans, split_sentences

_LONGEST_NOTICE = 600
# Boilerplate stands at the ends of a mail, so the middle of a pasted log is left as it is.
_SENTENCES_AT_EACH_END = 60
_DECORATION = re.compile(r"^[\W_]+(?<!©)(?<!\()|[*_\]=#~ -]+$")
_WORD = re.compile(rf"[{UNSPACED}]|[^\W_{UNSPACED}]+|(?<!\S)\*(?![\w*])")
_BLANK_LINE = re.compile(r"\n[ \t]*\n")

_Kind = Literal["notice", "advice", "heading", "other"]


@dataclass(frozen=True)
class _Sentence:
    start: int
    end: int
    paragraph: int
    kind: _Kind


def without_boilerplate(text: str) -> str:
    """Plain text without its notices, and without the headings and advice that stand beside one."""
    sentences = list(_sentences(text))
    noticed = {sentence.paragraph for sentence in sentences if sentence.kind == "notice"}
    mixed = {sentence.paragraph for sentence in sentences if sentence.kind == "other"}
    # A notice may run over several paragraphs.
    noticed |= {near for at in noticed for near in (at - 1, at + 1)} - mixed
    pieces, position = [], 0
    for sentence in sentences:
        if sentence.kind != "other" and sentence.paragraph in noticed:
            pieces.append(text[position : sentence.start])
            position = sentence.end
    return "".join(pieces) + text[position:]


def without_listed(text: str, listed: str) -> str:
    """Plain text without the operator's boilerplate, however it is wrapped. `*` stands for any one word."""
    for pattern in _listed_patterns(listed):
        text = pattern.sub("", text)
    return text


def has_mailing_footer(text: str) -> bool:
    """Whether it offers a way to unsubscribe, or the like."""
    return any(phrases("notices.mailing").search(_bare(line)) for line in split_sentences(text[-2000:]))


def _sentences(text: str) -> Iterator[_Sentence]:
    spans = list(sentence_spans(text))
    paragraph = previous_end = 0
    for at, (start, end) in enumerate(spans):
        paragraph += bool(_BLANK_LINE.search(text, previous_end, start))
        previous_end = end
        near_an_end = min(at, len(spans) - at) < _SENTENCES_AT_EACH_END
        judged = near_an_end and end - start <= _LONGEST_NOTICE
        yield _Sentence(start, end, paragraph, _kind(_bare(text[start:end])) if judged else "other")


def _bare(sentence: str) -> str:
    return _DECORATION.sub("", " ".join(sentence[:_LONGEST_NOTICE].split()))


@lru_cache(maxsize=512)
def _kind(sentence: str) -> _Kind:
    if not sentence:
        return "heading"
    wordings = [sentence]
    while len(wordings) < 4 and (heading := _heading().match(wordings[-1])):
        wordings.append(wordings[-1][heading.end() :])
    languages = possible_languages(sentence, amid_english=True)
    kinds: tuple[_Kind, ...] = ("notice", "advice")
    for kind in kinds:
        for language in languages:
            found = any(phrases(f"notices.{kind}", language).search(wording) for wording in wordings)
            if found and not phrases("notices.personal", language).search(sentence):
                return kind
    return "heading" if "" in wordings else "other"


@cache
def _heading() -> re.Pattern[str]:
    return re.compile(rf"{source('notices.heading')}(?: ?[:!.*\]】|—-][\W_]*|$)", re.IGNORECASE)


@lru_cache(maxsize=4)
def _listed_patterns(listed: str) -> list[re.Pattern[str]]:
    """One for each sentence. It must match a whole sentence, so that it cuts nothing out of a longer one."""
    patterns = []
    for sentence in split_sentences(plain(listed)):
        words = [r"\S{1,100}" if word == "*" else re.escape(word) for word in _WORD.findall(sentence)]
        if words:
            wording = r"[\W_]{0,12}".join(words)
            whole = rf"(?:^|(?<=[.!?。]))[^\w\n]{{0,12}}{wording}(?:[^\w\n]{{0,12}}$|[.!?。]+)"
            patterns.append(re.compile(whole, re.IGNORECASE | re.MULTILINE))
    return patterns
