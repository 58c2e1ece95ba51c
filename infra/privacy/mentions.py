"""Finds an address in rows that are not its owner's: parked input, shared orders, others' threads."""

import json
import re
from typing import Any
from urllib.parse import quote, unquote

from sqlalchemy import (
    JSON,
    Column,
    ColumnElement,
    Connection,
    Table,
    Text,
    cast,
    delete,
    insert,
    or_,
    select,
    update,
)

from infra.privacy.stream_erasure import remove_from_stream_later
from infra.privacy.threads import in_batches
from infra.store import Store
from infra.store.columns import metadata
from infra.store.review_tables import audit_details, audit_log, removed_reviewers, reviewers
from infra.store.tables import events, jobs, parked, state

NOBODY = "erased@erased.invalid"

_STAFF_OR_MACHINERY = (reviewers, removed_reviewers, audit_log, jobs, state)
# Rows are joined on these. Whoever chose such an id, the row is another customer's and must stay whole.
_IDS = ("thread_id", "ticket_id", "order_id")
# JSON and percent escapes end in a letter or digit that is no part of the address after them.
_STARTS = r"(?:(?<![\w.+-])(?<!\w')|(?<=\\[nrt])|(?<=%[0-9a-f]{2})|(?<=\\u[0-9a-f]{4})|(?<=\.\.))"
_ENDS = r"(?![a-z0-9]|[.-][a-z0-9])"


class Address:
    """Matches ana@acme.example in any case, but not dana@acme.example or ana@acme.example.org."""

    def __init__(self, email: str) -> None:
        self.email = email
        spellings = {email, email.upper(), email.title(), json.dumps(email)[1:-1], quote(email, safe="")}
        self._pattern = re.compile(f"{_STARTS}(?:{'|'.join(map(re.escape, spellings))}){_ENDS}", re.I | re.A)
        self._common_part = max(re.findall(r"[a-z0-9._-]*", email), key=len)

    def is_in(self, text: str) -> bool:
        return bool(self._pattern.search(text) or self._pattern.search(unquote(text)))

    def may_be_in(self, connection: Connection, column: Column[Any]) -> ColumnElement[bool]:
        text = cast(column, Text)
        # SQLite's LIKE ignores case as it is.
        contains = text.contains if connection.dialect.name == "sqlite" else text.icontains
        if self.email.isascii() and quote(self.email, safe="@+") == self.email:
            return or_(
                *(contains(each, autoescape=True) for each in (self.email, quote(self.email, safe="")))
            )
        return contains(self._common_part, autoescape=True)

    def removed_from(self, value: Any) -> Any:
        if isinstance(value, str):
            return self._pattern.sub(NOBODY, value)
        if isinstance(value, list):
            return [self.removed_from(item) for item in value]
        if not isinstance(value, dict):
            return value
        if value.get("customer_email") == self.email and "thread_id" in value:
            # A copy of one of their ledger rows, kept with a decision about a shared order.
            value = {**value, "thread_id": "erased", "ticket_id": "erased", "payment_reference": None}
        return {self.removed_from(key): self.removed_from(item) for key, item in value.items()}


def remove_parked(store: Store, address: Address) -> int:
    """Parked input has no known owner, so whatever names the address goes."""
    everything = select(parked).execution_options(yield_per=50)
    with store.read() as connection, connection.execute(everything) as rows:
        theirs = [row.id for row in rows if address.is_in(f"{row.source}\n{row.raw}\n{row.error}")]
    for batch in in_batches(theirs):
        with store.write() as connection:
            connection.execute(delete(parked).where(parked.c.id.in_(batch)))
    return len(theirs)


def blank_mentions(store: Store, address: Address) -> int:
    """Reads every table, without a lock. Returns the number of rows changed."""
    changed = 0
    for table in metadata.sorted_tables:
        if table in _STAFF_OR_MACHINERY or not (columns := _free_text(table)):
            continue
        with store.read() as connection:
            suspects = or_(*(address.may_be_in(connection, column) for column in columns))
            keys = connection.execute(select(*table.primary_key).where(suspects)).all()
        for key in keys:
            this_row = [column == value for column, value in zip(table.primary_key, key, strict=True)]
            with store.write() as connection:
                changed += blank_row(connection, table, this_row, address)
    return changed


def blank_row(
    connection: Connection, table: Table, this_row: list[ColumnElement[bool]], address: Address
) -> bool:
    row = connection.execute(select(table).where(*this_row).with_for_update()).mappings().first()
    if row is None:
        return False
    cleaned = {column.name: address.removed_from(row[column.name]) for column in _free_text(table)}
    changes = {name: value for name, value in cleaned.items() if value != row[name]}
    if changes and table is audit_details:
        # Its triggers allow a removal, but no update.
        connection.execute(delete(table).where(*this_row))
        connection.execute(insert(table), {**row, **changes})
    elif changes:
        connection.execute(update(table).where(*this_row).values(changes))
    if changes and table is events:
        remove_from_stream_later(connection, {json.loads(row["payload"])["id"]: cleaned["payload"]})
    return bool(changes)


def _free_text(table: Table) -> list[Column[Any]]:
    return [
        column
        for column in table.columns
        if isinstance(column.type, Text | JSON)
        and not (column.primary_key or column.unique or column.name in _IDS)
    ]
