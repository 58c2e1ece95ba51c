import gzip
import io
import json
import stat
from pathlib import Path

import pytest
from sqlalchemy import delete, func, insert, inspect, select, update
from sqlalchemy.exc import DBAPIError

from approvals.access.accounts import add_reviewer
from infra.backup.backup import write_backup
from infra.backup.backup_file import BadBackup
from infra.backup.restore import restore_backup
from infra.conversations.attachments import AttachedFile, keep_files
from infra.store import Store, tables
from infra.store.migrate import revision_of, revisions, upgrade
from infra.store.review_tables import audit_log
from producers.intake.accepting import park
from tests.support.copilot import NOW, order
from tests.support.replies import pause
from tests.support.stores import (
    BY_MAIL,
    QUESTION,
    add_reviewers_work,
    backup_of,
    command,
    everything,
    refund,
    unmigrated,
    url_of,
)

ODD = '退款 \u2028 "quoted" \\n 🙂\r\n'


@pytest.fixture
def new_url(request, tmp_path):
    def make(kind):
        if kind == "sqlite":
            return f"sqlite:///{tmp_path}/new/copilot.db"
        return request.getfixturevalue("postgres").new_database()

    return make


def busy(make_copilot, url=None):
    copilot = make_copilot(
        order("ORD-1"), order("ORD-2", "450.00"), order("ORD-3", "900.00"), database_url=url
    )
    refund(copilot, "ORD-1", arrival=BY_MAIL)
    copilot.send("Please refund ORD-2.", thread="held", subject=ODD, metadata={"big": 2**70, "none": None})
    copilot.settle(copilot.send("Please refund ORD-3.").approval_ids[0], approve=False)
    add_reviewers_work(copilot, "held", ODD)
    with copilot.store.write() as connection:
        keep_files(
            connection, "held", "T-3", [AttachedFile(ODD, bytes(range(256))), AttachedFile("empty", b"")]
        )
    copilot.store.wake = lambda queue: None
    copilot.store_ticket(QUESTION, ticket_id="waiting")
    return copilot


def test_a_store_moves_to_the_other_database_and_carries_on_to_the_refund(
    make_copilot, database_url, new_url
):
    target = "postgresql" if database_url.startswith("sqlite") else "sqlite"
    old, url = busy(make_copilot, database_url), new_url(target)
    command("backup", "copy.gz", database_url=database_url)
    command("migrate", database_url=url)
    assert "5 tickets, 2 approval records" in command("restore", "copy.gz", database_url=url).stdout

    new = make_copilot(database_url=url)
    pause(old.store, "restore")
    restored, original = everything(new.store), everything(old.store)
    assert dict(restored.pop("state")).keys() == dict(original.pop("state")).keys()
    assert restored == original
    new.drain()
    assert len(new.decisions("waiting")) == 1
    new.settle("APR-1")
    assert new.send("Yes", thread="held", ticket_id="after").refund.state == "requested"
    assert [event.data.refund_id for event in new.events("refund.requested")] == ["RF-1", "RF-2"]
    with pytest.raises(DBAPIError, match="append-only"), new.store.write() as connection:
        connection.execute(update(audit_log).values(actor="someone else"))


def test_a_backup_shows_one_moment_while_work_goes_on(make_copilot, database_url, new_url):
    copilot = busy(make_copilot, database_url)
    before = everything(copilot.store)

    class Interrupted(io.BytesIO):
        def write(self, data):
            if not self.tell():
                copilot.send("Please refund ORD-3.")
            return super().write(data)

    write_backup(copilot.store, output := Interrupted())
    assert everything(copilot.store) != before
    with unmigrated(new_url("sqlite")) as store:
        restore_backup(store, io.BytesIO(output.getvalue()))
        assert everything(store) == before


def test_ids_are_not_drawn_twice(make_copilot, tableless_url):
    old = make_copilot(order("ORD-1"))
    with old.store.write() as connection:
        park(connection, "queue", "since removed", "unreadable", NOW)
        connection.execute(delete(tables.parked))
    command("restore", "-", "--last-refund", "RF-120", input=backup_of(old.store), database_url=tableless_url)

    new = make_copilot(database_url=tableless_url)
    refund(new, "ORD-1")
    with new.store.write() as connection:
        park(connection, "queue", "new", "unreadable", NOW)
        assert connection.scalar(select(tables.parked.c.id)) == 2
    assert [row.refund_id for row in new.ledger()] == ["RF-121"]


def test_a_backup_of_an_older_schema_is_migrated(tableless_url):
    with unmigrated(f"sqlite:///{Path('old.db').absolute()}") as old:
        with old.write() as connection:
            upgrade(connection, revisions()[0])
            connection.execute(insert(tables.threads).values(id="T-1", context={}, answered_through=0))
        copy = backup_of(old)
        with old.read() as connection:
            assert revision_of(connection) == revisions()[0]

    command("migrate", database_url=tableless_url)
    with unmigrated(tableless_url) as store:
        restore_backup(store, io.BytesIO(copy))
        assert len(everything(store)["threads"]) == 1
        with store.read() as connection:
            assert revision_of(connection) == revisions()[-1]


def test_a_damaged_file_leaves_nothing_behind(make_copilot, tableless_url):
    whole = backup_of(busy(make_copilot).store)
    lines = gzip.decompress(whole).splitlines(keepends=True)
    row = max(index for index, line in enumerate(lines) if line.startswith(b'["'))
    newer = json.dumps({**json.loads(lines[0]), "revision": "9999"}).encode() + b"\n"
    files = [
        (b"", "not a file that `backup` wrote"),
        (b"SQLite format 3\x00", "not a file that `backup` wrote"),
        (whole[: len(whole) // 2], "cut short"),
        (whole[:-3], "cut short"),
        (whole[:-8] + bytes([whole[-8] ^ 1]) + whole[-7:], "damaged"),
        (whole[:1500] + bytes([whole[1500] ^ 16]) + whole[1501:], "damaged"),
        (whole + whole, "damaged"),
        (gzip.compress(b"".join(lines[:-1])), "cut short"),
        (gzip.compress(b"".join([*lines[:row], *lines[row + 1 :]])), "rows are missing"),
        (gzip.compress(b"".join([*lines[:row], lines[row], *lines[row:]])), "damaged"),
        (gzip.compress(b"".join([newer, *lines[1:]])), "newer release"),
    ]
    with unmigrated(tableless_url) as store:
        for content, cause in files:
            with pytest.raises(BadBackup, match=cause):
                restore_backup(store, io.BytesIO(content))
        with store.read() as connection:
            assert inspect(connection).get_table_names() == []


def test_restore_refuses_a_store_in_use(make_copilot, database_url):
    copy = backup_of(make_copilot(order()).store)
    store = Store.open(database_url)
    add_reviewer(store, "sam", "correct horse battery")
    before = everything(store)
    assert "not empty" in command("restore", "-", input=copy, database_url=database_url, status=1).stderr
    assert everything(store) == before
    store.close()


def test_the_file_is_private_and_replaces_only_a_backup(make_copilot):
    copilot = make_copilot(order())
    for _ in range(2):
        command("backup", "copy.gz", database_url=url_of(copilot))
    assert stat.S_IMODE(Path("copy.gz").stat().st_mode) == 0o600

    Path("notes.txt").write_text("mine")
    assert "not a backup" in command("backup", "notes.txt", database_url=url_of(copilot), status=1).stderr
    good = Path("copy.gz").read_bytes()
    assert "nothing to back up" in command("backup", "copy.gz", status=1).stderr
    assert Path("copy.gz").read_bytes() == good
    assert sorted(path.name for path in Path().iterdir()) == ["copy.gz", "notes.txt"]

    piped = command("backup", "-", database_url=url_of(copilot)).stdout_bytes
    assert "paused" not in command("restore", "-", input=piped, home="restored").stdout
    with unmigrated("sqlite:///restored/copilot.db") as store, store.read() as connection:
        assert connection.scalar(select(func.count()).select_from(tables.orders)) == 1
