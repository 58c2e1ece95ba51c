"""Cuts text into sentences."""

import re
from collections.abc import Iterator

from worker.text.plain import UNSPACED

_WRAPPED_LINE_CHARACTERS = 55
_WIDEST_WRAP = 80
_SENTENCE_END = re.compile(
    r"(?<=[.!?])(?<!\be\.g\.)(?<!\bi\.e\.)(?<!\b[MD][rs]\.)(?<!\bMrs\.)(?<!\b[Nn]o\.(?= ?\d))\s+"
    rf"|(?<=。)|(?<=[!?;])(?=[{UNSPACED}])|(?<=[a-z]{{2}}[.!?])(?=[A-Z][a-z ])"
)


def split_sentences(text: str) -> list[str]:
    """The sentences of plain text, in order and each on one line."""
    return [" ".join(text[start:end].split()) for start, end in sentence_spans(text)]


def sentence_spans(text: str) -> Iterator[tuple[int, int]]:
    """Where each sentence starts and ends. A line break ends one, unless a mail program wrapped the line."""
    for start, end in _unwrapped_lines(text):
        for gap in _SENTENCE_END.finditer(text, start, end):
            if text[start : gap.start()].strip():
                yield start, gap.start()
            start = gap.end()
        if text[start:end].strip():
            yield start, end


def _unwrapped_lines(text: str) -> Iterator[tuple[int, int]]:
    start = position = 0
    above = ""
    for line in text.split("\n"):
        if position and not _is_wrapped(above, line.strip()):
            yield start, position - 1
            start = position
        position += len(line) + 1
        above = line.strip()
    yield start, len(text)


def _is_wrapped(above: str, line: str) -> bool:
    if len(above) < _WRAPPED_LINE_CHARACTERS:
        return False
    if len(above) <= _WIDEST_WRAP and above[-1].isalpha() and re.match(r"\S+[.,;]( |$)", line):
        return True
    return line[:1].islower() or line[:2] in ("I ", "I'") or line[:1] == "$" or line[:2].isupper()
