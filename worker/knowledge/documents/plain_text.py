"""Words the tree as a plain-text mail shows it."""

from collections.abc import Iterator, Sequence
from textwrap import indent

from worker.knowledge.documents.tree import Code, Heading, Items, Node, Panel, Paragraph, Picture, Table


def text_of(node: Node) -> str:
    """One block, with no empty line in it."""
    match node:
        case Heading() | Paragraph() | Code():
            return node.text
        case Picture():
            return ""
        case Items():
            return "\n".join(_items(node))
        case Table():
            return "\n".join(_rows(node))
        case Panel():
            body = "\n".join(filter(None, map(text_of, node.children)))
            return _labelled(node.label, body, runs_on=isinstance(next(iter(node.children), None), Paragraph))


def flat(nodes: Sequence[Node]) -> str:
    """The text of a step or a cell. If that has only pictures, their descriptions."""
    pictures = (node.description for node in nodes if isinstance(node, Picture))
    return "\n".join(filter(None, map(text_of, nodes))) or " ".join(filter(None, pictures))


def named_rows(table: Table) -> str:
    return "\n".join(f"- {'; '.join(filter(None, map(_named, table.header, row)))}" for row in table.rows)


def _labelled(label: str, body: str, runs_on: bool = True) -> str:
    if not body or body.startswith(f"{label}:") or (label == "Note" and body.partition(" ")[0].endswith(":")):
        return body or label
    if label[-1] in ".!?。？":
        return f"{label}\n{body}"
    return f"{label.rstrip(':：')}:{' ' if runs_on and chr(10) not in body else chr(10)}{body}"


def _hanging(mark: str, text: str) -> str:
    return mark + indent(text, " " * len(mark)).lstrip()


def _items(node: Items) -> Iterator[str]:
    for number, text in enumerate(filter(None, map(flat, node.items)), node.start or 0):
        yield _hanging("- " if node.start is None else f"{number}. ", text)


def _rows(table: Table) -> Iterator[str]:
    """Each row under its first cell, since columns do not line up in a mail."""
    if len(table.header) == 1 or (len(table.header) == 2 and all(table.header)):
        yield from filter(None, [" / ".join(table.header)])
    for first, *rest in filter(any, table.rows):
        if not rest:
            yield first if len(table.header) > 1 else _hanging("- ", first)
        elif len(rest) == 1 and (table.header[0] or not table.header[1]):
            yield _hanging("- ", _labelled(first, rest[0]) if first else rest[0])
        else:
            lines = map(_named, table.header, (first, *rest))
            yield _hanging("- ", "\n".join(filter(None, lines)))


def _named(name: str, value: str) -> str:
    return f"{name.rstrip(':')}: {value}" if name and value else value
