import pytest
from playwright.sync_api import expect, sync_playwright

from tests.approvals.receiver import receiver
from tests.approvals.web import TOKEN, signed_in, visitor
from tests.support.copilot import order
from tests.support.servers import find_program

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=find_program("chromium"), args=OFFLINE)
        expect.set_options(timeout=30_000)
        yield chromium
        chromium.close()


@pytest.fixture
def hold(make_copilot):
    """Makes a copilot whose APR-1, on the thread T-1, asks for USD 400.00."""

    def make(**options):
        copilot = make_copilot(order("ORD-88", "400.00"), **options)
        assert copilot.send("Please refund ORD-88.", subject="Broken on arrival").approval_ids == ["APR-1"]
        return copilot

    return make


@pytest.fixture
def copilot(hold):
    return hold()


@pytest.fixture
def inbox(copilot):
    with signed_in(copilot) as client:
        yield client


@pytest.fixture
def api(copilot):
    with visitor(copilot) as client:
        client.headers = {"authorization": f"Bearer {TOKEN}"}
        yield client


@pytest.fixture
def hook():
    with receiver() as server:
        yield server
