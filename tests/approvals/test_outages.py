"""An outage is answered once."""

import json
from datetime import timedelta

import pytest
from sqlalchemy import select

import approvals.tasks
from approvals.commands import Actor, AddToOutage, ResolveOutage, SendNotice, preview
from approvals.review.outage_views import list_outages
from approvals.settings import ReviewSettings
from infra.errors import Refused
from infra.privacy.erasure import erase_customer
from infra.privacy.retention import Retention
from infra.queues.broker import create_celery
from infra.settings import MEMORY_BROKER
from infra.store.outage_tables import outage_messages, trouble_reports
from tests.approvals.post_room import PostRoom
from tests.approvals.receiver import SECRET
from tests.approvals.web import signed_in
from tests.support.outages import ALL_CLEAR, NOTICE, REPORTS


@pytest.fixture
def copilot(make_copilot):
    return make_copilot()


def report(send, *numbers):
    return [send(REPORTS[n % len(REPORTS)], email=f"c{n}@firm{n}.example") for n in numbers]


def listed(copilot):
    with copilot.store.read() as connection:
        return list_outages(connection, copilot.now)


def test_three_customers_within_an_hour_form_a_group_that_other_mail_stays_out_of(copilot):
    report(copilot.send, 0)
    copilot.now += timedelta(minutes=61)
    report(copilot.send, 1, 2, 2)
    assert listed(copilot) == []

    copilot.send("The calendar shows the wrong month when I switch to week view.")
    copilot.send("How do I attach a file to a task?")
    copilot.send("Someone hacked our account and uploading a file to a task now fails with an error.")
    (last,) = report(copilot.send, 3)

    (outage,) = listed(copilot)
    assert sorted(outage.ticket_ids) == ["T-1", "T-2", "T-3", "T-4", "T-8"]
    assert (last.category, last.priority) == ("outage", "P0")
    with pytest.raises(Refused, match="security report"):
        copilot.run(AddToOutage(outage.id, "T-7"))


def test_each_reporter_is_mailed_the_notice_and_the_all_clear_once(copilot):
    room = PostRoom(copilot)
    report(room.receive, 0, 1, 2, 2)
    for _ in range(2):
        copilot.run(SendNotice("OUT-1", NOTICE))
    room.work()
    (later,) = report(room.receive, 3)
    two_matters = room.receive(f"{REPORTS[0]} Also, how do I change the name of our workspace?")

    assert NOTICE in later.reply
    assert preview(SendNotice("OUT-1", NOTICE), Actor(copilot, "sam", "api")) == room.sent[0]
    assert not later.evidence
    assert NOTICE in two_matters.reply
    assert [NOTICE in mail and "@" not in mail for mail in room.sent] == [True] * 5

    copilot.run(ResolveOutage("OUT-1", ALL_CLEAR))
    room.work()

    assert [ALL_CLEAR in mail for mail in room.sent[5:]] == [True] * 5
    assert [record.ticket_id for record in copilot.records("pending")] == [two_matters.ticket_id]
    with signed_in(copilot) as inbox:
        assert ALL_CLEAR in inbox.get("/approvals/APR-1").text
        assert "/outages/OUT-1" in inbox.get("/audit").text
    again = room.receive("Still broken.", thread="T-1", email="c0@firm0.example")
    assert "outage_continues" in again.reasons
    assert again.approval_ids


def test_the_team_hears_of_the_group_once_and_again_when_it_goes_stale(copilot, hook):
    settings = ReviewSettings(notify_url=hook.url, notify_secret=SECRET)
    with create_celery(MEMORY_BROKER) as app:
        deps = approvals.tasks.ApprovalsDeps(copilot.store, copilot.consumer, settings)
        chores = [chore for chore in approvals.tasks.register(app, deps) if "outcomes" not in chore.name]

    def heard_after(**time):
        copilot.now += timedelta(**time)
        for chore in chores * 2:
            chore.run()
        copilot.drain()
        return [json.loads(body)["type"] for _, _, body in hook.requests]

    report(copilot.send, 0, 1, 2, 3)
    assert heard_after(minutes=1) == ["outage.opened"]
    assert heard_after(hours=12) == ["outage.opened", "outage.overdue"]
    copilot.run(SendNotice("OUT-1", NOTICE))
    assert heard_after(days=1)[2:] == ["outage.stale"]

    assert NOTICE not in report(copilot.send, 4)[0].reply
    assert heard_after(minutes=1)[3:] == ["approval.opened"]


def test_a_group_is_opened_and_corrected_through_the_api(copilot, api):
    def post(path, **body):
        return api.post(f"/v1/outages{path}", json={"reviewer": "sam", **body})

    assert post("", description="Uploading a file to a task fails.").json()["id"] == "OUT-1"
    assert post("/OUT-1/notice", text=" ").status_code == 422
    assert post("/OUT-9/notice", text=NOTICE).status_code == 404
    post("/OUT-1/notice", text=NOTICE)
    assert NOTICE in report(copilot.send, 0)[0].reply
    copilot.send("The thing we spoke about is acting up.")
    post("/OUT-1/add", ticket_id="T-2")
    post("/OUT-1/remove", ticket_id="T-1")

    assert post("/OUT-1/resolve", text=ALL_CLEAR).json() == {"reporters": 1}
    copilot.drain()

    (shown,) = api.get("/v1/outages/OUT-1").json()["reports"]
    assert (shown["ticket_id"], shown["has_notice"], shown["has_all_clear"]) == ("T-2", True, True)
    assert [record.ticket_id for record in copilot.records("pending")] == ["T-1"]


def test_erasure_and_retention_reach_a_group(copilot):
    report(copilot.send, 0, 1, 2)
    copilot.run(ResolveOutage("OUT-1", ALL_CLEAR))
    copilot.drain()

    erase_customer(copilot.store, "c0@firm0.example")
    with copilot.store.read() as connection:
        for column in (trouble_reports.c.customer_email, outage_messages.c.reporter):
            assert sorted(connection.scalars(select(column))) == ["c1@firm1.example", "c2@firm2.example"]

    copilot.now += timedelta(days=31)
    Retention(copilot.store, 30).run()
    assert listed(copilot) == []


def test_a_report_leads_to_its_outage(copilot):
    report(copilot.send, 0, 1, 2)
    sam, link = signed_in(copilot), 'href="/outages/OUT-1"'
    copilot.send("I want to speak to a human.")
    assert [link in sam.get(f"/tickets/{ticket}").text for ticket in ("T-1", "T-4")] == [True, False]
