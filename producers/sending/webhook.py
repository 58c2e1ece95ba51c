"""Posts the event log to one address as Standard Webhooks: in order, and at least once."""

import json
import logging
from datetime import timedelta
from typing import Self

from pydantic import SecretStr, field_validator, model_validator
from sqlalchemy import insert, select

from infra import outbound
from infra.queues.consumer import Consumer
from infra.settings import PREFIX, EnvSettings
from infra.store import Store
from infra.store.delivery_tables import delivery_attempts
from infra.store.events import LoggedEvent, read_events
from infra.store.pausing import read_pause
from infra.store.tables import events
from infra.store.webhook_cursor import WebhookCursor, lock_cursor, read_cursor, write_cursor
from producers.sending.sender import next_try

log = logging.getLogger(__name__)

_LEASE = timedelta(seconds=3 * outbound.TIMEOUT_SECONDS)
# A receiver that is new must not be told to pay last year's refunds.
_FIRST_REACHES_BACK = timedelta(hours=24)
_GONE = 410


class WebhookSettings(EnvSettings):
    events_webhook_url: SecretStr | None = None
    events_webhook_secret: SecretStr | None = None

    @field_validator("events_webhook_url")
    @classmethod
    def _an_address(cls, url: SecretStr | None) -> SecretStr | None:
        if url:
            outbound.check_url(url.get_secret_value())
        return url

    @field_validator("events_webhook_secret")
    @classmethod
    def _a_key(cls, secret: SecretStr | None) -> SecretStr | None:
        if secret:
            outbound.check_signing_secret(secret.get_secret_value())
        return secret

    @model_validator(mode="after")
    def _signed(self) -> Self:
        if self.events_webhook_url and not self.events_webhook_secret:
            raise ValueError(f"{PREFIX}EVENTS_WEBHOOK_URL needs {PREFIX}EVENTS_WEBHOOK_SECRET")
        return self


class EventWebhook:
    def __init__(self, store: Store, consumer: Consumer, url: str, secret: str) -> None:
        self._store = store
        self._consumer = consumer
        self._url = url
        self._secret = secret

    @classmethod
    def from_environment(cls, store: Store, consumer: Consumer) -> Self | None:
        settings = WebhookSettings.load()
        url, secret = settings.events_webhook_url, settings.events_webhook_secret
        return (
            cls(store, consumer, url.get_secret_value(), secret.get_secret_value())
            if url and secret
            else None
        )

    def relay(self) -> None:
        while (cursor := self._due()) and (batch := read_events(self._store, cursor.position, limit=1)):
            if not ((leased := self._lease(cursor)) and self._deliver(batch[0], leased)):
                return

    def _due(self) -> WebhookCursor | None:
        with self._store.read() as connection:
            cursor, paused = read_cursor(connection), read_pause(connection)
        cursor = cursor or self._start()
        waits = cursor.not_before is not None and cursor.not_before > self._store.now()
        return None if paused or waits or cursor.gone else cursor

    def _start(self) -> WebhookCursor:
        older = events.c.position.is_not(None) & (events.c.time < self._store.now() - _FIRST_REACHES_BACK)
        latest_older = select(events.c.position).where(older).order_by(events.c.position.desc()).limit(1)
        _place_events(self._store)
        with self._store.write() as connection:
            if (cursor := lock_cursor(self._store, connection)) is None:
                cursor = WebhookCursor(position=connection.scalar(latest_older) or 0)
                write_cursor(connection, cursor)
        return cursor

    def _lease(self, seen: WebhookCursor) -> WebhookCursor | None:
        leased = seen.model_copy(update={"not_before": self._store.now() + _LEASE})
        with self._store.write() as connection:
            if lock_cursor(self._store, connection) != seen:
                return None  # another worker is posting
            write_cursor(connection, leased)
        return leased

    def _deliver(self, event: LoggedEvent, leased: WebhookCursor) -> bool:
        body, started_at = event.payload.encode(), self._store.now()
        headers = outbound.signed_headers(self._secret, json.loads(body)["id"], started_at, body)
        try:
            outbound.post(self._url, body, headers=headers)
        except outbound.SendFailed as failure:
            log.warning("The event webhook failed: %s", failure, extra={"position": event.position})
            after = WebhookCursor(
                position=leased.position,
                not_before=next_try(self._consumer, leased.failures, failure.retry_after),
                failures=leased.failures + 1,
                error=str(failure),
                stuck_position=event.position,
                stuck_event=event.type,
                gone=failure.status == _GONE,
            )
        else:
            after = WebhookCursor(position=event.position)
        with self._store.write() as connection:
            if lock_cursor(self._store, connection) == leased:
                write_cursor(connection, after)
            # Read under a lock, so that no attempt outlives an erasure of its event.
            of_event = select(events.c.thread_id).where(events.c.position == event.position)
            if thread_id := connection.scalar(of_event.with_for_update(read=True)):
                connection.execute(
                    insert(delivery_attempts).values(
                        event_position=event.position,
                        thread_id=thread_id,
                        started_at=started_at,
                        result="failed" if after.error else "sent",
                        error=after.error,
                    )
                )
        return after.error is None


def _place_events(store: Store) -> None:
    """Reading gives positions to the events that have none yet, a batch at a time."""
    while True:
        with store.read() as connection:
            if connection.scalar(select(events.c.seq).where(events.c.position.is_(None)).limit(1)) is None:
                return
        read_events(store, limit=0)
