from datetime import timedelta

import pytest
from fakeredis import FakeRedis, FakeServer

from approvals.commands import MarkPaid
from infra.conversations.attachments import AttachedFile, keep_files
from infra.conversations.log import Message, add_message, thread_messages
from infra.privacy import retention
from infra.privacy.erasure import erase_customer
from infra.privacy.retention import Retention, care_chores
from infra.queues.stream import STREAM, StreamRelay
from infra.settings import SettingsInvalid
from infra.store.search import catch_up
from producers.intake.accepting import join_thread, park
from tests.support.copilot import NOW, order
from tests.support.replies import act
from tests.support.stores import (
    BY_MAIL,
    QUESTION,
    TAKEOVER,
    add_reviewers_work,
    columns_with,
    everything,
    plan_replies,
    refund,
)

MARKER = "zqxmarker"


def threads_of(copilot):
    return {thread.id for thread in everything(copilot.store)["threads"]}


def test_only_old_closed_threads_go(make_copilot, database_url):
    orders = [order(f"ORD-{number}") for number in (1, 2, 3)]
    copilot = make_copilot(*orders, database_url=database_url)
    copilot.send(QUESTION, thread="answered", subject=f"Delivery {MARKER}", arrival=BY_MAIL)
    copilot.send(QUESTION, thread="unsent", arrival=BY_MAIL)
    copilot.settle(copilot.send(TAKEOVER, thread="settled", subject=MARKER).approval_ids[0], reply=MARKER)
    for thread, order_id in (("paid", "ORD-1"), ("paid lately", "ORD-2"), ("unpaid", "ORD-3")):
        refund(copilot, order_id, thread=thread)
    copilot.send(TAKEOVER, thread="pending")
    copilot.run(MarkPaid("RF-1"), "billing", "api")
    for thread in ("followed up", "queued"):
        copilot.send(QUESTION, thread=thread)
    plan_replies(copilot)
    act(copilot.store, "RPL-1", "mark-sent", "sam")
    add_reviewers_work(copilot, "settled", MARKER)
    catch_up(copilot.store)
    with copilot.store.write() as connection:
        park(connection, "queue", MARKER, "unreadable", NOW)
        keep_files(connection, "answered", "T-1", [AttachedFile("a.txt", MARKER.encode())])

    copilot.now += timedelta(days=2)
    copilot.run(MarkPaid("RF-2"), "billing", "api")
    copilot.send("Thanks!", thread="followed up")
    copilot.store.wake = lambda queue: None
    copilot.store_ticket("One more thing.", thread="queued")
    with copilot.store.write() as connection:
        park(connection, "queue", "newer", "unreadable", copilot.now)
    copilot.now += timedelta(days=29)
    before = everything(copilot.store)

    Retention(copilot.store, 30).run()

    after, kept = (
        everything(copilot.store),
        {"unsent", "pending", "paid lately", "unpaid", "followed up", "queued"},
    )
    assert threads_of(copilot) == kept
    assert columns_with(copilot.store, MARKER) == set()
    for table in ("tickets", "decisions", "approvals", "events", "deliveries"):
        assert after[table] == [row for row in before[table] if row.thread_id in kept]
    for table in ("refunds", "audit_log", "orders", "jobs"):
        assert after[table] == before[table]
    assert [row.raw for row in after["parked"]] == ["newer"]


def test_limits_still_count_a_removed_threads_refund(make_copilot):
    copilot = make_copilot(order("ORD-1", "300.00"))
    copilot.send("Please refund $150 of ORD-1.", thread="first")
    copilot.send("Yes", thread="first")
    copilot.run(MarkPaid("RF-1"), "billing", "api")
    copilot.now += timedelta(days=2)
    Retention(copilot.store, 1).run()

    assert threads_of(copilot) == set()
    assert "refund_over_limit" in copilot.send("Please refund $100 of ORD-1.").reasons


def test_rounds_are_small_and_get_past_threads_that_must_stay(make_copilot, monkeypatch):
    monkeypatch.setattr(retention, "_BATCH", 4)
    monkeypatch.setattr(retention, "_BATCHES_A_ROUND", 2)
    copilot = make_copilot()
    for body in [TAKEOVER] * 3 + [QUESTION] * 4:
        copilot.send(body)
    copilot.now += timedelta(days=2)
    chore = Retention(copilot.store, 1)

    chore.run()
    assert len(threads_of(copilot)) == 6
    chore.run()
    assert threads_of(copilot) == {"T-1", "T-2", "T-3"}


def test_retention_is_off_until_it_is_set_and_then_reaches_the_stream(make_copilot, monkeypatch):
    copilot = make_copilot()
    copilot.send(QUESTION)
    redis = FakeRedis(server=FakeServer(), decode_responses=True)
    StreamRelay(copilot.store, redis).relay()
    copilot.now += timedelta(days=4000)

    def two_rounds():
        for chore in care_chores(copilot.store, redis) * 2:
            chore.run()
        return len(threads_of(copilot)), redis.xlen(STREAM)

    assert two_rounds() == (1, 1)
    monkeypatch.setenv("SUPPORT_COPILOT_RETENTION_DAYS", "0")
    with pytest.raises(SettingsInvalid, match="RETENTION_DAYS"):
        two_rounds()
    monkeypatch.setenv("SUPPORT_COPILOT_RETENTION_DAYS", "365")
    assert two_rounds() == (0, 0)


def test_retention_and_erasure_reach_a_conversation_that_has_no_ticket(make_copilot):
    copilot = make_copilot()
    with copilot.store.write() as connection:
        for name, days in (("old", 40), ("recent", 1), ("erased", 1)):
            thread_id, then = (
                join_thread(connection, name, f"{name}@acme.example", NOW),
                NOW - timedelta(days=days),
            )
            for author in ("customer", "staff"):
                add_message(
                    connection, Message(thread_id=thread_id, author=author, text="Hi", written_at=then)
                )

    Retention(copilot.store, 30).run()
    erase_customer(copilot.store, "erased@acme.example")
    with copilot.store.read() as connection:
        assert [len(thread_messages(connection, name)) for name in ("old", "recent", "erased")] == [0, 2, 0]
