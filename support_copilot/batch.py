"""Decides a batch of tickets on a real worker, in order, and waits for the result."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import select, update

from infra.contracts import TicketDecidedEvent
from infra.queues.names import TICKETS
from infra.settings import MEMORY_BROKER, Settings
from infra.store import Store
from infra.store.events import read_events
from infra.store.tables import tickets
from support_copilot.runtime import Runtime
from support_copilot.working import running_worker

_POLL_SECONDS = 0.1


@contextmanager
def throwaway_runtime(**overrides: object) -> Iterator[Runtime]:
    """The user's model and policy, on a store and a broker that vanish afterwards."""
    with TemporaryDirectory(prefix="support-copilot-") as home:
        scratch = {"home": Path(home), "database_url": None, "broker_url": MEMORY_BROKER}
        # A trial never pays, and one that brings its own orders reads none from Stripe either.
        overrides |= {"stripe_pays": False, **({"stripe_key": None} if "orders_url" in overrides else {})}
        with Runtime(Settings.load().model_copy(update={**scratch, **overrides})) as runtime:
            yield runtime


def leave_channels(store: Store) -> None:
    """Take a trial's tickets off their channels, so that a reply counts as delivered though none is sent."""
    with store.write() as connection:
        for ticket_id, arrival in connection.execute(select(tickets.c.id, tickets.c.arrival)).all():
            if arrival.pop("channel", None):
                connection.execute(update(tickets).where(tickets.c.id == ticket_id).values(arrival=arrival))


def decide_stored(
    runtime: Runtime, ticket_ids: list[str], advance: Callable[[], None]
) -> list[TicketDecidedEvent]:
    """Returns each ticket's first decision, in the order given."""
    decided: dict[str, TicketDecidedEvent] = {}
    position = 0
    # One thread keeps the ledger's running totals in file order. Without `deliveries`, nothing is sent.
    with running_worker(runtime, [TICKETS], concurrency=1, in_order=True) as worker:
        while len(decided) < len(ticket_ids):
            if not worker.alive:
                raise RuntimeError("the worker stopped unexpectedly")
            time.sleep(_POLL_SECONDS)
            for logged in read_events(runtime.store, position):
                position = logged.position
                if logged.type == "ticket.decided":
                    event = TicketDecidedEvent.model_validate_json(logged.payload)
                    decided[event.subject] = event
                    advance()
    return [decided[ticket_id] for ticket_id in ticket_ids]
