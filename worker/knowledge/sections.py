"""Reads an article's HTML into sections of clean text, as a plain-text mail would show it."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from textwrap import indent
from typing import Any
from urllib.parse import urljoin

import lxml.html

from worker.knowledge.articles import Section

Element = Any

_UNSEEN = ("script", "style", "head", "nav", "button", "svg", "video", "iframe", "form", "noscript", "img")
_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_CONTAINERS = {
    *("p", "div", "section", "article", "main", "aside", "blockquote", "details", "summary", "figure"),
    *("figcaption", "header", "footer", "dl", "dt", "dd", "li", "hr", "center", "body"),
}
_BLOCKS = {*_CONTAINERS, *_HEADINGS, "ul", "ol", "table", "pre"}
_OWN_ANCHOR = re.compile(r"\s*\{#([\w-]+)\}$")
_CAPITALS = re.compile(r"^([A-Z]{3}[A-Z ()/]{2,40}):?$", re.MULTILINE)
_BREAK = "\u2028"
# A long line that stops in mid-sentence was wrapped by an editor.
_WRAP = re.compile(r"(?<=[^\n]{50}[^\n.:!?\]])\n(?![A-Z ()/]+$)|(?<![A-Z)])\n(?= *[a-z(])", re.MULTILINE)

# An export that dropped its markup leaves paragraphs with nothing between them. Names in code stay whole.
_RUN_ON = re.compile(
    r"(?<=[a-z)][.!?])(?=(?:The|This|To|If|In|For|You|Your|When|After|Once|Step|Note|Tip|Important)[ :])"
)


@dataclass(frozen=True)
class _Heading:
    text: str
    level: int
    anchor: str | None


def sections_of(html: str, url: str | None) -> list[Section]:
    """Every heading opens a section, even one with no text. Links are completed from the article's `url`."""
    root = lxml.html.document_fromstring(f"<body>{html}</body>")
    for element in list(root.iter(*_UNSEEN)):
        element.drop_tree()
    parts: list[tuple[_Heading, list[str]]] = [(_Heading("", 1, None), [])]
    blocks = list(_blocks(root, url))
    if sum(isinstance(block, _Heading) for block in blocks) <= 1:
        blocks = [piece for block in blocks for piece in _at_capitals(block)]
    for block in blocks:
        if isinstance(block, _Heading):
            parts.append((block, []))
        else:
            parts[-1][1].append(block)
    return [
        Section(heading.anchor or slug(heading.text), heading.text, tuple(blocks), heading.level)
        for heading, blocks in parts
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


def _at_capitals(block: str | _Heading) -> Iterator[str | _Heading]:
    """Plain text marks a heading by a line in capitals."""
    if isinstance(block, _Heading):
        yield block
        return
    for number, piece in enumerate(_CAPITALS.split(block)):
        if piece.strip():
            yield _Heading(piece.strip().capitalize(), 2, None) if number % 2 else piece.strip("\n")


def _blocks(parent: Element, url: str | None) -> Iterator[str | _Heading]:
    run = parent.text or ""
    for child in parent:
        if child.tag in _BLOCKS or any(inner.tag in _BLOCKS for inner in child.iterdescendants()):
            yield from filter(None, [_tidy(run)])
            yield from filter(None, _block(child, url))
            run = ""
        else:
            run += _inline(child, url)
        run += child.tail or ""
    yield from filter(None, [_tidy(run)])


def _block(element: Element, url: str | None) -> Iterator[str | _Heading]:
    if element.tag in _HEADINGS:
        text = " ".join(element.text_content().replace("\u200b", "").split()).rstrip(" ¶#")
        own = _OWN_ANCHOR.search(text)
        anchor = own[1] if own else slug(element.get("id", ""))
        if text:
            yield _Heading(_OWN_ANCHOR.sub("", text), _HEADINGS[element.tag], anchor)
    elif element.tag in ("ul", "ol"):
        yield "" if _is_menu(element) else _list(element, url)
    elif element.tag == "table":
        yield _table(element, url)
    elif element.tag == "pre":
        yield re.sub(r"\n\s*\n", "\n", element.text_content()).strip("\n").rstrip()
    else:
        yield from _blocks(element, url)


def _flat(element: Element, url: str | None) -> list[str]:
    return [block if isinstance(block, str) else block.text for block in _blocks(element, url)]


def _inline(element: Element, url: str | None) -> str:
    if not isinstance(element.tag, str):
        return ""
    if element.tag == "br":
        return _BREAK
    text: str = (element.text or "") + "".join(_inline(child, url) + (child.tail or "") for child in element)
    target = _target(element.get("href", ""), url) if element.tag == "a" else None
    return f"{text} ({target})" if target and text.strip() and text.strip() not in target else text


def _target(href: str, url: str | None) -> str | None:
    """Where a link leads, if a customer can follow it from a mail."""
    if not href or href.startswith("#"):
        return None
    try:
        target = href if "://" in href else re.sub(r"\.mdx?(?=#|$)", "", urljoin(url or "", href))
    except ValueError:
        return None
    return target if target.startswith(("https://", "http://")) else None


def _tidy(text: str) -> str:
    unwrapped = _WRAP.sub(" ", text.replace(f"{_BREAK}\n", _BREAK))
    lines = _RUN_ON.sub("\n", unwrapped).splitlines()
    return "\n".join(filter(None, (" ".join(line.split()) for line in lines)))


def _is_menu(element: Element) -> bool:
    """A list of nothing but links within the site: a table of contents, or related articles."""
    links = [link for link in element.iter("a") if "://" not in link.get("href", "")]
    linked = sum(len("".join(link.text_content().split())) for link in links)
    return linked >= len("".join(element.text_content().split()))


def _list(element: Element, url: str | None) -> str:
    start = element.get("start", "1")
    items = filter(None, ("\n".join(_flat(item, url)) for item in element if isinstance(item.tag, str)))
    lines = []
    for number, item in enumerate(items, int(start) if start.isdecimal() else 1):
        mark = f"{number}. " if element.tag == "ol" else "- "
        lines.append(mark + indent(item, " " * len(mark)).lstrip())
    return "\n".join(lines)


def _table(element: Element, url: str | None) -> str:
    """One line for each row, with the header's words in it, since columns do not line up in a mail."""
    found = element.xpath("./tr|./*/tr")
    rows = [
        [" ".join(" ".join(_flat(cell, url)).split()) for cell in row.xpath("./th|./td")] for row in found
    ]
    header = rows.pop(0) if len(rows) > 1 and not found[0].xpath("./td") else []
    lines = []
    for row in rows:
        names = header + [""] * len(row)
        cells = [f"{name}: {cell}" if name else cell for name, cell in zip(names, row, strict=False) if cell]
        lines += [f"- {'; '.join(cells)}"] if cells else []
    return "\n".join(lines)
