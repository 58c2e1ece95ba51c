"""Connects intake and the channels to their queues."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from celery import Celery

from infra.queues.chores import Chore
from infra.queues.consumer import Consumer
from infra.queues.names import DELIVERIES, PLAN_REPLY
from infra.store import Store
from infra.store.deliveries import SEND_REPLY
from infra.store.parked import RETRY_PARKED
from producers.channels import Channel, load_channels
from producers.intake.ingest import register_ingest
from producers.intake.retrying import ParkedRetry
from producers.sending.auto_send import AutoSend, AutoSendSettings, Chosen
from producers.sending.planning import Planner
from producers.sending.sender import Sender
from producers.sending.webhook import EventWebhook

_WEBHOOK_SECONDS = 0.5


@dataclass(frozen=True)
class ProducersDeps:
    """With the defaults, every reply waits as a draft and nothing leaves the process."""

    store: Store
    consumer: Consumer
    channels: Sequence[Channel] = ()
    auto_send: AutoSend = field(default_factory=AutoSend)
    webhook: EventWebhook | None = None

    @classmethod
    def from_environment(
        cls, store: Store, consumer: Consumer, chosen: Chosen | None = None
    ) -> "ProducersDeps":
        webhook = EventWebhook.from_environment(store, consumer)
        return cls(store, consumer, load_channels(), AutoSendSettings.load().rules(chosen), webhook)


def register(app: Celery, deps: ProducersDeps) -> list[Chore]:
    store, consumer = deps.store, deps.consumer
    channels = {channel.name: channel for channel in deps.channels}
    register_ingest(app, store)
    consumer.handle(app, RETRY_PARKED, ParkedRetry(store))
    consumer.handle(app, PLAN_REPLY, Planner(store, channels, deps.auto_send))
    consumer.handle(app, SEND_REPLY, Sender(store, consumer, channels))
    chores = [chore for channel in deps.channels for chore in channel.register(app, store, consumer)]
    if deps.webhook:
        chores.append(
            Chore("post events", _WEBHOOK_SECONDS, deps.webhook.relay, DELIVERIES, rests_when_idle=True)
        )
    return chores
