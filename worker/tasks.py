"""Connects the worker to its queue."""

from functools import partial

from celery import Celery

from infra.queues.chores import Chore
from infra.queues.names import RESUME_TICKET, TELL_REPORTER, TICKETS, TRIAGE_TICKET
from infra.store.ledger import expire_offers
from worker.review.outage_notices import tell_reporter
from worker.review.resume import Resume
from worker.triage.deps import WorkerDeps
from worker.triage.lookahead import look_ahead
from worker.triage.steps import triage


def register(app: Celery, deps: WorkerDeps) -> list[Chore]:
    deps.consumer.handle(app, TRIAGE_TICKET, partial(triage, deps))
    deps.consumer.handle(app, RESUME_TICKET, Resume(deps.store, deps.policy))
    deps.consumer.handle(app, TELL_REPORTER, partial(tell_reporter, deps.store, deps.policy))

    def expire() -> None:
        with deps.store.write() as connection:
            expire_offers(connection, deps.store.now())

    chores = [
        Chore("pick up articles", 5, deps.library.refresh, TICKETS),
        Chore("expire offers", 60, expire, TICKETS),
    ]
    if not deps.in_order:
        chores.append(Chore("look ahead", 0.25, partial(look_ahead, deps), TICKETS, rests_when_idle=True))
    return chores
