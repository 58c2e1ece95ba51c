"""Claim, lease, fence and sweep, on both databases."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import select, text

from infra.contracts import Ticket
from infra.observability.status import queue_status
from infra.queues import outbox
from infra.queues.sweeper import Sweeper
from infra.store import Store, StoreUnavailable, tables
from infra.store.columns import metadata
from producers.intake.accepting import TicketConflict, submit
from tests.support.copilot import order
from worker.agent.models.builtin import BuiltinModel
from worker.triage.deps import WorkerDeps
from worker.triage.lookahead import look_ahead

QUESTION = "What is your refund policy?"


@pytest.fixture
def make_idle(make_copilot, database_url):
    """Its work runs only when the test says so."""

    def make(*orders, **options):
        copilot = make_copilot(*orders, database_url=database_url, **options)
        copilot.store.wake = lambda queue: None
        return copilot

    return make


def claim(copilot):
    with copilot.store.write() as connection:
        return outbox.claim(connection, "tickets", copilot.now, copilot.now + timedelta(seconds=30))


def test_the_migrations_build_what_the_tables_declare(make_idle):
    with make_idle().store.read() as connection:
        declared = {"include_name": lambda name, *_: not (name or "").startswith("search_index")}
        assert compare_metadata(MigrationContext.configure(connection, opts=declared), metadata) == []


def test_a_database_from_a_newer_release_is_left_alone(make_idle, database_url):
    with make_idle().store.write() as connection:
        connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))

    with pytest.raises(StoreUnavailable, match="newer release"):
        Store.open(database_url)


def test_a_repeat_is_harmless_and_other_content_conflicts(make_idle):
    copilot = make_idle()
    receipts = [submit(copilot.store, Ticket(ticket_id="T-1", body=QUESTION)) for _ in range(2)]
    with pytest.raises(TicketConflict):
        submit(copilot.store, Ticket(ticket_id="T-1", body="Something else"))
    copilot.drain()

    assert [receipt.repeat for receipt in receipts] == [False, True]
    assert len(copilot.decisions("T-1")) == 1


def test_text_that_a_database_cannot_hold_is_still_decided(make_idle):
    assert make_idle().send("What is your refund policy?\x00\ud800", note="\x00").outcome == "answer"


def test_a_dead_workers_ticket_waits_out_the_lease_and_is_then_decided(make_idle):
    copilot = make_idle()
    copilot.store_ticket(QUESTION)
    claim(copilot)
    copilot.drain()
    assert copilot.decisions("T-1") == []

    copilot.now += timedelta(seconds=31)
    copilot.drain()
    assert len(copilot.decisions("T-1")) == 1


@pytest.mark.parametrize("renews", [False, True])
def test_a_slow_worker_keeps_its_ticket_only_by_renewing(make_idle, renews):
    taken_over = []

    class Slow(BuiltinModel):
        def start(self, brief):
            slow.now = other.now = slow.now + timedelta(seconds=31)
            if renews:
                slow.consumer.renew_leases()
            taken_over.append(other.consumer.work("tickets"))
            return super().start(brief)

    slow, other = make_idle(order(total="450"), model=Slow()), make_idle()
    slow.send("Please refund ORD-12.")

    assert taken_over == [not renews]
    assert (len(slow.decisions("T-1")), len(slow.records()), len(slow.ledger())) == (1, 1, 1)


def test_a_threads_tickets_are_claimed_in_order_and_others_pass(make_idle):
    copilot = make_idle()
    for thread in ("a", "a", "b"):
        copilot.store_ticket(QUESTION, thread=thread)

    assert [job and job.subject for job in (claim(copilot), claim(copilot), claim(copilot))] == [
        "T-1",
        "T-3",
        None,
    ]


def test_a_poison_ticket_goes_to_a_person_and_its_thread_goes_on(make_idle):
    class Crashing(BuiltinModel):
        crashes = 0

        def start(self, brief):
            if not brief.history:
                self.crashes += 1
                raise MemoryError
            return super().start(brief)

    model = Crashing()
    copilot = make_idle(model=model)
    copilot.store_ticket(QUESTION, thread="a")
    copilot.send("Hello?", thread="a")

    poison, follower = copilot.decisions("a")
    assert (model.crashes, poison.outcome, poison.failure_class) == (3, "hand_over", "worker_crashed")
    assert follower.approval_ids == poison.approval_ids == ["APR-1"]


def test_after_a_shared_crash_each_ticket_runs_with_no_other_claimed(make_idle):
    copilot, claimed_meanwhile, company = make_idle(), [], threading.Barrier(2)

    def handler(job):
        with suppress(threading.BrokenBarrierError):
            company.wait(0.2)  # time for the other threads to claim, if they can
        with copilot.store.write() as connection:
            leased = select(tables.jobs.c.crashes).where(tables.jobs.c.ready_at > copilot.now)
            claimed_meanwhile.append(connection.scalars(leased).all())
            outbox.finish(connection, job)

    copilot.consumer.handle(copilot.app, "tickets.triage", handler)
    for _ in range(3):
        copilot.store_ticket(QUESTION)
        claim(copilot)
    copilot.now += timedelta(seconds=31)
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(copilot.consumer.work, ["tickets"] * 3))

    assert claimed_meanwhile == [[2], [2], [2]]


def test_nothing_stalls_when_the_clock_steps_back(make_idle):
    copilot = make_idle()
    sweeper = Sweeper(copilot.store, copilot.app, ["tickets"])
    sweeper.sweep()
    for _ in range(3):
        copilot.store_ticket(QUESTION)
    _of_a_dead_worker, put_off = claim(copilot), claim(copilot)
    with copilot.store.write() as connection:
        outbox.retry(connection, put_off, copilot.now + timedelta(seconds=100))

    copilot.now -= timedelta(hours=1)
    with copilot.store.read() as connection:
        assert queue_status(connection, "tickets", copilot.now).oldest_seconds == 0
    decided = []
    for seconds in (0, 31, 70):
        copilot.now += timedelta(seconds=seconds)
        copilot.drain()
        sweeper.sweep()
        decided.append([number for number in (1, 2, 3) if copilot.decisions(f"T-{number}")])

    assert decided == [[3], [1, 3], [1, 2, 3]]


def test_a_security_ticket_passes_a_backlog(make_idle, reader):
    copilot = make_idle()
    for number in range(30):
        copilot.store_ticket(f"Where is ORD-{number}?")
    urgent = copilot.store_ticket("Someone logged in to our account from another country and it wasn't us.")
    look_ahead(
        WorkerDeps(copilot.store, copilot.consumer, copilot.policy, reader, copilot.library, BuiltinModel())
    )

    assert [claim(copilot).subject, claim(copilot).subject] == [urgent.ticket_id, "T-1"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"ticket": {"subject": "No body"}}, "body"),
        ({"ticket": "{not json"}, "JSON"),
        ({"tikket": {"body": "Hi"}}, "body"),
    ],
)
def test_an_invalid_ticket_on_the_queue_is_parked_with_its_error(make_idle, arguments, cause):
    copilot = make_idle()
    copilot.app.signature("tickets.ingest", kwargs=arguments).apply_async()

    with copilot.store.read() as connection:
        [parked] = connection.execute(select(tables.parked)).all()
    assert cause in parked.error
    assert any(part in parked.raw for part in ("No body", "not json", "Hi"))
