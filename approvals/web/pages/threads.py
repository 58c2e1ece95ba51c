"""The conversations that reviewers have kept, and what they do in a thread outside any verdict."""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response
from pydantic import BaseModel, Field

from approvals.review import conversations
from approvals.web.auth import SignedIn
from approvals.web.pages import After
from approvals.web.rendering import redirect, render
from approvals.web.site import TheRules, TheStore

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
def act(
    request: Request, store: TheStore, rules: TheRules, session: SignedIn, form: Annotated[ThreadForm, Form()]
) -> Response:
    if form.do == "note":
        conversations.add_note(store, form.thread, form.reason, reviewer=session.name)
        notice = "Your note is added. The customer never sees it."
    elif form.do == "hand_back":
        conversations.hand_back(store, form.thread, reviewer=session.name, via="inbox")
        notice = "The conversation is handed back. Further messages are answered as usual."
    else:
        conversations.write(
            store,
            rules,
            form.thread,
            form.reply,
            reviewer=session.name,
            via="inbox",
            keep_thread=not form.hand_back,
            send=True,
            seen=form.seen,
        )
        notice = "Your message is added to the thread."
    return redirect(request, form.back, notice)
