import pytest

from tests.support.copilot import NOW
from tests.support.fake_stripe import KEY, FakeStripe
from worker.billing.stripe.api import StripeApi
from worker.billing.stripe.source import StripeOrders


@pytest.fixture(scope="package")
def running_stripe():
    with FakeStripe() as fake:
        yield fake


@pytest.fixture
def fake(running_stripe, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    running_stripe.reset(NOW.timestamp)
    return running_stripe


@pytest.fixture
def live(make_copilot, fake):
    return make_copilot(live_orders=StripeOrders(StripeApi(KEY, fake.url)))
