"""The way on when the key to the stored secrets is lost."""

from typing import Annotated

import typer

from support_copilot.cli.terminal import open_runtime, printable, say

app = typer.Typer()
key = typer.Typer(help="Look after the key that encrypts stored secrets.", no_args_is_help=True)
app.add_typer(key, name="secret-key", rich_help_panel="Look after the data")


@key.command()
def reset(yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False) -> None:
    """Go on without a lost key. Links already sent stop working, and a mailbox must be connected again."""
    from infra.store.secret_key import SecretLocked
    from infra.store.stored_secrets import forget_locked_mailboxes, renew_locked_signers, require_open

    with open_runtime() as runtime:
        try:
            with runtime.store.read() as connection:
                require_open(connection)
        except SecretLocked as problem:
            say(problem)
        else:
            print("The present key opens every stored secret, so nothing was changed.")
            return
        if not yes:
            typer.confirm(
                "Give up the links already sent and the mailbox's connection?", abort=True, err=True
            )
        with runtime.store.write() as connection:
            renew_locked_signers(connection)
            mailboxes = forget_locked_mailboxes(connection)
    print("The store now uses this process's key. Restart the services.")
    for mailbox in mailboxes:
        print(printable(f"Connect {mailbox} again with `support-copilot mail connect`."))
