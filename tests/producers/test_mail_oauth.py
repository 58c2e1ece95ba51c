"""A mailbox on OAuth: a real Dovecot and SMTP over TLS, which ask a fake sign-in service about each token."""

import gzip
import io
import sqlite3
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest
from sqlalchemy import update
from typer.testing import CliRunner

from infra.backup.backup import write_backup
from infra.store import Store
from infra.store.channel_trouble import read_trouble
from infra.store.delivery_tables import mailbox_tokens
from producers.channels import ChannelFailure
from producers.checks import check_channels
from producers.mail.oauth import Client, Tokens
from producers.mail.poller import Poller
from producers.mail.settings import MailSettings
from producers.mail.tokens import StoredTokens
from producers.sending.sender import MAX_TRIES
from support_copilot.cli import app
from tests.producers.fake_oauth import CLIENT_SECRET
from tests.producers.servers import HOST
from tests.producers.support import mail, rows
from tests.support.old_versions import copy_here

HOUR = 3600


@pytest.fixture
def address(sign_in_service, dovecot, smtp, configure):
    """A new mailbox. The settings name both servers, and no way to sign in."""
    sign_in_service.reset()
    smtp.owner_of = sign_in_service.owner_of
    configure(imap_url=f"imaps://{HOST}:{dovecot.port}", smtp_user=None, smtp_password=None)
    sign_in_service.app_mailbox = f"{uuid.uuid4().hex}@shop.example"
    return sign_in_service.app_mailbox


@pytest.fixture
def connected(address, sign_in_service, configure):
    """Stores tokens for the mailbox, as `mail connect` would."""
    configure(imap_user=address, smtp_user=address, imap_oauth=1, smtp_oauth=1, imap_since="2026-07-01")

    def connect(store):
        client = Client(f"{sign_in_service.url}/token", "mail", "app", CLIENT_SECRET)
        StoredTokens(store).save(address, client, Tokens(**sign_in_service.grant(address)))
        return store

    return connect


def poll(store):
    Poller(store, MailSettings.load()).poll()
    with store.read() as connection:
        return read_trouble(connection, store.now()).get("IMAP")


def command(*arguments):
    return CliRunner().invoke(app, ["mail", *arguments])


def test_one_command_connects_from_another_machine_and_a_wrong_account_changes_nothing(
    address, sign_in_service
):
    status, output = sign_in_service.connect("microsoft", address, "--since", "2026-07-01", paste=True)

    assert (status, "That is not the address" in output) == (0, True), output
    settings = Path(".env").read_text()
    assert "MAIL_AUTHSERV_IDS=mx.microsoft.com\n" in settings
    assert not any(secret in output + settings for secret in (CLIENT_SECRET, *sign_in_service.issued))

    sign_in_service.signs_in_as = "kim@shop.example"
    status, output = sign_in_service.connect("microsoft", address)
    assert (status, "Nothing was saved" in output, Path(".env").read_text()) == (1, True, settings)
    sign_in_service.expire_tokens()
    assert check_channels() == [("IMAP", None), ("SMTP", None)]

    assert [command("disconnect", address).exit_code for _ in range(2)] == [0, 1]
    assert all("is not connected" in problem for _, problem in check_channels())


def test_an_app_connects_with_no_browser_and_renews_as_itself(address, sign_in_service, configure):
    configure(mail_client_secret=CLIENT_SECRET)
    options = [
        "--client-id",
        "app",
        "--tenant",
        "t",
        "--app-only",
        "--token-url",
        f"{sign_in_service.url}/token",
    ]

    assert command("connect", "microsoft", address, *options).exit_code == 0
    sign_in_service.expire_tokens()
    assert check_channels() == [("IMAP", None), ("SMTP", None)]
    assert [form["grant_type"] for form in sign_in_service.requests] == ["client_credentials"] * 2


@pytest.mark.parametrize("rotates", [True, False])
def test_a_token_is_renewed_before_it_expires(store, connected, sign_in_service, rotates):
    sign_in_service.rotates, start = rotates, store.now()
    connected(store)
    for minutes, renewals in ((50, 0), (58, 1), (100, 1), (118, 2)):
        store.now = lambda minutes=minutes: start + timedelta(minutes=minutes)
        assert (poll(store), len(sign_in_service.requests)) == (None, renewals)


def test_workers_that_meet_an_expired_token_at_once_renew_it_once(
    any_store, database_url, address, connected, sign_in_service
):
    expired = StoredTokens(connected(any_store)).access_token(address)

    def ask(_):
        own = Store(database_url)
        try:
            return StoredTokens(own).access_token(address, refused=expired)
        finally:
            own.close()

    with ThreadPoolExecutor(6) as workers:
        [token] = set(workers.map(ask, range(6)))
    assert (token != expired, sign_in_service.owner_of(token)) == (True, address)
    assert len(sign_in_service.requests) == 1


@pytest.mark.parametrize("minutes", [-1, 60])
def test_a_worker_that_died_while_renewing_blocks_nobody(store, connected, sign_in_service, minutes):
    with connected(store).write() as connection:
        connection.execute(
            update(mailbox_tokens).values(renewing_since=store.now() + timedelta(minutes=minutes))
        )
    sign_in_service.expire_tokens()

    assert poll(store) is None


def test_a_refused_sign_in_renews_once_and_then_fails(make_office, connected, smtp, sign_in_service):
    office = make_office(auto_send="*:*")
    connected(office.store)
    sign_in_service.expire_tokens()
    office.receive(mail())
    assert (office.attempts(), len(sign_in_service.requests)) == (["sent"], 1)

    smtp.owner_of = lambda token: None
    office.receive(mail())
    assert (office.states, len(sign_in_service.requests)) == (["sent", "failed"], 2)
    assert "allows SMTP AUTH" in office.replies[-1].note


def test_a_reply_outlasts_an_outage_of_the_sign_in_service(make_office, connected, sign_in_service):
    office = make_office(auto_send="*:*")
    connected(office.store)
    sign_in_service.expire_tokens()
    sign_in_service.is_down = True
    office.receive(mail())
    assert office.states == ["queued"]

    sign_in_service.is_down = False
    office.work(after_seconds=60)
    assert office.states == ["sent"]


def test_a_revoked_connection_says_what_to_do_and_shows_no_secret(store, connected, sign_in_service, caplog):
    connected(store)
    sign_in_service.revoke()

    problem = poll(store)
    assert "invalid_grant [secret] is revoked" in problem
    assert "mail connect" in problem
    backup = io.BytesIO()
    write_backup(store, backup)
    shown = caplog.text + gzip.decompress(backup.getvalue()).decode()
    assert rows(store, mailbox_tokens)
    shown += str(rows(store, mailbox_tokens))
    assert not any(secret in shown for secret in (CLIENT_SECRET, *sign_in_service.issued))


def test_a_mailbox_that_format_version_2_connected_is_encrypted_and_still_read(
    address, connected, sign_in_service
):
    copy_here("v2")
    granted = sign_in_service.grant(address)
    row = [
        address,
        f"{sign_in_service.url}/token",
        CLIENT_SECRET,
        granted["refresh_token"],
        granted["access_token"],
    ]
    with closing(sqlite3.connect("old.db")) as old, old:
        old.execute(
            "INSERT INTO mailbox_tokens (mailbox, token_url, client_secret, refresh_token, access_token, "
            "scope, client_id, renew_at) VALUES (?, ?, ?, ?, ?, 'mail', 'app', '2026-01-01 00:00:00.000000')",
            row,
        )

    with closing(Store.open("sqlite:///old.db")) as store:
        assert (poll(store), len(sign_in_service.requests)) == (None, 1)
        key = Path("secret.key").rename("elsewhere")
        assert "secret.key cannot be read" in poll(store)
        key.rename("secret.key")
        assert poll(store) is None
    stored = Path("old.db").read_bytes()
    assert not any(secret.encode() in stored for secret in (CLIENT_SECRET, *sign_in_service.issued))


def test_an_answer_that_holds_no_token_is_a_passing_failure(store, address, sign_in_service, monkeypatch):
    client = Client(f"{sign_in_service.url}/token", "mail", "app", CLIENT_SECRET)
    StoredTokens(store).save(address, client, Tokens(access_token="old", refresh_token="r", expires_in=0))
    monkeypatch.setattr(sign_in_service, "_tokens_for", lambda form: {"access_token": "two\r\nlines"})

    with pytest.raises(ChannelFailure, match="holds no token") as failure:
        StoredTokens(store).access_token(address)
    assert failure.value.transient


def test_a_sending_limit_waits_for_as_long_as_it_lasts(make_office, smtp):
    office = make_office(auto_send="*:*")
    limits = [
        "550 5.4.5 Limit exceeded. gsmtp",
        "554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException",
        "454 Throttling failure: Daily message quota exceeded.",
    ]
    smtp.script += [*limits * 3, "451 Try later", "250 OK", "552 5.2.2 The recipient's quota is exceeded"]
    assert len(limits) * 3 > MAX_TRIES
    office.receive(mail())
    office.work(after_seconds=HOUR - 60)
    assert office.attempts() == ["failed"]
    assert "reached its sending limit" in office.replies[0].note

    for _ in range(9):
        assert office.states == ["queued"]
        office.work(after_seconds=HOUR)
    office.receive(mail())
    assert (office.states, len(smtp.mails)) == (["sent", "failed"], 1)
