"""Finds where a sentence names the items of the sender's orders."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from infra.contracts import Order
from worker.languages import LANGUAGES, language_file, phrases
from worker.text.numerals import numbers
from worker.text.phrase_matching import wording
from worker.text.plain import HAN, lower, plain
from worker.understanding.facts import NamedItem

_TOKEN = re.compile(rf"[^\W_{HAN}]+|[{HAN}]")
_LONGEST_NAME = 12
_REACH = 40
_Words = tuple[str, ...]
_Line = tuple[str, int]


@dataclass(frozen=True)
class ItemMention:
    start: int
    end: int
    items: tuple[NamedItem, ...]
    """Each line that it could mean. Two on one order make it ambiguous."""


class ItemNames:
    """The words by which these orders' items are known: any distinctive part of a name or alias, or a sku."""

    def __init__(self, orders: Sequence[Order]) -> None:
        self._quantities = {
            (order.order_id, line): item.quantity for order in orders for line, item in enumerate(order.items)
        }
        self._lines: dict[_Words, set[_Line]] = {}
        for order in orders:
            for words, lines in _keys(order).items():
                self._lines.setdefault(words, set()).update(lines)
        self._starts = {words[0] for words in self._lines}

    def find(self, low: str) -> list[ItemMention]:
        tokens = list(_TOKEN.finditer(low)) if self._lines else []
        words = tuple(_stem(token[0]) for token in tokens)
        spans: list[tuple[int, int, set[_Line]]] = []
        at = 0
        while at < len(words):
            sizes = range(min(_LONGEST_NAME, len(words) - at), 0, -1) if words[at] in self._starts else ()
            size = next((size for size in sizes if words[at : at + size] in self._lines), 0)
            if size:
                start, end, lines = (
                    tokens[at].start(),
                    tokens[at + size - 1].end(),
                    self._lines[words[at : at + size]],
                )
                # Neighbouring words describe one thing: "the black keyboard".
                if spans and not low[spans[-1][1] : start].strip():
                    start, _, earlier = spans.pop()
                    lines = lines & earlier or lines | earlier
                end += low.startswith(")", end) and "(" in low[start:end]
                spans.append((start, end, lines))
            at += size or 1
        floors = [0, *(end for _, end, _ in spans)]
        return [self._counted(low, floor, *span) for floor, span in zip(floors, spans, strict=False)]

    def _counted(self, low: str, floor: int, start: int, end: int, lines: set[_Line]) -> ItemMention:
        """The mention, widened to take in how many: "two of the cables", "cable x2"."""
        floor = max(floor, start - _REACH)
        before, after = low[floor:start], low[end : end + _REACH]
        items = [NamedItem(order_id=order_id, line=line) for order_id, line in sorted(lines)]
        mention = ItemMention(start, end, tuple(items))
        count = None
        if phrases("items.before_count").match(after):
            number = next(numbers(after))
            count, mention = int(number.values[0]), replace(mention, end=end + number.end)
        elif leading := [n for n in numbers(before) if phrases("items.after_count").match(before[n.end :])]:
            count, mention = int(leading[0].values[0]), replace(mention, start=floor + leading[0].start)
        elif wording("items.just_one").search(before):
            count = 1
        every = wording("items.every_one").search(before)
        counted = (
            item.model_copy(update={"count": self._quantities[item.order_id, item.line] if every else count})
            for item in items
        )
        return replace(mention, items=tuple(counted))


def _keys(order: Order) -> dict[_Words, set[_Line]]:
    parts: dict[_Words, set[_Line]] = {}
    names: dict[_Words, set[_Line]] = {}
    for line, item in enumerate(order.items):
        for name in (item.name, *item.aliases):
            for part in _parts(_words(name)):
                parts.setdefault(part, set()).add((order.order_id, line))
        for name in (item.name, *item.aliases, item.sku or ""):
            if (words := _words(name)) and (len(words) > 1 or words[0] not in _common()):
                names.setdefault(words, set()).add((order.order_id, line))
    return parts | names


def _words(name: str) -> _Words:
    return tuple(map(_stem, _TOKEN.findall(lower(plain(name)))))[:_LONGEST_NAME]


def _parts(words: _Words) -> Iterator[_Words]:
    for start in range(len(words)):
        for end in range(start + 1, len(words) + 1):
            part = words[start:end]
            if "".join(part) in _common() or all(word in _common() or word.isdigit() for word in part):
                continue
            if len(part) > 1 or len(part[0]) > 2 or re.fullmatch(r"\d[a-z]|[a-z]\d", part[0]):
                yield part


@lru_cache(maxsize=4096)
def _stem(word: str) -> str:
    for language in LANGUAGES:
        word = language_file(language, "items").get("same_word", {}).get(word, word)
    return phrases("items.plural_ending").sub("", word)


@cache
def _common() -> frozenset[str]:
    return frozenset(word for code in LANGUAGES for word in language_file(code, "items").get("common", ()))
