"""What was paid for each item, and what a refund does to points."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from infra.contracts import Order, OrderItem
from infra.contracts.money import to_minor
from worker.policy.model import Rules


@dataclass(frozen=True)
class Line:
    key: str
    item: OrderItem
    list_price: int
    """Of one unit."""
    paid: int
    """For all of its units."""

    def share(self, units: int, already_taken: int = 0) -> int:
        """Returning the units one by one adds up to `paid`, to the cent."""
        quantity = self.item.quantity
        return self.paid * (already_taken + units) // quantity - self.paid * already_taken // quantity


def spread(total: int, weights: Sequence[int]) -> list[int]:
    """Split in proportion. The cents left over go to the largest remainders."""
    weights = weights if any(weights) else [1] * len(weights)
    whole = sum(weights)
    shares = [total * weight // whole for weight in weights]
    by_remainder = sorted(range(len(weights)), key=lambda index: -(total * weights[index] % whole))
    for index in by_remainder[: total - sum(shares)]:
        shares[index] += 1
    return shares


def order_lines(order: Order) -> list[Line]:
    # Spreading what was paid, rather than taking the coupon off, also covers tax and other discounts.
    prices = [to_minor(item.price, order.currency) for item in order.items]
    weights = [to_minor(item.price * item.quantity - item.discount, order.currency) for item in order.items]
    shares = spread(to_minor(order.total - order.shipping, order.currency), weights)
    lines: dict[str, Line] = {}
    for position, (item, price, paid) in enumerate(zip(order.items, prices, shares, strict=True), 1):
        name = item.sku or item.name
        key = f"{name} ({position})" if name in lines else name
        lines[key] = Line(key, item, price, paid)
    return list(lines.values())


def completed_at(order: Order) -> datetime:
    return order.delivered_at or order.placed_at


def points_effect(
    order: Order, amount: int, earlier: int, items: Mapping[str, int], rules: Rules, asked_at: datetime
) -> dict[str, int]:
    """Spent points to return and earned points to revoke, after `earlier` was already refunded."""
    total = to_minor(order.total, order.currency)
    if not order.points or not total:
        return {"points_returned": 0, "points_revoked": 0}
    before, after = min(earlier, total), min(earlier + amount, total)
    earned, spent = order.points.earned, order.points.spent
    returned = spent * after // total - spent * before // total
    lines = [line for line in order_lines(order) if not items or line.key in items]
    shares = [(line.share(items.get(line.key, line.item.quantity)), line.item.state) for line in lines]
    if paid := sum(share for share, _ in shares):
        returned = (
            returned * sum(share for share, state in shares if state not in rules.points_forfeited_if) // paid
        )
    in_time = (asked_at - completed_at(order)).days <= rules.points_return_days
    return {
        "points_returned": returned if in_time else 0,
        "points_revoked": earned * (total - before) // total - earned * (total - after) // total,
    }
