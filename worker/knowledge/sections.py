"""Lays a document's tree out as sections of plain text."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from worker.knowledge.articles import Section
from worker.knowledge.documents.plain_text import named_rows, text_of
from worker.knowledge.documents.tree import Heading, Node, Panel, Paragraph, Picture, Table

PICTURE = ""
"""The block of a picture, which a mail leaves out."""

_CAPITALS = re.compile(r"^([A-Z]{3}[A-Z ()/]{2,40}):?$", re.MULTILINE)
# Beyond this, a panel or a row of tabs may be cut, and each part needs the label as its heading.
_LONGEST_PANELS = 1400


@dataclass
class _Open:
    heading: Heading
    continues: bool = False
    blocks: list[str] = field(default_factory=list)
    tables: list[tuple[str, str]] = field(default_factory=list)


def sections_of(nodes: Sequence[Node]) -> list[Section]:
    """Every heading opens a section, even one with no text."""
    if sum(isinstance(node, Heading) for node in nodes) <= 1:
        nodes = [piece for node in nodes for piece in _at_capitals(node)]
    opened = [_Open(Heading("", 1))]
    _lay_out(nodes, opened)
    return [
        Section(
            slug(h.anchor or h.text),
            h.text,
            tuple(each.blocks),
            h.level,
            each.continues,
            tables=tuple(each.tables),
        )
        for each in opened
        for h in [each.heading]
    ]


def slug(heading: str) -> str:
    return re.sub(r"\W+", "-", heading.lower().replace("'", "").replace("’", "")).strip("-")[:80]


def numbered(names: list[str]) -> list[str]:
    """Makes repeated names distinct: steps, steps-2."""
    taken: set[str] = set()
    counts: Counter[str] = Counter()
    distinct = []
    for name in names:
        candidate = name
        while candidate in taken:
            counts[name] += 1
            candidate = f"{name}-{counts[name] + 1}"
        taken.add(candidate)
        distinct.append(candidate)
    return distinct


def _lay_out(nodes: Sequence[Node], opened: list[_Open], within: Heading | None = None) -> None:
    """Adds to the last section, and opens more. Headings `within` a panel carry its label."""
    current = opened[-1]
    for are_tabs, run in groupby(nodes, lambda node: isinstance(node, Panel) and node.kind == "tab"):
        texts = [(node, text_of(node)) for node in run]
        are_long = are_tabs and sum(len(text) for _, text in texts) > _LONGEST_PANELS
        for node, text in texts:
            if isinstance(node, Heading):
                if within:
                    node = Heading(f"{within.text}: {text}", within.level + node.level, node.anchor)
                opened.append(current := _Open(node))
            elif isinstance(node, Panel) and (are_long or _stands_apart(node, text)):
                is_topic = node.kind == "fold"
                outer = (within.text if within else "") if is_topic else current.heading.text
                heading = Heading(": ".join(filter(None, (outer, node.label))), current.heading.level + 1)
                opened.append(_Open(heading, continues=not is_topic))
                _lay_out(node.children, opened, heading)
            elif text or isinstance(node, Picture):
                if current is not opened[-1]:
                    opened.append(current := _Open(current.heading, continues=opened[-1].continues))
                current.blocks.append(text)
                current.tables += [(text, named_rows(node))] if isinstance(node, Table) else []


def _stands_apart(panel: Panel, text: str) -> bool:
    return panel.kind == "fold" or len(text) > _LONGEST_PANELS


def _at_capitals(node: Node) -> Iterator[Node]:
    """Plain text marks a heading by a line in capitals."""
    if not isinstance(node, Paragraph):
        yield node
        return
    for number, piece in enumerate(_CAPITALS.split(node.text)):
        if piece.strip():
            yield Heading(piece.strip().capitalize(), 2) if number % 2 else Paragraph(piece.strip("\n"))
