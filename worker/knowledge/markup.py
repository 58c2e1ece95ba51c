"""Turns Markdown and MDX into HTML, leaving out what only a site builder reads."""

import re
from functools import cache
from typing import Any

import yaml
from lxml.html.defs import tags as _KNOWN_TAGS
from markdown_it import MarkdownIt
from markdown_it.common.html_blocks import block_names
from markdown_it.rules_block import StateBlock, html_block
from markdown_it.rules_inline import StateInline

_FRONT_MATTER = re.compile(r"\A\s*(---|\+\+\+)[ \t]*\n(.*?)\n\1[ \t]*(?:\n|\Z)", re.DOTALL)
_SCRIPT = re.compile(
    r"import\s+(?:[\w{*][^;]{0,400}?\sfrom\s+)?['\"]|export\s+(?:const|default|function|let)\b"
)
_CALLOUT = re.compile(r"(?::{3,}|!{3})\s*(?:(\w+)\s*[\[\"]?(.*?)[\]\"]?)?\s*")
_ALERT = re.compile(r"\[!([A-Z]+)\]")
# As in MDX, Markdown goes on inside any other tag.
_RAW_BLOCK = re.compile(r"<(?:!--|(?:script|style|pre|head|table|svg)\b)", re.IGNORECASE)
_TAG = re.compile(
    r"<(/?)([A-Za-z][\w.]*)"
    r"""((?:\s+[\w:-]+(?:=(?:"[^"]*"|'[^']*'|\{(?:[^{}]|\{[^{}]*\})*\}|[\w./#%-]+))?)*)\s*(/?)>"""
)
_COMMENT = re.compile(
    r"<!--.*?-->|\{/\*.*?\*/\}|(?<![^\s>])\{\w+\([^{}]*\)\}|\{% ?(?:end)?(?:hint|tabs?|raw)\b.*?%\}",
    re.DOTALL,
)
_HREF = re.compile(r"""\shref=("[^"]*"|'[^']*')""")
_HTML_TAGS = _KNOWN_TAGS | set(block_names) | {"picture", "mark", "path"}
_LONGEST_TAG = 2000


def front_matter(text: str) -> tuple[dict[str, Any], str]:
    """The page's settings, and the rest of it. Settings that are not YAML count as none."""
    found = _FRONT_MATTER.match(text)
    if not found:
        return {}, text
    try:
        settings = yaml.load(found[2], yaml.CSafeLoader)
    except (yaml.YAMLError, ValueError):
        settings = None
    return settings if isinstance(settings, dict) else {}, text[found.end() :]


def html_of(markdown: str) -> str:
    html: str = _parser().render(markdown, {"source": markdown})
    return html


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    ends_paragraph: Any = {"alt": ["paragraph", "reference", "blockquote"]}
    parser.block.ruler.at("html_block", _raw_block, ends_paragraph)
    parser.block.ruler.before("table", "callout", _callout, ends_paragraph)
    parser.block.ruler.before("table", "script", _script)
    parser.inline.ruler.at("html_inline", _tag)
    parser.inline.ruler.before("link", "alert", _alert)
    return parser


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]


def _raw_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    return bool(_RAW_BLOCK.match(_line(state, start))) and html_block(state, start, end, silent)


def _script(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Skips MDX's imports and exports, which run to the next empty line outside brackets."""
    if state.sCount[start] or not _SCRIPT.match(state.src, state.bMarks[start]):
        return False
    line, depth = start, 0
    while line < end and (depth > 0 or not state.isEmpty(line)):
        depth += sum(map(_line(state, line).count, "({[")) - sum(map(_line(state, line).count, ")}]"))
        line += 1
    state.line = line
    return True


def _callout(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Reads the fences of `:::tip Title`. Only the title is kept."""
    found = _CALLOUT.fullmatch(_line(state, start))
    if found and not silent:
        state.line = start + 1
        if title := found[2]:
            state.push("paragraph_open", "p", 1)
            inline = state.push("inline", "", 0)
            inline.content, inline.children = title if title[-1] in ".:!?" else f"{title}:", []
            state.push("paragraph_close", "p", -1)
    return bool(found)


def _alert(state: StateInline, silent: bool) -> bool:
    found = _ALERT.match(state.src, state.pos)
    if found:
        state.pending += "" if silent else f"{found[1].capitalize()}:"
        state.pos = found.end()
    return bool(found)


def _tag(state: StateInline, silent: bool) -> bool:
    """Keeps an HTML tag, drops a comment or a component's tag, and leaves `<your-domain>` as text."""
    if state.src[state.pos] not in "<{":
        return False
    if comment := _COMMENT.match(state.src, state.pos, state.pos + _LONGEST_TAG):
        state.pos = comment.end()
        return True
    found = _TAG.match(state.src, state.pos, state.pos + _LONGEST_TAG)
    if not found:
        return False
    closing, name, attributes, empty = found.groups()
    if name in _HTML_TAGS and (
        closing or empty or attributes or name in ("br", "hr") or _closed(name, state)
    ):
        if not silent:
            link = _HREF.search(attributes)
            token = state.push("html_inline", "", 0)
            token.content = f"<{closing}{name}{link[0] if link else ''}{empty}>"
    elif not (name[0].isupper() and (closing or empty or "=" in attributes or _closed(name, state))):
        return False
    state.pos = found.end()
    return True


def _closed(name: str, state: StateInline) -> bool:
    return f"</{name}>" in state.env["source"]
