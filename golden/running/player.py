"""Plays a case through the real worker and reviewer service, and notes what each step leaves behind."""

from datetime import date
from typing import Any

from sqlalchemy import select

from approvals.commands import Actor, Approve, MarkPaid, Reject, Verdict, run
from approvals.inputs import BadInput
from approvals.review.payments import BILLING
from golden.cases.case import Case, CasePolicy
from golden.cases.procedures import CaseLookups
from golden.cases.script import ScriptedModel
from golden.cases.steps import Import, Paid, Refund, Review, Say, Step, Wait, describe
from golden.running.harness import Harness
from golden.running.scratch import ScratchStore
from golden.running.stage import CaseBroken, CaseOrders, PolicyUnderTest, set_stage
from golden.running.trial import Observation, Trial
from infra.arrival import Arrival
from infra.contracts import Order, Ticket, TicketDecidedEvent
from infra.contracts.money import from_minor
from infra.errors import Refused
from infra.queues.names import APPROVALS, TICKETS
from infra.review import VerdictRefused
from infra.store import tables
from infra.store.conversation import StoredDecision, thread_decisions
from infra.store.ledger import LedgerRow, expire_offers
from infra.store.records import unfinished_records
from producers.intake.accepting import submit
from worker.agent.models.base import Brief, Conversation, Model
from worker.agent.models.builtin import BuiltinModel
from worker.policy.folder import PolicyFolder
from worker.replies.judge import Judge
from worker.understanding.reader import Reader

_MOST_JOBS_PER_STEP = 20


class Player:
    def __init__(
        self, reader: Reader, folder: PolicyFolder, day: date, live: Model | None, scratch: ScratchStore
    ) -> None:
        """`live` replaces every script."""
        self.policy = PolicyUnderTest(folder, day)
        self._reader = reader
        self._live = live
        self._scratch = scratch

    def play(self, case: Case) -> Trial:
        steps: list[Observation] = []
        mismatch = None
        try:
            cast = _Cast(self._live)
            orders = CaseOrders() if any(step.orders_down for step in case.messages) else None
            with self._harness(case, cast, orders) as harness:
                scene = _Scene(harness, case, cast, orders)
                for number, step in enumerate(case.steps, 1):
                    steps.append(scene.play(step))
                    if steps[-1].failure_class == "worker_crashed":
                        raise CaseBroken("The worker crashed on this message; the log has the cause.")
                    if not mismatch and (problem := cast.script.mismatch()):
                        mismatch = f"Step {number}: {problem}"
        except Exception as error:  # One case's crash is a result, and must not end the run.
            cause = str(error) if isinstance(error, CaseBroken) else f"{type(error).__name__}: {error}"
            return Trial(execution="crashed", error=cause, steps=steps)
        return Trial(execution="script_mismatch" if mismatch else "completed", error=mismatch, steps=steps)

    def _policy_for(self, change: CasePolicy) -> PolicyUnderTest:
        if change.edits or change.pages or change.based_on:
            return PolicyUnderTest(self.policy, self.policy.day, change)
        return self.policy

    def _harness(self, case: Case, cast: "_Cast", orders: CaseOrders | None) -> Harness:
        policy = self._policy_for(case.policy)
        return Harness(
            model=cast,
            reader=self._reader,
            policy=policy,
            now=case.clock,
            live_orders=orders,
            allow_prose=case.allow_prose,
            store=self._scratch.emptied(),
            procedure_calls=cast.lookups,
        )


class _Cast:
    """Whichever model and lookups the current step calls for."""

    def __init__(self, live: Model | None) -> None:
        self.script = ScriptedModel()
        self.lookups = CaseLookups()
        self._live = live
        self._model: Model = live or self.script

    def cue(self, step: Say) -> None:
        self.lookups |= step.lookups
        if self._live is None:
            self._model = BuiltinModel() if step.model == "builtin" else self.script
            self.script.load(() if step.model == "builtin" else step.model * step.tries)

    @property
    def name(self) -> str:
        return self._model.name

    @property
    def judge(self) -> Judge | None:
        return self._model.judge

    def start(self, brief: Brief) -> Conversation:
        return self._model.start(brief)


class _Scene:
    def __init__(self, harness: Harness, case: Case, cast: _Cast, orders: CaseOrders | None) -> None:
        self._harness, self._case, self._cast, self._orders = harness, case, cast, orders
        self._tickets = self._events_seen = 0
        self._import(case.orders)
        set_stage(harness, case)
        self._decisions_seen = {decision.id for decision in self._decisions("main")}

    def play(self, step: Step) -> Observation:
        harness, thread, refused = self._harness, step.thread, None
        try:
            match step:
                case Say():
                    thread = self._say(step)
                case Review():
                    self._review(step)
                case Wait():
                    harness.now += step.duration
                    with harness.store.write() as connection:
                        expire_offers(connection, harness.now)
                case Paid():
                    run(MarkPaid(step.paid), Actor(harness, BILLING, "command"))
                case Import():
                    self._import(step.orders)
        except (Refused, BadInput) as error:
            refused = str(error)
        for _ in range(_MOST_JOBS_PER_STEP):
            if not (harness.consumer.work(TICKETS) or harness.consumer.work(APPROVALS)):
                break
        else:
            raise CaseBroken("A job keeps failing; the log has the cause.")
        if self._orders:
            self._orders.down = False
        return self._observe(step, thread, refused)

    def _say(self, step: Say) -> str:
        self._cast.cue(step)
        self._tickets += 1
        if self._orders:
            self._orders.down = step.orders_down
        ticket = Ticket(
            ticket_id=f"T-{self._tickets}",
            thread_id=step.thread,
            customer_email=step.sender or self._case.customer,
            subject=step.subject,
            body=step.say,
            received_at=step.received_at or self._harness.now,
            sender_verified=step.verified,
        )
        arrival = Arrival(
            machine=step.machine,
            auto_header=step.auto_header,
            customer_unknown=step.customer_unknown,
            attachments=step.attachments,
        )
        return submit(self._harness.store, ticket, arrival).thread_id

    def _review(self, step: Review) -> None:
        store, rules, kind = self._harness.store, self._harness.review_rules, step.approve or step.reject
        with store.read() as connection:
            records = unfinished_records(connection, step.thread)
            record = next((r for r in records if r.kind == kind and r.status == "pending"), None)
            if record is None:
                raise VerdictRefused(f"the thread has no pending {kind} record")
            seen = (
                rules.current_facts(connection, record, rules.live_orders(record)).token
                if step.reloaded
                else None
            )
        # A case tests what the rules do with the next message, so the thread is handed back.
        name, reply = record.approval_id, step.reply
        verdict: Verdict = (
            Approve(
                name, amount=step.amount, order_id=step.order_id, reply=reply, keep_thread=False, seen=seen
            )
            if step.approve
            else Reject(name, "The case rejects it.", reply=reply, keep_thread=False, seen=seen)
        )
        run(verdict, Actor(self._harness, "case", "command"))

    def _import(self, orders: tuple[Order, ...]) -> None:
        if self._orders:
            self._orders.orders |= {order.order_id: order for order in orders}
        elif orders:
            self._harness.add_orders(orders)

    def _decisions(self, thread: str) -> list[StoredDecision]:
        with self._harness.store.read() as connection:
            return thread_decisions(connection, thread)

    def _observe(self, step: Step, thread: str, refused: str | None) -> Observation:
        events = self._harness.stream()[self._events_seen :]
        self._events_seen += len(events)
        new = [decision for decision in self._decisions(thread) if decision.id not in self._decisions_seen]
        self._decisions_seen |= {decision.id for decision in new}
        with self._harness.store.read() as connection:
            records = unfinished_records(connection, thread)
            rows = connection.execute(select(tables.refunds).order_by(tables.refunds.c.id)).mappings().all()
        seen = Observation(
            action=describe(step),
            refused=refused,
            events=[event.type for event in events],
            pending={record.approval_id: record.kind for record in records if record.status == "pending"},
            ledger={row.refund_id: _refund(row) for row in (LedgerRow(**row) for row in rows)},
        )
        if not new:
            return seen
        decision = new[-1]
        published = [event.data for event in events if isinstance(event, TicketDecidedEvent)]
        details = {
            "decided": decision.data(),
            "on_stream": published == [decision.data()],
            "failure_class": decision.failure_class,
            "transcript": [_steady(entry, decision) for entry in decision.transcript],
            "evidence": decision.evidence,
        }
        return seen.model_copy(update=details)


def _refund(row: LedgerRow) -> Refund:
    details = row.model_dump(include={"order_id", "state", "points_returned", "points_revoked", "items"})
    return Refund(amount=from_minor(row.amount, row.currency), **details)


def _steady(entry: dict[str, Any], decision: StoredDecision) -> dict[str, Any]:
    """Drops a policy search's unused near misses, whose order differs from one processor to the next."""
    if entry["type"] != "tool_result" or "clauses" not in entry["data"]:
        return entry
    kept = [c for c in entry["data"]["clauses"] if c["answers"] or c["evidence"] in decision.evidence]
    return entry | {"data": entry["data"] | {"clauses": kept}}
