"""Objects of a JSON or JSON Lines file, with their real line numbers."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from typing import Any

from infra.tabular.columns import Record, name_key, shown
from infra.tabular.rows import BadRow, UnreadableFile

MAX_DEPTH = 32
_SPACE = re.compile(r"[\s\ufeff]*")
_FAULTS = (ValueError, RecursionError, ArithmeticError)


class _Doubled(dict[str, object]):
    """An object that gives one key two values."""

    key: str


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    values = dict(pairs)
    for key, value in pairs:
        if values[key] is not value and values[key] != value:
            doubled = _Doubled(values)
            doubled.key = key
            return doubled
    return values


_DECODER = json.JSONDecoder(
    parse_float=Decimal,
    parse_constant=lambda word: None if word == "NaN" else word,
    object_pairs_hook=_object,
)


def read_objects(
    file: str, text: str, wrapper: str, score: Callable[[Sequence[object]], int]
) -> list[Record | BadRow]:
    """Read one object, an array, an array under the key `wrapper`, or any of these on each line."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    found: list[Record | BadRow] = []
    try:
        for record in _Document(file, text, 1, wrapper, score).records():
            found.append(record)  # What came before a fault is kept.
    except _FAULTS as error:
        lines = text.split("\n")
        if _is_json_lines(file, lines):
            return list(_by_line(file, lines, wrapper, score))
        line = getattr(error, "lineno", found[-1].line if found else 1)
        if not found:
            raise UnreadableFile(f"{file}:{line}: {_cause(error)}") from None
        rest = "\n".join(lines[line - 1 :])
        found.append(BadRow(file, line, f"{_cause(error)}; nothing from here on was read", rest))
    return found


def _is_json_lines(file: str, lines: list[str]) -> bool:
    filled = [line.strip() for line in lines if line.strip()]
    if filled[0] == "{" or (filled[0].endswith("[") and filled[0].count("[") == 1):
        return False
    whole = sum(line.startswith("{") and line.endswith("}") for line in filled)
    return file.lower().endswith((".jsonl", ".ndjson")) or whole * 2 >= len(filled)


def _by_line(
    file: str, lines: list[str], wrapper: str, score: Callable[[Sequence[object]], int]
) -> Iterator[Record | BadRow]:
    for number, line in enumerate(lines, start=1):
        try:
            yield from list(
                _Document(file, line.rstrip().removesuffix(","), number, wrapper, score).records()
            )
        except _FAULTS as error:
            yield BadRow(file, number, _cause(error), line)


def _cause(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"not valid JSON: {error.msg.removesuffix(' at')} at column {error.colno}"
    if isinstance(error, RecursionError):
        return f"nested more than {MAX_DEPTH} levels deep"
    return "a number is too large to read"


def _fault(value: object, depth: int = 0) -> str | None:
    if isinstance(value, _Doubled):
        return f"the key {shown(value.key)} has two different values"
    if not isinstance(value, dict | list):
        return None
    if depth >= MAX_DEPTH:
        return f"nested more than {MAX_DEPTH} levels deep"
    children = value.values() if isinstance(value, dict) else value
    return next(filter(None, (_fault(child, depth + 1) for child in children)), None)


class _Document:
    """Steps through the outer containers itself, since `json` does not say where a value stood."""

    def __init__(
        self, file: str, text: str, line: int, wrapper: str, score: Callable[[Sequence[object]], int]
    ) -> None:
        self._file, self._text, self._line, self._score = file, text, line, score
        self._wrappers = (wrapper, "data", "results", "records", "rows")
        self._at = self._counted = 0

    def records(self) -> Iterator[Record | BadRow]:
        while mark := self._peek():
            if mark == "[":
                yield from self._array()
                continue
            start = self._at
            value = self._value()
            if key := self._wrapper_key(value):
                end, self._at = self._at, start + 1
                self._find(key)
                yield from self._array()
                self._at = end
            else:
                yield self._record(value, start)

    def _wrapper_key(self, value: object) -> str | None:
        if not isinstance(value, dict) or isinstance(value, _Doubled):
            return None
        lists = {name_key(key): key for key, item in value.items() if isinstance(item, list)}
        if self._score([key for key in value if name_key(key) not in lists]):
            return None
        return next((lists[name] for name in self._wrappers if name in lists), None)

    def _find(self, key: str) -> None:
        while True:
            name = self._value()
            self._take(":")
            if name == key:
                return
            self._value()
            self._take(",")

    def _array(self) -> Iterator[Record | BadRow]:
        self._take("[")
        while self._peek() != "]":
            start = self._at
            yield self._record(self._value(), start)
            if self._peek() != "]":
                self._take(",")
        self._take("]")

    def _record(self, value: object, start: int) -> Record | BadRow:
        self._line += self._text.count("\n", self._counted, start)
        self._counted = start
        raw = self._text[start : self._at]
        if not isinstance(value, dict):
            return BadRow(self._file, self._line, f"expected an object in braces, found {shown(raw)}", raw)
        if fault := _fault(value):
            return BadRow(self._file, self._line, fault, raw)
        return Record(self._file, self._line, value, raw)

    def _peek(self) -> str:
        space = _SPACE.match(self._text, self._at)
        self._at = space.end() if space else self._at
        return self._text[self._at : self._at + 1]

    def _take(self, mark: str) -> None:
        if self._peek() != mark:
            raise json.JSONDecodeError(f"Expecting {mark!r}", self._text, self._at)
        self._at += 1

    def _value(self) -> Any:
        self._peek()
        value, self._at = _DECODER.raw_decode(self._text, self._at)
        return value
