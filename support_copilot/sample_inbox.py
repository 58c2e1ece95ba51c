"""The demo's tickets, invoices and help centre, of an invented company that sells time tracking."""

from datetime import UTC, datetime, timedelta
from importlib.resources import files
from typing import TypeVar

from pydantic import BaseModel, TypeAdapter

from infra.contracts import Order, Ticket
from infra.store import Store
from producers.intake.accepting import submit
from worker.billing.stored import save_orders

# The sample orders are dated as seen from this day, and move along with the calendar.
_WRITTEN_ON = datetime(2026, 7, 8, tzinfo=UTC)
_Record = TypeVar("_Record", bound=BaseModel)

SAMPLE_ARTICLES = str(files("support_copilot") / "samples" / "articles")


def load_sample_inbox(store: Store) -> dict[str, Ticket]:
    samples = files("support_copilot") / "samples"
    shift = timedelta(days=(store.now() - _WRITTEN_ON).days)
    written = TypeAdapter(list[Order]).validate_json((samples / "orders.json").read_bytes())
    orders = [_moved(order, shift) for order in written]
    with store.write() as connection:
        save_orders(connection, orders)
    tickets = [
        Ticket.model_validate_json(line) for line in (samples / "tickets.jsonl").read_bytes().splitlines()
    ]
    return {submit(store, ticket).ticket_id: ticket for ticket in tickets}


def _moved(record: _Record, shift: timedelta) -> _Record:
    dates = {name: value + shift for name, value in record if isinstance(value, datetime)}
    parts = {name: _moved(value, shift) for name, value in record if isinstance(value, BaseModel)}
    return record.model_copy(update=dates | parts)
