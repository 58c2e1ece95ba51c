"""What site builders add to Markdown within a line, as a plug-in for markdown-it."""

import re
from collections.abc import Callable
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from rich.emoji import Emoji

from worker.knowledge.documents.block_rules import VERBATIM, end_of_verbatim
from worker.knowledge.documents.expansion import Expansion
from worker.knowledge.documents.tags import BRACES, LONGEST, Tag, tag_at
from worker.knowledge.documents.tree import flaw

_REFERENCE = re.compile(r"(?<![\w\]])\[([^\[\]]{3,200})\](?:\[(?:[A-Za-z][\w .-]*)?\]|(?=\[\^))")
_BROKEN_TAG = re.compile(r"""<([A-Za-z][\w.]*)(?=(?:\s+[\w-]+)+=["{])""")
_ICON_SETS = re.compile(r"(?:material|octicons|fontawesome|simple|lucide)-(?:solid-|regular-|brands-)?")
_ATTRIBUTE = r"""(?:[.#][\w-]+|[\w-]+=(?:"[^"]*"|'[^']*'|[^\s}]+))"""
_NAMED_ATTRIBUTE = r"(?:[.#][A-Za-z]|(?:width|height|align|target|style|title|loading|class|id|data-[\w-]+)=)"


def _icon(found: re.Match[str], page: Expansion) -> str | None:
    if family := _ICON_SETS.match(found[1]):
        return f'<x-icon alt="{found[1][family.end() :]}"></x-icon>'
    emoji = Emoji.replace(found[0])
    return None if emoji == found[0] else emoji


def _attributes(found: re.Match[str], page: Expansion) -> str:
    own = re.search(r"#([\w-]+)", found[0])
    return f'<a id="{own[1]}"></a>' if own else ""


def _expression(found: re.Match[str], page: Expansion) -> str | None:
    """A single brace is text outside MDX. Unfilled double ones are found later, since HTML has them too."""
    is_double, is_call = found[0].startswith("{{"), re.fullmatch(r"\{\w+\(.*\)\}", found[0], re.DOTALL)
    if not (is_double or page.is_mdx or is_call):
        return None
    if (value := page.value(found[0])) is not None:
        return f"<x-raw>{escape(value)}</x-raw>"
    return escape(found[0] if is_double else flaw(f"unfilled {found[0]}"))


def _variable(found: re.Match[str], page: Expansion) -> str:
    return escape(page.value(found[1]) or flaw(f"unfilled {found[1]}"))


def _keys(found: re.Match[str], page: Expansion) -> str:
    return f"<kbd>{escape('+'.join(key.strip(chr(34)).title() for key in found[1].split('+')))}</kbd>"


# Each form, and what gives its HTML, or None if it is text after all.
_FORMS: list[tuple[re.Pattern[str], Callable[[re.Match[str], Expansion], str | None]]] = [
    (re.compile(r"\[!([A-Za-z]+)\](?!\()"), lambda found, _: f"{found[1].capitalize()}:"),
    (re.compile(r"(?<![\w:]):([a-z+][\w+-]*):(?!\w)"), _icon),
    (re.compile(r'(?<!\w)\+\+([\w"-]+(?:\+[\w"-]+)*)\+\+'), _keys),
    (re.compile(r"(?<![\w=^])(==|\^\^)(?=\w)([^=^\n]+)(?<=\S)\1"), lambda found, _: escape(found[2])),
    (re.compile(r"\{--.*?--\}|\{>>.*?<<\}|\{~~.*?~>|\{\+\+|\{==", re.DOTALL), lambda *_: ""),
    (re.compile(r"(?:\+\+|==|~~)\}"), lambda *_: ""),
    (re.compile(rf"\{{:? *(?={_NAMED_ATTRIBUTE})(?:{_ATTRIBUTE} *)++\}}"), _attributes),
    (re.compile(r'<code class="expression">([^<]*)</code>'), _variable),
    (re.compile(rf"(?!\{{%|\{{\{{[<%]|\{{\s?/\*){BRACES}"), _expression),
]


def inlines_plugin(parser: MarkdownIt) -> None:
    parser.inline.ruler.after("link", "open_reference", _open_reference)
    parser.inline.ruler.at("html_inline", _tag)
    parser.inline.ruler.before("strikethrough", "form", _form)


def _emit(state: StateInline, html: str, end: int, silent: bool) -> bool:
    if not silent:
        state.push("html_inline", "", 0).content = html
    state.pos = end
    return True


def _form(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] not in "[:+=^~{<":
        return False
    for pattern, written in _FORMS:
        found = pattern.match(state.src, state.pos, min(state.pos + LONGEST, state.posMax))
        if found and (html := written(found, state.env["page"])) is not None:
            return _emit(state, html, found.end(), silent)
    return False


def _open_reference(state: StateInline, silent: bool) -> bool:
    """The words of `[text][name]`, whose address only a plug-in of the site knows."""
    found = _REFERENCE.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        end = state.posMax
        state.pos, state.posMax = found.span(1)
        state.md.inline.tokenize(state)
        state.posMax = end
    state.pos = found.end()
    return True


def _tag(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] not in "<{":
        return False
    page: Expansion = state.env["page"]
    if (opening := VERBATIM.match(state.src, state.pos)) and (
        not opening[1] or page.is_markup(Tag(opening[1]))
    ):
        if end := end_of_verbatim(state.src, opening):
            return _emit(state, state.src[state.pos : end] if opening[1] else "", end, silent)
        if not opening[1]:
            raise ValueError("a comment starts inside a paragraph and does not end there")
    tag = tag_at(state.src, state.pos)
    if tag and page.is_markup(tag):
        return _emit(state, "" if silent else page.html(tag), tag.end, silent)
    if broken := _BROKEN_TAG.match(state.src, state.pos):
        return (page.is_mdx or page.is_markup(Tag(broken[1], closes=True))) and _emit(
            state, flaw(f"broken tag {broken[1]}"), broken.end(), silent
        )
    return state.src.startswith("{%", state.pos) and _emit(state, flaw("unknown tag"), state.pos + 2, silent)
