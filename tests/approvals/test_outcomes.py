import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect
from sqlalchemy import select

from approvals.reporting.reports import set_status
from infra.links import switch_links
from infra.outcomes.counting import count_outcomes
from infra.outcomes.ratings import switch_ratings
from infra.store.deliveries import set_reply_state
from infra.store.outcome_tables import outcomes
from infra.store.reports import CANNOT_TELL, Correction, file_report
from tests.approvals.post_room import PostRoom
from tests.approvals.provider import serving
from tests.approvals.web import HOSTILE, signed_in, visitor, words
from tests.support.copilot import order
from tests.support.stores import QUESTION, TAKEOVER, everything

REFUND, NO_LUCK = "Please refund ORD-12.", "That did not work."


@pytest.fixture
def copilot(make_copilot):
    return asking(make_copilot(order()))


def asking(copilot):
    with copilot.store.write() as connection:
        switch_links(connection, "https://help.acme.example")
        switch_ratings(connection, True)
    return copilot


def link_in(reply):
    return re.search(r"\n\nDid this help\?\nhttps://help.acme.example(/rate/\S+)\Z", reply)[1]


def report(copilot, thread):
    answers = dict.fromkeys(("known_then", "broken_condition", "shown_at"), CANNOT_TELL)
    return file_report(copilot.store, copilot.decisions(thread)[0], "sam", Correction(), **answers)


def results(copilot, days=0):
    copilot.now += timedelta(days=days)
    assert count_outcomes(copilot.store)
    with copilot.store.read() as connection:
        return dict(connection.execute(select(*outcomes.c["thread_id", "result"])).all())


def told(copilot, thread):
    own = [e for e in copilot.stream() if e.type.startswith("conversation.") and e.data.thread_id == thread]
    return [(e.type.partition(".")[2], e.data.resolution, e.data.cause) for e in own]


def test_only_a_delivered_answer_that_stands_is_a_resolution(make_copilot, database_url):
    room = PostRoom(copilot := make_copilot(order(), database_url=database_url))
    for body in (QUESTION, QUESTION, QUESTION, REFUND, TAKEOVER):
        copilot.send(body)
    room.receive(QUESTION)
    room.send_draft()
    room.receive(QUESTION)
    copilot.send("Thanks!", thread="T-1")
    copilot.send(NO_LUCK, thread="T-2")
    first = {"T-1": "confirmed", "T-2": "not_helped", "T-3": "answered", "T-4": "asked"}
    first |= {"T-5": "account_security", "T-6": "answered", "T-7": "unsent"}
    assert results(copilot) == results(copilot, days=2.99) == first
    assert results(copilot, days=0.01) == results(copilot, 30) == first | {"T-3": "assumed", "T-6": "assumed"}

    with copilot.store.write() as connection:
        set_reply_state(connection, 1, "failed", copilot.now, "The mail bounced.")
    filed = report(copilot, "T-1")
    copilot.send("How do I track my order?", thread="T-3")
    assert [results(copilot)[thread] for thread in ("T-1", "T-6")] == ["reported", "undelivered"]
    set_status(copilot.store, filed.report_id, "dismissed", "sam", "api")
    assert results(copilot)["T-1"] == "confirmed"

    confirmed, assumed = ("resolved", "confirmed", None), ("resolved", "assumed", None)
    assert told(copilot, "T-1") == [confirmed, ("reopened", "confirmed", "report"), confirmed]
    assert told(copilot, "T-2") == [("reopened", None, "not_helped")]
    assert told(copilot, "T-3") == [assumed, ("reopened", "assumed", "wrote_again")]
    assert told(copilot, "T-6") == [assumed, ("reopened", "assumed", "undelivered")]


def test_only_an_answer_asks_whether_it_helped(copilot):
    assert not any("/rate/" in copilot.send(body).reply for body in (REFUND, TAKEOVER))
    link, client = link_in(copilot.send(QUESTION).reply), visitor(copilot)
    before = everything(copilot.store)
    assert "Did this help?" in words(client.get(link))
    assert client.post(f"{link}x", data={"helped": "no"}).status_code == 404
    assert client.post(link, data={"helped": "no", "comment": "x" * 5000}).status_code == 422
    assert everything(copilot.store) == before
    assert link not in signed_in(copilot).get("/tickets/T-3").text

    with copilot.store.write() as connection:
        switch_ratings(connection, False)
    assert "/rate/" not in copilot.send(QUESTION).reply


def test_a_customer_rates_a_mail_on_a_phone_and_a_no_brings_a_person(copilot, browser):
    room = PostRoom(copilot)
    room.receive(QUESTION)
    room.send_draft()
    link = link_in(room.sent[0])

    with serving(visitor(copilot).app) as url:
        phone = {"viewport": {"width": 360, "height": 640}, "java_script_enabled": False}
        page = browser.new_page(base_url=url, **phone)
        page.goto(link)
        page.get_by_role("button", name="Yes").click()
        expect(page.get_by_role("heading")).to_contain_text("Thank you")
        assert results(copilot) == {"T-1": "confirmed"}
        page.goto(link)
        page.get_by_label("Anything to add?").fill(HOSTILE)
        page.get_by_role("button", name="No,").click()
        expect(page.get_by_role("heading")).to_contain_text("A member of our team")
        page.close()
    for again in ("no", "yes"):
        visitor(copilot).post(link, data={"helped": again})

    assert results(copilot) == {"T-1": "not_helped"}
    assert told(copilot, "T-1") == [("resolved", "confirmed", None), ("reopened", "confirmed", "bad_rating")]
    assert len(copilot.records()) == 1
    assert HOSTILE in words(signed_in(copilot).get("/approvals/APR-1"))
    assert copilot.settle("APR-1", reply="It ships today.").reply == "It ships today."
