"""A yes confirms only the offer that the customer last saw, and no money is returned twice."""

from datetime import timedelta
from decimal import Decimal

import pytest

from approvals.commands import MarkPaid
from tests.support.copilot import order
from tests.support.stores import BY_MAIL, plan_replies

ITEMS = [{"name": n, "price": p} for n, p in (("Keyboard", "120"), ("Mouse", "40"), ("Cable", "20"))]
SHOP = order("ORD-1", "180.00", items=ITEMS)
PARCEL = order("ORD-2", "30.00", status="shipped")


def requested(copilot):
    return [event.data.amount for event in copilot.events("refund.requested")]


def talk(copilot, first, *later, **options):
    """Sends the messages in one thread, and returns the last decision."""
    decision = copilot.send(first, **options)
    for body in later:
        decision = copilot.send(body, thread=decision.thread_id, **options)
    return decision


@pytest.mark.parametrize("between", ["Where is ORD-2?", "How do I add seats?"])
def test_a_yes_after_anything_else_gets_the_offer_again(make_copilot, between):
    copilot = make_copilot(SHOP, PARCEL)
    again = talk(copilot, "Please refund ORD-1.", between, "ok")

    assert ("USD 180.00" in again.reply, requested(copilot)) == (True, [])
    copilot.send("Yes", thread=again.thread_id)
    assert requested(copilot) == [180]


def test_a_yes_under_an_objecting_subject_confirms_nothing(make_copilot):
    copilot = make_copilot(SHOP)
    copilot.send("ok", subject="Cancel my refund", thread=copilot.send("Please refund ORD-1.").thread_id)

    assert requested(copilot) == []


def test_a_yes_to_a_reviewers_question_goes_to_a_person(make_copilot):
    copilot = make_copilot(order("ORD-9", "450.00"))
    thread = copilot.send("Please refund ORD-9.").thread_id
    copilot.settle("APR-1")
    copilot.send("Actually, could you send us a replacement?", thread=thread)
    copilot.settle("APR-2", reply="Of course. Is your address unchanged?")

    assert copilot.send("Yes", thread=thread).reasons == ["yes_unclear"]
    assert requested(copilot) == []


def test_ok_after_a_rejected_handover_requests_nothing(make_copilot):
    copilot = make_copilot(SHOP)
    thread = talk(copilot, "Please refund ORD-1.", "I want to speak to a real person.").thread_id
    copilot.settle("APR-1", approve=False)
    copilot.send("OK", thread=thread)

    assert requested(copilot) == []


def test_an_offer_that_is_still_a_draft_cannot_be_confirmed(make_copilot):
    copilot = make_copilot(SHOP)
    thread = copilot.send("Please refund ORD-1.", arrival=BY_MAIL).thread_id
    plan_replies(copilot)

    assert (
        copilot.send("Please proceed with the refund.", thread=thread, arrival=BY_MAIL).outcome == "hand_over"
    )
    assert requested(copilot) == []


def test_a_security_record_holds_the_money_in_every_thread_of_its_address(make_copilot):
    copilot = make_copilot(SHOP)
    copilot.send("My email account was hacked.")

    assert talk(copilot, "Please refund ORD-1.", "yes").reasons == ["security_pending"]
    assert requested(copilot) == []


@pytest.mark.parametrize(
    "yes",
    ["Yes please, 120 is fine. Thanks!", "Not happy, but yes I will take it.", "Yes, refund the keyboard"],
)
def test_a_natural_yes_confirms(make_copilot, yes):
    copilot = make_copilot(SHOP)
    talk(copilot, "Please refund the keyboard on ORD-1.", yes)

    assert requested(copilot) == [120]


def test_a_yes_that_names_another_item_does_not(make_copilot):
    copilot = make_copilot(SHOP)
    decision = talk(copilot, "Please refund ORD-1.", "Yes, just the mouse")

    assert (requested(copilot), decision.refund.amount) == ([], 40)


def test_a_yes_counts_while_a_person_gets_the_rest(make_copilot):
    copilot = make_copilot(SHOP)
    decision = talk(copilot, "Please refund ORD-1.", "Yes please, and make sure I'm not charged again.")

    assert (requested(copilot), decision.outcome) == ([180], "hand_over")
    assert "RF-1" in decision.reply


def test_a_grant_does_not_run_out_while_the_thread_is_held(make_copilot):
    copilot = make_copilot(order("ORD-9", "450.00"))
    thread = copilot.send("Please refund ORD-9.").thread_id
    copilot.settle("APR-1")
    copilot.send("Someone else has signed in to our account.", thread=thread)
    copilot.now += timedelta(days=40)
    copilot.settle("APR-2", reply="Your account is safe again.")
    for _ in range(2):
        copilot.send("Yes", thread=thread)

    assert requested(copilot) == [450]


@pytest.mark.parametrize(
    "chaser",
    [
        "Thanks! When will it arrive?",
        "Please refund the $50. I don't want to wait another 5 days.",
        "This is my second email about it. Please refund $50",
        "Please refund me, it has been a week.",
    ],
)
def test_chasing_a_refund_gets_its_status(make_copilot, chaser):
    copilot = make_copilot(SHOP, PARCEL)
    decision = talk(copilot, "Please refund $50 on ORD-1.", "yes", chaser)
    copilot.send("yes", thread=decision.thread_id)

    assert decision.reasons == ["refund_status"]
    assert requested(copilot) == [50]


@pytest.mark.parametrize("message", ["Actually make it $60 instead of $50", "I want a full refund of ORD-1."])
def test_a_person_decides_a_second_refund_that_is_not_unmistakable(make_copilot, message):
    copilot = make_copilot(SHOP)
    decision = talk(copilot, "Please refund $50 on ORD-1.", "yes", message)
    copilot.send("yes", thread=decision.thread_id)

    assert "second_refund" in decision.reasons
    assert requested(copilot) == [50]


def test_shipping_is_refunded_once(make_copilot):
    copilot = make_copilot(order(shipping="12.00"))
    talk(copilot, "Please refund the shipping on ORD-12.", "yes")
    copilot.run(MarkPaid("RF-1"), "billing", "api")
    copilot.now += timedelta(days=15)

    assert copilot.send("Please refund the shipping on ORD-12.").reasons == ["refund_not_eligible"]


def test_a_withdrawal_counts_although_a_reviewer_came_first(make_copilot):
    copilot = make_copilot(order("ORD-9", "450.00"))
    thread = copilot.send("Please refund ORD-9.").thread_id
    copilot.store.wake = lambda queue: None
    copilot.store_ticket("Cancel my refund request", thread=thread)
    copilot.settle("APR-1", seen=copilot.current_facts("APR-1").token)

    assert [row.state for row in copilot.ledger()] == ["withdrawn"]
    assert "approved a refund" not in copilot.decisions(thread)[-1].reply


def test_two_sums_of_one_size_add_up_for_approval(make_copilot):
    decision = make_copilot(order(total="900")).send(
        "Refund $150 for the January seats and $150 for the February seats"
    )

    assert (decision.outcome, decision.refund.amount) == ("await_approval", Decimal(300))


def test_a_question_that_starts_like_a_yes_does_not_bring_the_offer_back(make_copilot):
    copilot = make_copilot(order())
    thread = copilot.send("请把订单 ORD-12 退款。").thread_id
    assert copilot.send("可以寄到海外吗？", thread=thread).reasons == ["policy_answer"]
    assert copilot.send("确认。", thread=thread).refund.state == "quoted"
