"""Connections and transactions, on SQLite or PostgreSQL."""

import hashlib
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from pydantic_core import from_json, to_json
from sqlalchemy import BigInteger, Connection, Engine, bindparam, create_engine, event, func, make_url, select
from sqlalchemy.exc import DBAPIError

from infra.errors import Unavailable
from infra.store.columns import metadata
from infra.store.migrate import StoreTooNew, is_current, upgrade

Clock = Callable[[], datetime]

_SQLITE_WAIT_SECONDS = 30
# Without these, a host that vanishes hangs every thread for the system's two-hour keep-alive.
_POSTGRES_TIMEOUTS = {
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 30_000,
}
_TO_WAKE = "queues_to_wake"
_ADVISORY_LOCK = select(func.pg_advisory_xact_lock(bindparam("key", type_=BigInteger)))


def system_clock() -> datetime:
    return datetime.now(UTC)


class StoreUnavailable(Unavailable):
    """The database cannot be opened. The message names it, without its password, and the cause."""


class Store:
    def __init__(self, url: str, clock: Clock = system_clock) -> None:
        self.engine = _create_engine(url)
        self.now = clock
        self.wake: Callable[[str], None] = lambda queue: None
        """Called after a commit, once for each job that it added. The sweeper covers for a lost call."""
        self._is_sqlite = self.engine.dialect.name == "sqlite"
        # SQLite's own waiting is unfair and sleeps up to 100 ms, so this process's writers queue here.
        self._writer: AbstractContextManager[Any] = threading.Lock() if self._is_sqlite else nullcontext()

    @classmethod
    def open(cls, url: str, clock: Clock = system_clock) -> "Store":
        """Connect, and create or migrate the tables as needed."""
        store = cls(url, clock)
        try:
            if store._is_sqlite and store.engine.url.database:
                Path(store.engine.url.database).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            store._migrate()
        except (DBAPIError, OSError, StoreTooNew) as error:
            store.close()
            cause = str(getattr(error, "orig", error)).splitlines()[0]
            raise StoreUnavailable(f"cannot open the database {store.engine.url}: {cause}") from error
        return store

    @classmethod
    def for_trial(cls, url: str) -> "Store":
        """An empty store that is quick to make. It has no full-text index, and cannot be opened again."""
        store = cls(url)
        with store.write() as connection:
            metadata.create_all(connection, checkfirst=False)
        return store

    def _migrate(self) -> None:
        """Safe when several processes start at once."""
        with self.read() as connection:
            if is_current(connection):
                return
        with self.write() as connection:
            self.lock(connection, "migrate")
            upgrade(connection, "head")

    def read(self) -> Connection:
        """Use as `with store.read() as connection`."""
        return self.engine.connect()

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """One transaction. Never nest two, and never hold one across an outside call."""
        to_wake: list[str] = []
        with self._writer, self.engine.begin() as connection:
            connection.info[_TO_WAKE] = to_wake
            if self._is_sqlite:
                # Taking the write lock late loses updates or fails as "locked".
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
        for queue in to_wake:
            self.wake(queue)

    def lock(self, connection: Connection, *names: str) -> None:
        """Hold named locks until the transaction ends. A SQLite writer is alone already."""
        if not self._is_sqlite:
            for name in sorted(set(names)):
                key = int.from_bytes(hashlib.sha256(name.encode()).digest()[:8], signed=True)
                connection.execute(_ADVISORY_LOCK, {"key": key})

    def close(self) -> None:
        self.engine.dispose()


def wake_after_commit(connection: Connection, queue: str) -> None:
    connection.info[_TO_WAKE].append(queue)


def _create_engine(address: str) -> Engine:
    url = make_url(address)
    shared: dict[str, Any] = {
        "json_serializer": lambda value: to_json(value).decode(),
        "json_deserializer": from_json,
        "hide_parameters": True,  # they hold ticket text, and errors are logged
        "pool_size": 8,
        "max_overflow": 32,
    }
    if url.get_backend_name() == "sqlite":
        engine = create_engine(
            url, connect_args={"timeout": _SQLITE_WAIT_SECONDS, "isolation_level": None}, **shared
        )
        event.listen(engine, "connect", _prepare_sqlite)
        return engine
    # A frozen worker must not keep its locks.
    options = f"-c idle_in_transaction_session_timeout=15s {url.query.get('options', '')}"
    return create_engine(
        url.set(drivername="postgresql+psycopg"),
        connect_args={"options": options, "client_encoding": "utf8", **_POSTGRES_TIMEOUTS},
        **shared,
    )


def _prepare_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    deadline = time.monotonic() + _SQLITE_WAIT_SECONDS
    while True:
        try:
            connection.execute("PRAGMA journal_mode=WAL")
            break
        except sqlite3.OperationalError as error:
            # The first switch to WAL does not wait for other processes by itself.
            if "locked" not in str(error) or time.monotonic() > deadline:
                raise
            time.sleep(0.05)
    connection.execute("PRAGMA synchronous=FULL")
