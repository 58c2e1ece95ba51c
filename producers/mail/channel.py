"""Mail as a channel: IMAP in, SMTP out."""

from collections.abc import Callable
from contextlib import closing

from celery import Celery

from infra.queues.chores import Chore
from infra.queues.consumer import Consumer
from infra.queues.names import DELIVERIES
from infra.settings import PREFIX, Settings
from infra.store import Store, StoreUnavailable
from producers.channels import ChannelFailure, Check, Outgoing, problem_of
from producers.mail.composing import compose, recipient
from producers.mail.imap import open_mailbox
from producers.mail.importing import CHANNEL
from producers.mail.poller import Poller
from producers.mail.settings import MailSettings
from producers.mail.smtp import Smtp
from producers.mail.tokens import StoredTokens, TokenSource


class MailChannel:
    name = CHANNEL
    reaches_customer = True
    to_customer_alone = True
    takes_notes = False
    safe_to_repeat = False

    def __init__(self, settings: MailSettings) -> None:
        self._settings = settings
        self._smtp: Smtp | None = None

    def send(self, outgoing: Outgoing) -> None:
        if self._smtp is None:
            raise ChannelFailure(f"No outgoing server is set. Give the worker {PREFIX}SMTP_URL.")
        self._smtp.send(recipient(outgoing), compose(outgoing, self._settings.mail_from or ""))

    def register(self, app: Celery, store: Store, consumer: Consumer) -> list[Chore]:
        settings = self._settings
        if settings.smtp_url:
            self._smtp = Smtp(settings, StoredTokens(store).access_token)
        if not settings.imap_url:
            return []
        return [
            Chore("poll the mailbox", settings.imap_poll_seconds, Poller(store, settings).poll, DELIVERIES)
        ]

    def check(self) -> list[Check]:
        return check_servers(self._settings, _token_from_the_store)


def check_servers(settings: MailSettings, tokens: TokenSource) -> list[Check]:
    """Signs in to each server that is set, and sends nothing."""

    def open_and_close() -> None:
        with open_mailbox(settings, tokens):
            pass

    probes: dict[str, Callable[[], None]] = {}
    if settings.imap_url:
        probes["IMAP"] = open_and_close
    if settings.smtp_url:
        probes["SMTP"] = Smtp(settings, tokens).check
    return [(name, problem_of(probe)) for name, probe in probes.items()]


def _token_from_the_store(mailbox: str, refused: str | None) -> str:
    try:
        with closing(Store.open(Settings.load().store_url)) as store:
            return StoredTokens(store).access_token(mailbox, refused)
    except StoreUnavailable as error:
        raise ChannelFailure(f"The mailbox's tokens are out of reach: {error}") from None


def load() -> MailChannel | None:
    settings = MailSettings.load()
    return MailChannel(settings) if settings.imap_url or settings.smtp_url else None
