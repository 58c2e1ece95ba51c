import pytest

from tests.support.example_api import ExampleApi


@pytest.fixture
def api():
    with ExampleApi() as server:
        yield server
