"""The ledger's moves, an order's balance, and what an invoice returns."""

from datetime import UTC, datetime, timedelta

import pytest

from infra.contracts import Order
from infra.store.ledger import IllegalMove, LedgerRow, load_row, save_row
from worker.policy.model import Rules
from worker.refunds.subscriptions import double_charges, invoice_refund
from worker.refunds.totals import OrderBalance

NOW = datetime(2026, 4, 5, 9, tzinfo=UTC)
START = datetime(2026, 1, 1, 12, tzinfo=UTC)
LIMITS = {"approval_limit": {"USD": 200}, "unreviewed_limit": {"USD": 400}}
DAYS = {"unreviewed_days": 30, "window_days": 30, "quote_days": 14, "points_return_days": 7}


def order(total=150, **fields):
    known = {"order_id": "O", "customer_email": "a@b.example", "status": "paid", "placed_at": START}
    return Order(**known | fields, currency="USD", total=total)


def row(amount, state="paid", before=0, id=1, **fields):
    whose = {"order_id": "O", "customer_email": None, "thread_id": "t", "ticket_id": "t", "created_at": NOW}
    sums = {"amount": amount * 100, "asked": amount * 100, "refunded_before": before * 100}
    return LedgerRow(id=id, state=state, currency="USD", **whose, **sums, **fields)


def listed(*refunds):
    entries = [
        {"id": f"re_{n}", "amount": amount, "refund_id": ours} for n, (amount, ours) in enumerate(refunds)
    ]
    return order(refunded=sum(amount for amount, _ in refunds), billing_refunds=entries)


@pytest.mark.parametrize(
    ("record", "rows", "left", "uncertain"),
    [
        (order(refunded=50), [row(100)], 0, 0),  # 50 cannot hold our 100
        (order(refunded=50), [row(50, "requested")], 50, 50),  # nobody has said that it is ours
        (order(refunded=100), [row(100)], 50, 0),
        (order(), [row(100)], 50, 0),
        (order(refunded=50), [row(50, before=50)], 50, 0),  # it was there before we asked
        (order(refunded=80), [row(50)], 20, 50),  # 80, or 30 and our 50
        (order(refunded=120), [row(100)], 30, 0),  # 220 was never paid
        (order(refunded=70), [row(50), row(20, id=2)], 80, 0),
        (order(refunded=0), [row(20, before=50)], 80, 0),  # an older export
        (listed((50, None)), [row(100)], 0, 0),
        (listed((30, None), (50, "RF-1")), [row(50)], 70, 0),
        (listed((50, None), (50, "RF-1")), [row(50)], 50, 0),
        (listed((50, None)), [row(50, "requested")], 50, 50),
        (listed((50, None)), [row(50)], 100, 0),  # made by hand, and reported paid
        (listed((50, None)), [row(50, not_ours=["re_0"])], 50, 0),
        (listed((50, "RF-9")), [row(50, "requested")], 50, 0),
        (listed((50, None)), [row(50, "requested", before=50)], 50, 0),
    ],
)
def test_a_refund_counts_once(record, rows, left, uncertain):
    balance = OrderBalance.of(record, rows)
    assert (balance.balance, balance.uncertain) == (left * 100, uncertain * 100)
    assert bool(balance.needs_person(balance.balance + 1)) == bool(uncertain)


@pytest.mark.parametrize(
    ("record", "others", "before", "grew"),
    [
        (order(refunded=50), [], 0, True),
        (order(refunded=50), [], 50, False),
        (order(refunded=50), [row(50)], 0, False),
        (order(refunded=100), [row(50)], 50, True),
        (listed((50, "RF-1")), [row(50)], 0, False),
        (listed((50, "RF-1"), (10, None)), [row(50)], 50, True),
    ],
)
def test_a_refund_made_elsewhere_after_a_quote_is_noticed(record, others, before, grew):
    quote = row(50, "quoted", before, id=2)
    assert OrderBalance.of(record, [*others, quote]).refunded_elsewhere_since(quote) == grew


@pytest.mark.parametrize(
    ("earlier", "left"),
    [
        (row(12, purpose="shipping", shipping=1200), 0),
        (row(12), 0),
        (row(12, "withdrawn", purpose="shipping", shipping=1200), 1200),
        (row(12, purpose="amount"), 1200),
    ],
)
def test_shipping_is_returned_once(earlier, left):
    assert OrderBalance.of(order(shipping=12), [earlier]).shipping_left == left


def test_a_move_stamps_its_time_and_an_illegal_one_is_refused():
    quote = row(50, "quoted", expires_at=NOW)
    paid = quote.to("requested", NOW).to("paid", NOW + timedelta(1))
    assert (paid.confirmed, paid.requested_at, paid.paid_at) == (True, NOW, NOW + timedelta(1))
    assert paid.to("requested", NOW, payment_problem="The bank sent it back.").paid_at is None
    for start, state, changes in [
        (quote, "paid", {}),
        (paid, "requested", {}),
        (paid, "withdrawn", {}),
        (paid, "paid", {"amount": 1}),
    ]:
        with pytest.raises(IllegalMove):
            start.to(state, NOW, **changes)
    with pytest.raises(IllegalMove, match="expired"):
        quote.to("requested", NOW + timedelta(1))


def test_a_stale_copy_cannot_overwrite_a_row(make_copilot):
    with make_copilot().store.write() as connection:
        quote = save_row(connection, row(50, "quoted", id=0))
        save_row(connection, quote.to("withdrawn", NOW))
        with pytest.raises(IllegalMove):
            save_row(connection, quote.to("requested", NOW))
        assert load_row(connection, quote.id).state == "withdrawn"


def invoice(order_id="O", start=START, refunded=0, **paid_for):
    period = {"period_start": start, "period_end": start + timedelta(365)}
    subscription = {"payment": "renewal", "interval": "yearly"} | period | paid_for
    return order(2400, order_id=order_id, subscription=subscription, refunded=refunded)


@pytest.mark.parametrize(
    ("rule", "refunded", "amount"),
    [
        ({"refund": "unused"}, 0, 1781_91),
        ({"refund": "unused"}, 100, 1681_91),
        ({"refund": "all", "window_days": 93}, 0, 2400_00),
        ({"refund": "all", "window_days": 92}, 0, 0),
        ({"refund": "nothing"}, 0, 0),
    ],
)
def test_an_invoice_returns_what_its_rule_says(rule, refunded, amount):
    rules = Rules(**LIMITS, **DAYS, subscriptions={"renewal_yearly": rule})
    balance = OrderBalance.of(invoice(refunded=refunded), [])
    refund = invoice_refund(balance, rules, NOW)
    assert (refund.amount, refund.days_used, refund.days) == (amount, 94, 365)
    refused = "not_refundable" if refund.rule.refund == "nothing" else "too_late"
    assert balance.obstacle(rules, NOW) == (None if amount else refused)
    assert invoice_refund(OrderBalance.of(invoice(payment="first"), []), rules, NOW) is None


def test_rules_without_subscriptions_dump_as_they_did():
    assert "subscriptions" not in Rules(**LIMITS, **DAYS).model_dump_json()


@pytest.mark.parametrize(
    ("orders", "found"),
    [
        ([invoice("B"), invoice("A")], [("B", 2400_00)]),
        ([invoice("A"), invoice("B"), invoice("C")], [("C", 2400_00), ("B", 2400_00)]),
        ([invoice("A", refunded=2400), invoice("B")], []),
        ([invoice("A"), invoice("B", refunded=400)], [("B", 2000_00)]),
        ([invoice("A"), invoice("B", START + timedelta(365))], []),
        ([invoice("A", subscription_id="s1"), invoice("B", subscription_id="s2")], []),
        ([invoice("A", payment="change"), invoice("B", payment="change")], []),
        ([order(order_id="A"), order(order_id="B")], []),
    ],
)
def test_a_double_charge_is_found_in_the_records(orders, found):
    charges = double_charges(OrderBalance.of(record, []) for record in orders)
    assert [(charge.second.order_id, charge.amount) for charge in charges] == found
