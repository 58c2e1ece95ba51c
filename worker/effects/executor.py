"""Runs an action that has every consent. Its start commits before any call, so nothing is done twice."""

import logging
from collections import ChainMap

from sqlalchemy import Connection
from sqlalchemy.exc import NoResultFound

from infra.actions.model import Action
from infra.actions.procedures import PROCEDURE, emit_action_event
from infra.actions.store import load_action, save_action
from infra.queues import outbox
from infra.queues.consumer import Consumer
from infra.queues.outbox import Job
from infra.store.conversation import lock_thread
from infra.store.deliveries import lock_replies
from infra.store.pausing import read_pause
from worker.actions.kind import Ending, Kind, OutsideKind, StoreKind
from worker.actions.kinds import KINDS
from worker.actions.mechanism import run_in_store
from worker.actions.procedure import ProcedureKind
from worker.actions.record_source import Outside, RecordSource
from worker.actions.stored_facts import Records
from worker.billing.source import OrderSource
from worker.policy.live import LivePolicy
from worker.procedures.proposal import Calls
from worker.threads.announcing import announce

log = logging.getLogger(__name__)

MAX_TRIES = 5
_INTERRUPTED = Ending("unknown", problem="The worker stopped during the call.")


class Executor:
    def __init__(
        self,
        consumer: Consumer,
        policy: LivePolicy,
        live_orders: OrderSource | None,
        calls: Calls | None = None,
    ) -> None:
        self._consumer, self._store = consumer, consumer.store
        self._source = RecordSource(self._store, policy, live_orders, calls)
        self._kinds = ChainMap[str, Kind]({PROCEDURE: ProcedureKind(calls)}, KINDS)

    def __call__(self, job: Job) -> None:
        with self._store.read() as connection:
            action = load_action(connection, int(job.subject))
        outside = self._source.ask(action)
        with self._store.write() as connection:
            lock_replies(self._store, connection)  # so that nothing starts after a pause has committed
            started = self._start(connection, job, action, outside)
        if started is None:
            return
        kind, action, records = started
        ending = kind.run(action, records)
        repeatable = ending.state == "ready" or (ending.state == "unknown" and kind.safe_to_repeat)
        with self._store.write() as connection:
            if repeatable and self._may_retry(job):
                outbox.retry(connection, job, self._consumer.next_try(job.retries))
                # After a call with no answer, it must never look as if it had not started.
                if ending.state == "ready" and not action.started_at:
                    save_action(connection, action)
                return
            outbox.finish(connection, job)
            lock_thread(connection, action.thread_id)
            self._end(connection, action, ending, records)

    def _start(
        self, connection: Connection, job: Job, action: Action | None, outside: Outside
    ) -> tuple[OutsideKind, Action, Records] | None:
        """Ends the job, unless there is a call to make. The action is returned as it was before."""
        action = action and _locked(connection, action)
        if action is None or action.state not in ("ready", "running"):
            outbox.finish(connection, job)
            return None
        kind, records = self._kinds[action.kind], self._source.locked(connection, action, outside)
        now, repeats = records.stored.now, action.state == "running"
        paused = isinstance(kind, OutsideKind) and read_pause(connection) is not None
        if paused and not repeats:
            outbox.finish(connection, job)  # the end of the pause queues it again
            return None
        if paused or (outside.is_down and self._may_retry(job)):
            outbox.retry(connection, job, self._consumer.next_try(job.retries))
            return None
        if not repeats and (objection := _objection(action, records)):
            announce(connection, _sent_back(connection, action), records, objection)
        elif isinstance(kind, StoreKind):
            action = run_in_store(connection, kind, action, records, action.thread_id)
            announce(connection, action, self._source.locked(connection, action, outside), None)
        elif not repeats or (kind.safe_to_repeat and job.crashes <= MAX_TRIES):
            save_action(connection, action.but(state="running", started_at=action.started_at or now))
            return kind, action, records
        else:
            self._end(connection, action, _INTERRUPTED, records)
        outbox.finish(connection, job)
        return None

    def _end(self, connection: Connection, action: Action, ending: Ending, records: Records) -> None:
        now = self._store.now()
        state = ending.state if ending.state != "ready" else "unknown" if action.started_at else "failed"
        started_at = action.started_at or records.stored.now
        action = action.but(state=state, result=dict(ending.result), started_at=started_at, finished_at=now)
        problem = None
        if state != "done":
            fate = "was not done" if state == "failed" else "may or may not have been done"
            problem = f"{action.action_id} {fate}. {ending.problem or ''}".strip()
            log.warning("An action did not go through", extra={"action_id": action.action_id, "state": state})
        emit_action_event(connection, "action.failed" if problem else "action.done", action, now)
        announce(connection, save_action(connection, action), records.at(now), problem)

    def _may_retry(self, job: Job) -> bool:
        return job.retries + 1 < MAX_TRIES


def _locked(connection: Connection, action: Action) -> Action | None:
    try:
        lock_thread(connection, action.thread_id)
    except NoResultFound:  # erased meanwhile
        return None
    return load_action(connection, action.id)


def _sent_back(connection: Connection, action: Action) -> Action:
    """It waits for a reviewer again. A refund is an offer again, as its ledger row still says."""
    waiting = action.but(state="waiting", record_id=None)
    if action.refund_id:
        return save_action(connection, waiting.without_consent("customer"))
    return save_action(connection, waiting.needing("reviewer").without_consent("reviewer"))


def _objection(action: Action, records: Records) -> str | None:
    """Why it must not run after all. A reviewer's consent answers doubts, if none came after it."""
    checked = KINDS[action.kind].check(action, records)
    if checked.refusal:
        return checked.refusal.note
    last = max(action.consents.values(), key=lambda given: (given.at, given.via == "reviewer"))
    if last.via == "reviewer":
        return None
    if records.stored.security_pending:
        return "The address has a security record pending."
    return " ".join(doubt.note for doubt in checked.doubts) or None
