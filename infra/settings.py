"""Settings, from the environment or `.env`. A feature with settings of its own subclasses EnvSettings."""

from pathlib import Path
from typing import Any, Self

from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from infra.errors import Invalid
from infra.policy.files import policy_files

PREFIX = "SUPPORT_COPILOT_"
MEMORY_BROKER = "memory://"
SHORTEST_SECRET_KEY = 32


class SettingsInvalid(Invalid):
    """The message names the variable and what is wrong with it, never its value."""


class EnvSettings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix=PREFIX, env_file=".env", env_ignore_empty=True, extra="ignore", frozen=True
    )

    @classmethod
    def load(cls, **given: Any) -> Self:
        try:
            return cls(**given)
        except ValidationError as error:
            causes = [
                "".join(f"{PREFIX}{name}: ".upper() for name in problem["loc"][:1])
                + problem["msg"].removeprefix("Value error, ")
                for problem in error.errors()
            ]
            raise SettingsInvalid("; ".join(causes)) from None


class Settings(EnvSettings):
    home: Path = Path(".support-copilot")
    database_url: str | None = None
    broker_url: str = MEMORY_BROKER
    policy: Path | None = None
    api_token: SecretStr | None = None
    secret_key: SecretStr | None = None
    """Encrypts the secrets in the store. Without it, a file is made."""
    lease_seconds: float = Field(default=30, gt=0)
    retry_seconds: float = Field(default=2, ge=0)
    """The first wait after a failure that may pass. Each later wait is four times the last."""

    model: str = "builtin"
    model_base_url: str | None = None
    model_api_key: SecretStr | None = None
    model_timeout_seconds: float = Field(default=30, gt=0)
    model_max_tokens: int = Field(default=4096, gt=0)
    model_prose: bool = False
    model_daily_tokens: int | None = Field(default=None, gt=0)
    traces_url: str | None = Field(default=None, pattern=r"^https?://\S+$")
    encoder: str | None = None
    weights: Path | None = None

    orders_url: str | None = None
    orders_token: SecretStr | None = None
    orders_timeout_seconds: float = Field(default=10, gt=0)
    stripe_key: SecretStr | None = None
    stripe_url: str | None = Field(default=None, pattern=r"^https?://\S+$")
    stripe_pays: bool = False

    procedures_secret: SecretStr | None = None
    procedures_timeout_seconds: float = Field(default=10, gt=0, le=60)
    public_url: str | None = Field(default=None, pattern=r"^https?://[^\s/?#]+[^\s?#]*$")
    """Where customers reach this service, for the signed links in a reply."""
    ask_for_ratings: bool = True
    """With `public_url`, an answer ends with "Did this help?"."""

    @field_validator("procedures_secret")
    @classmethod
    def _signing_secret(cls, secret: SecretStr | None) -> SecretStr | None:
        if secret:
            from infra.outbound import check_signing_secret  # its HTTP client is slow to import

            check_signing_secret(secret.get_secret_value())
        return secret

    @field_validator("secret_key")
    @classmethod
    def _long_enough(cls, key: SecretStr | None) -> SecretStr | None:
        if key and len(key.get_secret_value().strip()) < SHORTEST_SECRET_KEY:
            raise ValueError(f"must be {SHORTEST_SECRET_KEY} or more random characters")
        return key

    @field_validator("database_url")
    @classmethod
    def _known_database(cls, url: str | None) -> str | None:
        if url and not url.startswith(
            ("sqlite:///", "postgresql://", "postgres://", "postgresql+psycopg://")
        ):
            raise ValueError("must start with postgresql:// or sqlite:///")
        return url

    @field_validator("broker_url")
    @classmethod
    def _known_broker(cls, url: str) -> str:
        if url != MEMORY_BROKER and not url.startswith(("redis://", "rediss://")):
            raise ValueError(f"must start with redis:// or rediss://, or be {MEMORY_BROKER}")
        return url

    @field_validator("model")
    @classmethod
    def _known_model(cls, model: str) -> str:
        provider, _, name = model.partition(":")
        if model != "builtin" and not (name and provider in ("openai", "anthropic", "compatible")):
            raise ValueError("must be builtin, openai:NAME, anthropic:NAME or compatible:NAME")
        return model

    @model_validator(mode="after")
    def _compatible_has_an_address(self) -> Self:
        if self.model.startswith("compatible:") and not self.model_base_url:
            raise ValueError(f"a compatible: model needs {PREFIX}MODEL_BASE_URL")
        return self

    @model_validator(mode="after")
    def _stripe_is_whole(self) -> Self:
        key = self.stripe_key.get_secret_value().strip() if self.stripe_key else None
        if key is not None and not (key.startswith(("rk_", "sk_")) and key.isascii() and key.isidentifier()):
            raise ValueError(f"{PREFIX}STRIPE_KEY must be a restricted key, which starts with rk_")
        if self.stripe_pays and not key:
            raise ValueError(f"{PREFIX}STRIPE_PAYS needs {PREFIX}STRIPE_KEY")
        if key and self.orders_url:
            raise ValueError(f"orders come from one place: unset {PREFIX}STRIPE_KEY or {PREFIX}ORDERS_URL")
        return self

    @property
    def store_url(self) -> str:
        return self.database_url or f"sqlite:///{self.home / 'copilot.db'}"

    @property
    def policy_folder(self) -> Path:
        """Where the team's policy is, or will be once `init` or an admin makes one."""
        return self.policy or Path("policy")

    @property
    def own_policy(self) -> Path | None:
        """None until there is one. A folder that is named must exist, so it always counts."""
        return self.policy or (self.policy_folder if policy_files(self.policy_folder) else None)

    @property
    def uses_redis(self) -> bool:
        return self.broker_url != MEMORY_BROKER
