"""Commands for reviewers and for billing."""

import sys
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from support_copilot.cli import reviewers
from support_copilot.cli.acting import acting
from support_copilot.cli.terminal import AsJson, open_runtime, print_table, printable, say

if TYPE_CHECKING:
    from infra.verdicts import Verdict

app = typer.Typer()
records = typer.Typer(help="List and settle the records that wait for a person.", no_args_is_help=True)
refunds = typer.Typer(help="List confirmed refunds, and report them paid.", no_args_is_help=True)
app.add_typer(records, name="approvals", rich_help_panel="Review")
app.add_typer(refunds, name="refunds", rich_help_panel="Review")
app.add_typer(reviewers.app)

RecordId = Annotated[str, typer.Argument(metavar="ID", help="Such as APR-7.", show_default=False)]
Reviewer = Annotated[
    str, typer.Option(metavar="NAME", help="Who decides, for the audit log.", show_default=False)
]
AnyReviewer = Annotated[str | None, typer.Option(metavar="NAME", help="Who does it. Default: your login.")]
Reply = Annotated[str | None, typer.Option(metavar="TEXT", help="Your own words, in place of the policy's.")]
Seen = Annotated[
    str | None,
    typer.Option(metavar="TOKEN", help="From `approvals show`. Needed once the record has changed."),
]
Preview = Annotated[bool, typer.Option("--preview", help="Print the reply, and change nothing.")]
KeepThread = Annotated[
    bool | None,
    typer.Option(
        "--keep-thread/--hand-back",
        help="Whether further messages come to you. Default: they do once you write in your own words.",
        show_default=False,
    ),
]
SendNow = Annotated[bool, typer.Option("--send", help="Send a mail's reply at once, and not as a draft.")]

_BATCH = 1000


@records.command("list")
def list_pending(
    search: Annotated[str, typer.Option(metavar="WORDS", help="Only those whose thread has these.")] = "",
    kind: Literal["refund", "security", "handover"] | None = None,
    priority: Literal["P0", "P1", "P2"] | None = None,
    team: Annotated[str, typer.Option(metavar="NAME", help="Only this team's.")] = "",
    tag: Annotated[str, typer.Option(metavar="NAME", help="Only those with this tag.")] = "",
    assignee: Annotated[str, typer.Option(metavar="NAME", help="Only this reviewer's, or `nobody`'s.")] = "",
    as_json: AsJson = False,
) -> None:
    """List pending records, most urgent first."""
    from approvals.api.views import Approval
    from approvals.review.listing import Filters, Listed, list_records
    from support_copilot.cli.records import print_records

    found: list[Listed] = []
    with open_runtime() as runtime, runtime.store.read() as connection:
        after, filters = None, Filters(search, kind or "", priority or "", team, tag, assignee)
        while (page := list_records(connection, "pending", filters, after, _BATCH)).rows:
            found += page.rows
            if (after := page.next) is None:
                break
    if as_json:
        for listed in found:
            print(Approval.of(listed.record, listed.responsible).model_dump_json(ensure_ascii=True))
    elif found:
        print_records(found, runtime.store.now())
    else:
        say("Nothing is waiting.")


@records.command()
def show(approval_id: RecordId, as_json: AsJson = False) -> None:
    """Show a record's thread, its order, and the reply that each verdict would send."""
    from approvals.api.views import ApprovalInFull
    from approvals.commands import Actor
    from approvals.review.details import load_details
    from support_copilot.cli.records import describe_details, describe_past

    with reviewers.refusals_explained(), open_runtime() as runtime:
        details = load_details(runtime.store, runtime.review_rules, approval_id)
        if as_json:
            print(ApprovalInFull.from_details(details).model_dump_json(ensure_ascii=True))
        else:
            notes = runtime.help_centre.notes(details.message)
            print(
                printable(
                    "\n".join(describe_details(Actor(runtime, "command line", "command"), details, notes))
                )
            )
            for lines in describe_past(details, runtime.help_centre):
                print(printable(lines))


@records.command()
def approve(
    approval_id: RecordId,
    reviewer: Reviewer,
    amount: Annotated[
        str | None, typer.Option(metavar="X", help="What to grant, such as 150.00. Default: what was asked.")
    ] = None,
    reply: Reply = None,
    order: Annotated[
        str | None, typer.Option(metavar="ID", help="One of the sender's orders, if the record names none.")
    ] = None,
    confirm: Annotated[
        str | None, typer.Option(metavar="ID", help="An offered refund, such as RF-3, that they agreed to.")
    ] = None,
    without_offer: Annotated[
        bool, typer.Option("--without-offer", help="Send --reply alone, with no offer beside it.")
    ] = False,
    keep_thread: KeepThread = None,
    send: SendNow = False,
    seen: Seen = None,
    preview: Preview = False,
) -> None:
    """Grant all or part of a refund, record the customer's yes, or answer with --reply."""
    from approvals.commands import approval

    with reviewers.refusals_explained():
        grant = {"amount": amount, "order_id": order, "without_offer": without_offer}
        verdict = approval(
            approval_id, confirm=confirm, reply=reply, keep_thread=keep_thread, send=send, seen=seen, **grant
        )
    _settle(verdict, "approved", reviewer, preview)


@records.command()
def reject(
    approval_id: RecordId,
    reviewer: Reviewer,
    reason: Annotated[
        str,
        typer.Option(
            metavar="TEXT", help="For the audit log. The customer never sees it.", show_default=False
        ),
    ],
    reply: Reply = None,
    keep_thread: KeepThread = None,
    send: SendNow = False,
    seen: Seen = None,
    preview: Preview = False,
) -> None:
    """Turn the request down."""
    from approvals.commands import Reject

    verdict = Reject(approval_id, reason, reply=reply, keep_thread=keep_thread, send=send, seen=seen)
    _settle(verdict, "rejected", reviewer, preview)


@records.command()
def close(
    approval_id: RecordId,
    reviewer: Reviewer,
    reason: Annotated[str | None, typer.Option(metavar="TEXT", help="For the audit log.")] = None,
    seen: Seen = None,
) -> None:
    """Settle a record with no message to the customer, and hand its thread back."""
    from approvals.commands import Close

    _settle(Close(approval_id, reason, seen=seen), "closed", reviewer, preview=False)


@records.command()
def assign(
    approval_id: RecordId,
    to: Annotated[str, typer.Argument(metavar="NAME", help="A reviewer, or `nobody`.", show_default=False)],
    reviewer: AnyReviewer = None,
) -> None:
    """Give a pending record to a reviewer."""
    from approvals.commands import Assign, run
    from approvals.review.listing import NOBODY

    with acting(reviewer) as by:
        record = run(Assign(approval_id, None if to == NOBODY else to), by)
    print(printable(f"{record.approval_id} is with {record.assignee or NOBODY} now."))


@records.command()
def take(approval_id: RecordId, reviewer: Reviewer) -> None:
    """Assign a pending record to yourself, unless a colleague has it."""
    from approvals.commands import Take, run

    with acting(reviewer) as by:
        print(f"{run(Take(approval_id), by).approval_id} is yours.")


@records.command()
def audit() -> None:
    """Print the audit log as CSV."""
    from approvals.reporting.audit import export_csv

    with open_runtime() as runtime:
        for chunk in export_csv(runtime.store):
            sys.stdout.buffer.write(printable(chunk.decode()).encode() if sys.stdout.isatty() else chunk)


@refunds.command()
def unpaid(as_json: AsJson = False) -> None:
    """List the refunds that customers have confirmed and billing has yet to pay."""
    from approvals.api.views import Refund
    from approvals.paging import LARGEST_ID
    from approvals.review.payments import REQUESTED, open_refunds
    from approvals.wording import moment

    with open_runtime() as runtime, runtime.store.read() as connection:
        rows = open_refunds(connection, REQUESTED, runtime.store.now(), 0, LARGEST_ID).rows
    if as_json:
        for row in rows:
            print(Refund.of(row).model_dump_json(ensure_ascii=True))
    elif rows:
        cells = [
            (
                row.refund_id,
                row.money,
                row.order_id,
                row.customer_email,
                row.requested_at and moment(row.requested_at),
            )
            for row in rows
        ]
        print_table(["Id", "Amount", "Order", "Customer", "Requested"], cells)
        for row in rows:
            if trouble := row.elsewhere_in_words or row.payment_problem:
                print(printable(f"{row.refund_id}: {trouble}"))
    else:
        say("No refund is waiting to be paid.")


@refunds.command()
def paid(
    refund_id: Annotated[str, typer.Argument(metavar="ID", help="Such as RF-3.", show_default=False)],
    reference: Annotated[
        str | None, typer.Option(metavar="TEXT", help="The payment's id in billing.")
    ] = None,
    reported_by: Annotated[str, typer.Option(metavar="NAME", help="For the audit log.")] = "billing",
) -> None:
    """Report that billing has paid a refund. Reporting it twice is harmless."""
    from approvals.commands import MarkPaid, run
    from approvals.review.payments import payment_notice

    with acting(reported_by) as by:
        row, repeat = run(MarkPaid(refund_id, reference), by)
    print(printable(payment_notice(row, repeat, reference)))


@refunds.command("not-ours")
def not_ours(
    refund_id: Annotated[str, typer.Argument(metavar="ID", help="Such as RF-3.", show_default=False)],
    reviewer: Reviewer,
) -> None:
    """Say that a refund which billing shows on the same order is not this one, which is still owed."""
    from approvals.commands import MarkNotOurs, run
    from approvals.review.payments import not_ours_notice

    with acting(reviewer) as by:
        row = run(MarkNotOurs(refund_id), by)
    print(printable(not_ours_notice(row)))


def _settle(verdict: "Verdict", done: str, reviewer: str, preview: bool) -> None:
    from approvals import commands
    from support_copilot.cli.records import describe_consequence

    with acting(reviewer) as by:
        consequence = commands.preview(verdict, by) if preview else commands.run(verdict, by)
    name = verdict.approval_id.strip().upper()
    heading = f"{name} would be {done}. Nothing was changed." if preview else f"{name} {done}."
    print(printable("\n".join([heading, *describe_consequence(consequence)])))
