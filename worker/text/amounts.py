"""Finds the sums of money in a sentence. What each is for is decided with the request."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal

from worker.languages import phrases
from worker.text.currencies import currency_after, currency_before
from worker.text.numerals import Number, numbers
from worker.text.phrase_matching import says
from worker.text.plain import lower

_CEILING = Decimal(10**12 - 1)
_REACH = 45
# Long runs, leading zeros and dotted triples are ids, phone numbers, dates and versions.
_NOT_A_SUM = re.compile(r"\d{7}|^0\d|\.\d\d?\.|\dmm?$|^20[2-3]\d$")
_PRICE = re.compile(r"[\d,]+\.\d\d")
_GLUED = re.compile(r"[a-wyz_#]$|(?<![\d ])x$|^x$")


@dataclass(frozen=True)
class Sum:
    start: int
    end: int
    values: tuple[Decimal, ...]
    currencies: tuple[str, ...] = ()


def find_sums(text: str, any_number: bool = False) -> list[Sum]:
    """The sums in plain text whose order ids are blanked out. With `any_number`, none needs a cue."""
    low = lower(text)
    sums: list[Sum] = []
    previous: Sum | None = None
    for number in numbers(low):
        last = sums[-1] if sums else None
        if last and number.start < last.end:
            continue
        found = _with_currency(number, low, text, last.end if last else 0)
        found = found or _without_currency(number, low, last, any_number)
        if found and previous and previous is not last:
            found = _times_count(found, previous, low)
        this = found or Sum(number.start, number.end, number.values)
        if previous and (found or previous is last) and _is_range(previous, this, low):
            currencies = previous.currencies or this.currencies
            found = Sum(previous.start, this.end, previous.values + this.values, currencies)
            sums = sums[:-1] if previous is last else sums
        if found:
            sums.append(found)
        previous = found or this
    return [
        replace(found, values=tuple(sorted({min(value, _CEILING) for value in found.values})))
        for found in sums
        if max(found.values)
    ]


def _times_count(price: Sum, count: Sum, low: str) -> Sum:
    """The total, if the words are those of "3 seats at $80 each"."""
    between = low[count.end : price.start][:_REACH]
    each = phrases("amounts.each").match(low[price.end : price.end + _REACH])
    if not (
        phrases("amounts.times").match(between) or (each and phrases("amounts.priced_at").match(between))
    ):
        return price
    totals = tuple(units * value for units in count.values for value in price.values)
    return Sum(count.start, price.end + (each.end() if each else 0), totals, price.currencies)


def _is_range(first: Sum, second: Sum, low: str) -> bool:
    between = low[first.end : second.start][:_REACH]
    rises = len(first.values) <= 2 and second.values[0] > first.values[-1]
    return rises and bool(phrases("amounts.range").match(between))


def _with_currency(number: Number, low: str, text: str, floor: int) -> Sum | None:
    leading, start = currency_before(low, text, number.start)
    if start < floor:
        leading, start = (), number.start
    trailing, end = currency_after(low, text, number.end)
    values = number.values
    if not trailing and phrases("amounts.or_so").match(low[end : end + 1]):
        trailing, end = currency_after(low, text, number.end + 1)
        values, end = ((*values, values[-1] + 1), end) if trailing else (values, number.end)
    if not leading and not trailing:
        cents = phrases("amounts.cents").match(low[end : end + _REACH])
        return Sum(start, end + cents.end(), tuple(value / 100 for value in values)) if cents else None
    if not leading and (phrases("amounts.idiom").match(low[start:end]) or _is_glued(low, start)):
        return None
    if len(leading) == 1 and not set(leading) & set(trailing):
        trailing, end = (), number.end
    change, end = _small_change(low, end)
    currencies = min(filter(None, (leading, trailing)), key=len)
    again, further = currency_after(low, text, end)
    if trailing and again and not low[end].isascii():
        # Chinese can name the unit and then the currency.
        currencies, end = again, further
    return Sum(start, end, tuple(value + change for value in values), currencies)


def _is_glued(low: str, start: int) -> bool:
    """As in "X200 EUR", which names a model."""
    before = low[max(0, start - _REACH) : start]
    return bool(_GLUED.search(before)) and not says("amounts.money_before", before)


def _small_change(low: str, end: int) -> tuple[Decimal, int]:
    after = low[end : end + _REACH]
    number = next(numbers(after), None)
    if number and phrases("amounts.and_cents").match(after):
        if cents := phrases("amounts.cents").match(after[number.end :]):
            return number.values[0] / 100, end + number.end + cents.end()
    elif number and (tenths := phrases("amounts.tenths").match(low, end)):
        return number.values[0] / 10, tenths.end()
    return Decimal(0), end


def _without_currency(number: Number, low: str, last: Sum | None, any_number: bool) -> Sum | None:
    written = low[number.start : number.end]
    before, after = low[max(0, number.start - _REACH) : number.start], low[number.end : number.end + _REACH]
    if not phrases("amounts.free_end").match(after) or _is_glued(low, number.start):
        return None
    if _NOT_A_SUM.search(written) or phrases("amounts.idiom").match(written):
        return None
    found = Sum(number.start, number.end, number.values)
    # "Refund 2" counts items.
    if number.values[-1] < 10 and "." not in written and not (any_number and written.isdigit()):
        return None
    if last and phrases("amounts.joins_sums").match(low[last.end : number.start][:_REACH]):
        return replace(found, currencies=last.currencies)
    if says("amounts.before_count", before) and written.isdigit():
        return None
    if any_number or says("amounts.money_before", before) or phrases("amounts.money_after").match(after):
        return found
    return found if _PRICE.fullmatch(written) and not says("amounts.not_money_before", before) else None
