"""Loads a backup into an empty database, in one transaction: all of it, or nothing."""

import base64
import gzip
from collections.abc import Iterable, Mapping
from datetime import datetime
from pathlib import Path
from typing import IO, Any

from sqlalchemy import Connection, select, text
from sqlalchemy.exc import OperationalError, StatementError

from infra.backup.backup_file import (
    VERSION,
    BadBackup,
    Contents,
    Footer,
    Heading,
    read_body,
    read_header,
)
from infra.errors import Refused
from infra.queues.names import DELIVERIES
from infra.store import Store
from infra.store.delivery_tables import deliveries
from infra.store.ledger import PAYING_SINCE
from infra.store.migrate import revision_of, revisions, upgrade
from infra.store.pausing import pause
from infra.store.schema import VERSION_TABLE, PortableTable, allow_slow_file, tables_at
from infra.store.state import get_state
from infra.store.tables import jobs
from infra.store.upkeep_tables import FULL_TEXT_INDEX
from infra.store.webhook_cursor import read_cursor

# An idle worker or `init` writes here, and that does not make a database worth keeping.
_BOOKKEEPING = "state"
_TRIGGER_FUNCTIONS = text(
    "SELECT DISTINCT CAST(CAST(tgfoid AS regprocedure) AS text) FROM pg_trigger "
    "WHERE NOT tgisinternal AND CAST(CAST(tgrelid AS regclass) AS text) = ANY(:tables)"
)


def restore_backup(store: Store, source: IO[bytes], *, last_refund: int = 0) -> Contents:
    """Raises BadBackup or Refused. New refunds are numbered after `last_refund`."""
    with gzip.GzipFile(fileobj=source, mode="rb") as lines:
        header = read_header(lines)
        if header.version != VERSION or header.revision not in revisions():
            raise BadBackup(f"a newer release wrote it (schema {header.revision}); upgrade this installation")
        tables = tables_at(header.revision)
        if store.engine.dialect.name == "sqlite":
            Path(store.engine.url.database or "").parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with store.write() as connection:
            allow_slow_file(connection)
            store.lock(connection, "migrate")
            _drop_empty_schema(connection)
            upgrade(connection, header.revision)
            try:
                rows, last_ids = _load(connection, tables, read_body(lines))
            except OperationalError:
                raise
            except (StatementError, ValueError, TypeError, OverflowError):
                # Damage can yield well-formed nonsense long before the checksum is reached.
                raise BadBackup("it is damaged") from None
            last_ids["refunds"] = max(last_ids["refunds"], last_refund)
            # A team's API takes an action's id once, so none that was drawn since the backup may come again.
            if "actions" in last_ids:
                last_ids["actions"] += max(0, int((store.now() - header.taken_at).total_seconds()))
            for name, last_id in last_ids.items():
                tables[name].continue_after(connection, last_id)
            upgrade(connection, "head")
    return Contents(header.taken_at, rows)


def hold_back_sending(store: Store) -> bool:
    """What was waiting to go out may have gone out since. Returns whether this store sends anything."""
    on_the_way = select(jobs.c.id).where(jobs.c.queue == DELIVERIES).exists()
    with store.read() as connection:
        sends = read_cursor(connection) or connection.scalar(select(on_the_way | select(deliveries).exists()))
        sends = sends or get_state(connection, PAYING_SINCE)
    if sends:
        with store.write() as connection:
            pause(store, connection, "restore")
    return bool(sends)


def _drop_empty_schema(connection: Connection) -> None:
    """Any command may have created the newest tables, but the backup's rows need those of their own day."""
    if (revision := revision_of(connection)) is None:
        return
    if revision not in revisions():
        raise Refused(f"a newer release wrote this database (schema {revision}); restore into a new one")
    tables, functions = tables_at(revision), []
    if connection.dialect.name == "postgresql":
        # Looked at twice: first so that a live database is never locked, then so that no ticket slips in.
        _refuse_unless_empty(connection, tables)
        connection.exec_driver_sql(f"LOCK TABLE {', '.join(tables)}")
        functions = list(connection.scalars(_TRIGGER_FUNCTIONS, {"tables": list(tables)}))
    _refuse_unless_empty(connection, tables)
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql(f"DROP TABLE IF EXISTS {FULL_TEXT_INDEX}")
    for name in (*tables, VERSION_TABLE):
        connection.exec_driver_sql(f"DROP TABLE {name}")
    for function in functions:
        connection.exec_driver_sql(f"DROP FUNCTION {function}")


def _refuse_unless_empty(connection: Connection, tables: Mapping[str, PortableTable]) -> None:
    used = [
        name
        for name, table in tables.items()
        if name != _BOOKKEEPING and connection.scalar(select(1).select_from(table.plain).limit(1))
    ]
    if used:
        raise Refused(
            f"the database is not empty (it has {', '.join(used)}); point SUPPORT_COPILOT_DATABASE_URL "
            "or SUPPORT_COPILOT_HOME at a new one"
        )


def _load(
    connection: Connection,
    tables: Mapping[str, PortableTable],
    entries: Iterable[Heading | list[Any] | Footer],
) -> tuple[dict[str, int], dict[str, int]]:
    """Returns each table's count of rows, and its last id."""
    rows: dict[str, int] = {}
    last_ids: dict[str, int] = {}
    batch: list[list[Any]] = []
    heading = footer = None
    for entry in entries:
        if heading and batch and (len(batch) >= tables[heading.table].batch or not isinstance(entry, list)):
            _insert(connection, tables[heading.table], heading.columns, batch)
            rows[heading.table] += len(batch)
            batch = []
        if footer:
            raise BadBackup("something follows its end")
        if isinstance(entry, list):
            batch.append(entry)
        elif isinstance(entry, Footer):
            footer = entry
        elif entry.table in tables and sorted(entry.columns) == sorted(tables[entry.table].columns):
            heading, rows[entry.table], last_ids[entry.table] = entry, 0, entry.last_id
        else:
            raise BadBackup("it is damaged: its tables do not match its schema")
    if footer is None:
        raise BadBackup("it is cut short")
    if footer.rows != rows or rows.keys() != tables.keys():
        raise BadBackup("it is damaged: rows are missing")
    return rows, last_ids


def _insert(connection: Connection, table: PortableTable, columns: list[str], batch: list[list[Any]]) -> None:
    rows = [dict(zip(columns, values, strict=True)) for values in batch]
    for name in table.time_columns:
        for row in rows:
            row[name] = None if row[name] is None else datetime.fromisoformat(row[name])
    for name in table.binary_columns:
        for row in rows:
            row[name] = None if row[name] is None else base64.urlsafe_b64decode(row[name])
    connection.execute(table.plain.insert(), rows)
