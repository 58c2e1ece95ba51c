from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from urllib.parse import unquote_to_bytes

import pytest
from imapclient.exceptions import IMAPClientAbortError
from sqlalchemy import delete

from infra.store import tables
from infra.store.channel_trouble import read_trouble
from producers.checks import check_channels
from producers.mail import imap, poller
from producers.mail.poller import Poller
from producers.mail.settings import MailSettings
from tests.producers.servers import HOST, PASSWORD
from tests.producers.support import intake_client, mail, rows, stored_tickets

JULY_5 = datetime(2026, 7, 5, 12, tzinfo=UTC)


def poll(store):
    Poller(store, MailSettings.load()).poll()
    return [ticket.body.strip() for ticket in stored_tickets(store)]


def trouble(store):
    with store.read() as connection:
        return read_trouble(connection, store.now())


def test_three_days_off_give_three_tickets_and_old_mail_gives_none(store, mailbox):
    eve = datetime(2026, 6, 30, 23, 59, tzinfo=UTC)
    old = [{"msg": mail(f"old {n}"), "date": eve - timedelta(hours=6 * n)} for n in range(500)]
    mailbox.multiappend("INBOX", old)
    assert poll(store) == []

    for day in range(3):
        raw = mail(f"day {day}", date="Mon, 1 Jan 2001 00:00:00 +0000")
        mailbox.append("INBOX", raw, msg_time=JULY_5 + timedelta(days=day))

    assert poll(store) == poll(store) == ["day 0", "day 1", "day 2"]
    assert stored_tickets(store)[0].received_at == JULY_5


def test_mail_is_left_unread_and_mail_that_a_person_has_read_still_comes_in(store, mailbox):
    mailbox.append("INBOX", mail("unread"), msg_time=JULY_5)
    mailbox.append("INBOX", mail("read"), flags=["\\Seen"], msg_time=JULY_5)

    assert poll(store) == ["unread", "read"]
    mailbox.select_folder("INBOX", readonly=True)
    assert (mailbox.search("ALL"), mailbox.search("UNSEEN")) == ([1, 2], [1])


def test_workers_polling_at_once_import_each_mail_once_and_in_order(any_store, mailbox):
    mailbox.multiappend("INBOX", [{"msg": mail(f"mail {n}"), "date": JULY_5} for n in range(15)])

    with ThreadPoolExecutor() as pool:
        list(pool.map(poll, [any_store] * 3))

    assert poll(any_store) == [f"mail {n}" for n in range(15)]


def test_a_rebuilt_mailbox_loses_nothing_and_brings_no_erased_mail_back(store, mailbox, dovecot, configure):
    configure(imap_url=f"imaps://{HOST}:{dovecot.port}/Help%20desk")
    kept, erased = mail("kept"), mail("erased", sender="bo@birch.example")
    mailbox.create_folder("Help desk")
    mailbox.multiappend("Help desk", [{"msg": raw, "date": JULY_5} for raw in (kept, erased)])
    assert poll(store) == ["kept", "erased"]
    with store.write() as connection:
        connection.execute(
            delete(tables.tickets).where(tables.tickets.c.customer_email == "bo@birch.example")
        )

    mailbox.delete_folder("Help desk")
    mailbox.create_folder("Help desk")
    mailbox.multiappend("Help desk", [{"msg": raw, "date": JULY_5} for raw in (mail("new"), erased, kept)])

    assert poll(store) == ["kept", "new"]


def test_the_same_mail_by_imap_and_http_is_one_ticket(store, mailbox, configure):
    configure(mail_hook_secret="s" * 16)
    for raw in (mail("one\r\ntwo"), mail("no id", message_id=None, date="Sun, 5 Jul 2026 12:00:00 +0000")):
        mailbox.append("INBOX", b"Received: by imap.example\r\n" + raw, msg_time=JULY_5)
        posted = b"Received: by provider.example\n" + raw.replace(b"\r\n", b"\n")
        intake_client(store).post("/hooks/mail/mime", content=posted, auth=("", "s" * 16))

    assert poll(store) == ["one\ntwo", "no id"]


def test_mail_that_cannot_be_a_ticket_is_parked_and_blocks_nothing(store, mailbox, monkeypatch):
    monkeypatch.setattr(poller, "MAX_MAIL_BYTES", 300_000)
    garbage, too_long = b"\xff\xfe 100% not a mail\r\n", mail("word " * 50_000)
    for raw in (garbage, too_long, mail("word " * 70_000, subject="Huge"), mail("fine")):
        mailbox.append("INBOX", raw, msg_time=JULY_5)

    assert poll(store) == ["fine"]
    first, second, third = rows(store, tables.parked)
    assert [unquote_to_bytes(row.raw) for row in (first, second)] == [garbage, too_long]
    assert "200000 characters" in second.error
    assert (third.source, "Subject: Huge" in third.raw) == ("IMAP INBOX, UID 3", True)


def test_a_mail_that_breaks_every_fetch_is_passed_over_in_the_end(store, mailbox, monkeypatch):
    mailbox.multiappend("INBOX", [{"msg": mail(body), "date": JULY_5} for body in ("corrupt", "next")])
    read = imap.Mailbox.read

    def break_on_the_first(self, uid, section=""):
        if uid == 1:
            raise IMAPClientAbortError("BYE")
        return read(self, uid, section)

    monkeypatch.setattr(imap.Mailbox, "read", break_on_the_first)
    assert [poll(store) for _ in range(6)] == [[]] * 6
    assert "broke off" in trouble(store)["IMAP"]

    later = store.now() + timedelta(minutes=16)
    store.now = lambda: later
    assert poll(store) == ["next"]
    assert [row.source for row in rows(store, tables.parked)] == ["IMAP INBOX, UID 1"]
    assert trouble(store) == {}


def test_starttls_and_an_oauth_token_sign_in(store, mailbox, dovecot, configure, tmp_path):
    (tmp_path / "token").write_text(f"{PASSWORD}\n")
    configure(imap_url=f"imap://{HOST}:{dovecot.starttls_port}", imap_password=None, imap_token_file="token")
    mailbox.append("INBOX", mail("hello"), msg_time=JULY_5)

    assert check_channels() == [("IMAP", None)]
    assert poll(store) == ["hello"]


@pytest.mark.parametrize(
    ("change", "advice"),
    [
        ({"mail_ca_file": None}, "is not trusted"),
        ({"mail_ca_file": None, "imap_url": "imap://{host}:{starttls}"}, "is not trusted"),
        ({"imap_password": "wrong"}, "refused the sign-in"),
        ({"imap_url": "imaps://{host}:{port}/Nowhere"}, "cannot open the folder Nowhere"),
        ({"imap_token_file": "gone"}, "Cannot read the OAuth token"),
    ],
)
def test_a_mailbox_that_cannot_be_read_says_why(store, mailbox, dovecot, configure, change, advice):
    ports = {"host": HOST, "port": dovecot.port, "starttls": dovecot.starttls_port}
    configure(**{name: value and value.format(**ports) for name, value in change.items()})
    mailbox.append("INBOX", mail(), msg_time=JULY_5)

    assert poll(store) == []
    assert advice in trouble(store)["IMAP"]
    assert check_channels() == [("IMAP", trouble(store)["IMAP"])]
