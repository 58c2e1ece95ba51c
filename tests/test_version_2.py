"""What format version 2 stored still opens and works. Its code wrote tests/fixtures/v2: never remake it."""

import json
import sqlite3
from contextlib import closing
from decimal import Decimal

import pytest

from approvals.access.sessions import find_session, sign_in
from approvals.review.customer import load_customer
from infra.outcomes.counting import count_outcomes
from tests.approvals.test_history import found
from tests.producers.servers import PASSWORD, Authority, SmtpServer
from tests.producers.support import SUPPORT, Office
from tests.support.copilot import ANA
from tests.support.old_versions import SOURCES, copy_here, open_whole, rerun_cases
from tests.support.stores import command, everything, url_of

SENDERS = {
    "offer": "bo@birch.example",
    "prorata": "cam@cedar.example",
    "granted": "dev@dune.example",
    "refund": "eli@elm.example",
    "paid": "ida@ivy.example",
    "waiting": "jo@juniper.example",
    "howto": "kit@kelp.example",
    "kept": "lee@larch.example",
}


@pytest.fixture(autouse=True)
def _copies():
    copy_here("v2")


@pytest.fixture
def smtp(tmp_path, monkeypatch):
    authority = Authority(tmp_path)
    with SmtpServer(authority) as server:
        login = {"SMTP_URL": server.url, "SMTP_USER": "support", "SMTP_PASSWORD": PASSWORD}
        for name, value in {**login, "MAIL_FROM": SUPPORT, "MAIL_CA_FILE": authority.file}.items():
            monkeypatch.setenv(f"SUPPORT_COPILOT_{name}", str(value))
        yield server


@pytest.mark.parametrize("source", SOURCES)
def test_stored_work_opens_whole_and_carries_on(source, request, smtp):
    # One opening serves every step, because a restore is the slow part.
    copilot = open_whole(source, request)

    assert count_outcomes(copilot.store)
    results = {row.thread_id: row.result for row in everything(copilot.store)["outcomes"]}
    assert (results["offer"], results["refund"]) == ("asked", "refund_over_limit")
    assert all(results[thread] for thread in SENDERS)
    find_the_customer(copilot)
    settle_the_records(copilot)
    confirm_the_offers(copilot)
    follow_the_payments(copilot)
    go_on_with_the_reviewers_thread(copilot)
    find_the_answers(copilot)
    send_the_draft(copilot, smtp)
    token = sign_in(copilot.store, "sam", "correct horse battery", "127.0.0.1")
    assert find_session(copilot.store, token).account.role == "admin"


def test_the_captured_cases_run_under_the_old_policy_and_compare_with_the_old_run(reader):
    # In rpt-2 only the recorded model sees the risk, so it fails if that reading is lost.
    run, comparison = rerun_cases()

    assert "2 of 2 cases passed" in run
    assert "Regressed: none" in comparison


def test_the_upgrade_keeps_an_untold_grant_and_takes_no_stray_digits_for_an_offer(request):
    with closing(sqlite3.connect("old.db")) as old, old:
        old.execute("UPDATE approvals SET announced = 0 WHERE id = 1")
        old.execute("UPDATE approvals SET thread_id = 'granted', ticket_id = 'OLD-3' WHERE id = 4")
        old.execute("UPDATE decisions SET reply = 'See ORD-150.', reply_origin = 'reviewer' WHERE id = 1")
    copilot = open_whole("the store", request)

    assert write(copilot, "offer", "Yes").refund.state == "quoted"
    told = copilot.settle("APR-4", reply="Sam here.", seen=copilot.current_facts("APR-4").token).reply
    assert (told.startswith("Sam here."), "USD 300.00" in told) == (True, True)
    assert write(copilot, "granted", "Yes").refund.state == "requested"


def write(copilot, thread, words):
    return copilot.send(words, thread=thread, email=SENDERS[thread])


def run(copilot, *arguments):
    return command(*arguments, database_url=url_of(copilot), policy="policy").stdout


def find_the_customer(copilot):
    with copilot.store.read() as connection:
        [invoice] = load_customer(connection, "offer").billing.invoices
    by_address = found(copilot.store, SENDERS["offer"])
    assert by_address
    assert found(copilot.store, invoice.order_id.lower().replace("-", "")) == by_address
    assert found(copilot.store, "birc") == by_address
    assert all(row.opened_at and row.domain for row in everything(copilot.store)["threads"])


def settle_the_records(copilot):
    assert [(record.approval_id, record.kind, record.reasons) for record in copilot.records("pending")] == [
        ("APR-2", "refund", ["refund_over_limit"]),
        ("APR-3", "security", ["account_security"]),
        ("APR-4", "handover", ["asks_for_person"]),
        ("APR-5", "handover", ["subscription_change"]),
        ("APR-8", "security", ["account_security"]),
    ]
    assert "We have looked into it, and approved USD 400.00" in copilot.settle("APR-2").reply
    for approval_id, words in (
        ("APR-3", "Please set a new password."),
        ("APR-4", "How can I help?"),
        ("APR-5", "Your subscription has ended."),
    ):
        assert words in copilot.settle(approval_id, reply=words).reply
    # This one opened before a template was mended.
    facts = copilot.current_facts("APR-8")
    assert facts.changes == ["The policy refund-v1 was edited."]
    assert "a colleague" in copilot.settle("APR-8", reply="It was a colleague.", seen=facts.token).reply
    assert copilot.records("pending") == []


def confirm_the_offers(copilot):
    assert "We can refund USD 120.00" in write(copilot, "waiting", "ORD-7").reply
    for thread, order_id, amount in (
        ("offer", "ORD-1", "150.00"),
        ("prorata", "INV-2", "178.19"),
        ("granted", "ORD-3", "300.00"),
        ("refund", "ORD-4", "400.00"),
        ("waiting", "ORD-7", "120.00"),
    ):
        decision = write(copilot, thread, "Yes, go ahead.")
        assert (decision.refund.state, decision.refund.amount) == ("requested", Decimal(amount))
        assert f"All set. Our billing team will refund USD {amount} on order {order_id}" in decision.reply
    [ending] = copilot.records("pending")
    assert (ending.thread_id, ending.reasons) == ("prorata", ["subscription_change"])
    routed = copilot.events("ticket.decided")
    assert [list(event.data.tags) for event in routed if event.data.thread_id == "offer"] == [["vip"]] * 2


def follow_the_payments(copilot):
    assert "paid your refund of USD 90.00" in write(copilot, "paid", "Where is my refund for ORD-6?").reply
    assert "USD 89.09 on INV-5, is now marked paid" in run(copilot, "refunds", "paid", "RF-5")


def go_on_with_the_reviewers_thread(copilot):
    shown = run(copilot, "threads", "show", "kept")
    assert "Which countries would you sell in?" in shown
    assert "Ask legal before quoting a discount." in shown

    assert "Settings > Members" not in write(copilot, "kept", "How do I invite a colleague?").reply
    [owned] = map(json.loads, run(copilot, "threads", "list", "--json").splitlines())
    assert (owned["thread_id"], owned["owner"]) == ("kept", "Sam")


def find_the_answers(copilot):
    assert "OLD-12" in run(copilot, "search", "charities")
    assert "https://help.acme.example/invite" in copilot.decisions("howto")[0].reply
    assert "https://help.acme.example/export" in write(copilot, "howto", "How do I export a report?").reply
    assert "a third off every plan" in copilot.send("Do you offer a discount for charities?").reply


def send_the_draft(copilot, smtp):
    run(copilot, "replies", "resume")  # a restore pauses sending
    Office(copilot).act("send", 0)

    [sent] = smtp.mails
    assert (sent["To"], sent["Subject"], sent["In-Reply-To"]) == (ANA, "Re: Exports", "<export@acme.example>")
    assert "pick CSV or Excel" in sent.get_content()
