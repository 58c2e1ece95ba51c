"""Recognises what a mail program writes above a quote: a divider, "On … wrote:", or a block of headers.

Languages with a folder are recognised by their words, and all others by shape.
"""

import re
from dataclasses import dataclass
from functools import cache

from worker.languages import phrases, source
from worker.text.plain import UNSPACED

_LONGEST_LINE = 300
_MOST_FORM_LINES = 12
_FIELD = re.compile(r"\*{0,2}(?P<label>[^\W\d][^\d:*<>@/]{0,22}?) ?:\*{0,2}(?!//)(?P<value>.*)")
_RULED = re.compile(r"[-_=]{3,} ?[^\W\d][^\d_=-]{2,40}[-_=]{3,}")
_ADDRESS = re.compile(r"[^\s<>@]{1,64}@[^\s<>]+")
_BRACKETED_ADDRESS = re.compile(r"[<\[(] ?[^\s<>@]{1,64}@[^\s<>]+ ?[>\])]")
_YEAR = re.compile(r"(?<!\d)(?:20|25)\d\d(?!\d)|\b\d\d?[./]\d\d?[./]\d\d\b")
_TIME = re.compile(r"(?<![\d.])\d\d?[:.h]\d\d(?!\d)")
# Reply and forward, as mail programs abbreviate them in languages that have no folder.
_OTHER_PREFIXES = r"(?:sv|vs|vb|vl|antw|doorst|r|i|rif|odp|pd|ynt|ilt|vá|απ|σχετ|отв|ответ|회신|답장|전달) ?:"


@dataclass(frozen=True)
class Header:
    length: int
    """In lines."""
    values: tuple[str, ...] = ()
    """Its subject, and anything else in it that is more than names, addresses and a date."""
    foreign: tuple[str, ...] = ()
    """Lines that look like a name and a date, in words that no folder knows."""
    certain: bool = True
    """If not, it is a header only above text that is marked as a quote or that the thread has seen."""


def topic_of(subject: str) -> str:
    """A subject without "Re:", "[EXTERNAL]" and the like."""
    prefix = _subject_prefixes().match(subject)
    return subject[prefix.end() if prefix else 0 :]


def header_at(lines: list[str], at: int) -> Header | None:
    """The header that starts at this one of the stripped lines, if any does."""
    line = lines[at]
    if not line or len(line) > _LONGEST_LINE:
        return None
    if phrases("quotes.divider").fullmatch(line.strip("-_=# ")):
        return _below_divider(lines, at) or Header(1)
    if _RULED.fullmatch(line):
        below = _below_divider(lines, at)
        return below if below and any("@" in field for field in lines[at : at + below.length]) else None
    return _attribution(lines, at) or _block(lines, at)


def typed_into_form(lines: list[str]) -> list[str] | None:
    """If the text starts as a contact form's mail does, with a sender and then "Message:", what follows."""
    has_sender = False
    for at, line in enumerate(lines[:_MOST_FORM_LINES]):
        field = _FIELD.match(line[:_LONGEST_LINE])
        if field and has_sender and _is_label(field, "form"):
            said = _values([each for above in lines[:at] if (each := _FIELD.match(above))])
            return [*map(str.strip, said), line[field.start("value") :].strip(), *lines[at + 1 :]]
        if line.strip() and not field:
            break
        has_sender |= "@" in line
    return None


@cache
def _subject_prefixes() -> re.Pattern[str]:
    return re.compile(rf"(?:\s*+(?:{source('quotes.subject_prefix')}|{_OTHER_PREFIXES}))*+\s*", re.IGNORECASE)


def _below_divider(lines: list[str], at: int) -> Header | None:
    start = at + 1 if at + 1 < len(lines) and lines[at + 1] else at + 2
    fields = _fields(lines, start)
    if not any(_is_label(field, "sender") for field in fields) and len(fields) < 3:
        return None
    return Header(start - at + len(fields), _values(fields))


def _attribution(lines: list[str], at: int) -> Header | None:
    for count in (1, 2):
        text = " ".join(lines[at : at + count])
        if not text.endswith(":") or len(text) > _LONGEST_LINE:
            continue
        if phrases("quotes.attribution").search(text) and re.search(r"[\d@]|day\b", text):
            if _is_routing(text):
                return Header(count)
            continue
        shaped = _is_dated(lines[at]) or (count == 1 and _BRACKETED_ADDRESS.search(text))
        if shaped and _is_routing(text, odd_words=8) and not phrases("notices.personal", "en").search(text):
            return Header(count, foreign=(text,), certain=False)
    return None


def _block(lines: list[str], at: int) -> Header | None:
    first = _FIELD.match(lines[at])
    if not first or not (_is_label(first, "sender") or "@" in first["value"] or _follows_gap(lines, at)):
        return None
    fields = _fields(lines, at)
    if len(fields) < 2:
        return None
    known = [field for field in fields if any(_is_label(field, k) for k in ("sender", "subject", "other"))]
    if _is_label(first, "sender") and len(known) >= (2 if "@" in first["value"] else 3):
        # "From: 10 seats / To: 5 seats" is no mail header.
        return Header(len(fields), _values(fields))
    if len(fields) < 3 or not any(_is_dated(field["value"]) for field in fields):
        return None
    if not _is_routing(first["value"]):
        return None
    addressed = sum(bool(_BRACKETED_ADDRESS.search(field["value"])) for field in fields)
    replied = any(topic_of(field["value"]) != field["value"].lstrip() for field in fields)
    return Header(len(fields), _values(fields), certain=len(fields) > 3 and addressed + replied >= 2)


def _follows_gap(lines: list[str], at: int) -> bool:
    return at == 0 or not _FIELD.match(lines[at - 1][:_LONGEST_LINE])


def _fields(lines: list[str], at: int) -> list[re.Match[str]]:
    """The run of "Label: value" lines from here."""
    fields = []
    for line in lines[at : at + 8]:
        if not (field := _FIELD.match(line)):
            break
        fields.append(field)
    return fields


def _is_label(field: re.Match[str], kind: str) -> bool:
    return bool(phrases(f"quotes.{kind}_label").fullmatch(field["label"]))


def _values(fields: list[re.Match[str]]) -> tuple[str, ...]:
    def says_more(field: re.Match[str]) -> bool:
        value = field["value"]
        if _is_dated(value) and not phrases("notices.personal", "en").search(value):
            return not _is_routing(value, odd_words=4)
        known = _is_label(field, "sender") or _is_label(field, "other")
        if known or "@" in value:
            return not _is_routing(value)
        only_a_name = _is_routing(value, odd_words=0) and not phrases("courtesies.message_word").search(value)
        return _is_label(field, "subject") or not only_a_name

    return tuple(field["value"] for field in fields if says_more(field))


def _is_dated(text: str) -> bool:
    return bool(_YEAR.search(text) and _TIME.search(_YEAR.sub("", text)))


def _is_routing(text: str, odd_words: int = 1) -> bool:
    """Nothing but names, addresses and a date, and at most this many other words."""
    if len(text) > _LONGEST_LINE or re.search("[$€£¥]", text):
        return False
    rest = phrases("quotes.routing_word").sub(" ", _ADDRESS.sub("", text))
    words = re.findall(rf"[^\W\d_{UNSPACED}]{{2,}}", rest)
    names = sum(word[0].isupper() for word in words)
    return names <= 10 and len(words) - names <= odd_words and len(re.findall(f"[{UNSPACED}]", rest)) <= 10
