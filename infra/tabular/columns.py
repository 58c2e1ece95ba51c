"""Matching the names that people give their columns to our fields."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache

MAX_HEADER_ROW = 50
_MAX_NAME_LENGTH = 80
# Only notes that change no value are dropped: "Total (cents)" is not "Total".
_NOTE = re.compile(r"[(\[]\s*(UTC|GMT|[A-Z]{3}|[$€£¥])\s*[)\]]\s*$")
_PLACEHOLDERS = frozenset(("", "-", "--", "–", "—", "n/a", "na", "null", "none", "nan", "nat", "\\n"))


@dataclass(frozen=True)
class Record:
    """One row or JSON object, under the file's own names. Numbers are int or Decimal, never float."""

    file: str
    line: int
    values: dict[str, object]
    raw: str


def name_key(name: str) -> str:
    """`Order ID`, `order_id` and `orderId` share one key."""
    return _name_key(name) if len(name) <= _MAX_NAME_LENGTH else ""


@lru_cache(maxsize=4096)
def _name_key(name: str) -> str:
    return re.sub(r"[\W_]+", "", _NOTE.sub("", unicodedata.normalize("NFKC", name)).casefold())


def name_note(name: str) -> str:
    """The `EUR` of `Total (EUR)`."""
    note = _NOTE.search(unicodedata.normalize("NFKC", name))
    return note[1] if note else ""


def is_blank(value: object) -> bool:
    """Empty, or a placeholder such as N/A. Not for free text, where "none" is a word."""
    return value is None or (isinstance(value, str) and value.strip().lower() in _PLACEHOLDERS)


def shown(value: object) -> str:
    """A value as a message quotes it: short, and on one line."""
    text = str(value)
    return repr(text if len(text) <= 40 else text[:40] + "…")


class Columns:
    """Our fields and their other names, comma-separated, best first.

    A table's header is the row that names the `required` fields. A `critical` field is never
    picked from two other names that disagree.
    """

    def __init__(
        self, synonyms: Mapping[str, str], *, required: Iterable[str] = (), critical: Iterable[str] = ()
    ) -> None:
        self.required = tuple(required)
        self.critical = frozenset(critical)
        self._fields = {
            name_key(name): (field, rank)
            for field, names in synonyms.items()
            for rank, name in reversed(list(enumerate([field, *names.split(",")])))
            if name_key(name)
        }

    def field(self, name: str) -> str | None:
        return self._fields.get(name_key(name), (None, 0))[0]

    def score(self, names: Iterable[object]) -> int:
        """How many fields these names give; 0 if a required one is missing."""
        fields = {self.field(name) for name in names if isinstance(name, str)} - {None}
        return len(fields) if fields.issuperset(self.required) else 0

    def match(self, values: Mapping[str, object]) -> dict[str, str]:
        """For each field present, the name that holds it. Raises ValueError where that is in doubt."""
        ranked = sorted(
            (self._fields[key], name) for name in values if (key := name_key(name)) in self._fields
        )
        chosen: dict[str, tuple[int, str]] = {}
        for (field, rank), name in ranked:
            best_rank, best = chosen.setdefault(field, (rank, name))
            if values[name] in (None, "") or values[name] == values[best]:
                continue
            doubtful = field in self.critical and best_rank > 0
            if values[best] in (None, "") and (doubtful or rank == best_rank):
                chosen[field] = (rank, name)
            elif doubtful or rank == best_rank:
                raise ValueError(
                    f"both {shown(best)} and {shown(name)} could be the {field}; "
                    f"give the name {field!r} to the right one only"
                )
        return {field: name for field, (_, name) in chosen.items()}

    def pick(self, values: Mapping[str, object]) -> dict[str, object]:
        """The values that are not blank, under our names."""
        return {
            field: values[name] for field, name in self.match(values).items() if not is_blank(values[name])
        }
