"""A person's consent in a browser: the code flow with PKCE and a loopback redirect (RFC 8252)."""

import base64
import hashlib
import secrets
import threading
from collections.abc import Callable, Iterable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Empty, SimpleQueue
from urllib.parse import parse_qsl

from infra.errors import Refused
from producers.mail.oauth import Client, Provider, Tokens, consent_url, request_tokens

WAIT_MINUTES = 10


def ask_consent(
    provider: Provider, client: Client, mailbox: str, show: Callable[[str], None], pasted: Iterable[str]
) -> Tokens:
    """Shows the page to open, and waits for the browser. Raises Refused or ChannelFailure.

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
