"""An article as it is kept: clean text under headings."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Document:
    """One page as its source gave it."""

    name: str
    """Unique within the source: a file's path without its extension, or the path of an address."""
    markup: Literal["markdown", "page", "html", "text"]
    """A `page` is a whole web page with its menus; `html` is an article's body alone."""
    content: str
    title: str | None = None
    url: str | None = None
    language: str | None = None


@dataclass(frozen=True)
class Section:
    anchor: str
    heading: str
    """Empty for the introduction."""
    blocks: tuple[str, ...]
    """Paragraphs, whole lists, whole tables and pieces of code."""
    level: int = 1

    @property
    def text(self) -> str:
        return "\n\n".join(self.blocks)


@dataclass(frozen=True)
class Article:
    page: str
    title: str
    sections: tuple[Section, ...]
    language: str = "en"
    url: str | None = None
