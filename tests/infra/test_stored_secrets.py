import gzip
import hashlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from itsdangerous import URLSafeSerializer

from infra.errors import Unavailable
from infra.links import read_link, signed_link, switch_links
from infra.store import Store
from infra.store.migrate import upgrade
from infra.store.secret_key import SecretLocked, decrypt, encrypt
from infra.store.state import set_state
from producers.channels import ChannelFailure
from producers.mail.oauth import Client, Tokens
from producers.mail.tokens import StoredTokens
from tests.support.stores import command, everything

SITE, MAILBOX = "https://help.acme.example", "help@acme.example"
HOME = Path(".support-copilot")
OURS, KEY = f"sqlite:///{HOME}/copilot.db", HOME / "secret.key"


def new_token(url):
    """As a worker that starts, and then writes a reply."""
    with closing(Store.open(url)) as store, store.write() as connection:
        switch_links(connection, SITE)
        link = signed_link(connection, "confirm", "7")
    return link and link.rpartition("/")[2]


def read(url, token):
    with closing(Store.open(url)) as store, store.read() as connection:
        return read_link(connection, "confirm", token)


def connect(store):
    StoredTokens(store).save(MAILBOX, Client(SITE, "mail", "app", "secret"), Tokens(access_token="token"))


def test_links_sent_before_the_upgrade_still_work_and_their_key_is_no_longer_readable(postgres):
    plain = "f0" * 32
    sent = URLSafeSerializer(plain, "confirm", signer_kwargs={"digest_method": hashlib.sha256}).dumps(["7"])
    for url in ("sqlite:///old.db", postgres.new_database()):
        with closing(Store(url)) as store:
            with store.write() as connection:
                upgrade(connection, "0022")
                for name in ("link_key", "oidc_cookie_key"):
                    set_state(connection, name, plain)
            assert (read(url, sent), new_token(url)) == (["7"], sent)
            assert plain not in str(everything(store))
    assert plain.encode() not in Path("old.db").read_bytes()


def test_processes_that_start_at_once_make_one_private_key():
    def encrypted(_):
        with closing(Store("sqlite:///copilot.db")) as store, store.read() as connection:
            return encrypt(connection, "secret")

    with (
        ThreadPoolExecutor(8) as pool,
        closing(Store("sqlite:///copilot.db")) as store,
        store.read() as connection,
    ):
        assert {decrypt(connection, each) for each in pool.map(encrypted, range(8))} == {"secret"}
    assert Path("secret.key").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("wrong", [None, "", "another key, which is long enough too"])
def test_without_the_key_nothing_is_lost_and_the_message_says_what_to_do(wrong, monkeypatch, caplog):
    sent = new_token(OURS)
    with closing(Store.open(OURS)) as store:
        connect(store)
        right, before = KEY.read_text(), everything(store)
        KEY.unlink() if wrong is None else KEY.write_text(wrong)

        assert (new_token(OURS), "secret-key reset" in caplog.text) == (None, True)
        with pytest.raises(Unavailable, match="reply to our message"):
            read(OURS, sent)
        with pytest.raises(ChannelFailure, match=r"secret\.key") as failure:
            StoredTokens(store).access_token(MAILBOX)
        with pytest.raises(SecretLocked):
            connect(store)
        assert (failure.value.transient, everything(store), KEY.exists()) == (True, before, wrong is not None)

    monkeypatch.setenv("SUPPORT_COPILOT_SECRET_KEY", right)
    with closing(Store.open(OURS)) as store:
        assert (read(OURS, sent), StoredTokens(store).access_token(MAILBOX)) == (["7"], "token")


def test_a_lost_key_can_be_given_up():
    sent = new_token(OURS)
    with closing(Store.open(OURS)) as store:
        connect(store)
        assert "nothing was changed" in command("secret-key", "reset", "--yes").output
        KEY.unlink()
        command("secret-key", "reset", status=1)
        assert new_token(OURS) is None
        assert f"Connect {MAILBOX} again" in command("secret-key", "reset", "--yes").output
        connect(store)
    assert (read(OURS, sent), read(OURS, new_token(OURS))) == (None, ["7"])


def test_a_backup_has_no_key_and_restores_with_it_or_without():
    sent, elsewhere = new_token(OURS), "sqlite:///elsewhere/copilot.db"
    command("backup", "copy.gz")
    assert KEY.read_bytes().strip() not in gzip.decompress(Path("copy.gz").read_bytes())

    assert "secret.key" not in command("restore", "copy.gz", database_url=f"{OURS}.new").output
    assert read(f"{OURS}.new", sent) == ["7"]
    assert "secret.key" in command("restore", "copy.gz", database_url=elsewhere).output
    assert (read(elsewhere, sent), read(elsewhere, new_token(elsewhere))) == (None, ["7"])
    KEY.replace("elsewhere/secret.key")
    assert read(elsewhere, sent) == ["7"]
