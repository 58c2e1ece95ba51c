"""Commands for the inbox's accounts and the API token."""

import getpass
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from infra.errors import CopilotError, Invalid
from support_copilot.cli.terminal import BAD_INPUT, REFUSED, fail, open_runtime, print_table, say

if TYPE_CHECKING:
    from approvals.access.accounts import ChangedBy

app = typer.Typer()
accounts = typer.Typer(help="Manage who can sign in to the inbox.", no_args_is_help=True)
token = typer.Typer(help="Manage the API token.", no_args_is_help=True)
app.add_typer(accounts, name="reviewers", rich_help_panel="Set up")
app.add_typer(token, name="token", rich_help_panel="Set up")

Name = Annotated[str, typer.Argument(metavar="NAME", show_default=False)]
Role = Literal["admin", "reviewer", "viewer"]
Ceilings = Annotated[
    list[str] | None,
    typer.Option(metavar="'USD 500'", help="The most they may grant on one order. Repeat for each currency."),
]
OwnPassword = Annotated[
    bool,
    typer.Option("--password-stdin", help="Read the password from standard input instead of making one."),
]


@contextmanager
def refusals_explained() -> Iterator[None]:
    try:
        yield
    except CopilotError as error:
        fail(error, BAD_INPUT if isinstance(error, Invalid) else REFUSED)


@accounts.command()
def add(
    name: Name,
    password_stdin: OwnPassword = False,
    role: Annotated[
        Role | None, typer.Option(help="Default: admin for the first account, then reviewer.")
    ] = None,
    ceiling: Ceilings = None,
    team: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A team that routing rules name. Repeat for each."),
    ] = None,
    sso: Annotated[
        bool, typer.Option("--sso", help="No password: NAME is the address they have at your OIDC provider.")
    ] = False,
) -> None:
    """Add a reviewer, and print their password once."""
    from approvals.access.accounts import add_reviewer

    chosen = nullcontext(None) if sso else _password(password_stdin)
    with refusals_explained(), open_runtime() as runtime, chosen as password:
        added = add_reviewer(runtime.store, name, password, role, ceiling or (), team or (), by=_shell_user())
        say(f"Added {added.name}: {added.summary}")


@accounts.command("role")
def change_role(name: Name, role: Role, ceiling: Ceilings = None) -> None:
    """Set an account's role and refund ceiling. Without --ceiling, it has none."""
    from approvals.access.accounts import change_reviewer

    with refusals_explained(), open_runtime() as runtime:
        freed = change_reviewer(runtime.store, name, role=role, ceilings=ceiling or (), by=_shell_user())
    say(f"{name} now has the role {role}.{freed.freed_text}")


@accounts.command("teams")
def change_teams(
    name: Name,
    teams: Annotated[list[str] | None, typer.Argument(metavar="[TEAM]...", show_default=False)] = None,
) -> None:
    """Set the teams that a reviewer is in, as routing rules name them. With none given, they are in none."""
    from approvals.access.accounts import change_reviewer

    with refusals_explained(), open_runtime() as runtime:
        change_reviewer(runtime.store, name, teams=teams or (), by=_shell_user())
    say(f"{name} is now in {' and '.join(teams or ['no team'])}.")


@accounts.command("list")
def list_accounts() -> None:
    """List the reviewers."""
    from approvals.access.accounts import list_people
    from approvals.wording import moment

    with open_runtime() as runtime, runtime.store.read() as connection:
        found = list_people(connection)
    if found:
        rows = [
            (
                each.name,
                each.role,
                each.ceiling_text,
                ", ".join(each.teams),
                person.signs_in,
                moment(person.added),
            )
            for person in found
            for each in [person.account]
        ]
        print_table(["Name", "Role", "Refund ceiling", "Teams", "Sign-in", "Added"], rows)
    else:
        say("There are no reviewers yet. `reviewers add NAME` adds one.")


@accounts.command("password")
def change_password(name: Name, password_stdin: OwnPassword = False) -> None:
    """Give a reviewer a new password. This signs them out and lifts a lock-out."""
    from approvals.access.accounts import set_password

    with refusals_explained(), open_runtime() as runtime, _password(password_stdin) as password:
        set_password(runtime.store, name, password, by=_shell_user())
        say(f"Changed the password of {name}.")


@accounts.command()
def remove(name: Name) -> None:
    """Remove a reviewer, sign them out and free their work. Their verdicts stay in the audit log."""
    from approvals.access.accounts import remove_reviewer

    with refusals_explained(), open_runtime() as runtime:
        freed = remove_reviewer(runtime.store, name, by=_shell_user())
    say(f"Removed {name}.{freed.freed_text}")


@token.command()
def replace() -> None:
    """Make a new API token and print it once. The old one stops working at once."""
    from approvals.access.credentials import replace_token
    from approvals.reporting.audit import log_account

    with open_runtime() as runtime:
        if runtime.settings.api_token:
            fail("SUPPORT_COPILOT_API_TOKEN is set and wins over a stored token; change that setting instead")
        with runtime.store.write() as connection:
            new_token = replace_token(connection)
            log_account(
                connection, "replaced", "API token", _shell_user().name, "command", runtime.store.now()
            )
    say("The new API token, shown only once:")
    print(new_token)


def _shell_user() -> "ChangedBy":
    from approvals.access.accounts import ChangedBy
    from support_copilot.cli.acting import actor_named

    return ChangedBy(actor_named(None), "command")


@contextmanager
def _password(from_stdin: bool) -> Iterator[str]:
    """One that we make is printed, once it has been stored."""
    from approvals.access.passwords import new_password

    if from_stdin:
        yield getpass.getpass() if sys.stdin.isatty() else sys.stdin.readline().rstrip("\r\n")
        return
    made = new_password()
    yield made
    say("The password, shown only once:")
    print(made)
