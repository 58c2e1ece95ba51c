"""The sign-in form, and signing out."""

import re
import secrets
from contextlib import suppress
from ipaddress import ip_address
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request, Response
from fastapi.responses import RedirectResponse

from approvals.access.sessions import (
    ATTEMPT_WINDOW,
    SESSION_LIFE,
    TooManyAttempts,
    WrongPassword,
    sign_in,
    sign_out,
)
from approvals.web.auth import SESSION_COOKIE, SignedIn, StaleForm, check_csrf, guard_form
from approvals.web.pages.setup import first_page
from approvals.web.rendering import csrf_field, render
from approvals.web.site import TheStore, site_of

# There is no session yet to bind the form to, so it is bound to a cookie of its own.
_FORM_COOKIE = "copilot_sign_in"
_Field = Annotated[str, Form()]

router = APIRouter(include_in_schema=False)


@router.get("/sign-in")
def show_form(request: Request, next: str = "/") -> Response:
    return sign_in_form(request, next)


@router.post("/sign-in")
def submit_form(
    request: Request,
    store: TheStore,
    name: _Field = "",
    password: _Field = "",
    next: _Field = "/",
    csrf_token: _Field = "",
) -> Response:
    try:
        check_csrf(csrf_token, request.cookies.get(_FORM_COOKIE))
        token = sign_in(store, name, password, client_address(request))
    except StaleForm:
        return sign_in_form(
            request, next, name, "this form had expired, or cookies are blocked; try again", 403
        )
    except WrongPassword as error:
        return sign_in_form(request, next, name, str(error), 401)
    except TooManyAttempts as error:
        refusal = sign_in_form(request, next, name, str(error), 429)
        refusal.headers["Retry-After"] = str(ATTEMPT_WINDOW.seconds)
        return refusal
    return signed_in_response(request, token, next)


def signed_in_response(request: Request, token: str, next: str) -> Response:
    response = RedirectResponse(first_page(site_of(request), token, _own_page(next)), 303)
    _set_cookie(request, response, SESSION_COOKIE, token, int(SESSION_LIFE.total_seconds()))
    return response


@router.post("/sign-out", dependencies=[Depends(guard_form)])
def leave(store: TheStore, session: SignedIn) -> Response:
    sign_out(store, session)
    response = RedirectResponse("/sign-in", 303)
    response.delete_cookie(SESSION_COOKIE)
    return response


def sign_in_form(
    request: Request, next: str, name: str = "", error: str = "", status_code: int = 200
) -> Response:
    token = request.cookies.get(_FORM_COOKIE) or secrets.token_urlsafe(32)
    values = {"next": next, "name": name, "error": error, "csrf_field": csrf_field(token)}
    response = render(request, "sign_in.html", status_code=status_code, sso=request.app.state.sso, **values)
    _set_cookie(request, response, _FORM_COOKIE, token)
    return response


def client_address(request: Request) -> str:
    """Whose failures count together. A peer on a private network is taken for a proxy if it names a client.

    One that lies gains little, since the limit for a name holds across addresses.
    """
    peer = request.client.host if request.client else ""
    forwarded = ",".join(request.headers.getlist("x-forwarded-for")).rpartition(",")[2].strip()
    with suppress(ValueError):
        if ip_address(peer).is_private:
            return str(ip_address(forwarded))
    return peer


def _set_cookie(
    request: Request, response: Response, name: str, value: str, seconds: int | None = None
) -> None:
    secure = "https" in (request.url.scheme, request.headers.get("x-forwarded-proto"))
    response.set_cookie(name, value, max_age=seconds, httponly=True, samesite="lax", secure=secure)


def _own_page(target: str) -> str:
    """A link to the sign-in page must not be able to send a reviewer on to another site."""
    return target if re.fullmatch(r"/(?!/)[!-\[\]-~]*", target) else "/"
