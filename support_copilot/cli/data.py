"""Commands that look after stored data."""

import sys
from contextlib import closing, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from support_copilot.cli.terminal import BAD_INPUT, REFUSED, counted, fail, open_runtime, printable, say

if TYPE_CHECKING:
    from infra.backup.backup_file import Contents
    from infra.privacy.erasure import Erased
    from support_copilot.runtime import Runtime

app = typer.Typer()

_PANEL = "Look after the data"
_PIPE = Path("-")
_NOUNS = {
    "tickets": "ticket",
    "past_tickets": "past ticket",
    "threads": "thread",
    "decisions": "decision",
    "approvals": "approval record",
    "audit_details": "audit detail",
    "events": "event",
    "deliveries": "outgoing message",
    "delivery_attempts": "delivery attempt",
    "reports": "report",
    "jobs": "queued job",
    "orders": "order",
    "parked": "parked input",
    "stream": "stream event",
    "cases": "golden file",
}


@app.command(rich_help_panel=_PANEL)
def backup(
    file: Annotated[Path, typer.Argument(help="Where to write it, or - for standard output.")],
) -> None:
    """Copy the whole database to one private file. Workers can keep running."""
    from infra.backup.backup import save_backup, write_backup
    from infra.errors import Refused
    from infra.settings import Settings
    from infra.store import Store

    if file == _PIPE and sys.stdout.isatty():
        fail("a backup is not text; name a file, or redirect standard output", BAD_INPUT)
    with closing(Store(Settings.load().store_url)) as store:
        try:
            contents = write_backup(store, sys.stdout.buffer) if file == _PIPE else save_backup(store, file)
        except Refused as error:
            fail(error)
    if file == _PIPE:
        say(f"Backed up {_summary(contents)}.")
    else:
        print(printable(f"Backed up {_summary(contents)} to {file}."))


@app.command(rich_help_panel=_PANEL)
def restore(
    file: Annotated[Path, typer.Argument(help="A file that `backup` wrote, or - for standard input.")],
    last_refund: Annotated[
        str,
        typer.Option(
            metavar="RF-N",
            help="The highest refund id that billing has seen. New refunds are numbered after it.",
            show_default=False,
        ),
    ] = "RF-0",
) -> None:
    """Load a backup into an empty database, SQLite or PostgreSQL. It loads all of it or nothing."""
    from infra.backup.backup_file import BadBackup
    from infra.backup.restore import hold_back_sending, restore_backup
    from infra.errors import Refused
    from infra.settings import Settings
    from infra.store import Store
    from infra.store.events import last_position
    from infra.store.records import row_number
    from infra.store.stored_secrets import renew_locked_signers

    if (number := row_number(last_refund, "RF")) is None:
        fail("--last-refund takes a refund id, such as RF-120", BAD_INPUT)
    if file != _PIPE and (file.is_dir() or not file.exists()):
        fail(f"there is no file {file}", BAD_INPUT)
    with (
        closing(Store(Settings.load().store_url)) as store,
        nullcontext(sys.stdin.buffer) if file == _PIPE else file.open("rb") as source,
    ):
        try:
            contents = restore_backup(store, source, last_refund=number)
        except BadBackup as error:
            fail(f"cannot restore {file}: {error}. Nothing was changed.", BAD_INPUT)
        except Refused as error:
            fail(error)
        paused = hold_back_sending(store)
        print(f"Restored {_summary(contents)}, as of {contents.taken_at:%Y-%m-%d %H:%M:%S} UTC.")
        with store.write() as connection:
            position, renewed = last_position(connection), renew_locked_signers(connection)
    if "link_key" in renewed:
        print(
            "Links in replies that were already sent need the old installation's secret.key, which no backup "
            "holds. To keep them working, put it in place before you start the service or connect a mailbox."
        )
    if paused:
        print("Sending is paused until you run `support-copilot replies resume`.")
    say(
        "If the service ran after that moment, replies and refunds can be repeated. Before you start it, "
        f"follow 'After a restore' in docs/data.md. The event log continues after position {position}."
    )


@app.command(rich_help_panel=_PANEL)
def erase(
    email: Annotated[str, typer.Argument(help="The customer's address.")],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
) -> None:
    """Erase one customer for good. Their refunds stay in the ledger, without their name."""
    from pydantic import TypeAdapter, ValidationError

    from infra.contracts.fields import Email
    from infra.privacy.erasure import erase_customer, wipe_free_space

    try:
        email = TypeAdapter(Email).validate_python(email)
    except ValidationError:
        fail(f"{email} is not an email address", BAD_INPUT)
    with open_runtime() as runtime:
        if not yes:
            _confirm(runtime, email)
        erased = erase_customer(runtime.store, email)
        problems = [*_clean_stream(runtime, erased), *_erase_cases(email, erased)]
        _report(erased)
        if not wipe_free_space(runtime.store):
            problems.append("a long read, such as a backup, keeps their text in SQLite's log")
    for problem in problems:
        say(f"error: {problem}. Run this command again to finish.")
    if problems:
        raise typer.Exit(REFUSED)


def _summary(contents: "Contents") -> str:
    tickets, records, refunds = (contents.rows[name] for name in ("tickets", "approvals", "refunds"))
    return (
        f"{counted(tickets, 'ticket')}, {counted(records, 'approval record')} "
        f"and {counted(refunds, 'refund')}"
    )


def _confirm(runtime: "Runtime", email: str) -> None:
    from infra.privacy.erasure import holdings_of

    with runtime.store.read() as connection:
        held = holdings_of(connection, email)
    say(f"{email} has {counted(held.tickets, 'ticket')} and {counted(held.orders, 'order')}.")
    for number, noun, fate in (
        (held.pending_records, "pending record", "will go without a verdict"),
        (held.open_offers, "refund", "not yet confirmed or approved will be withdrawn"),
        (held.unpaid_refunds, "requested refund", "will stay payable"),
    ):
        if number:
            say(f"{counted(number, noun)} {fate}.")
    try:
        agreed = typer.confirm("Erase this customer? It cannot be undone.", err=True)
    except typer.Abort:
        fail("nothing was erased; pass --yes where nobody can answer")
    if not agreed:
        fail("nothing was erased")


def _clean_stream(runtime: "Runtime", erased: "Erased") -> list[str]:
    from redis.exceptions import RedisError

    from infra.privacy.stream_erasure import clean_stream
    from infra.queues.stream import connect_redis

    # Without Redis here, the list is left for the workers, which may have it.
    if runtime.settings.uses_redis:
        try:
            with connect_redis(runtime.settings.broker_url) as redis:
                erased.removed["stream"] = clean_stream(runtime.store, redis)
        except RedisError as error:
            return [f"Redis failed ({type(error).__name__}), so its stream still holds their events"]
    return []


def _erase_cases(email: str, erased: "Erased") -> list[str]:
    from golden.capture.erasure import erase_cases
    from golden.settings import team_folder
    from infra.tabular.rows import UnreadableFile

    try:
        erased.removed["cases"] = len(erase_cases(team_folder(), email))
    except (OSError, UnreadableFile) as error:
        return [f"a captured case could not be erased: {str(error).rstrip('.')}"]
    return []


def _report(erased: "Erased") -> None:
    names = dict.fromkeys([*_NOUNS, *erased.removed])
    removed = [
        counted(erased.removed[name], _NOUNS.get(name, f"{name} row"))
        for name in names
        if erased.removed[name]
    ]
    if removed:
        print("\n  ".join(["Removed:", *removed]))
    if erased.mentions:
        print(f"Took the address out of {counted(erased.mentions, 'row')} that other customers share or own.")
    for answer_id, told in erased.copies.items():
        print(
            f"{answer_id} was made from a reply to them. Its words stay in the replies to: {', '.join(told)}."
        )
    if erased.anonymous_refunds:
        print(f"Kept {counted(erased.anonymous_refunds, 'refund')} in the ledger, with no name.")
    if erased.unpaid:
        print(f"Still to be paid: {', '.join(erased.unpaid)}.")
    if not (removed or erased.mentions or erased.anonymous_refunds):
        print("Nothing is stored about this address.")
