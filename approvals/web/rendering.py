"""Turns a template into a response. Everything is escaped, so a customer's text stays text."""

from functools import cache
from urllib.parse import urlencode

from fastapi import Request
from fastapi.responses import HTMLResponse, RedirectResponse
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from approvals.access.sessions import Session, set_notice
from approvals.web.auth import CSRF_FIELD
from approvals.web.filters import FILTERS
from approvals.web.site import site_of
from approvals.wording import KINDS, OUTCOMES, REPLY_BUTTONS, REQUESTS
from infra.links import without_tokens
from infra.observability.workers_policy import policy_trouble


def render(request: Request, template: str, *, status_code: int = 200, **values: object) -> HTMLResponse:
    """A whole page, with the notice that the last form left. Call it outside any write transaction."""
    session: Session | None = getattr(request.state, "session", None)
    store = site_of(request).store
    looked_at = status_code == 200 and "x-background" not in request.headers
    notice = session.notice if session and looked_at else None
    if session and notice:
        set_notice(store, session, None)
    around = {"notice": notice, "nav": request.app.state.nav, "policy_trouble": None}
    if session and status_code == 200:  # a failure's page may be about the database
        with store.read() as connection:
            around["policy_trouble"] = policy_trouble(connection, store.now())
    return render_part(request, template, status_code=status_code, **(around | values))


def render_part(request: Request, template: str, *, status_code: int = 200, **values: object) -> HTMLResponse:
    """Templates also get `reviewer`, `now`, `csrf_field` for forms, and `url_with(name=value)` for links.

    `may_act` and `is_admin` say which controls to show.
    """
    site = site_of(request)
    session: Session | None = getattr(request.state, "session", None)

    def url_with(**changes: object) -> str:
        query = {name: value for name, value in {**request.query_params, **changes}.items() if value}
        return f"?{urlencode(query)}"

    shared = {
        "reviewer": session and session.name,
        "may_act": bool(session and session.account.may("act")),
        "is_admin": bool(session and session.account.may("administer")),
        "csrf_field": csrf_field(session.csrf_token if session else ""),
        "path": request.url.path,
        "demo": site.demo,
        "now": site.store.now(),
        "url_with": url_with,
        "paged": bool(request.query_params.get("after")),
    }
    return HTMLResponse(_environment().get_template(template).render({**shared, **values}), status_code)


def redirect(
    request: Request, url: str, notice: str = "", *, link: str = "", label: str = ""
) -> RedirectResponse:
    """Ends a POST. The next page shows `notice` once, with an optional link."""
    if notice:
        set_notice(
            site_of(request).store, request.state.session, {"text": notice, "link": link, "label": label}
        )
    return RedirectResponse(url, 303)


def csrf_field(token: str) -> Markup:
    return Markup('<input type="hidden" name="{}" value="{}">').format(CSRF_FIELD, token)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("approvals.web"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=lambda value: without_tokens(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(FILTERS)
    environment.globals.update(KINDS=KINDS, OUTCOMES=OUTCOMES, REPLY_BUTTONS=REPLY_BUTTONS, REQUESTS=REQUESTS)
    return environment
