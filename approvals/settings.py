"""The reviewer service's own settings."""

from datetime import timedelta
from typing import Annotated, Self

from pydantic import Field, SecretStr, field_validator, model_validator

from infra.contracts import Priority
from infra.outbound import check_signing_secret, check_url
from infra.settings import PREFIX, EnvSettings

_Minutes = Annotated[float, Field(gt=0, le=366 * 24 * 60)]


class ReviewSettings(EnvSettings):
    deadline_p0_minutes: _Minutes = 60
    deadline_p1_minutes: _Minutes = 8 * 60
    deadline_p2_minutes: _Minutes = 24 * 60
    notify_url: SecretStr | None = None
    notify_secret: SecretStr | None = None
    notify_slack_url: SecretStr | None = None
    notify_weekly: bool = True
    inbox_url: str | None = None
    """Where reviewers reach the inbox, for the link in a notification."""

    @field_validator("notify_url", "notify_slack_url", "inbox_url")
    @classmethod
    def _web_address(cls, url: SecretStr | str | None) -> SecretStr | str | None:
        if url:
            check_url(url if isinstance(url, str) else url.get_secret_value())
        return url

    @field_validator("notify_secret")
    @classmethod
    def _signing_secret(cls, secret: SecretStr | None) -> SecretStr | None:
        if secret:
            check_signing_secret(secret.get_secret_value())
        return secret

    @model_validator(mode="after")
    def _webhook_is_signed(self) -> Self:
        if self.notify_url and not self.notify_secret:
            raise ValueError(f"{PREFIX}NOTIFY_URL needs {PREFIX}NOTIFY_SECRET, which signs each notification")
        return self

    def time_allowed(self, priority: Priority) -> timedelta:
        minutes = {
            "P0": self.deadline_p0_minutes,
            "P1": self.deadline_p1_minutes,
            "P2": self.deadline_p2_minutes,
        }
        return timedelta(minutes=minutes[priority])
