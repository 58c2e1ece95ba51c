"""What Google and Microsoft ask of an OAuth client, and the request that gets a token from either."""

import json
from dataclasses import dataclass, field
from typing import Literal
from urllib.parse import quote, urlencode

from pydantic import BaseModel, Field, ValidationError

from infra import outbound
from producers.channels import ChannelFailure
from producers.mail.senders import MICROSOFT_AUTHSERV_ID

_LONGEST_CAUSE = 300
_PASSING_ERRORS = ("temporarily_unavailable", "server_error")


@dataclass(frozen=True)
class Provider:
    authorize_url: str
    token_url: str
    scope: str
    redirect_host: str
    consent_options: dict[str, str]
    imap_url: str
    smtp_url: str
    authserv_id: str


def provider(name: Literal["gmail", "microsoft"], tenant: str | None, *, app_only: bool) -> Provider:
    if name == "gmail":
        return Provider(
            authorize_url="https://accounts.google.com/o/oauth2/v2/auth",
            token_url="https://oauth2.googleapis.com/token",
            scope="https://mail.google.com/",
            redirect_host="127.0.0.1",
            # Without both, Google gives a refresh token only the first time.
            consent_options={"access_type": "offline", "prompt": "consent"},
            imap_url="imaps://imap.gmail.com/INBOX",
            smtp_url="smtps://smtp.gmail.com",
            authserv_id="mx.google.com",
        )
    authority = f"https://login.microsoftonline.com/{quote(tenant or 'organizations', safe='')}/oauth2/v2.0"
    as_user = "https://outlook.office.com/IMAP.AccessAsUser.All https://outlook.office.com/SMTP.Send"
    return Provider(
        authorize_url=f"{authority}/authorize",
        token_url=f"{authority}/token",
        scope="https://outlook.office365.com/.default" if app_only else f"{as_user} offline_access",
        redirect_host="localhost",  # Entra accepts any port with this name only
        consent_options={"prompt": "select_account"},
        imap_url="imaps://outlook.office365.com/INBOX",
        smtp_url="smtp://smtp.office365.com",
        authserv_id=MICROSOFT_AUTHSERV_ID,
    )


@dataclass(frozen=True)
class Client:
    """The app that the operator registered with the provider."""

    token_url: str
    scope: str
    client_id: str
    client_secret: str | None = field(repr=False)


class Tokens(BaseModel):
    access_token: str = Field(pattern=r"^[!-~]+$", repr=False)
    refresh_token: str | None = Field(default=None, repr=False)
    expires_in: int = Field(default=3600, ge=0, le=10**9)


def renew(client: Client, refresh_token: str | None) -> Tokens:
    """An app that signs in as itself has no refresh token. Raises ChannelFailure."""
    if refresh_token is None:
        return request_tokens(client, grant_type="client_credentials", scope=client.scope)
    return request_tokens(client, grant_type="refresh_token", refresh_token=refresh_token)


def request_tokens(client: Client, **grant: str) -> Tokens:
    """Raises ChannelFailure, whose message holds no secret."""
    form = {**grant, "client_id": client.client_id, "client_secret": client.client_secret or ""}
    try:
        answer = outbound.post_form(client.token_url, {name: value for name, value in form.items() if value})
    except outbound.SendFailed as failure:
        cause = f"Cannot get a token for the mailbox: {failure}."
        raise ChannelFailure(
            cause, transient=failure.fate != "permanent", retry_after=failure.retry_after
        ) from None
    try:
        return Tokens.model_validate_json(answer)
    except ValidationError:
        secrets = [form.get(name, "") for name in ("client_secret", "refresh_token", "code")]
        raise _refusal(answer, secrets) from None


def consent_url(provider: Provider, client_id: str, **request: str) -> str:
    query = {"response_type": "code", "client_id": client_id, "scope": provider.scope}
    return (
        f"{provider.authorize_url}?{urlencode(query | provider.consent_options | request, quote_via=quote)}"
    )


def _refusal(answer: bytes, secrets: list[str]) -> ChannelFailure:
    """Reads an error of RFC 6749, section 5.2."""
    try:
        said = json.loads(answer)
        error, description = str(said["error"]), str(said.get("error_description", ""))
    except (ValueError, LookupError, TypeError):
        return ChannelFailure("The sign-in service's answer holds no token.", transient=True)
    cause = " ".join(f"{error} {description}".split())
    for secret in filter(None, secrets):
        cause = cause.replace(secret, "[secret]")
    return ChannelFailure(
        f"The sign-in service refused the mailbox a token ({cause[:_LONGEST_CAUSE]})."
        " Run `support-copilot mail connect` again.",
        transient=error in _PASSING_ERRORS,
    )
