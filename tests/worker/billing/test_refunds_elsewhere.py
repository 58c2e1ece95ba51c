"""A refund in billing that has our amount and not our id, where Stripe is not read."""

import pytest

from approvals.commands import MarkNotOurs, MarkPaid
from golden.running.stage import CaseOrders
from infra.errors import Refused
from infra.store.payment_trouble import payment_trouble
from tests.support.copilot import order
from worker.billing.importing import import_orders
from worker.refunds.totals import OrderBalance

CHASE = "Where is my refund?"


@pytest.fixture(params=["a file's total", "a file's list", "a live total"])
def case(request, make_copilot):
    """USD 50 is requested, and billing then shows a refund of 50."""
    listed = [{"id": "re_9", "amount": 50}] * ("list" in request.param)
    refunded, live = order(refunded=50, billing_refunds=listed), CaseOrders()
    live.orders["ORD-12"] = order()
    copilot = make_copilot(order(), live_orders=live if "live" in request.param else None)
    copilot.send("Please refund $50 of ORD-12."), copilot.send("Yes please", thread="T-1")
    live.orders["ORD-12"] = refunded
    if "file" in request.param:
        with copilot.store.write() as connection:
            import_orders(connection, [refunded])
            assert "1 refund may have been paid elsewhere" in payment_trouble(connection)
    decision = copilot.send(CHASE, thread="T-1")
    assert decision.reasons == ["refund_unpaid"]
    assert "paid" not in decision.reply
    return copilot, refunded


def left(copilot, record):
    balance = OrderBalance.of(record, copilot.ledger())
    return balance.balance, balance.uncertain


def test_a_person_can_say_that_it_is_ours(case):
    copilot, record = case
    assert left(copilot, record) == (50_00, 50_00)
    copilot.run(MarkPaid("RF-1"), "sam", "inbox")
    assert left(copilot, record) == (100_00, 0)
    assert "paid your refund" in copilot.send(CHASE).reply


def test_a_person_can_say_that_it_is_not(case):
    copilot, record = case
    with pytest.raises(Refused, match="look again"):
        copilot.run(MarkNotOurs("RF-1", seen=20_00))
    copilot.run(MarkNotOurs("RF-1", seen=50_00))
    assert "not yet" in copilot.send(CHASE).reply
    with pytest.raises(Refused, match="no other refund"):
        copilot.run(MarkNotOurs("RF-1"))
    copilot.run(MarkPaid("RF-1"), "sam", "inbox")
    assert left(copilot, record) == (50_00, 0)
