"""Paying through Stripe: against our fake, and against stripe-stateful-mock, which others wrote."""

import os
import subprocess
from datetime import UTC, datetime, timedelta

import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient
from sqlalchemy import insert

from approvals.commands import MarkNotOurs, MarkPaid
from approvals.review.payments import payment_notice
from infra.backup.restore import hold_back_sending
from infra.store import tables
from infra.store.ledger import PAYING_SINCE, load_rows
from infra.store.migrate import upgrade
from infra.store.payment_trouble import payment_trouble
from infra.store.state import set_state
from producers.limits import RateLimit
from producers.stripe.hook import router
from support_copilot.batch import throwaway_runtime
from tests.support.copilot import ANA, NOW
from tests.support.fake_stripe import WEBHOOK_SECRET, StripeRefuses, refuse, signed
from tests.support.replies import pause, resume
from tests.support.servers import find_program, missing
from tests.support.stores import unmigrated
from tests.worker.billing.payer import Payer
from worker.billing.stripe.api import StripeApi
from worker.billing.stripe.charges import OUR_ID
from worker.billing.stripe.schedule import payable_now
from worker.effects.paying import StripeRefunds


@pytest.fixture
def payer(make_copilot, fake):
    return Payer(make_copilot(), **fake.settings(stripe_pays=True))


@pytest.fixture
def charge(fake):
    charge = fake.charge(ANA, 150_00)
    fake.invoice(ANA, 150_00, charge)
    return charge


@pytest.fixture
def hook(payer, monkeypatch):
    monkeypatch.setenv("SUPPORT_COPILOT_STRIPE_WEBHOOK_SECRET", WEBHOOK_SECRET)
    app = FastAPI()
    app.include_router(router(payer.store, RateLimit(1000)))
    client = TestClient(app)

    def deliver(about, kind="refund.updated", **options):
        return client.post("/hooks/stripe", **signed({"type": kind, "data": {"object": about}}, **options))

    return deliver


def test_the_unused_part_of_a_year_goes_from_ticket_to_payment(live, fake):
    invoice = fake.invoice(ANA, 240_00, fake.charge(ANA, 240_00, days_ago=94), days_ago=94)
    payer = Payer(live, **fake.settings(stripe_pays=True))
    assert "94 of 365 days" in live.send(f"Please refund invoice {invoice['number']}.").reply
    live.send("Yes please", thread="T-1")
    assert payer.run().state == "paid"
    assert [refund["amount"] for refund in fake.all("refund")] == [178_19]


@pytest.mark.parametrize("trouble", ["disputed", "down"])
def test_a_person_gets_a_request_on_a_disputed_charge_or_during_an_outage(live, fake, charge, trouble):
    def down(method, path):
        raise StripeRefuses(503)

    if trouble == "down":
        fake.before = down
    else:
        fake.dispute(charge)
    decision = live.send(f"Please refund {charge['id']}.")
    assert decision.approval_ids
    assert "find" not in decision.reply
    assert not [row for row in live.ledger() if row.state == "quoted"]


def test_each_request_is_paid_once(payer, fake, charge):
    payer.request(charge, 50_00), payer.request(charge, 50_00)
    payer.run(), payer.run(later=True)
    made = fake.all("refund")[::-1]
    assert [(one["amount"], one["metadata"][OUR_ID]) for one in made] == [(50_00, "RF-1"), (50_00, "RF-2")]
    assert [row.payment_reference for row in payer.copilot.ledger()] == [one["id"] for one in made]
    assert len(payer.copilot.events("refund.paid")) == 2


def test_a_lost_answer_is_not_paid_again_though_stripe_has_forgotten_the_key(payer, fake, charge):
    def drop(method, path):
        if method == "POST":
            fake.keys.clear()
            raise ConnectionError

    fake.after = drop
    payer.request(charge, 50_00)
    assert payer.run(jobs=1).state == "requested"
    assert payer.run().state == "paid"
    assert len(fake.all("refund")) == 1


def test_an_outage_is_reported_and_waited_out(payer, fake, charge):
    def down(method, path):
        raise StripeRefuses(503)

    fake.before = down
    payer.request(charge, 50_00)
    assert payer.run(jobs=20).payment_problem is None
    with payer.store.read() as connection:
        assert "503" in payment_trouble(connection)
    fake.before = lambda method, path: None
    assert payer.run().state == "paid"


def test_a_500_that_stripe_keeps_replaying_is_shown_on_the_refund(payer, fake, charge):
    fake.before = refuse(500, only="POST")
    payer.request(charge, 50_00)
    assert "keeps answering 500" in payer.run(jobs=20).payment_problem
    assert len([request for request in fake.requests if request[0] == "POST"]) == 4
    fake.refund(charge, 50_00, metadata={OUR_ID: "RF-1"})
    assert payer.run(later=True).state == "paid"


def test_a_reviewers_grant_is_not_paid_on_top_of_a_credit(payer, fake, charge):
    fake.all("invoice")[0]["total"] = 200_00
    payer.request(charge, 50_00, approval_id="APR-1")
    assert payer.run().state == "paid"
    fake.prorate(fake.all("invoice")[0], 50_00)
    payer.request(charge, 20_00, approval_id="APR-2", refunded_before=50_00)
    payer.run()
    assert "will credit" in payer.copilot.ledger()[1].payment_problem


def test_nothing_is_paid_during_a_pause_even_if_its_job_was_queued(payer, fake, charge):
    payer.request(charge, 50_00)
    payer.run(jobs=0)
    pause(payer.store, "sam")
    payer.run(), payer.run(later=True)
    assert fake.all("refund") == []
    resume(payer.store)
    assert payer.run().state == "paid"


def test_a_restored_store_pays_nothing_until_someone_resumes(payer, fake, charge):
    payer.request(charge, 50_00)
    assert hold_back_sending(payer.store)
    assert payer.run().state == "requested"


def test_paying_is_off_by_default_and_does_not_reach_back(payer, fake, charge):
    payer.start(**fake.settings())
    payer.request(charge, 50_00)
    payer.run(later=True)
    payer.start(**fake.settings(stripe_pays=True))
    payer.run(later=True)
    assert fake.all("refund") == []


def test_a_clock_that_steps_back_does_not_stop_paying(payer, fake, charge):
    payer.copilot.now -= timedelta(hours=1)
    payer.request(charge, 50_00)
    assert payer.run().state == "paid"


def test_an_upgrade_does_not_reach_back_either_and_remembers_a_failure():
    fields = {"order_id": "ch_1", "thread_id": "T", "ticket_id": "T", "state": "requested", "currency": "USD"}
    fields |= dict.fromkeys(("amount", "asked", "points_returned", "points_revoked", "refunded_before"), 1)
    fields |= {"items": {}, "confirmed": True, "created_at": NOW}
    with unmigrated("sqlite:///old.db") as store, store.write() as connection:
        upgrade(connection, "0018")
        set_state(connection, PAYING_SINCE, NOW.isoformat())
        for hours, problem in ((-1, None), (1, None), (2, "Stripe's refund re_1 did not arrive (failed).")):
            stored = {"requested_at": NOW + timedelta(hours=hours), "payment_problem": problem}
            connection.execute(insert(tables.refunds).values(fields | stored))
        upgrade(connection, "head")
        rows = load_rows(connection, None, ["ch_1"], NOW)
        assert [row.id for row in payable_now(connection, rows)] == [2]
        assert [row.id for row in rows if row.failed_at] == [3]


def test_a_trial_run_never_pays(fake, monkeypatch):
    for name, value in fake.settings(stripe_pays=True).items():
        monkeypatch.setenv(f"SUPPORT_COPILOT_{name.upper()}", str(value))
    with throwaway_runtime() as runtime, throwaway_runtime(orders_url=None) as on_files:
        assert runtime.live_orders
        assert not runtime.settings.stripe_pays
        assert on_files.live_orders is None


@pytest.mark.parametrize("amount", [50_00, 30_00])
def test_a_refund_by_staff_stops_ours_until_a_person_says_that_it_is_another(payer, fake, charge, amount):
    payer.request(charge, 50_00)
    goodwill = fake.refund(charge, amount)
    row = payer.run()
    assert (row.state, row.elsewhere.ids, fake.all("refund")) == ("requested", (goodwill["id"],), [goodwill])
    payer.copilot.run(MarkNotOurs("RF-1", seen=amount))
    assert payer.run().state == "paid"
    assert charge["amount_refunded"] == amount + 50_00


def test_a_refund_by_staff_is_ours_once_a_person_says_so_and_is_then_followed(payer, fake, charge, hook):
    payer.request(charge, 50_00)
    by_hand = fake.refund(charge, 50_00)
    payer.run()
    payer.copilot.run(MarkPaid("RF-1"), "sam", "inbox")
    hook(by_hand)
    assert payer.run().billing_ids == [by_hand["id"]]
    fake.fail(by_hand)
    hook(by_hand, "refund.failed")
    assert payer.run().failed_at
    assert fake.all("refund") == [by_hand]


def test_an_earlier_refund_of_the_same_amount_is_not_the_payment(payer, fake, charge):
    fake.refund(charge, 50_00)
    payer.request(charge, 50_00, refunded_before=50_00)
    assert payer.run().state == "paid"
    assert charge["amount_refunded"] == 100_00


@pytest.mark.parametrize(
    ("meanwhile", "problem"),
    [
        (lambda fake, charge: fake.prorate(fake.all("invoice")[0], 50_00), "will credit"),
        (lambda fake, charge: fake.all("invoice")[0].update(amount_overpaid=1_00), "overpaid"),
        (lambda fake, charge: fake.all("invoice")[0].update(total=200_00), "came from credit"),
        (lambda fake, charge: fake.dispute(charge), "disputed"),
        (lambda fake, charge: fake.credit(fake.all("invoice")[0], 50_00), "Credit note"),
        (lambda fake, charge: charge.update(amount_captured=10_00), "amount_too_large"),
        (lambda fake, charge: charge.update(currency="eur"), "in EUR"),
        (lambda fake, charge: fake.objects.pop(charge["id"]), "no such charge"),
    ],
)
def test_a_changed_charge_is_left_to_a_person(payer, fake, charge, meanwhile, problem):
    payer.request(charge, 50_00)
    meanwhile(fake, charge)
    assert problem in payer.run().payment_problem
    assert payer.run(later=True).state == "requested"
    assert not any(one["metadata"] for one in fake.all("refund"))


def test_a_refund_is_followed_from_pending_to_paid_to_sent_back(payer, fake, charge, hook):
    fake.new_status = "pending"
    payer.request(charge, 50_00)
    assert payer.run().state == "requested"
    [refund] = fake.all("refund")
    stale = dict(refund)
    refund["status"] = "succeeded"
    assert hook(stale).json() == hook(charge, "charge.refunded").json() == {"result": "stored"}
    assert payer.run().state == "paid"
    assert len(payer.copilot.events("refund.paid")) == 1

    fake.fail(refund)
    hook(refund, "refund.failed")
    row = payer.run()
    assert (row.state, row.paid_at) == ("requested", None)
    assert "expired_or_canceled_card" in row.payment_problem
    assert payer.run(later=True) == row

    payer.copilot.run(MarkPaid("RF-1"), "sam", "inbox")
    hook(refund, "refund.failed")
    assert payer.run().state == "paid"
    assert fake.all("refund") == [refund]


def test_the_hook_takes_only_fresh_signed_events_about_our_refunds(payer, charge, hook):
    payer.request(charge, 50_00)
    assert hook(charge, secret="whsec_other").status_code == hook(charge, age=400).status_code == 401
    assert hook({}).status_code == 422
    assert hook({"id": "ch_other"}).json() == hook({}, "balance.available").json() == {"result": "ignored"}


def test_a_late_reference_is_kept_with_a_warning(payer, charge):
    payer.request(charge, 50_00)
    payer.copilot.run(MarkPaid("RF-1"), "sam", "inbox")
    row, repeat = payer.copilot.run(MarkPaid("RF-1", reference="wire 7"), "kim", "inbox")
    assert row.payment_reference == payer.copilot.ledger()[0].payment_reference == "wire 7"
    assert "not paid twice" in payment_notice(row, repeat, "wire 7")
    assert len(payer.copilot.events("refund.paid")) == 1


# Its own launcher would listen on every interface.
_MOCK = """
const server = require("stripe-stateful-mock").createExpressApp()
    .listen(0, "127.0.0.1", () => console.log(server.address().port))
"""


@pytest.fixture(scope="module")
def mock():
    command = [find_program("node"), "-e", _MOCK]
    quiet = {"stderr": subprocess.DEVNULL, "env": os.environ | {"LOG_LEVEL": "silent"}}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **quiet) as process:
        try:
            port = process.stdout.readline().strip() or missing("stripe-stateful-mock (in NODE_PATH)")
            yield {
                "stripe_key": "sk_test_mock",
                "stripe_url": f"http://127.0.0.1:{port}",
                "stripe_pays": True,
            }
        finally:
            process.kill()


@pytest.fixture
def on_mock(mock, make_copilot, monkeypatch):
    """A payer, a charge of USD 150, and the mock's refunds."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with StripeApi(mock["stripe_key"], mock["stripe_url"]).client() as client:
        charge = client.v1.charges.create({"amount": 150_00, "currency": "usd", "source": "tok_visa"})
        yield Payer(make_copilot(), **mock), charge, client.v1.refunds


def test_the_mock_pays_once_across_a_crash_before_the_commit(on_mock, monkeypatch):
    payer, charge, refunds = on_mock
    payer.request(charge, 50_00)
    with monkeypatch.context() as patch:
        patch.setattr(StripeRefunds, "_change", lambda self, old, new: old == new or 1 / 0)
        assert payer.run(jobs=1).billing_ids == []
    assert payer.run().state == "paid"
    assert [one.amount for one in refunds.list({"charge": charge.id})] == [50_00]


def test_the_mock_pays_once_when_a_second_worker_has_not_seen_the_first_ones_refund(on_mock, monkeypatch):
    payer, charge, refunds = on_mock
    payer.request(charge, 50_00)
    with monkeypatch.context() as patch:
        patch.setattr("worker.effects.paying.refunds_of", lambda client, charge: [])
        patch.setattr(StripeRefunds, "_change", lambda self, old, new: None)
        payer.run(), payer.run()
    assert [one.amount for one in refunds.list({"charge": charge.id})] == [50_00]


def test_the_mock_refuses_more_than_is_left(on_mock):
    payer, charge, refunds = on_mock
    refunds.create({"charge": charge.id, "amount": 120_00})
    payer.copilot.now = datetime.now(UTC)
    payer.request(charge, 50_00, refunded_before=120_00)
    assert "Stripe answered 400" in payer.run().payment_problem
