"""The page that a customer's signed link leads to. The link is its only credential, and it sets no cookie."""

from fastapi import APIRouter, Request, Response

from approvals.web.rendering import render
from approvals.web.site import TheRules
from infra.actions.links import CONFIRM, OfferPage

router = APIRouter(include_in_schema=False)

_STATUSES = {"unknown": 404, "expired": 410, "replaced": 410}
HEADERS = {"Referrer-Policy": "no-referrer", "X-Robots-Tag": "noindex"}


@router.api_route(f"/{CONFIRM}/{{token}}", methods=["GET", "HEAD"])
def show(request: Request, rules: TheRules, token: str) -> Response:
    return _page(request, rules.links.show(token))


@router.post(f"/{CONFIRM}/{{token}}")
def confirm(request: Request, rules: TheRules, token: str) -> Response:
    return _page(request, rules.links.confirm(token))


def _page(request: Request, page: OfferPage) -> Response:
    response = render(request, "confirm.html", status_code=_STATUSES.get(page.state, 200), page=page)
    response.headers.update(HEADERS)
    return response
