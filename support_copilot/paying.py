"""Wires Stripe's refunds into the `deliveries` queue, where neither the agent nor its tools can reach."""

from collections.abc import Callable
from functools import partial

from celery import Celery

from approvals.review.payments import save_progress
from infra.queues import outbox
from infra.queues.chores import Chore
from infra.queues.consumer import Consumer
from infra.queues.names import DELIVERIES, SETTLE_CHARGE
from infra.settings import Settings
from infra.store.payment_trouble import report_outage
from worker.billing.source import OrdersUnavailable
from worker.billing.stripe.schedule import queue_due_charges, switch_paying
from worker.policy.live import LivePolicy

_LOOK_SECONDS = 1


def register(app: Celery, consumer: Consumer, settings: Settings, policy: LivePolicy) -> list[Chore]:
    store = consumer.store
    switch_paying(store, settings.stripe_pays)
    if not settings.stripe_key:
        report_outage(store, None)
        # Jobs can be left from a time with a key. Their refunds stay on the Refunds page.
        consumer.handle(app, SETTLE_CHARGE, partial(_run, consumer, lambda charge_id, retries: None))
        return []
    from worker.billing.stripe.api import StripeApi  # the library is slow to import
    from worker.effects.paying import StripeRefunds

    save = partial(save_progress, actor="Stripe", via="api")
    refunds = StripeRefunds(store, StripeApi.of(settings), policy, save, pays=settings.stripe_pays)
    consumer.handle(app, SETTLE_CHARGE, partial(_run, consumer, refunds.settle))
    find = partial(queue_due_charges, store)
    return [Chore("find refunds to pay", _LOOK_SECONDS, find, DELIVERIES, rests_when_idle=True)]


def _run(consumer: Consumer, settle: Callable[[str, int], None], job: outbox.Job) -> None:
    problem = None
    try:
        settle(job.subject, job.retries)
    except OrdersUnavailable as error:
        problem = f"Refunds are waiting, because {error}."
    report_outage(consumer.store, problem)
    with consumer.store.write() as connection:
        if problem:
            outbox.retry(connection, job, consumer.next_try(job.retries))
        else:
            outbox.finish(connection, job)
