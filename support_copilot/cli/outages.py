"""Commands that answer an outage once."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from support_copilot.cli import reviewers
from support_copilot.cli.acting import acting
from support_copilot.cli.approvals import AnyReviewer as Reviewer
from support_copilot.cli.approvals import Preview
from support_copilot.cli.terminal import AsJson, counted, open_runtime, print_table, printable

if TYPE_CHECKING:
    from approvals.commands import ResolveOutage, SendNotice

app = typer.Typer(help="Answer all the reports of one fault at once.", no_args_is_help=True)

OutageId = Annotated[str, typer.Argument(metavar="ID", help="Such as OUT-1.", show_default=False)]
Words = Annotated[str, typer.Argument(metavar="TEXT", help="Without a greeting or a sign-off.")]
TicketId = Annotated[str, typer.Argument(metavar="TICKET", show_default=False)]


@app.command("list")
def list_outages(as_json: AsJson = False) -> None:
    """List every unresolved outage, and the latest resolved."""
    from approvals.review import outage_views
    from approvals.wording import moment

    with open_runtime() as runtime, runtime.store.read() as connection:
        found = outage_views.list_outages(connection, runtime.store.now())
    if as_json:
        print(json.dumps([outage.model_dump(mode="json") for outage in found]))
    elif found:
        rows = [
            (each.id, each.state, moment(each.opened_at), str(each.reporters), each.title) for each in found
        ]
        print_table(("Outage", "State", "Opened", "Customers", "About"), rows)
    else:
        print("There are no outages.")


@app.command()
def show(outage_id: OutageId, as_json: AsJson = False) -> None:
    """Show who gets a notice or the all-clear, and which records that closes."""
    from approvals.review.outage_views import show_outage

    with open_runtime() as runtime, reviewers.refusals_explained(), runtime.store.read() as connection:
        outage = show_outage(connection, outage_id, runtime.store.now())
    if as_json:
        print(outage.model_dump_json())
        return
    print(printable(f"{outage.id} is {outage.state}: {outage.title}"))
    if outage.notice:
        print(printable(f"Notice by {outage.notice_by}: {outage.notice}"))
    rows = []
    for each in outage.reports:
        has = "all-clear" if each.has_all_clear else "notice" if each.has_notice else "not yet"
        told = f"left out: {each.left_out.replace('_', ' ')}" if each.left_out else has
        records = " ".join(each.closes), " ".join(each.stays_open)
        rows.append((each.ticket_id, each.customer_email or "unknown", told, *records, each.excerpt))
    if rows:
        print_table(("Ticket", "Customer", "Told", "Closes", "Stays open", "Report"), rows)


@app.command("open")
def open_outage(
    description: Annotated[
        str, typer.Argument(metavar="TEXT", help="The trouble, as a customer would put it.")
    ],
    reviewer: Reviewer = None,
) -> None:
    """Open a group before anyone writes."""
    from approvals.commands import OpenOutage, run

    with acting(reviewer) as by:
        outage = run(OpenOutage(description), by)
    print(f"{outage.outage_id} is open. Reports of this trouble will join it.")


@app.command()
def notice(outage_id: OutageId, text: Words, reviewer: Reviewer = None, preview: Preview = False) -> None:
    """Send your words to each reporter once, and to each later one at once."""
    from approvals.commands import SendNotice

    done = "The notice is queued for {}. Later reporters will get it at once."
    _tell(SendNotice(outage_id, text), done, reviewer, preview)


@app.command()
def resolve(outage_id: OutageId, text: Words, reviewer: Reviewer = None, preview: Preview = False) -> None:
    """Send the all-clear, and close the records that hold nothing else."""
    from approvals.commands import ResolveOutage

    _tell(ResolveOutage(outage_id, text), "The all-clear is queued for {}.", reviewer, preview)


@app.command()
def dismiss(outage_id: OutageId, reviewer: Reviewer = None) -> None:
    """End a group with no message."""
    from approvals.commands import DismissOutage, run

    with acting(reviewer) as by:
        run(DismissOutage(outage_id), by)
    print("The group is closed. Its records are still in the inbox.")


@app.command()
def add(outage_id: OutageId, ticket_id: TicketId, reviewer: Reviewer = None) -> None:
    """Put a ticket into a group. Its sender gets the notice, if there is one."""
    from approvals.commands import AddToOutage, run

    with acting(reviewer) as by:
        run(AddToOutage(outage_id, ticket_id), by)
    print(printable(f"{ticket_id} is in the group."))


@app.command()
def remove(outage_id: OutageId, ticket_id: TicketId, reviewer: Reviewer = None) -> None:
    """Take a ticket out of a group."""
    from approvals.commands import RemoveFromOutage, run

    with acting(reviewer) as by:
        run(RemoveFromOutage(outage_id, ticket_id), by)
    print(printable(f"{ticket_id} is out of the group. Its record stays in the inbox."))


def _tell(command: "SendNotice | ResolveOutage", done: str, reviewer: str | None, preview: bool) -> None:
    from approvals import commands

    with acting(reviewer) as by:
        if preview:
            print(printable(commands.preview(command, by)))
        else:
            print(done.format(counted(commands.run(command, by), "customer")))
