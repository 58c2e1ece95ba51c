"""The JSON API for the dashboard, search, reports and parked input."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any

from fastapi import Depends, Query, Request, Response
from pydantic import BaseModel, Field

from approvals.api.common import ActorBody, After, Limit, Next, new_router, problems
from approvals.reporting import advice, parked, reports
from approvals.reporting.conversations import Wanted, list_conversations
from approvals.reporting.features import Feature, wanted_features
from approvals.reporting.history import Search, list_decisions
from approvals.reporting.summary import Summary, current_summary
from approvals.reporting.trends import Workload, workload
from approvals.review.rerun import run_again
from approvals.web.pages.audit import export
from approvals.web.pages.dashboard import export_conversations, export_figures
from approvals.web.site import TheStore, help_centre_of
from infra.outcomes.counting import count_outcomes
from infra.store.parked import original_bytes
from infra.store.reports import CANNOT_TELL, Correction, Report, ReportStatus
from infra.store.search import catch_up

router = new_router()

Days = Annotated[int, Query(ge=1, le=90)]

_MISSING = problems(missing="There is no such item.")
_REFUSED = _MISSING | problems(conflict="Its state does not allow it.")


class LevelBody(ActorBody):
    level: int = Field(description="In percent, from 50 to 99.")


class StatusBody(ActorBody):
    status: ReportStatus
    reason: str | None = None


class ReportBody(ActorBody, Correction):
    ticket_id: str
    revision: Annotated[int | None, Field(description="Default: the ticket's latest.")] = None
    known_then: str = Field(default=CANNOT_TELL, description="What was known when it answered.")
    broken_condition: str = Field(description="What was wrong.")
    shown_at: str = Field(default=CANNOT_TELL, description="Where the transcript shows it.")


class RerunBody(ActorBody):
    ticket_id: str


class FoundDecision(BaseModel):
    ticket_id: str
    revision: int
    intent: str
    priority: str
    outcome: str
    reasons: list[str]
    decided_at: datetime
    customer_email: str | None
    subject: str | None


class DecisionPage(BaseModel):
    decisions: list[FoundDecision]
    next: Next
    indexed: bool = Field(description="False while older decisions have yet to be indexed.")


class ReportPage(BaseModel):
    reports: list[Report]
    next: Next


class ParkedPage(BaseModel):
    parked: list[parked.Parked]
    next: Next


@dataclass(frozen=True)
class Dashboard(Workload, Summary):
    pass


class Conversation(BaseModel):
    thread_id: str
    ticket_id: str = Field(description="Its first ticket.")
    started_at: datetime
    customer_email: str | None
    subject: str
    result: str
    category: str | None
    article: str | None
    procedure: str | None
    team: str | None
    reopened: bool
    reported: bool
    helped: bool | None = Field(description="Its rating.")
    comment: str | None
    draft: str | None = Field(description="`unedited`, `edited`, `by_hand`, `discarded` or `automatic`.")
    missed: bool = Field(description="It counts against auto-send.")
    first_reply_seconds: int | None
    resolution_seconds: int | None


class ConversationPage(BaseModel):
    conversations: list[Conversation]
    count: int
    next: Next


@router.get("/dashboard", tags=["reporting"])
def dashboard(store: TheStore, days: Days = 30) -> Dashboard:
    """What was resolved without a person, why the rest was not, advice on auto-send, and the workload."""
    summary = current_summary(store, days)
    with store.read() as connection:
        return Dashboard(**vars(summary), **vars(workload(connection, store.now(), days)[0]))


@router.get("/dashboard/conversations", tags=["reporting"])
def conversations(
    store: TheStore, wanted: Annotated[Wanted, Depends()], after: After = 0, limit: Limit = 100
) -> ConversationPage:
    """The conversations behind a figure, newest first."""
    count_outcomes(store)
    with store.read() as connection:
        page, count = list_conversations(connection, wanted, store.now(), after, limit)
    found = [Conversation(**row._mapping) for row in page.rows]
    return ConversationPage(conversations=found, count=count, next=page.next)


@router.get("/dashboard/features", tags=["reporting"])
def features(request: Request, store: TheStore, days: Days = 30) -> list[Feature]:
    """Feature requests, grouped by meaning, with who asked."""
    return wanted_features(store, help_centre_of(request), days)


router.get("/dashboard.csv", tags=["reporting"])(export_figures)
router.get("/dashboard/conversations.csv", tags=["reporting"])(export_conversations)


@router.post("/dashboard/level", tags=["reporting"], status_code=204)
def set_auto_send_level(store: TheStore, body: LevelBody) -> None:
    """Set the level at which auto-send is recommended."""
    advice.set_level(store, body.level, body.reviewer)


@router.get("/decisions", tags=["reporting"])
def search_decisions(
    store: TheStore, wanted: Annotated[Search, Depends()], after: After = 0, limit: Limit = 100
) -> DecisionPage:
    """Decisions, newest first. `q` searches messages, replies, evidence, names and ids."""
    indexed = not wanted.q or catch_up(store)
    with store.read() as connection:
        page = list_decisions(connection, wanted, store.now(), after, limit)
    found = [FoundDecision(**row._mapping) for row in page.rows]
    return DecisionPage(decisions=found, next=page.next, indexed=indexed)


@router.post("/reruns", tags=["tickets"], status_code=202, responses=_REFUSED)
def rerun_ticket(store: TheStore, body: RerunBody) -> dict[str, Any]:
    """Run a `worker_crashed` ticket again. Answers with the `ticket_id` of its copy."""
    return {"ticket_id": run_again(store, body.ticket_id, body.reviewer, "api")}


@router.get("/reports", tags=["reporting"])
def list_reports(
    store: TheStore, status: ReportStatus | None = None, after: After = 0, limit: Limit = 100
) -> ReportPage:
    """Reports of bad answers, newest first. The report RPT-7 has the `id` 7."""
    with store.read() as connection:
        page = reports.list_reports(connection, status, after, limit)
    return ReportPage(reports=list(page.rows), next=page.next)


@router.post("/reports", tags=["reporting"], status_code=201, responses=_MISSING)
def file_report(store: TheStore, body: ReportBody) -> Report:
    """Report a bad answer. Sending the same report again is harmless."""
    correction = Correction.of(body.should_say, body.never_say, body.right_outcome)
    answers = body.model_dump(include={"known_then", "broken_condition", "shown_at"})
    decision = reports.reported_decision(store, body.ticket_id, body.revision)
    return reports.add_report(store, decision, body.reviewer, correction, **answers)


@router.post("/reports/{report_id}/status", tags=["reporting"], responses=_MISSING)
def set_report_status(store: TheStore, report_id: str, body: StatusBody) -> Report:
    """Mark a report, such as RPT-7, open, fixed or dismissed."""
    return reports.set_status(store, report_id, body.status, body.reviewer, "api", body.reason)


@router.get("/audit.csv", tags=["reporting"])
def export_audit_log(store: TheStore) -> Response:
    """The audit log as CSV, oldest first."""
    return export(store)


@router.get("/parked", tags=["parked"])
def list_parked(store: TheStore, dismissed: bool = False, after: After = 0, limit: Limit = 100) -> ParkedPage:
    """Input that could not become a ticket, newest first."""
    with store.read() as connection:
        page = parked.list_parked(connection, after, limit, dismissed=dismissed)
    return ParkedPage(parked=list(page.rows), next=page.next)


@router.get("/parked/{number}", tags=["parked"], responses=_MISSING)
def download_parked(store: TheStore, number: str) -> Response:
    """The input as it came."""
    with store.read() as connection:
        row = parked.load_parked(connection, number)
    return Response(original_bytes(row.source, row.raw), media_type="application/octet-stream")


@router.post("/parked/{number}/retry", tags=["parked"], status_code=202, responses=_REFUSED)
def retry_parked(store: TheStore, number: str, body: ActorBody) -> None:
    """Have a worker read it again."""
    parked.retry(store, number, body.reviewer)


@router.post("/parked/{number}/dismiss", tags=["parked"], status_code=204, responses=_MISSING)
def dismiss_parked(store: TheStore, number: str, body: ActorBody) -> None:
    """Take it off the list. It is deleted after 30 days."""
    parked.dismiss(store, number, body.reviewer, "api")


@router.post("/parked/{number}/restore", tags=["parked"], status_code=204, responses=_MISSING)
def restore_parked(store: TheStore, number: str, body: ActorBody) -> None:
    """Undo its dismissal."""
    parked.restore(store, number, body.reviewer, "api")
