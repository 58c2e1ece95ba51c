"""Connecting a mailbox: the settings that it needs, and a person's consent in a browser."""

import base64
import hashlib
import secrets
import threading
from collections.abc import Callable, Iterable
from datetime import date
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Empty, SimpleQueue
from urllib.parse import parse_qsl

from infra.errors import Invalid, Refused
from infra.settings import PREFIX
from producers.mail.oauth import Client, Provider, Tokens, consent_url, request_tokens
from producers.mail.settings import MailSettings, MailValues, Server

WAIT_MINUTES = 10


def settings_for(mailbox: str, provider: Provider, since: date) -> tuple[MailSettings, dict[str, str]]:
    """The whole settings, and the variables that must be added to reach them. What is set already stays."""
    given = MailValues.load()
    if given.imap_user and given.imap_user.lower() != mailbox.lower():
        raise Invalid(
            f"{PREFIX}IMAP_USER is {given.imap_user}. To change mailboxes, first remove the IMAP_ and SMTP_"
            " settings of the old one"
        )
    wanted = {
        "imap_url": provider.imap_url,
        "imap_user": mailbox,
        "imap_oauth": "true",
        "imap_since": since.isoformat(),
        "mail_from": mailbox,
        "mail_authserv_ids": provider.authserv_id,
    }
    is_relay = given.smtp_url and Server.at(given.smtp_url).security == "none"
    if not is_relay and (given.smtp_user or mailbox).lower() == mailbox.lower():
        wanted |= {"smtp_url": provider.smtp_url, "smtp_user": mailbox, "smtp_oauth": "true"}
    added = {name: value for name, value in wanted.items() if not getattr(given, name)}
    return MailSettings.load(**added), {f"{PREFIX}{name.upper()}": value for name, value in added.items()}


def ask_consent(
    provider: Provider, client: Client, mailbox: str, show: Callable[[str], None], pasted: Iterable[str]
) -> Tokens:
    """Runs the code flow with PKCE and a loopback redirect (RFC 8252). Raises Refused or ChannelFailure.

    A browser on another machine cannot reach us, so the address that it ends on may come from `pasted`.
    """
    state, verifier = secrets.token_urlsafe(24), secrets.token_urlsafe(64)
    challenge = base64.urlsafe_b64encode(hashlib.sha256(verifier.encode()).digest()).rstrip(b"=").decode()
    answers: SimpleQueue[dict[str, str]] = SimpleQueue()

    def take(address: str) -> bool:
        answer = dict(parse_qsl(address.strip().partition("?")[2].partition("#")[0]))
        if is_ours := answer.get("state") == state and bool({"code", "error"} & answer.keys()):
            answers.put(answer)
        return is_ours

    def read_pasted() -> None:
        for line in filter(str.strip, pasted):
            if take(line):
                return
            show("That is not the address that this sign-in ended on. Paste all of it, with its code.")

    with ThreadingHTTPServer(("127.0.0.1", 0), _redirect_handler(take)) as server:
        redirect = f"http://{provider.redirect_host}:{server.server_port}"
        request = {"redirect_uri": redirect, "state": state, "login_hint": mailbox}
        url = consent_url(
            provider, client.client_id, code_challenge=challenge, code_challenge_method="S256", **request
        )
        show(
            f"Open this page, and sign in to {mailbox}:\n\n{url}\n\nIf the browser is on another machine,"
            " it ends on a page that does not load. Paste that page's address here."
        )
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        threading.Thread(target=read_pasted, daemon=True).start()
        try:
            answer = answers.get(timeout=WAIT_MINUTES * 60)
        except Empty:
            raise Refused(f"nobody signed in within {WAIT_MINUTES} minutes") from None
        finally:
            server.shutdown()
    if "code" not in answer:
        raise Refused(f"the sign-in was refused: {answer.get('error_description', answer['error'])}")
    tokens = request_tokens(
        client,
        grant_type="authorization_code",
        code=answer["code"],
        code_verifier=verifier,
        redirect_uri=redirect,
    )
    if not tokens.refresh_token:
        raise Refused("the provider gave no refresh token; allow the app offline access, and try again")
    return tokens


def _redirect_handler(take: Callable[[str], bool]) -> type[BaseHTTPRequestHandler]:
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            taken = take(self.path)
            self.send_response(200 if taken else 404)
            self.send_header("content-type", "text/plain; charset=utf-8")
            self.end_headers()
            self.wfile.write(b"You can close this page. The terminal shows the result." if taken else b"")

        def log_message(self, format: str, *arguments: object) -> None:
            """The request line holds the code, so nothing is logged."""

    return Handler
