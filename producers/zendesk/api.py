"""The few Zendesk calls that we make, signed in with OAuth client credentials."""

import json
from collections.abc import Iterator
from datetime import datetime
from typing import TypeVar
from urllib.parse import urlencode

from pydantic import BaseModel, ValidationError

from infra import outbound
from infra.settings import PREFIX
from producers.channels import ChannelFailure, FateUnknown
from producers.zendesk.conversation import Comment, Conversation, User, ZendeskTicket
from producers.zendesk.settings import ZendeskSettings

_PAGE_SIZE = 25  # a page of the longest comments must fit the limit on an answer
_MOST_PAGES = 5000 // _PAGE_SIZE + 1
_UNAUTHORIZED, _NOT_FOUND, _COLLISION = 401, 404, 409


class NotInZendesk(ChannelFailure):
    pass


class _Token(BaseModel):
    access_token: str


class _OneTicket(BaseModel):
    ticket: ZendeskTicket


class _OneUser(BaseModel):
    user: User


class _Paging(BaseModel):
    has_more: bool = False
    after_cursor: str | None = None


class _CommentPage(BaseModel):
    comments: list[Comment]
    users: list[User] = []
    meta: _Paging = _Paging()


class Group(BaseModel):
    id: int
    name: str
    deleted: bool = False


class _GroupPage(BaseModel):
    groups: list[Group]
    meta: _Paging = _Paging()


class _Numbered(BaseModel):
    id: int
    status: str | None = None


class _FoundPage(BaseModel):
    results: list[_Numbered]
    meta: _Paging = _Paging()


class _MacroAction(BaseModel):
    field: str
    value: object = None


class Macro(BaseModel):
    title: str
    active: bool = True
    restriction: dict[str, object] | None = None
    actions: list[_MacroAction] = []


class _MacroPage(BaseModel):
    macros: list[Macro]
    meta: _Paging = _Paging()


class ChangedTicket(BaseModel):
    id: int
    status: str | None = None
    updated_at: datetime


class Changes(BaseModel):
    tickets: list[ChangedTicket]
    after_cursor: str | None = None
    end_of_stream: bool


_Page = TypeVar("_Page", _CommentPage, _GroupPage, _MacroPage)
_Answer = TypeVar("_Answer", bound=BaseModel)


class ZendeskApi:
    """Every call raises ChannelFailure."""

    def __init__(self, settings: ZendeskSettings, timeout: float = outbound.TIMEOUT_SECONDS) -> None:
        self._settings = settings
        self._timeout = timeout
        self._token: str | None = None

    def me(self) -> User:
        return self._get("users/me", _OneUser).user

    def conversation(self, ticket_id: int) -> Conversation:
        # The ticket comes first, so that its stamp is no newer than the comments that we go by.
        ticket = self._get(f"tickets/{ticket_id}", _OneTicket).ticket
        comments: list[Comment] = []
        authors: dict[int | None, User] = {}
        for page in self._pages(f"tickets/{ticket_id}/comments", _CommentPage, include="users"):
            comments += page.comments
            authors |= {user.id: user for user in page.users if (user.id or 0) > 0}
        # A negative author is Zendesk itself, which is no user.
        for author_id in {c.author_id for c in comments if c.author_id > 0} - authors.keys():
            try:
                authors[author_id] = self._get(f"users/{author_id}", _OneUser).user
            except NotInZendesk:
                continue
        return Conversation(ticket, sorted(comments, key=lambda c: (c.created_at, c.id)), authors)

    def groups(self) -> list[Group]:
        pages = self._pages("groups", _GroupPage)
        return [group for page in pages for group in page.groups if not group.deleted]

    def macros(self) -> list[Macro]:
        return [macro for page in self._pages("macros", _MacroPage, access="shared") for macro in page.macros]

    def solved_tickets(self, cursor: str | None) -> tuple[list[int], str | None]:
        """One page of solved and closed tickets, and the next one's cursor. It spares the poller's limit."""
        query = {"query": "status>=solved", "filter[type]": "ticket", "page[size]": _PAGE_SIZE}
        after = {"page[after]": cursor} if cursor else {}
        page = self._get(f"search/export?{urlencode({**query, **after})}", _FoundPage)
        numbers = [each.id for each in page.results if each.status in ("solved", "closed")]
        return numbers, page.meta.after_cursor if page.meta.has_more else None

    def changes(self, since: datetime, cursor: str | None) -> Changes:
        """One page of the tickets that changed after `cursor` or, on the first call, since `since`."""
        start = {"cursor": cursor} if cursor else {"start_time": str(int(since.timestamp()))}
        query = urlencode({**start, "per_page": _PAGE_SIZE})
        return self._get(f"incremental/tickets/cursor?{query}", Changes)

    def update(self, ticket: ZendeskTicket, changes: dict[str, object]) -> None:
        """Applies only if nobody has changed the ticket since it was read. Also raises FateUnknown."""
        body = {"ticket": {**changes, "safe_update": True, "updated_stamp": ticket.updated_at}}
        try:
            self._call("PUT", f"tickets/{ticket.id}", json.dumps(body).encode())
        except outbound.SendFailed as failure:
            if failure.fate == "unknown":
                raise FateUnknown(f"Zendesk: {failure}.") from None
            raise _explained(failure) from None

    def _pages(self, path: str, shape: type[_Page], **query: str) -> Iterator[_Page]:
        query["page[size]"] = str(_PAGE_SIZE)
        for _ in range(_MOST_PAGES):
            yield (page := self._get(f"{path}?{urlencode(query)}", shape))
            if not (page.meta.has_more and page.meta.after_cursor):
                return
            query["page[after]"] = page.meta.after_cursor

    def _get(self, path: str, shape: type[_Answer]) -> _Answer:
        try:
            return _parsed(self._call("GET", path), shape)
        except outbound.SendFailed as failure:
            raise _explained(failure) from None

    def _call(self, method: str, path: str, body: bytes | None = None) -> bytes:
        def call_with(token: str) -> bytes:
            url, headers = f"{self._settings.zendesk_url}/api/v2/{path}", {"authorization": f"Bearer {token}"}
            return outbound.send(method, url, body, headers=headers, timeout=self._timeout)

        if self._token:
            try:
                return call_with(self._token)
            except outbound.SendFailed as failure:
                if failure.status != _UNAUTHORIZED:  # else it has expired
                    raise
        token = self._token = self._new_token()
        return call_with(token)

    def _new_token(self) -> str:
        settings, secret = self._settings, self._settings.zendesk_client_secret
        grant = {
            "grant_type": "client_credentials",
            "client_id": settings.zendesk_client_id,
            "client_secret": secret.get_secret_value() if secret else "",
            "scope": "read write",
        }
        try:
            url = f"{settings.zendesk_url}/oauth/tokens"
            answer = outbound.post(url, json.dumps(grant).encode(), timeout=self._timeout)
        except outbound.SendFailed as failure:
            raise ChannelFailure(
                f"Cannot sign in to Zendesk: {failure}."
                f" Check {PREFIX}ZENDESK_URL, _CLIENT_ID and _CLIENT_SECRET.",
                transient=failure.fate != "permanent",
                retry_after=failure.retry_after,
            ) from None
        return _parsed(answer, _Token).access_token


def _parsed(answer: bytes, shape: type[_Answer]) -> _Answer:
    try:
        return shape.model_validate_json(answer)
    except ValidationError:
        cause = f"Zendesk's answer is not what its API describes. Check {PREFIX}ZENDESK_URL."
        raise ChannelFailure(cause, transient=True) from None


def _explained(failure: outbound.SendFailed) -> ChannelFailure:
    if failure.status == _NOT_FOUND:
        return NotInZendesk("Zendesk has no such ticket; it may have been deleted.")
    hints = {
        403: " The OAuth client's owner must be an admin.",
        _COLLISION: " Someone changed the ticket at the same moment.",
        422: " A closed ticket takes no comments.",
    }
    return ChannelFailure(
        f"Zendesk: {failure}.{hints.get(failure.status or 0, '')}",
        transient=failure.fate != "permanent" or failure.status == _COLLISION,
        retry_after=failure.retry_after,
    )
