"""What is particular to a refund on a subscription's invoice."""

from dataclasses import replace

from infra.contracts import Order
from infra.store.ledger import LedgerRow, Purpose
from worker.actions.subscription_change import change_for
from worker.gate.findings import Findings, Propose
from worker.gate.input import GateInput
from worker.policy.subscription_rules import rule_for
from worker.refunds.claim import Claim, claim_on
from worker.refunds.subscriptions import DoubleCharge, double_charges, invoice_refund
from worker.refunds.totals import OrderBalance
from worker.understanding.facts import RefundRequest


def double_charge(given: GateInput, request: RefundRequest) -> DoubleCharge | None:
    """The one double charge in the sender's records that the request is about, if there is just one."""
    if request.unknown_orders or not (request.scope == "duplicate" or given.policy.rules.subscriptions):
        return None
    # An offer that is still open is this same request, made again.
    unconfirmed = [
        row for row in given.stored.ledger if row.state in ("quoted", "approved", "awaiting_approval")
    ]
    found = double_charges(given.balance(order, apart_from=unconfirmed) for order in given.stored.orders)

    def is_meant(charge: DoubleCharge) -> bool:
        claim = claim_on(request, given.balance(charge.second))
        fits = request.scope == "duplicate" or (not claim.unclear and claim.asked == charge.amount)
        return fits and set(request.order_ids) <= {charge.first.order_id, charge.second.order_id}

    meant = list(filter(is_meant, found))
    return meant[0] if len(meant) == 1 else None


def within_invoice_rule(
    given: GateInput, request: RefundRequest, claim: Claim, balance: OrderBalance
) -> Claim:
    """The claim, cut down to what the policy returns on this kind of invoice."""
    due = invoice_refund(balance, given.policy.rules, given.asked_at)
    if due is None or not due.amount:
        return claim
    amount = due.amount
    if request.scope == "unused" and request.sure:
        amount = min(amount, max(due.paid * (due.days - due.days_used) // due.days - due.earlier, 0))
    elif claim.unclear or (claim.asked <= amount and not claim.everything):
        return claim
    purpose: Purpose = "order" if amount == balance.balance else "unused_time"
    # Whoever asks for all of it, or names a sum, puts that much at stake.
    stake = amount if request.scope in ("unstated", "unused") else claim.stake
    return replace(claim, stake=stake, asked=amount, purpose=purpose, items={}, unclear=None)


def lacks_rule(given: GateInput, order: Order, claim: Claim) -> str | None:
    """A note for the reviewer, if the policy has rules for subscriptions and none for this invoice."""
    rules = given.policy.rules.subscriptions
    if rules and order.subscription and not rule_for(order, rules) and claim.purpose != "double_charge":
        return f"The policy has no rule for an invoice like {order.order_id}."
    return None


def change_after(given: GateInput, order: Order, row: LedgerRow) -> Findings:
    """A refund does not end or change a subscription, so a person must."""
    if change := change_for(row, order, given.records):
        yield Propose(change.but(thread_id=given.envelope.thread_id))
