"""Finds what looks like one customer's own in a text that is meant for all of them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable
from functools import cache
from importlib.resources import files

_CAPITAL = r"[A-ZÀ-ÖØ-ÞŁŚŽŠČ][^\W\d_]+(?:['’-][A-Z][^\W\d_]+)?"
_WAY = "St(?:reet)?|Road|Rd|Ave(?:nue)?|Lane|Ln|Dr(?:ive)?|Boulevard|Blvd|Way|Court|Ct|Place|Square|Terrace"
_SUM = r"\d(?:[\d,.]*\d)?"
_CURRENCY = r"USD|EUR|GBP|CAD|AUD|CHF|JPY|CNY"
_FIGURES = re.compile(
    "|".join(
        (
            r"(?<![\w.+-])[\w.+-]+@[\w.-]+\w",
            r"https?://[^\s)>\"]{0,200}(?:[?=]|\d{4}|[0-9a-f]{12})[^\s)>\"]*(?<![.,])",
            rf"\b\d{{1,6}}[A-Za-z]? (?:(?:{_CAPITAL}|[NSEW]\.?|\d+(?:st|nd|rd|th)) ){{1,4}}(?:{_WAY})\b",
            r"\b\d{1,6} (?:[a-z]+ ){1,2}(?:street|road|avenue|lane|boulevard)\b",
            rf"\b(?:{_CAPITAL} ){{1,2}}(?:Street|Road|Avenue|Lane|Boulevard|Terrace)\b",
            r"\b[^\W\d_]{2,30}(?:stra(?:ß|ss)e|str\.|weg|platz|gasse|straat) \d+",
            rf"(?:\b\d+,? )?\b(?i:rue|calle|avenida|rua) (?:(?:de|du|des|la|da|do) )*{_CAPITAL}(?:,? \d+)?",
            r"\bP\.? ?O\.? Box \d+|\b[A-Z]{2} \d{5}\b|\b[A-Z]{1,2}\d[A-Z\d]? \d[A-Z]{2}\b",
            rf"(?:[$€£¥]|\b(?:{_CURRENCY})) ?{_SUM}",
            rf"(?<![\d,.]){_SUM} ?(?:[€£元]|(?:{_CURRENCY}|dollars|euros|pounds)\b)",
            r"\b[A-Z]{1,8}(?:-[A-Z\d]{1,8})?[-_]?\d{2,}(?:-\d+)*\b|#\d{3,}|\b[a-z]{2,4}_(?=[A-Za-z]*\d)\w{8,}",
            r"(?i:\b(?:ending(?: in)?|invoice|order|ticket|account|case)(?: number| no\.?)?) \d{3,}",
            r"(?:\+|\()?\b\d(?:[ ().-]{0,2}\d){5,}",
        )
    )
)
_NAMED = re.compile(
    rf"\b(?:Mr|Mrs|Ms|Mx|Dr|Herr|Frau|Sr|Sra|Mme)\.? {_CAPITAL}"
    rf"|(?:(?<=\bHi )|(?<=\bHello )|(?<=\bDear )|(?<=\bThanks, )|(?<=\bcolleague )){_CAPITAL}"
)
_CAPITALS = re.compile(rf"\b{_CAPITAL}(?: {_CAPITAL})*")
_PLACEHOLDER = re.compile(r"\{\{[^{}]{0,200}\}\}|\{%[^{}]{0,200}%\}")
# The mailbox of a role names nobody.
_ROLES = "info admin office billing accounts support sales team books payables finance help contact owner"


def personal_details(text: str, names: Collection[str] = (), general: Collection[str] = ()) -> list[str]:
    """In the order of the text.

    `names` come from `names_of`, for the people whom it was written for. `general` details are known to
    hold for everybody, such as a price.
    """
    spans = [each.span() for each in _FIGURES.finditer(text)]
    rest = _FIGURES.sub(lambda found: " " * len(found[0]), text)
    spans += [each.span() for each in _NAMED.finditer(rest)]
    for run in _CAPITALS.finditer(rest):
        words = re.finditer(r"\S+", run[0])
        if name := next((w for w in words if (key := _plain(w[0])) in names or key in _first_names()), None):
            spans.append((run.start() + name.start(), run.end()))
    found, reached = [], 0
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if end > reached:
            found.append(text[start:end])
            reached = end
    return [each for each in dict.fromkeys(found) if each not in general]


def people(text: str) -> set[str]:
    """The details that are people's names."""
    return set(personal_details(text)) - figures(text)


def figures(text: str) -> set[str]:
    """The details that are not names."""
    return set(_FIGURES.findall(text))


def told_to_several(replies: Iterable[tuple[str, str]]) -> set[str]:
    """Of replies, each with its customer: the figures that at least three customers were given alike."""
    told = Counter(figure for _, figure in {(who, each) for who, text in replies for each in figures(text)})
    return {figure for figure, customers in told.items() if customers >= 3}


def names_of(email: str | None, *names: str | None) -> set[str]:
    mailbox, _, domain = (email or "").partition("@")
    words = re.findall(r"[^\W\d_]{2,}", " ".join((mailbox, domain.partition(".")[0], *filter(None, names))))
    return set(map(_plain, words)) - {*_ROLES.split(), "the", "and", "gmail", "outlook", "yahoo", "icloud"}


def placeholders(text: str) -> list[str]:
    """What a helpdesk would fill in, and we would send as it stands."""
    return list(dict.fromkeys(_PLACEHOLDER.findall(text)))


def _plain(word: str) -> str:
    return re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", word.casefold())).replace("ł", "l")


@cache
def _first_names() -> frozenset[str]:
    """Common ones that are not everyday words too."""
    return frozenset(files("infra.privacy").joinpath("first_names.txt").read_text("utf-8").split())
