"""A ticket, a sweep, the pages and searches, with ten years of tickets against 1,000."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from datetime import timedelta
from statistics import median
from typing import Any

from sqlalchemy import (
    Column,
    Text,
    case,
    cast,
    func,
    insert,
    literal,
    literal_column,
    null,
    select,
    text,
    true,
)

from benchmarks.cpu import worker_cost
from benchmarks.rig import Result, Rig, at_most
from benchmarks.workload import ScriptedModel, enqueue, ticket, wait_until_drained
from infra.contracts import Order, Ticket
from infra.outcomes.counting import count_outcomes
from infra.queues.names import QUEUES
from infra.queues.sweeper import Sweeper
from infra.settings import Settings
from infra.store import Store, tables
from infra.store.columns import UtcTime
from infra.store.conversation_tables import actions, messages
from infra.store.delivery_tables import deliveries
from infra.store.events import last_position, read_events
from infra.store.outcome_tables import outcomes
from infra.store.search import catch_up
from infra.store.state import set_state
from infra.store.upkeep_tables import FULL_TEXT_INDEX
from producers.intake.accepting import submit
from support_copilot.runtime import Runtime
from support_copilot.working import running_worker
from tests.approvals.web import signed_in
from worker.billing.stored import save_orders

_SEED, _COPIES = 1000, 749
_HISTORY = (
    tables.threads,
    tables.tickets,
    tables.decisions,
    tables.approvals,
    tables.refunds,
    tables.orders,
    tables.order_contacts,
    tables.events,
    messages,
    actions,
    outcomes,
)
_SEARCHES = {
    "a common word": "order",
    "an order's id": "ORD-103",
    "a word that is nowhere": "zeppelin",
    "part of a name": "lukas",
    "an invoice that nobody quoted": "FB-2041",
}
_KEYS = ("id", "ticket_id", "thread_id", "order_id", "customer_email", "email", "number")
_CLOSED = {"status": "approved", "announced": True, "state": "paid"}
# A copy is indexed with its original's words, but with order ids of its own.
_SEED_WORDS = (
    "CREATE TABLE seed_words AS SELECT thread_id, max(words) AS words FROM search_entries GROUP BY thread_id"
)
_COPY_WORDS = """UPDATE search_entries
    SET words = replace(replace(seed.words, ' ord', ' ' || :copy), :copy || 'er', 'order')
    FROM seed_words AS seed
    WHERE search_entries.words IS NULL AND search_entries.thread_id = seed.thread_id || :suffix"""


def _seed(settings: Settings) -> None:
    """1,000 tickets through the real worker, of which 200 stay pending."""
    with Runtime(settings) as runtime:
        runtime.model = ScriptedModel()
        enqueue(runtime.store, "ordinary", range(799))
        _add_named_customer(runtime.store)
        enqueue(runtime.store, "held", range(800, _SEED))
        with running_worker(runtime, in_order=True):
            wait_until_drained(runtime.store)
        catch_up(runtime.store, batches=100)
        count_outcomes(runtime.store, batches=100)
        while read_events(runtime.store, _position(runtime.store)):
            pass


def _add_named_customer(store: Store) -> None:
    """Like every other, he writes from acme.example, so all of them are his colleagues."""
    sender = "Łukasz Nowak <nowak@acme.example>"
    paid = {"status": "paid", "currency": "USD", "total": "84.00", "placed_at": store.now()}
    with store.write() as connection:
        invoice = {**paid, "order_id": "in_1", "invoice_number": "FB-2041", "customer_email": sender}
        save_orders(connection, [Order.model_validate(invoice)])
    submit(store, Ticket(ticket_id="named", customer_email=sender, body=ticket("question", 799).body))


def _position(store: Store) -> int:
    with store.read() as connection:
        return last_position(connection)


def _multiply(store: Store) -> None:
    """Copy the seed's rows under other ids, as closed history spread over ten years."""
    events, on_postgres = _position(store), store.engine.dialect.name == "postgresql"
    with store.write() as connection:
        if on_postgres:  # building the index once is far quicker than adding to it
            build_index = connection.scalar(text(f"SELECT pg_get_indexdef('{FULL_TEXT_INDEX}'::regclass)"))
            connection.execute(text(f"DROP INDEX {FULL_TEXT_INDEX}"))
        for table in _HISTORY:
            connection.execute(text(f"CREATE TABLE seed_{table.name} AS SELECT * FROM {table.name}"))
        connection.execute(text(_SEED_WORDS))
    for copy in range(1, _COPIES + 1):
        with store.write() as connection:
            for table in _HISTORY:
                columns = [column for column in table.c if column is not table.autoincrement_column]
                seed = select(*(_copied(column, copy, events, store) for column in columns))
                connection.execute(
                    insert(table).from_select(columns, seed.select_from(text(f"seed_{table.name}")))
                )
            connection.execute(text(_COPY_WORDS), {"suffix": f".{copy}", "copy": f"ord{copy}x"})
    with store.write() as connection:
        for cursor in ("last_event_position", "stream_position"):
            set_state(connection, cursor, events * (_COPIES + 1))
        if on_postgres:
            connection.execute(text("SET LOCAL maintenance_work_mem = '512MB'"))
            connection.exec_driver_sql(build_index)
            connection.execute(text("ANALYZE"))  # as autovacuum would have, over ten years
        if connection.scalar(select(func.count()).select_from(tables.tickets)) != _SEED * (_COPIES + 1):
            raise RuntimeError("the history is incomplete")


def _add_deliveries(store: Store) -> None:
    """As if all of it were mail. One old reply in 50 was discarded, and some of the seed's still wait."""
    decisions = tables.decisions
    with store.write() as connection:
        seed = select(decisions.c.id).order_by(decisions.c.id).offset(_SEED - 1).limit(1)
        waits = decisions.c.id <= (connection.scalar(seed) or 0)
        state = case(
            (waits & (decisions.c.id % 100 == 1), "failed"),
            (waits & (decisions.c.id % 10 == 2), "draft"),
            (~waits & (decisions.c.id % 50 == 0), "discarded"),
            else_="sent",
        )
        row = {
            "decision_id": decisions.c.id,
            "thread_id": decisions.c.thread_id,
            "channel": literal("mail"),
            "reference": cast(decisions.c.id, Text),
            "state": state,
            "automatic": true(),
            "tries": literal(1),
            "created_at": decisions.c.decided_at,
            "changed_at": decisions.c.decided_at,
        }
        connection.execute(insert(deliveries).from_select(list(row), select(*row.values())))
        if connection.dialect.name == "postgresql":
            connection.execute(text("ANALYZE deliveries"))


def _copied(column: Column[Any], copy: int, events: int, store: Store) -> Any:
    source = literal_column(f'"{column.name}"', column.type)
    # The dashboard's 30 days hold only the seed, as in the small store.
    then = store.now() - timedelta(days=30 + 5 * (_COPIES - copy))
    if column is outcomes.c.due_at:
        return null()
    if isinstance(column.type, UtcTime):
        return literal(then, column.type)
    if column is actions.c.state:
        return literal("done")
    if column is messages.c.decision_id or column is actions.c.refund_id:  # each is unique
        return null()
    if column is outcomes.c.day:
        return literal(then.date().isoformat())
    if column.name in _CLOSED:
        return literal(_CLOSED[column.name])
    if column.name in _KEYS:
        return source + f".{copy}"
    return source + events * copy if column.name == "position" else source


def _alternately(steps: list[Callable[[], object]]) -> list[float]:
    """Median elapsed milliseconds, which includes the database server's time."""
    times: list[list[float]] = [[] for _ in steps]
    for _ in range(60):
        for action, taken in zip(steps, times, strict=True):
            began = time.perf_counter()
            action()
            taken.append((time.perf_counter() - began) * 1000)
    return [median(taken) for taken in times]


def run(rig: Rig) -> Iterator[Result]:
    for embedded in (False, True):
        pair = [rig.fresh(embedded=embedded, redis_database=number) for number in (0, 1)]
        for measure, (small, large) in _measure(rig, pair):
            label = f"{measure} with 750,000 tickets against 1,000: {'SQLite' if embedded else 'PostgreSQL'}"
            limit = 3 if measure.startswith("A search") else 1.5
            yield at_most(limit, label, f"{large:.1f} ms; {small:.1f} ms", large / small)


def _measure(rig: Rig, pair: list[Settings]) -> Iterator[tuple[str, list[float]]]:
    """Each measure's milliseconds with the small store and with the large one."""
    for settings in pair:
        _seed(settings)
    with ExitStack() as stack:
        runtimes = [stack.enter_context(Runtime(settings)) for settings in pair]
        _multiply(runtimes[1].store)
        for runtime in runtimes:
            _add_deliveries(runtime.store)
        with rig.redis.client() as redis:
            redis.flushall()  # or the stream's old cursor would have the whole history relayed
        clients = [signed_in(runtime) for runtime in runtimes]

        def page(path: str) -> list[float]:
            return _alternately([lambda c=c: c.get(path).raise_for_status() for c in clients])

        yield "The inbox's first page", page("/")
        for queue in ("mine", "drafts", "failed", "all"):
            yield f"The queue {queue.capitalize()}", page(f"/?queue={queue}")
        yield "A conversation", page("/approvals/APR-1")
        yield "An open page's poll", page("/live?open=named&seen=0.0")
        yield "The dashboard", page("/dashboard")
        yield "The customer beside a conversation", page("/customer?thread=named")
        for kind, words in _SEARCHES.items():
            yield f"A search for {kind}", page(f"/?queue=all&q={words}")
        yield "A sweep", _alternately([Sweeper(r.store, r.app, QUEUES).sweep for r in runtimes])
    rounds = [[worker_cost(settings, "ordinary").worker for settings in pair] for _ in range(3)]
    yield "CPU per ticket", [median(column) for column in zip(*rounds, strict=True)]
