"""Writes one moment of the store to a file, while the services keep running."""

import gzip
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from pydantic_core import to_json
from sqlalchemy import Connection

from infra.backup.backup_file import (
    VERSION,
    BadBackup,
    Contents,
    Footer,
    Header,
    Heading,
    read_header,
)
from infra.errors import Refused
from infra.store import Store
from infra.store.migrate import revision_of, revisions
from infra.store.schema import allow_slow_file, tables_at

# A restore must not bring back a session that has since been ended. It builds the search index anew.
# A copy of the file must not open the mailbox.
_LEFT_EMPTY = ("reviewer_sessions", "sign_in_attempts", "search_entries", "mailbox_tokens")


def write_backup(store: Store, output: IO[bytes]) -> Contents:
    """It never migrates, so a new release can back up an old database before upgrading it."""
    with _snapshot(store) as connection:
        revision, taken_at = revision_of(connection), store.now()
        if revision is None:
            raise _nothing_there(store)
        if revision not in revisions():
            raise Refused(
                f"a newer release wrote this database (schema {revision}); back it up with that one"
            )
        header = Header(
            format="support-copilot-backup", version=VERSION, revision=revision, taken_at=taken_at
        )
        rows = dict.fromkeys(tables_at(revision), 0)
        with gzip.GzipFile("", "wb", compresslevel=3, fileobj=output) as lines:
            lines.write(_line(header))
            for name, table in tables_at(revision).items():
                lines.write(
                    _line(Heading(table=name, columns=table.columns, last_id=table.last_id(connection)))
                )
                if name in _LEFT_EMPTY:
                    continue
                with connection.execute(table.all_rows().execution_options(yield_per=table.batch)) as result:
                    for batch in result.partitions():
                        lines.write(b"".join(_line(tuple(row)) for row in batch))
                        rows[name] += len(batch)
            lines.write(_line(Footer(rows=rows)))
    return Contents(taken_at, rows)


def save_backup(store: Store, path: Path) -> Contents:
    """The file is private, and takes the place of an earlier backup only once it is whole and on disk."""
    if not path.parent.is_dir():
        raise Refused(f"there is no folder {path.parent}")
    if path.exists() and not _may_replace(path):
        raise Refused(f"{path} exists and is not a backup; choose another name")
    descriptor, partial = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.", suffix=".partial")
    try:
        with open(descriptor, "wb") as output:
            contents = write_backup(store, output)
            output.flush()
            os.fsync(descriptor)
        os.replace(partial, path)
    finally:
        Path(partial).unlink(missing_ok=True)
    return contents


@contextmanager
def _snapshot(store: Store) -> Iterator[Connection]:
    on_sqlite = store.engine.dialect.name == "sqlite"
    if on_sqlite and not Path(store.engine.url.database or "").is_file():
        raise _nothing_there(store)
    with store.read() as connection:
        if on_sqlite:
            connection.exec_driver_sql("BEGIN")
        else:
            connection.exec_driver_sql("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        allow_slow_file(connection)
        yield connection


def _nothing_there(store: Store) -> Refused:
    # A scheduled job in the wrong folder must not replace a good backup with an empty one.
    return Refused(f"there is nothing to back up: {store.engine.url.database} is no Support Copilot database")


def _may_replace(path: Path) -> bool:
    if not path.is_file():
        return False
    try:
        with gzip.GzipFile(path) as lines:
            read_header(lines)
    except BadBackup:
        return path.stat().st_size == 0
    return True


def _line(entry: object) -> bytes:
    return to_json(entry, bytes_mode="base64") + b"\n"
