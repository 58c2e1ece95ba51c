"""Separates a mail's new words from its quoted history, and drops only what the thread has seen."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from worker.understanding.plain import HAN, plain

_WORD = re.compile(rf"\d+(?:[.,]\d+)*|[^\W\d_{HAN}]+|[{HAN}$€£¥]")
_SENTENCE = re.compile(r"(?<=[.!?])\s+|(?<=[。!?])|\n[ \t]*\n")
_MARKER = re.compile(r"[ \t]*+>(?![=$€£¥]?\d)[> \t]*+")
_REPLY_PREFIX = re.compile(
    r"(?:\s*+(?:(?:re|fwd?|aw|wg|sv|回复|回覆|答复|转发|轉寄)(?:\[\d+\])? ?:"
    r"|\[(?:external|ext|外部)\]))*+\s*",
    re.I,
)
_DIVIDER = re.compile(
    r"[-_= ]*+(?:original message|forwarded message|begin forwarded message:|原始邮件|原邮件|转发的?邮件"
    r"|原始郵件"
    r"|回复的原邮件)[-_= ]*+",
    re.I,
)
_ATTRIBUTION = re.compile(r"(?:On (.{4,200})wrote|(?:在|(?=.{0,80}于))(.{4,200})(?:写道|寫道)) ?:", re.S)
_HEADER = re.compile(
    r"\*{0,2}(?:(?P<sender>from|发件人|寄件者)|(?P<subject>subject|主 ?题|主旨)"
    r"|sent|date|to|cc|reply-to|importance|发送时间|时间|日期|收件人|抄送) ?:\*{0,2}(?P<value>.*)",
    re.I,
)
_ROUTING = re.compile(
    r"[^\s<>@]{1,64}@[^\s<>]+|\b(?:at|on|via|am|pm|a\.m|p\.m|de|van|von|support|team)\b"
    r"|(?:星期|周)[一二三四五六日天]|[上下中]午|[年月日于]|\b[A-Z][^\W\d]*+"
)
_RUN = 4
_Run = tuple[str, ...]


def _words(text: str) -> _Run:
    return tuple(_WORD.findall(text.lower()))


def _runs(words: _Run) -> Iterator[_Run]:
    return zip(*(words[offset:] for offset in range(_RUN)), strict=False)


def _fingerprint(text: str) -> frozenset[_Run]:
    """Each run of four words, and each shorter sentence or line."""
    text = "\n".join(_unmarked(line) for line in plain(text).split("\n"))
    pieces = (_words(piece) for piece in (*_SENTENCE.split(text), *text.split("\n"), _topic(text)))
    return frozenset((*_runs(_words(text)), *(words for words in pieces if len(words) < _RUN)))


# The policy's sentences come with every ticket.
_short_fingerprint = lru_cache(maxsize=1024)(_fingerprint)


def _topic(subject: str) -> str:
    prefix = _REPLY_PREFIX.match(subject)
    return subject[prefix.end() if prefix else 0 :]


def _unmarked(line: str) -> str:
    marker = _MARKER.match(line)
    return line[marker.end() :] if marker else line


class History:
    """What the thread has already seen, compared by words so that wrapping does not matter."""

    def __init__(self, known_texts: Sequence[str]) -> None:
        self._texts = known_texts

    @cached_property
    def _seen(self) -> set[_Run]:
        seen: set[_Run] = set()
        for text in self._texts:
            seen |= _short_fingerprint(text) if len(text) <= 600 else _fingerprint(text)
        return seen

    def has(self, text: str) -> bool:
        words = _words(text)
        if len(words) < _RUN:
            return not words or words in self._seen
        return self._seen.issuperset(_runs(words))

    def has_subject(self, subject: str) -> bool:
        """Only a whole earlier subject counts: a phrase from one of our replies may be a new request."""
        words = _words(_topic(subject))
        return not words or any(_subject_words(text) == words for text in self._texts if len(text) <= 1000)

    def unseen(self, block: str) -> Iterator[str]:
        for sentence in _SENTENCE.split(block):
            if self.has(sentence):
                continue
            # A greeting or a signature has no full stop to part it from the words typed next to it.
            lines = sentence.strip().split("\n")
            new = [at for at in range(len(lines)) if not self._has_line(lines, at)]
            if new:
                yield " ".join(line.strip() for line in lines[new[0] : new[-1] + 1])

    def _has_line(self, lines: list[str], at: int) -> bool:
        # A short line is too common to know by itself, so it is tried with each neighbour.
        spans = ((at, at + 1), (max(at - 1, 0), at + 1), (at, at + 2))
        return any(self.has(" ".join(lines[start:end])) for start, end in spans)


@lru_cache(maxsize=1024)
def _subject_words(text: str) -> _Run:
    return _words(_topic(plain(text)))


def new_subject(subject: str, history: History) -> str:
    return "" if history.has_subject(subject) else _topic(subject).strip()


def split_body(body: str, history: History) -> tuple[str, str]:
    """The customer's own words, and the quoted text that the thread has not seen."""
    raw = body.split("\n")
    lines = [_unmarked(line).strip() for line in raw]
    marked = [bool(_MARKER.match(line)) for line in raw]
    own: list[str] = []
    quoted: list[str] = []
    in_unmarked_quote = in_headers = False
    at = 0
    while at < len(lines):
        line = lines[at]
        opening = _opening(lines, at)
        header = _HEADER.match(line)
        in_headers = bool(header) and (in_headers or _starts_headers(lines, at)) if line else in_headers
        if opening or (header and in_headers):
            if header and header["subject"]:
                quoted += ["", new_subject(header["value"], history), ""]
            elif header and not _is_routing(header["value"]):
                quoted += ["", line, ""]
            following = at + max(opening, 1)
            next_text = next((n for n in range(following, min(following + 4, len(lines))) if lines[n]), at)
            in_unmarked_quote |= not marked[at] and not marked[next_text]
            in_headers |= bool(opening)
            quoted.append("")
            at = following
            continue
        if marked[at] or in_unmarked_quote or (at and marked[at - 1] and _spills(lines, at, history)):
            quoted.append(line)
        else:
            own.append(raw[at].rstrip())
        at += 1
    unseen = "\n".join(history.unseen("\n".join(quoted))) if quoted else ""
    return "\n".join(own).rstrip("_-= \n" if quoted else None).strip(), unseen


def _spills(lines: list[str], at: int, history: History) -> bool:
    """Whether a line is the tail of the quoted line above, which a mail client wrapped without a marker."""
    above = lines[at - 1]
    if len(above) < 30 or above[-1] in ".?!:。" or not lines[at]:
        return False
    return history.has(f"{above} {lines[at]}")


def _opening(lines: list[str], at: int) -> int:
    """How many lines from here only announce a quote."""
    line = lines[at]
    if len(line) > 250:
        return 0
    if _DIVIDER.fullmatch(line):
        return 1
    for count in (1, 2) if line.startswith(("On ", "在")) else (1,):
        text = " ".join(lines[at : at + count])
        found = _ATTRIBUTION.fullmatch(text) if text.endswith(":") else None
        if found and _is_routing(found[1] or found[2]) and re.search(r"[\d@]|day\b", text):
            return count
    return 0


def _starts_headers(lines: list[str], at: int) -> bool:
    headers = [_HEADER.match(line) for line in lines[at : at + 3]]
    if not headers[0] or not headers[0]["sender"] or len(headers) < 2 or not headers[1]:
        return False
    # "From: 10 seats / To: 5 seats" is no mail header.
    return "@" in lines[at] or (len(headers) == 3 and bool(headers[2]))


def _is_routing(text: str) -> bool:
    """Nothing but names, addresses and a date."""
    if len(text) > 300 or len(re.findall(r"\b[A-Z][a-z]", text)) > 10 or re.search("[$€£¥]", text):
        return False
    rest = _ROUTING.sub("", text)
    return len(re.findall(r"[a-z]{2,}", rest)) <= 1 and len(re.findall(f"[{HAN}]", rest)) <= 6
