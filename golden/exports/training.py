"""Cases as training examples. A model that has trained on a case can no longer be tested by it."""

from collections.abc import Iterator, Sequence

from golden.capture.incident import Incident
from golden.cases.case import Case
from infra.store.reports import plain_words


def objections(case: Case, suite: Sequence[Case], incidents: Sequence[Incident]) -> Iterator[str]:
    if case.role == "holdout":
        yield "it is held out"
    if case.gating:
        yield "it gates releases"
    if "training" not in case.rights:
        yield "its rights do not include training"
    if not case.masked:
        yield "it is not marked as masked"
    if not any(incident.covers(case) and incident.cause_confirmed for incident in incidents):
        yield "no incident has confirmed its cause"
    texts = {plain_words(str(row["body"])) for row in examples(case)}
    tests = (other for other in suite if other.id != case.id and (other.gating or other.role == "holdout"))
    if twin := next((o for o in tests if texts & {plain_words(step.say) for step in o.messages}), None):
        yield f"{twin.id} tests the same message"
    if not texts:
        yield "no message of it expects an intent"


def examples(case: Case) -> list[dict[str, object]]:
    """As `support-copilot train` reads them."""
    return [
        {"case_id": case.id, "subject": step.subject, "body": step.say, "intent": step.expect.intent}
        | ({"security": True} if "account_security" in step.expect.reasons else {})
        | ({"security": False} if "account_security" in step.forbid.reasons else {})
        for step in case.messages
        if step.expect.intent
    ]
