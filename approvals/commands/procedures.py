"""Each of these puts a procedure on a handover record. Consent is then that record's verdict."""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from sqlalchemy import Connection

from approvals.commands import verdicts
from approvals.commands.base import Actor, Command
from approvals.inputs import optional_text
from approvals.reporting import audit
from approvals.review.conflicts import FactsChanged
from approvals.review.details import RecordDetails
from approvals.review.procedures import awaits_doing, current_procedure
from infra.actions.consent import close
from infra.actions.model import Action
from infra.actions.procedures import Terms
from infra.actions.store import load_action, revise, save_action
from infra.review import Consequence, RecordFacts, VerdictRefused
from infra.store.records import ApprovalRecord
from infra.verdicts import Approve, OnRecord, Reject, WithLetter


@dataclass(frozen=True)
class ProcedureResult:
    action: Action
    reply: str = ""
    """What the customer is told. Empty while the record stays pending."""


class ProcedureCommand(OnRecord, Command[ProcedureResult]):
    audited_as: str | None = None
    """Its verdict has an entry of its own."""

    @abstractmethod
    def wanted(self, by: Actor, record: ApprovalRecord, before: Action | None) -> Action:
        """The action as it should be. This is where the team's API is asked."""

    def verdict(self, action: Action) -> Approve | Reject | None:
        """None leaves the record pending."""
        return None

    def preview(self, by: Actor, details: RecordDetails | None) -> Consequence | None:
        record, facts, before, wanted = self._plan(by, details)
        if (verdict := self.verdict(wanted)) is None:
            return None
        facts = replace(facts, actions=[*(each for each in facts.actions if each != before), wanted])
        return verdicts.preview(verdict, by, record, facts)

    def carry_out(self, by: Actor) -> ProcedureResult:
        record, _, before, wanted = self._plan(by, None)
        if verdict := self.verdict(wanted):  # refuse bad input before anything is changed
            verdicts.reason_of(verdict)
            optional_text("reply", verdict.reply)
        live = by.rules.live_orders(record)
        with by.store.write() as connection:
            record = verdicts.lock_pending(connection, record)
            facts = by.rules.current_facts(connection, record, live)
            verdicts.check_seen(connection, by, record, facts, self.seen)
            if current_procedure(record, facts) != before:
                raise FactsChanged(record, facts.changes)
            action = _replace(connection, before, wanted)
            if self.audited_as:
                audit.log_procedure(connection, self.audited_as, action, by.name, by.via, by.store.now())
            seen = by.rules.current_facts(connection, record, live).token
        if verdict is None:
            return ProcedureResult(action)
        told = verdicts.give(replace(verdict, seen=seen), by)
        with by.store.read() as connection:
            return ProcedureResult(load_action(connection, action.id) or action, told.reply)

    def _plan(
        self, by: Actor, details: RecordDetails | None
    ) -> tuple[ApprovalRecord, RecordFacts, Action | None, Action]:
        record, facts = verdicts.shown_facts(by, self.approval_id, details)
        if record.kind != "handover":
            raise VerdictRefused(
                f"{record.approval_id} is a {record.kind} record, and a procedure needs a handover"
            )
        before = current_procedure(record, facts)
        wanted = self.wanted(by, record, before).needing("reviewer").without_consent("reviewer")
        return record, facts, before, wanted.but(record_id=record.id)

    def _waiting(self, before: Action | None) -> Action:
        if before is None:
            raise VerdictRefused(f"no procedure waits on {self.approval_id}; start one")
        return before


class _Settling(WithLetter, ProcedureCommand):
    def verdict(self, action: Action) -> Approve | Reject | None:
        return Approve(self.approval_id, reply=self.reply, send=self.send, keep_thread=self.keep_thread)


@dataclass(frozen=True)
class StartProcedure(_Settling):
    """Proposes it and approves it. One that only a person does, and only a reviewer agrees to, then waits."""

    procedure: str
    arguments: Mapping[str, object] = field(default_factory=dict)
    audited_as = "started"

    def wanted(self, by: Actor, record: ApprovalRecord, before: Action | None) -> Action:
        return by.rules.procedures.drafted(record, self.procedure, self.arguments)

    def verdict(self, action: Action) -> Approve | Reject | None:
        return None if awaits_doing(action) else super().verdict(action)


@dataclass(frozen=True)
class EditProcedure(ProcedureCommand):
    """Voids every consent, and leaves the record pending. An argument that is left out stays."""

    arguments: Mapping[str, object]
    audited_as = "edited"

    def wanted(self, by: Actor, record: ApprovalRecord, before: Action | None) -> Action:
        terms = Terms.of(before := self._waiting(before))
        edited = by.rules.procedures.drafted(record, terms.procedure, {**terms.arguments, **self.arguments})
        return before if edited.digest == before.digest else edited.but(id=before.id)


class ApproveProcedure(_Settling):
    def wanted(self, by: Actor, record: ApprovalRecord, before: Action | None) -> Action:
        if awaits_doing(before := self._waiting(before)):
            raise VerdictRefused(f"nothing runs {before.action_id}; do it yourself, and then mark it done")
        by.rules.procedures.check_again(before)
        return before


class MarkProcedureDone(_Settling):
    def wanted(self, by: Actor, record: ApprovalRecord, before: Action | None) -> Action:
        if awaits_doing(before := self._waiting(before)):
            return before
        by_hand = Terms.of(before).by_hand
        cause = "the customer has not agreed to it" if by_hand else "your API does it; approve it"
        raise VerdictRefused(f"{before.action_id} cannot be marked done: {cause}")


@dataclass(frozen=True)
class RejectProcedure(_Settling):
    reason: str = ""

    def wanted(self, by: Actor, record: ApprovalRecord, before: Action | None) -> Action:
        return self._waiting(before)

    def verdict(self, action: Action) -> Reject:
        return Reject(
            self.approval_id, self.reason, reply=self.reply, send=self.send, keep_thread=self.keep_thread
        )


def _replace(connection: Connection, before: Action | None, wanted: Action) -> Action:
    if before and before.id == wanted.id:
        return revise(connection, before, wanted)
    if before:
        close(connection, before.id, wanted.created_at)  # or the verdict would approve both
    return save_action(connection, wanted)
