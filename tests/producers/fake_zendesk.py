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
ZENDESK_ITSELF = -1
_USERS = {
    CUSTOMER: {"id": CUSTOMER, "role": "end-user", "email": "ana@acme.example", "name": "Ana Ruiz"},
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
        self.ticket |= {"requester_id": CUSTOMER, "assignee_id": None, "group_id": 1}
        self.groups = [{"id": 1, "name": "Support"}, {"id": 2, "name": "Key Accounts"}]
        self.time = "2026-07-08T09:30:00Z"
        self.comments, self.tokens, self.requests = [], set(), []
        self.macros = []
        self.on_update = []
        """Each entry handles one update: it gets a function that applies it, and returns the response."""
        self.outage = None
        self._numbers = count(100)

    @property
    def notes(self):
        return [comment for comment in self.comments if comment["author_id"] == OUR_USER]

    def change(self, **fields):
        self.ticket |= {**fields, "updated_at": str(next(self._numbers))}

    def comment(self, body, author=CUSTOMER, public=True, via="email", address=None, flags=()):
        """Returns the event that announces it."""
        number = next(self._numbers)
        user = _USERS.get(author, {"role": "admin", "email": None})
        source = {"from": {"address": address or user["email"]} if via == "email" else {}, "rel": None}
        fields = {"author_id": author, "public": public, "body": body, "created_at": self.time}
        fields |= {"via": {"channel": via, "source": source}, "metadata": {"flags": flags} if flags else {}}
        self.comments.append({"id": number, **fields, "attachments": []})
        self.change()
        by = {"id": str(author), "is_staff": user["role"] != "end-user"}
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
            case "GET", "groups":
                return _json({"groups": self.groups, "meta": {"has_more": False}})
            case "GET", "incremental/tickets/cursor":
                return self._changes(parse_qs(url.query))
            case "GET", "search/export":
                return self._solved(parse_qs(url.query))
            case "GET", "macros":
                return _json({"macros": self.macros, "meta": {"has_more": False}})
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
        authors = {comment["author_id"] for comment in comments if query.get("include") == ["users"]}
        users = [_USERS[author] for author in authors & _USERS.keys()]
        meta = {"has_more": end < len(self.comments), "after_cursor": str(end)}
        return _json({"comments": comments, "users": users, "meta": meta})

    def _solved(self, query):
        """The first page holds a ticket that has been deleted since."""
        if query.get("filter[type]") != ["ticket"]:
            return _json({"error": "InvalidValue"}, 400)
        if "page[after]" not in query:
            meta = {"has_more": True, "after_cursor": "2"}
            return _json({"results": [{"id": 8, "status": "closed"}], "meta": meta})
        found = [self.ticket] if self.ticket.get("status") in ("solved", "closed") else []
        return _json({"results": found, "meta": {"has_more": False}})

    def _changes(self, query):
        if not {"cursor", "start_time"} & query.keys():
            return _json({"error": "InvalidValue"}, 400)
        stamp = self.ticket["updated_at"]
        if query.get("cursor") == [stamp]:
            return _json({"tickets": [], "after_cursor": None, "end_of_stream": True})
        tickets = [self.ticket | {"updated_at": self.time}]
        tickets.append({"id": 8, "status": "deleted", "updated_at": self.time})
        return _json({"tickets": tickets, "after_cursor": stamp, "end_of_stream": True})

    def _update(self, update):
        if "safe_update" in update and update["updated_stamp"] != self.ticket["updated_at"]:
            return _json({"error": "UpdateConflict"}, 409)
        filled_in = re.sub(r"\{\{.*?\}\}|\{%.*?%\}", "FILLED IN", update["comment"]["body"])
        self.comment(filled_in, OUR_USER, update["comment"].get("public", True), via="api")
        self.change(**{name: update[name] for name in ("tags", "priority", "group_id") if name in update})
        return _json({"ticket": self.ticket})


def _json(value, status=200):
    return status, {"content-type": "application/json"}, json.dumps(value).encode()
