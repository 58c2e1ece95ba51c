"""The ledger's running totals, and the limits on them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from typing import Literal

from infra.contracts import Order
from infra.contracts.money import format_money, to_minor
from infra.store.ledger import OPEN, LedgerRow
from worker.billing.matching import Matching, match_refunds
from worker.policy.model import Rules
from worker.policy.subscription_rules import rule_for
from worker.refunds.shares import completed_at, order_lines

Sum = tuple[str, int]
"""A currency and an amount in its minor units."""
Obstacle = Literal["not_paid", "nothing_left", "too_late", "not_refundable"]


@dataclass(frozen=True)
class OrderBalance:
    """One order's money. A refund that is both in the ledger and in billing's records counts once."""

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
        # A row that only says "unpaid" has what was billed as its total.
        unpaid = self.order.status == "pending" and not self.order.outstanding
        return 0 if unpaid else to_minor(self.order.total, self.order.currency)

    @property
    def recorded(self) -> int:
        return self._matching.recorded

    @cached_property
    def _matching(self) -> Matching:
        return match_refunds(self.order, self.rows)

    @property
    def refunded(self) -> int:
        """What billing shows, and what it reported paid to us but does not show yet."""
        return self.recorded + sum(row.amount for row in self._unshown if row.state == "paid")

    @property
    def open(self) -> int:
        return sum(row.amount for row in self._unshown if row.state in OPEN)

    @property
    def _unshown(self) -> list[LedgerRow]:
        return [row for row in self.rows if row.id not in self._matching.shown]

    @property
    def uncertain(self) -> int:
        """How much of `taken` may be counted twice, because billing's bare total may include ours."""
        return self._matching.uncertain

    def has_lost(self, row: LedgerRow) -> bool:
        """Whether a refund that billing made for this row is gone from its records."""
        is_listed = bool(self.order.billing_refunds) or not self.order.refunded
        return bool(row.billing_ids) and is_listed and row.id not in self._matching.shown

    def refunded_elsewhere_since(self, row: LedgerRow) -> bool:
        """Whether billing has made a refund that is not ours since this row was worked out."""
        rows = [*(other for other in self.rows if other.id != row.id), row]
        return match_refunds(self.order, rows).last_outside > row.refunded_before

    def needs_person(self, amount: int) -> str | None:
        """A note for the reviewer, if the records do not allow this amount to be settled without one."""
        order = self.order
        if order.disputed:
            return f"The payment for {order.order_id} is disputed, so a refund could return it twice."
        if self.uncertain and amount > self.balance:
            shown = format_money(self.recorded, order.currency)
            return f"Billing shows {shown} refunded on {order.order_id}, which may or may not include ours."
        if order.outstanding and len(order.items) > 1 and 0 < amount < self.balance:
            return f"{order.order_id} is only partly paid, and the records do not say for which items."
        return order.needs_person

    @property
    def shipping_left(self) -> int:
        counted = [row for row in self.rows if row.state in (*OPEN, "paid")]
        shipping = to_minor(self.order.shipping, self.order.currency)
        # A row from before purposes were kept is taken for shipping if it is for exactly that sum.
        unmarked = any(not row.purpose and not row.items and row.amount == shipping for row in counted)
        return 0 if unmarked else min(max(shipping - sum(row.shipping for row in counted), 0), self.balance)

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
        if rule := rule_for(self.order, rules.subscriptions):
            if rule.refund == "nothing":
                return "not_refundable"
            late = (asked_at - self.order.placed_at).days > rule.window_days
        else:
            late = (asked_at - completed_at(self.order)).days > rules.window_days
        return "too_late" if late else None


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
