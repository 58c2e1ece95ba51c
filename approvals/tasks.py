"""Connects the reviewer service to the `approvals` queue."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from celery import Celery

from approvals.reporting.watching import watch
from approvals.review.deadlines import Deadlines
from approvals.review.notifications import NOTIFY, TELL, Notifier
from approvals.review.outage_news import announce, remind_of_stale
from approvals.settings import ReviewSettings
from infra.business_hours import BusinessHours
from infra.outcomes.counting import count_outcomes
from infra.queues.chores import Chore
from infra.queues.consumer import Consumer
from infra.queues.names import ANNOUNCE_OUTAGE, APPROVALS, OPEN_APPROVAL
from infra.store import Store

_ESCALATE_SECONDS = 10
_WATCH_SECONDS = 60


@dataclass(frozen=True)
class ApprovalsDeps:
    store: Store
    consumer: Consumer
    settings: ReviewSettings = field(default_factory=ReviewSettings.model_construct)
    """By default the usual deadlines and no notifications, whatever the environment says."""
    hours: Callable[[], BusinessHours | None] = lambda: None
    """The team's business hours as the policy now has them."""

    @classmethod
    def from_environment(
        cls, store: Store, consumer: Consumer, hours: Callable[[], BusinessHours | None]
    ) -> "ApprovalsDeps":
        return cls(store, consumer, ReviewSettings.load(), hours)


def register(app: Celery, deps: ApprovalsDeps) -> list[Chore]:
    deadlines = Deadlines(deps.store, deps.settings, deps.hours)
    deps.consumer.handle(app, OPEN_APPROVAL, deadlines.open)
    deps.consumer.handle(app, ANNOUNCE_OUTAGE, partial(announce, deps.store, deps.settings))
    notifier = Notifier(deps.store, deps.consumer, deps.settings)
    deps.consumer.handle(app, NOTIFY, notifier)
    deps.consumer.handle(app, TELL, notifier.tell)
    count = partial(count_outcomes, deps.store)
    return [
        Chore("escalate overdue records", _ESCALATE_SECONDS, deadlines.escalate_overdue, queue=APPROVALS),
        Chore("count outcomes", 1, count, queue=APPROVALS, rests_when_idle=True),
        Chore("watch outcomes", _WATCH_SECONDS, partial(watch, deps.store, deps.settings), queue=APPROVALS),
        Chore("remind of stale outages", _WATCH_SECONDS, partial(remind_of_stale, deps.store), APPROVALS),
    ]
