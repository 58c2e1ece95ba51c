"""The signs, codes and names by which people mark a number as money. All matching is on lower case."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from worker.languages import LANGUAGES, language_file, phrases

_CODES = (
    "USD EUR GBP CNY JPY CAD AUD NZD SGD HKD TWD CHF SEK NOK DKK ISK PLN CZK HUF RON BGN UAH RUB INR PKR BDT "
    "LKR KRW THB VND IDR MYR PHP BRL MXN ARS CLP COP ZAR NGN KES EGP AED SAR QAR KWD BHD ILS TRY BTC"
)
_REACH = 25


class _Marks(NamedTuple):
    leading: dict[str, tuple[str, ...]]
    trailing: dict[str, tuple[str, ...]]
    also_words: set[str]
    before: re.Pattern[str]
    """Matched on reversed text, which anchors it at the number."""
    after: re.Pattern[str]


def currency_before(low: str, original: str, start: int) -> tuple[tuple[str, ...], int]:
    """The currencies marked just before `start` and where the mark begins, or `((), start)`."""
    marks = _marks()
    found = marks.before.match(low[max(0, start - 10) : start][::-1])
    if not found:
        return (), start
    word, begin = found[1][::-1], start - found.end()
    if word in marks.also_words and not original.startswith(word.upper(), begin):
        return (), start
    # "PHP 8.1" is a version.
    if word == "php" and not low[start : start + 3].replace(",", "0").isdigit():
        return (), start
    return marks.leading[word], begin


def currency_after(low: str, original: str, end: int) -> tuple[tuple[str, ...], int]:
    """The currencies marked just after `end` and where the mark stops, or `((), end)`."""
    marks = _marks()
    found = marks.after.match(low, end)
    if not found or phrases("currencies.not_money").match(low, found.start(1)):
        return (), end
    word = found[1]
    if phrases("currencies.measures").search(low, max(0, end - _REACH), found.end()):
        return (), end
    if word in marks.also_words and not original.startswith(word.upper(), found.start(1)):
        return (), end
    # In "order 12 $40" the sign belongs to the next number.
    if word in marks.leading and (word.isascii() or not word.isalpha()):
        following = low[found.end() : found.end() + 2]
        if following[:1].isdigit() or (low[end] == " " and re.fullmatch(r" \d", following)):
            return (), end
    return marks.trailing[word], found.end()


@cache
def _marks() -> _Marks:
    files = [language_file(language, "currencies") for language in LANGUAGES]

    def by_word(table: str) -> dict[str, tuple[str, ...]]:
        rows = (row for file in files for row in file.get(table, {}).items())
        return {word: tuple(codes.split()) for codes, words in rows for word in words}

    leading = by_word("signs") | {code.lower(): (code,) for code in _CODES.split()}
    trailing = leading | by_word("names")
    return _Marks(
        leading,
        trailing,
        {word for file in files for word in file.get("also_words", ())},
        re.compile(rf"[ :]{{0,2}}-?({_any_of(word[::-1] for word in leading)})(?:(?<![a-z])|(?![a-z]))"),
        re.compile(rf"(?:[.,]-)?[ -]?\(?({_any_of(trailing)})(?:(?<![a-z])|(?![a-z']))"),
    )


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
