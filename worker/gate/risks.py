"""Reasons for a person that need neither an order nor the ledger."""

from collections.abc import Iterable, Sequence

from worker.actions.holds import Hold
from worker.gate.findings import Cite, Findings
from worker.gate.input import GateInput
from worker.policy.model import Clause
from worker.understanding.facts import Facts, Risk

_HOLDS: dict[Risk, Hold] = {
    "security": Hold("security", "account_security", "This may concern account security."),
    "outage": Hold("handover", "outage", "The customer reports an outage or lost data."),
    "angry": Hold("handover", "angry_customer", "The customer sounds angry."),
    "legal_threat": Hold("handover", "legal_threat", "The customer mentions legal action or a chargeback."),
    "wants_person": Hold("handover", "asks_for_person", "The customer asks for a person."),
}
_DOUBTS = ("no_clause", "account_unclear", "subscription_change")
RISK_OF = {hold.reason: risk for risk, hold in _HOLDS.items()}


def silence(facts: Facts) -> str | None:
    """The reason to give no reply, if there is one and no risk overrules it."""
    if facts.silence in ("bounce", "own_mail"):
        return facts.silence
    # A machine's "contact a colleague" or "ACT NOW!" is nobody's wish or temper.
    risks = facts.risks if facts.silence == "thanks" else facts.risks - {"angry", "wants_person"}
    return None if risks or facts.security_doubt else facts.silence


def check_risks(given: GateInput) -> Findings:
    facts = given.facts
    yield from (hold for risk, hold in _HOLDS.items() if risk in facts.risks)
    if "security" in facts.risks:
        yield Cite([given.policy.clause("account-security")])
    elif facts.security_doubt:
        yield Hold("handover", "screen_unsure", "This could be about account security. Please check.")
    if facts.language == "unknown":
        yield Hold("handover", "unknown_language", "The message is in a language that we do not read.")
    if given.envelope.customer_unknown:
        note = "This came through a form, a group or a colleague, so the customer's address is not certain."
        yield Hold("handover", "customer_unknown", note)


def check_model(given: GateInput, already: Sequence[Hold]) -> Findings:
    """Adds the model's escalations, unless a rule has opened that kind of record anyway."""
    kinds = {hold.kind for hold in already if hold.reason not in _DOUBTS}
    for kind in given.choices.escalations:
        if kind not in kinds:
            yield Hold(kind, "model_requested", "The model asked for a person.")
    if failure := given.choices.failure:
        yield Hold("handover", "model_failed", f"The model gave no decision ({failure}).")
    elif given.choices.wants_approval and not (already or given.choices.escalations):
        yield Hold("handover", "model_requested", "The model said that this needs approval, and not why.")


def check_conflicts(given: GateInput, used: Iterable[Clause]) -> Findings:
    """Looks at every clause that the other rules relied on."""
    for clause in used:
        for rival in given.policy.rivals_of(clause):
            yield Hold("handover", "conflicting_clauses", f"{clause.ref} and {rival.ref} disagree.")
            yield Cite([clause, rival])
            return
