"""The Zendesk account, its OAuth client and its webhook."""

from typing import Self
from urllib.parse import urlsplit

from pydantic import Field, SecretStr, field_validator, model_validator

from infra.outbound import check_url
from infra.settings import PREFIX, EnvSettings

_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class ZendeskSettings(EnvSettings):
    zendesk_url: str | None = None
    zendesk_client_id: str | None = None
    zendesk_client_secret: SecretStr | None = None
    zendesk_webhook_secret: SecretStr | None = None
    zendesk_poll_seconds: float = Field(default=60, gt=0)
    zendesk_public_replies: bool = False
    zendesk_verified_via: str = ""
    """The ways into Zendesk on which the account proves a sender's address."""

    @field_validator("zendesk_verified_via")
    @classmethod
    def _known_ways(cls, text: str) -> str:
        if not _listed(text) <= {"email", "web", "api"}:
            raise ValueError("must list any of email, web and api")
        return text

    @property
    def verified_via(self) -> frozenset[str]:
        return _listed(self.zendesk_verified_via)

    @field_validator("zendesk_url")
    @classmethod
    def _an_account(cls, url: str | None) -> str | None:
        if url is None:
            return None
        parts = urlsplit(url)
        if "@" in parts.netloc or (parts.scheme != "https" and parts.hostname not in _LOOPBACK):
            raise ValueError("must be like https://acme.zendesk.com")
        check_url(url)
        return f"{parts.scheme}://{parts.netloc}"

    @model_validator(mode="after")
    def _complete(self) -> Self:
        needed = {
            "URL": self.zendesk_url,
            "CLIENT_ID": self.zendesk_client_id,
            "CLIENT_SECRET": self.zendesk_client_secret,
        }
        missing = [f"{PREFIX}ZENDESK_{name}" for name, value in needed.items() if not value]
        if missing and (any(needed.values()) or self.zendesk_webhook_secret):
            raise ValueError(f"Zendesk also needs {' and '.join(missing)}")
        return self


def _listed(text: str) -> frozenset[str]:
    return frozenset(text.lower().replace(",", " ").split())
