"""Input that could not become a ticket."""

from fastapi import APIRouter, Request, Response

from approvals.reporting import parked
from approvals.web.auth import SignedIn
from approvals.web.pages import After
from approvals.web.rendering import redirect, render
from approvals.web.site import TheStore
from infra.store.parked import DISMISSED_KEPT, is_mail, original_bytes, why_no_retry

router = APIRouter()

_SHOWN_BYTES = 200_000


@router.get("/parked")
def parked_list(request: Request, store: TheStore, dismissed: bool = False, after: After = 0) -> Response:
    with store.read() as connection:
        page = parked.list_parked(connection, after, dismissed=dismissed)
    return render(request, "parked.html", page=page, dismissed=dismissed)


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
        kept_for=DISMISSED_KEPT,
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
    parked.dismiss(store, number, session.name, "inbox")
    notice = f"Dismissed. It is deleted after {DISMISSED_KEPT.days} days."
    return redirect(request, "/parked", notice, link=f"/parked/{number}", label="See it, or bring it back")


@router.post("/parked/{number}/restore")
def restore(request: Request, store: TheStore, session: SignedIn, number: str) -> Response:
    parked.restore(store, number, session.name, "inbox")
    return redirect(request, "/parked", "It is back in the list.")
