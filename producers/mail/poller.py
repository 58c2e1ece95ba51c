"""Imports new mail by UID. The cursor only saves work: a mail that is read twice is still imported once."""

from datetime import UTC, date, datetime, time, timedelta

from pydantic import BaseModel
from sqlalchemy import Connection

from infra.store import Store
from infra.store.channel_trouble import report_trouble
from infra.store.state import get_state, set_state
from producers.channels import problem_of
from producers.intake.accepting import digest
from producers.mail.imap import Mailbox, open_mailbox
from producers.mail.importing import MailImporter
from producers.mail.mime import MAX_MAIL_BYTES
from producers.mail.settings import MailSettings, Server
from producers.mail.tokens import StoredTokens

_STALLS_BEFORE_PASSING = 5
_STALLED_FOR = timedelta(minutes=15)


class _Cursor(BaseModel):
    validity: int
    uid: int = 0
    """Every mail up to this one is dealt with."""
    stalls: int = 0
    """Polls that set out to read the next mail. Counted beforehand, so that a crash counts too."""
    stalled_since: datetime | None = None


class Poller:
    def __init__(self, store: Store, settings: MailSettings) -> None:
        self._store = store
        self._settings = settings
        self._since = settings.imap_since or date.max
        self._importer = MailImporter.configured(store, settings, settings.mail_authserv_ids)
        self._server = server = Server.at(settings.imap_url or "")
        # Another mailbox, or another start date, begins afresh.
        self._key = f"imap:{digest(server.host, server.folder, settings.imap_user, self._since)[:16]}"

    def poll(self) -> None:
        report_trouble(self._store, "IMAP", problem_of(self._catch_up))

    def _catch_up(self) -> None:
        with open_mailbox(self._settings, StoredTokens(self._store).access_token) as mailbox:
            with self._store.read() as connection:
                last = self._cursor(connection, mailbox).uid
            uids = mailbox.uids_after(last, self._since)
            if uids and self._blocks_the_rest(mailbox, last):
                self._pass_over(mailbox, uids[0])
                self._advance(mailbox, uids.pop(0))
            for uid in uids:
                self._import(mailbox, uid)
                self._advance(mailbox, uid)

    def _import(self, mailbox: Mailbox, uid: int) -> None:
        listing = mailbox.listing(uid)
        if listing is None or listing.arrived_at < datetime.combine(self._since, time(), UTC):
            return
        if listing.size > MAX_MAIL_BYTES:
            cause = f"it is larger than {MAX_MAIL_BYTES // 2**20} MB; read it in the mailbox"
            self._importer.park(mailbox.read(uid, "HEADER"), self._source(uid), cause)
        else:
            self._importer.take(mailbox.read(uid), self._source(uid), listing.arrived_at)

    def _pass_over(self, mailbox: Mailbox, uid: int) -> None:
        where = f"{self._source(uid)}, UIDVALIDITY {mailbox.validity}, on {self._server}"
        cause = "it could not be fetched after repeated tries; read it in the mailbox"
        self._importer.park(where.encode(), self._source(uid), cause)

    def _source(self, uid: int) -> str:
        return f"IMAP {self._server.folder}, UID {uid}"

    def _blocks_the_rest(self, mailbox: Mailbox, last: int) -> bool:
        now = self._store.now()
        with self._store.write() as connection:
            self._store.lock(connection, self._key)
            cursor = self._cursor(connection, mailbox)
            if cursor.uid != last:
                return False  # another worker is getting on
            since = cursor.stalled_since or now
            self._save(
                connection, cursor.model_copy(update={"stalls": cursor.stalls + 1, "stalled_since": since})
            )
        return cursor.stalls >= _STALLS_BEFORE_PASSING and now - since >= _STALLED_FOR

    def _advance(self, mailbox: Mailbox, uid: int) -> None:
        with self._store.write() as connection:
            self._store.lock(connection, self._key)
            if uid > self._cursor(connection, mailbox).uid:
                self._save(connection, _Cursor(validity=mailbox.validity, uid=uid))

    def _cursor(self, connection: Connection, mailbox: Mailbox) -> _Cursor:
        stored = get_state(connection, self._key, {})
        return (
            _Cursor(**stored)
            if stored.get("validity") == mailbox.validity
            else _Cursor(validity=mailbox.validity)
        )

    def _save(self, connection: Connection, cursor: _Cursor) -> None:
        set_state(connection, self._key, cursor.model_dump(mode="json"))
