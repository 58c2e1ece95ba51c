"""Wires the services into a Celery worker."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial

import approvals.tasks
import producers.tasks
import worker.tasks
from infra.business_hours import BusinessHours
from infra.links import switch_links
from infra.observability.spans import exporting_spans
from infra.observability.workers_policy import PolicyRecorder
from infra.outcomes.ratings import switch_ratings
from infra.privacy.retention import care_chores
from infra.queues.broker import Waker
from infra.queues.chores import Chore
from infra.queues.consumer import Consumer
from infra.queues.names import APPROVALS, DELIVERIES, QUEUES, RUN_ACTION, TICKETS
from infra.queues.running import RunningWorker
from infra.queues.stream import StreamRelay, connect_redis
from infra.queues.sweeper import Sweeper
from infra.store.search import catch_up
from producers.sending.auto_send import AutoSendSettings
from support_copilot import paying
from support_copilot.policy_check import policy_held
from support_copilot.runtime import Runtime
from worker.effects.executor import Executor

DEFAULT_CONCURRENCY = 4
# Without Redis, only the sweep finds what another process stores. With it, the sweep is a safety net.
_EMBEDDED_SWEEP_SECONDS, _REDIS_SWEEP_SECONDS = 0.5, 1
_RELAY_SECONDS = 0.5


@contextmanager
def running_worker(
    runtime: Runtime,
    queues: Sequence[str] = QUEUES,
    concurrency: int = DEFAULT_CONCURRENCY,
    *,
    in_order: bool = False,
) -> Iterator[RunningWorker]:
    settings, store, app = runtime.settings, runtime.store, runtime.app
    consumer = Consumer(store, settings.lease_seconds, settings.retry_seconds)
    sweep_seconds = _REDIS_SWEEP_SECONDS if settings.uses_redis else _EMBEDDED_SWEEP_SECONDS
    channels = producers.tasks.ProducersDeps.from_environment(
        store, consumer, lambda: runtime.policy.on(store.now().date()).auto_send
    )
    recorder = PolicyRecorder(store, partial(policy_held, runtime, queues, AutoSendSettings.load().auto_send))
    recorder.record()
    chores = [
        Chore("reload the policy", 2, recorder.record),
        Chore("sweep", sweep_seconds, Sweeper(store, app, queues, settings.lease_seconds).sweep),
        Chore("renew leases", settings.lease_seconds / 3, consumer.renew_leases),
        *producers.tasks.register(app, channels),
    ]
    if TICKETS in queues:
        with store.write() as connection:
            switch_links(connection, settings.public_url)
            switch_ratings(connection, bool(settings.public_url) and settings.ask_for_ratings)
        chores += worker.tasks.register(app, runtime.worker_deps(consumer, in_order=in_order))
    if DELIVERIES in queues:
        chores += paying.register(app, consumer, settings, runtime.policy)
        consumer.handle(
            app, RUN_ACTION, Executor(consumer, runtime.policy, runtime.live_orders, runtime.procedure_calls)
        )
    if APPROVALS in queues:
        chores.append(
            Chore("index for search", 1, partial(catch_up, store, batches=10), rests_when_idle=True)
        )
        chores += approvals.tasks.register(
            app,
            approvals.tasks.ApprovalsDeps.from_environment(
                store, consumer, partial(_business_hours, runtime)
            ),
        )

    with ExitStack() as stack:
        stack.enter_context(exporting_spans(settings.traces_url))
        redis = stack.enter_context(connect_redis(settings.broker_url)) if settings.uses_redis else None
        chores += care_chores(store, redis)
        if redis:
            relay = StreamRelay(store, redis)
            chores.append(
                Chore("relay events", _RELAY_SECONDS, relay.relay, runs_at_stop=True, rests_when_idle=True)
            )
        else:
            waker = Waker(app)
            # Nothing would ever empty an in-memory queue that this process does not take.
            store.wake = lambda queue: waker(queue) if queue in queues else None
        yield stack.enter_context(RunningWorker(app, queues, concurrency, chores, consumer.is_busy))


def _business_hours(runtime: Runtime) -> BusinessHours | None:
    return runtime.policy.on(runtime.store.now().date()).routing.business_hours
