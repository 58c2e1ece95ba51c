"""Replies on their way out: one reply's buttons, drafts in bulk, and the switches for all sending."""

from collections.abc import Mapping
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response

from approvals import commands
from approvals.review.timeline import Outgoing
from approvals.web.acting import Acting
from approvals.web.conversation_page import refused_in
from approvals.web.pages import After
from approvals.web.pages.conversation import REPLY_DONE
from approvals.web.rendering import redirect
from approvals.web.workspace import Here, Place, render_workspace
from infra.errors import CopilotError, Refused
from infra.store import Store
from infra.store.deliveries import Action, list_replies, load_reply

router = APIRouter()

_AT_ONCE = 25


@router.get("/drafts")
def drafts(request: Request, place: Here, by: Acting, past: After = 0) -> Response:
    return _drafts_page(request, place, by.store, past)


@router.post("/drafts")
def in_bulk(
    request: Request,
    place: Here,
    by: Acting,
    action: Annotated[Literal["send", "discard"], Form()],
    ticked: Annotated[list[str], Form(default_factory=list, max_length=_AT_ONCE)],
    past: After = 0,
) -> Response:
    """Each of `ticked` is a reply's id and its token."""
    if not ticked:
        return _drafts_page(request, place, by.store, past, 422, "Tick the drafts first.")
    named = (each.partition(" ") for each in ticked)
    wanted = [commands.reply_command(action, reply_id, seen=seen or "unseen") for reply_id, _, seen in named]
    results = commands.run(commands.EachReply(wanted), by)
    refused = {reply_id: result for reply_id, result in results.items() if isinstance(result, Refused)}
    count = len(results) - len(refused)
    subject = "1 draft is" if count == 1 else f"{count} drafts are"
    done = f"{subject} {'discarded' if action == 'discard' else 'being sent'}."
    if refused:
        return _drafts_page(request, place, by.store, past, 409, done, refused)
    undo = {"link": "/?queue=failed", "label": "See who has no answer"} if action == "discard" else {}
    return redirect(request, f"/drafts?past={past}" if past else "/drafts", done, **undo)


@router.post("/replies/pause")
def pause(request: Request, place: Here, by: Acting) -> Response:
    commands.run(commands.PauseSending(), by)
    return redirect(request, place.link("/"))


@router.post("/replies/resume")
def resume(request: Request, place: Here, by: Acting) -> Response:
    commands.run(commands.ResumeSending(), by)
    return redirect(request, place.link("/"), "Sending is on again.")


@router.post("/replies/webhook")
def retry_webhook(request: Request, by: Acting, skip: Annotated[int | None, Form()] = None) -> Response:
    commands.run(commands.RetryWebhook(skip), by)
    return redirect(request, "/?queue=failed", "The event webhook will be tried again.")


@router.post("/replies/{reply_id}")
def act(
    request: Request,
    place: Here,
    by: Acting,
    reply_id: str,
    action: Annotated[Action, Form()],
    seen: Annotated[str, Form()] = "unseen",
) -> Response:
    with by.store.read() as connection:
        reply = load_reply(connection, reply_id)
    try:
        commands.run(commands.reply_command(action, reply.reply_id, seen=seen), by)
    except CopilotError as refusal:
        return refused_in(request, place, by, reply.thread_id, refusal)
    # An undone draft's Send button could appear under a second click.
    target = place.to(reply.ticket_id, led=int(action == "restore"))
    return redirect(request, target, REPLY_DONE[action])


def _drafts_page(
    request: Request,
    place: Place,
    store: Store,
    past: int,
    status: int = 200,
    outcome: str = "",
    refused: Mapping[str, Refused] | None = None,
) -> Response:
    with store.read() as connection:
        found = list_replies(connection, ["draft"], holding=False, past=past, limit=_AT_ONCE + 1)
        shown = [Outgoing.of(connection, reply, store.now()) for reply in found[:_AT_ONCE]]
    return render_workspace(
        request,
        place.within("drafts"),
        "inbox/drafts.html",
        status_code=status,
        drafts=shown,
        past=past,
        more=found[_AT_ONCE - 1].id if len(found) > _AT_ONCE else None,
        outcome=outcome,
        refused=refused or {},
    )
