"""Raw messages from .eml and mbox files."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from infra.tabular.rows import UnreadableFile

# The date and time keep a sentence that starts with "From" from splitting a message.
_SEPARATOR = re.compile(rb"From \S* +\w{3},? [ \w]{5,12} \d\d?:\d\d\b")
_ESCAPED_FROM = re.compile(rb">+From ")


def read_mail_file(path: Path) -> Iterator[tuple[int, bytes]]:
    """Each message with the line it starts on, one at a time. The content decides the file's kind."""
    try:
        with path.open("rb") as stream:
            lines = enumerate(stream, start=1)
            start, first = next(((number, line) for number, line in lines if line.strip()), (0, b""))
            first = first.removeprefix(b"\xef\xbb\xbf")
            if not first:
                raise UnreadableFile(f"{path}: the file is empty")
            if first.startswith(b"\xd0\xcf\x11\xe0"):
                raise UnreadableFile(f"{path}: an Outlook .msg file; save the mail as .eml")
            if first.startswith(b"From ") and not first.startswith(b"From :"):
                first, *more = first.splitlines(keepends=True)
                if more:  # Old Mac line ends.
                    lines = enumerate(chain(more, stream), start=start + 1)
                yield from _messages(start, lines, strict=bool(_SEPARATOR.match(first)))
            else:
                yield start, first + stream.read()
    except OSError as error:
        raise UnreadableFile(f"{path}: {error.strerror or error}") from None


def _messages(start: int, lines: Iterable[tuple[int, bytes]], *, strict: bool) -> Iterator[tuple[int, bytes]]:
    """Where the file's own first separator has no date, any "From " after a blank line is one."""
    message = bytearray()
    after_blank = False
    for number, line in chain(lines, [(0, b"")]):
        if not line or _SEPARATOR.match(line) or (not strict and after_blank and line.startswith(b"From ")):
            yield start, _without_last_blank_line(bytes(message))
            start, message = number, bytearray()
        else:
            message += line[1:] if _ESCAPED_FROM.match(line) else line
        after_blank = not line.strip()


def _without_last_blank_line(message: bytes) -> bytes:
    for ending in (b"\r\n", b"\n"):
        if message.endswith(ending * 2):
            return message.removesuffix(ending)
    return message
