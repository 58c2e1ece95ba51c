"""Connects a Gmail or Microsoft 365 mailbox by OAuth."""

import os
import sys
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import urlsplit

import typer

from support_copilot.cli.terminal import BAD_INPUT, REFUSED, fail, open_runtime, printable, say

app = typer.Typer(help="Connect a Gmail or Microsoft 365 mailbox.", no_args_is_help=True)

_CLOUD = "Other clouds"


def _one_address(address: str) -> str:
    from producers.mail.senders import written_addresses

    if written_addresses(address) != [address.lower()] or not address.isascii():
        raise typer.BadParameter("must be an address, such as support@acme.example")
    return address.lower()


def _private_url(url: str | None) -> str | None:
    if url is None:
        return None
    parts = urlsplit(url)
    on_this_machine = parts.scheme == "http" and parts.hostname in ("127.0.0.1", "localhost")
    if not (on_this_machine or (parts.scheme == "https" and parts.hostname)):
        raise typer.BadParameter("must be an https:// address")
    return url


Address = Annotated[str, typer.Argument(help="The mailbox's address.", callback=_one_address)]


@app.command()
def connect(
    provider: Annotated[Literal["gmail", "microsoft"], typer.Argument(help="Who hosts the mailbox.")],
    address: Address,
    client_id: Annotated[str, typer.Option(help="Of the app that you registered with the provider.")],
    tenant: Annotated[str | None, typer.Option(help="Microsoft: your directory's id or domain.")] = None,
    app_only: Annotated[
        bool, typer.Option("--app-only", help="Microsoft: sign in as the app, with no browser.")
    ] = False,
    since: Annotated[
        datetime | None,
        typer.Option(
            formats=["%Y-%m-%d"], metavar="YYYY-MM-DD", help="The first day to import. Default: today."
        ),
    ] = None,
    authorize_url: Annotated[
        str | None, typer.Option(callback=_private_url, help="The sign-in page.", rich_help_panel=_CLOUD)
    ] = None,
    token_url: Annotated[
        str | None,
        typer.Option(callback=_private_url, help="Where tokens come from.", rich_help_panel=_CLOUD),
    ] = None,
    scope: Annotated[str | None, typer.Option(help="What to ask for.", rich_help_panel=_CLOUD)] = None,
) -> None:
    """Sign in once, try the mailbox, and add its settings to .env. Tokens then renew themselves.

    The client secret comes from SUPPORT_COPILOT_MAIL_CLIENT_SECRET, or is asked for.
    """
    from infra.store.stored_secrets import require_open
    from producers.mail import oauth
    from producers.mail.channel import check_servers
    from producers.mail.connecting import ask_consent, settings_for
    from producers.mail.tokens import StoredTokens

    if provider == "gmail" and (tenant or app_only):
        fail("--tenant and --app-only are for microsoft", BAD_INPUT)
    if app_only and not tenant:
        fail("--app-only needs --tenant", BAD_INPUT)
    host = oauth.provider(provider, tenant, app_only=app_only)
    host = replace(
        host,
        authorize_url=authorize_url or host.authorize_url,
        token_url=token_url or host.token_url,
        scope=scope or host.scope,
    )
    settings, added = settings_for(address, host, (since or datetime.now(UTC)).date())
    if since and since.date() != settings.imap_since:
        fail(f"SUPPORT_COPILOT_IMAP_SINCE is {settings.imap_since} already; change it there", BAD_INPUT)
    secret = settings.mail_client_secret.get_secret_value() if settings.mail_client_secret else None
    if secret is None and (provider == "gmail" or app_only):
        secret = _ask_secret()
    client = oauth.Client(host.token_url, host.scope, client_id, secret)
    with open_runtime() as runtime:
        with runtime.store.read() as connection:
            require_open(connection)  # before anybody signs in for nothing
        tokens = oauth.renew(client, None) if app_only else ask_consent(host, client, address, say, _typed())
        problems = dict(check_servers(settings, lambda _mailbox, _refused: tokens.access_token))
        # Signing in with the wrong account must not replace a connection that works.
        if problems["IMAP"]:
            fail(f"{problems['IMAP']} Nothing was saved.")
        StoredTokens(runtime.store).save(address, client, tokens)
    print(f"Connected {address}. Mail from {settings.imap_since} on becomes tickets.")
    _add_to_env(added)
    if problem := problems.get("SMTP"):
        fail(f"replies cannot be sent yet. {problem}", REFUSED)


@app.command()
def disconnect(address: Address) -> None:
    """Delete a mailbox's tokens and client secret from the store."""
    from producers.mail.tokens import StoredTokens

    with open_runtime() as runtime:
        if not StoredTokens(runtime.store).forget(address):
            fail(f"{address} is not connected")
    print(f"Disconnected {address}.")
    say("Now remove its IMAP_ and SMTP_ settings, and the app's access at the provider.")


def _ask_secret() -> str:
    if not sys.stdin.isatty():
        fail("set SUPPORT_COPILOT_MAIL_CLIENT_SECRET, or run this in a terminal", BAD_INPUT)
    return str(typer.prompt("Client secret", hide_input=True, err=True)).strip()


def _typed() -> Iterator[str]:
    # A thread that waits in sys.stdin holds its lock, and Python then aborts as it exits.
    with open(os.dup(0), "rb", buffering=0) as keyboard:
        yield from (line.decode(errors="replace") for line in keyboard)


def _add_to_env(added: dict[str, str]) -> None:
    if not added:
        return
    env, lines = Path(".env"), "".join(f"{name}={value}\n" for name, value in added.items())
    try:
        env.touch(mode=0o600)
        with env.open("a", encoding="utf-8") as file:
            file.write("\n" * bool(env.stat().st_size) + lines)
    except OSError as error:
        say(f"Cannot write .env ({error.strerror}). Give every service these settings, and restart them:")
    else:
        say("Added these to .env. Restart the services that are running:")
    print(printable(lines), end="")
