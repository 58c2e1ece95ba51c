"""Dates as people and spreadsheets write them."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta, timezone
from decimal import Decimal

from infra.errors import Invalid
from infra.tabular.columns import shown

_MONTH_NAMES = (
    "january januar janvier enero",
    "february februar février febrero",
    "march märz mrz mars marzo",
    "april avril abril",
    "may mai mayo",
    "june juni juin junio",
    "july juli juillet julio",
    "august août agosto",
    "september septembre septiembre",
    "october oktober octobre octubre",
    "november novembre noviembre",
    "december dezember décembre diciembre",
)
# CST, IST and BST are left out: each names several zones.
_ZONE_HOURS = {"z": 0, "ut": 0, "utc": 0, "gmt": 0, "cet": 1, "cest": 2, "eet": 2, "eest": 3, "jst": 9}
_ZONE_HOURS |= {"est": -5, "edt": -4, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7, "sgt": 8, "hkt": 8}
_CLOCK = re.compile(
    r"(?:(?<=\d)t|(?<![\d:]))(?P<half>[上下]午)? ?(?P<hour>\d\d?):(?P<minute>\d\d)"
    r"(?::(?P<second>\d\d)(?:[.,](?P<fraction>\d+))?)? ?(?:(?P<meridiem>[ap])\.?m\b\.?)?"
    r" ?(?P<zone>(?!at\b)[a-z]{1,4}\b)? ?(?:(?P<sign>[+-])(?P<hours>\d\d?)(?::?(?P<minutes>\d\d))?(?!\d))?"
    r"(?: ?\([a-z ]+\))?"
)
_FILLER = re.compile(r"\b(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?|at|of|de)\b")
_PART = re.compile(r"\d+|[^\W\d_]+")
_SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
_MAX_LENGTH = 80


class Dates:
    """Reads the dates of one file. What 03/04 means follows from the others, else from `day_first`."""

    def __init__(self, values: Iterable[object], day_first: bool | None = None) -> None:
        orders = set()
        for value in values:
            if isinstance(value, str) and len(value) <= _MAX_LENGTH and not value[:4].isdigit():
                parts = _split(value)[0]
                if _is_year_last(parts) and (int(parts[0]) > 12) != (int(parts[1]) > 12):
                    orders.add(int(parts[0]) > 12)
        self.day_first = orders.pop() if len(orders) == 1 else day_first

    def read(self, field: str, value: object) -> datetime:
        """UTC unless the value names a zone. Raises ValueError with the field, the value and the fix."""
        try:
            moment = self._read(value)
        except _Ambiguous:
            raise ValueError(
                f"{field}: {shown(value)} can be read day first or month first; "
                "pass --day-first or --month-first, or write it as YYYY-MM-DD"
            ) from None
        except (ValueError, ArithmeticError, OSError):
            raise ValueError(
                f"{field}: {shown(value)} is not a date we can read; "
                "write it like 2026-07-31 or 2026-07-31 14:05 +02:00"
            ) from None
        return moment if moment.tzinfo else moment.replace(tzinfo=UTC)

    def _read(self, value: object) -> datetime:
        if isinstance(value, datetime):
            return value
        if isinstance(value, date):
            return datetime.combine(value, time())
        text = str(value).strip().removeprefix("'")
        if len(text) > _MAX_LENGTH or not isinstance(value, str | int | Decimal):
            raise ValueError
        if re.fullmatch(r"\d+([.,]\d+)?", text):
            return _from_number(text)
        try:
            return datetime.fromisoformat(text)
        except ValueError:
            parts, clock = _split(text)
        return datetime.combine(self._day(parts), _time(clock) if clock else time())

    def _day(self, parts: list[str]) -> date:
        words = [part for part in parts if not part.isdigit()]
        if len(parts) != 3 or len(words) > 1:
            raise ValueError
        if words:
            first, second = (part for part in parts if part.isdigit())
            year, day = (first, second) if len(first) == 4 else (second, first)
            return date(_year(year), _month(words[0]), int(day))
        if not _is_year_last(parts):
            return date(*map(int, parts))
        one, two = int(parts[0]), int(parts[1])
        day_first = self.day_first if max(one, two) <= 12 else one > 12
        if day_first is None and one != two:
            raise _Ambiguous
        return date(_year(parts[2]), two, one) if day_first else date(_year(parts[2]), one, two)


class _Ambiguous(Invalid):
    pass


def _split(text: str) -> tuple[list[str], re.Match[str] | None]:
    text = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    clock = _CLOCK.search(text)
    if clock:
        text = f"{text[: clock.start()]} {text[clock.end() :]}"
    text = re.sub(r"[年月日]|(?<=\d)(st|nd|rd|th)\b", " ", _FILLER.sub(" ", text))
    return _PART.findall(text), clock


def _is_year_last(parts: list[str]) -> bool:
    return len(parts) == 3 and all(part.isdecimal() for part in parts) and len(parts[0]) <= 2


def _year(digits: str) -> int:
    if len(digits) == 2:
        return int(digits) + (2000 if int(digits) < 70 else 1900)
    if len(digits) != 4:
        raise ValueError
    return int(digits)


def _month(word: str) -> int:
    [month] = [
        number
        for number, names in enumerate(_MONTH_NAMES, start=1)
        if len(word) >= 3 and any(name.startswith(word) for name in names.split())
    ]
    return month


def _time(clock: re.Match[str]) -> time:
    hour = int(clock["hour"])
    if half := clock["meridiem"] or clock["half"]:
        afternoon = half in ("p", "下午")
        if hour > 12 and not afternoon:
            raise ValueError
        hour = hour % 12 + 12 * afternoon
    if clock["sign"]:
        offset = timedelta(hours=int(clock["hours"]), minutes=int(clock["minutes"] or 0))
        offset = -offset if clock["sign"] == "-" else offset
    elif (zone := clock["zone"] or "utc") in _ZONE_HOURS:
        offset = timedelta(hours=_ZONE_HOURS[zone])
    else:
        raise ValueError
    microsecond = int((clock["fraction"] or "0")[:6].ljust(6, "0"))
    return time(hour, int(clock["minute"]), int(clock["second"] or 0), microsecond, timezone(offset))


def _from_number(text: str) -> datetime:
    """The ranges do not overlap: spreadsheet days, YYYYMMDD, Unix seconds, Unix milliseconds."""
    number = float(text.replace(",", "."))
    if 30_000 <= number < 80_000:
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(number * 86_400))
    if len(text) in (8, 14) and text.isdigit():
        return datetime.strptime(text.ljust(14, "0") + "Z", "%Y%m%d%H%M%S%z")
    for scale in (1, 1000):
        if 5e8 <= number / scale < 5e9:
            return datetime.fromtimestamp(number / scale, UTC)
    raise ValueError
