"""Runs an action that has every consent. Its start commits before any call, so nothing is done twice."""

import logging
from collections.abc import Sequence

from sqlalchemy import Connection
from sqlalchemy.exc import NoResultFound

from infra.actions.model import Action
from infra.actions.store import load_action, money_is_blocked, save_action, thread_actions
from infra.contracts import Order
from infra.queues import outbox
from infra.queues.consumer import Consumer
from infra.queues.outbox import Job
from infra.store.conversation import lock_thread
from infra.store.deliveries import lock_replies, read_pause
from infra.store.ledger import load_rows
from worker.actions.kind import Ending, OutsideKind, StoreKind
from worker.actions.kinds import KINDS
from worker.actions.mechanism import run_in_store
from worker.billing.locking import lock_ledger
from worker.billing.source import OrderSource, OrdersUnavailable
from worker.billing.stored import stored_orders
from worker.gate.input import Records, StoredFacts
from worker.policy.live import LivePolicy
from worker.review.announcing import announce

log = logging.getLogger(__name__)

MAX_TRIES = 5
_INTERRUPTED = Ending("unknown", problem="The worker stopped during the call.")


class Executor:
    def __init__(self, consumer: Consumer, policy: LivePolicy, live_orders: OrderSource | None) -> None:
        self._consumer, self._store = consumer, consumer.store
        self._policy, self._live_orders = policy, live_orders

    def __call__(self, job: Job) -> None:
        self._policy.refresh()
        with self._store.read() as connection:
            action = load_action(connection, int(job.subject))
        orders = self._orders(action)
        with self._store.write() as connection:
            lock_replies(self._store, connection)  # so that nothing starts after a pause has committed
            started = self._start(connection, job, action, orders)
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
        self, connection: Connection, job: Job, action: Action | None, orders: list[Order] | None
    ) -> tuple[OutsideKind, Action, Records] | None:
        """Ends the job, unless there is a call to make. The action is returned as it was before."""
        action = action and _locked(connection, action)
        if action is None or action.state not in ("ready", "running"):
            outbox.finish(connection, job)
            return None
        kind, records = KINDS[action.kind], self._records(connection, action, orders)
        now, repeats = records.stored.now, action.state == "running"
        paused = isinstance(kind, OutsideKind) and read_pause(connection) is not None
        if paused and not repeats:
            outbox.finish(connection, job)  # the end of the pause queues it again
            return None
        if paused or (orders is None and self._may_retry(job)):
            outbox.retry(connection, job, self._consumer.next_try(job.retries))
            return None
        if not repeats and (objection := _objection(action, records)):
            announce(connection, _sent_back(connection, action), records, objection)
        elif isinstance(kind, StoreKind):
            action = run_in_store(connection, kind, action, records, action.thread_id)
            announce(connection, action, self._records(connection, action, orders), None)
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
        announce(connection, save_action(connection, action), records.at(now), problem)

    def _may_retry(self, job: Job) -> bool:
        return job.retries + 1 < MAX_TRIES

    def _orders(self, action: Action | None) -> list[Order] | None:
        """None while the order system is down."""
        if action is None or action.customer_email is None:
            return []
        if self._live_orders is None:
            with self._store.read() as connection:
                return stored_orders(connection, action.customer_email)
        try:
            return self._live_orders.for_customer(action.customer_email)
        except OrdersUnavailable:
            return None

    def _records(self, connection: Connection, action: Action, orders: Sequence[Order] | None) -> Records:
        now, email = self._store.now(), action.customer_email
        lock_ledger(self._store, connection, email, orders or [])
        stored = StoredFacts(
            now=now,
            orders=list(orders or []),
            orders_down=orders is None,
            ledger=load_rows(connection, email, [order.order_id for order in orders or []], now),
            actions=thread_actions(connection, action.thread_id),
            security_pending=money_is_blocked(connection, email),
        )
        return Records(stored, self._policy.on(now.date()))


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
