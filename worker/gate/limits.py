"""What can hold a refund: its size, an earlier verdict, or proof of purchase."""

from collections.abc import Sequence

from infra.contracts.money import format_money
from infra.store.ledger import LedgerRow
from worker.gate.findings import Cite, Findings, Hold
from worker.gate.input import GateInput, Records
from worker.refunds.totals import OrderBalance, Sum, passes, unreviewed


def check_limits(
    given: GateInput | Records,
    stake: Sequence[Sum],
    taken: Sequence[Sum],
    apart_from: Sequence[LedgerRow] = (),
) -> Findings:
    """`taken` is what the orders already have refunded or open. `apart_from` are the rows being decided."""
    rules = given.policy.rules
    yield Cite([given.policy.clause("limits")])
    if unlimited := sorted({currency for currency, _ in stake} - rules.approval_limit.keys()):
        yield Hold(
            "refund", "currency_without_limit", f"The policy sets no limit for {', '.join(unlimited)}."
        )
    decided = {row.id for row in apart_from}
    recent = unreviewed(
        (row for row in given.stored.ledger if row.id not in decided), rules, given.stored.now
    )
    # Earlier refunds count, or two requests for 150 would pass a limit of 200.
    if passes([*stake, *taken], rules.approval_limit):
        earlier = f", on top of {_listed(taken)} already refunded or open" if any(n for _, n in taken) else ""
        note = f"Up to {_listed(stake)} is at stake{earlier}. That is above the approval limit."
        yield Hold("refund", "refund_over_limit", note)
    elif passes([*stake, *recent], rules.unreviewed_limit):
        note = f"This takes the customer's unreviewed refunds above the {rules.unreviewed_days}-day limit."
        yield Hold("refund", "refund_over_limit", note)


def check_verdicts(given: GateInput, balance: OrderBalance, stake: int) -> Findings:
    """Asking again in smaller pieces must not undo a verdict."""
    for row in given.balance(balance.order).rows:
        if row.state == "rejected":
            yield Hold(
                "refund", "refund_rejected_before", "A reviewer rejected an earlier refund on this order."
            )
        elif row.approval_id and row.amount < row.asked and stake and stake + balance.taken > row.amount:
            note = f"A reviewer granted only {row.money} of an earlier request on this order."
            yield Hold("refund", "refund_rejected_before", note)


def needs_proof(given: GateInput, balance: OrderBalance) -> bool:
    seen_by_reviewer = any(row.approval_id and row.state != "rejected" for row in balance.rows)
    verified = balance.order.proof_of_purchase or seen_by_reviewer
    return given.policy.rules.require_proof_of_purchase and not verified


def check_proof(given: GateInput, balance: OrderBalance) -> Findings:
    offered = given.context.waiting_for == "proof" or given.envelope.has_attachments
    if offered and needs_proof(given, balance):
        yield Hold("refund", "proof_to_verify", "Please check whether this message proves the purchase.")
        yield Cite([given.policy.clause("proof")])


def _listed(sums: Sequence[Sum]) -> str:
    totals: dict[str, int] = {}
    for currency, amount in sums:
        totals[currency] = totals.get(currency, 0) + amount
    return " and ".join(format_money(amount, currency) for currency, amount in totals.items())
