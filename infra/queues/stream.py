"""Copies the event log to a Redis Stream, at least once."""

from datetime import timedelta

from redis import Redis
from redis.exceptions import WatchError
from sqlalchemy import select

from infra.store import Store
from infra.store.events import LoggedEvent, last_position, read_events
from infra.store.state import get_state, set_state
from infra.store.tables import events

STREAM = "support-copilot:events"
CURSOR = "support-copilot:events:position"
_RELAYED = "stream_position"
_MAX_LENGTH = 100_000
_REFILL = timedelta(hours=24)
_BATCH = 500


def connect_redis(url: str) -> Redis:
    return Redis.from_url(url, socket_timeout=2, socket_connect_timeout=2, decode_responses=True)


class StreamRelay:
    """The cursor lives in Redis and moves with the entries, so whatever Redis forgets is sent again."""

    def __init__(self, store: Store, redis: Redis) -> None:
        self._store = store
        self._redis = redis

    def relay(self) -> None:
        try:
            while batch := self._relay_batch():
                with self._store.write() as connection:
                    set_state(connection, _RELAYED, batch[-1].position)
        except WatchError:
            return  # another worker is relaying

    def _relay_batch(self) -> list[LoggedEvent]:
        with self._redis.pipeline() as pipeline:
            pipeline.watch(CURSOR)  # type: ignore[no-untyped-call]
            cursor = pipeline.get(CURSOR)
            start = self._start(int(str(cursor)) if cursor else None)
            batch = read_events(self._store, start, _BATCH)
            if batch or cursor != str(start):
                pipeline.multi()
                for event in batch:
                    pipeline.xadd(STREAM, {"type": event.type, "event": event.payload}, maxlen=_MAX_LENGTH)
                pipeline.set(CURSOR, batch[-1].position if batch else start)
                pipeline.execute()
            return batch

    def _start(self, cursor: int | None) -> int:
        with self._store.read() as connection:
            relayed = int(get_state(connection, _RELAYED, 0))
            if cursor is not None and cursor <= last_position(connection):
                return cursor
            # Redis was wiped, or knows another database. Consumers may have missed the latest events.
            older = (events.c.position <= relayed) & (events.c.time < self._store.now() - _REFILL)
            return (
                connection.scalar(
                    select(events.c.position).where(older).order_by(events.c.position.desc()).limit(1)
                )
                or 0
            )
