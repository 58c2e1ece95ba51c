"""The procedure that waits on a record, and those that seem to be asked for."""

from collections.abc import Mapping

from approvals.review.details import RecordDetails
from infra.actions.model import Action
from infra.actions.procedures import PROCEDURE, Terms
from infra.review import RecordFacts
from infra.store.records import ApprovalRecord


def current_procedure(record: ApprovalRecord, facts: RecordFacts | None) -> Action | None:
    """The one on the record, or else the last that waits in its thread."""
    waiting = [action for action in facts.actions if action.kind == PROCEDURE] if facts else []
    return max(waiting, key=lambda action: (action.record_id == record.id, action.id), default=None)


def awaits_doing(action: Action) -> bool:
    return Terms.of(action).by_hand and not action.waits_for("customer")


def receipt(action: Action, called: str = "") -> str:
    """Where a command has left it."""
    if action.state == "closed":
        where = "is rejected"
    elif action.state != "waiting":
        where = "is marked done" if Terms.of(action).by_hand else "is approved, and runs next"
    elif awaits_doing(action):
        where = "waits for you to do it and mark it done"
    else:
        where = "waits for your approval" if action.waits_for("reviewer") else "waits for the customer’s yes"
    return f"{called or action.action_id} {where}."


def suggestions(details: RecordDetails) -> dict[str, Mapping[str, object]]:
    """The procedures that were proposed or seemed likely, the latest first, with any arguments."""
    steps = (entry for decision in reversed(details.held_decisions) for entry in decision.transcript)
    found: dict[str, Mapping[str, object]] = {}
    for step in (entry["data"] for entry in steps if (entry["type"], entry["name"]) == ("step", "procedure")):
        found.setdefault(step["procedure"], step.get("arguments", {}))
    return found
