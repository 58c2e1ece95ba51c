"""Zendesk as a channel."""

from celery import Celery

from infra.queues.chores import Chore
from infra.queues.consumer import Consumer
from infra.queues.names import DELIVERIES
from infra.settings import PREFIX
from infra.store import Store
from producers.channels import ChannelFailure, Check, LeftAsNote, Outgoing, problem_of
from producers.zendesk.api import ZendeskApi
from producers.zendesk.poller import Poller
from producers.zendesk.reading import CHANNEL, READ_COMMENTS, CommentReader
from producers.zendesk.settings import ZendeskSettings
from producers.zendesk.writing import write_reply


class ZendeskChannel:
    name = CHANNEL
    to_customer_alone = False
    takes_notes = True
    safe_to_repeat = True

    def __init__(self, settings: ZendeskSettings) -> None:
        self._settings = settings
        self._api = ZendeskApi(settings)
        self.reaches_customer = settings.zendesk_public_replies

    def send(self, outgoing: Outgoing) -> LeftAsNote | None:
        return write_reply(self._api, outgoing)

    def register(self, app: Celery, store: Store, consumer: Consumer) -> list[Chore]:
        settings = self._settings
        consumer.handle(app, READ_COMMENTS, CommentReader(store, consumer, self._api, settings.verified_via))
        if settings.zendesk_webhook_secret is None:
            return []  # the account may be connected only for its help centre
        poller = Poller(store, self._api, str(settings.zendesk_url))
        return [Chore("catch up with Zendesk", settings.zendesk_poll_seconds, poller.poll, DELIVERIES)]

    def check(self) -> list[Check]:
        return [("Zendesk", problem_of(self._probe))]

    def _probe(self) -> None:
        if self._api.me().role != "admin":
            raise ChannelFailure("Only an admin's OAuth client can list changed tickets. Have one create it.")
        if self._settings.zendesk_webhook_secret is None:
            raise ChannelFailure(f"No tickets can come in until {PREFIX}ZENDESK_WEBHOOK_SECRET is set.")


def load() -> ZendeskChannel | None:
    settings = ZendeskSettings.load()
    return ZendeskChannel(settings) if settings.zendesk_url else None
