"""Zendesk's webhook: verify, store, and answer without calling anyone."""

import base64
import hmac
from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field, ValidationError

from infra.contracts.fields import explain
from infra.settings import PREFIX
from infra.store import Store
from producers.limits import MIB, RateLimit, json_object, read_body
from producers.zendesk.reading import queue_reading
from producers.zendesk.settings import ZendeskSettings

MAX_REQUEST_BYTES = 2 * MIB
_EVENTS = ("zen:event-type:ticket.comment_added", "zen:event-type:ticket.created")
_ZENDESK_ITSELF = "-1"

_Number = Annotated[int, Field(ge=0, lt=2**63)]


class _Author(BaseModel):
    id: int | str | None = None
    is_staff: bool | None = None


class _Comment(BaseModel):
    id: _Number = 0
    author: _Author | None = None
    is_public: bool = True


class _Change(BaseModel):
    comment: _Comment = _Comment()


class _Detail(BaseModel):
    id: _Number


class _Event(BaseModel):
    detail: _Detail
    event: _Change = _Change()


class EventReceipt(BaseModel):
    result: Literal["stored", "ignored"]


def router(store: Store, rate: RateLimit) -> APIRouter:
    secret, hooks = ZendeskSettings.load().zendesk_webhook_secret, APIRouter(tags=["hooks"])

    @hooks.post("/hooks/zendesk")
    async def receive_zendesk_event(request: Request) -> EventReceipt:
        """Takes a signed Zendesk ticket event."""
        if secret is None:
            raise HTTPException(404, f"this hook is closed until {PREFIX}ZENDESK_WEBHOOK_SECRET is set")
        body = await read_body(request, MAX_REQUEST_BYTES)
        # The stamp's age is not checked: a retry may be late, and a replay only repeats a read.
        stamp = request.headers.get("x-zendesk-webhook-signature-timestamp", "").encode()
        expected = base64.b64encode(hmac.digest(secret.get_secret_value().encode(), stamp + body, "sha256"))
        if not hmac.compare_digest(request.headers.get("x-zendesk-webhook-signature", "").encode(), expected):
            raise HTTPException(401, "the signature does not match the webhook's signing secret")
        rate.admit()
        return await run_in_threadpool(_take, store, body)

    return hooks


def _take(store: Store, body: bytes) -> EventReceipt:
    payload = json_object(body)
    if "type" not in payload:
        raise HTTPException(
            422, "this is no Zendesk event; subscribe the webhook to events, not to a trigger"
        )
    if payload["type"] not in _EVENTS:
        return EventReceipt(result="ignored")
    try:
        event = _Event.model_validate(payload)
    except ValidationError as error:
        raise HTTPException(422, explain(error)) from None
    comment = event.event.comment
    # Zendesk makes some customers' comments private, and passes others on under its own name.
    by_staff = comment.author and comment.author.is_staff and str(comment.author.id) != _ZENDESK_ITSELF
    if by_staff and not comment.is_public:
        return EventReceipt(result="ignored")
    with store.write() as connection:
        queue_reading(connection, event.detail.id, comment.id, store.now())
    return EventReceipt(result="stored")
