"""The ledger's running totals, and the limits on them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal
from fractions import Fraction
from typing import Literal

from infra.contracts import Order
from infra.contracts.money import to_minor
from infra.store.ledger import OPEN, LedgerRow
from worker.policy.model import Rules
from worker.refunds.shares import completed_at, order_lines

Sum = tuple[str, int]
"""A currency and an amount in its minor units."""
Obstacle = Literal["not_paid", "nothing_left", "too_late"]


@dataclass(frozen=True)
class OrderBalance:
    """One order's money."""

    order: Order
    rows: Sequence[LedgerRow]

    @classmethod
    def of(
        cls, order: Order, ledger: Iterable[LedgerRow], apart_from: Iterable[LedgerRow] = ()
    ) -> "OrderBalance":
        left_out = {row.id for row in apart_from}
        return cls(
            order, [row for row in ledger if row.order_id == order.order_id and row.id not in left_out]
        )

    @property
    def paid(self) -> int:
        return 0 if self.order.status == "pending" else to_minor(self.order.total, self.order.currency)

    @property
    def recorded(self) -> int:
        return to_minor(self.order.refunded, self.order.currency)

    @property
    def refunded(self) -> int:
        # The order system may or may not have caught up with what billing has reported to us.
        ours = [row for row in self.rows if row.state == "paid"]
        by_our_count = (
            first.refunded_before
            + sum(row.amount for row in ours if row.refunded_before >= first.refunded_before)
            for first in ours
        )
        return max([self.recorded, *by_our_count])

    @property
    def open(self) -> int:
        return sum(row.amount for row in self.rows if row.state in OPEN)

    @property
    def taken(self) -> int:
        return self.refunded + self.open

    @property
    def balance(self) -> int:
        return max(self.paid - self.taken, 0)

    @property
    def units_taken(self) -> Counter[str]:
        return sum((Counter(row.items) for row in self.rows if row.state in (*OPEN, "paid")), Counter())

    @property
    def units_left(self) -> Counter[str]:
        return Counter({line.key: line.item.quantity for line in order_lines(self.order)}) - self.units_taken

    def obstacle(self, rules: Rules, asked_at: datetime) -> Obstacle | None:
        if not self.paid:
            return "not_paid"
        if self.refunded >= self.paid:
            return "nothing_left"
        return "too_late" if (asked_at - completed_at(self.order)).days > rules.window_days else None


def unreviewed(ledger: Iterable[LedgerRow], rules: Rules, now: datetime) -> list[Sum]:
    """Over the sender's whole ledger, or each contact on an order would get an allowance of their own."""
    since = now - timedelta(days=rules.unreviewed_days)
    return [
        (row.currency, row.amount)
        for row in ledger
        if row.approval_id is None
        and (
            row.state == "quoted"
            or (row.state in ("requested", "paid") and (row.requested_at or row.created_at) >= since)
        )
    ]


def passes(sums: Iterable[Sum], limits: dict[str, Decimal]) -> bool:
    """Whether the sums go above their limits. Currencies add up as shares of their own limit."""
    used = Fraction()
    for currency, amount in sums:
        if amount and currency in limits:
            limit = to_minor(limits[currency], currency)
            if not limit:
                return True
            used += Fraction(amount, limit)
    return used > 1
