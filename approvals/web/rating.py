"""The page behind "Did this help?". The link is its only credential, and it sets no cookie."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response

from approvals.web.confirming import HEADERS
from approvals.web.rendering import render
from approvals.web.site import TheRules
from infra.outcomes.ratings import LONGEST_COMMENT, RATE, RatingPage

router = APIRouter(include_in_schema=False)


@router.api_route(f"/{RATE}/{{token}}", methods=["GET", "HEAD"])
def show(request: Request, rules: TheRules, token: str) -> Response:
    return _page(request, rules.ratings.show(token))


@router.post(f"/{RATE}/{{token}}")
def rate(
    request: Request,
    rules: TheRules,
    token: str,
    helped: Annotated[Literal["yes", "no"], Form()],
    # A browser counts a line break as one character, and sends two.
    comment: Annotated[str, Form(max_length=2 * LONGEST_COMMENT)] = "",
) -> Response:
    return _page(request, rules.ratings.rate(token, helped == "yes", comment.replace("\r\n", "\n")))


def _page(request: Request, page: RatingPage) -> Response:
    status = 404 if page.state == "unknown" else 200
    response = render(request, "rate.html", status_code=status, page=page, longest=LONGEST_COMMENT)
    response.headers.update(HEADERS)
    return response
