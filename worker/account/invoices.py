"""Orders read as invoices: what was billed, paid and is owed, and which subscription each continues."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from infra.contracts import Order
from infra.contracts.money import to_minor
from infra.contracts.order import Subscription

_SLACK = timedelta(days=3)
"""How far a renewal may overlap the period before it."""


@dataclass(frozen=True)
class Invoice:
    """Amounts are in minor units."""

    order: Order
    shares_number: bool = False

    @property
    def number(self) -> str:
        return self.order.invoice_number or self.order.order_id

    @property
    def period(self) -> Subscription | None:
        return self.order.subscription

    @property
    def cancelled(self) -> bool:
        return self.order.status == "cancelled"

    @property
    def amount(self) -> int:
        return to_minor(self.order.total + self.order.outstanding, self.order.currency)

    @property
    def owed(self) -> int:
        if self.cancelled:
            return 0
        # A row that only says "unpaid" has what was billed as its total.
        if self.order.status == "pending" and not self.order.outstanding:
            return self.amount
        return to_minor(self.order.outstanding, self.order.currency)

    @property
    def paid(self) -> int:
        return self.amount - self.owed

    @property
    def refunded(self) -> int:
        return to_minor(self.order.refunded, self.order.currency)

    @property
    def unsettled(self) -> bool:
        """It is pending, and the record does not show that a sum is owed: a transfer may be on its way."""
        order = self.order
        may_await_packing = order.ships and bool(order.items)
        return order.status == "pending" and not order.outstanding and (not order.total or may_await_packing)

    @property
    def doubt(self) -> str | None:
        """Why its figures should not go out unread."""
        if self.order.disputed:
            return f"The payment for {self.number} is disputed."
        if self.unsettled:
            return f"{self.number} is pending, and the records do not say what is owed on it."
        if self.shares_number:
            return f"Invoice {self.number} has more than one payment."
        return self.order.needs_person


def as_invoices(orders: Sequence[Order]) -> list[Invoice]:
    """Oldest first."""
    numbers = Counter(order.invoice_number for order in orders if order.status != "cancelled")
    return [
        Invoice(order, shares_number=bool(order.invoice_number) and numbers[order.invoice_number] > 1)
        for order in sorted(orders, key=lambda order: (order.placed_at, order.order_id))
    ]


def by_subscription(invoices: Sequence[Invoice]) -> list[list[Invoice]]:
    """The invoices of each subscription, oldest first. Without ids, periods that overlap are two of them."""
    series: list[list[Invoice]] = []
    periods = [(invoice.period, invoice) for invoice in invoices if invoice.period and not invoice.cancelled]
    for period, invoice in sorted(periods, key=lambda pair: pair[0].period_start):
        fits = {
            index: (earlier[-1].order.plan != invoice.order.plan, abs(period.period_start - last.period_end))
            for index, earlier in enumerate(series)
            if (last := earlier[-1].period) and _continues(period, last)
        }
        if fits:
            series[min(fits, key=fits.__getitem__)].append(invoice)
        else:
            series.append([invoice])
    return series


def _continues(period: Subscription, last: Subscription) -> bool:
    if period.subscription_id and last.subscription_id:
        return period.subscription_id == last.subscription_id
    return period.payment == "change" or period.period_start >= last.period_end - _SLACK
