"""Who may call a route: a bearer token for programs, a session cookie and a CSRF token for people."""

import hmac
from typing import Annotated

from fastapi import Depends, HTTPException, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from approvals.access.credentials import token_matches
from approvals.access.sessions import Session, find_session
from approvals.web.site import site_of
from infra.errors import Refused

SESSION_COOKIE = "copilot_session"
CSRF_FIELD = "csrf_token"

_Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]


class SignInNeeded(Refused):
    pass


class StaleForm(Refused):
    """The form's CSRF token is missing, or belongs to another session."""


def require_token(request: Request, bearer: _Bearer) -> None:
    site = site_of(request)
    if bearer is None or not token_matches(site.store, site.api_token, bearer.credentials):
        cause = "the API token is wrong" if bearer else "send the API token as 'Authorization: Bearer TOKEN'"
        raise HTTPException(401, cause, {"WWW-Authenticate": "Bearer"})


def current_session(request: Request) -> Session | None:
    token = request.cookies.get(SESSION_COOKIE)
    session = request.state.session = find_session(site_of(request).store, token) if token else None
    return session


def require_session(request: Request) -> Session:
    if session := current_session(request):
        return session
    raise SignInNeeded


SignedIn = Annotated[Session, Depends(require_session)]
"""The reviewer who asks. `.name` is what the audit log calls them."""


def require_session_or_token(request: Request, bearer: _Bearer) -> None:
    if current_session(request):
        return
    if bearer is None and "text/html" in request.headers.get("accept", ""):
        raise SignInNeeded
    require_token(request, bearer)


def _require_admin(session: SignedIn) -> Session:
    session.account.require("administer")
    return session


Admin = Annotated[Session, Depends(_require_admin)]
"""As SignedIn, for a route that only an admin may use."""


async def guard_page(request: Request, session: SignedIn) -> None:
    """Every page needs a session. Every form needs its CSRF token, and a role that may act."""
    await guard_form(request, session)
    if request.method not in ("GET", "HEAD"):
        session.account.require("act")


async def guard_form(request: Request, session: SignedIn) -> None:
    if request.method not in ("GET", "HEAD"):
        check_csrf((await request.form()).get(CSRF_FIELD), session.csrf_token)


def check_csrf(given: object, expected: str | None) -> None:
    if not (expected and hmac.compare_digest(str(given).encode(errors="replace"), expected.encode())):
        raise StaleForm
