"""Amounts of money as people and spreadsheets write them. A doubtful one is refused."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Context, Decimal

from infra.contracts.money import decimals, from_minor, to_minor
from infra.tabular.columns import shown

_SIGNS = {
    "$": "USD CAD AUD NZD SGD HKD MXN TWD ARS CLP COP BRL",
    "¥": "CNY JPY",
    "kr": "SEK NOK DKK ISK",
    "fr": "CHF",
    "€": "EUR",
    "£": "GBP",
    "₹": "INR",
    "₩": "KRW",
    "₪": "ILS",
    "₺": "TRY",
    "₫": "VND",
    "฿": "THB",
    "us$": "USD",
    "c$": "CAD",
    "ca$": "CAD",
    "a$": "AUD",
    "au$": "AUD",
    "nz$": "NZD",
    "s$": "SGD",
    "hk$": "HKD",
    "r$": "BRL",
    "mx$": "MXN",
    "nt$": "TWD",
    "cn¥": "CNY",
    "jp¥": "JPY",
    "元": "CNY",
    "rmb": "CNY",
    "円": "JPY",
    "zł": "PLN",
    "kč": "CZK",
}
_WRITTEN = re.compile(r"(?P<before>[^\d.,]*|[A-Za-z]+\. ?)(?P<number>[.,]?\d(?:[\d.,' ]*\d)?)(?P<after>\D*)")
_NUMBERS = {
    mark: re.compile(
        rf"(?P<whole>\d*|[1-9]\d{{0,2}}(?P<group>[{group}' ])(?:\d{{3}}(?P=group))*\d{{3}}{lakhs})"
        rf"(?:[{mark}](?P<fraction>\d+))?"
    )
    for mark, group, lakhs in ((".", ",", r"|[1-9]\d?(?:,\d\d)+,\d{3}"), (",", ".", ""))
}
_MAX_LENGTH = 60


def sign_currencies(sign: str) -> list[str]:
    """The currencies that a sign or code can stand for; empty if it is neither."""
    sign = unicodedata.normalize("NFKC", sign).strip().rstrip(".").lower()
    if sign in _SIGNS:
        return _SIGNS[sign].split()
    return [sign.upper()] if re.fullmatch("[a-z]{3}", sign) else []


def written_signs(value: object) -> list[str]:
    """The currency signs and codes around an amount."""
    written = _written(value)
    if not written:
        return []
    return [sign for side in (written["before"], written["after"]) for sign in side.split()]


class Amounts:
    """Reads the amounts of one file. What 1,200 means follows from how the others are written."""

    def __init__(self, values: Iterable[object]) -> None:
        self._marks: set[str] = set()
        self._three_places = False
        for value in values:
            readings = _readings(written["number"]) if (written := _written(value)) else {}
            if len(readings) == 1:
                [(mark, number)] = readings.items()
                self._marks.add(mark)
                self._three_places |= number.as_tuple().exponent == -3

    def read(self, field: str, value: object, currency: str) -> Decimal:
        """With the currency's decimals. Raises ValueError with the field, the value and the fix."""
        try:
            number = self._number(value, currency)
            if number < 0:
                raise ValueError("is negative; write the amount without a sign")
            if number and not -20 < number.adjusted() < 12:
                raise ValueError("is out of range")
            try:
                # Digits past the fifteenth are the noise of a program that kept money in a float.
                return from_minor(to_minor(Context(prec=15).plus(number), currency), currency)
            except ValueError:
                raise ValueError(
                    f"has more than the {decimals(currency)} decimals of {currency}; round it"
                ) from None
        except ValueError as error:
            raise ValueError(f"{field}: {shown(value)} {error}") from None

    def _number(self, value: object, currency: str) -> Decimal:
        if isinstance(value, int | Decimal) and not isinstance(value, bool) and Decimal(value).is_finite():
            return Decimal(value)
        if isinstance(value, str) and re.fullmatch(r"\d(\.\d+)?[eE][+-]?\d{1,2}", value):
            if int(Decimal(value).as_tuple().exponent) <= -decimals(currency):
                return Decimal(value)
            raise ValueError("may have lost digits in a spreadsheet; format the column as a number")
        written = _written(value)
        if not written or not (readings := _readings(written["number"])):
            raise ValueError("is not an amount; write it like 1234.50")
        signs = written_signs(value)
        for sign in signs:
            if re.search("[-−–(]", sign):
                raise ValueError("is negative; write the amount without a sign")
            if not sign_currencies(sign):
                raise ValueError("is not an amount; write it like 1234.50")
            if currency not in sign_currencies(sign):
                raise ValueError(f"is not in the order's currency, {currency}; correct one of them")
        if len(set(readings.values())) == 1:
            return next(iter(readings.values()))
        if mark := self._decimal_mark(written["number"][-4], written["before"].strip(), currency):
            return readings[mark]
        small, large = sorted(readings.values())
        raise ValueError(f"can mean {large} or {small.normalize():f}; write it like {large}.00")

    def _decimal_mark(self, separator: str, sign: str, currency: str) -> str | None:
        """For a number with one separator, and three digits after it."""
        if len(self._marks) > 1:
            return None
        if self._marks == {separator}:
            # Among amounts such as 19.90, a lone 1.200 is as likely a thousand typed by another hand.
            return separator if self._three_places or decimals(currency) == 3 else None
        if self._marks:
            return next(iter(self._marks))
        if decimals(currency) == 3:
            return "." if separator == "." else None
        return "." if separator == "," and (decimals(currency) == 0 or sign in ("$", "£", "¥")) else None


def _written(value: object) -> re.Match[str] | None:
    if not isinstance(value, str) or len(value) > _MAX_LENGTH or re.search("[²³¹⁰-₟①-⓿]", value):
        return None
    text = unicodedata.normalize("NFKC", value).replace("’", "'").strip().removeprefix("'").removeprefix("+")
    return _WRITTEN.fullmatch(re.sub(r"(?<=\d)[.,][-–]{1,2}(?!\d)", "", text))


def _readings(number: str) -> dict[str, Decimal]:
    """What the digits mean under each decimal mark that fits them."""
    return {
        mark: Decimal(re.sub(r"\D", "", match["whole"]) + "." + (match["fraction"] or ""))
        for mark, pattern in _NUMBERS.items()
        if (match := pattern.fullmatch(number))
    }
