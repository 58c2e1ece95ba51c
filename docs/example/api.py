"""The API behind the two example procedures. It keeps two accounts in memory.

SUPPORT_COPILOT_PROCEDURES_SECRET=whsec_… python docs/example/api.py [--port 8100]
"""

import argparse
import json
import os
import threading
from datetime import UTC, date, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import parse_qs, urlsplit

from standardwebhooks import Webhook, WebhookVerificationError

MOST_BYTES = 10_000
Answer = tuple[int, dict[str, Any]]


class ExampleApi(ThreadingHTTPServer):
    def __init__(self, secret: str, host: str = "127.0.0.1", port: int = 8100) -> None:
        super().__init__((host, port), Handler)
        self.webhook = Webhook(secret)
        self.lock = threading.Lock()
        soon = str(datetime.now(UTC).date() + timedelta(days=3))
        self.accounts: dict[str, dict[str, Any]] = {
            "ana@acme.example": {
                "status": "trialing",
                "trial_end": soon,
                "usage": {"calls": 420, "limit": 1000},
            },
            "ben@birch.example": {"status": "active", "usage": {"calls": 8150, "limit": 50000}},
        }
        # In a real API, save the answer in the transaction that makes the change.
        self.answered: dict[str, Answer] = {}

    def account(self, email: str) -> Answer:
        return (200, self.accounts[email]) if email in self.accounts else (404, {"error": "no such account"})

    def extend_trial(self, action: dict[str, Any]) -> Answer:
        """A call that was not answered comes again with the same id. It must change nothing more."""
        with self.lock:
            if action["action_id"] not in self.answered:
                self.answered[action["action_id"]] = self._extend(action)
            return self.answered[action["action_id"]]

    def _extend(self, action: dict[str, Any]) -> Answer:
        account = self.accounts.get(action["customer_email"])
        if not account or account["status"] != "trialing":
            return 409, {"error": "not on a trial"}
        end = date.fromisoformat(account["trial_end"]) + timedelta(days=action["arguments"]["days"])
        account["trial_end"] = str(end)
        return 200, {"trial_end": str(end)}


class Handler(BaseHTTPRequestHandler):
    server: ExampleApi

    def do_GET(self) -> None:
        url = urlsplit(self.path)
        if self.admits("/account", signed=url.query.encode()):
            self.answer(*self.server.account(parse_qs(url.query).get("customer_email", [""])[0]))

    def do_POST(self) -> None:
        length = self.headers.get("content-length", "")
        body = self.rfile.read(min(int(length), MOST_BYTES) if length.isdecimal() else 0)
        if self.admits("/extend-trial", signed=body):
            self.answer(*self.server.extend_trial(json.loads(body)))

    def admits(self, path: str, signed: bytes) -> bool:
        try:
            self.server.webhook.verify(signed, dict(self.headers), json_parse=False)
        except (WebhookVerificationError, ValueError):
            self.answer(401, {"error": "the signature is wrong"})
            return False
        if urlsplit(self.path).path != path:
            self.answer(404, {"error": "no such route"})
            return False
        return True

    def answer(self, status: int, content: dict[str, Any]) -> None:
        body = json.dumps(content).encode()
        self.send_response(status)
        self.send_header("content-type", "application/json")
        self.send_header("content-length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--host", default="127.0.0.1")
    options.add_argument("--port", type=int, default=8100)
    given = options.parse_args()
    if not (key := os.environ.get("SUPPORT_COPILOT_PROCEDURES_SECRET")):
        options.error("set SUPPORT_COPILOT_PROCEDURES_SECRET")
    with ExampleApi(key, given.host, given.port) as api:
        print(f"Listening on http://{given.host}:{api.server_port}", flush=True)
        api.serve_forever()
