import json
import threading
from pathlib import Path
from urllib.parse import quote

import pytest
from sqlalchemy import insert, text

import infra.queues.stream
from approvals.commands import AddNote, MarkPaid
from golden.capture.personal import customer_hash
from infra.outages.model import Outage, TroubleReport
from infra.outages.store import note_told, save_report
from infra.privacy.erasure import erase_customer
from infra.privacy.mentions import NOBODY, Address
from infra.privacy.stream_erasure import clean_stream
from infra.queues import outbox
from infra.queues.names import TICKETS
from infra.queues.stream import STREAM, StreamRelay
from infra.store.article_tables import saved_answers
from infra.store.columns import metadata
from infra.store.conversation import lock_thread
from infra.store.delivery_tables import delivery_attempts
from infra.store.events import read_events
from infra.store.review_tables import reports
from infra.store.search import catch_up
from producers.intake.accepting import park
from producers.mail.importing import MailImporter
from tests.support.copilot import NOW, order
from tests.support.servers import free_port, wait_until
from tests.support.stores import (
    BY_MAIL,
    QUESTION,
    TAKEOVER,
    add_reviewers_work,
    columns_with,
    command,
    everything,
    mail_with,
    plan_replies,
    refund,
    url_of,
)
from worker.agent.models.builtin import BuiltinModel

MARKER = "zqxmarker"
ZOE = f"{MARKER}@acme.example"
BEN = "ben@acme.example"
MAIL = mail_with({f"{MARKER}.txt": MARKER.encode()}, sender=f"Zoe <{ZOE}>", subject=MARKER)


def fill(copilot):
    """Zoe leaves the marker wherever a customer can. Ben shares two orders with her."""
    copilot.add_orders(
        [
            order("ORD-1", email=ZOE, tracking=MARKER),
            order("ORD-2", "40.00", email=ZOE, contacts=[BEN]),
            order("ORD-3", "450.00", email=ZOE),
            order("ORD-4", "700.00", email=BEN, contacts=[ZOE]),
        ]
    )
    hers = {"email": ZOE, "subject": MARKER, "metadata": {"name": MARKER}, "arrival": BY_MAIL}
    refund(copilot, "ORD-1", ticket_id=f"{MARKER}-1", **hers)
    refund(copilot, "ORD-2", ticket_id=f"{MARKER}-2", **hers)
    copilot.run(MarkPaid("RF-2", reference=f"to {MARKER}"), "billing", "api")
    copilot.send("Please refund ORD-3.", ticket_id=f"{MARKER}-3", **hers)
    held = copilot.send(f"{TAKEOVER} {MARKER} " + "More detail. " * 900, ticket_id=f"{MARKER}-4", **hers)
    copilot.settle(held.approval_ids[0], reply=f"Dear {MARKER}, we have locked it.")
    MailImporter(copilot.store).take(MAIL, "mailbox")

    copilot.send("Please refund ORD-4.", email=BEN, ticket_id="ben-1", arrival=BY_MAIL)
    held = copilot.send(f"{TAKEOVER} Please copy {ZOE.upper()}.", email=BEN, ticket_id="ben-2")
    copilot.settle(held.approval_ids[0], reply=f"We wrote to\n{ZOE} too.")
    plan_replies(copilot)
    add_reviewers_work(copilot, f"{MARKER}-4", MARKER)
    copilot.run(AddNote("ben-1", f"Ask {ZOE} too."))
    catch_up(copilot.store)
    copilot.store.wake = lambda queue: None
    copilot.store_ticket(MARKER, ticket_id=f"{MARKER}-5", **hers)
    with copilot.store.write() as connection:
        park(connection, "queue", json.dumps({"customer_email": ZOE, "body": [MARKER]}), "bad body", NOW)
        park(connection, "form", f"from={quote(ZOE)}&text={MARKER}", "unreadable", NOW)
        park(connection, "queue", BEN, "not a ticket", NOW)
        saved = dict.fromkeys(("question", "text"), MARKER) | dict.fromkeys(("reviewer", "checked_by"), "sam")
        connection.execute(
            insert(saved_answers).values(customer_email=ZOE, language="en", created_at=NOW, **saved)
        )
        where = {"thread_id": f"{MARKER}-1"}
        connection.execute(
            insert(delivery_attempts).values(started_at=NOW, result="failed", error=ZOE, **where)
        )
        report = TroubleReport(ticket_id=MARKER, customer_email=ZOE, received_at=NOW, **where)
        save_report(connection, report)
        note_told(connection, Outage(opened_at=NOW, touched_at=NOW), 1, report)
        words = dict.fromkeys(("ticket_id", "known_then", "broken_condition", "shown_at"), MARKER)
        said = {"should_say": [MARKER], "never_say": []}
        connection.execute(
            insert(reports).values(revision=1, reporter="sam", created_at=NOW, **words, **said, **where)
        )
    return copilot


def streamed(redis):
    return [fields["event"] for _, fields in redis.xrange(STREAM)]


def test_nothing_of_the_customer_remains_and_their_colleague_carries_on(
    make_copilot, database_url, redis_server
):
    copilot = fill(make_copilot(database_url=database_url))
    with redis_server.client() as redis:
        StreamRelay(copilot.store, redis).relay()
        bens_events = [event for event in streamed(redis) if '"subject":"ben-' in event]
        assert MARKER in str(streamed(redis))
        marked = {column.partition(".")[0] for column in columns_with(copilot.store, MARKER)}
        assert marked >= {table.name for table in metadata.sorted_tables if "thread_id" in table.c}
        Path("golden-team").mkdir()
        Path("golden-team/case.yaml").write_text(f"id: a\nsource: {{customer_hash: {customer_hash(ZOE)}}}\n")

        said = command("erase", ZOE.upper(), "--yes", database_url=database_url, broker_url=redis_server.url)

        assert columns_with(copilot.store, MARKER) == set()
        assert MARKER not in str(streamed(redis)).lower()
        assert {json.loads(event)["id"] for event in bens_events} < {
            json.loads(e)["id"] for e in streamed(redis)
        }
    assert [
        file.name
        for file in Path().rglob("*")
        if file.is_file() and MARKER.encode() in file.read_bytes().lower()
    ] == []
    assert not Path("golden-team/case.yaml").exists()
    assert "8 tickets" in said.stdout
    assert "Still to be paid: RF-1." in said.stdout

    left = everything(copilot.store)
    assert [ticket.id for ticket in left["tickets"]] == ["ben-1", "ben-2"]
    assert [row.id for row in left["orders"]] == ["ORD-2", "ORD-4"]
    assert [row.raw for row in left["parked"]] == [BEN]
    assert (len(left["audit_log"]), len(left["audit_details"]), len(left["deliveries"])) == (5, 2, 1)
    [pending] = copilot.records("pending")
    assert copilot.settle(pending.approval_id).refund.state == "approved"


def test_the_money_record_stays_payable_and_keeps_counting(make_copilot, database_url):
    copilot = make_copilot(
        order("ORD-1", "300.00", email=ZOE), order("ORD-2", email=ZOE), database_url=database_url
    )
    copilot.send("Please refund $150 of ORD-1.", email=ZOE, thread="first")
    copilot.send("Yes", email=ZOE, thread="first")
    copilot.send("Please refund ORD-2.", email=ZOE)
    [before] = copilot.events("refund.requested")

    erase_customer(copilot.store, ZOE)

    assert [(row.state, row.amount, row.customer_email) for row in copilot.ledger()] == [
        ("requested", 15000, None),
        ("withdrawn", 15000, None),
    ]
    [after] = [json.loads(event.payload) for event in read_events(copilot.store)]
    assert (after["id"], after["data"]["refund_id"], after["data"]["amount"]) == (before.id, "RF-1", "150.00")
    assert copilot.run(MarkPaid("RF-1"), "billing", "api")[0].state == "paid"
    copilot.add_orders([order("ORD-1", "300.00", email=ZOE)])
    assert "refund_over_limit" in copilot.send("Please refund $100 of ORD-1.", email=ZOE).reasons


def test_erased_mail_is_not_imported_again(make_copilot):
    copilot = make_copilot()
    importer = MailImporter(copilot.store)
    for found in (1, 0):
        importer.take(MAIL, "mailbox")
        importer.park(b"broken " + MAIL, "mailbox", "unreadable")
        removed = erase_customer(copilot.store, ZOE).removed
        assert (removed["tickets"], removed["parked"]) == (found, found)


def test_a_second_run_finishes_once_redis_is_back(make_copilot, redis_server):
    copilot = make_copilot(order("ORD-1", email=ZOE))
    refund(copilot, "ORD-1", email=ZOE, thread=MARKER)
    with redis_server.client() as redis:
        StreamRelay(copilot.store, redis).relay()
        erase = ("erase", ZOE, "--yes")
        down = f"redis://127.0.0.1:{free_port()}"
        assert "again" in command(*erase, database_url=url_of(copilot), broker_url=down, status=1).stderr
        assert MARKER in str(streamed(redis))

        command(*erase, database_url=url_of(copilot), broker_url=redis_server.url)
        [request] = streamed(redis)
    assert json.loads(request)["data"]["refund_id"] == "RF-1"
    assert MARKER not in request


def test_a_relay_that_read_its_batch_earlier_adds_nothing(make_copilot, redis_server, monkeypatch):
    copilot = make_copilot()
    copilot.send(QUESTION, email=ZOE, ticket_id=MARKER)

    def read_and_then_erase(*arguments):
        batch = read_events(*arguments)
        erase_customer(copilot.store, ZOE)
        clean_stream(copilot.store, redis)
        return batch

    monkeypatch.setattr(infra.queues.stream, "read_events", read_and_then_erase)
    with redis_server.client() as redis:
        StreamRelay(copilot.store, redis).relay()
        assert streamed(redis) == []


@pytest.mark.parametrize(("sender", "decided"), [(ZOE, 0), (BEN, 1)])
def test_a_ticket_in_a_workers_hands_brings_nothing_back(make_copilot, database_url, sender, decided):
    class Overtaken(BuiltinModel):
        def start(self, brief):
            erase_customer(copilot.store, ZOE)
            return super().start(brief)

    shared = order("ORD-1", email=BEN, contacts=[ZOE])
    copilot = make_copilot(shared, model=Overtaken(), database_url=database_url)
    copilot.store_ticket("Where is ORD-1?", email=sender)
    copilot.drain()

    left = everything(copilot.store)
    assert (len(left["decisions"]), left["jobs"]) == (decided, [])
    assert columns_with(copilot.store, MARKER) == set()


def test_erasure_gives_way_to_a_worker_that_is_committing(make_copilot, postgres):
    copilot = make_copilot(database_url=postgres.new_database())
    store = copilot.store
    store.wake = lambda queue: None
    copilot.store_ticket(QUESTION, email=ZOE, thread=MARKER)
    with store.write() as connection:
        job = outbox.claim(connection, TICKETS, NOW, NOW)
    erasing = threading.Thread(target=erase_customer, args=(store, ZOE))

    with store.write() as connection:
        outbox.finish(connection, job)
        erasing.start()
        wait_until(
            lambda: connection.scalar(text("SELECT count(*) FROM pg_locks WHERE NOT granted")), "erasure"
        )
        lock_thread(connection, MARKER)
        connection.execute(insert(delivery_attempts).values(thread_id=MARKER, started_at=NOW, result="sent"))
    erasing.join()
    assert columns_with(store, MARKER) == set()


def test_erase_asks_first(make_copilot):
    copilot = make_copilot()
    copilot.send(TAKEOVER, email=ZOE)
    url, before = url_of(copilot), everything(copilot.store)
    assert "1 pending record" in command("erase", ZOE, input="n\n", database_url=url, status=1).stderr
    assert "--yes" in command("erase", ZOE, input="", database_url=url, status=1).stderr
    assert "not an email address" in command("erase", "zoe", "--yes", database_url=url, status=2).stderr
    assert everything(copilot.store) == before
    assert "Nothing is stored" in command("erase", "%@acme.example", "--yes", database_url=url).stdout
    # An address is remembered even so: a history that has yet to be imported may hold it.
    changed = {name for name, rows in everything(copilot.store).items() if rows != before[name]}
    assert changed == {"erased_addresses", "state"}
    assert "1 ticket" in command("erase", ZOE, input="y\n", database_url=url).stdout


@pytest.mark.parametrize(
    "around", ["<{}>", "'{}'.", "请联系{}谢谢", r"to\n{}", "%20{}", "mailto:{}?x", "see...{}"]
)
def test_an_address_is_found_whatever_stands_around_it(around):
    assert Address("ana@a.example").removed_from(around.format("Ana@A.example")) == around.format(NOBODY)


@pytest.mark.parametrize(
    "other", ["dana@a.example", "j.ana@a.example", "o'ana@a.example", "ana@a.example.org"]
)
def test_a_longer_address_is_someone_elses(other):
    assert not Address("ana@a.example").is_in(f"write to {other} please")
