"""Every decision, and the ticket behind each."""

from typing import Literal, get_args

from fastapi import APIRouter, Request, Response

from approvals.listing import list_decisions
from approvals.review.dossier import load_ticket_thread
from approvals.web.pages import After, NavEntry
from approvals.web.rendering import render
from approvals.web.site import TheStore
from infra.contracts import Intent, Outcome

NAV = NavEntry("Decisions", "/decisions", 20)
router = APIRouter()


@router.get("/decisions")
def decisions(
    request: Request,
    store: TheStore,
    q: str = "",
    outcome: Literal[Outcome, ""] = "",
    intent: Literal[Intent, ""] = "",
    after: After = 0,
) -> Response:
    with store.read() as connection:
        page = list_decisions(connection, q, outcome, intent, after)
    intents = {name: name.capitalize() for name in get_args(Intent)}
    return render(request, "decisions.html", page=page, q=q, outcome=outcome, intent=intent, intents=intents)


@router.get("/tickets/{ticket_id:path}")
def ticket(request: Request, store: TheStore, ticket_id: str) -> Response:
    stored, thread = load_ticket_thread(store, ticket_id)
    return render(request, "ticket.html", ticket=stored, thread=thread)
