"""Takes the warnings out of a quoted receipt. They are the shop's words, and tell of nothing that happened.

A sentence goes by its grammar: it only supposes or instructs. One that states something, or in which the
writer speaks of their own case, stays for the safety floor to read.
"""

import re
from collections.abc import Iterable

from worker.languages import phrases
from worker.text.sentences import sentence_spans

_LONGEST_RECEIPT = 10_000
_LONGEST_WARNING = 400
_PARAGRAPH_END = re.compile(r"(\n{2,})")
_PARTICULARS = re.compile(r"[$€£¥] ?\d|\d[.,]\d\d\b|#\d|\b[A-Za-z]{2,}[-_]\d")


def is_receipt(lines: Iterable[str]) -> bool:
    return any(phrases("notices.receipt").match(line[:_LONGEST_WARNING].strip("*#_ ")) for line in lines)


def without_warnings(receipt: str) -> str:
    if len(receipt) > _LONGEST_RECEIPT:
        return receipt
    return "".join(map(_paragraph_without_warnings, _PARAGRAPH_END.split(receipt)))


def _paragraph_without_warnings(paragraph: str) -> str:
    spans = list(sentence_spans(paragraph))
    sentences = [" ".join(paragraph[start:end].split()) for start, end in spans]
    next_goes = False
    for at in reversed(range(len(spans))):
        sentence, (start, end) = sentences[at], spans[at]
        if _is_particular(sentence):
            next_goes = False
        elif not sentence.endswith("?"):
            # "Not you? Someone may have your password." The question is the supposition.
            asked = at > 0 and sentences[at - 1].endswith("?") and not _is_particular(sentences[at - 1])
            next_goes = _is_warning(sentence, asked)
        if next_goes:  # a question goes with its answer
            paragraph = paragraph[:start] + paragraph[end:]
    return paragraph


def _is_particular(sentence: str) -> bool:
    """Whether it is about this very case, and so cannot be printed on every receipt."""
    if len(sentence) > _LONGEST_WARNING:
        return True
    return bool(_PARTICULARS.search(sentence) or phrases("notices.own_voice").search(sentence))


def _is_warning(sentence: str, after_question: bool) -> bool:
    rest, suppositions = phrases("notices.supposition").subn("", sentence)
    instructs = bool(phrases("notices.instruction").search(rest))
    guesses = 0
    if suppositions or after_question:
        rest, guesses = phrases("notices.guess").subn("", rest)
    if phrases("notices.statement").search(phrases("notices.undertaking").sub("", rest)):
        return False
    to_anyone = after_question or phrases("notices.to_reader").search(sentence)
    return bool(suppositions or guesses or (instructs and to_anyone))
