"""What every route of the JSON API shares: the token's check, exact numbers, and the shape of an error."""

import json
from collections.abc import Callable, Coroutine
from decimal import Decimal
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.routing import APIRoute
from pydantic import BaseModel, ConfigDict, Field

from approvals.paging import LARGEST_ID
from approvals.web.auth import require_token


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
    Field(description="True makes the thread the reviewer's, and false hands it back. Default: as it is."),
]
SendNow = Annotated[bool, Field(description="Send a mail's reply at once, where it would wait as a draft.")]
Next = Annotated[str | None, Field(description="Pass it as `after`. Null on the last page.")]


class ActorBody(Body):
    reviewer: str = Field(description="Who does it, for the audit log.")


def new_router() -> APIRouter:
    return APIRouter(
        prefix="/v1",
        route_class=_ExactRoute,
        dependencies=[Depends(require_token)],
        responses=problems(invalid="The input is invalid."),
    )
