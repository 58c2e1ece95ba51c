"""Groups of reports of one fault, and the notice and all-clear for each."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from approvals.review import outage_views, outages
from approvals.web.auth import SignedIn
from approvals.web.rendering import redirect, render
from approvals.web.site import TheStore

router = APIRouter()

Typed = Annotated[str, Form()]


@router.get("/outages")
def outage_list(request: Request, store: TheStore) -> Response:
    with store.read() as connection:
        listed = outage_views.list_outages(connection, store.now())
    return render(request, "outages.html", outages=listed, longest=outages.LONGEST_DESCRIPTION)


@router.post("/outages")
def open_outage(request: Request, store: TheStore, session: SignedIn, description: Typed = "") -> Response:
    outage = outages.open_outage(store, description, reviewer=session.name, via="inbox")
    return _back(request, outage.outage_id, "It is open. Reports of this trouble will join it.")


@router.get("/outages/{outage_id}")
def outage_page(request: Request, store: TheStore, outage_id: str) -> Response:
    with store.read() as connection:
        outage = outage_views.show_outage(connection, outage_id, store.now())
    return render(request, "outage.html", outage=outage)


@router.post("/outages/{outage_id}/notice")
def notice(
    request: Request, store: TheStore, session: SignedIn, outage_id: str, text: Typed = ""
) -> Response:
    outages.send_notice(store, outage_id, text, reviewer=session.name, via="inbox")
    return _back(request, outage_id, "The notice is on its way. Later reporters will get it at once.")


@router.post("/outages/{outage_id}/resolve")
def resolve(
    request: Request, store: TheStore, session: SignedIn, outage_id: str, text: Typed = ""
) -> Response:
    outages.resolve_outage(store, outage_id, text, reviewer=session.name, via="inbox")
    return _back(request, outage_id, "The all-clear is on its way.")


@router.post("/outages/{outage_id}/dismiss")
def dismiss(request: Request, store: TheStore, session: SignedIn, outage_id: str) -> Response:
    outages.dismiss_outage(store, outage_id, reviewer=session.name, via="inbox")
    return redirect(request, "/outages", "The group is closed. Its records are still in the inbox.")


@router.post("/outages/{outage_id}/add")
def add(request: Request, store: TheStore, session: SignedIn, outage_id: str, ticket: Typed = "") -> Response:
    outages.add_ticket(store, outage_id, ticket, reviewer=session.name, via="inbox")
    return _back(request, outage_id, "The ticket is in the group.")


@router.post("/outages/{outage_id}/remove")
def remove(
    request: Request, store: TheStore, session: SignedIn, outage_id: str, ticket: Typed = ""
) -> Response:
    outages.remove_ticket(store, outage_id, ticket, reviewer=session.name, via="inbox")
    return _back(request, outage_id, "The ticket is out of the group. Its record stays in the inbox.")


def _back(request: Request, outage_id: str, done: str) -> Response:
    return redirect(request, f"/outages/{outage_id.strip()}", done)
