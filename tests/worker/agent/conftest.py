import pytest

from infra.settings import Settings
from tests.support.fake_llm import FakeLlm
from worker.agent.models.llm import LlmModel


@pytest.fixture(autouse=True)
def _away_from_the_users_keys(monkeypatch):
    for name in ("OPENAI_API_KEY", "ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def llm():
    with FakeLlm() as server:
        yield server


@pytest.fixture
def connect(llm):
    models = []

    def connect(provider, **settings):
        models.append(LlmModel(Settings(**{**llm.settings(provider), **settings})))
        return models[-1]

    yield connect
    for model in models:
        model.close()
