"""Commands for replies on their way out."""

import getpass
from typing import TYPE_CHECKING, Annotated

import typer

from support_copilot.cli.reviewers import refusals_explained
from support_copilot.cli.terminal import BAD_INPUT, REFUSED, AsJson, fail, open_runtime, print_table, say

if TYPE_CHECKING:
    from infra.store.deliveries import Action

app = typer.Typer()
replies = typer.Typer(help="Send drafts, deal with failed replies, and pause sending.", no_args_is_help=True)
app.add_typer(replies, name="replies", rich_help_panel="Review")

Ids = Annotated[list[str], typer.Argument(metavar="ID...", help="Such as RPL-7.", show_default=False)]
Reviewer = Annotated[str | None, typer.Option(metavar="NAME", help="Who does it. Default: your login.")]
Text = Annotated[
    str | None, typer.Option("--text", metavar="TEXT", help="Your words, in place of the draft's.")
]
KeepThread = Annotated[bool, typer.Option("--keep-thread", help="Have further messages come to you.")]


@replies.command("list")
def list_open(as_json: AsJson = False) -> None:
    """List the replies that are not out yet. --json includes their text."""
    from approvals.review.replies import remarks
    from infra.store.channel_trouble import read_trouble
    from infra.store.deliveries import OPEN, list_replies, read_pause
    from infra.store.webhook_cursor import read_cursor

    with open_runtime() as runtime, runtime.store.read() as connection:
        found, paused, webhook = (
            list_replies(connection, OPEN),
            read_pause(connection),
            read_cursor(connection),
        )
        trouble = read_trouble(connection, runtime.store.now())
        notes = {r.id: " ".join(remarks(connection, r, runtime.store.now())) for r in found}
    if as_json:
        for reply in found:
            print(reply.model_dump_json(exclude={"id", "message"}))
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
def send(ids: Ids, reviewer: Reviewer = None, text: Text = None, keep_thread: KeepThread = False) -> None:
    """Queue drafts for sending."""
    _act(ids, "send", reviewer, text, keep_thread)


@replies.command()
def retry(ids: Ids, reviewer: Reviewer = None, text: Text = None, keep_thread: KeepThread = False) -> None:
    """Queue failed replies again. If a reply's fate is unknown, the customer may get it twice."""
    _act(ids, "retry", reviewer, text, keep_thread)


@replies.command("mark-sent")
def mark_sent(
    ids: Ids, reviewer: Reviewer = None, text: Text = None, keep_thread: KeepThread = False
) -> None:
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
    from infra.store import deliveries

    with open_runtime() as runtime:
        deliveries.pause(runtime.store, actor_named(reviewer))
    print("Sending is paused. Tickets are still triaged.")


@replies.command()
def resume() -> None:
    """End the pause, and send what it held."""
    from infra.store import deliveries

    with open_runtime() as runtime:
        deliveries.resume(runtime.store)
    print("Sending is on.")


@replies.command("retry-webhook")
def retry_webhook(
    skip: Annotated[
        int | None, typer.Option(metavar="POSITION", help="Give up on the event that is stuck there.")
    ] = None,
) -> None:
    """Try a failing event webhook again at once."""
    from infra.store.webhook_cursor import unblock_webhook

    with open_runtime() as runtime:
        if not unblock_webhook(runtime.store, skip=skip):
            fail("the event webhook is not stuck" + ("" if skip is None else f" at position {skip}"))
    print("The event webhook will be tried again.")


def _act(
    ids: list[str], action: "Action", reviewer: str | None, text: str | None = None, keep_thread: bool = False
) -> None:
    from approvals.review import replies as sending
    from infra.errors import Refused
    from infra.store.deliveries import read_pause

    if text is not None and len(set(ids)) > 1:
        fail("--text takes one reply at a time", BAD_INPUT)
    actor, refused = actor_named(reviewer), False
    with refusals_explained(), open_runtime() as runtime:
        store = runtime.store
        for reply_id in dict.fromkeys(ids):
            try:
                reply = sending.act(
                    store,
                    runtime.review_rules,
                    reply_id,
                    action,
                    reviewer=actor,
                    via="command",
                    text=text,
                    keep_thread=keep_thread,
                )
            except Refused as refusal:
                say(f"error: {refusal}")
                refused = True
            else:
                withdrawal = f" {reply.note}" if action == "discard" and reply.note else ""
                print(f"{reply.reply_id} is {sending.DONE[action]}.{withdrawal}")
        with store.read() as connection:
            if action in ("send", "retry") and read_pause(connection):
                say("Sending is paused; `support-copilot replies resume` ends the pause.")
    if refused:
        raise typer.Exit(REFUSED)


def actor_named(reviewer: str | None) -> str:
    try:
        return (reviewer or "").strip() or getpass.getuser()
    except (OSError, KeyError):  # a container's user may have no name
        return "command line"
