"""Takes removed events out of the Redis Stream, now or whenever Redis is back."""

from collections.abc import Mapping
from typing import Any

from pydantic_core import from_json
from redis import Redis
from sqlalchemy import Connection, bindparam, delete, select

from infra.queues.stream import CURSOR, STREAM
from infra.store import Store
from infra.store.state import upsert
from infra.store.upkeep_tables import stream_erasures

_IDS_AT_ONCE = 20_000
_PAGE = 500
_DONE = delete(stream_erasures).where(
    stream_erasures.c.event_id == bindparam("done"),
    stream_erasures.c.replacement.is_not_distinct_from(bindparam("as_read")),
)


def remove_from_stream_later(connection: Connection, replacements: Mapping[str, str | None]) -> None:
    """For each event id, the payload that takes its place in the stream, if any."""
    if replacements:
        add = upsert(connection, stream_erasures)
        connection.execute(
            add.on_conflict_do_update(
                index_elements=["event_id"], set_={"replacement": add.excluded.replacement}
            ),
            [{"event_id": event_id, "replacement": payload} for event_id, payload in replacements.items()],
        )


def clean_stream(store: Store, redis: Redis | None) -> int:
    """Returns how many entries went. Without Redis there is no stream, and the list is only dropped."""
    removed = 0
    while True:
        with store.read() as connection:
            waiting = {
                row.event_id: row.replacement
                for row in connection.execute(select(stream_erasures).limit(_IDS_AT_ONCE))
            }
        if not waiting:
            return removed
        removed += _remove(redis, waiting) if redis else 0
        with store.write() as connection:
            done = [{"done": event_id, "as_read": waiting[event_id]} for event_id in sorted(waiting)]
            connection.execute(_DONE, done)


def _remove(redis: Redis, waiting: Mapping[str, str | None]) -> int:
    # A relay may hold a batch that it read before the removal. It watches this key, so a touch stops it.
    redis.append(CURSOR, "")
    removed, start = 0, "-"
    while True:
        page: Any = redis.xrange(STREAM, start, count=_PAGE)
        if not page:
            return removed
        with redis.pipeline() as changes:
            for entry_id, fields in page:
                event_id = _event_id(fields)
                if event_id in waiting and fields["event"] != waiting[event_id]:
                    changes.xdel(STREAM, entry_id)
                    if replacement := waiting[event_id]:
                        changes.xadd(STREAM, {**fields, "event": replacement})
                    removed += 1
            changes.execute()
        start = f"({page[-1][0]}"


def _event_id(fields: Mapping[str, str]) -> str:
    try:
        return str(from_json(fields["event"])["id"])
    except (KeyError, TypeError, ValueError):
        return ""  # not an entry of ours
