"""The inbox's first page, and the poll that keeps any of its pages up to date."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from approvals.review.assignment import note_visit
from approvals.review.conflicts import in_words
from approvals.review.timeline import version_of
from approvals.web.auth import SignedIn
from approvals.web.pages import NavEntry
from approvals.web.rendering import render_part
from approvals.web.site import TheStore
from approvals.web.workspace import Here, frame_of, render_workspace
from infra.conversations.news import news_since

NAV = NavEntry("Inbox", "/", 10)
router = APIRouter()


@router.get("/")
def inbox(request: Request, place: Here) -> Response:
    return render_workspace(request, place, "inbox/base.html")


@router.get("/decisions")
def search(place: Here) -> Response:
    """Reports link their figures here."""
    return RedirectResponse(place.link("/", queue="all"), 303)


@router.get("/live")
def live(
    request: Request, place: Here, store: TheStore, session: SignedIn, open: str = "", seen: str = ""
) -> Response:
    """`open` is the thread or outage on the page, and `seen` that thread's token."""
    with store.read() as connection:
        version = version_of(connection, open) if seen else None
        since = news_since(connection, open, seen)
    # The page has room for one, and a holding reply follows most messages at once.
    news = in_words([each for each in since if each.kind != "copilot"] or since)
    if seen and session.account.may("act"):
        note_visit(store, session.name, open, polling=True)
    values = frame_of(request, place) | {"current": open, "version": version, "news": news}
    return render_part(request, "inbox/live.html", status_code=200, **values)
