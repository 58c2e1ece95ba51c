"""Our signing keys, and whether the secrets in the store can be opened at all."""

import secrets
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, get_args

from sqlalchemy import Connection, delete, select

from infra.store.delivery_tables import mailbox_tokens
from infra.store.secret_key import SecretLocked, decrypt, encrypt
from infra.store.state import get_state, set_state, upsert
from infra.store.tables import state

Signer = Literal["link_key", "oidc_cookie_key"]
"""Each is stored as a list: one signing key for every secret key that the store has been used with."""


def ensure_signing_key(connection: Connection, signer: Signer) -> None:
    """Under a wrong key it makes none, or the right one would find it locked. Raises SecretLocked."""
    require_open(connection)
    if not get_state(connection, signer):
        new = upsert(connection, state).values(key=signer, value=[_new_key(connection)])
        connection.execute(new.on_conflict_do_nothing())


def signing_key(connection: Connection, signer: Signer) -> str | None:
    """None if there never was one. Raises SecretLocked."""
    return _opened(connection, stored) if (stored := get_state(connection, signer)) else None


def require_open(connection: Connection) -> None:
    """Raises SecretLocked unless this process can open all that is stored."""
    for signer in get_args(Signer):
        signing_key(connection, signer)
    for token in connection.scalars(select(mailbox_tokens.c.access_token)).all():
        decrypt(connection, token)


def renew_locked_signers(connection: Connection) -> list[Signer]:
    """Returns those that got a new key. The old one stays, in case its secret key turns up."""
    renewed = []
    for signer in get_args(Signer):
        try:
            signing_key(connection, signer)
        except SecretLocked:
            set_state(connection, signer, [*get_state(connection, signer), _new_key(connection)])
            renewed.append(signer)
    return renewed


def forget_locked_mailboxes(connection: Connection) -> list[str]:
    forgotten = []
    for mailbox, token in connection.execute(select(*mailbox_tokens.c["mailbox", "access_token"])).all():
        try:
            decrypt(connection, token)
        except SecretLocked:
            connection.execute(delete(mailbox_tokens).where(mailbox_tokens.c.mailbox == mailbox))
            forgotten.append(mailbox)
    return forgotten


def _new_key(connection: Connection) -> str:
    return encrypt(connection, secrets.token_hex(32))


def _opened(connection: Connection, stored: Sequence[str]) -> str:
    for earlier in stored[:-1]:
        with suppress(SecretLocked):
            return decrypt(connection, earlier)
    return decrypt(connection, stored[-1])
