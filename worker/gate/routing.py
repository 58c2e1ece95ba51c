"""The team's own rules. They run last, and can only raise a priority, hand over, assign and tag."""

from collections.abc import Mapping

from worker.actions.holds import Hold
from worker.gate.findings import Findings, Route
from worker.gate.input import GateInput
from worker.gate.ruling import Ruling
from worker.policy.routing import Conditions


def apply_routing(given: GateInput, ruling: Ruling) -> Findings:
    for number, rule in enumerate(given.policy.routing.rules, 1):
        if _all_hold(rule.when, given, ruling):
            yield Route(rule.then.priority, rule.then.team, rule.then.tags)
            if rule.then.hand_over:
                yield Hold("handover", "routing_rule", f"Rule {number} in routing.yaml hands this over.")


def _all_hold(when: Conditions, given: GateInput, ruling: Ruling) -> bool:
    """Each condition lists alternatives, of which one is enough."""
    facts, envelope = given.facts, given.envelope
    domain = (envelope.customer_email or "").rpartition("@")[2]
    at_stake = ruling.stake.order_id if ruling.stake else None
    orders = given.orders([at_stake] if at_stake else facts.order_ids)
    latest = sorted((order for order in given.stored.orders if order.plan), key=lambda order: order.placed_at)
    found: Mapping[str, set[str]] = {
        "sender_domain": {".".join(domain.split(".")[start:]) for start in range(domain.count(".") + 1)},
        "intent": {ruling.intent},
        "category": {ruling.category},
        "reason": set(ruling.reasons),
        "language": {facts.language},
        "topic": set(facts.topics),
        "words": set(facts.words),
        "plan": {order.plan.casefold() for order in orders or latest[-1:] if order.plan},
    }
    plain = all(values & set(wanted) for name, values in found.items() if (wanted := getattr(when, name)))
    return plain and all(envelope.metadata.get(key) in wanted for key, wanted in when.metadata.items())
