"""The HTTP ways in: the ticket API, and each channel's hook."""

from collections.abc import Callable
from typing import Any

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import ValidationError

from infra.contracts import Ticket
from infra.contracts.fields import explain
from infra.store import Store
from producers.channels import channel_modules
from producers.intake.accepting import Receipt, TicketConflict, submit
from producers.limits import MIB, LimitSettings, RateLimit, json_object, read_body

# The longest ticket, with every character written as an escaped pair, takes 2.4 MB.
MAX_TICKET_BYTES = 4 * MIB

_RESPONSES: dict[int | str, dict[str, Any]] = {
    200: {"model": Receipt, "description": "The same ticket was stored before."},
    409: {"description": "The id is taken by a ticket with other content."},
    413: {"description": "The request is larger than 4 MiB."},
    422: {"description": "Not a valid ticket. `detail` names the field."},
    429: {"description": "Too many requests. Send it again after `Retry-After` seconds."},
}


def routers(store: Store, require_token: Callable[..., Any]) -> list[APIRouter]:
    per_minute = LimitSettings.load().requests_per_minute
    hooks = [hook.router(store, RateLimit(per_minute)) for hook in channel_modules("hook")]
    return [_ticket_api(store, require_token, RateLimit(per_minute)), *hooks]


def _ticket_api(store: Store, require_token: Callable[..., Any], rate: RateLimit) -> APIRouter:
    router = APIRouter(tags=["tickets"], dependencies=[Depends(require_token)])
    # The route reads its own body, so that the token and the size are checked first.
    body = {"required": True, "content": {"application/json": {"schema": Ticket.model_json_schema()}}}

    @router.post(
        "/v1/tickets",
        status_code=202,
        response_description="Stored. From now on the ticket cannot be lost.",
        responses=_RESPONSES,
        openapi_extra={"requestBody": body},
    )
    async def submit_ticket(request: Request, response: Response) -> Receipt:
        """Store a ticket for the workers. Sending it again is harmless."""
        rate.admit()
        receipt = await run_in_threadpool(_store_ticket, store, await read_body(request, MAX_TICKET_BYTES))
        if receipt.repeat:
            response.status_code = 200
        return receipt

    return router


def _store_ticket(store: Store, body: bytes) -> Receipt:
    try:
        return submit(store, Ticket.model_validate(json_object(body)))
    except ValidationError as error:
        raise HTTPException(422, explain(error)) from None
    except TicketConflict as conflict:
        raise HTTPException(409, str(conflict)) from None
