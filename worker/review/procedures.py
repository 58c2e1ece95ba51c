"""Gives the reviewer service the policy's procedures. See infra.review.ProcedureRules."""

from collections.abc import Mapping

from infra.actions.model import Action
from infra.errors import Unavailable
from infra.review import ProcedureForm, VerdictRefused
from infra.store.records import ApprovalRecord
from worker.actions.kinds import KINDS
from worker.actions.procedure import proposed
from worker.actions.record_source import RecordSource
from worker.actions.stored_facts import Records, StoredFacts
from worker.policy.model import Policy
from worker.procedures.runners import CANCEL_NOW, Request
from worker.procedures.schemas import checked_arguments


class WorkerProcedureRules:
    def __init__(self, source: RecordSource) -> None:
        self._source = source

    def forms(self) -> list[ProcedureForm]:
        return [
            ProcedureForm(each.name, each.title, each.arguments, sorted(each.needs), by_hand=each.run is None)
            for each in self._policy().procedures.values()
            if each.offer and each.run != CANCEL_NOW
        ]

    def drafted(self, record: ApprovalRecord, name: str, arguments: Mapping[str, object]) -> Action:
        policy, calls, email = self._policy(), self._source.calls, record.customer_email
        procedure = policy.procedure(name)
        if procedure.answer:
            raise VerdictRefused(f"{name} only reads; `procedures try` prints its answer")
        if procedure.run == CANCEL_NOW:
            raise VerdictRefused(f"{name} follows a refund; grant the unused part of the period instead")
        if email is None or calls is None:
            raise VerdictRefused("there is no customer's account to look up")
        checked = checked_arguments(procedure.arguments, arguments)
        lookup = calls.look_up(procedure, Request(name, email, checked))
        if lookup.problem:
            raise (Unavailable if lookup.down else VerdictRefused)(_as_cause(lookup.problem))
        whose = record.model_dump(include={"thread_id", "ticket_id", "customer_email"})
        action = proposed(procedure, checked, lookup, policy, self._source.store.now(), **whose)
        self._check(action, StoredFacts(now=action.created_at, orders=self._source.orders(email) or []))
        return action

    def check_again(self, action: Action) -> None:
        outside = self._source.ask(action)
        if outside.is_down:
            raise Unavailable("the account cannot be looked up now; try again shortly")
        now = self._source.store.now()
        self._check(action, StoredFacts(now=now, orders=outside.orders or [], lookups=outside.lookups))

    def _check(self, action: Action, stored: StoredFacts) -> None:
        if refusal := KINDS[action.kind].check(action, Records(stored, self._policy())).refusal:
            raise VerdictRefused(_as_cause(refusal.note))

    def _policy(self) -> Policy:
        self._source.policy.refresh()
        return self._source.policy.on(self._source.store.now().date())


def _as_cause(note: str) -> str:
    return (note if note[:2].isupper() else note[0].lower() + note[1:]).removesuffix(".")
