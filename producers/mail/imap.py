"""A signed-in, read-only view of the mailbox. Nothing here can mark a mail as seen or delete it."""

import ssl
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta

from imapclient import IMAPClient
from imapclient.exceptions import IMAPClientAbortError, IMAPClientError, LoginError

from infra.settings import PREFIX
from producers.channels import ChannelFailure
from producers.mail.settings import TIMEOUT_SECONDS, MailSettings, Server, read_token, untrusted
from producers.mail.tokens import TokenSource, signed_in

_OAUTH_ADVICE = "Check that the mailbox allows IMAP, and that the connected account may open it."


@dataclass(frozen=True)
class Listing:
    arrived_at: datetime
    """By the server's clock, not the sender's."""
    size: int


@dataclass(frozen=True)
class Mailbox:
    client: IMAPClient
    validity: int
    """UIDs mean nothing once this changes."""

    def uids_after(self, last: int, since: date) -> list[int]:
        # SINCE compares days in the server's zone, and "n:*" matches the last mail even below n.
        found = self.client.search(["UID", f"{last + 1}:*", "SINCE", since - timedelta(days=1)])
        return sorted(uid for uid in found if uid > last)

    def listing(self, uid: int) -> Listing | None:
        """None if someone has removed the mail meanwhile."""
        found = self.client.fetch([uid], ["INTERNALDATE", "RFC822.SIZE"]).get(uid, {})
        if b"RFC822.SIZE" not in found:
            return None
        arrived_at = found.get(b"INTERNALDATE") or datetime.now(UTC)
        return Listing(arrived_at.astimezone(UTC), found[b"RFC822.SIZE"])

    def read(self, uid: int, section: str = "") -> bytes:
        found = self.client.fetch([uid], [f"BODY.PEEK[{section}]"]).get(uid, {})
        raw = found.get(f"BODY[{section}]".encode())
        if not isinstance(raw, bytes):
            raise IMAPClientError(f"it did not hand over the mail with UID {uid}")
        return raw


@contextmanager
def open_mailbox(settings: MailSettings, tokens: TokenSource) -> Iterator[Mailbox]:
    """Raises ChannelFailure, also for what fails while the mailbox is open."""
    server = Server.at(settings.imap_url or "")
    try:
        with ExitStack() as connections:

            def connect(token: str | None) -> IMAPClient:
                client = _connect(server, settings.tls(), connections)
                _sign_in(client, settings, token)
                return client

            user = settings.imap_user or ""
            client = signed_in(connect, LoginError, tokens, user) if settings.imap_oauth else connect(None)
            yield Mailbox(client, _examine(client, server, settings))
            with suppress(IMAPClientError, OSError):
                client.logout()
    except ssl.SSLCertVerificationError as error:
        raise untrusted(server, error) from None
    except LoginError:
        advice = (
            _OAUTH_ADVICE if settings.imap_oauth else f"Check {PREFIX}IMAP_USER and its password or token."
        )
        raise ChannelFailure(f"{server} refused the sign-in. {advice}") from None
    except (IMAPClientError, OSError) as error:
        # A protocol error may quote a mail, and this message is logged.
        detail = error if isinstance(error, OSError) else "it broke off, or refused a command"
        raise ChannelFailure(f"Cannot read mail from {server} ({detail}). Check {PREFIX}IMAP_URL.") from None


def _connect(server: Server, tls: ssl.SSLContext, connections: ExitStack) -> IMAPClient:
    client = IMAPClient(
        server.host, server.port, ssl=server.security == "tls", ssl_context=tls, timeout=TIMEOUT_SECONDS
    )
    connections.callback(_hang_up, client)
    client.normalise_times = False
    if server.security == "starttls":
        client.starttls(tls)
    return client


def _hang_up(client: IMAPClient) -> None:
    with suppress(IMAPClientError, OSError):
        client.shutdown()


def _sign_in(client: IMAPClient, settings: MailSettings, token: str | None) -> None:
    user = settings.imap_user or ""
    password = settings.imap_password.get_secret_value() if settings.imap_password else ""
    if token:
        client.oauth2_login(user, token)
    elif settings.imap_token_file:
        client.oauth2_login(user, read_token(settings.imap_token_file))
    elif (user + password).isascii():
        client.login(user, password)
    else:
        client.plain_login(user, password)


def _examine(client: IMAPClient, server: Server, settings: MailSettings) -> int:
    try:
        return int(client.select_folder(server.folder, readonly=True)[b"UIDVALIDITY"])
    except IMAPClientAbortError:
        raise
    except IMAPClientError:
        cause = f"{server} cannot open the folder {server.folder}. Check the end of {PREFIX}IMAP_URL."
        # Microsoft 365 accepts a token for any mailbox, and refuses only here.
        raise ChannelFailure(f"{cause} {_OAUTH_ADVICE}" if settings.imap_oauth else cause) from None
