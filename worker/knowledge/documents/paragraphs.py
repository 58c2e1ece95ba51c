"""Words one paragraph: its text, links and small pictures."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from worker.knowledge.documents.surroundings import Surroundings
from worker.knowledge.documents.tree import Paragraph, Picture, flaw

Element = Any

PICTURES = ("img", "svg", "x-picture", "x-icon")
_CODE = ("code", "kbd", "samp", "tt", "x-raw")
_NAMES_A_CONTROL = ("strong", "b", "em", "button", "a", *_CODE)
_SCRIPTS = {"sup": "^"}
_PLACEHOLDER = re.compile(r"\{\{[^{}]{1,200}\}\}|\{%[^{}]{1,200}%\}")
# Editors write bold with a space inside its marks, which is no Markdown.
_LOOSE_BOLD = re.compile(r"(?<![*/])\*\*( \w[^*\n]*|[^*/\s][^*\n]* )\*\*(?![*/])")
_ICON_CLASS = re.compile(r"\b(?:fa|bi|icon|mdi|lucide)-(?!solid|regular|light|brands|fw|lg|sm)([\w-]+)")
_SIGNS = {"✓": r"(?:circle.|square.)?(?:check|tick)", "✗": r"(?:circle.|square.)?(?:x|xmark|cross|close)\b"}
_BREAK = "\u2028"
# A long line that stops in mid-sentence was wrapped by an editor.
_WRAP = re.compile(r"(?<=[^\n]{50}[^\n.:!?\]])\n(?![A-Z ()/]+$)|(?<![A-Z)])\n(?= *[a-z(])", re.MULTILINE)
# An export that dropped its markup leaves paragraphs with nothing between them. Names in code stay whole.
_RUN_ON = re.compile(
    r"(?<=[a-z)][.!?])(?=(?:The|This|To|If|In|For|You|Your|When|After|Once|Step|Note|Tip|Important)[ :])"
)
_FEW_WORDS = 4


class _Control(str):
    """Text that is set off, as the name of a button is."""


@dataclass(frozen=True)
class _Image:
    words: str
    is_icon: bool
    """Its words are a file's or a glyph's name, which no author wrote for a reader."""


Piece = str | _Image


def text_piece(text: str | None) -> str:
    words = _LOOSE_BOLD.sub(r"\1", text or "")
    return _PLACEHOLDER.sub(lambda found: flaw(f"unfilled {found[0]}"), words)


def pieces_of(element: Element, surroundings: Surroundings) -> Iterator[Piece]:
    if element.tag == "br":
        yield _BREAK
    elif image := _image(element):
        yield image
    elif element.tag in _CODE:
        yield _Control(element.text_content())
    else:
        inner: list[Piece] = [text_piece(element.text)]
        for child in element:
            inner += [*pieces_of(child, surroundings), text_piece(child.tail)]
        text = "".join(piece for piece in inner if isinstance(piece, str)).strip()
        if not text and (name := element.get("aria-label") or element.get("title")) and element.tag != "a":
            yield _Control(name)
            return
        yield _SCRIPTS.get(element.tag, "") * text.isdecimal()
        is_control = element.tag in _NAMES_A_CONTROL
        yield from (_Control(piece) if is_control and isinstance(piece, str) else piece for piece in inner)
        target = target_of(element.get("href", ""), surroundings)
        if target and text and target.rstrip("/") not in text and not _spells(text, target):
            yield f" ({target})"


def target_of(href: str, surroundings: Surroundings) -> str | None:
    """Where a link leads, if a customer can follow it from a mail."""
    href = href.strip()
    if not href or href.startswith(("#", "{")):
        return None
    if href.lower().startswith(("mailto:", "tel:")):
        return unquote(href.partition(":")[2].partition("?")[0]) or None
    if placeholder := _PLACEHOLDER.search(unquote(href)):
        return flaw(f"unfilled {placeholder[0]}")
    try:
        target = href if "://" in href else surroundings.address(href)
    except ValueError:
        return None
    return target if target.startswith(("https://", "http://")) else None


def paragraph_of(pieces: Sequence[Piece]) -> Paragraph | Picture | None:
    shown = [piece for piece in pieces if piece != ""]
    images = [piece for piece in shown if isinstance(piece, _Image)]
    if images and not any(isinstance(piece, str) and piece.strip() for piece in shown):
        return Picture(" ".join(filter(None, map(_described, images))))
    words = (
        piece if isinstance(piece, str) else _in_text(piece, shown[max(n - 2, 0) : n], shown[n + 1 : n + 3])
        for n, piece in enumerate(shown)
    )
    text = "".join(words)
    text = tidy(re.sub(r" +(?=[.,;:)](?:\s|$))", "", text) if images else text)
    return Paragraph(text) if text else None


def tidy(text: str) -> str:
    unwrapped = _WRAP.sub(" ", text.replace(f"{_BREAK}\n", _BREAK).replace("\u200b", ""))
    lines = _RUN_ON.sub("\n", unwrapped).splitlines()
    return "\n".join(filter(None, (" ".join(line.split()) for line in lines)))


def _spells(text: str, target: str) -> bool:
    return target.partition("://")[2].removeprefix("www.").rstrip("/") == text.removeprefix("www.").rstrip(
        "/"
    )


def _image(element: Element) -> _Image | None:
    glyph = _ICON_CLASS.search(element.get("class", "")) if element.tag in ("i", "svg") else None
    if element.tag not in PICTURES and not glyph:
        return None
    said = (
        element.get("aria-label") or element.get("alt") or element.get("title") or element.findtext("title")
    )
    if said and element.tag != "x-icon" and not re.search(r"\.(?:png|jpe?g|gif|svg|webp)$", said, re.I):
        return _Image(" ".join(said.split()), False)
    name = glyph[1] if glyph else said if element.tag == "x-icon" else ""
    return _Image(re.sub(r"[-_]", " ", re.sub(r"-(?:\d+|outline)$", "", name or "")), True)


def _described(image: _Image) -> str:
    if not (image.is_icon and image.words):
        return image.words
    return next((sign for sign, name in _SIGNS.items() if re.match(name, image.words)), f"[{image.words}]")


def _in_text(image: _Image, before: Sequence[Piece], after: Sequence[Piece]) -> str:
    """Nothing for a picture that only illustrates, and its words for one that is part of the sentence."""
    left = "".join(piece for piece in before if isinstance(piece, str)).rstrip(" ")
    right = "".join(piece for piece in after if isinstance(piece, str)).lstrip(" ")
    starts, ends = left[-1:] in ("", "\n", _BREAK, *".!?:。"), right[:1] in ("", "\n", _BREAK)
    if image.is_icon and image.words and (right.startswith(":") or (ends and left.endswith(":"))):
        return _described(image)  # it is the label, or all that follows one
    if (starts and (ends or image.is_icon)) or (ends and len(image.words.split()) > _FEW_WORDS):
        return ""
    neighbours = (next((p for p in side if p != " "), "") for side in (reversed(before), after))
    controls = [each.strip().lower() for each in neighbours if isinstance(each, _Control)]
    if any(image.is_icon or name in image.words.lower() for name in controls):
        return ""
    if not image.words:
        return flaw("picture with no description in a sentence")
    return _described(image) if len(image.words.split()) <= _FEW_WORDS else f"[{image.words}]"
