"""The mailbox, the outgoing server and the inbound hook."""

import re
import ssl
from dataclasses import dataclass
from datetime import date
from email.utils import parseaddr
from pathlib import Path
from typing import Literal, Self
from urllib.parse import unquote, urlsplit

from pydantic import Field, FilePath, SecretStr, ValidationInfo, field_validator, model_validator

from infra.settings import PREFIX, EnvSettings
from producers.channels import ChannelFailure

Security = Literal["tls", "starttls", "none"]

TIMEOUT_SECONDS = 60
_SCHEMES: dict[str, tuple[int, Security]] = {
    "imaps": (993, "tls"),
    "imap": (143, "starttls"),
    "smtps": (465, "tls"),
    "smtp": (587, "starttls"),
    "smtp+plain": (25, "none"),
}


@dataclass(frozen=True)
class Server:
    host: str
    port: int
    security: Security
    folder: str

    @classmethod
    def at(cls, url: str) -> Self:
        parts = urlsplit(url)
        port, security = _SCHEMES[parts.scheme]
        return cls(parts.hostname or "", parts.port or port, security, unquote(parts.path[1:]) or "INBOX")

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


class MailValues(EnvSettings):
    """Each setting checked by itself, for the command that fills in the missing ones."""

    imap_url: str | None = None
    imap_user: str | None = None
    imap_password: SecretStr | None = None
    imap_token_file: Path | None = None
    imap_oauth: bool = False
    imap_since: date | None = None
    imap_poll_seconds: float = Field(default=30, gt=0)

    smtp_url: str | None = None
    smtp_user: str | None = None
    smtp_password: SecretStr | None = None
    smtp_token_file: Path | None = None
    smtp_oauth: bool = False

    mail_from: str | None = None
    mail_client_secret: SecretStr | None = None
    mail_ca_file: FilePath | None = None
    mail_authserv_ids: str = ""
    mail_trusted_forwarders: str = ""
    mail_hook_secret: SecretStr | None = Field(default=None, min_length=16)
    # Apart from the mailbox's, because a sender can forge the header of a server that the mail never passed.
    mail_hook_authserv_ids: str = ""

    @field_validator("imap_url", "smtp_url")
    @classmethod
    def _a_server(cls, url: str | None, field: ValidationInfo) -> str | None:
        protocol = str(field.field_name).removesuffix("_url")
        schemes = [scheme for scheme in _SCHEMES if scheme.startswith(protocol)]
        if url and "@" in url.partition("//")[2].partition("/")[0]:
            raise ValueError(f"must not hold a user or password; set {PREFIX}{protocol.upper()}_USER")
        try:
            valid = not url or (urlsplit(url).scheme in schemes and Server.at(url).host.encode("idna"))
        except ValueError:
            valid = False
        if not valid:
            raise ValueError(f"must be {' or '.join(f'{scheme}://HOST[:PORT]' for scheme in schemes)}")
        return url

    @field_validator("mail_from")
    @classmethod
    def _an_address(cls, sender: str | None) -> str | None:
        address = parseaddr(sender or "")[1]
        if sender and not (sender.isprintable() and address.isascii() and "@" in address[1:-1]):
            raise ValueError("must be an address, such as: Acme Support <support@acme.example>")
        return sender

    @field_validator("mail_trusted_forwarders")
    @classmethod
    def _addresses_or_domains(cls, listed: str) -> str:
        if not all(re.fullmatch(r"[^@<>*]*@[\w.-]+", entry) for entry in names(listed)):
            raise ValueError("must list addresses or domains, such as: no-reply@forms.example, @acme.example")
        return listed.lower()


class MailSettings(MailValues):
    @model_validator(mode="after")
    def _complete(self) -> Self:
        imap, smtp = self.imap_url, self.smtp_url
        imap_secret = self.imap_password or self.imap_token_file or self.imap_oauth
        smtp_secret = self.smtp_password or self.smtp_token_file or self.smtp_oauth
        needs = [
            ("IMAP_URL", imap, "IMAP_USER", self.imap_user),
            ("IMAP_URL", imap, "IMAP_PASSWORD, _OAUTH or _TOKEN_FILE", imap_secret),
            ("IMAP_URL", imap, "IMAP_SINCE, the first day to import (YYYY-MM-DD)", self.imap_since),
            ("SMTP_URL", smtp, "MAIL_FROM", self.mail_from),
            ("SMTP_USER", self.smtp_user, "SMTP_PASSWORD, _OAUTH or _TOKEN_FILE", smtp_secret),
            ("SMTP_PASSWORD, _OAUTH or _TOKEN_FILE", smtp_secret, "SMTP_USER", self.smtp_user),
        ]
        for name, given, other_name, other in needs:
            if given and not other:
                raise ValueError(f"{PREFIX}{name} needs {PREFIX}{other_name}")
        if smtp and smtp_secret and Server.at(smtp).security == "none":
            raise ValueError(
                f"{PREFIX}SMTP_URL must be smtp:// or smtps://, or the password would be readable"
            )
        return self

    @property
    def own_address(self) -> str | None:
        return parseaddr(self.mail_from)[1].lower() if self.mail_from else None

    def tls(self) -> ssl.SSLContext:
        """Always verifies the certificate and the host name."""
        context = ssl.create_default_context()
        try:
            if self.mail_ca_file:
                context.load_verify_locations(self.mail_ca_file)
        except OSError:
            raise ChannelFailure(f"{PREFIX}MAIL_CA_FILE is not a readable PEM certificate.") from None
        return context


def names(listed: str) -> list[str]:
    return listed.replace(",", " ").split()


def read_token(path: Path) -> str:
    """Read for each connection, because another program renews it."""
    try:
        return path.read_text(errors="replace").strip()
    except OSError as error:
        raise ChannelFailure(f"Cannot read the OAuth token in {path}: {error.strerror}.") from None


def untrusted(server: Server, error: ssl.SSLCertVerificationError) -> ChannelFailure:
    return ChannelFailure(
        f"The certificate of {server} is not trusted: {error.verify_message.rstrip('.')}."
        f" For a private authority, set {PREFIX}MAIL_CA_FILE."
    )
