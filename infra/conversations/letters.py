"""Gives a reviewer's text its parts, and joins texts into one letter."""

from collections.abc import Sequence
from itertools import groupby

from infra.conversations.parts import BREAK, Offer, OwnWords, Part, Words, offers_in


def as_typed(text: str, started_from: Sequence[Part] = ()) -> list[Part]:
    """The text's parts. What is left word for word of `started_from` keeps its type, and the rest is theirs.

    An offer stays one only if all of it is left.
    """
    typed = text.replace("\r\n", "\n").strip().split(BREAK)
    plain = list(map(_plain, typed))
    offers = [(offer, _paragraphs(offer)) for offer in offers_in(started_from)]
    others = {
        each: part for part in started_from if not isinstance(part, Offer) for each in _paragraphs(part)
    }
    pieces: list[tuple[Part | None, str]] = []
    at = 0
    while at < len(typed):
        whole = [(offer, len(own)) for offer, own in offers if plain[at : at + len(own)] == own]
        pieces += [(offer, "") for offer, _ in whole] or [(others.get(plain[at]), typed[at])]
        at += whole[0][1] if whole else 1
    return [_part(source, [words for _, words in run]) for source, run in groupby(pieces, lambda p: p[0])]


def beside(own: Sequence[Part], offers: Sequence[Offer]) -> list[Part]:
    """A reviewer's parts with each offer that they lack, above the policy's sign-off or else at the end."""
    lacking = [offer for offer in offers if offer not in own]
    return join([own, lacking]) if lacking else list(own)


def body_of(parts: Sequence[Part]) -> list[Part]:
    body = [part for part in parts if part.kind not in ("greeting", "sign_off") and part.wording.strip()]
    return [
        part.model_copy(update={"text": part.text.strip()}) if isinstance(part, OwnWords) else part
        for part in body
    ]


def join(letters: Sequence[Sequence[Part]]) -> list[Part]:
    """One letter with every body, the first letter's greeting and the last sign-off."""
    bodies = dict.fromkeys(tuple(body_of(letter)) for letter in letters)
    greeting = [part for part in letters[0] if part.kind == "greeting"]
    sign_offs = [part for letter in letters for part in letter if part.kind == "sign_off"]
    return [*greeting[:1], *(part for body in bodies for part in body), *sign_offs[-1:]]


def within(frame: Sequence[Words], body: Sequence[Part]) -> list[Part]:
    greeting, sign_off = frame
    return [greeting, *body, sign_off]


def _part(source: Part | None, paragraphs: list[str]) -> Part:
    text = BREAK.join(paragraphs)
    if source is None:
        return OwnWords(text=text, asks="?" in text or "？" in text)
    return source if isinstance(source, Offer) else source.model_copy(update={"text": text})


def _paragraphs(part: Part) -> list[str]:
    return list(map(_plain, part.wording.split(BREAK)))


def _plain(paragraph: str) -> str:
    return " ".join(paragraph.split())
