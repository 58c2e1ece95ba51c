"""What every route of the JSON API shares: the token's check, exact numbers, and the shape of an error."""

import json
from collections.abc import Callable, Coroutine
from decimal import Decimal
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.routing import APIRoute
from pydantic import BaseModel, ConfigDict, Field

from approvals.commands import Actor
from approvals.paging import LARGEST_ID
from approvals.web.auth import require_token
from approvals.web.site import site_of


class _ExactRequest(Request):
    async def json(self) -> Any:
        """Money never passes through a float. What is not JSON is refused later, after the token's check."""
        body = await self.body()
        try:
            return json.loads(body, parse_float=Decimal, parse_int=Decimal)
        except (ValueError, ArithmeticError, RecursionError):
            return body


class _ExactRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def handle_exactly(request: Request) -> Response:
            return await handle(_ExactRequest(request.scope, request.receive))

        return handle_exactly


class Problem(BaseModel):
    detail: str = Field(description="The cause, in words.")


class Body(BaseModel):
    # A misspelt `amount` must not approve the whole refund.
    model_config = ConfigDict(extra="forbid")


def problems(**causes: str) -> dict[int | str, dict[str, Any]]:
    codes = {"missing": 404, "conflict": 409, "invalid": 422}
    return {codes[name]: {"model": Problem, "description": cause} for name, cause in causes.items()}


After = Annotated[int, Query(ge=0, le=LARGEST_ID, description="The `next` of the page before.")]
Limit = Annotated[int, Query(ge=1, le=1000, description="The most to return, up to 1000.")]
KeepThread = Annotated[
    bool | None,
    Field(description="False hands the thread back, and true keeps it. Default: your own words keep it."),
]
SendNow = Annotated[bool, Field(description="Send a mail's reply at once, where it would wait as a draft.")]
Next = Annotated[str | None, Field(description="Pass it as `after`. Null on the last page.")]


class ActorBody(Body):
    reviewer: str = Field(description="Who does it, for the audit log.")

    @property
    def fields(self) -> dict[str, Any]:
        """The command's, which have the same names."""
        return self.model_dump(exclude={"reviewer"})


NO_NAME = "API"
"""Who acts, for the audit log, where a route needs no `reviewer`."""


async def _actors(request: Request) -> Callable[[str], Actor]:
    return lambda name: Actor(site_of(request), name, "api")


Named = Annotated[Callable[[str], Actor], Depends(_actors)]


def new_router() -> APIRouter:
    return APIRouter(
        prefix="/v1",
        route_class=_ExactRoute,
        dependencies=[Depends(require_token)],
        responses=problems(invalid="The input is invalid."),
    )
