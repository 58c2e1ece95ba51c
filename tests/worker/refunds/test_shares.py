from datetime import timedelta
from decimal import Decimal

from hypothesis import given
from hypothesis import strategies as st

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
