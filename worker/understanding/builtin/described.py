"""Which order a request means by its month, plan, interval or total, or by "the latest"."""

import re
from collections.abc import Sequence

from infra.contracts import Order
from worker.languages import language_file
from worker.text.phrase_matching import says
from worker.text.plain import lower
from worker.understanding.marking import AMOUNT, PLAN, Marked, mentions, totalling

OrderIds = tuple[str, ...]


def described(
    asking: Sequence[Marked], others: Sequence[Marked], orders: Sequence[Order]
) -> tuple[OrderIds, OrderIds]:
    """The one order that the words pick, if any, and those that they rule out.

    Outside the request, a month or a plan may be only background: it can stop a choice, and makes none.
    """
    charged = [order for order in orders if order.total or order.status == "pending"] or list(orders)
    dated = [part for part in asking if says("requests.month", part.text)]
    fitting = _in_month(dated, _on_plan(asking, charged))
    is_described = bool(dated) or len(fitting) < len(charged)
    sums = [mention.figure for mention in mentions(AMOUNT, others) or mentions(AMOUNT, asking)]
    if len(sums) == 1 and sums[0] and (at_that_total := totalling(sums[0], fitting)):
        fitting, is_described = at_that_total, True
    if fitting and any(says("requests.latest", part.text) for part in asking):
        last_day = max(order.placed_at.date() for order in fitting)
        fitting, is_described = [order for order in fitting if order.placed_at.date() == last_day], True
    if len(charged) > 1:
        fitting = _in_month([] if is_described else others, _on_plan(others, fitting))
    if is_described and len(fitting) == 1:
        return (fitting[0].order_id,), ()
    return (), tuple(order.order_id for order in charged if order not in fitting)


def _on_plan(words: Sequence[Marked], orders: list[Order]) -> list[Order]:
    """Leaves out those whose record shows another plan or interval than the words name."""
    plans = {lower(mention.written) for mention in mentions(PLAN, words)}
    intervals = {name for name in ("monthly", "yearly") for w in words if says(f"requests.{name}", w.text)}
    return [
        order
        for order in orders
        if not (plans and order.plan and lower(order.plan) not in plans)
        and not (intervals and order.subscription and order.subscription.interval not in intervals)
    ]


def _in_month(words: Sequence[Marked], orders: list[Order]) -> list[Order]:
    said = " ".join(part.text for part in words)
    names = language_file("en", "requests")["month_names"]
    months = {number for number, name in enumerate(names, 1) if re.search(rf"\b{name}\b", said)}
    return [order for order in orders if not months or order.placed_at.month in months]
