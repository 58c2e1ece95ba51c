"""Rows of an xlsx workbook."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from datetime import date
from decimal import Decimal
from typing import Any

from infra.tabular.delimited import Row
from infra.tabular.rows import UnreadableFile

MAX_UNPACKED_BYTES = 200 * 2**20
MAX_CELLS = 10_000_000
MAX_ROWS = 1_048_576  # the format's own limit
_ESCAPE = re.compile("_x(00[01][0-9A-Fa-f])_")


def read_sheets(file: str, data: bytes) -> dict[str, list[Row]]:
    """Each visible sheet's rows, by its title."""
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise UnreadableFile(f"{file}: unpacks to more than {MAX_UNPACKED_BYTES >> 20} MB; split it")
        with (
            warnings.catch_warnings(action="ignore"),
            closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as results,
            closing(load_workbook(io.BytesIO(data), read_only=True)) as formulas,
        ):
            return {
                sheet.title: list(_rows(file, sheet, formulas[sheet.title]))
                for sheet in results.worksheets
                if sheet.sheet_state == "visible"
            }
    except UnreadableFile:
        raise
    except Exception as error:  # openpyxl reports a damaged file with whatever its internals raise.
        raise UnreadableFile(f"{file}: not a readable xlsx workbook; save it again as xlsx or CSV") from error


def _rows(file: str, results: Any, formulas: Any) -> Iterator[Row]:
    # Some programs write a wrong sheet size, which would cut rows off.
    results.reset_dimensions()
    formulas.reset_dimensions()
    seen = 0
    for line, (row, written) in enumerate(zip(results.rows, formulas.rows, strict=True), start=1):
        # The library fills a gap in the row numbers with empty rows, however wide the gap is.
        if line > MAX_ROWS:
            raise UnreadableFile(f"{file}: a sheet has a row past {MAX_ROWS:,}; save it again as xlsx or CSV")
        if not row:
            continue
        seen += len(row) + 1
        if seen > MAX_CELLS:
            raise UnreadableFile(f"{file}: a sheet has more than {MAX_CELLS:,} cells; split it")
        cells = [_value(cell, source) for cell, source in zip(row, written, strict=True)]
        while cells and cells[-1] == "":
            cells.pop()
        if cells:
            yield Row(line, cells, "\t".join(map(str, cells)))


def _value(cell: Any, source: Any) -> object:
    value = cell.value
    if value is None:
        # A formula that was never calculated is not an empty cell: an amount would read as zero.
        uncalculated = source.data_type == "f" and cell.data_type != "str"
        return str(getattr(source.value, "text", source.value)) if uncalculated else ""
    if isinstance(value, bool | date):
        return value
    if isinstance(value, int):
        padded = re.fullmatch("00+", cell.number_format or "")
        return str(value).zfill(len(padded[0])) if padded else value
    if isinstance(value, float):
        return Decimal(f"{value:.15g}")  # A spreadsheet shows 15 digits; the rest is binary noise.
    text = _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), str(value))
    return text.replace("\r\n", "\n").strip()
