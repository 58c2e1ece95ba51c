"""Every decision, and the ticket behind each."""

from typing import Annotated, get_args

from fastapi import APIRouter, Depends, Form, Request, Response

from approvals.reporting.conversations import result_words
from approvals.reporting.history import Search, list_decisions
from approvals.review.details import load_ticket_thread
from approvals.review.rerun import crash_record, run_again
from approvals.web.auth import SignedIn
from approvals.web.filters import ticket_url
from approvals.web.pages import After
from approvals.web.rendering import redirect, render
from approvals.web.site import TheStore
from infra.contracts import Intent
from infra.store.search import catch_up

router = APIRouter()


@router.get("/decisions")
def decisions(
    request: Request, store: TheStore, wanted: Annotated[Search, Depends()], after: After = 0
) -> Response:
    indexed = not wanted.q or catch_up(store)
    with store.read() as connection:
        page = list_decisions(connection, wanted, store.now(), after)
    return render(
        request,
        "decisions.html",
        page=page,
        indexed=indexed,
        intents={name: name.capitalize() for name in get_args(Intent)},
        result_words=result_words,
        **vars(wanted),
    )


@router.get("/tickets/{ticket_id:path}")
def ticket(request: Request, store: TheStore, ticket_id: str, id: str = "") -> Response:
    stored, thread = load_ticket_thread(store, ticket_id or id)
    with store.read() as connection:
        crashed = crash_record(connection, stored.id, stored.thread_id)
    return render(request, "ticket.html", ticket=stored, thread=thread, crashed=crashed)


@router.post("/reruns")
def rerun(
    request: Request, store: TheStore, session: SignedIn, ticket_id: Annotated[str, Form()]
) -> Response:
    copy_id = run_again(store, ticket_id, session.name, "inbox")
    return redirect(request, ticket_url(copy_id), "The ticket is queued again, as a copy in the same thread.")
