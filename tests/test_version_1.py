"""What release 0.1.0 stored still opens and works. That release wrote tests/fixtures/v1: never remake it."""

import gzip
import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta
from decimal import Decimal
from pathlib import Path

import pytest

from approvals.access.sessions import find_session, sign_in
from infra.store.deliveries import act, list_replies
from tests.support.copilot import NOW
from tests.support.stores import command, everything
from worker.policy.folder import PolicyFolder

FIXTURES = Path(__file__).parent / "fixtures" / "v1"


@pytest.fixture(autouse=True)
def _copies(tmp_path):
    shutil.copytree(FIXTURES, tmp_path, dirs_exist_ok=True)
    (tmp_path / "old.db").write_bytes(gzip.decompress((FIXTURES / "copilot.db.gz").read_bytes()))


def old_rows():
    with closing(sqlite3.connect("old.db")) as old:
        names = old.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        counts = {name: old.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for (name,) in names}
    return {name: count for name, count in counts.items() if not name.startswith(("sqlite_", "alembic_"))}


@pytest.mark.parametrize("source", ["the store", "its backup on SQLite", "its backup on PostgreSQL"])
def test_stored_work_opens_whole_and_carries_on(source, make_copilot, request, tmp_path):
    before, url = old_rows(), f"sqlite:///{tmp_path}/old.db"
    if source != "the store":
        on_postgres = source.endswith("PostgreSQL")
        url = request.getfixturevalue("postgres").new_database() if on_postgres else f"{url}.restored"
        command("restore", "store.backup", database_url=url)
    policy = PolicyFolder.load(tmp_path / "policy")
    copilot = make_copilot(database_url=url, policy=policy, now=NOW + timedelta(hours=1))
    after = everything(copilot.store)
    del before["state"]  # a restore pauses sending
    assert {name: len(after[name]) for name in before} == before

    for thread, sender, words, state, amount in (
        ("quoted", "bo@birch.example", "Yes, go ahead.", "requested", 150),
        ("settled", "cam@cedar.example", "Yes", "requested", 300),
        ("waiting", "dev@dune.example", "ORD-5", "quoted", 120),
    ):
        refund = copilot.send(words, thread=thread, email=sender).refund
        assert (refund.state, refund.amount) == (state, Decimal(amount))
    assert "USD 400.00" in copilot.settle("APR-1", reviewer="Sam").reply
    assert "new password" in copilot.settle("APR-3", reply="Please set a new password.").reply
    assert copilot.records("pending") == []

    act(copilot.store, "RPL-1", "mark-sent", "Sam")
    with copilot.store.read() as connection:
        assert "business days" in list_replies(connection, ["sent"])[0].reply
    token = sign_in(copilot.store, "sam", "correct horse battery", "127.0.0.1")
    assert find_session(copilot.store, token).account.role == "admin"


def test_the_captured_case_runs_under_the_old_policy_and_compares_with_the_old_run(reader):
    command("policy", "check", "policy")
    assert (
        "1 of 1 case passed"
        in command("golden", "run", "golden-team", "--out", "new", policy="policy").output
    )
    assert "Regressed: none" in command("golden", "compare", "run", "new").output
