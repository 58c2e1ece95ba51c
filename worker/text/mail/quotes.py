"""Separates a mail's new words from its quoted history, and drops only what the thread has seen."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from worker.text.mail.notices import without_boilerplate
from worker.text.mail.quote_headers import Header, header_at, topic_of, typed_into_form
from worker.text.mail.receipts import is_receipt, without_warnings
from worker.text.plain import UNSPACED, plain
from worker.text.sentences import sentence_spans, split_sentences

_WORD = re.compile(rf"\d+(?:[.,]\d+)*|[^\W\d_{UNSPACED}]+|[{UNSPACED}$€£¥]")
_MARKER = re.compile(r"[ \t]*+>(?![=$€£¥]?\d)[> \t]*+")
_RUN = 4
_Run = tuple[str, ...]


def _words(text: str) -> _Run:
    return tuple(_WORD.findall(text.lower()))


def _runs(words: _Run) -> Iterator[_Run]:
    return zip(*(words[offset:] for offset in range(_RUN)), strict=False)


def _fingerprint(text: str) -> frozenset[_Run]:
    """Each run of four words, and each shorter sentence or line."""
    text = "\n".join(_unmarked(line) for line in plain(text).split("\n"))
    pieces = (_words(piece) for piece in (*split_sentences(text), *text.split("\n"), topic_of(text)))
    return frozenset((*_runs(_words(text)), *(words for words in pieces if len(words) < _RUN)))


# A thread's messages come again with each of its tickets.
_short_fingerprint = lru_cache(maxsize=1024)(_fingerprint)


@lru_cache(maxsize=2)
def _all_fingerprints(texts: tuple[str, ...]) -> frozenset[_Run]:
    return frozenset().union(*map(_fingerprint, texts))


def _unmarked(line: str) -> str:
    marker = _MARKER.match(line)
    return line[marker.end() :] if marker else line


class History:
    """What the thread has already seen, compared by words so that wrapping does not matter."""

    def __init__(self, known_texts: Sequence[str], our_wording: tuple[str, ...] = ()) -> None:
        """`our_wording` is known too. It is large and the same for every ticket, so it is prepared once."""
        self._texts = known_texts
        self._ours = our_wording

    @cached_property
    def _seen(self) -> set[_Run]:
        seen: set[_Run] = set()
        for text in self._texts:
            seen |= _short_fingerprint(text) if len(text) <= 600 else _fingerprint(text)
        return seen

    @cached_property
    def _in_our_wording(self) -> frozenset[_Run]:
        return _all_fingerprints(self._ours) if self._ours else frozenset()

    def has(self, text: str) -> bool:
        words = _words(text)
        if not words:
            return True
        ours = self._in_our_wording
        return all(run in self._seen or run in ours for run in (_runs(words) if words[_RUN:] else [words]))

    def has_subject(self, subject: str) -> bool:
        """Only a whole earlier subject counts: a phrase from one of our replies may be a new request."""
        words = _words(topic_of(subject))
        return not words or words in _subjects(self._texts) or words in _our_subjects(self._ours)

    def unseen(self, block: str) -> str:
        """The block without what the thread has seen, a sentence to a line, its paragraphs kept."""
        paragraphs = ("\n".join(self._unseen_sentences(part)) for part in re.split(r"\n{2,}", block))
        return "\n\n".join(filter(None, paragraphs))

    def _unseen_sentences(self, paragraph: str) -> Iterator[str]:
        # Quoting wraps lines anywhere, so here only punctuation ends a sentence.
        for start, end in sentence_spans(paragraph.replace("\n", " ")):
            if self.has(paragraph[start:end]):
                continue
            # A greeting or a signature has no full stop to part it from the words typed next to it.
            lines = paragraph[start:end].strip().split("\n")
            new = [at for at in range(len(lines)) if not self._has_line(lines, at)]
            if new:
                yield " ".join(line.strip() for line in lines[new[0] : new[-1] + 1])

    def _has_line(self, lines: list[str], at: int) -> bool:
        # A short line is too common to know by itself, so it is tried with each neighbour.
        spans = ((at, at + 1), (max(at - 1, 0), at + 1), (at, at + 2))
        return any(self.has(" ".join(lines[start:end])) for start, end in spans)


def _subjects(texts: Sequence[str]) -> set[_Run]:
    return {_subject_words(text) for text in texts if len(text) <= 1000}


_our_subjects = lru_cache(maxsize=4)(_subjects)


@lru_cache(maxsize=1024)
def _subject_words(text: str) -> _Run:
    return _words(topic_of(plain(text)))


def new_subject(subject: str, history: History) -> str:
    return "" if history.has_subject(subject) else topic_of(subject).strip()


def split_body(body: str, history: History) -> tuple[str, str]:
    """The sender's own text, and the quoted text that is neither boilerplate nor seen by the thread."""
    raw = body.split("\n")
    raw = typed_into_form(raw) or raw
    lines = [_unmarked(line).strip() for line in raw]
    marked = [bool(_MARKER.match(line)) for line in raw]
    own: list[str] = []
    mails: list[list[str]] = [[]]
    in_unmarked_quote = False
    at = 0
    while at < len(lines):
        if header := header_at(lines, at):
            end = at + header.length
            below = next((n for n in range(end, min(end + 4, len(lines))) if lines[n]), at)
            seen = below > at and _starts_seen_text(lines, below, history)
            if header.certain or seen or (marked[below] and not marked[at]):
                mails.append(["", *_news_in(header, history, seen), ""])
                in_unmarked_quote |= not marked[at] and not marked[below]
                at = end
                continue
        if marked[at] or in_unmarked_quote or (at and marked[at - 1] and _spills(lines, at, history)):
            mails[-1].append(lines[at])
        else:
            own.append(raw[at].rstrip())
        at += 1
    quoted = [_quoted_text(mail, history) for mail in mails if mail]
    unseen = history.unseen(without_boilerplate("\n".join(quoted))) if quoted else ""
    return "\n".join(own).rstrip("_-= \n" if quoted else None).strip(), unseen


def _quoted_text(lines: list[str], history: History) -> str:
    # A reply of ours is no receipt, whatever it says: the customer may have answered between its lines.
    text = "\n".join(lines)
    return without_warnings(text) if is_receipt(line for line in lines if not history.has(line)) else text


def _starts_seen_text(lines: list[str], at: int, history: History) -> bool:
    written = [line for line in lines[at : at + 6] if line][:3]
    return any(len(_words(line)) >= _RUN and history.has(line) for line in written) or any(
        len(_words(sentence)) >= _RUN and history.has(sentence)
        for sentence in split_sentences(" ".join(written)[:400])
    )


def _news_in(header: Header, history: History, above_seen_text: bool) -> Iterator[str]:
    """What a header holds besides names, dates and a subject that the thread knows."""
    for value in (*header.values, *(() if above_seen_text else header.foreign)):
        yield from (new_subject(value, history), "")


def _spills(lines: list[str], at: int, history: History) -> bool:
    """Whether a line is the tail of the quoted line above, which a mail client wrapped without a marker."""
    above = lines[at - 1]
    if len(above) < 30 or above[-1] in ".?!:。" or not lines[at]:
        return False
    return history.has(f"{above} {lines[at]}")
