"""From a ticket to what the customer hears, where Stripe's records do not simply add up."""

from datetime import timedelta

import pytest

from tests.support.copilot import ANA, policy_with
from tests.support.fake_stripe import DAY, KEY
from tests.worker.billing.payer import Payer
from worker.billing.stripe.api import StripeApi
from worker.billing.stripe.source import StripeOrders
from worker.languages import LANGUAGES, language_file
from worker.replies.records import refund_status
from worker.replies.renderer import ReplyRenderer


def paid_year(fake, amount=240_00, days_ago=94, currency="usd", **more):
    charge = fake.charge(ANA, more.get("amount_due", amount), currency, days_ago=days_ago)
    return fake.invoice(ANA, amount, charge, days_ago=days_ago, currency=currency, **more)


def ask(live, invoice):
    return live.send(f"Please refund invoice {invoice['number']}.")


def goes_to_a_person(live, invoice):
    """Returns what they are told."""
    assert ask(live, invoice).approval_ids
    assert not [row for row in live.ledger() if row.state == "quoted"]
    return " ".join(note for record in live.records("pending") for note in record.notes)


@pytest.mark.parametrize("named", [True, False])
@pytest.mark.parametrize("invoiced", [True, False])
def test_time_that_stripe_has_credited_is_not_offered_again(live, fake, invoiced, named):
    invoice = paid_year(fake)
    later = fake.invoice(ANA, 0, days_ago=0, reason="subscription_update") if invoiced else None
    fake.prorate(invoice, 178_19, on=later, named=named)
    assert f"USD 178.19 of invoice {invoice['number']}" in goes_to_a_person(live, invoice)


def test_a_credit_on_last_years_invoice_leaves_this_years_alone(live, fake):
    old, invoice = paid_year(fake, days_ago=94 + 365), paid_year(fake)
    fake.prorate(old, 10_00)
    assert "USD 178.19" in ask(live, invoice).reply


def test_an_invoice_that_was_partly_paid_from_credit_needs_a_person(live, fake):
    note = goes_to_a_person(live, paid_year(fake, 180_00, amount_due=120_00))
    assert "USD 180.00, of which USD 60.00 came from credit" in note


@pytest.mark.parametrize("captured", [30_00, 80_00])
def test_an_old_partial_capture_spoils_only_its_own_order(live, fake, captured):
    odd = fake.charge(ANA, 100_00)
    fake.refund(odd, 100_00 - captured)
    odd["amount_captured"] = captured
    assert "USD 178.19" in ask(live, paid_year(fake)).reply
    assert live.send(f"Please refund {odd['id']}.").approval_ids
    assert "Only a part was captured" in " ".join(live.records()[-1].notes)


@pytest.mark.parametrize(("first_total", "offered"), [(0, True), (49_00, False)])
def test_the_charge_that_ends_a_trial_is_a_first_payment(live, fake, first_total, offered):
    fake.invoice(ANA, first_total, days_ago=24, days=14, reason="subscription_create", status="paid")
    ask(live, paid_year(fake, 49_00, days_ago=10, days=30))
    assert [row.amount for row in live.ledger() if row.state == "quoted"] == [49_00] * offered


def test_the_period_is_the_lines_and_not_the_invoices_own(live, fake):
    invoice = paid_year(fake, 180_00, days_ago=3)
    invoice |= {"period_start": invoice["created"] - 365 * DAY, "period_end": invoice["created"]}
    assert "3 of 365 days" in ask(live, invoice).reply


@pytest.mark.parametrize(("days", "note"), [(365, "had already ended"), (0, "which period")])
def test_a_line_that_pays_for_no_coming_period_needs_a_person(live, fake, days, note):
    invoice = paid_year(fake, 180_00, days_ago=3)
    invoice["lines"]["data"][0]["period"] = {
        "start": invoice["created"] - days * DAY,
        "end": invoice["created"],
    }
    assert note in goes_to_a_person(live, invoice)


def test_a_share_in_a_three_decimal_currency_is_one_that_stripe_can_pay(make_copilot, fake):
    policy = policy_with(("GBP:", "KWD:"))
    copilot = make_copilot(live_orders=StripeOrders(StripeApi(KEY, fake.url)), policy=policy)
    payer = Payer(copilot, **fake.settings(stripe_pays=True))
    assert "KWD 8.900" in ask(copilot, paid_year(fake, 12_000, currency="kwd")).reply
    copilot.send("Yes please", thread="T-1")
    assert payer.run().state == "paid"
    assert [refund["amount"] for refund in fake.all("refund")] == [8_900]


@pytest.fixture
def payer(live, fake):
    """USD 178.19 has been requested in the thread T-1."""
    payer = Payer(live, **fake.settings(stripe_pays=True))
    ask(live, paid_year(fake))
    live.send("Yes please", thread="T-1")
    live.settle(live.records("pending")[0].approval_id, reply="I have ended the subscription.")
    return payer


@pytest.mark.parametrize("status", ["pending", "succeeded"])
@pytest.mark.parametrize("thread", ["T-1", None])
def test_a_failed_refund_opens_a_record_and_whoever_chases_it_is_told(live, fake, payer, status, thread):
    fake.new_status = status
    payer.run()
    fake.fail(fake.all("refund")[0])
    live.now += timedelta(days=2)  # with no webhook
    row = payer.run()
    payer.run(later=True)

    assert (row.state, row.paid_at) == ("requested", None)
    assert [event.data.refund_id for event in live.events("refund.failed")] == ["RF-1"]
    [record] = live.records("pending")
    assert record.reasons == ["refund_unpaid"]
    assert "expired_or_canceled_card" in record.notes[0]
    assert live.events("approval.requested")[-1].data.approval_id == record.approval_id

    decision = live.send("Where is my refund? It has not arrived.", thread=thread)
    assert "USD 178.19" in decision.reply
    assert "did not go through" in decision.reply
    assert not any(words in decision.reply for words in ("paid", "not yet", "business days"))
    assert decision.approval_ids
    assert len(fake.all("refund")) == 1
    for language in LANGUAGES:
        policy = live.policy.on(live.now.date())
        words = language_file(language, "templates")["status_failed"].split("}")[-1].strip()
        assert words in ReplyRenderer(policy, language).body(refund_status(row, policy))


def test_a_refund_that_stripe_no_longer_shows_is_not_called_paid(live, fake, payer):
    payer.run()
    fake.fail(fake.all("refund")[0])
    decision = live.send("Where is my refund? It has not arrived.", thread="T-1")
    assert decision.approval_ids
    assert "paid" not in decision.reply


def test_a_refund_by_staff_that_stops_ours_opens_a_record(live, fake, payer):
    fake.refund(fake.all("charge")[0], 178_19)
    assert payer.run().state == "requested"
    assert "may have been paid" in live.records("pending")[0].notes[0]
    assert "paid" not in live.send("Where is my refund?", thread="T-1").reply
