"""Names what a ticket is about, for routing, auto-send and reports."""

from collections.abc import Collection

from infra.contracts import Category, Intent
from worker.gate.input import GateInput
from worker.understanding.facts import Kind

# Of several asks, the one that carries the most risk names the ticket.
_CATEGORIES: dict[Kind, Category] = {
    "refund": "refund",
    "refund_status": "refund",
    "action": "action",
    "bug": "bug",
    "account": "account",
    "order_status": "order_status",
    "delivery_trouble": "order_status",
    "how_to": "how_to",
    "feature": "feature",
}


def category_of(given: GateInput, reasons: Collection[str], about: Intent | None) -> Category:
    """`about` is what a rule has found the ticket to be about, if one has."""
    facts = given.facts
    if "account_security" in reasons:
        return "security"
    if "outage" in reasons or "outage_continues" in reasons:
        return "outage"
    if about == "refund":
        return "refund"
    if any(reason.startswith("action_") for reason in reasons):
        return "action"
    asked = next((category for kind, category in _CATEGORIES.items() if kind in facts.asks), None)
    goes_on = facts.chaser or facts.silence == "thanks" or {"not_helped", "thanks"} & set(facts.asks)
    return asked or (given.context.category if goes_on else None) or "other"
