"""A procedure that cancels with a refund is a refund request. The cancellation follows from its yes."""

from collections.abc import Sequence
from dataclasses import replace

from worker.actions.holds import Hold
from worker.gate.answers import pass_on_action
from worker.gate.findings import Finding, Findings, Say
from worker.gate.input import GateInput
from worker.refunds.subscriptions import ends_subscription
from worker.understanding.facts import RefundRequest


def as_refund_request(given: GateInput) -> GateInput:
    """The very same object unless that procedure is proposed."""
    ending, facts = given.policy.cancel_now, given.facts
    others = tuple(each for each in given.choices.proposals if not ending or each.procedure != ending.name)
    if others == given.choices.proposals:
        return given
    asks = list(facts.asks)
    if "action" in asks:
        asks.remove("action")
    request = facts.refund
    # Money that the floor sees wanted back and the reader has not worked out is still a person's.
    if not (request or facts.wanted_back) and facts.stance == "none":
        request = RefundRequest(
            order_ids=facts.order_ids, unknown_orders=facts.unknown_orders, scope="unused"
        )
    facts = facts.model_copy(update={"asks": tuple(asks), "refund": request})
    return replace(given, facts=facts, choices=replace(given.choices, proposals=others))


def keep_wish_to_cancel(given: GateInput, findings: Sequence[Finding]) -> Findings:
    """Where no refund will end the subscription, a person must."""
    rows = [each.refund for each in findings if isinstance(each, Say) and each.refund]
    ends = any(
        ends_subscription(order, row, given.policy.rules)
        for row in rows
        for order in given.orders([row.order_id])
    )
    if given.facts.stance == "none" and not ends and not any(isinstance(each, Hold) for each in findings):
        yield from pass_on_action(given)
