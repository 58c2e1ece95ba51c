"""The conversations that reviewers have kept, and what they do in a thread outside any verdict."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response
from pydantic import BaseModel, Field

from approvals import commands
from approvals.review import conversations
from approvals.web.acting import Acting
from approvals.web.auth import SignedIn
from approvals.web.pages import After
from approvals.web.rendering import redirect, render
from approvals.web.site import TheStore

router = APIRouter()


class ThreadForm(BaseModel):
    do: Literal["write", "note", "hand_back"]
    thread: str
    back: str = Field(pattern=r"^/(approvals/|tickets/|threads)[!-~]*$")
    reply: str = ""
    reason: str = ""
    """The note, under a name that a failure page gives back."""
    hand_back: bool = False
    seen: str = ""


@router.get("/threads")
def owned(
    request: Request, store: TheStore, session: SignedIn, everyone: bool = False, after: After = 0
) -> Response:
    with store.read() as connection:
        page = conversations.list_owned(connection, "" if everyone else session.name, after)
    return render(request, "threads.html", page=page, everyone=everyone)


@router.post("/threads")
def act(request: Request, by: Acting, form: Annotated[ThreadForm, Form()]) -> Response:
    if form.do == "note":
        commands.run(commands.AddNote(form.thread, form.reason), by)
        notice = "Your note is added. The customer never sees it."
    elif form.do == "hand_back":
        commands.run(commands.HandBack(form.thread), by)
        notice = "The conversation is handed back. Further messages are answered as usual."
    else:
        keep = not form.hand_back
        commands.run(commands.Write(form.thread, form.reply, keep_thread=keep, send=True, seen=form.seen), by)
        notice = "Your message is added to the thread."
    return redirect(request, form.back, notice)
