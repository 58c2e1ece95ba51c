"""Commands that follow one mistake: its report, its case and its incident."""

from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from support_copilot.cli.golden.shared import refusals, team_cases
from support_copilot.cli.terminal import REFUSED, fail, open_runtime, print_table, printable, say

if TYPE_CHECKING:
    from golden.capture.incident import Incident
    from golden.capture.leads import Lead
    from infra.contracts import Priority
    from infra.store import Store
    from support_copilot.runtime import Runtime

_LEAD_DAYS = 90
_EXCERPT = 100

ShouldSay = Annotated[
    list[str] | None, typer.Option(metavar="WORDS", help="What the reply had to say. Repeatable.")
]
NeverSay = Annotated[
    list[str] | None, typer.Option(metavar="WORDS", help="The reply's wrong words. Repeatable.")
]
RightOutcome = Annotated[
    Literal["answer", "ask_customer", "await_approval", "hand_over", "no_reply"] | None,
    typer.Option(
        metavar="NAME", help="The right outcome: answer, ask_customer, await_approval, hand_over or no_reply."
    ),
]
Owner = Annotated[str | None, typer.Option(metavar="NAME", help="Who looks after it.")]


def report(
    ticket: Annotated[str, typer.Argument(help="The ticket's id.")],
    reviewer: Annotated[str, typer.Option(metavar="NAME", help="Your name.")],
    known: Annotated[str, typer.Option(metavar="TEXT", help="What was known then.")],
    broken: Annotated[str, typer.Option(metavar="TEXT", help="Which condition was broken.")],
    where: Annotated[
        str, typer.Option(metavar="TEXT", help="Where the transcript shows it.")
    ] = "cannot tell",
    should_say: ShouldSay = None,
    never_say: NeverSay = None,
    outcome: RightOutcome = None,
    revision: Annotated[int | None, typer.Option(metavar="N", help="Default: the ticket's latest.")] = None,
) -> None:
    """Report a bad answer, as the inbox also can. "cannot tell" is a fine answer to any question."""
    from approvals.inputs import person_name
    from infra.store.reports import Correction, file_report, load_decision

    correction = Correction.of(should_say or (), never_say or (), outcome)
    with open_runtime() as runtime, refusals():
        with runtime.store.read() as connection:
            decision = load_decision(connection, ticket, revision)
        if decision is None:
            fail(f"there is no such decision on the ticket {ticket}")
        answers = {"known_then": known, "broken_condition": broken, "shown_at": where}
        filed = file_report(runtime.store, decision, person_name(reviewer), correction, **answers)
    print(f"Filed {filed.report_id}.")
    say(f"Next: `golden capture {filed.report_id}`.")


def capture(
    lead_id: Annotated[
        str | None,
        typer.Argument(metavar="[ID]", help="A report (RPT-1), or an edited or rejected record (APR-7)."),
    ] = None,
    should_say: ShouldSay = None,
    never_say: NeverSay = None,
    outcome: RightOutcome = None,
    risk: Annotated[Literal["P0", "P1", "P2"] | None, typer.Option(help="Default: from the ticket.")] = None,
    owner: Owner = None,
) -> None:
    """Turn a report into a case, and open its incident. With no ID, list what could become one."""
    from golden.capture.leads import find_lead
    from infra.store.reports import Correction

    with open_runtime() as runtime, refusals():
        if lead_id is None:
            _list_leads(runtime.store)
            return
        with runtime.store.read() as connection:
            lead = find_lead(connection, lead_id)
        if should_say or never_say or outcome:
            lead = replace(lead, correction=Correction.of(should_say or (), never_say or (), outcome))
        keep_case(runtime, lead, owner, risk, {})


def keep_case(
    runtime: "Runtime", lead: "Lead", owner: str | None, risk: "Priority | None", articles: dict[str, str]
) -> None:
    """Writes the case, opens a mistake's incident, and runs it once."""
    from approvals.inputs import person_name
    from golden.capture.capture import capture as build_case
    from golden.capture.incident import incident_path, open_incident
    from golden.cases.suite import add_case
    from golden.release.gate import load_gate
    from golden.running.assessment import Panel
    from golden.running.runner import Setup, run_cases
    from golden.settings import team_folder
    from worker.policy.folder import PolicyFolder

    store, team = runtime.store, team_folder()
    reader, policy = runtime.reader, runtime.policy.on(store.now().date())
    with store.read() as connection:
        case, decision = build_case(connection, lead, reader, policy, person_name(owner or lead.person), risk)
    case = case.model_copy(update={"articles": articles})
    path = add_case(team, case, team_cases())
    print(f"Case:     {path}")
    if lead.is_mistake:
        print(f"Incident: {incident_path(team, open_incident(team, case, decision, store.now()))}")
    setup = Setup(reader, PolicyFolder.load(runtime.settings.own_policy), store.now())
    results = run_cases([case], setup, Panel(), load_gate("ci", team)).record.results
    if case.reading_only:
        print(f"It is kept for reading and does not gate: {case.reading_only}")
    elif not lead.is_mistake:
        print(printable("It passes." if results[0].passed else f"It fails: {results[0].worst.reason}"))
    elif results[0].passed:
        print("It passes already: either the mistake is fixed, or the case does not show it.")
    else:
        print(printable(f"It fails, as it should until the fix: {results[0].worst.reason}"))
    say("Personal data was replaced by pattern, so read the case before you commit it. Next: `golden run`.")


def _list_leads(store: "Store") -> None:
    from golden.capture.leads import recent_leads
    from infra.privacy.masking import mask_secrets

    captured = {case.source.report for case in team_cases()}
    with store.read() as connection:
        leads = recent_leads(connection, store.now() - timedelta(days=_LEAD_DAYS))
    rows = [
        (
            lead.id,
            lead.ticket_id,
            lead.person,
            " ".join(mask_secrets(lead.broken_condition).split())[:_EXCERPT],
        )
        for lead in leads
        if lead.id not in captured
    ]
    if rows:
        print_table(["Id", "Ticket", "By", "What"], rows)
    else:
        print(f"No report, edit or rejection of the last {_LEAD_DAYS} days is waiting.")


def _notes(what: str) -> typer.models.OptionInfo:
    option: typer.models.OptionInfo = typer.Option(metavar="TEXT", help=f"Add {what}.")
    return option


def incident(
    incident_id: Annotated[str | None, typer.Argument(metavar="[ID]", help="Such as INC-1.")] = None,
    cause: Annotated[list[str] | None, _notes("a technical cause")] = None,
    factor: Annotated[list[str] | None, _notes("a contributing factor")] = None,
    case_gap: Annotated[list[str] | None, _notes("a gap in the cases")] = None,
    governance_gap: Annotated[list[str] | None, _notes("a gap in governance")] = None,
    change: Annotated[list[str] | None, _notes("a change that was made")] = None,
    before: Annotated[Path | None, typer.Option(metavar="RUN", help="The run before the fix.")] = None,
    after: Annotated[Path | None, typer.Option(metavar="RUN", help="The run after the fix.")] = None,
    owner: Owner = None,
    review_on: Annotated[
        datetime | None, typer.Option(formats=["%Y-%m-%d"], metavar="DATE", help="When to look again.")
    ] = None,
    close: Annotated[
        bool, typer.Option("--close", help="Close it, or exit 1 with what keeps it open.")
    ] = False,
) -> None:
    """Add to an incident and see what keeps it open. With no ID, list them all."""
    from approvals.inputs import person_name
    from golden.capture.incident import load_incidents, progress_of, save_incident
    from golden.release.release import load_releases
    from golden.running.run import load_run
    from golden.settings import team_folder

    team = team_folder()
    with open_runtime() as runtime, refusals():
        incidents, now = load_incidents(team), runtime.store.now()
        if incident_id is None:
            _list_incidents(incidents, now)
            return
        found = next((one for one in incidents if one.id == incident_id.upper()), None)
        if found is None:
            fail(f"there is no incident {incident_id} in {team}")
        notes = {
            "technical_causes": cause,
            "contributing_factors": factor,
            "gaps_in_cases": case_gap,
            "gaps_in_governance": governance_gap,
            "changes": change,
        }
        changes: dict[str, object] = {
            name: tuple(dict.fromkeys([*getattr(found, name), *filter(str.strip, added)]))
            for name, added in notes.items()
            if added
        }
        changes |= {
            name: found.seen_in(load_run(run)) for name, run in (("before", before), ("after", after)) if run
        }
        changes |= {"owner": person_name(owner)} if owner else {}
        changes |= {"review_on": review_on.date()} if review_on else {}
        if found.status == "closed" and not changes:
            print(f"{found.id} was closed on {found.closed_at:%Y-%m-%d}.")
            return
        amended = found.amended(**changes)
        with runtime.store.read() as connection:
            state = progress_of(connection, amended, team_cases(), load_releases(team), now)
        if close and not state.obstacles:
            amended = amended.amended(
                status="closed", closed_at=now, live_tickets_at_closure=state.live_tickets
            )
        if amended != found:
            save_incident(team, amended)
    if amended.status == "closed":
        print(f"{amended.id} is closed. Live tickets of its kind with no new report: {state.live_tickets}.")
        return
    print(
        printable(
            f"{amended.id} ({amended.severity}) is open. {amended.owner} reviews it on {amended.review_on}."
        )
    )
    print(
        "\n".join(f"- {obstacle}" for obstacle in state.obstacles) or "Nothing stands in the way of --close."
    )
    if close:
        raise typer.Exit(REFUSED)


def _list_incidents(incidents: list["Incident"], now: datetime) -> None:
    def review(one: "Incident") -> str:
        return (
            "" if one.status == "closed" else f"{one.review_on}{' (overdue)' * (one.review_on < now.date())}"
        )

    rows = [(one.id, one.severity, one.status, one.case_id, one.owner, review(one)) for one in incidents]
    if rows:
        print_table(["Id", "Severity", "Status", "Case", "Owner", "Review on"], rows)
    else:
        print("There are no incidents. `golden capture` opens one with each case.")
