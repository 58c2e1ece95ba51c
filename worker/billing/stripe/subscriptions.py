"""A Stripe subscription as it stands now."""

from typing import Literal

import stripe
from stripe import StripeClient, Subscription, SubscriptionItem

from worker.billing.source import LiveSubscription
from worker.billing.stripe.api import id_of
from worker.billing.stripe.charges import moment

_INTERVALS = {("month", 1): "monthly", ("year", 1): "yearly", ("month", 12): "yearly"}


def live_subscription(client: StripeClient, subscription: Subscription) -> LiveSubscription:
    items = subscription["items"].data
    state = _state(subscription)
    # The period is on each item, and not on the subscription.
    period_end = (state == "trial" and subscription.trial_end) or max(
        item.current_period_end for item in items
    )
    # The customer portal may set only `cancel_at`. `canceled_at` is when it was asked for.
    set_to_end = subscription.cancel_at or (subscription.cancel_at_period_end and period_end)
    ends_at = subscription.ended_at or set_to_end
    # Of several items, nothing says which is the plan and which an add-on.
    only = items[0] if len(items) == 1 and state not in ("ended", "unclear") else None
    return LiveSubscription(
        subscription.id,
        state,
        moment(period_end),
        plan=_product_name(client, only) if only else None,
        seats=getattr(only, "quantity", None) or None,  # a metered item has none
        interval=_interval(items[0]),
        ends_at=moment(ends_at) if ends_at else None,
    )


def _state(subscription: Subscription) -> Literal["renews", "trial", "running", "ended", "unclear"]:
    items = subscription["items"]
    if subscription.status == "canceled":
        return "ended"
    if items.has_more or len({(item.current_period_end, _interval(item)) for item in items.data}) > 1:
        return "unclear"
    if subscription.status == "trialing":
        return "trial"
    if subscription.status not in ("active", "past_due"):
        return "unclear"
    # None of these shows in the status, and each can change what happens at the period's end.
    may_change = subscription.pause_collection or subscription.schedule or subscription.pending_update
    return "renews" if subscription.status == "active" and not may_change else "running"


def _interval(item: SubscriptionItem) -> str:
    every = item.price.recurring
    return _INTERVALS.get((every.interval, every.interval_count), "other") if every else "other"


def _product_name(client: StripeClient, item: SubscriptionItem) -> str | None:
    """A price's nickname is not meant for customers, and a list cannot be expanded as deep as the product."""
    try:
        return client.v1.products.retrieve(str(id_of(item.price.product))).name
    except stripe.PermissionError:
        return None
