"""What the sender's other invoices say about one of them, and whether its record adds up."""

from collections.abc import Sequence
from datetime import timedelta
from itertools import pairwise

from infra.contracts import Order
from infra.contracts.money import format_money, to_minor
from infra.contracts.order import Subscription

_SLACK = timedelta(days=3)
"""How far a renewal may overlap the period before it."""


def among(order: Order, orders: Sequence[Order]) -> Order:
    """The order as the refund rules must see it, given all of the sender's."""
    paid_for = order.subscription
    changes: dict[str, object] = {}
    if not order.needs_person and (odd := _part_paid(order) or _odd_period(order) or _changed(order, orders)):
        changes["needs_person"] = odd
    if paid_for and paid_for.payment == "renewal" and _follows_trial(paid_for, orders):
        changes["subscription"] = paid_for.model_copy(update={"payment": "first"})
    return order.model_copy(update=changes) if changes else order


def is_one_subscription(orders: Sequence[Order]) -> bool:
    """Without ids, the periods must follow each other and be of one length."""
    periods = sorted(filter(None, (order.subscription for order in orders)), key=lambda p: p.period_start)
    ids = {period.subscription_id for period in periods}
    if len(periods) < len(orders) or len(ids - {None}) > 1:
        return False
    whole = [period for period in periods if period.payment != "change"]
    return None not in ids or all(
        one.interval == later.interval and later.period_start >= one.period_end - _SLACK
        for one, later in pairwise(whole)
    )


def _part_paid(order: Order) -> str | None:
    if not (order.total and order.outstanding and (order.subscription or order.status == "pending")):
        return None
    paid, billed = (
        format_money(to_minor(amount, order.currency), order.currency)
        for amount in (order.total, order.total + order.outstanding)
    )
    return f"Only {paid} of the {billed} on {order.order_id} was paid. The rest is owed, or came from credit."


def _odd_period(order: Order) -> str | None:
    paid_for = order.subscription
    if not paid_for or paid_for.payment == "change":
        return None
    start, end = paid_for.period_start, paid_for.period_end
    # Some systems give an invoice the period that has just ended, and not the one that it pays for.
    if start - max(end - start, timedelta(days=31)) <= order.placed_at < end - timedelta(days=1):
        return None
    dates = f"{order.placed_at:%Y-%m-%d}, but its period is {start:%Y-%m-%d} to {end:%Y-%m-%d}"
    return f"{order.order_id} is dated {dates}, so the records do not show what it pays for."


def _changed(order: Order, orders: Sequence[Order]) -> str | None:
    for other in orders if order.subscription else ():
        if (
            other.order_id != order.order_id
            and other.placed_at >= order.placed_at
            and _cuts_into(other, order)
        ):
            return (
                f"The subscription changed on {other.placed_at:%Y-%m-%d} ({other.order_id}), "
                f"so some of {order.order_id} may already have become credit."
            )
    return None


def _cuts_into(later: Order, order: Order) -> bool:
    new, old = later.subscription, order.subscription
    if not (new and old and _may_be_same(new, old)):
        return False
    if new.payment == "change":
        return new.period_start < old.period_end and new.period_end > old.period_start
    # The same thing bought again is a double charge, and without ids it may be another subscription.
    same = (later.plan, new.seats, new.period_start.date()) == (
        order.plan,
        old.seats,
        old.period_start.date(),
    )
    overlaps = old.period_start <= new.period_start < old.period_end - _SLACK
    has_ids = bool(new.subscription_id and old.subscription_id)
    return overlaps and not same and later.status != "cancelled" and (has_ids or not later.total)


def _follows_trial(paid_for: Subscription, orders: Sequence[Order]) -> bool:
    """Billing calls the first charge after a free trial a renewal."""
    earlier = [
        (other, period)
        for other in orders
        if (period := other.subscription)
        and period.period_start.date() < paid_for.period_start.date()
        and _may_be_same(period, paid_for)
    ]
    all_free = all(
        other.status != "cancelled" and not (other.total or other.outstanding or other.needs_person)
        for other, _ in earlier
    )
    leads_to_it = any(abs(period.period_end - paid_for.period_start) <= _SLACK for _, period in earlier)
    return all_free and leads_to_it and any(period.payment == "first" for _, period in earlier)


def _may_be_same(one: Subscription, other: Subscription) -> bool:
    return not (one.subscription_id and other.subscription_id) or one.subscription_id == other.subscription_id
