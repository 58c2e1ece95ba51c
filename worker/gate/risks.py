"""Reasons for a person that need neither an order nor the ledger."""

import re
from itertools import combinations

from infra.privacy.masking import mask_secrets
from worker.gate.case import Case
from worker.gate.ruling import Ruling
from worker.policy.model import Clause

_CALENDAR_DAYS = re.compile(r"(\d+)[ -](?:calendar )?days?\b")


def check_risks(case: Case, ruling: Ruling) -> None:
    meaning = case.screen.meaning
    if meaning.security:
        sentence = mask_secrets(meaning.security_sentence)[:300]
        ruling.hold("security", "account_security", f"This may concern account security: “{sentence}”")
        ruling.cite(case.policy.clause("account-security"))
    if meaning.angry:
        ruling.hold("handover", "angry_customer", "The customer sounds angry.")
    if meaning.legal_threat:
        ruling.hold("handover", "legal_threat", "The customer mentions legal action or a chargeback.")
    if meaning.wants_person:
        ruling.hold("handover", "asks_for_person", "The customer asks for a person.")
    if case.screen.found.language == "unknown":
        ruling.hold("handover", "unknown_language", "The message is in neither English nor Chinese.")


def check_model(case: Case, ruling: Ruling) -> None:
    for kind, why in case.advice.escalations.items():
        if not ruling.holds_for(kind):
            ruling.hold(kind, "model_requested", f"The model asked for a person: “{why}”")
            if kind == "security":
                ruling.reasons.append("account_security")
    if failure := case.advice.failure:
        ruling.hold("handover", "model_failed", f"The model gave no decision ({failure}).")
        ruling.reasons.append(failure)


def check_conflicts(case: Case, ruling: Ruling) -> None:
    """Run last, over every clause that the ruling relies on."""
    used = list(dict.fromkeys(ruling.clauses))
    pairs = [(clause, rival) for clause in used for rival in case.policy.rivals_of(clause)]
    answering = [clause for clause in case.answers if clause in used]
    pairs += [(one, other) for one, other in combinations(answering, 2) if _disagree_on_days(one, other)]
    if pairs:
        one, other = pairs[0]
        ruling.hold("handover", "conflicting_clauses", f"{one.ref} and {other.ref} disagree.")
        ruling.cite(one, other)


def _disagree_on_days(one: Clause, other: Clause) -> bool:
    """Catches the stale FAQ page that gives its own number of days under another heading."""
    ours, theirs = (set(_CALENDAR_DAYS.findall(clause.text.get("en", ""))) for clause in (one, other))
    return one.page != other.page and bool(ours and theirs) and ours.isdisjoint(theirs)
