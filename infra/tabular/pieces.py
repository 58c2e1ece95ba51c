"""Reads a text file of any size a few megabytes at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TextIO

from infra.tabular.columns import Columns, Record
from infra.tabular.records import MAX_FILE_BYTES, read_records, records_in
from infra.tabular.rows import BadRow, UnreadableFile, encoding_of

PIECE = 2**22
_BINARY = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b", b"%PDF-")


def read_in_pieces(
    path: Path, layouts: Sequence[Columns], *, wrapper: str
) -> Iterator[list[Record | BadRow]]:
    """Like `read_records`. Only CSV and JSON Lines can be cut, so any other file is one piece."""
    try:
        encoding = _encoding_if_large(path)
    except OSError as error:
        raise UnreadableFile(f"{path}: {error.strerror or error}") from None
    if encoding:
        with path.open(encoding=encoding, errors="replace") as stream:
            first = stream.readline(PIECE).strip("\ufeff \t\n")
            has_objects = first.startswith(("{", "["))
            if not has_objects or (first[0], first[-1]) == ("{", "}"):
                stream.seek(0)
                yield from _pieces(path, stream, layouts, wrapper, is_table=not has_objects)
                return
    yield read_records(path, layouts, wrapper=wrapper)


def _encoding_if_large(path: Path) -> str | None:
    if path.stat().st_size <= PIECE:
        return None
    with path.open("rb") as stream:
        sample = stream.read(PIECE)
        if sample.startswith(_BINARY):
            return None
        # The first letter outside ASCII may come late.
        while sample.isascii() and b"\0" not in sample and (later := stream.read(PIECE)):
            sample = later
        return (
            "utf-8"
            if sample.isascii() and b"\0" not in sample
            else encoding_of(sample + stream.readline(PIECE))
        )


def _pieces(
    path: Path, stream: TextIO, layouts: Sequence[Columns], wrapper: str, *, is_table: bool
) -> Iterator[list[Record | BadRow]]:
    header, lines_read = "", 0
    while text := _whole_rows(path, stream, is_table=is_table):
        records = records_in(path, header + text, layouts, wrapper) if text.strip() else []
        shift = lines_read - header.count("\n")
        if is_table and records and not header:
            header = "\n".join([*text.split("\n", records[0].line - 1)[:-1], ""])
        lines_read += text.count("\n")
        yield [replace(record, line=record.line + shift) for record in records]


def _whole_rows(path: Path, stream: TextIO, *, is_table: bool) -> str:
    lines = [stream.read(PIECE), stream.readline(MAX_FILE_BYTES // 10)]
    if len(lines[1]) == MAX_FILE_BYTES // 10:
        raise UnreadableFile(f"{path}: a line is longer than {MAX_FILE_BYTES // 10 >> 20} MB")
    quotes, room = sum(each.count('"') for each in lines), PIECE
    # An odd number of quotes means that a cell is open, or that one is stray.
    while is_table and quotes % 2 and room > 0 and (line := stream.readline(PIECE)):
        lines.append(line)
        quotes, room = quotes + line.count('"'), room - len(line)
    return "".join(lines)
