"""A refusal gives its reason and invites a reply. One that is disputed, or may be, goes to a person."""

from collections.abc import Sequence

from infra.store.ledger import OFFERED
from worker.actions.holds import Hold
from worker.gate.findings import About, Cite, Finding, Findings, Say, all_of, holds_refund
from worker.gate.input import GateInput
from worker.gate.status import tell_status
from worker.refunds.claim import Claim
from worker.refunds.subscriptions import invoice_refund
from worker.refunds.totals import Obstacle, OrderBalance
from worker.replies import records
from worker.understanding.facts import RefundRequest

OBSTACLES: dict[Obstacle, str] = {
    "not_paid": "The order has not been paid.",
    "nothing_left": "Earlier refunds or requests already cover this.",
    "too_late": "The order is outside the refund window.",
    "not_refundable": "The policy refunds nothing more on this kind of invoice.",
}


def obstacle_to(given: GateInput, claim: Claim, balance: OrderBalance) -> Obstacle | None:
    obstacle = balance.obstacle(given.policy.rules, given.asked_at)
    if claim.purpose == "double_charge":
        return obstacle if obstacle in ("not_paid", "nothing_left") else None
    all_gone = bool(claim.items) and not any(balance.units_left[key] for key in claim.items)
    if not balance.balance or all_gone or (claim.purpose == "shipping" and not balance.shipping_left):
        return obstacle or "nothing_left"
    due = invoice_refund(balance, given.policy.rules, given.asked_at)
    if obstacle or not due or due.amount:
        return obstacle
    return "nothing_left" if due.earlier else "not_refundable"


def turn_down(
    given: GateInput, request: RefundRequest, balance: OrderBalance, obstacle: Obstacle
) -> Findings:
    order = balance.order
    # An offer that was made in time stands after the window has closed.
    rows = balance.rows if obstacle == "nothing_left" else given.balance(order).rows
    unfinished = [row for row in rows if row.state in (*OFFERED, "awaiting_approval")]
    if obstacle == "too_late" and order.ships and order.status in ("shipped", "cancelled"):
        # The window runs from a delivery that never came.
        note = f"{order.order_id} is older than the refund window, but it is {order.status}, not delivered."
        yield Hold("handover", "needs_person", note)
    elif unfinished and obstacle != "not_paid":
        yield from tell_status(given, unfinished)
    elif request.may_dispute:
        note = f"{order.order_id} would be refused, but the message may dispute that. {OBSTACLES[obstacle]}"
        yield Hold("handover", "disputes_refusal", note)
    else:
        parts = records.refusal(order, obstacle, given.policy)
        yield Say("refund_not_eligible", parts, waiting_for="refusal")
    yield Cite([given.policy.clause("window")])


def check_reply_to_refusal(given: GateInput, findings: Sequence[Finding]) -> Findings:
    """We said that a person would look at a reply. Only a request for something else needs none."""
    refused, request = given.context.request, given.facts.refund
    if given.context.waiting_for != "refusal" or refused is None:
        return
    names_another = request and (request.unknown_orders or set(request.order_ids) - set(refused.order_ids))
    is_offered = any(say.reason == "refund_quoted" for say in all_of(Say, findings))
    if not (names_another or is_offered or holds_refund(findings)):
        yield About("refund")
        note = f"The customer replies to our refusal of a refund on {', '.join(refused.order_ids)}."
        yield Hold("handover", "disputes_refusal", note)
