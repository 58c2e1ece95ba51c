"""Finds the links, names of controls and figures in a sentence that have no source.

The source is a cited passage or, for a figure or name that is not about money, the customer's message.
These survive translation, so code can check them in any language. What they mean is left to the judge.
"""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache

from worker.knowledge.passages import Passage
from worker.text.amounts import find_sums
from worker.text.numerals import numbers
from worker.text.order_ids import find_order_ids
from worker.text.plain import HAN, plain

# Chinese and Japanese put no space between a word and the link or name beside it.
_LETTER = rf"[^\W{HAN}\u3040-\u30ff]"
_PATH = r"[!#-&+-;=?-Z_a-z~]"
_LINK = re.compile(
    rf"(?:\b[a-z]{{2,12}}://|mailto:|javascript:|data:(?=\w+/)|tel:(?=\S))(?:{_PATH}|{_LETTER})+"
    rf"|(?<!{_LETTER})(?:{_LETTER}|[+-]){{1,64}}+(?:[.@](?:{_LETTER}|-){{1,64}}+){{1,8}}(?:[/?]{_PATH}+)?",
    re.I,
)
_NOT_A_LINK = re.compile(r"[^@/:]*\.(?:\d[^.]*|\w)|\w\.\w\w|\w\.-[\w-]+")  # 2.5, v1.2, z.B, p.ej, c.-à-d
# It has the shape of an address, but none of these endings is a domain's.
_FILE_NAME = re.compile(
    r"[\w.-]+\.(?:pdf|docx?|xlsx?|pptx?|csv|txt|json|xml|png|jpe?g|gif|heic|tiff?|svg|mp[34])"
)
_MOST_WORDS_IN_A_NAME = 5
_MARKED = re.compile(r"\*\*(.+?)\*\*|`(.+?)`|\"(.+?)\"|„(.+?)\"|«(.+?)»|「(.+?)」|『(.+?)』|【(.+?)】")
_ARROW = r"\s*(?:->|[>→›])\s*"
_MENU_STEP = re.compile(rf"(?<!{_LETTER})(?=({_LETTER}+|\w){_ARROW}({_LETTER}+|\w))")
_CAPITALISED = re.compile(rf"(?:(?<=[a-zà-ÿ,] )|(?<=[{HAN}\u3040-\u30ff]))[A-Z][a-z]{{2,}}")
# Text copied from a web page carries these. Other invisible characters can reorder or hide what is read.
_HARMLESS = "\r\n\t\xad\u200b\ufeff"
_MARKUP = re.compile(r"</?[a-z!][^<>]*>|&#?\w+;", re.I)
_FIGURE = re.compile(r"\d+(?:[.,]\d+|[ '](?=\d{3}(?!\d))\d+)*")
_STEP_NUMBER = re.compile(r"(?m)^\s*\(?\d\d?[.)](?!\d)")
_TIME = re.compile(r"(?<!\d)(\d\d?)(?::\d\d)? ?p\.?m\b")
_FULL_HOUR = re.compile(r"(?<=\d)[:h]00(?!\d)")
_THOUSANDS = re.compile(r"(?<![\d.,])(\d{1,6})k\b")
# Other languages write these with digits: "second factor" is 2段階, and March is 3月.
_COUNTED_WORDS = (
    "first second third fourth fifth",
    "once twice",
    "january february march april may june july august september october november december",
)


def ungrounded(
    sentence: str, cited: Sequence[Passage], question: str, shown: str, language: str
) -> Iterator[str]:
    """Say what in the sentence has no source, in words that tell a model how to repair it.

    `shown` is every passage that the writer saw. A proper noun may come from there, and nothing else may.
    """
    if any(unicodedata.category(c) in ("Cf", "Cc") and c not in _HARMLESS for c in sentence):
        yield "It holds invisible characters. Write plain text."
    text = plain(sentence)
    source = plain("\n".join(f"{p.title}\n{p.heading}\n{p.text}" for p in cited))
    theirs = _repeatable(question)
    for markup in _MARKUP.findall(text):
        if markup not in source:
            yield f"It holds the markup {markup}. Write plain text."

    known = set(_links(" ".join([source, *(p.url or "" for p in cited)])))
    known |= {link.partition("/")[0] for link in known}
    known |= set(filter(_FILE_NAME.fullmatch, _links(theirs)))
    for link in _links(text):
        if link not in known:
            yield f"The address {link} is not in the cited text. Copy it exactly, or leave it out."

    # German capitalises every noun, and a translation capitalises words that the article never had.
    capitals_are_names = language in ("ja", "zh") or (language != "de" and cited[0].language == language)
    missing = list(_missing_names(text, source, theirs))
    if capitals_are_names:
        seen = _comparable(f"{source} {shown} {question}")
        missing += [word for word in _CAPITALISED.findall(text) if word.lower().removesuffix("s") not in seen]
    for name in dict.fromkeys(missing):
        yield f'The name "{name}" is not in the cited text. Spell it as the article does, untranslated.'

    yield from _figure_faults(_STEP_NUMBER.sub("", _without_links(text)), source, theirs)


def _figure_faults(text: str, source: str, theirs: str) -> Iterator[str]:
    for order_id in find_order_ids(text, ()).other:
        if _comparable(order_id) not in _comparable(f"{source}\n{theirs}"):
            yield f"The id {order_id} is not in the cited text. Name no order or invoice."
    in_source, sums = _figures_in(source), find_sums(text)
    for found in sums:
        written = text[found.start : found.end]
        in_words = not _FIGURE.search(written) and in_source.isdisjoint(found.values)
        for figure in [written] if in_words else _missing_figures(written, in_source):
            yield f"The figure {figure} is not in the cited text. Only an article's own sums may be given."
    rest = _blanked(text, [(found.start, found.end) for found in sums])
    for figure in _missing_figures(rest, in_source | _figures_in(_without_links(theirs))):
        yield f"The figure {figure} is not in the cited text. Use the article's own figures, unconverted."


@lru_cache(maxsize=8)
def _repeatable(question: str) -> str:
    """The customer's message without its order ids and sums. Only a record may vouch for those."""
    text = plain(question)
    text = _blanked(text, find_order_ids(text, ()).spans)
    return _blanked(text, [(found.start, found.end) for found in find_sums(text)])


def _blanked(text: str, spans: Sequence[tuple[int, int]]) -> str:
    for start, end in spans:
        text = text[:start] + "|" * (end - start) + text[end:]
    return text


def _without_links(text: str) -> str:
    return _LINK.sub(lambda found: found[0] if _is_no_link(found[0]) else " ", text)


def _is_no_link(candidate: str) -> bool:
    return bool(_NOT_A_LINK.fullmatch(candidate))


def _links(text: str) -> Iterator[str]:
    for found in _LINK.findall(text):
        if not _is_no_link(found):
            address = re.sub(r"(?i)^(?:https?://|mailto:)", "", found.rstrip(".,;:!?/"))
            host, slash, path = address.partition("/")
            yield host.lower().removeprefix("www.") + slash + path


def _comparable(text: str) -> str:
    return " ".join(re.sub(r"[*`\"]", "", text).casefold().split())


def _missing_names(text: str, source: str, theirs: str) -> Iterator[str]:
    """Names that are set off by bold or quotation marks, and the words on each side of a menu's arrow."""
    marked = [
        part for found in _MARKED.finditer(text) for part in re.split(_ARROW, found[found.lastindex or 0])
    ]
    for name in marked:
        is_theirs = len(name.split()) <= _MOST_WORDS_IN_A_NAME and _has_name(theirs, name)
        if not (is_theirs or _has_name(source, name)):
            yield name.strip()
    # The way through the menus is the article's to give, whatever the customer tried.
    yield from (word for step in _MENU_STEP.findall(text) for word in step if not _has_name(source, word))


def _has_name(text: str, name: str) -> bool:
    wanted = _comparable(name).strip(" .,:;!?")
    return bool(re.search(rf"(?<![a-z]){re.escape(wanted)}(?![a-z])", _comparable(text)))


def _figures_in(source: str) -> set[Decimal]:
    low = source.lower()
    known = {_value(figure) for figure in _FIGURE.findall(low)}
    known |= {value for number in numbers(low) if number.kind != "digits" for value in number.values}
    known |= {Decimal(int(hour) + 12) for hour in _TIME.findall(low)}
    known |= {Decimal(count) * 1000 for count in _THOUSANDS.findall(low)}
    words = set(re.findall("[a-z]+", low))
    known |= {Decimal(n) for row in _COUNTED_WORDS for n, word in enumerate(row.split(), 1) if word in words}
    return known


def _missing_figures(text: str, known: set[Decimal]) -> Iterator[str]:
    text = _FULL_HOUR.sub("", text)
    for found in _FIGURE.finditer(text):
        figure = found[0]
        # "Per month" and "a card" become 1か月 and 1枚.
        counts_one = figure == "1" and re.match(rf"[{HAN}\u3040-\u30ff]", text[found.end() :])
        scale = 10_000 if text.startswith("万", found.end()) else 1
        if not counts_one and known.isdisjoint({_value(figure), _value(figure) * scale}):
            yield figure


def _value(figure: str) -> Decimal:
    """A mark before exactly three digits groups thousands. Any other last mark is the decimal point."""
    *whole, last = re.split("[.,' ]", figure[:40].rstrip(".,' "))
    if not whole or (len(last) == 3 and whole != ["0"]):
        return Decimal("".join([*whole, last]))
    return Decimal(f"{''.join(whole)}.{last}")
