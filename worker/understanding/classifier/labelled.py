"""Reads labelled examples: the bundled ones, and a team's own."""

import hashlib
import random
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, StrictBool, ValidationError

from infra.contracts import Intent
from infra.tabular.rows import BadRow, UnreadableFile
from worker.languages import FOLDER
from worker.understanding.classifier.features import concept_terms
from worker.understanding.classifier.sentences import sentences_of
from worker.understanding.classifier.weights import FLAGS, TOPICS

_BAD_ROWS_SHOWN = 20
_CHOICE = re.compile(r"\{([^{}]*\|[^{}]*)\}")
_COMBINATIONS = 14


@dataclass(frozen=True)
class Example:
    text: str
    topic: str | None
    """One of TOPICS. None teaches nothing about the topic."""
    flags: Mapping[str, bool]
    """A flag that is left out teaches nothing."""
    weight: float = 1.0
    halves: tuple[str, ...] = ()
    """For two sentences that are read as a pair, each of them."""


class _Row(BaseModel):
    subject: str | None = None
    body: str
    intent: Intent | None = None
    security: StrictBool | None = None
    wants_refund: StrictBool | None = None
    asks_refund_status: StrictBool | None = None
    asks_order_status: StrictBool | None = None
    angry: StrictBool | None = None
    legal_threat: StrictBool | None = None
    wants_person: StrictBool | None = None
    outage: StrictBool | None = None
    bulk_mail: StrictBool | None = None
    thanks: StrictBool | None = None
    asks_action: StrictBool | None = None


def bundled_examples() -> list[Example]:
    return [
        example
        for file in sorted(FOLDER.glob("*/examples/*.txt"))
        for example in _sections(str(file), file.read_text(encoding="utf-8"))
    ]


def digest_of(examples: Sequence[Example]) -> str:
    """Changes with the examples or the concepts, and so tells when weights are stale."""
    rows = [(example.text, example.topic, sorted(example.flags.items())) for example in examples]
    return hashlib.sha256(ascii((concept_terms(), rows)).encode()).hexdigest()


def _sections(file: str, text: str) -> Iterator[Example]:
    """A heading such as `[refund wants_refund ?angry]` labels each line below it.

    A flag is false unless the heading names it, and `?` leaves it open.
    """
    tags: list[str] = []
    for number, line in enumerate(text.splitlines(), 1):
        if line.startswith("[") and line.endswith("]"):
            tags = line[1:-1].split()
            if unknown := {tag.lstrip("?") for tag in tags} - {*TOPICS, *FLAGS}:
                raise UnreadableFile(f"{file}:{number}: unknown label {min(unknown)}")
        elif line and not line.startswith("# "):
            topic = next((tag for tag in tags if tag in TOPICS), None)
            flags = {flag: flag in tags for flag in FLAGS if f"?{flag}" not in tags}
            yield from (Example(wording, topic, flags) for wording in _wordings(line))


def _wordings(line: str) -> list[str]:
    """The line itself, or a fixed sample of the ways to fill in its `{one|of|these}`."""
    if not _CHOICE.search(line):
        return [line]
    chance = random.Random(line)
    filled = (_CHOICE.sub(lambda m: chance.choice(m[1].split("|")), line) for _ in range(_COMBINATIONS))
    return list(dict.fromkeys(filled))


def read_tickets(paths: Sequence[Path]) -> list[Example]:
    """A team's labelled tickets, from JSON Lines. Raises UnreadableFile, which lists the bad rows."""
    rows = [row for path in paths for row in _rows(path)]
    if bad := [str(row) for row in rows if isinstance(row, BadRow)]:
        more = [f"and {len(bad) - _BAD_ROWS_SHOWN} more"] if len(bad) > _BAD_ROWS_SHOWN else []
        raise UnreadableFile("\n".join([*bad[:_BAD_ROWS_SHOWN], *more]))
    return [row for row in rows if isinstance(row, Example)]


def labelled_lines(path: Path) -> list[str]:
    try:
        content = path.read_bytes()
        text = content.decode("utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except OSError as error:
        raise UnreadableFile(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        raise UnreadableFile(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    # Not splitlines(): it also breaks at separators that JSON allows inside a string.
    return text.replace("\r\n", "\n").replace("\r", "\n").split("\n")


def _rows(path: Path) -> Iterator[Example | BadRow]:
    lines = labelled_lines(path)
    if not any(map(str.strip, lines)):
        raise UnreadableFile(f"{path} holds no examples.")
    for number, line in enumerate(lines, 1):
        if line.strip():
            yield _example(line, str(path), number)


def _example(line: str, file: str, number: int) -> Example | BadRow:
    try:
        row = _Row.model_validate_json(line)
    except ValidationError as error:
        problem = error.errors()[0]
        return BadRow(file, number, ": ".join([*map(str, problem["loc"]), problem["msg"]]))
    text = f"{row.subject or ''}\n{row.body}".strip()
    flags = {flag: value for flag in FLAGS if (value := getattr(row, flag, None)) is not None}
    if not sentences_of(text):
        return BadRow(file, number, "body: there is no text to learn from")
    if row.intent is None and not flags:
        return BadRow(file, number, "no label: give intent, security or both")
    return Example(text, row.intent, flags)
