"""Groups of reports of one fault, and the notice and all-clear for each."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from approvals import commands
from approvals.commands.outages import LONGEST_DESCRIPTION
from approvals.review import outage_views
from approvals.web.acting import Acting
from approvals.web.rendering import redirect, render
from approvals.web.site import TheStore

router = APIRouter()

Typed = Annotated[str, Form()]


@router.get("/outages")
def outage_list(request: Request, store: TheStore) -> Response:
    with store.read() as connection:
        listed = outage_views.list_outages(connection, store.now())
    return render(request, "outages.html", outages=listed, longest=LONGEST_DESCRIPTION)


@router.post("/outages")
def open_outage(request: Request, by: Acting, description: Typed = "") -> Response:
    outage = commands.run(commands.OpenOutage(description), by)
    return _back(request, outage.outage_id, "It is open. Reports of this trouble will join it.")


@router.get("/outages/{outage_id}")
def outage_page(request: Request, store: TheStore, outage_id: str) -> Response:
    with store.read() as connection:
        outage = outage_views.show_outage(connection, outage_id, store.now())
    return render(request, "outage.html", outage=outage)


@router.post("/outages/{outage_id}/notice")
def notice(request: Request, by: Acting, outage_id: str, text: Typed = "") -> Response:
    commands.run(commands.SendNotice(outage_id, text), by)
    return _back(request, outage_id, "The notice is on its way. Later reporters will get it at once.")


@router.post("/outages/{outage_id}/resolve")
def resolve(request: Request, by: Acting, outage_id: str, text: Typed = "") -> Response:
    commands.run(commands.ResolveOutage(outage_id, text), by)
    return _back(request, outage_id, "The all-clear is on its way.")


@router.post("/outages/{outage_id}/dismiss")
def dismiss(request: Request, by: Acting, outage_id: str) -> Response:
    commands.run(commands.DismissOutage(outage_id), by)
    return redirect(request, "/outages", "The group is closed. Its records are still in the inbox.")


@router.post("/outages/{outage_id}/add")
def add(request: Request, by: Acting, outage_id: str, ticket: Typed = "") -> Response:
    commands.run(commands.AddToOutage(outage_id, ticket), by)
    return _back(request, outage_id, "The ticket is in the group.")


@router.post("/outages/{outage_id}/remove")
def remove(request: Request, by: Acting, outage_id: str, ticket: Typed = "") -> Response:
    commands.run(commands.RemoveFromOutage(outage_id, ticket), by)
    return _back(request, outage_id, "The ticket is out of the group. Its record stays in the inbox.")


def _back(request: Request, outage_id: str, done: str) -> Response:
    return redirect(request, f"/outages/{outage_id.strip()}", done)
