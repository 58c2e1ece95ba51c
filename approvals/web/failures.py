"""Picks the status code for each failure, and answers with JSON for programs and a page for people."""

import logging
from collections.abc import Mapping
from http import HTTPStatus
from urllib.parse import urlencode

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse, RedirectResponse
from sqlalchemy.exc import InterfaceError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolExhausted
from starlette.exceptions import HTTPException

from approvals.access.roles import NotAllowed
from approvals.inputs import NotFound
from approvals.web.auth import SignInNeeded, StaleForm
from approvals.web.rendering import render
from infra.contracts.fields import storable
from infra.errors import CopilotError, Invalid, Unavailable
from infra.review import OrderSystemDown, VerdictRefused
from infra.store.deliveries import NoSuchReply

log = logging.getLogger(__name__)

DATABASE_DOWN = (OperationalError, InterfaceError, PoolExhausted)
# The first that fits counts. Any other refusal is a conflict.
_STATUSES = (
    (OrderSystemDown | Unavailable, 503),
    (NotAllowed, 403),
    (NotFound | NoSuchReply, 404),
    (Invalid | VerdictRefused, 422),
)
_WORTH_KEEPING = ("amount", "reply", "reason", "reject_reply")


def handle_failures(app: FastAPI) -> None:
    for failure in (HTTPException, RequestValidationError, CopilotError):
        app.add_exception_handler(failure, _refused)
    for outage in DATABASE_DOWN:
        app.add_exception_handler(outage, _database_down)
    app.add_exception_handler(SignInNeeded, _signed_out)
    app.add_exception_handler(StaleForm, _stale_form)


def status_of(error: Exception) -> int:
    return next((status for kind, status in _STATUSES if isinstance(error, kind)), 409)


async def _refused(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return await _answer(request, error.status_code, error.detail, error.headers)
    if isinstance(error, RequestValidationError):
        causes = (
            f"{'.'.join(map(str, problem['loc'][1:] or problem['loc']))}: {problem['msg']}"
            for problem in error.errors()
        )
        return await _answer(request, 422, "; ".join(causes))
    return await _answer(request, status_of(error), str(error), more=getattr(error, "details", None))


async def _database_down(request: Request, error: Exception) -> Response:
    log.warning("The database failed: %s", error)
    return await _answer(
        request, 503, "the database is not answering; try again shortly", {"Retry-After": "5"}
    )


async def _signed_out(request: Request, _error: Exception) -> Response:
    if request.method != "GET":
        return await _answer(request, 401, "you are signed out, so nothing was changed")
    wanted = request.scope["raw_path"].decode("latin-1") + (
        f"?{request.url.query}" if request.url.query else ""
    )
    return RedirectResponse("/sign-in" + ("" if wanted == "/" else f"?{urlencode({'next': wanted})}"), 303)


async def _stale_form(request: Request, _error: Exception) -> Response:
    return await _answer(
        request, 403, "this form is out of date, so nothing was changed; open the page again"
    )


async def _answer(
    request: Request,
    status: int,
    detail: object,
    headers: Mapping[str, str] | None = None,
    more: Mapping[str, object] | None = None,
) -> Response:
    detail = storable(detail)
    if request.url.path.startswith("/v1/") or "text/html" not in request.headers.get("accept", ""):
        return JSONResponse({"detail": detail, **(more or {})}, status, headers)
    # A form is there only if the route got as far as reading it.
    form: Mapping[str, object] = request._form or {}
    typed = {name: form[name] for name in _WORTH_KEEPING if form.get(name)}
    values = {"title": HTTPStatus(status).phrase.capitalize(), "detail": detail, "typed": typed}
    page = render(request, "failure.html", status_code=status, **values)
    page.headers.update(headers or {})
    return page
