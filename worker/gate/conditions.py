"""What can hold a refund whatever its size: proof of purchase, and earlier verdicts."""

from infra.store.ledger import LedgerRow
from worker.gate.case import Case
from worker.gate.ruling import Ruling
from worker.refunds.totals import OrderBalance


def needs_proof(case: Case, account: OrderBalance) -> bool:
    seen_by_reviewer = any(row.approval_id and row.state != "rejected" for row in account.rows)
    return case.policy.rules.require_proof_of_purchase and not (
        account.order.proof_of_purchase or seen_by_reviewer
    )


def check_proof(case: Case, ruling: Ruling, account: OrderBalance) -> None:
    offered = case.situation.context.waiting_for == "proof" or case.ticket.arrival.attachments
    if offered and needs_proof(case, account):
        ruling.hold("refund", "proof_to_verify", "Please check whether this message proves the purchase.")
        ruling.cite(case.policy.clause("proof"))


def check_history(
    case: Case, ruling: Ruling, account: OrderBalance, stake: int, same: LedgerRow | None
) -> None:
    """Asking again in smaller pieces must not undo a verdict."""
    for row in OrderBalance.of(account.order, case.situation.ledger).rows:
        if row.state == "rejected":
            note = "A reviewer rejected an earlier refund on this order."
            ruling.hold("refund", "refund_rejected_before", note)
        elif row.approval_id and row.amount < row.asked and stake and stake + account.taken > row.amount:
            note = f"A reviewer granted only {row.money} of an earlier request on this order."
            ruling.hold("refund", "refund_rejected_before", note)
    waiting = (same and same.state == "awaiting_approval") or any(
        pending.kind == "refund" for pending in case.situation.pending
    )
    if waiting and not ruling.holds_for("refund"):
        ruling.hold("refund", "refund_in_review", "A refund request from this customer is already in review.")
