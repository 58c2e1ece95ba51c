"""Mail as a channel: IMAP in, SMTP out."""

from collections.abc import Callable

from celery import Celery

from infra.queues.chores import Chore
from infra.queues.consumer import Consumer
from infra.queues.names import DELIVERIES
from infra.settings import PREFIX
from infra.store import Store
from producers.channels import ChannelFailure, Check, Outgoing, problem_of
from producers.mail.composing import compose, recipient
from producers.mail.imap import open_mailbox
from producers.mail.importing import CHANNEL
from producers.mail.poller import Poller
from producers.mail.settings import MailSettings
from producers.mail.smtp import Smtp


class MailChannel:
    name = CHANNEL
    reaches_customer = True
    takes_notes = False
    safe_to_repeat = False

    def __init__(self, settings: MailSettings) -> None:
        self._settings = settings
        self.smtp = Smtp(settings) if settings.smtp_url else None

    def send(self, outgoing: Outgoing) -> None:
        if self.smtp is None:
            raise ChannelFailure(f"No outgoing server is set. Give the worker {PREFIX}SMTP_URL.")
        self.smtp.send(recipient(outgoing), compose(outgoing, self._settings.mail_from or ""))

    def register(self, app: Celery, store: Store, consumer: Consumer) -> list[Chore]:
        settings = self._settings
        if not settings.imap_url:
            return []
        return [
            Chore("poll the mailbox", settings.imap_poll_seconds, Poller(store, settings).poll, DELIVERIES)
        ]

    def check(self) -> list[Check]:
        probes: dict[str, Callable[[], None]] = {}
        if self._settings.imap_url:
            probes["IMAP"] = self._open_mailbox
        if self.smtp:
            probes["SMTP"] = self.smtp.check
        return [(name, problem_of(probe)) for name, probe in probes.items()]

    def _open_mailbox(self) -> None:
        with open_mailbox(self._settings):
            pass


def load() -> MailChannel | None:
    settings = MailSettings.load()
    return MailChannel(settings) if settings.imap_url or settings.smtp_url else None
