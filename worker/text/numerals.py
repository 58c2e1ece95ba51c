"""Numbers in digits, words and Chinese characters, with every value that each could mean."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import cache
from itertools import pairwise
from typing import Any, NamedTuple

from worker.languages import LANGUAGES, language_file, source

_GROUPED = re.compile(r"[1-9]\d{0,2}(?:([.,' ])\d{3})(?:\1\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3}")
_LONGEST = 24


class Number(NamedTuple):
    start: int
    end: int
    values: tuple[Decimal, ...]
    kind: str
    """How it is written: "digits", "words" or "han"."""


class _Vocabulary:
    """The number words of all languages."""

    def __init__(self) -> None:
        files = [language_file(language, "numerals") for language in LANGUAGES]

        def table(name: str) -> dict[str, Any]:
            return {word: value for file in files for word, value in file.get(name, {}).items()}

        self.words: dict[str, int] = table("words")
        self.scales: dict[str, int] = table("scales") | table("suffixes")
        self.vague: dict[str, list[str]] = table("vague")
        self.points = {word for file in files for word in file.get("decimal_words", ())}
        self.known = {*self.words, *self.scales, *self.vague, *self.points}
        forms = (row for file in files for row in enumerate(file.get("digits", ())))
        self.digits = {character: value for value, characters in forms for character in characters}
        self.units: dict[str, int] = table("units")
        self.signs: dict[str, str] = table("signs")

        digit, unit = "".join(self.digits) + self.signs["some"], "".join(self.units)
        word, suffix = _any_of(self.words), _any_of(table("suffixes"))
        scale = f"(?!{source('numerals.not_a_number')})(?:{_any_of(table('scales'))})"
        self.number = re.compile(
            rf"(?P<han>(?:[{digit}{unit}]|\d{{1,9}}+(?:\.\d{{1,4}})? ?(?=[{unit}]))"
            rf"(?:[{digit}{unit}]|{self.signs['point']}(?=[{digit}])|{self.signs['more']}(?=[{unit}])"
            r"|\d{1,4}+(?![.,]\d)){0,20})"
            r"|(?P<digits>(?:\d{1,3}(?: \d{3}(?!\d)){1,3}|\d++|(?<=[$€£¥])\.\d++)(?:[.,']\d++)*+)"
            rf"(?:(?P<scale>{suffix}| ?{scale}| k)(?![a-z]))?"
            rf"|(?<![a-z])(?P<words>(?:{word}|{source('numerals.before_scale')}?{scale})(?![a-z])"
            rf"(?:{source('numerals.between_words')}(?:{word}|{scale})(?![a-z])){{0,14}})"
        )


_vocabulary = cache(_Vocabulary)


def numbers(low: str) -> Iterator[Number]:
    """Each number in lower-case text."""
    for found in _vocabulary().number.finditer(low):
        if found["digits"]:
            scale = _vocabulary().scales[found["scale"].strip()] if found["scale"] else 1
            values = [value * scale for value in _from_digits(found["digits"])]
            if scale > 1 and re.fullmatch(r"\d+\.\d{3}", found["digits"]):
                values = values[:1]
        elif found["words"]:
            values = _from_words(re.findall("[a-z]+", found["words"]))
        else:
            values = _from_han(found["han"])
        kind = next(name for name in ("digits", "words", "han") if found[name])
        if values:
            yield Number(found.start(), found.end(), tuple(sorted(set(values))), kind)


def _any_of(words: Iterable[str]) -> str:
    return "|".join(sorted(words, key=len, reverse=True))


def _from_digits(written: str) -> list[Decimal]:
    # An absurd length still reads as a very large sum.
    written = written[:_LONGEST].rstrip(".,' ")
    parts = re.split("[.,' ]", written)
    joined = Decimal("".join(parts))
    if len(parts) == 1:
        return [joined]
    whole, fraction = written[: -len(parts[-1]) - 1], parts[-1]
    mark = written[len(whole)]
    as_decimal = Decimal(f"{''.join(parts[:-1])}.{fraction}")
    if _GROUPED.fullmatch(written):
        if mark == "." and len(parts) == 2:
            return [as_decimal, joined]
        # "2 150 dollar licences" may be a count and a price.
        return [Decimal(fraction), joined] if mark == " " and fraction[0] != "0" else [joined]
    if mark in ".," and mark not in whole and (len(parts) == 2 or _GROUPED.fullmatch(whole)):
        return [as_decimal] if mark == "." or len(fraction) <= 2 else [as_decimal, joined]
    return [as_decimal, joined]


def _from_words(words: list[str]) -> list[Decimal]:
    known = _vocabulary()
    words = [word for word in words if word in known.known]
    if words[0] in known.vague:
        return [Decimal(count) * value for count in known.vague[words[0]] for value in _from_words(words[1:])]
    if at := next((at for at, word in enumerate(words) if word in known.points), 0):
        digits = "".join(str(known.words[word]) for word in words[at:] if word in known.words)
        scale = max(known.scales.get(word, 1) for word in words[at:])
        return [(value + Decimal(f"0.{digits}")) * scale for value in _from_words(words[:at])]
    for at, (first, second) in enumerate(pairwise(words), 1):
        # "Two fifty" is 2.50 or 250.
        if first in known.words and known.words.get(second, 0) >= 10:
            hundreds = _add_up(words[:at]) * 100 + _add_up(words[at:])
            return [hundreds / 100, hundreds]
    return [_add_up(words)]


def _add_up(words: list[str]) -> Decimal:
    known = _vocabulary()
    total = group = 0
    for word in words:
        if word in known.words:
            group += known.words[word]
        elif known.scales[word] == 100:
            group = (group or 1) * 100
        elif total and not group:
            total *= known.scales[word]
        else:
            total, group = total + (group or 1) * known.scales[word], 0
    return Decimal(total + group)


def _from_han(written: str) -> list[Decimal]:
    known = _vocabulary()
    some, more, point = (known.signs[name] for name in ("some", "more", "point"))
    if some in written:
        bounds = {value: digit for digit, value in known.digits.items() if value in (2, 9)}
        return [value for digit in bounds.values() for value in _from_han(written.replace(some, digit))]
    if more in written:
        return [value * factor for value in _from_han(written.replace(more, "")) for factor in (1, 2)]
    if point in written:
        whole, _, rest = written.partition(point)
        digits = "".join(str(known.digits[character]) for character in rest if character in known.digits)
        scale = known.units.get(rest[-1:], 1)
        return [(value + Decimal(f"0.{digits}")) * scale for value in _from_han(whole)]
    if all(character in known.digits for character in written):
        return [Decimal("".join(str(known.digits[character]) for character in written) or 0)]
    if len(written) > 2 and all(known.digits.get(character) for character in written[:2]):
        # Two digits in a row offer a choice: two or three hundred.
        return [_add_up_han(digit + written[2:]) for digit in written[:2]]
    return [_add_up_han(written)]


def _add_up_han(written: str) -> Decimal:
    known = _vocabulary()
    total = section = digit = Decimal(0)
    last_unit = 1
    for piece in re.findall(r"\d+(?:\.\d+)?|\S", written):
        unit = known.units.get(piece)
        if unit is None:
            digit = Decimal(known.digits.get(piece, piece))
            last_unit = last_unit if digit else 1
        elif unit >= 10**4:
            total, section, digit = total + (section + digit or 1) * unit, Decimal(0), Decimal(0)
        else:
            section, digit = section + (digit or 1) * unit, Decimal(0)
        last_unit = unit or last_unit
    # A last digit takes the next unit down: "two hundred five" is 250.
    return total + section + (digit * (last_unit // 10) if digit < 10 and last_unit > 10 else digit)
