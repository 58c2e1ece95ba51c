"""What a reply by the team says, without what is around it."""

import re
from functools import cache

from worker.languages import source

_NAME = r"(?-i:[^\W\d_a-z])[\w.'’-]{0,30}|\{\{[^{}]{0,80}\}\}"
_NAMES = rf"(?:(?:{_NAME})(?: (?:and |& )?(?:{_NAME})){{0,3}})"
_SIGNATURE_LINES = 8
_SENTENCE = re.compile(r"(?:\S+ ){5}.*[.!?:]$|^\s*(?:[-*•]|\d+[.)]) ")


def reply_body(text: str) -> str:
    """Without its greeting, sign-off and signature, since we add our own. In any doubt a line stays."""
    text = text.replace("\r\n", "\n").strip()
    if greeting := _greeting().match(text):
        text = capitalised(text[greeting.end() :])
    lines = text.split("\n")
    for at in range(max(len(lines) - _SIGNATURE_LINES, 1), len(lines)):
        if _sign_off().fullmatch(lines[at].strip()) and not any(map(_SENTENCE.search, lines[at + 1 :])):
            return "\n".join(lines[:at]).strip()
    inline = _inline_sign_off().search(text, max(len(text) - 150, 0))
    return text[: inline.start()] if inline else text


def capitalised(text: str) -> str:
    """Unless it starts with an address, or a name such as iPhone."""
    word = re.match(r"[^\W\d_]+(?=[,.!'’]?(?:\s|$)|['’])", text)
    return text[0].upper() + text[1:] if word and word[0].islower() else text


@cache
def _greeting() -> re.Pattern[str]:
    name = rf"(?:,? {_NAMES}(?= ?[,!:\n]| [-–—] ))?"
    return re.compile(rf"{source('courtesies.greeting')}{name}(?: ?[,!:.，：！\n]| [-–—] )\s*", re.IGNORECASE)


def _closing() -> str:
    return rf"(?:{source('courtesies.sign_off')}|{source('courtesies.thanks')})"


@cache
def _sign_off() -> re.Pattern[str]:
    return re.compile(rf"{_closing()}[,.!，。]?(?: {_NAMES})?|--|[-–—] ?{_NAMES}", re.IGNORECASE)


@cache
def _inline_sign_off() -> re.Pattern[str]:
    return re.compile(rf"(?<=[.!?]) (?:{_closing()},|[-–—]) ?{_NAMES}$", re.IGNORECASE)
