import pytest


@pytest.fixture
def copilot(make_copilot):
    return make_copilot()
