"""Reports of bad answers: the form, and the list."""

from typing import Annotated, Literal, get_args

from fastapi import APIRouter, Form, Request, Response
from pydantic import BaseModel

from approvals.reporting.reports import add_report, list_reports, reported_decision, set_status
from approvals.web.auth import SignedIn
from approvals.web.filters import ticket_url
from approvals.web.pages import After
from approvals.web.rendering import redirect, render
from approvals.web.site import TheStore
from infra.contracts import Outcome
from infra.store import Store
from infra.store.conversation import StoredDecision, load_ticket
from infra.store.reports import (
    CANNOT_TELL,
    Correction,
    ReportInvalid,
    ReportStatus,
    ticket_reports,
)

router = APIRouter()


class ReportForm(BaseModel):
    known_then: str = ""
    broken_condition: str = ""
    shown_at: str = CANNOT_TELL
    should_say: str = ""
    never_say: str = ""
    right_outcome: Outcome | Literal[""] = ""


@router.get("/reports")
def reports(request: Request, store: TheStore, status: ReportStatus = "open", after: After = 0) -> Response:
    with store.read() as connection:
        page = list_reports(connection, status, after)
    return render(request, "reports.html", page=page, status=status, statuses=get_args(ReportStatus))


@router.post("/reports/{report_id}/status")
def mark(
    request: Request,
    store: TheStore,
    session: SignedIn,
    report_id: str,
    status: Annotated[ReportStatus, Form()],
    reason: Annotated[str, Form()] = "",
) -> Response:
    report = set_status(store, report_id, status, session.name, "inbox", reason)
    return redirect(request, "/reports", f"{report.report_id} is {status}.")


@router.get("/reports/new")
def report_form(request: Request, store: TheStore, ticket: str, revision: int | None = None) -> Response:
    return _page(request, store, reported_decision(store, ticket, revision), ReportForm())


@router.post("/reports/new")
def send_report(
    request: Request,
    store: TheStore,
    reviewer: SignedIn,
    form: Annotated[ReportForm, Form()],
    ticket: str,
    revision: int,
) -> Response:
    decision = reported_decision(store, ticket, revision)
    correction = Correction.of(
        form.should_say.splitlines(), form.never_say.splitlines(), form.right_outcome or None
    )
    try:
        report = add_report(store, decision, reviewer.name, correction, **form.model_dump())
    except ReportInvalid as error:
        return _page(request, store, decision, form, error)
    notice = f"Thank you. Your report is {report.report_id}, and can now be turned into a test case."
    return redirect(request, ticket_url(decision.ticket_id), notice)


def _page(
    request: Request, store: Store, decision: StoredDecision, form: ReportForm, error: Exception | None = None
) -> Response:
    with store.read() as connection:
        ticket = load_ticket(connection, decision.ticket_id)
        earlier = ticket_reports(connection, decision.ticket_id)
    entries = {
        f"{number}. {entry['type'].replace('_', ' ')} {entry['name']}": entry["data"]
        for number, entry in enumerate(decision.transcript, 1)
    }
    return render(
        request,
        "report.html",
        status_code=422 if error else 200,
        ticket=ticket,
        decision=decision,
        entries=entries,
        places=[CANNOT_TELL, "the reply", *entries],
        earlier=earlier,
        form=form,
        error=error,
    )
