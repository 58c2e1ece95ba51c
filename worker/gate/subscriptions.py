"""What is particular to a refund on a subscription's invoice."""

from dataclasses import replace

from infra.contracts import Order
from infra.store.ledger import LedgerRow, Purpose
from worker.actions.subscription_change import cancellation_for, change_for
from worker.gate.findings import Findings, Propose
from worker.gate.input import GateInput
from worker.gate.proposals import for_a_reviewer
from worker.gate.which_order import is_refundable
from worker.policy.subscription_rules import rule_for
from worker.refunds.claim import Claim, claim_on
from worker.refunds.subscriptions import (
    DoubleCharge,
    InvoiceRefund,
    double_charges,
    invoice_refund,
    may_be_two_subscriptions,
)
from worker.refunds.totals import OrderBalance
from worker.understanding.facts import RefundRequest

_UNCONFIRMED = ("quoted", "approved", "awaiting_approval")


def double_charge(given: GateInput, request: RefundRequest) -> DoubleCharge | None:
    """The double charge that the customer claims, if the records show just one that it can be."""
    if request.unknown_orders or request.scope != "duplicate":
        return None
    meant = [charge for charge in _double_charges(given) if set(request.order_ids) <= charge.order_ids]
    return (
        meant[0] if len(meant) == 1 and not may_be_two_subscriptions(meant[0], given.stored.orders) else None
    )


def _double_charges(given: GateInput) -> list[DoubleCharge]:
    # An offer that is still open is this same request, made again.
    unconfirmed = [row for row in given.stored.ledger if row.state in _UNCONFIRMED]
    return double_charges(given.balance(order, apart_from=unconfirmed) for order in given.stored.orders)


def open_for_unused_time(given: GateInput, order: Order) -> list[LedgerRow]:
    """In any thread."""
    rows = (row for row in given.stored.ledger if row.order_id == order.order_id)
    return [row for row in rows if row.purpose == "unused_time" and row.state in _UNCONFIRMED]


def _due(given: GateInput, balance: OrderBalance) -> InvoiceRefund | None:
    """While an offer is open, the days used are counted to when it was first asked for."""
    first_asked = [row.created_at for row in open_for_unused_time(given, balance.order)]
    return invoice_refund(balance, given.policy.rules, min([given.asked_at, *first_asked]))


def claim_on_invoice(given: GateInput, request: RefundRequest, balance: OrderBalance) -> Claim:
    """On a subscription's invoice, a claim is unclear if it may be for a part that we cannot price."""
    asked = claim_on(request, balance)
    claim = within_invoice_rule(given, request, asked, balance)
    if not balance.order.subscription:
        return claim
    due = _due(given, balance)
    # Cut down to the rule, a part would become all the rest of the period, and end the subscription.
    is_cut = asked.asked < balance.paid and not asked.everything and claim != asked
    needs_days = bool(asked.items) and asked.asked < balance.paid and due and due.rule.refund == "unused"
    may_be_part = request.may_be_part and claim.purpose in ("order", "unused_time")
    if is_cut or needs_days:
        return replace(asked, purpose="order", items={}, unclear="amount")
    return replace(claim, unclear="amount") if may_be_part and (not due or due.amount) else claim


def within_invoice_rule(
    given: GateInput, request: RefundRequest, claim: Claim, balance: OrderBalance
) -> Claim:
    """The claim, cut down to what the policy returns on this kind of invoice."""
    due = _due(given, balance)
    if due is None or not due.amount:
        return claim
    amount = due.amount
    if request.scope == "unused" and request.sure:
        amount = min(amount, max(due.unused - due.earlier, 0))
    elif claim.unclear or (claim.asked <= amount and not claim.everything):
        return claim
    purpose: Purpose = "order" if amount == balance.balance else "unused_time"
    # Whoever asks for all of it, or names a sum, puts that much at stake.
    stake = amount if request.scope in ("unstated", "unused") else claim.stake
    return replace(claim, stake=stake, asked=amount, purpose=purpose, items={}, unclear=None)


def most_due(given: GateInput, claim: Claim, balance: OrderBalance) -> int:
    """So that offers which stand side by side do not add up to more than the rule returns."""
    due = None if claim.unclear or claim.purpose == "double_charge" else _due(given, balance)
    return due.amount if due and due.amount else balance.balance


def doubt_about_invoice(given: GateInput, claim: Claim, order: Order) -> str | None:
    """A note for the reviewer, if the rules for subscriptions do not settle the request."""
    rules, balance = given.policy.rules.subscriptions, given.balance(order)
    if not order.subscription or claim.purpose == "double_charge":
        return None
    if rules and not (rule_for(order, rules) and rule_for(balance.order, rules)):
        return f"The policy has no rule for an invoice like {order.order_id}."
    for charge in _double_charges(given):
        if order.order_id in charge.order_ids:
            both = f"{charge.first.order_id} and {charge.second.order_id}"
            return f"{both} are equal and for one period: a double charge, or two subscriptions."
    if claim.unclear and claim.purpose != "amount" and is_refundable(given, order):
        return f"This may be for a part of {order.order_id}, such as some seats. Please work out its share."
    return None


def change_after(given: GateInput, order: Order, row: LedgerRow) -> Findings:
    """A refund does not end or change a subscription, so a person must."""
    if row.state == "requested" and (cancellation := cancellation_for(row, order, given.records)):
        if cancellation.needs:
            hold = for_a_reviewer(cancellation.but(thread_id=given.envelope.thread_id))
            yield replace(hold, reason="subscription_change")
    elif change := change_for(row, order, given.records):
        yield Propose(change.but(thread_id=given.envelope.thread_id))
