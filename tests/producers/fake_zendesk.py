"""A stand-in for Zendesk, built from its documented behaviour. It proves nothing about the real one."""

import base64
import hmac
import json
import re
from itertools import count
from urllib.parse import parse_qs, urlsplit

SIGNING_SECRET = "zendesk-signing-secret"
CLIENT_SECRET = "zendesk-client-secret"
CUSTOMER, COLLEAGUE, AGENT, OUR_USER = 11, 12, 21, 22
_USERS = {
    CUSTOMER: {"id": CUSTOMER, "role": "end-user", "email": "ana@acme.example"},
    COLLEAGUE: {"id": COLLEAGUE, "role": "end-user", "email": "bo@birch.example"},
    AGENT: {"id": AGENT, "role": "agent", "email": "sam@shop.example"},
    OUR_USER: {"id": OUR_USER, "role": "admin", "email": "copilot@shop.example"},
}


def signed(event, secret=SIGNING_SECRET):
    body, stamp = json.dumps(event).encode(), "2026-07-08T09:30:00Z"
    signature = base64.b64encode(hmac.digest(secret.encode(), stamp.encode() + body, "sha256")).decode()
    headers = {"x-zendesk-webhook-signature": signature, "x-zendesk-webhook-signature-timestamp": stamp}
    return {"content": body, "headers": headers}


class FakeZendesk:
    """Holds one ticket, number 7."""

    def __init__(self):
        self.ticket = {"id": 7, "subject": "Help", "priority": None, "tags": ["vip"], "updated_at": "0"}
        self.comments, self.tokens, self.requests = [], set(), []
        self.on_update = []
        """Each entry handles one update: it gets a function that applies it, and returns the response."""
        self.outage = None
        self._numbers = count(100)

    @property
    def notes(self):
        return [comment for comment in self.comments if comment["author_id"] == OUR_USER]

    def change(self, **fields):
        self.ticket |= {**fields, "updated_at": str(next(self._numbers))}

    def comment(self, body, author=CUSTOMER, public=True):
        """Returns the event that announces it."""
        number = next(self._numbers)
        fields = {"author_id": author, "public": public, "body": body, "created_at": "2026-07-08T09:30:00Z"}
        self.comments.append({"id": number, **fields, "attachments": []})
        self.change()
        by = {"id": str(author), "is_staff": _USERS[author]["role"] != "end-user"}
        return {
            "type": "zen:event-type:ticket.comment_added",
            "detail": {"id": "7", "requester_id": str(CUSTOMER), "description": self.comments[0]["body"]},
            "event": {"comment": {"id": str(number), "body": body, "is_public": public, "author": by}},
        }

    def __call__(self, request):
        self.requests.append(request)
        url = urlsplit(request.path)
        if self.outage:
            return self.outage
        if url.path == "/oauth/tokens":
            return self._grant(json.loads(request.body))
        if request.headers.get("authorization", "").removeprefix("Bearer ") not in self.tokens:
            return _json({}, 401)
        match request.method, url.path.removeprefix("/api/v2/"):
            case "GET", "users/me":
                return _json({"user": _USERS[OUR_USER]})
            case "GET", "tickets/7":
                return _json({"ticket": self.ticket})
            case "GET", "tickets/7/comments":
                return self._page(parse_qs(url.query))
            case "PUT", "tickets/7":
                handle = self.on_update.pop(0) if self.on_update else lambda apply: apply()
                return handle(lambda: self._update(json.loads(request.body)["ticket"]))
        return _json({}, 404)

    def _grant(self, grant):
        if (grant["grant_type"], grant["client_secret"]) != ("client_credentials", CLIENT_SECRET):
            return _json({"error": "invalid_client"}, 401)
        self.tokens.add(token := f"token-{next(self._numbers)}")
        return _json({"access_token": token, "token_type": "bearer"})

    def _page(self, query):
        start = int(query.get("page[after]", [0])[0])
        end = start + int(query["page[size]"][0])
        comments = self.comments[start:end]
        users = [_USERS[comment["author_id"]] for comment in comments if query.get("include") == ["users"]]
        meta = {"has_more": end < len(self.comments), "after_cursor": str(end)}
        return _json({"comments": comments, "users": users, "meta": meta})

    def _update(self, update):
        if "safe_update" in update and update["updated_stamp"] != self.ticket["updated_at"]:
            return _json({"error": "UpdateConflict"}, 409)
        filled_in = re.sub(r"\{\{.*?\}\}|\{%.*?%\}", "FILLED IN", update["comment"]["body"])
        self.comment(filled_in, OUR_USER, update["comment"].get("public", True))
        self.change(**{name: update[name] for name in ("tags", "priority") if name in update})
        return _json({"ticket": self.ticket})


def _json(value, status=200):
    return status, {"content-type": "application/json"}, json.dumps(value).encode()
