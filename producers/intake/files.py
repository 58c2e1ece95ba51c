"""Tickets from JSON Lines, JSON, CSV and xlsx files."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from infra.contracts import Ticket
from infra.contracts.fields import explain, storable
from infra.tabular.cells import as_address, as_flag, as_identifier, as_json, as_text
from infra.tabular.columns import Columns, Record, is_blank, name_key
from infra.tabular.dates import Dates
from infra.tabular.records import read_records
from infra.tabular.rows import BadRow
from producers.intake.html_bodies import exported_text

FIELDS = {
    "ticket_id": "ticket number, ticket no, id, ticket, case id, case number, 工单号, 工单编号",
    "customer_email": "requester email, sender email, from email, from address, contact email,"
    "user email, customer email address, email, email address, from, sender, requester, customer,"
    "邮箱, 客户邮箱, 发件人",
    "subject": "ticket subject, email subject, title, summary, 主题, 标题",
    "body": "description, message, text, content, ticket body, ticket description, ticket text,"
    "message body, message text, email body, body text, 内容, 正文, 描述",
    "thread_id": "thread, conversation id",
    "received_at": "received, date received, received date, created at, created, created date,"
    "date created, created time, submitted at, sent at, timestamp, date, 时间, 日期, 创建时间",
    "sender_verified": "",
    "metadata": "",
}
COLUMNS = Columns(FIELDS, required=["body"], critical=["body"])
# These hold a person's name as often as an address.
_PERSON_COLUMNS = frozenset(("from", "sender", "requester", "customer", "发件人"))


@dataclass(frozen=True)
class TicketRow:
    file: str
    line: int
    ticket: Ticket


def read_tickets(path: Path, *, day_first: bool | None = None) -> Iterator[TicketRow | BadRow]:
    """Each row in file order. Raises UnreadableFile, before the first row, if none can be read."""
    records = read_records(path, [COLUMNS], wrapper="tickets")
    dates = dates_of(records, day_first)
    for record in records:
        yield record if isinstance(record, BadRow) else ticket_row(record, dates)


def dates_of(records: Iterable[Record | BadRow], day_first: bool | None) -> Dates:
    rows = (record.values for record in records if isinstance(record, Record))
    written = (value for row in rows for name, value in row.items() if COLUMNS.field(name) == "received_at")
    return Dates(written, day_first)


def ticket_row(record: Record, dates: Dates) -> TicketRow | BadRow:
    try:
        as_written = _ticket(record.values, dates)
        ticket = as_written.model_copy(update={"body": storable(exported_text(as_written.body))})
    except ValueError as error:
        cause = explain(error) if isinstance(error, ValidationError) else str(error)
        return BadRow(record.file, record.line, cause, record.raw)
    return TicketRow(record.file, record.line, ticket)


def _ticket(values: dict[str, object], dates: Dates) -> Ticket:
    unused = dict(values)
    named = {
        name: value
        for name, value in values.items()
        if name_key(name) not in _PERSON_COLUMNS or "@" in str(value)
    }
    fields: dict[str, object] = {}
    for field, name in COLUMNS.match(named).items():
        value = unused.pop(name)
        if field in ("body", "subject"):
            fields[field] = as_text(value)
        elif is_blank(value):
            continue
        elif field == "received_at":
            fields[field] = dates.read(field, value)
        elif field == "sender_verified":
            fields[field] = as_flag(field, value)
        elif field == "customer_email":
            fields[field] = as_address(value)
        elif field == "metadata":
            fields[field] = as_json(value)
        else:
            fields[field] = as_identifier(field, value)
    extras = {name: as_json(value) for name, value in unused.items() if name not in Ticket.model_fields}
    return Ticket.model_validate(extras | fields)
