"""What can hold a refund: its size, an earlier verdict, or proof of purchase."""

from collections.abc import Sequence

from infra.store.ledger import LedgerRow
from worker.actions.holds import Hold
from worker.actions.refund_limits import passed_limits
from worker.gate.findings import Cite, Findings
from worker.gate.input import GateInput
from worker.refunds.totals import OrderBalance, Sum


def check_limits(
    given: GateInput,
    stake: Sequence[Sum],
    taken: Sequence[Sum],
    apart_from: Sequence[LedgerRow] = (),
) -> Findings:
    yield Cite([given.policy.clause("limits")])
    yield from passed_limits(given.records, stake, taken, apart_from)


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
