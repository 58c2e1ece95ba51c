import shutil

import pytest

from golden.release.gate import load_gate
from golden.running.assessment import Panel
from golden.running.runner import Setup, run_cases
from infra.store import system_clock
from tests.support.copilot import NOW


@pytest.fixture(scope="session")
def play(reader, sample_policy, tmp_path_factory):
    gate = load_gate("ci", tmp_path_factory.mktemp("no-team"))

    def run(*cases, panel=None, **setup):
        setup = Setup(**{"reader": reader, "policy": sample_policy, "now": NOW, **setup})
        return run_cases(cases, setup, panel or Panel(), gate)

    return run


@pytest.fixture
def desk(make_copilot, tmp_path, migrated_file):
    """A copilot on the store that the commands open, with its clock at the present."""
    home = tmp_path / ".support-copilot"
    home.mkdir(mode=0o700)
    url = f"sqlite:///{shutil.copy(migrated_file, home)}"

    def make(*orders, **options):
        now = system_clock()
        moved = [order.model_copy(update={"placed_at": order.placed_at + (now - NOW)}) for order in orders]
        return make_copilot(*moved, **{"now": now, "database_url": url, **options})

    return make
