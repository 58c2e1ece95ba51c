"""Shipping and refund questions, end to end on the built-in model."""

import pytest

from tests.support.copilot import order

DELIVERED = order(tracking="1Z999")
NOT_HERE = "The tracking page says it was delivered, but we have nothing."


def test_a_delivery_in_dispute_is_not_answered_with_the_status_in_dispute(make_copilot):
    decision = make_copilot(DELIVERED).send(NOT_HERE)
    assert (decision.outcome, decision.reasons) == ("hand_over", ["needs_person"])
    assert "order:ORD-12" in decision.evidence


def test_a_disputed_delivery_reaches_a_person_once_the_order_is_named(make_copilot):
    copilot = make_copilot(DELIVERED, order("ORD-13"))
    asked = copilot.send(NOT_HERE)
    assert asked.outcome == "ask_customer"
    assert copilot.send("It's ORD-12", thread=asked.thread_id).outcome == "hand_over"


@pytest.mark.parametrize(
    ("body", "clause"),
    [
        ("Do you deliver on Saturdays?", "shipping-v1#receiving"),
        ("可以到你们仓库自提吗？", "shipping-v1#collection"),
        ("Who pays the postage on a return?", "refund-v2#return-shipping"),
    ],
)
def test_a_general_question_gets_its_clause(make_copilot, body, clause):
    decision = make_copilot().send(body)
    assert (decision.outcome, list(decision.evidence)) == ("answer", [f"policy:{clause}"])


def test_a_thing_that_the_order_does_not_list_is_not_quoted_as_the_whole_order(make_copilot):
    items = [{"name": "Keyboard", "price": "100.00"}, {"name": "Mouse", "price": "50.00"}]
    copilot = make_copilot(order(items=items))
    decision = copilot.send("Please refund the headset on ORD-12.")
    assert "Keyboard" in decision.reply
    assert copilot.ledger() == []


def test_asking_how_long_a_quoted_refund_takes_gets_the_timing(make_copilot):
    copilot = make_copilot(DELIVERED)
    quoted = copilot.send("Please refund ORD-12.")
    assert "business days" in copilot.send("How long will the refund take?", thread=quoted.thread_id).reply
