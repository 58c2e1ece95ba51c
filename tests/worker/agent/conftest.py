import pytest

from infra.settings import Settings
from worker.agent.models.llm import LlmModel


@pytest.fixture
def connect(llm):
    models = []

    def connect(provider, **settings):
        models.append(LlmModel(Settings(**{**llm.settings(provider), **settings})))
        return models[-1]

    yield connect
    for model in models:
        model.close()
