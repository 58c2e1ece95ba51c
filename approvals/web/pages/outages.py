"""Groups of reports of one fault, and the notice and all-clear for each."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Form, Request, Response

from approvals import commands
from approvals.commands.outages import LONGEST_DESCRIPTION
from approvals.review.outage_views import show_outage
from approvals.web.acting import Acting
from approvals.web.failures import status_of
from approvals.web.rendering import redirect
from approvals.web.workspace import Here, Place, render_workspace
from infra.errors import CopilotError

router = APIRouter()

Typed = Annotated[str, Form()]


@router.get("/outages")
def outage_list(request: Request, place: Here) -> Response:
    return render_workspace(request, place.within("outages"), "inbox/base.html")


@router.get("/outages/new")
def outage_form(request: Request, place: Here) -> Response:
    return render_workspace(
        request, place.within("outages"), "inbox/new_outage.html", longest=LONGEST_DESCRIPTION
    )


@router.post("/outages")
def open_outage(request: Request, by: Acting, description: Typed = "") -> Response:
    outage = commands.run(commands.OpenOutage(description), by)
    return redirect(
        request, f"/outages/{outage.outage_id}", "It is open. Reports of this trouble will join it."
    )


@router.get("/outages/{outage_id}")
def outage_page(request: Request, place: Here, by: Acting, outage_id: str) -> Response:
    return _page(request, place, by, outage_id)


@router.post("/outages/{outage_id}/{action}")
def act(
    request: Request,
    place: Here,
    by: Acting,
    outage_id: str,
    action: Literal["notice", "resolve", "dismiss", "add", "remove"],
    text: Typed = "",
    ticket: Typed = "",
) -> Response:
    wanted: dict[str, tuple[commands.Command[Any], str]] = {
        "notice": (
            commands.SendNotice(outage_id, text),
            "The notice is on its way. Later reporters will get it at once.",
        ),
        "resolve": (commands.ResolveOutage(outage_id, text), "The all-clear is on its way."),
        "dismiss": (commands.DismissOutage(outage_id), "The group is closed. Its conversations stay open."),
        "add": (commands.AddToOutage(outage_id, ticket), "The ticket is in the group."),
        "remove": (commands.RemoveFromOutage(outage_id, ticket), "It is out of the group, and stays open."),
    }
    command, done = wanted[action]
    try:
        commands.run(command, by)
    except CopilotError as refusal:
        return _page(request, place, by, outage_id, refusal, text)
    return redirect(request, f"/outages/{outage_id.strip()}", done)


def _page(
    request: Request,
    place: Place,
    by: commands.Actor,
    outage_id: str,
    refusal: Exception | None = None,
    text: str = "",
) -> Response:
    with by.store.read() as connection:
        outage = show_outage(connection, outage_id, by.store.now())
    return render_workspace(
        request,
        place.within("outages"),
        "inbox/outage.html",
        status_code=status_of(refusal) if refusal else 200,
        current=outage.id,
        outage=outage,
        refusal=refusal,
        text=text,
    )
