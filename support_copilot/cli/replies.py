"""Commands for replies on their way out."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from support_copilot.cli.acting import acting
from support_copilot.cli.approvals import AnyReviewer as Reviewer
from support_copilot.cli.approvals import KeepThread
from support_copilot.cli.terminal import BAD_INPUT, REFUSED, AsJson, fail, open_runtime, print_table, say

if TYPE_CHECKING:
    from infra.store.deliveries import Action

app = typer.Typer()
replies = typer.Typer(help="Send drafts, deal with failed replies, and pause sending.", no_args_is_help=True)
app.add_typer(replies, name="replies", rich_help_panel="Review")

Ids = Annotated[list[str], typer.Argument(metavar="ID...", help="Such as RPL-7.", show_default=False)]
Text = Annotated[
    str | None, typer.Option("--text", metavar="TEXT", help="Your words, in place of the draft's.")
]
Seen = Annotated[
    str | None,
    typer.Option(metavar="TOKEN", help="From `replies list`. Needed once somebody has written since."),
]

_DONE: "dict[Action, str]" = {
    "send": "queued",
    "retry": "queued again",
    "mark-sent": "marked as sent",
    "discard": "discarded",
    "restore": "a draft again",
}


@replies.command("list")
def list_open(as_json: AsJson = False) -> None:
    """List the replies that are not out yet. --json includes their text."""
    from approvals.review.replies import news_for, remarks, token_of
    from infra.store.channel_trouble import read_trouble
    from infra.store.deliveries import OPEN, list_replies
    from infra.store.pausing import read_pause
    from infra.store.webhook_cursor import read_cursor

    with open_runtime() as runtime, runtime.store.read() as connection:
        found, paused, webhook = (
            list_replies(connection, OPEN),
            read_pause(connection),
            read_cursor(connection),
        )
        trouble = read_trouble(connection, runtime.store.now())
        tokens = {r.id: token_of(connection, r) for r in found}
        notes = {r.id: " ".join(remarks(connection, r, runtime.store.now())) for r in found}
        for reply in found:
            if reply.actions and news_for(connection, reply):
                notes[reply.id] += f" To send it anyway: --seen {tokens[reply.id]}"
    if as_json:
        for reply in found:
            print(
                json.dumps(
                    {**reply.model_dump(mode="json", exclude={"id", "message"}), "seen": tokens[reply.id]}
                )
            )
    elif found:
        rows = [(r.reply_id, r.state, r.ticket_id, r.customer_email, r.channel, notes[r.id]) for r in found]
        print_table(["Id", "State", "Ticket", "To", "Channel", "Note"], rows)
    else:
        say("No reply is waiting.")
    if paused:
        say(f"{paused.actor} paused sending at {paused.since:%Y-%m-%d %H:%M} UTC.")
    if webhook and webhook.error:
        say(f"The event webhook is stuck at position {webhook.stuck_position}: {webhook.error}.")
    for channel, problem in trouble.items():
        say(f"{channel}: {problem}")


@replies.command()
def send(
    ids: Ids, reviewer: Reviewer = None, text: Text = None, keep_thread: KeepThread = None, seen: Seen = None
) -> None:
    """Queue drafts for sending."""
    _act(ids, "send", reviewer, text, keep_thread, seen)


@replies.command()
def retry(
    ids: Ids, reviewer: Reviewer = None, text: Text = None, keep_thread: KeepThread = None, seen: Seen = None
) -> None:
    """Queue failed replies again. If a reply's fate is unknown, the customer may get it twice."""
    _act(ids, "retry", reviewer, text, keep_thread, seen)


@replies.command("mark-sent")
def mark_sent(ids: Ids, reviewer: Reviewer = None, text: Text = None, keep_thread: KeepThread = None) -> None:
    """Record that replies reached the customer, and send nothing."""
    _act(ids, "mark-sent", reviewer, text, keep_thread)


@replies.command()
def discard(ids: Ids, reviewer: Reviewer = None) -> None:
    """Do not send these replies, and withdraw any refund that only they offer."""
    _act(ids, "discard", reviewer)


@replies.command()
def restore(ids: Ids, reviewer: Reviewer = None) -> None:
    """Make discarded replies drafts again."""
    _act(ids, "restore", reviewer)


@replies.command()
def pause(reviewer: Reviewer = None) -> None:
    """Hold every reply, helpdesk note and event webhook, also those already queued."""
    from approvals.commands import PauseSending, run

    with acting(reviewer) as by:
        run(PauseSending(), by)
    print("Sending is paused. Tickets are still triaged.")


@replies.command()
def resume(reviewer: Reviewer = None) -> None:
    """End the pause, and send what it held."""
    from approvals.commands import ResumeSending, run

    with acting(reviewer) as by:
        run(ResumeSending(), by)
    print("Sending is on.")


@replies.command("retry-webhook")
def retry_webhook(
    skip: Annotated[
        int | None, typer.Option(metavar="POSITION", help="Give up on the event that is stuck there.")
    ] = None,
) -> None:
    """Try a failing event webhook again at once."""
    from approvals.commands import RetryWebhook, run

    with acting(None) as by:
        run(RetryWebhook(skip), by)
    print("The event webhook will be tried again.")


def _act(
    ids: list[str],
    action: "Action",
    reviewer: str | None,
    text: str | None = None,
    keep_thread: bool | None = None,
    seen: str | None = None,
) -> None:
    from approvals.commands import EachReply, reply_command, run
    from approvals.review.conflicts import ThreadChanged
    from infra.errors import Refused
    from infra.store.pausing import read_pause

    if (text, seen) != (None, None) and len(set(ids)) > 1:
        fail("--text and --seen take one reply at a time", BAD_INPUT)
    with acting(reviewer) as by:
        each = [reply_command(action, name, seen=seen, text=text, keep_thread=keep_thread) for name in ids]
        results = run(EachReply(each), by).values()
        with by.store.read() as connection:
            paused = read_pause(connection)
    for result in results:
        if isinstance(result, Refused):
            advice = " To send it anyway, add its --seen from `replies list`."
            say(f"error: {result}{advice if isinstance(result, ThreadChanged) else ''}")
        else:
            withdrawal = f" {result.note}" if action == "discard" and result.note else ""
            done = result.in_words if result.state == "unknown" else f"is {_DONE[action]}"
            print(f"{result.reply_id} {done}.{withdrawal}")
    if paused and action in ("send", "retry"):
        say("Sending is paused; `support-copilot replies resume` ends the pause.")
    if any(isinstance(result, Refused) for result in results):
        raise typer.Exit(REFUSED)
