"""Keeps a connected mailbox's tokens in the store, encrypted, where every process finds the newest."""

import time
from collections.abc import Callable
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from typing import Any, TypeVar

from sqlalchemy import Connection, Row, delete, insert, select, update

from infra.outbound import TIMEOUT_SECONDS
from infra.store import Store
from infra.store.delivery_tables import mailbox_tokens
from infra.store.secret_key import SecretLocked, decrypt, encrypt
from infra.store.stored_secrets import require_open
from producers.channels import ChannelFailure
from producers.mail.oauth import Client, Tokens, renew

TokenSource = Callable[[str, str | None], str]
"""Takes the mailbox and the token that a server has just refused, if any. Raises ChannelFailure."""

_LOCK = "mailbox tokens"
_SECRETS = ("client_secret", "refresh_token", "access_token")
_RENEW_EARLY = timedelta(minutes=5)
_LONGEST_RENEWAL = timedelta(seconds=2 * TIMEOUT_SECONDS)
_WAIT_STEP_SECONDS = 0.1

_Session = TypeVar("_Session")


def signed_in(
    connect: Callable[[str], _Session], refusal: type[Exception], tokens: TokenSource, mailbox: str
) -> _Session:
    """Connects with the current token and, if the server refuses that, once more with a new one."""
    token = tokens(mailbox, None)
    try:
        return connect(token)
    except refusal:
        return connect(tokens(mailbox, token))


@dataclass(frozen=True)
class StoredTokens:
    store: Store

    def save(self, mailbox: str, client: Client, tokens: Tokens) -> None:
        """Replaces the mailbox's earlier connection. Raises SecretLocked under a key that workers lack."""
        row = {"mailbox": mailbox.lower(), **asdict(client), **self._columns(tokens)}
        with self.store.write() as connection:
            self.store.lock(connection, _LOCK)
            require_open(connection)
            connection.execute(delete(mailbox_tokens).where(mailbox_tokens.c.mailbox == mailbox.lower()))
            connection.execute(insert(mailbox_tokens), _encrypted(connection, row))

    def forget(self, mailbox: str) -> bool:
        """Returns whether it was connected."""
        with self.store.write() as connection:
            this = mailbox_tokens.c.mailbox == mailbox.lower()
            return connection.execute(delete(mailbox_tokens).where(this)).rowcount > 0

    def access_token(self, mailbox: str, refused: str | None = None) -> str:
        """A token that is neither `refused` nor about to expire. Raises ChannelFailure.

        One process renews while the others wait, because a provider may accept a refresh token only once.
        """
        deadline = time.monotonic() + _LONGEST_RENEWAL.total_seconds() + 1
        while time.monotonic() < deadline:
            row, now = self._row(mailbox), self.store.now()
            if (token := self._opened(row.access_token)) != refused and now < row.renew_at:
                return token
            if self._claim(row, now):
                return self._renew(row, now)
            time.sleep(_WAIT_STEP_SECONDS)
        raise ChannelFailure("Another process is still renewing the mailbox's token.", transient=True)

    def _row(self, mailbox: str) -> Row[*tuple[Any, ...]]:
        with self.store.read() as connection:
            wanted = select(mailbox_tokens).where(mailbox_tokens.c.mailbox == mailbox.lower())
            if row := connection.execute(wanted).first():
                return row
        raise ChannelFailure(f"{mailbox} is not connected. Run `support-copilot mail connect`.")

    def _opened(self, encrypted: str) -> str:
        try:
            with self.store.read() as connection:
                return decrypt(connection, encrypted)
        except SecretLocked as problem:
            raise ChannelFailure(str(problem), transient=True) from None

    def _claim(self, row: Row[*tuple[Any, ...]], now: datetime) -> bool:
        """The request must not hold a transaction open, so a mark stands in for the lock."""
        # An old mark is a dead process's. So is one from the future, after the clock was set back.
        if row.renewing_since and abs(now - row.renewing_since) < _LONGEST_RENEWAL:
            return False
        return self._change(row, row.renewing_since, renewing_since=now)

    def _renew(self, row: Row[*tuple[Any, ...]], claimed_at: datetime) -> str:
        client_secret = row.client_secret and self._opened(row.client_secret)
        refresh_token = row.refresh_token and self._opened(row.refresh_token)
        try:
            tokens = renew(Client(row.token_url, row.scope, row.client_id, client_secret), refresh_token)
        except ChannelFailure:
            self._change(row, claimed_at, renewing_since=None)
            raise
        # Microsoft sends a new refresh token each time, and Google none.
        tokens.refresh_token = tokens.refresh_token or refresh_token
        self._change(row, claimed_at, renewing_since=None, **self._columns(tokens))
        return tokens.access_token

    def _change(self, row: Row[*tuple[Any, ...]], mark: datetime | None, **values: object) -> bool:
        """Changes nothing if another process has claimed, renewed or connected the mailbox meanwhile."""
        unchanged = update(mailbox_tokens).where(
            mailbox_tokens.c.mailbox == row.mailbox,
            mailbox_tokens.c.renew_at == row.renew_at,
            mailbox_tokens.c.access_token == row.access_token,
            mailbox_tokens.c.renewing_since == mark,
        )
        with self.store.write() as connection:
            return connection.execute(unchanged.values(_encrypted(connection, values))).rowcount > 0

    def _columns(self, tokens: Tokens) -> dict[str, object]:
        life = timedelta(seconds=tokens.expires_in)
        return {
            "access_token": tokens.access_token,
            "refresh_token": tokens.refresh_token,
            "renew_at": self.store.now() + life - min(_RENEW_EARLY, life / 2),
        }


def _encrypted(connection: Connection, values: dict[str, Any]) -> dict[str, Any]:
    return values | {name: encrypt(connection, values[name]) for name in _SECRETS if values.get(name)}
