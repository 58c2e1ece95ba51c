"""An incident, from report to closure. A passing case is not enough: live tickets must bear it out."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime, timedelta
from pathlib import Path
from typing import Literal

from pydantic import Field
from sqlalchemy import Connection, select

from golden.cases.case import Case, Text
from golden.cases.files import Format, Record, next_id, read_record, write_record
from golden.cases.steps import Words
from golden.release.release import ReleaseDecision
from golden.running.run import Run
from infra.contracts import Intent, Priority
from infra.contracts.fields import Moment
from infra.errors import Refused
from infra.store.conversation import StoredDecision
from infra.store.reports import reports_since
from infra.store.tables import decisions

_REVIEW_AFTER = timedelta(days=7)


class RunSeen(Record):
    """What a run showed of the incident's case and its variants."""

    run: str
    policy_digest: str
    passed: dict[str, str]
    """The hash of each case that passed, by its id."""
    failed: Words


class Window(Record):
    """The live evidence that is needed, counted from the release."""

    intent: Intent
    reason: str | None = None
    """With `intent`, what makes a ticket one of this kind."""
    days: int = Field(default=7, ge=0)
    tickets: int = Field(default=20, ge=1)


class Incident(Record):
    format: Format = 1
    id: str
    status: Literal["open", "closed"] = "open"
    severity: Priority
    report: str
    case_id: str
    owner: Text
    opened_at: Moment
    review_on: date
    technical_causes: Words = ()
    cause_confirmed: bool = False
    """The case failed before the recorded changes and passed after them."""
    contributing_factors: Words = ()
    gaps_in_cases: Words = ()
    gaps_in_governance: Words = ()
    changes: Words = ()
    before: RunSeen | None = None
    after: RunSeen | None = None
    window: Window
    closed_at: Moment | None = None
    live_tickets_at_closure: int | None = None

    def covers(self, case: Case) -> bool:
        return self.case_id in (case.id, case.variant_of)

    def seen_in(self, run: Run) -> RunSeen:
        own = [(case, result) for case, result in run.scored if self.covers(case)]
        if self.case_id not in (case.id for case, _ in own):
            raise Refused(f"that run did not play {self.case_id}")
        return RunSeen(
            run=run.played_as,
            policy_digest=run.record.configuration.policy_digest,
            passed={case.id: case.digest for case, result in own if result.passed},
            failed=tuple(case.id for case, result in own if not result.passed),
        )

    def amended(self, **changes: object) -> "Incident":
        if self.status == "closed":
            raise Refused(f"{self.id} is closed; a new report opens a new incident")
        new = Incident.model_validate(dict(self) | changes)
        proved = (
            new.before and new.after and new.case_id in new.before.failed and new.case_id in new.after.passed
        )
        return new.model_copy(
            update={"cause_confirmed": bool(proved and new.technical_causes and new.changes)}
        )


class Progress(Record):
    obstacles: list[str]
    live_tickets: int = 0


def open_incident(team: Path, case: Case, decision: StoredDecision, now: datetime) -> Incident:
    if known := next((incident for incident in load_incidents(team) if incident.case_id == case.id), None):
        return known
    # When the outcome was the mistake, the old reason is just what should stop appearing.
    keeps_outcome = case.steps[-1].expect.outcome in (None, decision.outcome) and decision.revision == 1
    incident = Incident(
        id=next_id(team / "incidents", "INC"),
        severity=case.risk,
        report=case.source.report or "",
        case_id=case.id,
        owner=case.owner,
        opened_at=now,
        review_on=(now + _REVIEW_AFTER).date(),
        window=Window(
            intent=decision.intent, reason=next(iter(decision.reasons), None) if keeps_outcome else None
        ),
    )
    save_incident(team, incident)
    return incident


def save_incident(team: Path, incident: Incident) -> None:
    write_record(incident_path(team, incident), incident)


def incident_path(team: Path, incident: Incident) -> Path:
    return team / "incidents" / f"{incident.id}.yaml"


def load_incidents(team: Path) -> list[Incident]:
    incidents = (read_record(Incident, path) for path in (team / "incidents").glob("INC-*.yaml"))
    return sorted(incidents, key=lambda incident: incident.opened_at)


def progress_of(
    connection: Connection,
    incident: Incident,
    cases: Sequence[Case],
    releases: Sequence[ReleaseDecision],
    now: datetime,
) -> Progress:
    """What still keeps the incident open."""
    obstacles, after, window = list(_unproved(incident, cases)), incident.after, incident.window
    of_fix = [release for release in releases if after and release.played_as == after.run]
    if not of_fix or of_fix[-1].decision == "blocked":
        return Progress(
            obstacles=[*obstacles, "The run after the fix is not released, so nothing is observed yet."]
        )
    # Widening a rollout does not restart the window. Blocking it does.
    blocked = [index for index, release in enumerate(of_fix) if release.decision == "blocked"]
    start = of_fix[blocked[-1] + 1 if blocked else 0].decided_at
    live = _tickets_of_kind(connection, incident, start)
    if now < (end := start + timedelta(days=window.days)):
        obstacles.append(f"The observation window runs until {end:%Y-%m-%d}.")
    if len(live) < window.tickets:
        obstacles.append(
            f"Live tickets of this kind since the release: {len(live)} of the {window.tickets} needed."
        )
    if new := [report.report_id for report in reports_since(connection, start) if report.ticket_id in live]:
        obstacles.append(f"Tickets of this kind were reported again: {', '.join(new)}.")
    return Progress(obstacles=obstacles, live_tickets=len(live))


def _unproved(incident: Incident, cases: Sequence[Case]) -> Iterator[str]:
    if not (incident.technical_causes and incident.changes):
        yield "It needs a technical cause, and the change that was made."
    if incident.after is None:
        yield "It needs a run after the fix."
        return
    # A case that is gone, perhaps by erasure, stands as the run left it.
    current = {case.id: case.digest for case in cases if incident.covers(case)}
    for case_id in dict.fromkeys([*incident.after.failed, *current]):
        if case_id in incident.after.failed:
            yield f"{case_id} fails in the run after the fix."
        elif incident.after.passed.get(case_id) != current[case_id]:
            yield f"The run after the fix lacks the current version of {case_id}."


def _tickets_of_kind(connection: Connection, incident: Incident, start: datetime) -> set[str]:
    window, before, after = incident.window, incident.before, incident.after
    wanted = select(decisions.c.ticket_id, decisions.c.reasons).where(
        decisions.c.decided_at >= start, decisions.c.revision == 1, decisions.c.intent == window.intent
    )
    if before and after and before.policy_digest != after.policy_digest:
        # In a limited rollout, tickets that the old policy answered say nothing about the fix.
        wanted = wanted.where(decisions.c.policy_digest != before.policy_digest)
    return {row.ticket_id for row in connection.execute(wanted) if window.reason in (None, *row.reasons)}
