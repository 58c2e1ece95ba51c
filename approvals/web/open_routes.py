"""Health checks and the two static files."""

import hashlib
import secrets
from functools import cache
from importlib.resources import files

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from sqlalchemy.exc import DBAPIError

from approvals.web.auth import require_session
from approvals.web.site import TheStore
from infra.store.state import set_state

router = APIRouter(tags=["health"])


@router.head("/healthz", include_in_schema=False)
@router.get("/healthz", summary="Check that the process is alive")
async def healthz() -> dict[str, str]:
    """Needs no token."""
    return {"status": "ok"}


@router.head("/readyz", include_in_schema=False)
@router.get(
    "/readyz", summary="Check that tickets can be stored", responses={503: {"description": "No writes"}}
)
def readyz(store: TheStore) -> dict[str, str]:
    """Needs no token. Redis does not count, because a ticket is safe without it."""
    try:
        with store.write() as connection:
            # A new value each time, since SQLite skips a write that changes nothing.
            set_state(connection, "write_probe", secrets.token_hex(4))
    except DBAPIError:
        raise HTTPException(
            503, "the database is not answering, or takes no writes", {"Retry-After": "5"}
        ) from None
    return {"status": "ok"}


@router.get("/static/app.css", include_in_schema=False)
async def stylesheet(request: Request) -> Response:
    return _static(request, ".css", "text/css")


@router.get("/static/app.js", include_in_schema=False, dependencies=[Depends(require_session)])
async def script(request: Request) -> Response:
    return _static(request, ".js", "text/javascript")


def _static(request: Request, suffix: str, media_type: str) -> Response:
    content, tag = _joined(suffix)
    headers = {"ETag": tag, "Cache-Control": "no-cache"}
    if request.headers.get("if-none-match") == tag:
        return Response(status_code=304, headers=headers)
    return Response(content, media_type=media_type, headers=headers)


@cache
def _joined(suffix: str) -> tuple[bytes, str]:
    """Every static file of one kind, in name order, so that a page can bring styles of its own."""
    folder = sorted((files("approvals.web") / "static").iterdir(), key=lambda file: file.name)
    content = b"\n".join(file.read_bytes() for file in folder if file.name.endswith(suffix))
    return content, f'"{hashlib.sha256(content).hexdigest()[:16]}"'
