"""Input that could not become a ticket."""

from fastapi import APIRouter, Request, Response

from approvals.reporting import parked
from approvals.web.auth import SignedIn
from approvals.web.pages import After, NavEntry
from approvals.web.rendering import redirect, render
from approvals.web.site import TheStore
from infra.store.parked import is_mail, original_bytes, why_no_retry

NAV = NavEntry("Parked", "/parked", 80, parked.count_parked)
router = APIRouter()

_SHOWN_BYTES = 200_000


@router.get("/parked")
def parked_list(request: Request, store: TheStore, after: After = 0) -> Response:
    with store.read() as connection:
        page = parked.list_parked(connection, after)
    return render(request, "parked.html", page=page)


@router.get("/parked/{number}")
def parked_input(request: Request, store: TheStore, number: str) -> Response:
    with store.read() as connection:
        row = parked.load_parked(connection, number)
    content = original_bytes(row.source, row.raw)
    return render(
        request,
        "parked_input.html",
        row=parked.Parked.of(row),
        text=content[:_SHOWN_BYTES].decode(errors="replace"),
        cut=len(content) > _SHOWN_BYTES,
        no_retry=why_no_retry(row.source, row.raw),
    )


@router.get("/parked/{number}/download")
def download(store: TheStore, number: str) -> Response:
    with store.read() as connection:
        row = parked.load_parked(connection, number)
    name = f"parked-{row.id}.{'eml' if is_mail(row.source) else 'txt'}"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(original_bytes(row.source, row.raw), 200, headers, "application/octet-stream")


@router.post("/parked/{number}/retry")
def retry(request: Request, store: TheStore, session: SignedIn, number: str) -> Response:
    parked.retry(store, number, session.name)
    return redirect(
        request, "/parked", "A worker will read it again. If it stays here, it shows the new cause."
    )


@router.post("/parked/{number}/dismiss")
def dismiss(request: Request, store: TheStore, session: SignedIn, number: str) -> Response:
    parked.dismiss(store, number, session.name)
    return redirect(request, "/parked", f"Parked input {number} is deleted.")
