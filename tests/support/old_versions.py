"""Opens what an earlier format version stored. Each is a folder in tests/fixtures."""

import gzip
import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

from tests.support.copilot import NOW
from tests.support.stores import command, everything
from worker.policy.folder import PolicyFolder

FIXTURES = Path(__file__).parents[1] / "fixtures"
SOURCES = ("the store", "its backup on SQLite", "its backup on PostgreSQL")
_NOT_OUR_ROWS = ("sqlite_", "alembic_", "search_index")


def copy_here(version):
    shutil.copytree(FIXTURES / version, Path.cwd(), dirs_exist_ok=True)
    Path("old.db").write_bytes(gzip.decompress(Path("copilot.db.gz").read_bytes()))


def open_whole(source, request):
    """A harness on the copied store or its backup, an hour later. No row may be missing."""
    before, url = _old_rows(), f"sqlite:///{Path.cwd()}/old.db"
    if source != "the store":
        on_postgres = source.endswith("PostgreSQL")
        url = request.getfixturevalue("postgres").new_database() if on_postgres else f"{url}.restored"
        command("restore", "store.backup", database_url=url)
    policy = PolicyFolder.load(Path.cwd() / "policy")
    make_copilot = request.getfixturevalue("make_copilot")
    copilot = make_copilot(database_url=url, policy=policy, now=NOW + timedelta(hours=1))
    after = everything(copilot.store)
    del before["state"]  # a restore pauses sending
    assert {name: len(after[name]) for name in before} == before
    return copilot


def rerun_cases():
    """What running the copied cases under their policy prints, and then comparing with the old run."""
    command("policy", "check", "policy")
    run = command("golden", "run", "golden-team", "--out", "new", policy="policy")
    return run.output, command("golden", "compare", "run", "new").output


def _old_rows():
    with closing(sqlite3.connect("old.db")) as old:
        names = old.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        counts = {name: old.execute(f"SELECT count(*) FROM {name}").fetchone()[0] for (name,) in names}
    return {name: count for name, count in counts.items() if not name.startswith(_NOT_OUR_ROWS)}
