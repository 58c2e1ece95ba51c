"""Reads a source's documents into articles, without what the site repeats on every page."""

import re
import warnings
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from html import escape
from itertools import pairwise
from typing import Any

from worker.knowledge.articles import Article, Document, Section
from worker.knowledge.markup import front_matter, html_of
from worker.knowledge.sections import numbered, sections_of, slug
from worker.languages import phrases
from worker.understanding.language import detect_language

_LONGEST_SECTION = 1500
_LONGEST_INTRODUCTION = 1100
_PART_LENGTH = 800
_PROCEDURE_LENGTH = 1400
_LONGEST_SUBHEADING = 70
_LANGUAGE_SAMPLE = 1500
_FOOTER_BLOCKS = 4
_FEWEST_REPEATS = 3
_REPEATED_SHARE = 0.4
_INVISIBLE = str.maketrans("", "", "\0\ufeff")
_SITE_NAME = re.compile(r"\s[-|–—·]\s(?:(?!\s[-|–—·]\s).)+$")
_SENTENCE_END = re.compile(r"(?<=[a-z][.!?])\s+(?=[A-Z])|(?<=[。！？])")


def read_article(document: Document) -> Article | None:
    """None for a draft, a private page, or a page with no text."""
    content = document.content.replace("\r\n", "\n").replace("\r", "\n").translate(_INVISIBLE)
    settings: dict[str, Any] = {}
    if document.markup == "page":
        settings, content = _main_content(content)
    elif document.markup != "html":
        settings, content = front_matter(content)
    if _unpublished(settings):
        return None
    addresses = (settings.get("url"), settings.get("canonical"), document.url)
    url = next((each for each in addresses if str(each).startswith(("https://", "http://"))), None)
    title = document.title or str(settings.get("title") or "")
    if document.markup == "text":
        content = _text_as_html(content, titled=bool(title))
    elif document.markup != "html":
        content = html_of(content)
    title, sections = _titled(title, sections_of(content, url), document.markup == "page")
    title = " ".join(title.split()) or re.sub(r"[-_]+", " ", document.name.rpartition("/")[2]).capitalize()
    if not (text := " ".join(section.text for section in sections).strip()):
        return None
    declared = document.language or settings.get("lang") or settings.get("language") or settings.get("locale")
    language = str(declared or detect_language(f"{title}\n{text[:_LANGUAGE_SAMPLE]}"))
    return Article(document.name, title, tuple(sections), re.split("[-_]", language.lower())[0], url)


def finished(articles: Sequence[Article]) -> list[Article]:
    """One source's articles without its footers and its name, and with long sections cut into parts."""
    often = max(_FEWEST_REPEATS, _REPEATED_SHARE * len(articles))
    edges = Counter(block for article in articles for block in _edges(article))
    names = Counter(name for article in articles for name in _SITE_NAME.findall(article.title))
    repeated = {block for block, count in edges.items() if count >= often}
    site = next((name for name, count in names.most_common(1) if count >= often), "")
    return [
        replace(article, title=article.title.removesuffix(site), sections=_final_sections(article, repeated))
        for article in articles
    ]


def _main_content(page: str) -> tuple[dict[str, Any], str]:
    """A web page's title and address, and its article as Markdown."""
    with warnings.catch_warnings(action="ignore"):  # about SOCKS proxies, for a downloader that we do not use
        import trafilatura

    about = trafilatura.extract_metadata(page, extensive=False)
    markdown = trafilatura.extract(
        page, output_format="markdown", include_links=True, include_formatting=True, include_comments=False
    )
    return {"title": about.title, "url": about.url}, markdown or ""


def _unpublished(settings: dict[str, Any]) -> bool:
    hidden = any(settings.get(key) is True for key in ("draft", "private", "internal"))
    return hidden or settings.get("published") is False


def _text_as_html(text: str, titled: bool) -> str:
    paragraphs = re.split(r"\n\s*\n", text.strip())
    first = paragraphs[0]
    is_title = not titled and len(paragraphs) > 1 and "\n" not in first and len(first) < 120
    tags = ["h1" if is_title else "p", *["p"] * len(paragraphs)]
    return "".join(f"<{tag}>{escape(text)}</{tag}>" for tag, text in zip(tags, paragraphs, strict=False))


def _titled(title: str, sections: list[Section], heading_wins: bool) -> tuple[str, list[Section]]:
    """Takes a leading heading as the title, or drops it if it repeats the title."""
    introduction, *rest = sections
    if not rest or (introduction.blocks and rest[0].level > 1):
        return title, sections
    first = rest[0]
    if first.level == 1 and (heading_wins or not title):
        title = first.heading
    if first.heading.casefold() != title.casefold():
        return title, sections
    return title, [replace(first, heading="", blocks=introduction.blocks + first.blocks), *rest[1:]]


def _edges(article: Article) -> set[str]:
    blocks = [block for section in article.sections for block in section.blocks]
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
    sections = kept if any(section.blocks for section in kept) else list(article.sections)
    parts = [part for section in _with_parents(sections) for part in _parts(section)]
    anchors = numbered([part.anchor or slug(article.title) or "top" for part in parts])
    return tuple(replace(part, anchor=anchor) for part, anchor in zip(parts, anchors, strict=True))


def _with_parents(sections: Sequence[Section]) -> list[Section]:
    """Drops empty sections. Their headings still say what the ones below are about."""
    kept: list[Section] = []
    empty: list[Section] = []
    for section in sections:
        empty = [parent for parent in empty if parent.level < section.level]
        if section.blocks:
            headings = [each.heading for each in (*empty[-1:], section) if each.heading]
            kept.append(replace(section, heading=": ".join(headings)))
        else:
            empty.append(section)
    return kept


def _parts(section: Section) -> list[Section]:
    """Cuts between blocks, and never between a list and the line that announces it."""
    if len(section.text) <= (_LONGEST_SECTION if section.heading else _LONGEST_INTRODUCTION):
        return [section]
    procedure = phrases("search.procedure")
    parts: list[list[str]] = [[]]
    for block in (piece for whole in section.blocks for piece in _pieces(whole)):
        length = sum(map(len, parts[-1]))
        room = _PROCEDURE_LENGTH if length and procedure.match(parts[-1][0]) else _PART_LENGTH
        is_full = length + len(block) > room and length and not _belongs(parts[-1][-1], block)
        if length > _PART_LENGTH / 3 and (is_full or procedure.match(block)):
            parts.append([])
        parts[-1].append(block)
    return [replace(section, blocks=tuple(blocks)) for blocks in parts]


def _belongs(before: str, block: str) -> bool:
    is_subheading = len(before) < _LONGEST_SUBHEADING and "\n" not in before and before[-1].isalnum()
    return is_subheading or before.endswith((":", "：")) or bool(re.match(r"\d+\. ", block))


def _pieces(block: str) -> list[str]:
    """A block cut before each procedure that it announces. What is still too long is cut further."""
    starts = [0, *(found.start() for found in phrases("search.procedure").finditer(block)), len(block)]
    procedures = (block[start:end].rstrip() for start, end in pairwise(starts))
    return [piece for each in procedures if each for piece in _shortened(each)]


def _shortened(block: str) -> list[str]:
    """Cuts at lines or sentences. Numbered steps stay together."""
    if len(block) <= (3 if block.startswith("1. ") else 1) * _LONGEST_SECTION:
        return [block]
    pieces = [""]
    for line in re.split(r"(?<=[^:])\n(?! )", block):
        sentences = _SENTENCE_END.split(line) if len(line) > _LONGEST_SECTION else [line]
        for number, sentence in enumerate(sentences):
            if pieces[-1] and len(pieces[-1]) + len(sentence) > _PART_LENGTH:
                pieces.append("")
            pieces[-1] += (" " if number else "\n") + sentence
    return [piece.strip() for piece in pieces]
