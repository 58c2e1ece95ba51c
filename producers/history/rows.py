"""Past tickets from a table or JSON Lines: a ticket's fields, and the team's `reply`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from infra.contracts.fields import storable
from infra.contracts.ticket import MAX_BODY_LENGTH
from infra.conversations.past import PastTicket, Said
from infra.tabular.cells import as_flag, as_text
from infra.tabular.columns import Columns, Record, is_blank
from infra.tabular.dates import Dates
from infra.tabular.pieces import read_in_pieces
from infra.tabular.rows import BadRow
from producers.history.zendesk_tickets import ExportReader, Fetch
from producers.intake.accepting import name_in
from producers.intake.files import FIELDS, dates_of, ticket_row
from producers.intake.html_bodies import exported_text

_OF_THE_REPLY = {
    "reply": "agent reply, our reply, team reply, public reply, reply text, reply body, first reply,"
    "answer, agent answer, response, agent response, first response, 回复",
    "replied_at": "answered at, responded at, reply date, response date",
}
_VISIBILITY = Columns({"private": "is private, internal, is internal", "public": "is public"})
_REPLY = Columns(_OF_THE_REPLY, critical=["reply"])
_COLUMNS = Columns(FIELDS | _OF_THE_REPLY, required=["body", "reply"])


@dataclass(frozen=True)
class PastRow:
    file: str
    line: int
    past: PastTicket


def read_past_rows(
    path: Path, *, day_first: bool | None = None, fetch: Fetch | None = None
) -> Iterator[PastRow | BadRow]:
    """Each row in file order, in little memory. Raises UnreadableFile.

    A row may be a ticket of Zendesk's export. `fetch` gets one whose comments the export left out.
    """
    export = ExportReader(fetch)
    for records in read_in_pieces(path, [_COLUMNS], wrapper="tickets"):
        dates = dates_of(records, day_first)
        day_first = dates.day_first
        for record in records:
            try:
                if isinstance(record, BadRow):
                    yield record
                elif not export.reads(record.values):
                    yield _past_row(record, dates)
                elif past := export.read(record.values):
                    yield PastRow(record.file, record.line, past)
            except ValueError as error:
                yield BadRow(record.file, record.line, str(error), record.raw)


def reply_text(field: str, value: object) -> str:
    """Raises ValueError."""
    text = "" if is_blank(value) else as_text(value)
    if not isinstance(text, str):
        raise ValueError(f"{field}: must be text")
    if len(text) > MAX_BODY_LENGTH:
        raise ValueError(f"{field}: longer than {MAX_BODY_LENGTH:,} characters")
    return str(storable(exported_text(text))).strip()


def is_private(values: Mapping[str, object]) -> bool:
    """Whether the row's reply is a note for staff. Raises ValueError."""
    given = _VISIBILITY.pick(values)
    return as_flag("private", given.get("private", False)) or not as_flag("public", given.get("public", True))


def _past_row(record: Record, dates: Dates) -> PastRow | BadRow:
    if "reply" not in _REPLY.match(record.values):
        raise ValueError("reply: missing; leave it empty if nobody answered")
    of_ticket = {name: value for name, value in record.values.items() if not _REPLY.field(name)}
    row = ticket_row(replace(record, values=of_ticket), dates)
    if isinstance(row, BadRow):
        return row
    ticket, given = row.ticket, _REPLY.pick(record.values)
    said = [Said("customer", ticket.body, ticket.received_at, name_in(ticket))]
    if (reply := reply_text("reply", given.get("reply"))) and not is_private(record.values):
        at = dates.read("replied_at", given["replied_at"]) if "replied_at" in given else ticket.received_at
        said.append(Said("staff", reply, max(at, ticket.received_at)))
    past = PastTicket(ticket.ticket_id, ticket.customer_email, ticket.subject, tuple(said))
    return PastRow(record.file, record.line, past)
