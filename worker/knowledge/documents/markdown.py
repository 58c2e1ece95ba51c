"""Turns Markdown into HTML, with what MDX, GitBook, MkDocs and the like add to it."""

import re
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from html import escape
from textwrap import dedent
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.footnote import footnote_plugin

from worker.knowledge.documents.block_rules import SNIPPET, blocks_plugin
from worker.knowledge.documents.expansion import BREAK, Expansion
from worker.knowledge.documents.inline_rules import inlines_plugin
from worker.knowledge.documents.surroundings import Surroundings
from worker.knowledge.documents.tags import attributes_in
from worker.knowledge.documents.tree import flaw

# Where tags nest, an indent is only layout, and marks no code.
_NESTS = re.compile(r"^[ \t]*(?:</(?:[A-Z][\w.]*|div|details|li|figure|table|[ou]l)>|\{% ?end)", re.MULTILINE)
_ANNOTATION = re.compile(r"((?:#|//|/\*|<!--) ?\(\d+\))!")
_LINE_MARK = re.compile(r" *(?:#|//) ?(?:\[!code [^\]\n]*\]|highlight-(?:next-line|start|end))")
_SWITCHES = {"lines", "wrap", "expandable", "showLineNumbers", "twoslash", "copy", "live"}


def html_of(
    markdown: str,
    surroundings: Surroundings,
    settings: Mapping[str, Any],
    is_mdx: bool = False,
    ignored: Collection[str] = (),
) -> str:
    own = settings.get("vars")
    variables = {**surroundings.variables, **settings, **(own if isinstance(own, dict) else {})}
    return _render(
        Expansion(f"{markdown}\n\n{surroundings.appended}", surroundings, variables, is_mdx, ignored, _render)
    )


def _render(page: Expansion) -> str:
    html: str = _parser(page.is_mdx or bool(_NESTS.search(page.source))).render(page.source, {"page": page})
    return html


@cache
def _parser(nests: bool) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": 60}).enable(["table", "strikethrough"])
    parser.use(footnote_plugin, inline=False).use(deflist_plugin).use(blocks_plugin).use(inlines_plugin)
    for name in ("paragraph_open", "paragraph_close"):
        parser.add_render_rule(name, lambda *_: BREAK)
    parser.add_render_rule("fence", _fence)
    return parser.disable("code") if nests else parser


def _fence(_renderer: object, tokens: Sequence[Token], index: int, _options: object, env: Any) -> str:
    """Code under its title, which is `title="…"`, `[…]`, or the words after the language."""
    page: Expansion = env["page"]
    language, _, rest = tokens[index].info.strip().partition(" ")
    if language == "mermaid":
        return "<x-picture></x-picture>"

    def included(found: re.Match[str]) -> str:
        file = page.surroundings.include(found[1])
        return file[0] if file else flaw(f"missing include {found[1]}")

    code = SNIPPET.sub(included, _LINE_MARK.sub("", _ANNOTATION.sub(r"\1", tokens[index].content)))
    attributes = attributes_in(f"{language} {rest.strip('{}')}")
    words = [word for word in re.sub(r"\S*=.*|\{.*", "", rest).split() if word not in _SWITCHES]
    title = attributes.get("title") or attributes.get("filename") or " ".join(words).strip("[]")
    title = "" if language.startswith("{") and "title" not in attributes else title
    return f'<x-note title="{escape(title)}"><pre>{escape(dedent(code))}</pre></x-note>'
