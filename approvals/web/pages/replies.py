"""Replies on their way out: drafts to send, failures to deal with, and the pause switch."""

from typing import Annotated, Literal
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Query, Request, Response
from sqlalchemy import Connection

from approvals import commands
from approvals.review import replies as sending
from approvals.web.acting import Acting
from approvals.web.rendering import redirect, render
from approvals.web.site import TheStore
from infra.store import deliveries
from infra.store.channel_trouble import read_trouble
from infra.store.deliveries import IN_TROUBLE, ON_THE_WAY, Action, State
from infra.store.pausing import read_pause
from infra.store.webhook_cursor import read_cursor

View = Literal["trouble", "drafts", "holding", "queued", "done"]

_PAGE = 25
_MOST_COUNTED = 1000
_VIEWS: dict[View, tuple[State, ...]] = {
    "trouble": IN_TROUBLE,
    "drafts": ("draft",),
    "holding": ("draft",),
    "queued": ON_THE_WAY,
    "done": ("sent", "discarded", "superseded"),
}
# A held ticket's "please wait" is replaced by the verdict, so it must not bury the answers.
_HOLDING: dict[View, bool] = {"drafts": False, "holding": True}


def _count(connection: Connection, view: View) -> int:
    return deliveries.count_replies(connection, _VIEWS[view], _MOST_COUNTED, _HOLDING.get(view))


router = APIRouter()


@router.get("/replies")
def replies(
    request: Request,
    store: TheStore,
    view: View | None = None,
    past: Annotated[int | None, Query(ge=0, lt=2**62)] = None,
    done: Annotated[int | None, Query(ge=0, lt=10**15)] = None,
) -> Response:
    """`done` is the reply that was just dealt with. It keeps its place in the list, whatever its state."""
    with store.read() as connection:
        counts = {name: _count(connection, name) for name in _VIEWS if name != "done"}
        view = view or next((name for name in counts if counts[name]), "drafts")
        found = deliveries.list_replies(
            connection,
            _VIEWS[view],
            holding=_HOLDING.get(view),
            past=past,
            newest_first=view == "done",
            limit=_PAGE + 1,
        )
        shown = found[:_PAGE]
        if done and all(reply.id != done for reply in shown):
            shown = sorted(
                [*shown, deliveries.load_reply(connection, f"RPL-{done}")],
                key=lambda r: r.id,
                reverse=view == "done",
            )
        tokens = {reply.id: sending.token_of(connection, reply) for reply in shown}
        listed = [
            (
                reply,
                deliveries.list_attempts(connection, reply),
                sending.warnings(connection, reply, store.now()),
            )
            for reply in shown
        ]
        pause, webhook = read_pause(connection), read_cursor(connection)
        trouble = read_trouble(connection, store.now())
    return render(
        request,
        "replies.html",
        view=view,
        counts=counts,
        most_counted=_MOST_COUNTED,
        listed=listed,
        tokens=tokens,
        next_page=found[_PAGE - 1].id if len(found) > _PAGE else None,
        past=past,
        done=done,
        pause=pause,
        webhook=webhook,
        trouble=trouble,
    )


@router.post("/replies/pause")
def pause(request: Request, by: Acting) -> Response:
    commands.run(commands.PauseSending(), by)
    return redirect(request, "/replies")


@router.post("/replies/resume")
def resume(request: Request, by: Acting) -> Response:
    commands.run(commands.ResumeSending(), by)
    return redirect(request, "/replies", "Sending is on again.")


@router.post("/replies/webhook")
def retry_webhook(request: Request, by: Acting, skip: Annotated[int | None, Form()] = None) -> Response:
    commands.run(commands.RetryWebhook(skip), by)
    return redirect(request, "/replies", "The event webhook will be tried again.")


@router.post("/replies/{reply_id}")
def act(
    request: Request,
    by: Acting,
    reply_id: str,
    action: Annotated[Action, Form()],
    seen: Annotated[str, Form()],
    reply: Annotated[str | None, Form()] = None,
    has_text: Annotated[bool, Form()] = False,
    view: Annotated[View, Form()] = "drafts",
    past: Annotated[int | None, Form(ge=0, lt=2**62)] = None,
) -> Response:
    # A form's empty field arrives as none, and an emptied box must not send the draft.
    text = (reply or "") if has_text and action not in ("discard", "restore") else None
    done = commands.run(commands.reply_command(action, reply_id, text=text, seen=seen), by)
    place = urlencode({"view": view, **({"past": past} if past else {}), "done": done.id})
    return redirect(request, f"/replies?{place}#{done.reply_id}")
