"""A document, whatever it was written in."""

import re
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Heading:
    text: str
    level: int
    anchor: str | None = None


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class Picture:
    """One that stands alone. A mail leaves it out, unless it is all that a step or a cell holds."""

    description: str


@dataclass(frozen=True)
class Items:
    items: tuple[tuple["Node", ...], ...]
    start: int | None = None
    """The first one's number, or None for bullets."""


@dataclass(frozen=True)
class Table:
    """A merged cell stands in each place that it covers."""

    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Panel:
    """Text that means something else without its label."""

    kind: Literal["note", "tab", "fold"]
    """A note belongs to the text round it, a tab is one of several ways, and a fold is a topic of its own."""
    label: str
    children: tuple["Node", ...]


Node = Heading | Paragraph | Code | Picture | Items | Table | Panel

_FLAW = re.compile("⟦([^⟦⟧]*)⟧")
_LONGEST_FLAW = 90
WITHOUT_FLAW_MARKS = str.maketrans("⟦⟧", "[]")


def flaw(what: str) -> str:
    """Stands where something cannot be shown as the site shows it, so that a reviewer sees the gap."""
    return f"⟦{' '.join(what.translate(WITHOUT_FLAW_MARKS).split())[:_LONGEST_FLAW]}⟧"


def flaws_in(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_FLAW.findall(text)))
