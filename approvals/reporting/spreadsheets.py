"""CSV in which a customer's text stays text, and the dashboard as such."""

import csv
import io
import unicodedata
from collections.abc import Iterable
from dataclasses import astuple, fields
from datetime import datetime

from approvals.paging import LARGEST_ID
from approvals.reporting.conversations import LISTED, Wanted, list_conversations
from approvals.reporting.summary import Summary
from infra.outcomes.figures import Figures
from infra.store import Store

UTF8_MARK = "\ufeff".encode()
"""It makes Excel read the file as UTF-8."""


def as_csv(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_ALL).writerows(map(_as_text, row) for row in rows)
    return text.getvalue().encode()


def figures_csv(summary: Summary) -> bytes:
    groups = [("all", {"": summary.outcomes}), ("day", summary.by_day), *summary.by.items()]
    rows = [(by, name, *astuple(each)) for by, group in groups for name, each in group.items()]
    return UTF8_MARK + as_csv([("by", "name", *(each.name for each in fields(Figures))), *rows])


def conversations_csv(store: Store, wanted: Wanted) -> bytes:
    with store.read() as connection:
        page, _ = list_conversations(connection, wanted, store.now(), limit=LARGEST_ID)
    return UTF8_MARK + as_csv([LISTED.selected_columns.keys(), *page.rows])


def _as_text(value: object) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    if isinstance(value, datetime):
        return value.isoformat(timespec="seconds")
    cell = "" if value is None else str(value)
    first = unicodedata.normalize("NFKC", cell.lstrip()[:1])
    return f"'{cell}" if first in ("=", "+", "-", "@") or cell.startswith(("\t", "\r")) else cell
