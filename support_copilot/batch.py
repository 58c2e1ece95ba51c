"""Decides a batch of tickets in order, on a store that is thrown away."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from copy import copy
from dataclasses import replace
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import select, update

from infra.contracts import TicketDecidedEvent
from infra.conversations.log import NEXT_TURN, last_delivered, thread_messages
from infra.observability.spans import exporting_spans
from infra.queues.consumer import Consumer
from infra.queues.names import TICKETS, TRIAGE_TICKET
from infra.queues.outbox import Job
from infra.settings import MEMORY_BROKER, Settings
from infra.store import Store
from infra.store.conversation import load_ticket
from infra.store.conversation_tables import messages
from infra.store.events import read_events
from infra.store.tables import tickets
from support_copilot.runtime import Runtime
from worker.triage.deps import WorkerDeps
from worker.triage.steps import triage

_POLL_SECONDS = 0.1


@contextmanager
def throwaway_runtime(
    *, migrated: bool = False, inside: Path | None = None, **overrides: object
) -> Iterator[Runtime]:
    """The user's model and policy, on a store and a broker that vanish afterwards.

    The pages need a `migrated` store, which takes longer to make.
    """
    with TemporaryDirectory(prefix="support-copilot-", dir=inside) as home:
        scratch = {"home": Path(home), "database_url": None, "broker_url": MEMORY_BROKER}
        # A trial never pays, and one that brings its own orders reads none from Stripe either.
        overrides |= {
            "stripe_pays": False,
            "public_url": None,
            **({"stripe_key": None} if "orders_url" in overrides else {}),
        }
        settings = Settings.load().model_copy(update={**scratch, **overrides})
        with Runtime(
            settings, None if migrated else Store.for_trial(settings.store_url), is_trial=True
        ) as runtime:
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
    """Runs the worker's own job for each ticket in this thread, with no broker to start. Nothing is sent."""
    settings = runtime.settings
    consumer = Consumer(runtime.store, settings.lease_seconds, settings.retry_seconds)
    consumer.add(TRIAGE_TICKET, partial(_in_its_turn, runtime.worker_deps(consumer, in_order=True)))
    with exporting_spans(settings.traces_url):
        return first_decisions(runtime.store, ticket_ids, advance, partial(consumer.work, TICKETS))


def _in_its_turn(deps: WorkerDeps, job: Job) -> None:
    """Decides the ticket as of its `received_at`, as if it came just after our reply to the row before."""
    with deps.store.write() as connection:
        ticket = load_ticket(connection, job.subject)
        assert ticket, "nothing is removed from a trial's store"
        then, last = ticket.received_at, last_delivered(thread_messages(connection, ticket.thread_id))
        written_at = max(then, last.written_at) if last else then
        said = update(messages).where(
            messages.c.thread_id == ticket.thread_id, messages.c.ticket_id == ticket.id
        )
        connection.execute(said.values(turn=NEXT_TURN, written_at=written_at))
        connection.execute(update(tickets).where(tickets.c.id == ticket.id).values(stored_at=then))
    store = copy(deps.store)
    store.now = lambda: then
    triage(replace(deps, store=store), job)


def first_decisions(
    store: Store, ticket_ids: list[str], advance: Callable[[], None], work: Callable[[], bool]
) -> list[TicketDecidedEvent]:
    """Calls `work`, resting whenever it did nothing, until each ticket is decided. In the order given."""
    decided: dict[str, TicketDecidedEvent] = {}
    position = 0
    while len(decided) < len(ticket_ids):
        if not work():
            time.sleep(_POLL_SECONDS)
        for logged in read_events(store, position):
            position = logged.position
            if logged.type == "ticket.decided":
                event = TicketDecidedEvent.model_validate_json(logged.payload)
                decided[event.subject] = event
                advance()
    return [decided[ticket_id] for ticket_id in ticket_ids]
