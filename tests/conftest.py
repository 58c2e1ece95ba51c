import gc
import logging
import os
import shutil
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings
from typer.testing import CliRunner

from golden.running.scratch import ScratchStore
from infra.store import Store
from support_copilot.cli import app
from tests.support.copilot import NOW, Copilot
from tests.support.fake_llm import FakeLlm
from tests.support.seeding import repeat_by_seed
from tests.support.servers import PostgresServer, RedisServer, missing
from tests.support.shortcuts import take_shortcuts
from worker.agent.models.builtin import BuiltinModel
from worker.policy.folder import PolicyFolder
from worker.understanding.reader import load_reader

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
repeat_by_seed()
gc.set_threshold(50_000)  # as the command sets it
take_shortcuts()

_USERS_SETTINGS = ("SUPPORT_COPILOT_", "OPENAI_", "ANTHROPIC_")


@pytest.fixture(autouse=True)
def _away_from_the_users_data(monkeypatch, tmp_path):
    for name in [
        name for name in os.environ if name.startswith(("SUPPORT_COPILOT_", "OPENAI_", "ANTHROPIC_"))
    ]:
        monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def reader():
    loaded = load_reader()
    if loaded.classifier.degraded:
        missing("the sentence encoder (its download failed)")
    return loaded


@pytest.fixture(scope="session")
def sample_policy():
    return PolicyFolder.load(None)


@pytest.fixture(scope="session")
def scratch():
    with ScratchStore() as store:
        yield store


@pytest.fixture
def make_copilot(reader, sample_policy, scratch):
    unused = [scratch]
    with ExitStack() as stack:

        def make(*orders, **options):
            if not options.get("database_url"):
                options["store"] = (unused.pop() if unused else stack.enter_context(ScratchStore())).emptied()
            defaults = {"model": BuiltinModel(), "reader": reader, "policy": sample_policy, "now": NOW}
            copilot = stack.enter_context(Copilot(**{**defaults, **options}))
            copilot.add_orders(orders)
            return copilot

        yield make


@pytest.fixture
def llm():
    with FakeLlm() as server:
        yield server


@pytest.fixture(scope="session")
def postgres():
    with PostgresServer() as server:
        yield server


@pytest.fixture
def redis_server():
    with RedisServer() as server:
        yield server


@pytest.fixture(scope="session")
def migrated_file(tmp_path_factory):
    """Copying a database is much quicker than migrating one."""
    file = tmp_path_factory.mktemp("migrated") / "copilot.db"
    Store.open(f"sqlite:///{file}").close()
    return file


@pytest.fixture(scope="session")
def migrated_postgres(postgres):
    url = postgres.new_database()
    Store.open(url).close()
    return url


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path, migrated_file):
    if request.param == "sqlite":
        return f"sqlite:///{shutil.copy(migrated_file, tmp_path)}"
    return request.getfixturevalue("postgres").new_database(request.getfixturevalue("migrated_postgres"))


@pytest.fixture(params=["sqlite", "postgresql"])
def tableless_url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/copilot.db"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def store(tmp_path, migrated_file):
    opened = Store.open(f"sqlite:///{shutil.copy(migrated_file, tmp_path / 'store.db')}")
    yield opened
    opened.close()


@pytest.fixture
def cli(reader):
    """Runs a command in this process, and returns all that it printed."""
    root = logging.getLogger()
    handlers, level = root.handlers[:], root.level

    def invoke(*arguments, status=0, input=None):
        result = CliRunner().invoke(app, list(map(str, arguments)), input=input, catch_exceptions=False)
        root.handlers[:], root.level = handlers, level
        logging.getLogger("worker.triage").setLevel(logging.NOTSET)
        assert result.exit_code == status, result.output
        return result.output

    return invoke
