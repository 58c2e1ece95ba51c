"""Keeps a connected mailbox's tokens in the store, where every process finds the newest."""

import time
from collections.abc import Callable
from dataclasses import asdict, dataclass
from datetime import datetime, timedelta
from typing import Any, TypeVar

from sqlalchemy import Row, delete, insert, select, update

from infra.outbound import TIMEOUT_SECONDS
from infra.store import Store
from infra.store.delivery_tables import mailbox_tokens
from producers.channels import ChannelFailure
from producers.mail.oauth import Client, Tokens, renew

TokenSource = Callable[[str, str | None], str]
"""Takes the mailbox and the token that a server has just refused, if any. Raises ChannelFailure."""

_LOCK = "mailbox tokens"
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
        """Replaces the mailbox's earlier connection."""
        row = {"mailbox": mailbox.lower(), **asdict(client), **self._columns(tokens)}
        with self.store.write() as connection:
            self.store.lock(connection, _LOCK)
            connection.execute(delete(mailbox_tokens).where(mailbox_tokens.c.mailbox == mailbox.lower()))
            connection.execute(insert(mailbox_tokens), row)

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
            if row.access_token != refused and now < row.renew_at:
                return str(row.access_token)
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

    def _claim(self, row: Row[*tuple[Any, ...]], now: datetime) -> bool:
        """The request must not hold a transaction open, so a mark stands in for the lock."""
        # An old mark is a dead process's. So is one from the future, after the clock was set back.
        if row.renewing_since and abs(now - row.renewing_since) < _LONGEST_RENEWAL:
            return False
        return self._change(row, row.renewing_since, renewing_since=now)

    def _renew(self, row: Row[*tuple[Any, ...]], claimed_at: datetime) -> str:
        client = Client(row.token_url, row.scope, row.client_id, row.client_secret)
        try:
            tokens = renew(client, row.refresh_token)
        except ChannelFailure:
            self._change(row, claimed_at, renewing_since=None)
            raise
        # Microsoft sends a new refresh token each time, and Google none.
        tokens.refresh_token = tokens.refresh_token or row.refresh_token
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
            return connection.execute(unchanged.values(values)).rowcount > 0

    def _columns(self, tokens: Tokens) -> dict[str, object]:
        life = timedelta(seconds=tokens.expires_in)
        return {
            "access_token": tokens.access_token,
            "refresh_token": tokens.refresh_token,
            "renew_at": self.store.now() + life - min(_RENEW_EARLY, life / 2),
        }
