"""Removes closed threads and parked input once they are older than the retention period."""

import logging
from collections.abc import Collection
from datetime import datetime, timedelta

from pydantic import Field
from redis import Redis
from sqlalchemy import Connection, delete, select

from infra.outages.store import remove_old_outages
from infra.privacy.stream_erasure import clean_stream
from infra.privacy.threads import jobs_of, remove_threads
from infra.queues.chores import Chore
from infra.settings import EnvSettings
from infra.store import Store, ledger
from infra.store import deliveries as replies
from infra.store.conversation_tables import actions, messages
from infra.store.delivery_tables import deliveries
from infra.store.parked import DISMISSED_KEPT
from infra.store.search import drop_removed_words
from infra.store.setup_runs import DETAILS_KEPT_DAYS, forget_details
from infra.store.tables import approvals, events, parked, refunds, threads
from infra.store.usage import forget_old_usage

log = logging.getLogger(__name__)

_BATCH = 100
_BATCHES_A_ROUND = 10
_ROUND_SECONDS = 10
_REST = timedelta(hours=1)
_CLEAN_STREAM_SECONDS = 60


class RetentionSettings(EnvSettings):
    retention_days: int | None = Field(default=None, ge=1, le=36_500)


def care_chores(store: Store, redis: Redis | None) -> list[Chore]:
    def forget_usage() -> None:
        with store.write() as connection:
            forget_old_usage(connection, store.now())

    def delete_dismissed() -> None:
        with store.write() as connection:
            connection.execute(delete(parked).where(parked.c.dismissed_at < store.now() - DISMISSED_KEPT))

    def forget_setup_details() -> None:
        with store.write() as connection:
            kept = timedelta(days=min(DETAILS_KEPT_DAYS, days or DETAILS_KEPT_DAYS))
            forget_details(connection, store.now() - kept)

    days = RetentionSettings.load().retention_days
    chores = [
        Chore("clean the stream", _CLEAN_STREAM_SECONDS, lambda: clean_stream(store, redis)),
        Chore("forget old token counts", _REST.total_seconds(), forget_usage),
        Chore("delete dismissed input", _REST.total_seconds(), delete_dismissed),
        Chore("forget old set-up details", _REST.total_seconds(), forget_setup_details),
    ]
    if days:
        chores.append(Chore("apply retention", _ROUND_SECONDS, Retention(store, days).run))
    return chores


class Retention:
    """Walks the old messages a few batches a round, and rests when it has seen them all."""

    def __init__(self, store: Store, days: int) -> None:
        self._store = store
        self._period = timedelta(days=days)
        self._reached: tuple[datetime, int] | None = None
        self._rests_until = store.now()
        self._index_is_stale = False

    def run(self) -> None:
        now, removed = self._store.now(), 0
        if now < self._rests_until:
            return
        for _ in range(_BATCHES_A_ROUND):
            thread_ids = self._next_threads(now - self._period)
            if thread_ids:
                removed += self._remove_closed(thread_ids, now - self._period)
                self._index_is_stale |= removed > 0
            elif not self._remove_parked(now - self._period):
                with self._store.write() as connection:
                    remove_old_outages(connection, now - self._period)
                self._clean_index()
                self._reached, self._rests_until = None, now + _REST
                break
        if removed:
            log.info("Retention removed closed threads", extra={"threads": removed})

    def _clean_index(self) -> None:
        """Once a walk, since it rewrites the whole search index."""
        if self._index_is_stale and self._store.engine.dialect.name == "sqlite":
            with self._store.write() as connection:
                drop_removed_words(connection)
        self._index_is_stale = False

    def _next_threads(self, cutoff: datetime) -> set[str]:
        when, number = messages.c.written_at, messages.c.id
        old = select(when, number, messages.c.thread_id).where(when < cutoff).order_by(when, number)
        if self._reached:
            old = old.where(when >= self._reached[0], (when > self._reached[0]) | (number > self._reached[1]))
        with self._store.read() as connection:
            rows = connection.execute(old.limit(_BATCH)).all()
        if rows:
            self._reached = (rows[-1].written_at, rows[-1].id)
        return {row.thread_id for row in rows}

    def _remove_closed(self, thread_ids: set[str], cutoff: datetime) -> int:
        with self._store.read() as connection:
            closed = _closed(connection, thread_ids, cutoff)
        if not closed:
            return 0
        with self._store.write() as connection:
            # Whoever holds a thread is adding to it, so it is not closed.
            free = select(threads.c.id).where(threads.c.id.in_(closed)).with_for_update(skip_locked=True)
            closed = _closed(connection, connection.scalars(free).all(), cutoff)
            return remove_threads(connection, closed)[threads.name]

    def _remove_parked(self, cutoff: datetime) -> bool:
        with self._store.read() as connection:
            old = connection.scalars(
                select(parked.c.id).where(parked.c.parked_at < cutoff).limit(_BATCH)
            ).all()
        if old:
            with self._store.write() as connection:
                connection.execute(delete(parked).where(parked.c.id.in_(old)))
        return bool(old)


def _closed(connection: Connection, thread_ids: Collection[str], cutoff: datetime) -> set[str]:
    # Jobs first: one that finishes meanwhile leaves an event or a reply for the queries below to find.
    busy = set(jobs_of(connection, thread_ids).values())
    still_open = {
        approvals.c.thread_id: ~approvals.c.announced,
        refunds.c.thread_id: refunds.c.state.in_(ledger.OPEN),
        actions.c.thread_id: actions.c.state.in_(("waiting", "ready", "running")),
        messages.c.thread_id: messages.c.written_at >= cutoff,
        deliveries.c.thread_id: deliveries.c.state.in_(replies.OPEN) | (deliveries.c.changed_at >= cutoff),
        events.c.thread_id: events.c.time >= cutoff,  # every decision, verdict and payment leaves one
    }
    for thread_id, condition in still_open.items():
        busy.update(connection.scalars(select(thread_id).where(thread_id.in_(thread_ids), condition)))
    return set(thread_ids) - busy
