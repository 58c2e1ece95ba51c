"""Commands that show what happened: the dashboard, search, reports and parked input."""

import json
import sys
from typing import Annotated, Literal

import typer

from support_copilot.cli.reviewers import refusals_explained
from support_copilot.cli.terminal import AsJson, open_runtime, print_table, printable, say

app = typer.Typer()
reports = typer.Typer(help="List reports of bad answers, and set their status.", no_args_is_help=True)
app.add_typer(reports, name="reports", rich_help_panel="Improve")

Status = Literal["open", "fixed", "dismissed"]
Actor = Annotated[str, typer.Option(metavar="NAME", help="Who does it. An account's role applies.")]

_OPERATOR = "operator"


@app.command(rich_help_panel="Watch")
def dashboard(
    days: Annotated[int, typer.Option(min=1, max=90)] = 30,
    level: Annotated[
        int | None, typer.Option(metavar="PERCENT", help="Set the level at which auto-send is recommended.")
    ] = None,
    reviewer: Actor = _OPERATOR,
    by: Annotated[
        Literal["category", "article", "procedure", "team", "day"], typer.Option(help="The table's rows.")
    ] = "category",
    as_json: AsJson = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print every table as CSV.")] = False,
) -> None:
    """Show what was resolved without a person, why the rest was not, and what to do next."""
    from pydantic_core import to_json

    from approvals.reporting.advice import set_level
    from approvals.reporting.spreadsheets import figures_csv
    from approvals.reporting.summary import current_summary
    from approvals.reporting.trends import workload
    from support_copilot.cli.dashboard_text import print_dashboard

    with refusals_explained(), open_runtime() as runtime:
        if level is not None:
            set_level(runtime.store, level, reviewer)
        summary = current_summary(runtime.store, days)
        with runtime.store.read() as connection:
            work, _ = workload(connection, runtime.store.now(), days)
    if summary.uncounted:
        say(f"{summary.uncounted:,} older conversations are not counted yet. A running worker does that.")
    if as_csv:
        sys.stdout.buffer.write(figures_csv(summary))
    elif as_json:
        print(to_json(vars(summary) | vars(work), ensure_ascii=True).decode())
    else:
        print_dashboard(summary, work, by)


@app.command(rich_help_panel="Watch")
def features(days: Annotated[int, typer.Option(min=1, max=90)] = 30, as_json: AsJson = False) -> None:
    """List feature requests, grouped by meaning, with who asked."""
    from pydantic_core import to_json

    from approvals.reporting.features import wanted_features
    from approvals.wording import excerpt

    with open_runtime() as runtime:
        found = wanted_features(runtime.store, runtime.help_centre, days)
    if as_json:
        print(to_json(found, ensure_ascii=True).decode())
    elif found:
        who = [
            "\n".join(f"{r.customer_email or 'unknown'} ({r.ticket_id})" for r in f.requests) for f in found
        ]
        rows = [
            (f.customers, excerpt(f.requests[0].text, 160), asked)
            for f, asked in zip(found, who, strict=True)
        ]
        print_table(["Customers", "For example", "Who asked"], rows, lines=True)
    else:
        say(f"Nobody asked for a feature in the last {days} days.")


@app.command(rich_help_panel="Watch")
def search(
    words: Annotated[list[str], typer.Argument(metavar="WORD…", show_default=False)],
    limit: Annotated[int, typer.Option(min=1, max=1000)] = 50,
    as_json: AsJson = False,
) -> None:
    """Find decisions by any words of the message, the reply or the evidence, or by a name or an id."""
    from pydantic_core import to_json

    from approvals.reporting.history import Search, list_decisions
    from approvals.wording import OUTCOMES, excerpt, moment
    from infra.contracts.fields import storable
    from infra.store.search import catch_up

    wanted = Search(str(storable(" ".join(words))))
    with open_runtime() as runtime:
        if not catch_up(runtime.store, batches=50):
            say("Older decisions are not indexed yet. A running worker does that.")
        with runtime.store.read() as connection:
            rows = list_decisions(connection, wanted, runtime.store.now(), None, limit).rows
    if as_json:
        for row in rows:
            print(to_json(row._asdict(), ensure_ascii=True).decode())
    elif rows:
        cells = [
            (
                r.ticket_id,
                moment(r.decided_at),
                r.customer_email,
                OUTCOMES[r.outcome],
                excerpt(r.subject or r.body, 60),
            )
            for r in rows
        ]
        print_table(["Ticket", "Decided", "From", "Outcome", "About"], cells)
    else:
        say("No decision matches.")


@app.command(rich_help_panel="Review")
def rerun(ticket_id: Annotated[str, typer.Argument(metavar="TICKET")], reviewer: Actor = _OPERATOR) -> None:
    """Run a ticket again that went to a person because it crashed the worker."""
    from approvals.review.rerun import run_again

    with refusals_explained(), open_runtime() as runtime:
        print(printable(f"Queued as {run_again(runtime.store, ticket_id, reviewer, 'command')}."))


@app.command(rich_help_panel="Watch")
def parked(
    as_json: AsJson = False,
    retry: Annotated[str | None, typer.Option(metavar="ID", help="Have a worker read it again.")] = None,
    download: Annotated[str | None, typer.Option(metavar="ID", help="Print it as it came.")] = None,
    dismiss: Annotated[str | None, typer.Option(metavar="ID", help="Delete it in 30 days.")] = None,
    restore: Annotated[str | None, typer.Option(metavar="ID", help="Undo its dismissal.")] = None,
    reviewer: Actor = _OPERATOR,
) -> None:
    """List input that could not become a ticket, with its error. --json includes the input itself."""
    from sqlalchemy import select

    from approvals.reporting import parked as inputs
    from infra.store import tables
    from infra.store.parked import DISMISSED_KEPT, WAITING, original_bytes

    with refusals_explained(), open_runtime() as runtime:
        if download:
            with runtime.store.read() as connection:
                row = inputs.load_parked(connection, download)
            content = original_bytes(row.source, row.raw)
            sys.stdout.buffer.write(printable(row.raw).encode() if sys.stdout.isatty() else content)
        if retry:
            inputs.retry(runtime.store, retry, reviewer)
            say("A worker will read it again.")
        if dismiss:
            inputs.dismiss(runtime.store, dismiss, reviewer, "command")
            say(f"Dismissed. For {DISMISSED_KEPT.days} days, `--restore {dismiss}` brings it back.")
        if restore:
            inputs.restore(runtime.store, restore, reviewer, "command")
            say("It is back in the list.")
        if download or retry or dismiss or restore:
            return
        with runtime.store.read() as connection:
            rows = connection.execute(select(tables.parked).where(WAITING).order_by(tables.parked.c.id)).all()
    if as_json:
        for row in rows:
            print(json.dumps({**row._mapping, "parked_at": row.parked_at.isoformat()}, ensure_ascii=False))
    elif rows:
        listed = [
            (p.id, f"{p.parked_at:%Y-%m-%d %H:%M}", p.source, p.sender, p.subject, p.error)
            for p in map(inputs.Parked.of, rows)
        ]
        print_table(["Id", "Parked (UTC)", "From", "Sender", "Subject", "Error"], listed)
    else:
        say("Nothing is parked.")


@reports.command("list")
def list_all(status: Status | None = None, as_json: AsJson = False) -> None:
    """List reports, newest first."""
    from approvals.paging import LARGEST_ID
    from approvals.reporting.reports import list_reports
    from approvals.wording import excerpt

    with open_runtime() as runtime, runtime.store.read() as connection:
        found = list_reports(connection, status, 0, LARGEST_ID).rows
    if as_json:
        for report in found:
            print(report.model_dump_json(ensure_ascii=True))
    elif found:
        rows = [
            (
                *(r.report_id, r.status, r.ticket_id, r.reporter, excerpt(r.broken_condition)),
                excerpt(": ".join(filter(None, (r.marked_by, r.marked_because)))),
            )
            for r in found
        ]
        print_table(["Id", "Status", "Ticket", "By", "What was wrong", "Marked by"], rows)
    else:
        say("There are no reports.")


@reports.command()
def mark(
    report_id: Annotated[str, typer.Argument(metavar="ID", help="Such as RPT-7.")],
    status: Status,
    reason: Annotated[str | None, typer.Option(help="Why, for whoever reads the report later.")] = None,
    reviewer: Actor = _OPERATOR,
) -> None:
    """Set a report's status."""
    from approvals.reporting.reports import set_status

    with refusals_explained(), open_runtime() as runtime:
        report = set_status(runtime.store, report_id, status, reviewer, "command", reason)
    print(f"{report.report_id} is {status}.")
