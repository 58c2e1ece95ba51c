"""Refunds on a subscription's invoices, under the sample policy."""

from datetime import timedelta
from decimal import Decimal

from tests.support.copilot import NOW, order, policy_with


def invoice(order_id="INV-7", total="240.00", days_ago=94, payment="renewal", interval="yearly", **more):
    start = NOW - timedelta(days=days_ago)
    end = start + timedelta(days=365 if interval == "yearly" else 30)
    period = {"payment": payment, "interval": interval, "period_start": start, "period_end": end, "seats": 4}
    return order(order_id, total, days_ago=days_ago, status="paid", plan="Team", subscription=period, **more)


def test_a_yearly_renewal_returns_its_unused_days_and_a_person_ends_it(make_copilot):
    copilot = make_copilot(invoice())
    quote = copilot.send("Please refund INV-7.")

    assert (quote.outcome, quote.refund.amount) == ("ask_customer", Decimal("178.19"))
    assert "USD 240.00 for the year, 94 of 365 days used" in quote.reply

    confirmed = copilot.send("Yes", thread=quote.thread_id)
    [record] = copilot.records("pending")
    assert confirmed.refund.state == "requested"
    assert record.reasons == ["subscription_change"]
    assert "Team (yearly, 4 seats" in record.notes[0]


def test_a_large_one_is_granted_with_its_sum(make_copilot):
    copilot = make_copilot(invoice(total="2400.00"))

    assert copilot.send("Please refund INV-7.").outcome == "await_approval"
    copilot.now += timedelta(days=2)
    reply = copilot.settle("APR-1").reply
    assert "USD 1,781.91" in reply
    assert "USD 2,400.00 for the year, 94 of 365 days used" in reply


def test_the_wish_to_cancel_reaches_a_person_at_once_and_the_yes_still_counts(make_copilot):
    copilot = make_copilot(invoice())
    quote = copilot.send("Please cancel our subscription and refund the unused part of INV-7.")

    assert (quote.refund.state, len(copilot.records("pending"))) == ("quoted", 1)
    assert copilot.send("Yes", thread=quote.thread_id).refund.state == "requested"
    assert len(copilot.records()) == 1


def test_each_kind_of_invoice_has_its_own_window(make_copilot):
    late = make_copilot(invoice(total="24", days_ago=9, interval="monthly")).send("Please refund INV-7.")
    first = make_copilot(invoice(total="24", days_ago=9, interval="monthly", payment="first"))

    assert (late.reasons, "for 7 days" in late.reply) == (["refund_not_eligible"], True)
    assert first.send("Please refund INV-7.").refund.amount == 24


def test_a_kind_that_returns_nothing_is_declined(make_copilot):
    policy = policy_with(("renewal_yearly: {refund: unused", "renewal_yearly: {refund: nothing"))

    assert make_copilot(invoice(total="90"), policy=policy).send("Refund INV-7 please").reasons == [
        "refund_not_eligible"
    ]


def test_a_double_charge_is_found_in_the_records_and_changes_no_subscription(make_copilot):
    copilot = make_copilot(
        *(invoice(n, "48.00", days_ago=20, interval="monthly") for n in ("INV-1", "INV-2"))
    )
    quote = copilot.send("You charged us twice this month. Please refund the duplicate.")
    copilot.send("Yes", thread=quote.thread_id)

    assert [(row.order_id, row.amount, row.state) for row in copilot.ledger()] == [
        ("INV-2", 4800, "requested")
    ]
    assert copilot.records() == []
    assert copilot.send("We were charged twice, please refund the second charge.").reasons == [
        "refund_status"
    ]


def test_a_double_charge_that_the_records_do_not_show_goes_to_a_person(make_copilot):
    copilot = make_copilot(invoice(total="48.00", days_ago=2, interval="monthly"))

    assert copilot.send("You charged us twice. Please refund the duplicate.").outcome == "hand_over"
    assert copilot.ledger() == []


def test_an_invoice_is_called_by_its_number_and_never_said_to_be_unshipped(make_copilot):
    reply = (
        make_copilot(invoice("ch_1", invoice_number="A1B2-0007")).send("Where is my order A1B2-0007?").reply
    )

    assert ("A1B2-0007" in reply, "ship" in reply, "ch_1" in reply) == (True, False, False)


def test_a_disputed_charge_goes_to_a_person(make_copilot):
    assert make_copilot(invoice(disputed=True)).send("Please refund INV-7.").reasons == ["charge_disputed"]
