import pytest

from tests.support.copilot import NOW
from tests.support.fake_stripe import FakeStripe


@pytest.fixture(scope="package")
def running_stripe():
    with FakeStripe() as fake:
        yield fake


@pytest.fixture
def fake(running_stripe, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    running_stripe.reset(NOW.timestamp)
    return running_stripe
