"""Reads labelled examples: the bundled ones, and a team's own."""

import random
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, StrictBool, ValidationError

from infra.contracts import Intent
from infra.tabular.rows import BadRow, UnreadableFile, decode
from worker.languages import FOLDER
from worker.text.chunks import sentences_of
from worker.understanding.classifier.columns import BACKGROUND, FLAGS, KIND_COLUMNS, SENTENCE_COLUMNS, TOPICS
from worker.understanding.facts import Kind

_BAD_ROWS_SHOWN = 20
_CHOICE = re.compile(r"\{([^{}]*\|[^{}]*)\}")
_COMBINATIONS = 14
_KINDS_BY_TAG = {
    "security": "other",
    "outage": "other",
    "bulk_mail": "other",
    "wants_refund": "refund",
    "wants_person": "other",
    "refund": "how_to",
    "shipping": "how_to|order_status|delivery_trouble|action|background",
    "angry": "other|background",
    "legal_threat": "other|background",
    "none": "background",
}
"""For a heading that names no kind. The first tag that it has decides."""
_KINDS_BY_LABEL = {
    "asks_refund_status": "refund_status",
    "asks_order_status": "order_status",
    "asks_action": "action",
    "thanks": "thanks",
}
"""A team's row may give its kind as one of these."""
_OTHERWISE = "how_to|account|action|bug|feature|other|background"


@dataclass(frozen=True)
class Example:
    """A sentence or a whole message, with what is known of it."""

    text: str
    choices: frozenset[str]
    """The topics, kinds and billing matters that it may have. Where it lists none, it teaches nothing."""
    flags: Mapping[str, bool]
    """A flag that is left out teaches nothing."""
    weight: float = 1.0
    halves: tuple[str, ...] = ()
    """For two sentences that are read as a pair, each of them."""
    source: str = ""
    """The line or the industry that it came from. Cross-validation keeps a source together."""

    def among(self, columns: Iterable[str]) -> frozenset[str]:
        return self.choices.intersection(columns)


def joint_kinds(first: Example, second: Example) -> frozenset[str]:
    """What two sentences may be together. It is thanks or background only if neither is more."""
    either = (first.choices | second.choices).intersection(KIND_COLUMNS)
    if not all(one.among((BACKGROUND, "kind=thanks")) for one in (first, second)):
        either -= kinds("thanks")
    return either | (first.choices & second.choices & {BACKGROUND})


def kinds(names: str) -> frozenset[str]:
    """The columns for "how_to|bug"."""
    return frozenset(f"kind={name}" for name in names.split("|"))


class _Row(BaseModel):
    subject: str | None = None
    body: str
    intent: Intent | None = None
    category: Kind | Literal["security", "outage"] | None = None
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


def _sections(file: str, text: str) -> Iterator[Example]:
    """A heading such as `[other ?angry kind=how_to|bug]` labels each line below it.

    A flag is false unless the heading names it, and `?` leaves it open.
    """
    choices: frozenset[str] = frozenset()
    flags: dict[str, bool] = {}
    for number, line in enumerate(text.splitlines(), 1):
        if line.startswith("[") and line.endswith("]"):
            tags = line[1:-1].split()
            choices = _choices(tags)
            named = {tag.lstrip("?") for tag in tags if "=" not in tag}
            if unknown := (named | choices).difference(SENTENCE_COLUMNS):
                raise UnreadableFile(f"{file}:{number}: unknown label {min(unknown)}")
            flags = {flag: flag in tags for flag in FLAGS if f"?{flag}" not in tags}
        elif line and not line.startswith("# "):
            yield from (Example(wording, choices, flags, source=line) for wording in _wordings(line))


def _choices(tags: Sequence[str]) -> frozenset[str]:
    implied = next((names for tag, names in _KINDS_BY_TAG.items() if tag in tags), _OTHERWISE)
    kind = next((tag.removeprefix("kind=") for tag in tags if tag.startswith("kind=")), implied)
    return kinds(kind).union(tag for tag in tags if tag in TOPICS or tag.startswith("matter="))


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
        text = decode(path.read_bytes())
    except OSError as error:
        raise UnreadableFile(f"Cannot read {path}: {error.strerror}.") from error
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
    choices: frozenset[str] = frozenset([row.intent] if row.intent else [])
    if row.category in ("security", "outage"):
        choices, flags = choices | kinds("other"), {row.category: True} | flags
    elif row.category:
        choices |= kinds(row.category)
    else:
        choices = choices.union(
            *(kinds(kind) for label, kind in _KINDS_BY_LABEL.items() if getattr(row, label))
        )
    if not choices and not flags and all(getattr(row, label) is None for label in _KINDS_BY_LABEL):
        return BadRow(file, number, "no label: give category, intent or security")
    return Example(text, choices, flags)
