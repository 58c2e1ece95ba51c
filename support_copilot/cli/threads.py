"""Commands for conversations with customers."""

from typing import Annotated

import typer

from support_copilot.cli.acting import acting
from support_copilot.cli.approvals import KeepThread, Reviewer, SendNow
from support_copilot.cli.reviewers import refusals_explained
from support_copilot.cli.terminal import AsJson, open_runtime, print_table, printable, say

app = typer.Typer()
threads = typer.Typer(help="Write to a customer, leave a note, or hand a thread back.", no_args_is_help=True)
app.add_typer(threads, name="threads", rich_help_panel="Review")

AnyTicket = Annotated[
    str, typer.Argument(metavar="ID", help="The thread's id, or any of its tickets'.", show_default=False)
]
Text = Annotated[str, typer.Argument(metavar="TEXT", show_default=False)]


@threads.command("list")
def list_owned(
    owner: Annotated[str, typer.Option(metavar="NAME", help="Only this reviewer's.")] = "",
    as_json: AsJson = False,
) -> None:
    """List the conversations that reviewers have kept, newest first."""
    from approvals.api.views import OwnedThread
    from approvals.paging import LARGEST_ID
    from approvals.review import conversations
    from approvals.wording import excerpt

    with open_runtime() as runtime, runtime.store.read() as connection:
        rows = conversations.list_owned(connection, owner, limit=LARGEST_ID).rows
    if as_json:
        for row in rows:
            print(OwnedThread(**row._mapping).model_dump_json(ensure_ascii=True))
    elif rows:
        cells = [(row.thread_id, row.owner, row.customer_email, excerpt(row.subject, 60)) for row in rows]
        print_table(["Thread", "Owner", "Customer", "Subject"], cells)
    else:
        say("No reviewer has a conversation.")


@threads.command()
def show(thread: AnyTicket, as_json: AsJson = False) -> None:
    """Show a thread's messages, replies and private notes."""
    from approvals.api.views import ThreadState
    from approvals.review.details import load_whole_thread, thread_id_of
    from support_copilot.cli.records import describe_thread

    with refusals_explained(), open_runtime() as runtime:
        found = load_whole_thread(runtime.store, thread_id_of(runtime.store, thread))
    if as_json:
        print(ThreadState.of(found).model_dump_json(ensure_ascii=True))
    else:
        heading = f"Thread {found.id}" + (f", with {found.owner}" if found.owner else "")
        print(
            printable(
                "\n".join(
                    [
                        heading,
                        *describe_thread(found),
                        f"\nTo write on these facts, add: --seen {found.token}",
                    ]
                )
            )
        )


@threads.command()
def write(
    thread: AnyTicket,
    text: Text,
    reviewer: Reviewer,
    keep_thread: KeepThread = None,
    send: SendNow = False,
    seen: Annotated[
        str | None, typer.Option(metavar="TOKEN", help="From `threads show`. Refuses if there is news since.")
    ] = None,
) -> None:
    """Write to the customer. It settles no record."""
    from approvals.commands import Write, run
    from approvals.review.details import thread_id_of

    with acting(reviewer) as by:
        thread_id = thread_id_of(by.store, thread)
        written = run(Write(thread_id, text, keep_thread=keep_thread, send=send, seen=seen), by)
    print(printable(f"Stored as revision {written.revision} of {written.ticket_id}."))


@threads.command()
def note(thread: AnyTicket, text: Text, reviewer: Reviewer) -> None:
    """Add a note that only reviewers see."""
    from approvals.commands import AddNote, run
    from approvals.review.details import thread_id_of

    with acting(reviewer) as by:
        run(AddNote(thread_id_of(by.store, thread), text), by)
    print("The note is added.")


@threads.command("hand-back")
def hand_back(thread: AnyTicket, reviewer: Reviewer) -> None:
    """Have further messages answered as usual again."""
    from approvals.commands import HandBack, run
    from approvals.review.details import thread_id_of

    with acting(reviewer) as by:
        run(HandBack(thread_id_of(by.store, thread)), by)
    print("The thread is handed back.")
