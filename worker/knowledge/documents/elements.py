"""Reads HTML into the tree."""

import re
from collections.abc import Callable, Iterator
from textwrap import dedent

import lxml.html
from lxml import etree
from markdown_it import MarkdownIt

from worker.knowledge.documents.paragraphs import (
    Element,
    Piece,
    paragraph_of,
    pieces_of,
    target_of,
    text_piece,
)
from worker.knowledge.documents.plain_text import flat
from worker.knowledge.documents.surroundings import Surroundings
from worker.knowledge.documents.tables import table_of
from worker.knowledge.documents.tree import Code, Heading, Items, Node, Panel, Paragraph, flaw
from worker.knowledge.documents.widgets import simplify

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_BLOCKS = (
    *("p", "div", "section", "article", "main", "aside", "blockquote", "details", "summary", "figure"),
    *("figcaption", "header", "footer", "dl", "dt", "dd", "li", "hr", "center", "body", "ul", "ol", "table"),
    *("pre", "x-break", "x-wrapper", "x-steps", "x-step", "x-tab", "x-fold", "x-note", "x-link", *_HEADINGS),
)
_ICON_CODE = re.compile(r":(?:material|octicons|fontawesome|simple|lucide)-[\w-]+:")
_REFERENCE = re.compile(r"\[([^\[\]]+)\]\[[^\[\]]*\]")
_TITLES = MarkdownIt("zero").enable(["emphasis", "backticks", "link", "escape"])


def parse(html: str) -> Element:
    """Raises ValueError if the parser would leave a part out."""
    parser = lxml.html.HTMLParser(remove_comments=True, remove_pis=True, encoding="utf-8")
    printable = re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", " ", html)
    try:
        root = lxml.html.document_fromstring(printable.encode(errors="replace"), parser)
    except etree.ParserError:
        return lxml.html.Element("html")
    if parser.error_log.filter_from_fatals():
        raise ValueError("its tags are nested too deeply")
    return root


def tree_of(root: Element, surroundings: Surroundings) -> list[Node]:
    simplify(root)
    return list(_Reader(root, surroundings).children(root))


class _Reader:
    def __init__(self, root: Element, surroundings: Surroundings) -> None:
        self._surroundings = surroundings
        self._holds_blocks: set[Element] = set()
        for element in root.iter(*_BLOCKS):
            while element is not None and element not in self._holds_blocks:
                self._holds_blocks.add(element)
                element = element.getparent()

    def children(self, parent: Element) -> Iterator[Node]:
        run: list[Piece] = [text_piece(parent.text)]
        for child in parent:
            if child in self._holds_blocks:
                yield from filter(None, [paragraph_of(run)])
                yield from self._block(child)
                run = []
            else:
                run += pieces_of(child, self._surroundings)
            run.append(text_piece(child.tail))
        yield from filter(None, [paragraph_of(run)])

    def _line(self, element: Element) -> str:
        return " ".join(flat(tuple(self.children(element))).split())

    def _block(self, element: Element) -> Iterator[Node]:
        readers: dict[str, Callable[[Element], Iterator[Node]]] = {
            **dict.fromkeys(_HEADINGS, self._heading),
            **dict.fromkeys(("ul", "ol"), self._list),
            **dict.fromkeys(("x-tab", "x-fold", "x-note", "x-step", "details"), self._panel),
            **dict.fromkeys(("x-link", "a"), self._link),
            "x-steps": self._steps,
            "dl": self._definitions,
            "table": self._table,
            "pre": _code,
        }
        return readers.get(element.tag, self.children)(element)

    def _heading(self, element: Element) -> Iterator[Node]:
        anchor = next(iter(element.xpath("descendant-or-self::*/@id")), None)
        for link in element.iter("a"):
            link.attrib.pop("href", None)
        for picture in list(element.iter("img", "svg")):
            picture.drop_tree()
        words = (node.text for node in self.children(element) if isinstance(node, Paragraph))
        if text := " ".join(" ".join(words).split()).removesuffix(" #").rstrip(" ¶"):
            yield Heading(text, _HEADINGS[element.tag], anchor and str(anchor))

    def _list(self, element: Element) -> Iterator[Node]:
        if _is_menu(element):
            return
        items: list[tuple[Node, ...]] = []
        for child in element:
            # An editor may put a list or a note beside the item that it belongs to.
            if child.tag == "li" or not items:
                items += [tuple(self.children(child))] if child.tag != "x-break" else []
            else:
                items[-1] += tuple(self._block(child))
        start = element.get("start", "1")
        number = int(start[:9]) if start.isdecimal() else 1
        yield Items(tuple(items), number if element.tag == "ol" else None)

    def _steps(self, element: Element) -> Iterator[Node]:
        items: list[tuple[Node, ...]] = []
        for step in element.findall("x-step"):
            step.tag = "li"
        if element.find("li") is None:
            yield from self.children(element)
            return
        for child in element:
            title = _title(child) if child.tag == "li" else ""
            nodes = (*([Paragraph(title)] if title else []), *self._block(child))
            nodes += tuple(filter(None, [paragraph_of([text_piece(child.tail)])]))
            if child.tag == "li":
                items.append(nodes)
            elif items:
                items[-1] += nodes
            else:
                yield from nodes
        yield Items(tuple(items), 1)

    def _panel(self, element: Element) -> Iterator[Node]:
        label = _title(element)
        if (summary := element.find("summary")) is not None:
            label = self._line(summary)
            summary.drop_tree()
        children = tuple(self.children(element))
        if not label:
            yield from children
        elif element.tag == "x-tab":
            yield Panel("tab", label, children)
        else:
            yield Panel("fold" if element.tag in ("x-fold", "details") else "note", label, children)

    def _link(self, element: Element) -> Iterator[Node]:
        """A card, an embedded page or a file."""
        target, label = target_of(element.get("href", ""), self._surroundings), _title(element)
        children = tuple(self.children(element))
        text = flat(children)
        if label:
            yield Panel("note", f"{label} ({target})" if target else label, children)
        elif re.match(r"[\w./-]+\.md\b|[\w.-]+(?: \(http|$)", text) and element.find(".//a") is not None:
            # GitBook shows the other page's title, and keeps only its file's name.
            yield from [Paragraph(target)] if target else []
        elif target and target not in text and (text or element.tag != "a"):
            yield Paragraph(f"{text} ({target})" if text else target)
        else:
            yield from children

    def _definitions(self, element: Element) -> Iterator[Node]:
        term = ""
        for child in element.xpath("./dt|./dd|./div/dt|./div/dd"):
            if child.tag == "dt":
                term = ", ".join(filter(None, (term, self._line(child) or flaw("term with no words"))))
            else:
                nodes = tuple(self.children(child))
                yield from [Panel("note", term, nodes)] if term else nodes
                term = ""
        yield from [Paragraph(term)] if term else []

    def _table(self, element: Element) -> Iterator[Node]:
        return table_of(element, lambda cell: tuple(self.children(cell)))


def _code(element: Element) -> Iterator[Node]:
    for line_break in element.iter("br"):
        line_break.text = "\n"
    if text := dedent(re.sub(r"\n\s*\n", "\n", element.text_content())).strip("\n").rstrip():
        yield Code(text)


def _title(element: Element) -> str:
    """An attribute's text, which may be Markdown."""
    title = _REFERENCE.sub(r"\1", _ICON_CODE.sub("", element.get("title", "")))
    words = [
        token.content if token.type == "code_inline" else text_piece(token.content)
        for line in _TITLES.parseInline(title)
        for token in line.children or ()
    ]
    text = "".join(words)
    # JSX in place of a title.
    return " ".join((re.sub(r"<[^<>]*>|^\{|\}$", "", text) if text.startswith("{<") else text).split())


def _is_menu(element: Element) -> bool:
    """A list of nothing but links within the site: a table of contents, or related articles."""
    own = "#" if element.tag == "ol" else ""  # each step may well be a link to another page
    links = [a for a in element.iter("a") if ":" not in a.get("href", ":") and a.get("href").startswith(own)]
    linked = sum(len("".join(link.text_content().split())) for link in links)
    return bool(links) and linked >= len("".join(element.text_content().split()))
