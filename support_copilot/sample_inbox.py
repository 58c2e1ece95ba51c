"""The demo's tickets and orders."""

from datetime import UTC, datetime
from importlib.resources import files

from pydantic import TypeAdapter

from infra.contracts import Order, Ticket
from infra.store import Store
from producers.intake.accepting import submit
from worker.billing.stored import save_orders

# The sample orders are dated as seen from this day, and move along with the calendar.
_WRITTEN_ON = datetime(2026, 7, 8, tzinfo=UTC)


def load_sample_inbox(store: Store) -> dict[str, Ticket]:
    samples = files("support_copilot") / "samples"
    shift = store.now() - _WRITTEN_ON
    orders = [
        order.model_copy(update={name: value + shift for name, value in order if isinstance(value, datetime)})
        for order in TypeAdapter(list[Order]).validate_json((samples / "orders.json").read_bytes())
    ]
    with store.write() as connection:
        save_orders(connection, orders)
    tickets = [
        Ticket.model_validate_json(line) for line in (samples / "tickets.jsonl").read_bytes().splitlines()
    ]
    return {submit(store, ticket).ticket_id: ticket for ticket in tickets}
