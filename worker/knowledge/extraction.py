"""Reads a source's documents into articles, without what the site repeats on every page."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from worker.knowledge.articles import Article, Document, Section
from worker.knowledge.cutting import parts_of
from worker.knowledge.documents.elements import parse, tree_of
from worker.knowledge.documents.front_matter import front_matter, hiding_setting
from worker.knowledge.documents.markdown import html_of
from worker.knowledge.documents.paragraphs import text_piece, tidy
from worker.knowledge.documents.surroundings import Surroundings
from worker.knowledge.documents.tree import WITHOUT_FLAW_MARKS, Heading, Node, Paragraph, flaws_in
from worker.knowledge.documents.web_page import is_noindex, is_sign_in, web_page
from worker.knowledge.sections import PICTURE, numbered, sections_of, slug
from worker.languages import phrases
from worker.text.language import detect_language

_LANGUAGE_SAMPLE = 1500
_LONGEST_TITLE = 120
_FOOTER_BLOCKS = 4
_FEWEST_REPEATS = 3
_REPEATED_SHARE = 0.4
_INVISIBLE = str.maketrans("", "", "\0\ufeff") | WITHOUT_FLAW_MARKS
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_HEADING_MARK = re.compile(r"^(#{1,6})[^\S\n]", re.MULTILINE)
_SITE_NAME = re.compile(r"\s[-|–—·]\s(?:(?!\s[-|–—·]\s).)+$")


@dataclass(frozen=True)
class NotPublic:
    why: str


def read_article(
    document: Document, *, for_staff: bool = False, ignored: Collection[str] = ()
) -> Article | NotPublic | None:
    """None for a page with no text. Staff may read hidden pages. Raises ValueError."""
    content = plain_lines(document.content)
    settings, content = ({}, content) if document.markup == "html" else front_matter(content)
    if not for_staff and (setting := hiding_setting(settings)):
        return NotPublic(f"hidden by `{setting}` in its front matter")
    title = document.title or str(settings.get("title") or "")
    url = _address(settings.get("url"), settings.get("canonical"), document.url)
    if document.markup == "text":
        return _article(document, settings, title, url, _paragraphs(content, titled=bool(title)))
    if document.markup in ("markdown", "mdx"):
        around = document.surroundings or Surroundings(url)
        content = html_of(
            _HEADING_MARK.sub(r"\1 ", content), around, settings, document.markup == "mdx", ignored
        )
    root = parse(content if document.markup == "page" else f"<body>{content}</body>")
    if not for_staff and is_noindex(root):
        return NotPublic("marked noindex")
    if document.markup == "page":
        page = web_page(root)
        if is_sign_in(page):
            return NotPublic("behind a sign-in")
        root, title, url = page.content, title or page.title, _address(page.canonical, url)
    has_own_files = document.surroundings and url == document.surroundings.url
    around = document.surroundings if document.surroundings and has_own_files else Surroundings(url)
    return _article(document, settings, title, url, tree_of(root, around))


def plain_lines(text: str) -> str:
    return _COLOUR_CODE.sub("", text).replace("\r\n", "\n").replace("\r", "\n").translate(_INVISIBLE)


def finished(articles: Sequence[Article]) -> list[Article]:
    """One source's articles without copies, footers and the site's name, and with long sections in parts."""
    # Of two copies, the one with the shorter name is likelier to be the original.
    by_name = sorted(articles, key=lambda article: len(article.page), reverse=True)
    originals = {(each.title, each.language, each.sections): each.page for each in by_name}
    pages = set(originals.values())
    articles = [article for article in articles if article.page in pages]
    often = max(_FEWEST_REPEATS, _REPEATED_SHARE * len(articles))
    edges = Counter(block for article in articles for block in _edges(article))
    names = Counter(name for article in articles for name in _SITE_NAME.findall(article.title))
    repeated = {block for block, count in edges.items() if count >= often and not flaws_in(block)}
    site = next((name for name, count in names.most_common(1) if count >= often), "")
    return [
        replace(article, title=article.title.removesuffix(site), sections=_final_sections(article, repeated))
        for article in articles
    ]


def _address(*candidates: object) -> str | None:
    return next((str(each) for each in candidates if str(each).startswith(("https://", "http://"))), None)


def _article(
    document: Document, settings: dict[str, Any], title: str, url: str | None, nodes: list[Node]
) -> Article | None:
    title, sections = _titled(text_piece(title), sections_of(nodes), document.markup == "page")
    title = " ".join(title.split()) or re.sub(r"[-_]+", " ", document.name.rpartition("/")[2]).capitalize()
    if not (text := " ".join(section.text for section in sections).strip()):
        return None
    declared = document.language or settings.get("lang") or settings.get("language") or settings.get("locale")
    language = str(declared or detect_language(f"{title}\n{text[:_LANGUAGE_SAMPLE]}"))
    return Article(document.name, title, tuple(sections), re.split("[-_]", language.lower())[0], url)


def _paragraphs(text: str, titled: bool) -> list[Node]:
    first, *rest = (tidy(text_piece(each)) for each in re.split(r"\n\s*\n", text.strip()))
    is_title = not titled and rest and "\n" not in first and len(first) < _LONGEST_TITLE
    return [Heading(first, 1) if is_title else Paragraph(first), *map(Paragraph, rest)]


def _titled(title: str, sections: list[Section], heading_wins: bool) -> tuple[str, list[Section]]:
    """Takes a leading heading as the title, or drops it if it repeats the title."""
    introduction, *rest = sections
    if not rest or (any(introduction.blocks) and rest[0].level > 1):
        return title, sections
    first = rest[0]
    if first.level == 1 and (heading_wins or not title):
        title = first.heading
    if first.heading.casefold() != title.casefold():
        return title, sections
    return title, [replace(first, heading="", blocks=introduction.blocks + first.blocks), *rest[1:]]


def _edges(article: Article) -> set[str]:
    blocks = [block for section in article.sections for block in section.blocks if block]
    return {*blocks[:1], *blocks[1:][-_FOOTER_BLOCKS:]}


def _final_sections(article: Article, repeated: set[str]) -> tuple[Section, ...]:
    furniture = phrases("search.furniture")
    kept = [
        replace(
            section, blocks=tuple(b for b in section.blocks if b not in repeated and not furniture.match(b))
        )
        for section in article.sections
        if not phrases("search.other_articles").fullmatch(section.heading)
    ]
    # Copies of one page are not each other's footers.
    sections = kept if any(any(section.blocks) for section in kept) else list(article.sections)
    parts = [part for section in _with_parents(sections) for part in parts_of(section)]
    anchors = numbered([part.anchor or slug(article.title) or "top" for part in parts])
    return tuple(
        replace(part, anchor=anchor, flaws=flaws_in(f"{article.title}\n{part.heading}\n{part.text}"))
        for part, anchor in zip(parts, anchors, strict=True)
    )


def _with_parents(sections: Sequence[Section]) -> list[Section]:
    """Drops empty sections, whose headings still say what the ones below are about.

    So does the parent of a heading that occurs twice. A step that is only a heading and a picture stays.
    """
    counts = Counter(section.heading for section in sections if not section.continues)
    kept: list[Section] = []
    above: list[Section] = []
    goes_on = False  # a first tab has nothing to go on from if its parent had no text
    for section, following in zip(sections, [*sections[1:], None], strict=True):
        above = [parent for parent in above if parent.level < section.level]
        is_leaf = following is None or following.level <= section.level
        is_step = PICTURE in section.blocks or phrases("search.numbered_heading").search(section.heading)
        if any(section.blocks) or (section.heading and is_leaf and is_step):
            parents = [
                parent.heading
                for parent in above[-1:]
                if (not any(parent.blocks) or counts[section.heading] > 1)
                and not section.heading.startswith(f"{parent.heading}: ")
            ]
            heading = ": ".join(filter(None, (*parents, section.heading)))
            blocks = tuple(filter(None, section.blocks))
            kept.append(
                replace(section, heading=heading, blocks=blocks, continues=section.continues and goes_on)
            )
            goes_on = True
        else:
            goes_on = goes_on and section.continues
        above.append(section)
    return kept
