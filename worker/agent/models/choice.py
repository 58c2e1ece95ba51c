"""Picks the model that the settings name."""

from infra.settings import Settings
from worker.agent.models.base import Model
from worker.agent.models.builtin import BuiltinModel


def choose_model(settings: Settings) -> Model:
    if settings.model == "builtin":
        return BuiltinModel()
    # The provider libraries are large, and the built-in model needs none of them.
    from worker.agent.models.llm import LlmModel

    return LlmModel(settings)
