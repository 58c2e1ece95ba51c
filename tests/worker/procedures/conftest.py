from functools import partial

import pytest

from tests.support.example_api import ExampleApi
from tests.support.procedures import Desk


@pytest.fixture
def api():
    with ExampleApi() as server:
        yield server


@pytest.fixture
def make_desk(make_copilot, api):
    return partial(Desk, make_copilot, api)


@pytest.fixture
def desk(make_desk):
    return make_desk()
