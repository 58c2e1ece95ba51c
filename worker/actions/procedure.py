"""A procedure: an action that a file in the policy folder defines."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from infra.actions.model import Action
from infra.actions.procedures import PROCEDURE, Terms
from infra.outbound import SendFailed
from worker.actions.holds import Hold
from worker.actions.kind import Checked, Ending, OutsideKind
from worker.actions.stored_facts import Records
from worker.policy.model import Clause, Policy
from worker.procedures.filling import Filled, Values, Wording
from worker.procedures.procedure import Procedure
from worker.procedures.proposal import Calls, Lookup
from worker.procedures.runners import CannotRun, Request
from worker.replies.parts import Offer, Part, Template

_BY_HAND = "Nothing runs this. Once the customer has agreed, do it yourself, and then mark it done."


class ProcedureKind(OutsideKind):
    safe_to_repeat = True

    def __init__(self, calls: Calls | None = None) -> None:
        """Only the executor's has `calls`."""
        self._calls = calls

    def check(self, action: Action, records: Records) -> Checked:
        terms, procedure = Terms.of(action), _as_offered(action, records.policy)
        if procedure is None:
            return _refused(f"The procedure {terms.procedure} has changed or gone since this was proposed.")
        if not (procedure.lookup or records.stored.orders):
            lack = (
                "The order system is down"
                if records.stored.orders_down
                else "The sender has no billing records"
            )
            return _refused(f"{lack}, so we cannot tell that they are a customer.")
        if (lookup := records.stored.lookups.get(action.id)) and (
            cause := _changed(procedure, terms, lookup)
        ):
            return _refused(f"{action.action_id} cannot go ahead. {cause}")
        if not action.id and len(action.lacks) > 1:  # or we would offer what a reviewer may yet refuse
            return Checked(
                doubts=[Hold("handover", self.reason, "It is offered to them once you approve it.")]
            )
        # So that their yes is followed by a verdict, whatever a reviewer agreed to before it.
        needs_doing = terms.by_hand and action.id and action.waits_for("customer")
        return Checked(doubts=[Hold("handover", self.reason, _BY_HAND)] if needs_doing else ())

    def describe(self, action: Action, records: Records) -> Sequence[Part]:
        terms, procedure = Terms.of(action), records.policy.procedures.get(Terms.of(action).procedure)
        values = {**terms.arguments, **terms.added, **terms.fields, **action.result}
        if action.state == "closed":
            return [Template("procedure_withdrawn")]
        if action.waits_for("customer"):
            if not (_as_offered(action, records.policy) and procedure and procedure.offer):
                return []
            call = Template("procedure_confirm", {"expires": action.expires_at})
            return [Offer(action, (worded(procedure, procedure.offer, values),), call)]
        # A verdict on one that is done by hand says so itself.
        if action.state == ("ready" if terms.by_hand else "done"):
            if procedure and procedure.done and procedure.done.placeholders <= values.keys():
                return [worded(procedure, procedure.done, values)]
            return [Template("procedure_done")]
        return [] if action.state == "done" else [Template("procedure_agreed")]

    def run(self, action: Action, records: Records) -> Ending:
        terms, procedure = Terms.of(action), _as_offered(action, records.policy)
        if terms.by_hand:
            return Ending("done")
        # A refusal of a repeat says nothing of the call before it, which got no answer.
        refused = Ending("unknown" if action.started_at else "failed")
        if procedure is None or self._calls is None:
            return replace(refused, problem="Its procedure has changed or gone.")
        try:
            return Ending("done", self._calls.run(procedure, request_of(action), action.action_id))
        except CannotRun as error:
            return replace(refused, problem=str(error))
        except SendFailed as error:
            endings = {"permanent": refused, "transient": Ending("ready"), "unknown": Ending("unknown")}
            return replace(endings[error.fate], problem=f"{action.note} The call failed: {error}.")


def proposed(
    procedure: Procedure,
    arguments: Values,
    lookup: Lookup,
    policy: Policy,
    now: datetime,
    **whose: str | None,
) -> Action:
    """`whose` is its thread, ticket and customer."""
    terms = Terms(
        procedure=procedure.name,
        version=procedure.version,
        arguments=dict(arguments),
        added=lookup.added,
        fields=lookup.fields,
        by_hand=procedure.run is None,
    )
    lapses = now + timedelta(days=policy.rules.quote_days) if "customer" in procedure.needs else None
    return Action(
        kind=PROCEDURE,
        arguments=terms.model_dump(),
        needs=tuple(sorted(procedure.needs)),
        note=procedure.named_with({**arguments, **lookup.added}),
        created_at=now,
        expires_at=lapses,
        **whose,
    )


def look_again(actions: Sequence[Action], policy: Policy, calls: Calls | None) -> dict[int, Lookup]:
    """What `check` needs to know of the accounts as they are now. Call it outside any transaction."""
    found = {}
    for action in actions:
        if not (calls and action.kind == PROCEDURE and (procedure := _as_offered(action, policy))):
            continue
        # Whoever does it by hand changes the very account that the conditions are about.
        if procedure.run or action.waits_for("customer"):
            found[action.id] = calls.look_up(procedure, request_of(action))
    return found


def answered(lookups: dict[int, Lookup]) -> dict[int, Lookup]:
    """For a consent, which an API that is down does not stop: the executor asks it again, and can wait."""
    return {action_id: lookup for action_id, lookup in lookups.items() if not lookup.down}


def request_of(action: Action) -> Request:
    terms = Terms.of(action)
    return Request(terms.procedure, action.customer_email or "", terms.arguments | terms.added)


def worded(procedure: Procedure, wording: Wording, values: Mapping[str, object]) -> Template:
    source = Clause("procedures", procedure.name, procedure.title, {"when": procedure.when})
    return Template("procedure_words", {"words": Filled(wording, values)}, (source,))


def _as_offered(action: Action, policy: Policy) -> Procedure | None:
    terms = Terms.of(action)
    procedure = policy.procedures.get(terms.procedure)
    return procedure if procedure and procedure.version == terms.version else None


def _changed(procedure: Procedure, terms: Terms, lookup: Lookup) -> str | None:
    if lookup.problem:
        return lookup.problem
    stated = terms.fields.keys() & (procedure.offer.placeholders if procedure.offer else set())
    then, now = terms.fields | terms.added, lookup.fields | lookup.added
    changes = [
        f"{{{name}}} was {then[name]}, and is now {now.get(name)}."
        for name in sorted({*stated, *terms.added})
        if then[name] != now.get(name)
    ]
    return " ".join(changes) or None


def _refused(note: str) -> Checked:
    return Checked(Hold("handover", "procedure_refused", note))
