"""What a reviewer does with a procedure. The page, the API and the commands all call `carry_out`.

Each command puts the procedure on a handover record. Consent is then that record's verdict.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from sqlalchemy import Connection

from approvals.access import roles
from approvals.inputs import BadInput, optional_text, person_name
from approvals.reporting import audit
from approvals.review.details import RecordDetails
from approvals.review.verdicts import FactsChanged, pending, resolve
from infra.actions.consent import close
from infra.actions.model import Action
from infra.actions.procedures import PROCEDURE, Terms
from infra.actions.store import load_action, revise, save_action
from infra.review import RecordFacts, ReviewRules, Verdict, VerdictRefused
from infra.store import Store
from infra.store.conversation import lock_thread
from infra.store.records import ApprovalRecord, load_record


@dataclass(frozen=True)
class Start:
    """Proposes it and approves it. One that only a person does, and only a reviewer agrees to, then waits."""

    procedure: str
    arguments: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class Edit:
    """Voids every consent, and leaves the record pending. An argument that is left out stays."""

    arguments: Mapping[str, object]


@dataclass(frozen=True)
class Approve:
    pass


@dataclass(frozen=True)
class Reject:
    reason: str


@dataclass(frozen=True)
class MarkDone:
    pass


Command = Start | Edit | Approve | Reject | MarkDone


@dataclass(frozen=True)
class Result:
    action: Action
    reply: str = ""
    """What the customer is told. Empty while the record stays pending."""


def carry_out(
    store: Store,
    rules: ReviewRules,
    approval_id: str,
    command: Command,
    *,
    reviewer: str,
    via: audit.Via,
    reply: str | None = None,
    send: bool = False,
    seen: str | None = None,
) -> Result:
    """`reply` is the reviewer's own words, and `seen` the token of the facts that they were shown."""
    reviewer, reply = person_name(reviewer), optional_text("reply", reply)
    reason = optional_text("reason", command.reason) if isinstance(command, Reject) else None
    if isinstance(command, Reject) and not reason:
        raise BadInput("a rejection needs a reason, for the audit log")
    with store.read() as connection:
        roles.require(connection, reviewer)
        record = pending(load_record(connection, approval_id), approval_id)
    if record.kind != "handover":
        raise VerdictRefused(
            f"{record.approval_id} is a {record.kind} record, and a procedure needs a handover"
        )
    live = rules.live_orders(record)
    with store.read() as connection:
        before = current_procedure(record, rules.current_facts(connection, record, live))
    wanted = _wanted(rules, record, before, command)
    with store.write() as connection:
        lock_thread(connection, record.thread_id)
        record = pending(load_record(connection, approval_id), approval_id)
        facts = rules.current_facts(connection, record, live)
        if facts.outdated(seen) or current_procedure(record, facts) != before:
            raise FactsChanged(record, facts)
        action = _put_on_record(connection, record, before, wanted)
        if isinstance(command, Start | Edit):
            did = "started" if isinstance(command, Start) else "edited"
            audit.log_procedure(connection, did, action, reviewer, via, store.now())
        seen = rules.current_facts(connection, record, live).token
    if isinstance(command, Edit) or (isinstance(command, Start) and awaits_doing(action)):
        return Result(action)
    verdict = Verdict(not isinstance(command, Reject), reply=reply, send=send)
    told = resolve(store, rules, approval_id, verdict, reviewer=reviewer, reason=reason, seen=seen, via=via)
    with store.read() as connection:
        return Result(load_action(connection, action.id) or action, told.reply)


def current_procedure(record: ApprovalRecord, facts: RecordFacts | None) -> Action | None:
    """The one on the record, or else the last that waits in its thread."""
    waiting = [action for action in facts.actions if action.kind == PROCEDURE] if facts else []
    return max(waiting, key=lambda action: (action.record_id == record.id, action.id), default=None)


def awaits_doing(action: Action) -> bool:
    return Terms.of(action).by_hand and not action.waits_for("customer")


def receipt(action: Action) -> str:
    """Where a command has left it."""
    if action.state == "closed":
        return f"{action.action_id} is rejected."
    if action.state != "waiting":
        where = "is marked done" if Terms.of(action).by_hand else "is approved, and runs next"
    elif awaits_doing(action):
        where = "waits for you to do it and mark it done"
    else:
        where = "waits for your approval" if action.waits_for("reviewer") else "waits for the customer’s yes"
    return f"{action.action_id} {where}."


def suggestions(details: RecordDetails) -> dict[str, Mapping[str, object]]:
    """The procedures that were proposed or seemed likely, the latest first, with any arguments."""
    steps = (entry for decision in reversed(details.held_decisions) for entry in decision.transcript)
    found: dict[str, Mapping[str, object]] = {}
    for step in (entry["data"] for entry in steps if (entry["type"], entry["name"]) == ("step", "procedure")):
        found.setdefault(step["procedure"], step.get("arguments", {}))
    return found


def _wanted(rules: ReviewRules, record: ApprovalRecord, before: Action | None, command: Command) -> Action:
    """The action as it should be. This is where the team's API is asked."""
    if isinstance(command, Start):
        return rules.procedures.drafted(record, command.procedure, command.arguments)
    if before is None:
        raise VerdictRefused(f"no procedure waits on {record.approval_id}; start one")
    terms = Terms.of(before)
    if isinstance(command, Edit):
        edited = rules.procedures.drafted(record, terms.procedure, {**terms.arguments, **command.arguments})
        return before if edited.digest == before.digest else edited.but(id=before.id)
    if isinstance(command, MarkDone) and not awaits_doing(before):
        cause = "the customer has not agreed to it" if terms.by_hand else "your API does it; approve it"
        raise VerdictRefused(f"{before.action_id} cannot be marked done: {cause}")
    if isinstance(command, Approve):
        if awaits_doing(before):
            raise VerdictRefused(f"nothing runs {before.action_id}; do it yourself, and then mark it done")
        rules.procedures.check_again(before)
    return before


def _put_on_record(
    connection: Connection, record: ApprovalRecord, before: Action | None, wanted: Action
) -> Action:
    wanted = wanted.needing("reviewer").without_consent("reviewer").but(record_id=record.id)
    if before and before.id == wanted.id:
        return revise(connection, before, wanted)
    if before:
        close(connection, before.id, wanted.created_at)  # or the verdict would approve both
    return save_action(connection, wanted)
