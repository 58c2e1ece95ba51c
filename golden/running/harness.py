"""The real services on a scratch store, run eagerly, with fakeredis and a clock that only we move."""

from collections.abc import Sequence
from contextlib import ExitStack
from datetime import datetime
from tempfile import TemporaryDirectory
from typing import Self

from fakeredis import FakeRedis, FakeServer
from pydantic import TypeAdapter

import approvals.tasks
import producers.tasks
import worker.tasks
from infra.contracts import Event, Order
from infra.queues import outbox
from infra.queues.broker import Waker, create_celery
from infra.queues.consumer import Consumer
from infra.queues.names import APPROVALS, RUN_ACTION, TICKETS
from infra.queues.outbox import Job
from infra.queues.stream import STREAM, StreamRelay
from infra.settings import MEMORY_BROKER
from infra.store import Store
from worker.agent.models.base import Model
from worker.billing.source import OrderSource
from worker.billing.stored import save_orders
from worker.knowledge.library import Library
from worker.policy.folder import PolicyFolder
from worker.policy.live import LivePolicy
from worker.procedures.proposal import Calls
from worker.review.rules import WorkerReviewRules
from worker.triage.deps import WorkerDeps
from worker.understanding.reader import Reader

_EVENT: TypeAdapter[Event] = TypeAdapter(Event)
_LEASE_SECONDS = 30


class Harness:
    """A context manager. Work that is added to `store` runs as soon as it commits."""

    def __init__(
        self,
        *,
        model: Model,
        reader: Reader,
        policy: PolicyFolder,
        now: datetime,
        live_orders: OrderSource | None = None,
        allow_prose: bool = False,
        daily_tokens: int | None = None,
        database_url: str | None = None,
        store: Store | None = None,
        procedure_calls: Calls | None = None,
    ) -> None:
        """A `store` that is passed in gets our clock, and stays open afterwards."""
        self.now = now
        self._cleanup = ExitStack()
        if store is None:
            url = database_url or f"sqlite:///{self._cleanup.enter_context(TemporaryDirectory())}/golden.db"
            store = Store.open(url, clock=lambda: self.now)
            self._cleanup.callback(store.close)
        self.store = store
        store.now = lambda: self.now
        self.app = create_celery(MEMORY_BROKER, eager=True)
        self._cleanup.callback(self.app.close)
        self.store.wake = Waker(self.app)
        self.consumer = Consumer(self.store, _LEASE_SECONDS, retry_seconds=0)
        self.policy = LivePolicy(policy, now.date())
        self.review_rules = WorkerReviewRules(self.store, self.policy, live_orders, procedure_calls)
        self._redis = self._cleanup.enter_context(FakeRedis(server=FakeServer(), decode_responses=True))

        self.library = Library(self.store, reader.encoder)
        deps = WorkerDeps(
            self.store,
            self.consumer,
            self.policy,
            reader,
            self.library,
            model,
            live_orders,
            allow_prose,
            daily_tokens=daily_tokens,
            procedure_calls=procedure_calls,
        )
        worker.tasks.register(self.app, deps)
        self.consumer.add(RUN_ACTION, self._leave_ready)
        producers.tasks.register(self.app, producers.tasks.ProducersDeps(self.store, self.consumer))
        approvals.tasks.register(
            self.app,
            approvals.tasks.ApprovalsDeps(
                self.store,
                self.consumer,
                hours=lambda: self.policy.on(self.now.date()).routing.business_hours,
            ),
        )

    def _leave_ready(self, job: Job) -> None:
        """A case never calls another system."""
        with self.store.write() as connection:
            outbox.finish(connection, job)

    def add_orders(self, orders: Sequence[Order]) -> None:
        with self.store.write() as connection:
            save_orders(connection, orders)

    def drain(self) -> None:
        """Run what a sweep would find, such as retries that are due."""
        while self.consumer.work(TICKETS) or self.consumer.work(APPROVALS):
            pass

    def stream(self) -> list[Event]:
        """The events as a consumer of the Redis Stream gets them."""
        StreamRelay(self.store, self._redis).relay()
        entries: list[tuple[str, dict[str, str]]] = self._redis.xrange(STREAM)
        return [_EVENT.validate_json(fields["event"]) for _, fields in entries]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self._cleanup.close()
