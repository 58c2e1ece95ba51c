"""One store for all of a run's cases. A new one for each would migrate, and compile every query, again."""

import sqlite3
from contextlib import closing
from functools import cache
from tempfile import TemporaryDirectory
from typing import Self

from sqlalchemy import event

from infra.store import Store


class ScratchStore:
    def __init__(self) -> None:
        self._folder = TemporaryDirectory(prefix="support-copilot-golden-")
        self._path = f"{self._folder.name}/cases.db"
        self._store = Store(f"sqlite:///{self._path}")
        # Nothing here has to survive a power cut.
        event.listen(
            self._store.engine, "connect", lambda raw, _record: raw.execute("PRAGMA synchronous=OFF")
        )

    def emptied(self) -> Store:
        with closing(sqlite3.connect(":memory:")) as empty, closing(sqlite3.connect(self._path)) as file:
            empty.deserialize(empty_database())
            file.execute("PRAGMA synchronous=OFF")
            empty.backup(file)
        return self._store

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self._store.close()
        self._folder.cleanup()


@cache
def empty_database() -> bytes:
    with TemporaryDirectory() as folder:
        Store.open(f"sqlite:///{folder}/empty.db").close()
        with closing(sqlite3.connect(f"{folder}/empty.db")) as file:
            file.execute("PRAGMA journal_mode=DELETE")  # a WAL database cannot be opened from memory
            return file.serialize()
