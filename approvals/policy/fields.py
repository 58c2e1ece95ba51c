"""The fields of a policy form, and the reading of what was typed into them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from infra.contracts.fields import storable

_MOST_DIGITS = 9


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    value: str | Sequence[str] = ""
    """What the file says. Several values are for `boxes`."""
    kind: Literal["line", "short", "time", "lines", "file", "choice", "boxes"] = "line"
    hint: str = ""
    options: Mapping[str, str] = field(default_factory=dict)
    key: tuple[str, ...] | None = None
    """A mistake at this place in the file, or under it, is shown here."""

    @property
    def values(self) -> list[str]:
        return [self.value] if isinstance(self.value, str) else list(self.value)


@dataclass(frozen=True)
class Group:
    title: str
    rows: Sequence[Sequence[Field]]
    hint: str = ""
    is_folded: bool = False

    def was_used(self, typed: "Typed", errors: Collection[str]) -> bool:
        fields = [field for row in self.rows for field in row]
        return any(f.name in errors or typed.picked(f.name) != [*filter(None, f.values)] for f in fields)


class Typed:
    """Each reader notes what is wrong under the field's name, and returns None for that or for a blank."""

    def __init__(self, given: Mapping[str, Sequence[str]]) -> None:
        self._given = given
        self.errors: dict[str, str] = {}

    def picked(self, name: str) -> list[str]:
        return [str(storable(each)).replace("\r\n", "\n") for each in self._given.get(name, ()) if each]

    def text(self, name: str) -> str | None:
        return "".join(self.picked(name)[:1]).strip() or None

    def lines(self, name: str, commas: bool = False) -> list[str]:
        text = self.text(name) or ""
        lines = (text.replace(",", "\n") if commas else text).splitlines()
        return list(dict.fromkeys(filter(None, map(str.strip, lines))))

    def whole(self, name: str, *, needed: bool = False) -> int | None:
        text = self.text(name) or ""
        if text.removeprefix("-").isdecimal() and len(text) <= _MOST_DIGITS:
            return int(text)
        if text or needed:
            self.errors[name] = "write a whole number, such as 30"
        return None


def at(values: Any, *key: str | int) -> Any:
    """None where a file has nothing, or something of another shape."""
    for step in key:
        if isinstance(values, dict):
            values = values.get(step)
        else:
            is_there = isinstance(values, list) and isinstance(step, int) and step < len(values)
            values = values[step] if is_there else None
    return values


def text_at(values: Any, *key: str | int) -> str:
    return found.strip() if isinstance(found := at(values, *key), str) else ""


def list_at(values: Any, *key: str | int) -> list[str]:
    """A file may give one value for a list of one."""
    found = at(values, *key)
    return [
        each for each in (found if isinstance(found, list) else [found]) if each and isinstance(each, str)
    ]


def mapping_at(values: Any, *key: str | int) -> dict[str, Any]:
    return found if isinstance(found := at(values, *key), dict) else {}


def flag_at(values: Any, *key: str | int) -> list[str]:
    """The value of a single box."""
    return ["yes"] if text_at(values, *key).lower() in ("true", "yes", "on", "1", "t", "y") else []
