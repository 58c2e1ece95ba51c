"""What is refundable on a subscription's invoice, and whether a period was paid for twice."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from datetime import UTC, datetime

from infra.contracts import Order
from infra.store.ledger import LedgerRow
from worker.billing.stripe.amounts import is_charge, payable
from worker.policy.model import Policy, Rules
from worker.policy.subscription_rules import InvoiceRule, rule_for
from worker.procedures.procedure import Procedure
from worker.refunds.totals import OrderBalance


@dataclass(frozen=True)
class InvoiceRefund:
    """The sum behind "USD 2,400 for the year, 94 of 365 days used". Money is in minor units."""

    rule: InvoiceRule
    paid: int
    days_used: int
    days: int
    unused: int
    """What the days still to come are worth."""
    earlier: int
    """Already refunded or promised, and taken off `amount`."""
    amount: int


@dataclass(frozen=True)
class DoubleCharge:
    first: Order
    second: Order
    """The later payment, which is the one to refund."""
    amount: int

    @property
    def order_ids(self) -> set[str]:
        return {self.first.order_id, self.second.order_id}


def invoice_refund(balance: OrderBalance, rules: Rules, asked_at: datetime) -> InvoiceRefund | None:
    """What the policy returns on this invoice on that day. None if it has no rule for the invoice."""
    order = balance.order
    rule = rule_for(order, rules.subscriptions)
    if not rule or not order.subscription:
        return None
    start = order.subscription.period_start.date()
    days = (order.subscription.period_end.date() - start).days
    used = min(max((asked_at.astimezone(UTC).date() - start).days, 0), days)
    in_window = (asked_at - order.placed_at).days <= rule.window_days
    unused = payable(balance.paid * (days - used) // days, order)
    due = {"all": balance.paid, "unused": unused, "nothing": 0}[rule.refund]
    amount = max(due - balance.taken, 0) if in_window else 0
    return InvoiceRefund(rule, balance.paid, used, days, unused, balance.taken, amount)


def double_charges(balances: Iterable[OrderBalance]) -> list[DoubleCharge]:
    """The sender's extra payments for one period, less what was returned on any of them."""
    alike: dict[Hashable, list[OrderBalance]] = defaultdict(list)
    for balance in balances:
        order = balance.order
        # Equal instalments look alike too, but they leave a balance. A bank may yet undo a disputed payment.
        settled = balance.paid and not (order.outstanding or order.disputed or order.needs_person)
        if settled and (bought := _bought(order)):
            alike[order.customer_email, order.currency, balance.paid, bought].append(balance)
    found = []
    for group in alike.values():
        first, *later = sorted(group, key=lambda balance: (balance.order.placed_at, balance.order.order_id))
        extra = sum(balance.balance for balance in group) - first.paid
        for balance in reversed(later):
            if (amount := min(extra, balance.balance)) > 0:
                found.append(DoubleCharge(first.order, balance.order, amount))
                extra -= amount
    return found


def may_be_two_subscriptions(charge: DoubleCharge, orders: Iterable[Order]) -> bool:
    """With no id to tell, a plan that was paid for twice in another period too was probably bought twice."""
    if charge.first.subscription and charge.first.subscription.subscription_id:
        return False
    paid = (o for o in orders if o.total and o.status != "pending" and o.plan == charge.first.plan)
    periods = Counter(filter(None, map(_bought, paid)))
    return sum(count > 1 for count in periods.values()) > 1


def _bought(order: Order) -> Hashable:
    """What two payments must share to be one purchase. Two subscriptions to one plan are two purchases."""
    paid_for = order.subscription
    if not paid_for or paid_for.payment == "change":
        return None
    period = paid_for.period_start.date(), paid_for.period_end.date()
    return paid_for.subscription_id, order.plan, paid_for.seats, period


def changes_subscription(order: Order, row: LedgerRow, rules: Rules) -> bool:
    """Whether this refund leaves a person a subscription to end or change."""
    return (
        bool(order.subscription and rule_for(order, rules.subscriptions)) and row.purpose != "double_charge"
    )


def ends_subscription(order: Order, row: LedgerRow, rules: Rules) -> bool:
    """Whether it returns all that is left of a period that is still running."""
    runs = order.subscription is not None and order.subscription.period_end > row.created_at
    for_the_rest = row.purpose == "unused_time" or (row.purpose == "order" and row.amount >= row.asked)
    return runs and for_the_rest and changes_subscription(order, row, rules)


def ended_by_procedure(order: Order, row: LedgerRow, policy: Policy) -> Procedure | None:
    """The procedure that ends the subscription when this refund is requested, if no person has to."""
    in_stripe = order.subscription and order.subscription.subscription_id and is_charge(order.order_id)
    return policy.cancel_now if in_stripe and ends_subscription(order, row, policy.rules) else None
