"""Decides a past conversation's opening with the worker's own job, knowing only what was known then."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from sqlalchemy import delete, literal, select

from golden.running.stage import PolicyUnderTest
from infra.contracts import Order
from infra.conversations.past import PastTicket
from infra.policy.mistakes import PolicyInvalid
from infra.queues.names import TICKETS, TRIAGE_TICKET
from infra.store import Store
from infra.store.article_tables import lessons
from infra.store.columns import metadata
from infra.store.conversation import StoredDecision
from infra.store.reports import load_decision
from producers.intake.accepting import accept
from worker.billing.source import OrderSource
from worker.billing.stored import save_orders, stored_orders
from worker.policy.folder import PolicyFolder
from worker.policy.live import LivePolicy
from worker.triage.deps import WorkerDeps
from worker.triage.steps import triage

_BEFORE_ANYTHING = datetime.min.replace(tzinfo=UTC)
_POLL_SECONDS = 0.1


class Replay:
    """`deps.store` is a throw-away one. Only the job that decides is ever run, so nothing is sent or done."""

    def __init__(
        self, deps: WorkerDeps, policy: PolicyFolder, orders: Store | None, read_at: datetime
    ) -> None:
        """`orders` is only read. A row with no date of its own is dated `read_at` or later."""
        self._deps, self._policy, self._orders, self._read_at = deps, policy, orders, read_at
        with deps.store.read() as connection:
            self._empty_tables = [
                table
                for table in reversed(metadata.sorted_tables)
                if not connection.scalar(select(literal(1)).select_from(table).limit(1))
            ]

    @contextmanager
    def deciding(self, past: PastTicket) -> Iterator[StoredDecision]:
        """Its rows go afterwards, or an offer or a record that nobody settles would bear on the next."""
        store, ticket = self._deps.store, past.as_ticket()
        then = min(ticket.received_at, self._read_at)
        deps = self._as_of(then, past.thread_id)
        with store.write() as connection:
            save_orders(connection, _as_they_stood(self._imported_orders(ticket.customer_email), then))
            accept(connection, ticket, then)
        deps.consumer.add(TRIAGE_TICKET, lambda job: triage(deps, job))
        yield self._decision(ticket.ticket_id)
        with store.write() as connection:
            for table in self._empty_tables:
                connection.execute(delete(table))

    def _as_of(self, then: datetime, thread_id: str) -> WorkerDeps:
        deps, store, day = self._deps, copy(self._deps.store), then.date()
        store.now = lambda: then
        try:
            policy = PolicyUnderTest(self._policy, day)
        except PolicyInvalid:  # the ticket is older than the policy's first version
            policy = PolicyUnderTest(self._policy, self._read_at.date())
        return replace(
            deps,
            store=store,
            policy=LivePolicy(policy, day),
            # Without a date, any reply may have come later.
            library=deps.library.as_of(then if then < self._read_at else _BEFORE_ANYTHING, without=thread_id),
            live_orders=deps.live_orders and _EarlierOrders(deps.live_orders, then),
            daily_tokens=None,
        )

    def _imported_orders(self, email: str | None) -> list[Order]:
        if self._orders is None or self._deps.live_orders:
            return []
        with self._orders.read() as connection:
            return stored_orders(connection, email)

    def _decision(self, ticket_id: str) -> StoredDecision:
        while True:
            if not self._deps.consumer.work(TICKETS):
                time.sleep(_POLL_SECONDS)  # until a retry is due
            with self._deps.store.read() as connection:
                if decision := load_decision(connection, ticket_id, 1):
                    return decision


def forget_reviews_since(scratch: Store, moment: datetime | None) -> None:
    """Reviewers' verdicts move every search's confidence, so no view of the library can hide them singly."""
    later = lessons.c.created_at >= (moment or _BEFORE_ANYTHING)
    with scratch.write() as connection:
        connection.execute(delete(lessons).where(lessons.c.vector.is_(None), later))


@dataclass(frozen=True)
class _EarlierOrders:
    """It also hides a live subscription, which tells only of today."""

    source: OrderSource
    then: datetime

    def for_customer(self, email: str) -> list[Order]:
        return _as_they_stood(self.source.for_customer(email), self.then)


def _as_they_stood(orders: Sequence[Order], then: datetime) -> list[Order]:
    return [_rewound(order, then) for order in orders if order.placed_at <= then]


def _rewound(order: Order, then: datetime) -> Order:
    if order.shipped_at and order.shipped_at > then:
        unsent = {"status": "paid", "shipped_at": None, "delivered_at": None, "tracking": None}
        return order.model_copy(update=unsent)
    if order.delivered_at and order.delivered_at > then:
        return order.model_copy(update={"status": "shipped", "delivered_at": None})
    return order
