from contextlib import suppress
from datetime import timedelta
from decimal import Decimal
from itertools import count

from hypothesis import given, settings
from hypothesis import strategies as st

from infra.review import VerdictRefused
from infra.store.ledger import save_row
from tests.support.copilot import NOW, order
from worker.refunds.shares import order_lines, points_effect

ITEMS = st.lists(st.tuples(st.integers(0, 99_999), st.integers(1, 7)), min_size=1, max_size=6)


def with_items(paid, items, **more):
    listed = [{"name": "Item", "price": Decimal(price) / 100, "quantity": units} for price, units in items]
    return order(total=Decimal(paid) / 100, items=listed, **more)


def test_a_coupon_is_spread_by_price():
    assert [line.paid for line in order_lines(with_items(18000, [(12000, 1), (8000, 1)]))] == [10800, 7200]


@given(st.integers(0, 999_999), ITEMS)
def test_shares_add_up_to_the_amount_paid(paid, items):
    lines = order_lines(with_items(paid, items))

    assert sum(line.paid for line in lines) == paid
    assert sum(line.share(1, taken) for line in lines for taken in range(line.item.quantity)) == paid


@given(st.lists(st.integers(1, 9999), min_size=1, max_size=6), st.integers(0, 5000), st.integers(0, 5000))
def test_refunding_in_pieces_moves_each_point_once(sample_policy, pieces, earned, spent):
    whole = order(total=Decimal(sum(pieces)) / 100, points={"earned": earned, "spent": spent})
    rules = sample_policy.on(NOW.date()).rules
    effects = [points_effect(whole, piece, sum(pieces[:n]), {}, rules, NOW) for n, piece in enumerate(pieces)]

    assert sum(effect["points_returned"] for effect in effects) == spent
    assert sum(effect["points_revoked"] for effect in effects) == earned


def test_spent_points_stay_spent_for_a_used_item_or_a_late_return(sample_policy):
    rules = sample_policy.on(NOW.date()).rules
    items = [{"name": "A", "price": "50", "state": "used"}, {"name": "B", "price": "50"}]
    bought = order(total="100", items=items, points={"spent": 100})

    def returned(item, when):
        return points_effect(bought, 5000, 0, {item: 1}, rules, when)["points_returned"]

    assert (returned("A", NOW), returned("B", NOW), returned("B", NOW + timedelta(days=40))) == (0, 50, 0)


MESSAGES = [
    *(f"Please refund ${amount} on {{order}}." for amount in (40, 90, 150, 200, 260)),
    "Please refund {order}.",
    "Please refund the keyboard from {order}.",
    "Please refund another $90 on {order}.",
    "Actually make it $120.",
    "Actually we'll keep it",
    *["Yes, go ahead"] * 6,
]
ACTIONS = st.one_of(
    st.tuples(st.just("write"), st.sampled_from(MESSAGES), st.integers(0, 1)),
    st.tuples(st.just("write"), st.sampled_from(MESSAGES), st.integers(0, 1)),
    st.tuples(st.just("settle"), st.sampled_from([None, "30", "150", "300", "reject"]), st.integers(0, 3)),
    st.tuples(st.sampled_from(["pay", "wait"]), st.none(), st.none()),
)


def test_no_order_of_events_refunds_too_much_or_passes_the_limit_unreviewed(make_copilot):
    copilot, numbers, reached = make_copilot(), count(100), set()

    @settings(max_examples=60)
    @given(st.lists(ACTIONS, min_size=6, max_size=16))
    def check(actions):
        number = next(numbers)
        order_id, email = f"ORD-{number}", f"customer{number}@acme.example"
        items = [{"name": "Keyboard", "price": "120"}, {"name": "Monitor", "price": "200"}]
        copilot.add_orders([order(order_id, "300.00", email=email, items=items, placed_at=copilot.now)])
        for action, detail, which in actions:
            if action == "write":
                copilot.send(detail.format(order=order_id), thread=f"{number}-{which}", email=email)
            elif action == "settle":
                _settle(copilot, email, detail, which)
            elif action == "wait":
                copilot.now += timedelta(days=8)
            else:
                _pay(copilot, order_id)
        out = [
            row for row in copilot.ledger() if row.order_id == order_id and row.state in ("requested", "paid")
        ]
        assert sum(row.amount for row in out) <= 30000
        assert sum(row.amount for row in out if row.approval_id is None) <= 20000
        assert all(row.confirmed for row in out)
        reached.update(bool(row.approval_id) for row in out)

    check()
    events = [event.data.refund_id for event in copilot.events("refund.requested")]
    assert sorted(events) == sorted(row.refund_id for row in copilot.ledger() if row.requested_at)
    assert reached == {True, False}, "the runs must reach refunds both with and without a verdict"


def _settle(copilot, email, detail, which):
    if pending := [record for record in copilot.records("pending") if record.customer_email == email]:
        approval_id = pending[which % len(pending)].approval_id
        verdict = {"approve": False} if detail == "reject" else {"amount": detail}
        with suppress(VerdictRefused):
            copilot.settle(approval_id, seen=copilot.standing(approval_id).token, **verdict)


def _pay(copilot, order_id):
    for row in copilot.ledger():
        if row.order_id == order_id and row.state == "requested":
            with copilot.store.write() as connection:
                save_row(connection, row.but(state="paid", paid_at=copilot.now))
