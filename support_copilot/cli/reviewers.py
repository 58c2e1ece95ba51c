"""Commands for the inbox's accounts and the API token."""

import getpass
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Annotated, Literal

import typer

from infra.errors import CopilotError, Invalid
from support_copilot.cli.terminal import BAD_INPUT, REFUSED, fail, open_runtime, print_table, say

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
    sso: Annotated[
        bool, typer.Option("--sso", help="No password: NAME is the address they have at your OIDC provider.")
    ] = False,
) -> None:
    """Add a reviewer, and print their password once."""
    from approvals.access.accounts import add_reviewer

    chosen = nullcontext(None) if sso else _password(password_stdin)
    with refusals_explained(), open_runtime() as runtime, chosen as password:
        add_reviewer(runtime.store, name, password, role, ceiling or ())
        say(f"Added {name}.")


@accounts.command("role")
def change_role(name: Name, role: Role, ceiling: Ceilings = None) -> None:
    """Set an account's role and refund ceiling. Without --ceiling, it has none."""
    from approvals.access.accounts import set_role

    with refusals_explained(), open_runtime() as runtime:
        set_role(runtime.store, name, role, ceiling or ())
    say(f"{name} now has the role {role}.")


@accounts.command("list")
def list_accounts() -> None:
    """List the reviewers."""
    from approvals.access.accounts import list_reviewers
    from approvals.wording import moment

    with open_runtime() as runtime, runtime.store.read() as connection:
        found = list_reviewers(connection)
    if found:
        rows = [(each.name, each.role, each.ceiling_text, moment(added)) for each, added in found]
        print_table(["Name", "Role", "Refund ceiling", "Added"], rows)
    else:
        say("There are no reviewers yet. `reviewers add NAME` adds one.")


@accounts.command("password")
def change_password(name: Name, password_stdin: OwnPassword = False) -> None:
    """Give a reviewer a new password. This signs them out and lifts a lock-out."""
    from approvals.access.accounts import set_password

    with refusals_explained(), open_runtime() as runtime, _password(password_stdin) as password:
        set_password(runtime.store, name, password)
        say(f"Changed the password of {name}.")


@accounts.command()
def remove(name: Name) -> None:
    """Remove a reviewer and sign them out. Their verdicts stay in the audit log."""
    from approvals.access.accounts import remove_reviewer

    with refusals_explained(), open_runtime() as runtime:
        remove_reviewer(runtime.store, name)
    say(f"Removed {name}.")


@token.command()
def replace() -> None:
    """Make a new API token and print it once. The old one stops working at once."""
    from approvals.access.accounts import replace_token

    with open_runtime() as runtime:
        if runtime.settings.api_token:
            fail("SUPPORT_COPILOT_API_TOKEN is set and wins over a stored token; change that setting instead")
        with runtime.store.write() as connection:
            new_token = replace_token(connection)
    say("The new API token, shown only once:")
    print(new_token)


@contextmanager
def _password(from_stdin: bool) -> Iterator[str]:
    """One that we make is printed, once it has been stored."""
    from approvals.access.accounts import new_password

    if from_stdin:
        yield getpass.getpass() if sys.stdin.isatty() else sys.stdin.readline().rstrip("\r\n")
        return
    made = new_password()
    yield made
    say("The password, shown only once:")
    print(made)
