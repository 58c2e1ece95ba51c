"""The kinds of block that site builders add to Markdown, as a plug-in for markdown-it."""

import re
from dataclasses import replace
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, lheading, list_block, paragraph

from worker.knowledge.documents.components import role_of
from worker.knowledge.documents.expansion import BREAK, Expansion
from worker.knowledge.documents.tags import Tag, attributes_in, tag_at
from worker.knowledge.documents.tree import flaw

SNIPPET = re.compile(r"""^[ \t]*-+8<-+(?:[ \t]+["']([^"'\n]+)["'])[ \t]*$""", re.MULTILINE)
VERBATIM = re.compile(r"<!--|\{\s?/\*|<(script|style|pre|head|svg)(?=[\s>])", re.IGNORECASE)
_SCRIPT = re.compile(
    r"import\s+(?:[\w{*][^;]{0,400}?\sfrom\s+)?['\"]|export\s+(?:const|default|function|let)\b"
)
_INDENTED = re.compile(r"""(!!!|\?\?\?\+?|===[!+]*)[ \t]*([\w -]*+)(?:["'](.*)["'])?""")
_FENCED = re.compile(r"(?::{3,}|/{3,})[ \t]*+([\w.-]*+)[ \t|]*+(.*)")
_UNSEEN = re.compile(r"\*\[[^\]]+\]:.*|\[\[?_?(?:TOC|toc)_?\]\]?|-+8<-+ \[(?:start|end):.*")
_SNIPPETS = re.compile(r"-+8<-+")
_TERM = re.compile(r"<!--[^\n]*-->\n\s*:[ \t]")  # a comment that a plug-in turns into a term
_INDENT = 4


def blocks_plugin(parser: MarkdownIt) -> None:
    ends_paragraph: Any = {"alt": ["paragraph", "reference", "blockquote"]}
    rules = parser.block.ruler
    rules.disable(["html_block", "lheading"])
    rules.at("paragraph", _paragraph)
    rules.at("list", _list, ends_paragraph)
    rules.before("table", "script", _script)
    for rule in (_verbatim, _tags, _indented, _fenced, _directive):
        rules.before("table", rule.__name__, rule, ends_paragraph)


def end_of_verbatim(text: str, opening: re.Match[str]) -> int | None:
    """Where a comment ends, or an element that holds no Markdown."""
    name = opening[1]
    closing = f"(?i)</{name}>" if name else "-->" if opening[0] == "<!--" else r"\*/\s*\}"
    found = re.compile(closing).search(text, opening.end())
    return found and found.end()


def _start(state: StateBlock, line: int) -> int:
    return state.bMarks[line] + state.tShift[line]


def _text(state: StateBlock, line: int) -> str:
    return state.src[_start(state, line) : state.eMarks[line]].rstrip()


def _emit(state: StateBlock, html: str) -> None:
    state.push("html_block", "", 0).content = html


def _go_on_at(state: StateBlock, line: int, position: int, end: int) -> None:
    """Reads what is left of the line in which `position` lies."""
    while line + 1 < end and state.eMarks[line] < position:
        line += 1
    state.line = line + 1
    if rest := state.src[position : state.eMarks[line]].strip():
        inline = state.push("inline", "", 0)
        inline.content, inline.children = rest, []


def _paragraph(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """The library's, but another block ends it however far that is indented."""
    page: Expansion = state.env["page"]
    enders = state.md.block.ruler.getRules("paragraph")
    last, line_max, parent = start + 1, state.lineMax, state.parentType
    state.parentType = "paragraph"
    while last < end and not state.isEmpty(last):
        tag = tag_at(state.src, _start(state, last))
        if state.sCount[last] >= 0 and (
            (tag and page.is_block(tag) and role_of(tag.name))
            or any(f(state, last, end, True) for f in enders)
        ):
            # The line under a heading also reads as a rule.
            last += set(_text(state, last)) == {"-"}
            break
        last += 1
    state.lineMax, state.parentType = last, parent
    if not lheading(state, start, last, silent):
        paragraph(state, start, last, silent)
    state.lineMax = line_max
    return True


def _list(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """The library's, measured from its own margin, since a tag round it may have indented all of it."""
    margin = state.blkIndent
    if state.sCount[start] - margin >= _INDENT and not (silent or state.is_code_block(start)):
        state.blkIndent = state.sCount[start] - _INDENT + 1
    found = list_block(state, start, end, silent)
    state.blkIndent = margin
    return found


def _verbatim(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    opening = VERBATIM.match(state.src, _start(state, start))
    if (
        not opening
        or state.is_code_block(start)
        or (opening[1] and not state.env["page"].is_markup(Tag(opening[1])))
    ):
        return False
    if not silent:
        if _TERM.match(state.src, opening.start()):
            return False
        stop = end_of_verbatim(state.src, opening) or len(state.src)
        _emit(state, BREAK + state.src[opening.start() : stop] if opening[1] else "")
        _go_on_at(state, start, stop, end)
    return True


def _tags(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A line of nothing but tags, of which the first is a block's, or runs over several lines."""
    page: Expansion = state.env["page"]
    tags: list[Tag] = []
    position = _start(state, start)
    while (tag := tag_at(state.src, position)) and page.is_markup(tag):
        if not (tags or page.is_block(tag) or tag.end > state.eMarks[start]):
            break
        tags.append(tag)
        position = tag.end
        while state.src.startswith((" ", "\t"), position):
            position += 1
    if not tags or state.src[position : position + 1] not in ("\n", ""):
        return False
    if not silent:
        _emit(state, BREAK + "".join(map(page.html, tags)))
        _go_on_at(state, start, position, end)
    return True


def _script(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """MDX's imports and exports, which run to the next empty line outside brackets."""
    if state.sCount[start] or not _SCRIPT.match(state.src, state.bMarks[start]):
        return False
    line, depth = start, 0
    while line < end and (depth > 0 or not state.isEmpty(line)):
        depth += sum(map(_text(state, line).count, "({[")) - sum(map(_text(state, line).count, ")}]"))
        line += 1
    state.env["page"].declare(state.getLines(start, line, 0, False))
    state.line = line
    return True


def _indented(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """`!!! note "Title"`, `??? tip` or `=== "Tab"`, and the lines that are indented under it."""
    found = _INDENTED.fullmatch(_text(state, start))
    if not found or not (found[2] or found[3]) or state.is_code_block(start):
        return False
    if silent:
        return True
    marker, (kind, _, words) = found[1][0], found[2].strip().partition(" ")
    title = found[3] if found[3] is not None else words if words[:1].isupper() else kind.capitalize()
    role = "tab" if marker == "=" else "fold" if marker == "?" and title.endswith("?") else "note"
    last = start + 1
    while last < end and (state.isEmpty(last) or state.sCount[last] > state.sCount[start]):
        last += 1
    indents = [state.sCount[line] for line in range(start + 1, last) if not state.isEmpty(line)]
    outer = state.blkIndent, state.lineMax
    state.blkIndent, state.lineMax = min([state.sCount[start] + _INDENT, *indents]), last
    _emit(state, f'<x-{role} title="{escape(title)}">')
    state.md.block.tokenize(state, start + 1, last)
    _emit(state, f"</x-{role}>")
    state.blkIndent, state.lineMax = outer
    state.line = last
    return True


def _fenced(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """`:::tip Title` or `/// tab | Title`, and the bare fence that closes either."""
    found = _FENCED.fullmatch(_text(state, start))
    if not found or state.is_code_block(start):
        return False
    name, title = found.groups()
    if found[0][0] == "/" and (not role_of(name) if name else title):
        return False
    if silent:
        return True
    page: Expansion = state.env["page"]
    closers: list[str] = state.env.setdefault("closers", [])
    if name:
        title, _, options = title.removesuffix(":::").partition("{")
        # Some builders take the text itself on this line.
        tag = Tag(name, attributes_in(options.rstrip("}")) | {"summary": title.strip(' []"')})
        closer = page.html(replace(tag, closes=True))
        _emit(state, page.html(tag).removesuffix(closer) + closer * found[0].endswith(":::"))
        closers += [] if found[0].endswith(":::") else [closer]
    elif closers:
        _emit(state, closers.pop())
    state.line = start + 1
    return True


def _directive(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """A line that includes a file, or that only the site's builder reads."""
    text = _text(state, start)
    snippet = SNIPPET.match(text)
    if not (snippet or _UNSEEN.fullmatch(text) or _SNIPPETS.fullmatch(text)):
        return False
    if not silent:
        page: Expansion = state.env["page"]
        if snippet:
            _emit(state, BREAK + page.include(snippet[1], {}))
        elif _SNIPPETS.fullmatch(text):
            _emit(state, flaw("list of includes"))
        state.line = start + 1
    return True
