"""Numbers in digits, English words and Chinese characters, with every value that each could mean."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise
from typing import Literal, NamedTuple

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {
    **{word: value for value, word in enumerate(f"{_SMALL} sixteen seventeen eighteen nineteen".split())},
    **{word: 20 + 10 * place for place, word in enumerate(_TENS.split())},
    "fourty": 40,
}
_SCALES = {
    "hundred": 100,
    **dict.fromkeys(("k", "thousand", "grand"), 1000),
    **dict.fromkeys(("w",), 10**4),
    **dict.fromkeys(("lakh", "lakhs"), 10**5),
    **dict.fromkeys(("m", "mm", "mil", "million"), 10**6),
    **dict.fromkeys(("bn", "billion"), 10**9),
}
_VAGUE: dict[str, tuple[int | Decimal, ...]] = {
    "couple": (2, 3),
    "few": (2, 5),
    "several": (3, 9),
    "half": (Decimal("0.5"),),
}
_HAN_DIGITS = {
    character: value
    for value, forms in enumerate(
        ["零〇", "一壹", "二两兩贰貳", "三叁參", "四肆", "五伍", "六陆陸", "七柒", "八捌", "九玖"]
    )
    for character in forms
}
_HAN_UNITS = {
    "十": 10,
    "拾": 10,
    "百": 100,
    "佰": 100,
    "千": 1000,
    "仟": 1000,
    "万": 10**4,
    "萬": 10**4,
    "亿": 10**8,
}

_DIGIT, _UNIT = "".join(_HAN_DIGITS) + "几", "".join(_HAN_UNITS)
_WORD = "|".join(sorted(_WORDS, key=len, reverse=True))
_BIG = "hundred|thousand|grand(?! total)|million|billion|lakhs?"
_NUMBER = re.compile(
    rf"(?P<han>(?:[{_DIGIT}{_UNIT}]|\d{{1,9}}+(?:\.\d{{1,4}})? ?(?=[{_UNIT}]))"
    rf"(?:[{_DIGIT}{_UNIT}]|点(?=[{_DIGIT}])|多(?=[{_UNIT}])|\d{{1,4}}+(?![.,]\d)){{0,20}})"
    r"|(?P<digits>(?:\d{1,3}(?: \d{3}(?!\d)){1,3}|\d++|(?<=[$€£¥])\.\d++)(?:[.,']\d++)*+)"
    rf"(?:(?P<scale>k|mm?|w|bn| ?(?:{_BIG}|mil)| k)(?![a-z]))?"
    rf"|(?<![a-z])(?P<words>(?:{_WORD}|(?:(?:half a|a couple(?: of)?|a few|couple|few|several|a) )?"
    rf"(?:{_BIG}))"
    rf"(?![a-z])(?:(?:[ -]|(?<=[dn]),?[ -](?:and|&)[ -]|(?<=sand), | point )(?:{_WORD}|{_BIG})"
    rf"(?![a-z])){{0,14}})"
)
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:([.,' ])\d{3})(?:\1\d{3})*|[1-9]\d?(?:,\d\d)+,\d{3}")
_LONGEST = 24


class Number(NamedTuple):
    start: int
    end: int
    values: tuple[Decimal, ...]
    kind: Literal["digits", "words", "han"]


def numbers(low: str) -> Iterator[Number]:
    """Each number in lower-case text."""
    for found in _NUMBER.finditer(low):
        kind: Literal["digits", "words", "han"]
        if found["digits"]:
            scale = _SCALES[found["scale"].strip()] if found["scale"] else 1
            kind, values = "digits", [value * scale for value in _from_digits(found["digits"])]
            if scale > 1 and re.fullmatch(r"\d+\.\d{3}", found["digits"]):
                values = values[:1]
        elif found["words"]:
            kind, values = "words", _from_words(re.findall("[a-z]+", found["words"]))
        else:
            kind, values = "han", _from_han(found["han"])
        if values:
            yield Number(found.start(), found.end(), tuple(sorted(set(values))), kind)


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
    words = [word for word in words if word not in ("a", "and", "of")]
    if words[0] in _VAGUE:
        return [Decimal(count) * value for count in _VAGUE[words[0]] for value in _from_words(words[1:])]
    if "point" in words:
        at = words.index("point")
        digits = "".join(str(_WORDS[word]) for word in words[at:] if word in _WORDS)
        scale = max(_SCALES.get(word, 1) for word in words[at:])
        return [(value + Decimal(f"0.{digits}")) * scale for value in _from_words(words[:at])]
    for at, (first, second) in enumerate(pairwise(words), 1):
        # "Two fifty" is 2.50 or 250.
        if first in _WORDS and _WORDS.get(second, 0) >= 10:
            hundreds = _add_up(words[:at]) * 100 + _add_up(words[at:])
            return [hundreds / 100, hundreds]
    return [_add_up(words)]


def _add_up(words: list[str]) -> Decimal:
    total = group = 0
    for word in words:
        if word in _WORDS:
            group += _WORDS[word]
        elif word == "hundred":
            group = (group or 1) * 100
        elif total and not group:
            total *= _SCALES[word]
        else:
            total, group = total + (group or 1) * _SCALES[word], 0
    return Decimal(total + group)


def _from_han(written: str) -> list[Decimal]:
    if "几" in written:
        return [value for digit in "二九" for value in _from_han(written.replace("几", digit))]
    if "多" in written:
        return [value * factor for value in _from_han(written.replace("多", "")) for factor in (1, 2)]
    if "点" in written:
        whole, _, rest = written.partition("点")
        digits = "".join(str(_HAN_DIGITS[character]) for character in rest if character in _HAN_DIGITS)
        scale = _HAN_UNITS.get(rest[-1:], 1)
        return [(value + Decimal(f"0.{digits}")) * scale for value in _from_han(whole)]
    if all(character in _HAN_DIGITS for character in written):
        return [Decimal("".join(str(_HAN_DIGITS[character]) for character in written) or 0)]
    if len(written) > 2 and all(_HAN_DIGITS.get(character) for character in written[:2]):
        # "两三百" is two or three hundred.
        return [_add_up_han(digit + written[2:]) for digit in written[:2]]
    return [_add_up_han(written)]


def _add_up_han(written: str) -> Decimal:
    total = section = digit = Decimal(0)
    last_unit = 1
    for piece in re.findall(r"\d+(?:\.\d+)?|\S", written):
        unit = _HAN_UNITS.get(piece)
        if unit is None:
            digit = Decimal(_HAN_DIGITS.get(piece, piece))
            last_unit = last_unit if digit else 1
        elif unit >= 10**4:
            total, section, digit = total + (section + digit or 1) * unit, Decimal(0), Decimal(0)
        else:
            section, digit = section + (digit or 1) * unit, Decimal(0)
        last_unit = unit or last_unit
    # A last digit takes the next unit down: "两百五" is 250.
    return total + section + (digit * (last_unit // 10) if digit < 10 and last_unit > 10 else digit)
