"""Remembers each message that a channel has brought in, so that none comes in twice, even after erasure."""

import hashlib
import json
import string
from datetime import datetime
from urllib.parse import quote_from_bytes

from sqlalchemy import Connection

from infra.store.delivery_tables import imported_messages
from infra.store.state import upsert
from producers.intake.accepting import park

_LEFT_AS_TEXT = string.punctuation.replace("%", "") + " \t\r\n"


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, default=str).encode()).hexdigest()


def first_sight(connection: Connection, message_digest: str) -> bool:
    """Call in the transaction that stores the message. Of two callers at once, one gets True."""
    statement = upsert(connection, imported_messages).on_conflict_do_nothing()
    row = {"digest": message_digest}
    return connection.scalar(statement.returning(imported_messages.c.digest), row) is not None


def park_once(connection: Connection, source: str, raw: bytes, cause: str, now: datetime) -> None:
    """Percent-encoding keeps every byte, and leaves addresses readable for a person and for erasure."""
    if first_sight(connection, hashlib.sha256(raw.replace(b"\r\n", b"\n").strip()).hexdigest()):
        park(connection, source, quote_from_bytes(raw, _LEFT_AS_TEXT), cause, now)
