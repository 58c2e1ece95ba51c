"""An article as it is kept: clean text under headings."""

from dataclasses import dataclass, field
from typing import Literal

from worker.knowledge.documents.surroundings import Surroundings

Markup = Literal["markdown", "mdx", "page", "html", "text"]


@dataclass(frozen=True)
class Document:
    """One page as its source gave it."""

    name: str
    """Unique within the source: a file's path without its extension, or the path of an address."""
    markup: Markup
    """A `page` is a whole web page with its menus; `html` is an article's body alone."""
    content: str
    title: str | None = None
    url: str | None = None
    language: str | None = None
    surroundings: Surroundings | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Section:
    anchor: str
    heading: str
    """Empty for the introduction."""
    blocks: tuple[str, ...]
    """Paragraphs, whole lists, whole tables and pieces of code."""
    level: int = 1
    continues: bool = False
    """The author wrote it under one heading with the section before: it is a later part, or a tab."""
    flaws: tuple[str, ...] = ()
    """What it cannot show as the site does. With any, it is suggested and never sent."""
    tables: tuple[tuple[str, str], ...] = ()
    """Each block that is a table, and that table with its columns' names in every row."""

    @property
    def searched(self) -> str:
        """The search compares a few lines at a time, so each row has to say what it is about."""
        named = dict(self.tables)
        return "\n\n".join(named.get(block, block) for block in self.blocks)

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
