import pytest
from sqlalchemy import insert

from infra.queues.stream import STREAM, StreamRelay
from infra.store import Store
from infra.store.events import read_events
from infra.store.tables import events
from tests.chaos.migrating import migrate_at_once


def add_event(store, connection, name):
    connection.execute(
        insert(events), {"type": "test", "thread_id": "T-1", "time": store.now(), "payload": name}
    )


@pytest.fixture
def store(postgres):
    opened = Store.open(postgres.new_database())
    yield opened
    opened.close()


def test_an_event_that_commits_late_is_not_skipped(store, redis_server):
    with redis_server.client() as redis:
        relay = StreamRelay(store, redis)
        with store.write() as slow:
            add_event(store, slow, "written first, committed last")
            with store.write() as quick:
                add_event(store, quick, "overtakes")
            (first,) = read_events(store)
            relay.relay()
        (second,) = read_events(store, after=first.position)
        relay.relay()
        streamed = [fields["event"] for _, fields in redis.xrange(STREAM)]

    assert [first.payload, second.payload] == streamed == ["overtakes", "written first, committed last"]


@pytest.mark.long
def test_processes_that_migrate_at_once_all_succeed(tableless_url, tmp_path):
    assert migrate_at_once(tableless_url, tmp_path) == []
