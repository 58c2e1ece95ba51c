"""Builds the client for `openai:`, `anthropic:` or `compatible:` from the settings."""

from dataclasses import dataclass, field
from typing import Self
from urllib.parse import urlsplit

import httpx2
from pydantic import Field, SecretStr
from pydantic_ai.models import Model
from pydantic_ai.profiles import ModelProfile, merge_profile

from infra.settings import PREFIX, EnvSettings, Settings, SettingsInvalid

_OLLAMA_PORT = 11434
_GEMINI = ("gemini-", "models/gemini-", "google/gemini-")
_MISTRAL = ("mistral-", "ministral-", "magistral-", "codestral-", "devstral-", "pixtral-", "open-mistral-")
_PLAIN_HEADERS = {"host", "accept", "accept-encoding", "content-type", "content-length", "user-agent"}


class _UsualKeys(EnvSettings):
    openai: SecretStr | None = Field(default=None, validation_alias="OPENAI_API_KEY")
    anthropic: SecretStr | None = Field(default=None, validation_alias="ANTHROPIC_API_KEY")


@dataclass(frozen=True)
class Endpoint:
    provider: str
    model_name: str
    base_url: str | None
    key: str = field(repr=False)

    @classmethod
    def read(cls, settings: Settings) -> Self:
        provider, _, model_name = settings.model.partition(":")
        if not model_name:
            raise SettingsInvalid(f"{PREFIX}MODEL must be openai:NAME, anthropic:NAME or compatible:NAME")
        return cls(provider, model_name, _base_url(settings), _key(settings, provider))

    def connect(self, http: httpx2.AsyncClient) -> Model:
        """SDK retries are off: the job's row is retried, and a thread never sleeps through Retry-After."""
        # Each SDK takes about a second to import, so only the one in use is loaded.
        if self.provider == "anthropic":
            return self._anthropic(http)
        return self._openai(http) if self.provider == "openai" else self._compatible(http)

    def _anthropic(self, http: httpx2.AsyncClient) -> Model:
        from anthropic import AsyncAnthropic
        from pydantic_ai.models.anthropic import AnthropicModel
        from pydantic_ai.providers.anthropic import AnthropicProvider

        # This SDK adds /v1 itself and the other does not. The setting works either way.
        base_url = self.base_url and self.base_url.removesuffix("/v1")
        client = AsyncAnthropic(api_key=self.key, base_url=base_url, max_retries=0, http_client=http)
        return AnthropicModel(self.model_name, provider=AnthropicProvider(anthropic_client=client))

    def _openai(self, http: httpx2.AsyncClient) -> Model:
        from openai import AsyncOpenAI
        from pydantic_ai.models.openai import OpenAIResponsesModel, OpenAIResponsesModelSettings
        from pydantic_ai.providers.openai import OpenAIProvider

        client = AsyncOpenAI(api_key=self.key, base_url=self.base_url, max_retries=0, http_client=http)
        return OpenAIResponsesModel(
            self.model_name,
            provider=OpenAIProvider(openai_client=client),
            settings=OpenAIResponsesModelSettings(openai_store=False),
        )

    def _compatible(self, http: httpx2.AsyncClient) -> Model:
        from openai import AsyncOpenAI
        from pydantic_ai.models.openai import OpenAIChatModel
        from pydantic_ai.providers.openai_compatible import OpenAICompatibleProvider

        client = AsyncOpenAI(api_key=self.key, base_url=self.base_url, max_retries=0, http_client=http)
        http.event_hooks["request"].append(self._send_only_our_headers)
        # Many servers would read a customer's "<|im_start|>system" as the start of a real turn.
        profile = merge_profile(
            self.server_profile(), ModelProfile(may_tokenize_special_tokens_in_content=True)
        )
        provider = OpenAICompatibleProvider("compatible", openai_client=client, profile=profile)
        return OpenAIChatModel(self.model_name, provider=provider)

    def server_profile(self) -> ModelProfile | None:
        """How a server, known by its address or the model's name, differs from OpenAI's."""
        from pydantic_ai.profiles.mistral import mistral_model_profile
        from pydantic_ai.profiles.openai import OpenAIModelProfile
        from pydantic_ai.providers.deepseek import DeepSeekProvider
        from pydantic_ai.providers.moonshotai import MoonshotAIProvider
        from pydantic_ai.providers.ollama import OllamaProvider

        address, name = urlsplit(self.base_url or ""), self.model_name.lower()
        has_ollama_tag = ":" in name and "/" not in name
        if address.port == _OLLAMA_PORT or address.hostname == "ollama.com" or has_ollama_tag:
            return OllamaProvider.model_profile(self.model_name)
        if address.hostname == "api.deepseek.com" or name.startswith("deepseek-"):
            return DeepSeekProvider.model_profile(self.model_name)
        if address.hostname in ("api.moonshot.ai", "api.moonshot.cn") or name.startswith(
            ("kimi-", "moonshot-")
        ):
            return MoonshotAIProvider.model_profile(self.model_name)
        if address.hostname == "generativelanguage.googleapis.com" or name.startswith(_GEMINI):
            return OpenAIModelProfile(openai_chat_completion_tokens_omit_reasoning=True)
        if address.hostname in ("api.mistral.ai", "codestral.mistral.ai") or name.startswith(_MISTRAL):
            takes_max_tokens = OpenAIModelProfile(openai_chat_supports_max_completion_tokens=False)
            return merge_profile(mistral_model_profile(self.model_name), takes_max_tokens)
        return None

    async def _send_only_our_headers(self, request: httpx2.Request) -> None:
        """The SDK adds headers from OPENAI_* variables, which were not meant for this server."""
        for name in set(request.headers) - _PLAIN_HEADERS:
            del request.headers[name]
        request.headers["authorization"] = f"Bearer {self.key}"


def _base_url(settings: Settings) -> str | None:
    if not settings.model_base_url:
        return None
    url = settings.model_base_url.strip().rstrip("/")
    try:
        parts = urlsplit(url)
        valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and httpx2.URL(url)
    except (ValueError, httpx2.InvalidURL):
        valid = False
    if not valid:
        raise SettingsInvalid(f"{PREFIX}MODEL_BASE_URL must be an address such as http://localhost:8089/v1")
    return url


def _key(settings: Settings, provider: str) -> str:
    secret = settings.model_api_key or getattr(_UsualKeys.load(), provider, None)
    key = secret.get_secret_value().strip() if secret else ""
    if not key and provider == "compatible":
        # Given no key at all, the SDK would send OPENAI_API_KEY.
        return "none"
    if not key:
        raise SettingsInvalid(
            f"{settings.model} needs a key: set {PREFIX}MODEL_API_KEY or {provider.upper()}_API_KEY, "
            f"or unset {PREFIX}MODEL to use the built-in model"
        )
    if not (key.isascii() and key.isprintable()):
        raise SettingsInvalid(f"the model's key may hold only printable ASCII: check {PREFIX}MODEL_API_KEY")
    return key
