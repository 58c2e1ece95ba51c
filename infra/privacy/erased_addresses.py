"""Remembers who was erased without keeping their address, so that an old export cannot bring them back."""

import hmac
import secrets
from collections.abc import Iterable

from sqlalchemy import Connection, select

from infra.store import Store
from infra.store.state import get_state, set_state, upsert
from infra.store.upkeep_tables import erased_addresses

# In the database, so that a restore keeps the list usable. No other store's digests match this one's.
_KEY = _LOCK = "erased_addresses_key"


def remember_erased(store: Store, email: str) -> None:
    """Once this returns, no import is still about to store the address."""
    with store.write() as connection:
        store.lock(connection, _LOCK)
        set_state(connection, _KEY, key := get_state(connection, _KEY) or secrets.token_hex(32))
        row = {"digest": _digest(key, email)}
        connection.execute(upsert(connection, erased_addresses).on_conflict_do_nothing(), row)


def erased_among(store: Store, connection: Connection, emails: Iterable[str | None]) -> set[str]:
    """Of up to a few hundred. Call it in the transaction that stores the others."""
    store.lock(connection, _LOCK)
    if not (key := get_state(connection, _KEY)):
        return set()
    by_digest = {_digest(key, email): email for email in emails if email}
    known = select(erased_addresses.c.digest).where(erased_addresses.c.digest.in_(by_digest))
    return {by_digest[digest] for digest in connection.scalars(known)}


def _digest(key: str, email: str) -> str:
    return hmac.new(key.encode(), email.lower().encode(), "sha256").hexdigest()
