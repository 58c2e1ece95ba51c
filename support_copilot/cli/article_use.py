"""Commands that take one article out of use, and say who was sent it."""

import json
from dataclasses import asdict
from typing import Annotated

import typer

from support_copilot.cli import reviewers
from support_copilot.cli.acting import actor_named
from support_copilot.cli.approvals import AnyReviewer as Reviewer
from support_copilot.cli.terminal import AsJson, counted, open_runtime, print_table, printable

app = typer.Typer()

Page = Annotated[str, typer.Argument(metavar="PAGE", help="As `articles list` shows it.", show_default=False)]


@app.command()
def stop(
    page: Page,
    reason: Annotated[str | None, typer.Option(metavar="TEXT", help="Shown on its drafts.")] = None,
    suggest: Annotated[bool, typer.Option("--suggest", help="Still suggest it to reviewers.")] = False,
    reviewer: Reviewer = None,
) -> None:
    """Take an article out of use, through later imports too, and flag its unsent drafts."""
    from approvals.review import article_use

    with open_runtime() as runtime, reviewers.refusals_explained():
        actor = actor_named(reviewer)
        flagged = article_use.stop(runtime.store, page, actor, reason, "suggested" if suggest else "stopped")
    print(printable(f"{page} is {'only suggested to reviewers' if suggest else 'out of use'} from now on."))
    if flagged:
        print(f"Flagged {counted(len(flagged), 'unsent draft')}: {', '.join(flagged)}.")
    print(printable(f"`support-copilot articles told {page}` lists who got it."))


@app.command()
def resume(page: Page, reviewer: Reviewer = None) -> None:
    """Put a stopped article back to use."""
    from approvals.review import article_use

    with open_runtime() as runtime, reviewers.refusals_explained():
        article_use.resume(runtime.store, page, actor_named(reviewer))
    print(printable(f"{page} is in use again."))


@app.command()
def told(page: Page, as_json: AsJson = False) -> None:
    """List the customers who were sent an article."""
    from approvals.review import article_use
    from approvals.wording import moment

    with open_runtime() as runtime, reviewers.refusals_explained(), runtime.store.read() as connection:
        found = article_use.told(connection, page)
    if as_json:
        print(json.dumps([asdict(each) | {"at": each.at.isoformat()} for each in found]))
    elif found:
        rows = [
            (each.customer_email or "unknown", each.ticket_id, moment(each.at), each.delivery)
            for each in found
        ]
        print_table(("Customer", "Ticket", "When", "Delivery"), rows)
    else:
        print(printable(f"Nobody has been sent {page}."))
