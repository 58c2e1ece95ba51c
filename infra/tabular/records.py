"""From a file of any supported kind to named records."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import zip_longest
from pathlib import Path

from infra.tabular.columns import MAX_HEADER_ROW, Columns, Record, name_key, shown
from infra.tabular.delimited import Row, read_rows
from infra.tabular.objects import read_objects
from infra.tabular.rows import BadRow, UnreadableFile, decode
from infra.tabular.workbook import read_sheets

MAX_FILE_BYTES = 100 * 2**20
MAX_COLUMNS = 1_000
_OTHER_KINDS = {
    b"\xd0\xcf\x11\xe0": "an old or password-protected Excel file; save it as xlsx or CSV",
    b"\x1f\x8b": "compressed; unpack it first",
    b"%PDF-": "a PDF; export the data as CSV, xlsx or JSON",
}
_JSON_START = re.compile(r"\s*(\{|\[\s*[{\]])")
_TOTALS = re.compile(r"(grand |sub)?totals?:?|sum|合计|总计", re.IGNORECASE)


def read_records(path: Path, layouts: Sequence[Columns], *, wrapper: str) -> list[Record | BadRow]:
    """Every record of the file. Its content decides its kind, and a header must fit one of `layouts`."""
    file = str(path)
    data, score = _read(path), partial(_score, layouts)
    if data.startswith(b"PK\x03\x04"):
        sheets = read_sheets(file, data)
        tables = {}
        for title, rows in sheets.items():
            scores = [score(row.cells) for row in rows[:MAX_HEADER_ROW]]
            if any(scores):
                tables[title] = rows[scores.index(max(scores)) :]
        if not tables:
            raise _no_header(file, layouts[0], next((rows[0].raw for rows in sheets.values() if rows), ""))
        return [
            record
            for title, rows in tables.items()
            for record in _named(f"{file}[{title}]" if len(tables) > 1 else file, rows, layouts, sheet=True)
        ]
    return records_in(path, decode(data), layouts, wrapper)


def records_in(path: Path, text: str, layouts: Sequence[Columns], wrapper: str) -> list[Record | BadRow]:
    """The records in a text that came from `path`."""
    file, score = str(path), partial(_score, layouts)
    text = text.lstrip("\ufeff").rstrip("\x1a")
    if not text.strip():
        raise UnreadableFile(f"{file}: the file is empty")
    named_json = path.suffix.lower() in (".json", ".jsonl", ".ndjson")
    has_objects = "\n{" in text
    if _JSON_START.match(text) or (named_json and has_objects):
        return read_objects(file, text, wrapper, score)
    if table := read_rows(file, text, score):
        return list(_named(file, table, layouts, sheet=False))
    if named_json or has_objects:
        return read_objects(file, text, wrapper, score)
    raise _no_header(file, layouts[0], text.lstrip().partition("\n")[0])


def _score(layouts: Sequence[Columns], names: Sequence[object]) -> int:
    return max(layout.score(names) for layout in layouts) if len(names) <= MAX_COLUMNS else 0


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as stream:
            data = stream.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise UnreadableFile(f"{path}: {error.strerror or error}") from None
    if len(data) > MAX_FILE_BYTES:
        raise UnreadableFile(f"{path}: larger than {MAX_FILE_BYTES >> 20} MB; split it")
    for start, kind in _OTHER_KINDS.items():
        if data.startswith(start):
            raise UnreadableFile(f"{path}: the file is {kind}")
    return data


def _no_header(file: str, layout: Columns, first: str) -> UnreadableFile:
    needed = " and ".join(map(repr, layout.required))
    return UnreadableFile(
        f"{file}: no header row names {needed} (the file starts {shown(first)}); add or rename the column"
    )


def _named(
    file: str, rows: Sequence[Row | BadRow], layouts: Sequence[Columns], *, sheet: bool
) -> Iterator[Record | BadRow]:
    header, *body = rows
    if isinstance(header, BadRow):
        raise UnreadableFile(str(header))
    layout = max(layouts, key=lambda layout: layout.score(header.cells))
    names = _names(file, header, layout)
    keys = [name_key(str(cell)) for cell in header.cells]
    body = [
        row for row in body if isinstance(row, BadRow) or _filled(row) or (len(names), row.raw) == (1, '""')
    ]
    widths = _Widths(names, layout, body)
    for row in body:
        if isinstance(row, BadRow):
            yield row
        elif name_key(str(row.cells[0])) == keys[0] and [name_key(str(cell)) for cell in row.cells] == keys:
            continue  # The header again, where exports were joined.
        elif not sheet and (cause := widths.fault(row)):  # A sheet's cells cannot slip into the next column.
            yield BadRow(file, row.line, cause, row.raw)
        elif row is body[-1] and len(names) > 1 and _TOTALS.fullmatch(str(row.cells[0])):
            yield BadRow(file, row.line, "this looks like a row of totals; delete it", row.raw)
        else:
            cells = enumerate(zip_longest(names, row.cells, fillvalue=""), start=1)
            values = {
                name or f"column {position}": cell for position, (name, cell) in cells if name or cell != ""
            }
            yield Record(file, row.line, values, row.raw)


class _Widths:
    """Tells a row whose cells have slipped from a program's habit of adding or dropping empty last cells."""

    def __init__(self, names: list[str], layout: Columns, rows: Sequence[Row | BadRow]) -> None:
        counts = Counter(len(row.cells) for row in rows if isinstance(row, Row))
        self._columns = len(names)
        self._usual = max(counts, key=lambda width: (counts[width], -width), default=0)
        vital = {*layout.required, *layout.critical}
        self._needed = max(position for position, name in enumerate(names, 1) if layout.field(name) in vital)
        if self._needed > 2 and counts[self._needed - 1] > 1:
            self._needed -= 1

    def fault(self, row: Row) -> str | None:
        width = len(row.cells)
        if width > self._columns and (any(row.cells[self._columns :]) or width != self._usual):
            return f"{width} cells under {self._columns} columns; quote each cell that holds the separator"
        if width < self._needed:
            return (
                f"only {width} of {self._columns} cells; the row is cut short, or a line break lacks quotes"
            )
        return None


def _filled(row: Row) -> bool:
    return any(cell != "" for cell in row.cells)


def _names(file: str, header: Row, layout: Columns) -> list[str]:
    names: list[str] = []
    for position, name in enumerate(map(str, header.cells), start=1):
        if name and name in names:
            if layout.field(name):
                raise UnreadableFile(f"{file}:{header.line}: two columns are named {shown(name)}; rename one")
            name = f"{name} (column {position})"
        names.append(name)
    return names
