"""Which invoice is offered and for how much, and when only a person can say."""

from datetime import timedelta
from decimal import Decimal

import pytest

from tests.support.copilot import NOW, order, policy_with
from tests.worker.agent.test_what_a_model_can_do import Plays, close


def invoice(order_id, total, days_ago, interval="yearly", payment="renewal", *, period=None, **more):
    start = NOW - timedelta(days=days_ago)
    end = start + timedelta(days=365 if interval == "yearly" else 30)
    paid_for = {"payment": payment, "interval": interval, "period_start": start, "period_end": end}
    paid_for |= {"seats": 20, **(period or {})}
    fields = {"status": "paid", "plan": "Team", "subscription": paid_for, **more}
    return order(order_id, total, days_ago=days_ago, **fields)


def reads(message, **refund):
    asks = [{"category": "refund", "quote": message}]
    return Plays([close(asks=asks, refund={"quote": message, "scope": "unstated", **refund})])


def notes(copilot):
    return " ".join(note for record in copilot.records("pending") for note in record.notes)


YEAR = invoice("INV-1", "180.00", 20)
SOLO = invoice("INV-2", "9.00", 20, "monthly", plan="Solo", period={"seats": 1})
MONTHS = [invoice(f"INV-{n}", "49.00", days, "monthly") for n, days in ((7, 63), (8, 33), (9, 3))]
ONE_ID = {"subscription_id": "sub_1"}
NO_RENEWALS = ("renewal_monthly: {refund: all, window_days: 7}", "renewal_monthly: {refund: nothing}")


@pytest.mark.parametrize(
    "message",
    [
        "Please refund the unused time on 2 seats.",
        "We dropped three licences. Please refund the unused part of INV-1.",
        "Maria has left the company. Can we get a prorated refund?",
        "We moved to the smaller tier. Please refund the remaining months.",
        "We turned the reports add-on off. Please refund INV-1.",
        "Two of us have no use for it. Please give us a refund.",
        "Please cancel her login and refund the unused time.",
        "Please refund $175 on INV-1.",
    ],
)
def test_a_part_of_a_subscription_is_never_offered_as_the_whole(make_copilot, message):
    copilot = make_copilot(YEAR)
    first = copilot.send(message)
    copilot.send("Yes", thread=first.thread_id)

    assert (first.outcome, copilot.ledger()) == ("hand_over", [])


@pytest.mark.parametrize("reading", [{"scope": "unused", "part_of_subscription": True}, {"scope": "unclear"}])
def test_nor_on_an_llms_reading(make_copilot, reading):
    message = "Two people left, so we would like their share back."
    copilot = make_copilot(YEAR, model=reads(message, **reading))

    assert copilot.send(message).outcome == "hand_over"
    assert "a part of INV-1" in notes(copilot)


def test_an_add_on_is_not_refunded_for_days_that_were_used(make_copilot):
    items = [{"name": "Team plan", "price": "150"}, {"name": "Audit log", "price": "30"}]
    copilot = make_copilot(invoice("INV-1", "180.00", 100, items=items))

    assert copilot.send("Please refund the Audit log on INV-1.").outcome == "hand_over"


@pytest.mark.parametrize(
    "message",
    [
        "Please refund the unused time.",
        "We forgot to cancel. Can we get a prorated refund?",
        "The project is over. Please refund INV-1.",
    ],
)
def test_all_of_it_is_still_offered(make_copilot, message):
    assert make_copilot(YEAR).send(message).refund.amount == Decimal("170.13")


def test_the_only_refundable_invoice_is_not_taken_for_the_one_meant(make_copilot):
    copilot = make_copilot(invoice("INV-1", "150.00", 5), SOLO)
    asked = copilot.send("We forgot to cancel the monthly plan. Please refund the renewal.")

    assert asked.reasons == ["order_unclear"]
    assert "- INV-1, 3 July 2026: USD 150.00 (Team with 20 seats, billed yearly)" in asked.reply
    assert "- INV-2, 18 June 2026: USD 9.00 (Solo, billed monthly)" in asked.reply
    assert copilot.send("INV-1", thread=asked.thread_id).refund.amount == Decimal("147.94")


@pytest.mark.parametrize(
    ("message", "meant"),
    [
        ("Please refund the latest monthly invoice.", "INV-9"),
        ("Please refund the July invoice.", "INV-9"),
        ("Please refund the annual renewal.", "INV-1"),
        ("You charged us $180. Please refund the renewal.", "INV-1"),
        ("Please refund the renewal.", None),
        ("We forgot to cancel the annual plan. Please refund the latest invoice.", None),
    ],
)
def test_words_pick_an_invoice_among_several_subscriptions(make_copilot, message, meant):
    decision = make_copilot(YEAR, *MONTHS).send(message)

    assert (decision.refund and decision.refund.order_id, decision.outcome) == (meant, "ask_customer")


def test_one_subscription_means_its_latest_invoice_unless_the_words_point_elsewhere(make_copilot):
    assert make_copilot(*MONTHS).send("Please refund the renewal.").refund.order_id == "INV-9"
    assert make_copilot(*MONTHS).send("We were away in June. Please refund the charge.").reasons == [
        "order_unclear"
    ]


@pytest.mark.parametrize(("order_id", "offered"), [("INV-1", "INV-1"), (None, None), ("INV-404", None)])
def test_an_llm_picks_an_invoice_only_by_its_id(make_copilot, order_id, offered):
    message = "That last bill should go back on our card."
    decision = make_copilot(YEAR, SOLO, model=reads(message, order_id=order_id)).send(message)

    assert (decision.refund and decision.refund.order_id, decision.outcome) == (offered, "ask_customer")


def test_equal_invoices_are_no_double_charge_until_someone_says_so(make_copilot):
    twins = [invoice(n, "49.00", 3, "monthly") for n in ("INV-4", "INV-5")]
    copilot = make_copilot(*twins)

    assert copilot.send("We closed one workspace. Please refund INV-4.").outcome == "hand_over"
    assert "a double charge, or two subscriptions" in notes(copilot)
    assert "paid twice" in make_copilot(*twins).send("You charged us twice. Please refund INV-5.").reply


def test_nor_then_if_they_have_no_ids_and_come_in_pairs_every_month(make_copilot):
    copilot = make_copilot(*(invoice(f"INV-{d}{n}", "49.00", d, "monthly") for d in (3, 33) for n in (1, 2)))

    assert copilot.send("You charged us twice. Please refund INV-32.").outcome == "hand_over"


def test_asking_again_in_another_thread_gets_the_open_offer(make_copilot):
    copilot = make_copilot(YEAR)
    copilot.send("Please refund INV-1.")
    copilot.now += timedelta(days=2)
    again = copilot.send("Please refund the unused part of INV-1.")
    copilot.send("Yes", thread=again.thread_id)

    assert "USD 170.13" in again.reply
    assert [(row.amount, row.state) for row in copilot.ledger()] == [(17013, "requested")]


def test_two_offers_do_not_add_up_to_more_than_the_unused_part(make_copilot):
    copilot = make_copilot(YEAR)
    thread = copilot.send("Please refund $20 on INV-1.").thread_id
    copilot.send("Please also refund the unused part.", thread=thread)

    assert sum(row.amount for row in copilot.ledger() if row.state == "quoted") == 17013


def test_a_refusal_says_why_and_any_reply_to_it_reaches_a_person(make_copilot):
    copilot = make_copilot(*MONTHS, policy=policy_with(NO_RENEWALS))
    refused = copilot.send("Please refund INV-9.")

    assert "It is a monthly renewal, and we do not refund those." in refused.reply
    assert "just reply" in refused.reply
    reply = copilot.send("How do I add seats?", thread=refused.thread_id)
    assert (reply.outcome, reply.reasons) == ("hand_over", ["disputes_refusal"])


def test_thanks_or_another_invoice_after_a_refusal_needs_nobody(make_copilot):
    copilot = make_copilot(YEAR, SOLO)
    thread = copilot.send("Please refund INV-2.").thread_id

    assert copilot.send("Thanks", thread=thread).outcome == "no_reply"
    assert copilot.send("Please refund INV-1.", thread=thread).reasons == ["refund_quoted"]


@pytest.mark.parametrize(
    ("reading", "reason"),
    [
        (None, "disputes_refusal"),
        ({}, "disputes_refusal"),
        ({"disputes_charge": True}, "disputes_refusal"),
        ({"disputes_charge": False}, "refund_not_eligible"),
    ],
)
def test_words_beside_a_request_are_refused_only_if_an_llm_finds_no_dispute(make_copilot, reading, reason):
    message = "I cancelled on the 20th and you still charged me on the 27th. Please refund this."
    model = {} if reading is None else {"model": reads(message, **reading)}

    assert make_copilot(*MONTHS, policy=policy_with(NO_RENEWALS), **model).send(message).reasons == [reason]


@pytest.mark.parametrize(("refund", "words"), [("all", "within 24 hours"), ("nothing", "do not refund")])
def test_a_window_of_no_days_is_put_in_true_words(make_copilot, refund, words):
    policy = policy_with((NO_RENEWALS[0], f"renewal_monthly: {{refund: {refund}, window_days: 0}}"))
    reply = make_copilot(*MONTHS, policy=policy).send("Please refund INV-9.").reply

    assert (words in reply, "0 days" in reply) == (True, False)


def test_the_first_charge_after_a_trial_is_a_first_payment(make_copilot):
    ended = {"period_end": NOW - timedelta(days=10)}
    trial = invoice("INV-10", "0.00", 24, "other", "first", period=ended)
    copilot = make_copilot(trial, invoice("INV-11", "49.00", 10, "monthly"))

    assert copilot.send("Please refund the charge.").refund.amount == 49


DOWNGRADE = invoice("INV-3", "0.00", 5, "monthly", "change", period=ONE_ID)
LAST_YEAR = {"period_start": NOW - timedelta(days=368), "period_end": NOW - timedelta(days=3)}


@pytest.mark.parametrize(
    ("orders", "why"),
    [
        ([invoice("INV-1", "180.00", 3, period=LAST_YEAR)], "do not show what it pays for"),
        ([invoice("INV-1", "180.00", 40, period=ONE_ID), DOWNGRADE], "may already have become credit"),
        ([YEAR, DOWNGRADE], "may already have become credit"),
        ([invoice("INV-1", "120.00", 20, outstanding="60.00")], "USD 120.00 of the USD 180.00"),
        ([order("INV-1", "60.00", status="pending", outstanding="120.00")], "USD 60.00 of the USD 180.00"),
    ],
)
def test_records_that_do_not_add_up_go_to_a_person_who_is_told_why(make_copilot, orders, why):
    copilot = make_copilot(*orders)

    assert (copilot.send("Please refund INV-1.").outcome, copilot.ledger()) == ("hand_over", [])
    assert why in notes(copilot)


def test_a_change_to_another_subscription_spoils_nothing(make_copilot):
    copilot = make_copilot(invoice("INV-1", "180.00", 20, period={"subscription_id": "sub_2"}), DOWNGRADE)

    assert copilot.send("Please refund INV-1.").refund.amount == Decimal("170.13")
