"""Rows of a CSV or TSV file, with their real line numbers."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from infra.tabular.columns import MAX_HEADER_ROW
from infra.tabular.rows import BadRow, UnreadableFile

_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\x1f"
_MAX_CELL_LENGTH = 2**31 - 1
_QUOTE_FIX = 'put the cell in quotes and double each quote inside it ("")'
_CODE = re.compile(r"[^\s\"]{1,80}")


@dataclass(frozen=True)
class Row:
    line: int
    cells: Sequence[object]
    raw: str


def read_rows(file: str, text: str, score: Callable[[Sequence[object]], int]) -> list[Row | BadRow]:
    """The header, which is the early line that scores best, and all after it. Empty if none scores."""
    # The module's default is shorter than the longest ticket. The file's size is already bounded.
    csv.field_size_limit(_MAX_CELL_LENGTH)
    lines = io.StringIO(text, newline=None).readlines()
    early = islice(
        (index for index, line in enumerate(lines) if line.strip(_SEPARATORS + " \n")), MAX_HEADER_ROW
    )
    best, start, separator = 0, 0, ","
    for index in early:
        for candidate in (_NO_SEPARATOR, *_SEPARATORS):
            if candidate == _NO_SEPARATOR and any(mark in lines[index] for mark in _SEPARATORS):
                continue
            points = score(_loose_cells(lines[index], candidate))
            if points > best:
                best, start, separator = points, index, candidate
        if best and lines[index].count('"') % 2:
            break  # A cell with line breaks starts here, and its text must never pass for the header.
    return list(_rows(file, lines, start, separator)) if best else []


def _loose_cells(line: str, separator: str) -> list[str]:
    return [cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])]


def _rows(file: str, lines: list[str], start: int, separator: str) -> Iterator[Row | BadRow]:
    # Reading on after a broken row goes over lines again; this keeps the total linear.
    allowance = 20 * sum(map(len, lines)) + 1_000_000
    while start < len(lines):
        rest = (lines[index] for index in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            cells = next(reader)
        except csv.Error:
            allowance -= sum(map(len, lines[start : start + reader.line_num]))
            if allowance < 0:
                raise UnreadableFile(f"{file}:{start + 1}: too many stray quotes; {_QUOTE_FIX}") from None
            yield _padded_row(lines[start], start + 1, separator) or BadRow(
                file, start + 1, f"a quote is stray or never closed; {_QUOTE_FIX}", lines[start].rstrip("\n")
            )
            start += 1
            continue
        spanned = lines[start : start + reader.line_num]
        raw = "".join(spanned).rstrip("\n")
        if len(spanned) > 1 and _swallows_rows(cells, spanned, separator):
            # Not split up: if the quotes are meant, a customer's text would become other people's rows.
            cause = f"quotes join lines {start + 1} to {start + len(spanned)}, which look like separate rows"
            yield BadRow(file, start + 1, f"{cause}; remove the stray quote, or use JSON or xlsx", raw)
        else:
            yield Row(start + 1, [cell.rstrip("\0").strip() for cell in cells], raw)
        start += len(spanned)


def _padded_row(line: str, number: int, separator: str) -> Row | None:
    """The row, if its only fault is spaces after closing quotes."""
    mark = re.escape(separator)
    cell = rf' *+(?:"(?:[^"]|"")*+" *+|[^"{mark}\n]*+)'
    if not re.fullmatch(rf"{cell}(?:{mark}{cell})*+\n?", line):
        return None
    return Row(number, _loose_cells(line, separator), line.rstrip("\n"))


def _swallows_rows(cells: list[str], lines: list[str], separator: str) -> bool:
    """Two stray quotes make valid CSV. They show as lines that each have the cells of a whole row."""
    shapes = {index: shape for index, cell in enumerate(cells) if (shape := _shape(cell))}
    parts = [line.split(separator) for line in lines if line.strip()]
    if not shapes:
        return len(cells) > 2 and len(parts) > 1 and all(len(part) == len(cells) for part in parts)

    def is_row(part: list[str]) -> bool:
        extra = len(part) - len(cells)
        return extra >= 0 and all(
            not part[index].strip() or shape in (_shape(part[index]), _shape(part[index + extra]))
            for index, shape in shapes.items()
        )

    return sum(map(is_row, parts)) > 1


def _shape(cell: str) -> str:
    """What an address, id, number or date has in common with the rest of its column. Empty for prose."""
    cell = cell.strip().strip('"')
    if not _CODE.fullmatch(cell):
        return ""
    if "@" in cell:
        return "@"
    if not any(character.isdigit() for character in cell):
        return ""
    return "9" if cell[0].isdigit() else cell[0] + "9"
