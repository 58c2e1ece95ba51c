"""A reviewer's grant: what it is bound to, what it replaces, and which yes takes it."""

from datetime import timedelta

import pytest

from approvals.review.conflicts import FactsChanged
from infra.review import VerdictRefused
from tests.approvals.web import SIGN_IN_ALERT, press, signed_in, verdict_form, words
from tests.support.copilot import order
from tests.worker.test_subscription_refunds import invoice
from worker.billing.source import OrdersUnavailable

PERSON = "I want to speak to a human."


def settle(copilot, approval_id, **verdict):
    return copilot.settle(approval_id, seen=copilot.current_facts(approval_id).token, **verdict)


def requested(copilot):
    return [str(event.data.amount) for event in copilot.events("refund.requested")]


def test_a_grant_is_bound_to_an_order_that_its_record_does_not_name(make_copilot):
    copilot = make_copilot(order("ORD-1", "180.00"), order("ORD-2", "90.00"))
    copilot.send(PERSON)
    inbox = signed_in(copilot)
    page = press(inbox, inbox.get("/approvals/APR-1"), "preview", order_id="ORD-1", amount="20")
    old_page = copilot.current_facts("APR-1").token
    copilot.send("Yes", thread=copilot.send("Please refund $150 on ORD-1.").thread_id)

    stale = press(inbox, page, "approve")
    assert (stale.status_code, "RF-1 on ORD-1 is USD 150.00, requested" in words(stale)) == (409, True)
    for seen in (old_page, None):
        with pytest.raises(FactsChanged):
            copilot.settle("APR-1", order_id="ORD-1", amount="20", seen=seen)
    assert copilot.settle("APR-1", reply="Sam here.", seen=old_page).reply == "Sam here."


def test_a_second_grant_says_that_it_replaces_the_first(copilot, inbox):
    copilot.settle("APR-1", amount="150")
    copilot.send(f"That is too little. {PERSON}", thread="T-1")
    page = words(press(inbox, inbox.get("/approvals/APR-2"), "preview", amount="50"))
    assert "USD 50.00 replaces the USD 150.00 offered as RF-1" in page
    assert "Earlier refunds to this customer: 1 Refund of USD 150.00" in page

    settle(copilot, "APR-2", amount="200")
    copilot.send("Yes", thread="T-1")
    assert requested(copilot) == ["200.00"]


@pytest.mark.parametrize(
    ("message", "told", "amount"),
    [
        ("Actually we'll keep it", "Withdrawn by the customer", ""),
        ("Please refund only $250 of ORD-88.", "Changed by the customer from USD 400.00", "250.00"),
        ("Please refund only $100 of ORD-88.", "Changed by the customer from USD 400.00", "100.00"),
    ],
)
def test_the_form_and_the_list_say_what_became_of_a_held_request(copilot, inbox, message, told, amount):
    copilot.send(message, thread="T-1")
    page = inbox.get("/approvals/APR-1")
    assert (told in words(inbox.get("/")), told in words(page)) == (True, True)
    assert verdict_form(page).fields["amount"] == amount


def test_an_emptied_amount_box_grants_nothing(copilot, inbox):
    emptied = press(inbox, inbox.get("/approvals/APR-1"), "preview", amount="")
    assert "Enter the amount to grant" in words(press(inbox, emptied, "approve"))
    assert [row.state for row in copilot.ledger()] == ["awaiting_approval"]


def test_a_handover_says_that_the_order_system_is_down_and_can_still_be_answered(make_copilot):
    class Down:
        def for_customer(self, email):
            raise OrdersUnavailable("timed out")

    copilot = make_copilot(live_orders=Down())
    copilot.send(PERSON)
    inbox = signed_in(copilot)
    page = inbox.get("/approvals/APR-1")
    assert "order system is not answering" in words(page)
    assert "You answered" in words(press(inbox, page, "approve", reply="Sam here."))


def test_a_reviewer_records_a_yes_that_was_given_in_other_words(copilot, api):
    copilot.settle("APR-1", amount="150")
    copilot.send(f"Fine, have it your way and send the money. {PERSON}", thread="T-1")
    copilot.now += timedelta(days=20)
    assert api.get("/v1/approvals/APR-2").json()["offers"] == ["RF-1"]

    def confirm(**body):
        return api.post("/v1/approvals/APR-2/approve", json={"reviewer": "kim", **body})

    assert confirm(confirm="RF-9").status_code == confirm(confirm="RF-1", amount="200").status_code == 422
    assert "asked our billing team to refund USD 150.00" in confirm(confirm="RF-1").json()["reply"]
    assert (confirm(confirm="RF-1").status_code, requested(copilot)) == (409, ["150.00"])


def test_a_recorded_yes_on_a_subscription_opens_the_record_to_end_it(make_copilot):
    copilot = make_copilot(invoice())
    copilot.send("Please refund INV-7.")
    copilot.send(f"Have it your way. {PERSON}", thread="T-1")

    said = settle(copilot, "APR-1", confirm="RF-1")
    [change] = copilot.records("pending")
    assert (requested(copilot), "USD 178.19" in said.reply) == (["178.19"], True)
    assert (change.reasons, said.approval_ids) == (["subscription_change"], [change.approval_id])


def test_the_form_offers_a_figure_that_came_after_the_hold(make_copilot):
    copilot = make_copilot(order("ORD-1", "273.60", currency="EUR"))
    copilot.send("Please refund the VAT on ORD-1.")
    copilot.send("The VAT was 45.60 EUR", thread="T-1")
    assert verdict_form(signed_in(copilot).get("/approvals/APR-1")).fields["amount"] == "45.60"


def test_a_security_record_in_another_thread_is_shown_and_a_verdict_greets_by_name(make_copilot):
    copilot = make_copilot(order("ORD-88", "400.00"))
    copilot.send("Hi,\n\nPlease refund ORD-88.\n\nThanks,\nAna")
    copilot.send(SIGN_IN_ALERT)
    page = signed_in(copilot).get("/approvals/APR-1")
    assert "a security report waiting in another conversation" in words(page)
    assert copilot.settle("APR-1").reply.startswith("Hello Ana,")


def test_no_yes_is_recorded_while_the_thread_may_have_been_taken_over(copilot):
    copilot.settle("APR-1", amount="150")
    copilot.send(SIGN_IN_ALERT, thread="T-1")
    with pytest.raises(VerdictRefused, match="it has none"):
        settle(copilot, "APR-2", confirm="RF-1")


def test_a_yes_to_a_reviewers_question_or_to_words_without_the_sum_confirms_nothing(copilot):
    copilot.settle("APR-1", amount="150", reply="We can return part of it. Shall we?")
    copilot.send("Yes", thread="T-1")
    settle(copilot, "APR-2", reply="Is your address unchanged?")
    assert copilot.send("Yes", thread="T-1").approval_ids == ["APR-3"]
    assert requested(copilot) == []


def test_a_yes_to_a_letter_with_a_grant_and_another_question_goes_to_a_person(copilot):
    copilot.send(SIGN_IN_ALERT, thread="T-1")
    settle(copilot, "APR-1")
    settle(copilot, "APR-2", reply="Shall we end all sessions?")
    assert (copilot.send("Yes", thread="T-1").approval_ids, requested(copilot)) == (["APR-3"], [])
    settle(copilot, "APR-3", confirm="RF-1")
    assert requested(copilot) == ["400.00"]


@pytest.mark.parametrize("withdraws", [False, True])
def test_a_grant_that_waited_for_another_record_is_announced_as_it_stands(copilot, withdraws):
    copilot.send(SIGN_IN_ALERT, thread="T-1")
    settle(copilot, "APR-1")
    copilot.now += timedelta(days=20)
    if withdraws:
        copilot.send("Please cancel my refund request.", thread="T-1")

    told = settle(copilot, "APR-2", reply="Hi Ana,\n\nWe have ended all sessions.\n\nBest,\nSam")
    assert told.reply.startswith("Hi Ana,\n\nWe have ended all sessions.")
    assert (told.reply.count("Best,\nSam"), "Kind regards" in told.reply) == (1, False)
    assert ("USD 400.00" in told.reply, "August" in told.reply) == (not withdraws, not withdraws)
    assert told.refund.state == ("withdrawn" if withdraws else "approved")
    copilot.send("Yes", thread="T-1")
    assert requested(copilot) == ([] if withdraws else ["400.00"])


def test_the_page_shows_the_offer_beside_own_words_and_can_leave_it_out(copilot, inbox):
    page = press(
        inbox, inbox.get("/approvals/APR-1"), "preview", amount="88", reply="We will look into ORD-88."
    )
    assert "approved a refund of USD 88.00" in words(page)

    page = press(inbox, page, "preview", without_offer="true")
    assert ("approved a refund" in words(page), "a yes to it will go to a person" in words(page)) == (
        False,
        True,
    )
    press(inbox, page, "approve")
    assert copilot.decisions("T-1")[-1].reply == "We will look into ORD-88."


def test_the_api_shows_the_offer_beside_own_words_and_can_leave_it_out(copilot, api):
    def preview(**body):
        return api.post("/v1/approvals/APR-1/preview", json={"amount": "88", **body})

    kept = preview(reply="Hello,\n\nSorry. Is all well?\n\nKind regards,\nCustomer Support").json()
    assert kept["reply"].endswith(f"well?\n\n{kept['offer']}\n\nKind regards,\nCustomer Support")
    assert "asks a question beside the offer" in kept["warnings"][0]
    assert preview(reply="Sorry.", without_offer=True).json()["offer"] is None
    assert preview(without_offer=True).status_code == 422
