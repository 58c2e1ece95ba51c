"""Canned replies from a table or JSON Lines: a title or question, and a text."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from infra.tabular.columns import Columns, Record
from infra.tabular.records import read_records
from infra.tabular.rows import BadRow
from producers.history.rows import is_private, reply_text

_COLUMNS = Columns(
    {
        "title": "question, name, subject, topic, short code, shortcut, macro, 标题",
        "text": "reply, answer, response, body, body text, content, message, 内容",
    },
    required=["title", "text"],
    critical=["text"],
)


@dataclass(frozen=True)
class Canned:
    title: str
    text: str


def read_canned(path: Path) -> Iterator[Canned | BadRow]:
    """Raises UnreadableFile."""
    for record in read_records(path, [_COLUMNS], wrapper="replies"):
        try:
            if isinstance(record, BadRow):
                yield record
            elif not is_private(record.values):
                yield _canned(record)
        except ValueError as error:
            yield BadRow(record.file, record.line, str(error), record.raw)


def _canned(record: Record) -> Canned:
    given = _COLUMNS.pick(record.values)
    if missing := [field for field in _COLUMNS.required if field not in given]:
        raise ValueError(f"{missing[0]}: missing")
    return Canned(reply_text("title", given["title"]), reply_text("text", given["text"]))
