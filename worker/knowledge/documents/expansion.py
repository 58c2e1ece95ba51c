"""Writes one Markdown file's tags, variables and includes as HTML."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from html import escape
from typing import Any

from lxml.html.defs import empty_tags, tags
from markdown_it.common.html_blocks import block_names

from worker.knowledge.documents.components import INLINE_ROLES, label_of, role_of
from worker.knowledge.documents.front_matter import front_matter, hiding_setting
from worker.knowledge.documents.surroundings import Surroundings
from worker.knowledge.documents.tags import Tag, literal
from worker.knowledge.documents.tree import flaw

_HTML = tags | set(block_names) | {"picture", "mark", "path"}
_NEED_NO_CLOSING = empty_tags | {"p", "li", "tr", "td", "th"}
_CLOSING = re.compile(r"(?:</|\{%-?\s*end|\{\{[<%]\s*/)([@\w][\w./-]*)")
_IMPORT = re.compile(r"""import\s+(?:(\w+)|\{([^{}]*)\})\s+from\s+['"]([^'"]+\.mdx?)['"]""")
_CONSTANT = re.compile(
    r"""export\s+const\s+(\w+)\s*=\s*("[^"\n]*"|'[^'\n]*'|`[^`]*`|[\d.]+)[ \t]*;?$""", re.M
)
_SCOPES = re.compile(r"^(?:(?:props|page|space|site|config|extra|vars|meta|frontmatter)\.)+", re.IGNORECASE)
_DEEPEST_INCLUDE = 4
_MOST_INCLUDED = 2_000_000


@dataclass
class Expansion:
    source: str
    surroundings: Surroundings
    variables: dict[str, Any]
    is_mdx: bool
    ignored: Collection[str]
    """Components that the team says a reply can do without."""
    render: Callable[["Expansion"], str]
    depth: int = 0
    included: list[int] = field(default_factory=list)
    """The length of each file that the page has included, at any depth."""

    def __post_init__(self) -> None:
        self._closed = set(_CLOSING.findall(self.source))
        self._imported: dict[str, str] = {}

    def declare(self, script: str) -> None:
        """Notes the snippets and constants of MDX's imports and exports. Nothing is run."""
        self.is_mdx = True
        self.variables |= _constants(script)
        for default, named, target in _IMPORT.findall(script):
            if default:
                self._imported[default] = target
            if named and (found := self.surroundings.include(target)):
                self.variables |= _constants(found[0])

    def is_markup(self, tag: Tag) -> bool:
        """False for text such as `<your-domain>`."""
        is_marked = tag.closes or tag.is_empty or any(value for name, value in tag.attributes.items() if name)
        if self._is_html(tag):
            return is_marked or tag.name in self._closed or tag.name.lower() in _NEED_NO_CLOSING
        if tag.is_template or (tag.name[0].isupper() and (is_marked or tag.name in self._closed)):
            return True
        return "-" in tag.name and (tag.is_empty or f"></{tag.name}>" in self.source)

    def is_block(self, tag: Tag) -> bool:
        if self._is_html(tag):
            return tag.name.lower() in block_names
        return self.is_markup(tag) and role_of(tag.name) not in INLINE_ROLES

    def html(self, tag: Tag) -> str:
        if self._is_html(tag):
            return _element(tag.name, tag, tag.attributes)
        role, attributes = role_of(tag.name), tag.attributes
        if tag.name in self._imported or role == "include":
            target = self._imported.get(tag.name) or attributes.get("file") or attributes.get("", "")
            return "" if tag.closes else self.include(target, attributes)
        label = label_of(tag.name, attributes)
        if role is None and tag.name in self.ignored:
            role = "wrapper"
        elif role is None:
            role, label = "note", flaw(f"unknown component {tag.name}")
        link = next(filter(None, map(attributes.get, ("href", "url", "to", "src"))), "")
        name = attributes.get("alt") or attributes.get("icon") or attributes.get("name", "")
        kept = {"title": label, "href": link, "alt": name}
        return _element(f"x-{role}", tag, kept, is_alone=tag.name not in self._closed)

    def include(self, target: str, properties: Mapping[str, str]) -> str:
        has_room = self.depth < _DEEPEST_INCLUDE and sum(self.included) < _MOST_INCLUDED
        found = self.surroundings.include(target) if has_room else None
        settings, text = front_matter(found[0] if found else "")
        if not found or hiding_setting(settings):
            return escape(flaw(f"missing include {target}"))
        self.included.append(len(text) + 1000)
        variables, is_mdx = {**self.variables, **properties}, target.endswith(".mdx")
        inner = Expansion(
            text, found[1], variables, is_mdx, self.ignored, self.render, self.depth + 1, self.included
        )
        html = self.render(inner)
        # One paragraph can stand inside a sentence.
        return html.replace(BREAK, "") if html.count(BREAK) <= 2 else html

    def value(self, expression: str) -> str | None:
        """What `{name}` or `{{ name }}` stands for, if the site says so."""
        if (text := literal(expression)) is not None:
            return text
        value: Any = self.variables
        for name in _SCOPES.sub("", expression.strip("{} ")).split("."):
            value = value.get(name) if isinstance(value, dict) else None
        return str(value) if isinstance(value, str | int | float) and "{" not in str(value) else None

    def _is_html(self, tag: Tag) -> bool:
        return not tag.is_template and (
            tag.name in _HTML or (tag.name.isupper() and tag.name.lower() in _HTML)
        )


BREAK = "<x-break></x-break>"
"""Stands between paragraphs. A tag may open in one and close in another, which `<p>` would not allow."""


def _constants(script: str) -> dict[str, str]:
    return {name: value.strip("\"'`") for name, value in _CONSTANT.findall(script)}


def _element(name: str, tag: Tag, attributes: Mapping[str, str], is_alone: bool = False) -> str:
    if tag.closes:
        return "<br>" if name == "br" else f"</{name}>"
    named = ((key.lower().replace("classname", "class"), value) for key, value in attributes.items())
    written = "".join(
        f' {key}="{escape(value)}"' for key, value in named if re.fullmatch(r"[a-z][\w-]*", key)
    )
    is_closed = (tag.is_empty or is_alone) and name.lower() not in empty_tags
    return f"<{name}{written}>" + f"</{name}>" * is_closed
