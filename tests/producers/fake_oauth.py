"""A sign-in service on loopback that is as strict as Google's and Microsoft's are said to be."""

import base64
import hashlib
import json
import re
import secrets
import subprocess
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlencode, urlsplit

import httpx2

from tests.producers.servers import web_server
from tests.support import cli

CLIENT_SECRET = "the-client-secret"


class SignInService:
    """Each refresh token works once. Mail servers ask `owner_of` whose an access token is."""

    def __init__(self):
        self.reset()

    def reset(self):
        self._codes, self._refresh_tokens, self._access_tokens = {}, {}, {}
        self.issued, self.requests = [], []
        self.rotates, self.is_down, self.signs_in_as, self.app_mailbox = True, False, None, None

    @contextmanager
    def running(self):
        with web_server(self._answer) as self.url:
            yield self

    def owner_of(self, access_token):
        return self._access_tokens.get(access_token)

    def expire_tokens(self):
        self._access_tokens.clear()

    def revoke(self):
        self.expire_tokens()
        self._refresh_tokens.clear()

    def grant(self, mailbox, *, refresh=True):
        tokens = {"access_token": f"access-{secrets.token_hex(8)}"}
        self._access_tokens[tokens["access_token"]] = mailbox
        if refresh:
            tokens["refresh_token"] = f"refresh-{secrets.token_hex(8)}"
            self._refresh_tokens[tokens["refresh_token"]] = mailbox
        self.issued += tokens.values()
        return {**tokens, "token_type": "Bearer", "expires_in": 3600}

    def connect(self, *arguments, paste=False, **settings):
        """Runs `mail connect` with a browser that consents. Returns its exit status and all its output."""
        urls = ["--authorize-url", f"{self.url}/authorize", "--token-url", f"{self.url}/token"]
        command = [*cli.COMMAND, "mail", "connect", *arguments, "--client-id", "app", *urls]
        environment = cli.environment(mail_client_secret=CLIENT_SECRET, **settings)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        with subprocess.Popen(command, env=environment, text=True, **pipes) as process:
            output = ""
            for line in process.stdout:
                output += line
                if re.match(rf"{self.url}/authorize\?", line):
                    back = httpx2.get(line.strip()).headers["location"]
                    if paste:
                        print(
                            back.replace("state=", "state=x"), back, sep="\n", file=process.stdin, flush=True
                        )
                    else:
                        httpx2.get(back).raise_for_status()
            return process.wait(), output

    def _answer(self, received):
        address, form = urlsplit(received.path), dict(parse_qsl(received.body.decode()))
        if address.path == "/authorize":
            asked, code = dict(parse_qsl(address.query)), secrets.token_hex(8)
            self.requests.append(asked)
            self._codes[code] = asked
            back = urlencode({"code": code, "state": asked["state"]})
            return 302, {"location": f"{asked['redirect_uri']}/?{back}"}, b""
        if address.path == "/introspect":
            owner = self.owner_of(form["token"])
            return _json(200, {"active": bool(owner), "email": owner or ""})
        self.requests.append(form)
        if self.is_down:
            return 503, {"retry-after": 30}, b""
        if form.get("client_secret") != CLIENT_SECRET:
            return _json(401, {"error": "invalid_client"})
        tokens = self._tokens_for(form)
        refusal = {"error": "invalid_grant", "error_description": f"{form.get('refresh_token')} is revoked"}
        return _json(200, tokens) if tokens else _json(400, refusal)

    def _tokens_for(self, form):
        if form["grant_type"] == "client_credentials":
            return form["scope"].endswith("/.default") and self.grant(self.app_mailbox, refresh=False)
        if form["grant_type"] == "refresh_token":
            take = self._refresh_tokens.pop if self.rotates else self._refresh_tokens.get
            mailbox = take(form["refresh_token"], None)
            return mailbox and self.grant(mailbox, refresh=self.rotates)
        asked = self._codes.pop(form["code"])
        proof = base64.urlsafe_b64encode(hashlib.sha256(form["code_verifier"].encode()).digest()).rstrip(b"=")
        is_same = (proof.decode(), form["redirect_uri"]) == (asked["code_challenge"], asked["redirect_uri"])
        is_offline = asked.get("access_type") == "offline" or "offline_access" in asked["scope"]
        return is_same and self.grant(self.signs_in_as or asked["login_hint"], refresh=is_offline)


def _json(status, answer):
    return status, {"content-type": "application/json"}, json.dumps(answer).encode()
