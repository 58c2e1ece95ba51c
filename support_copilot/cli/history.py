"""Commands for the team's past tickets."""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from support_copilot.cli.terminal import BAD_INPUT, DayFirst, counted, fail, open_runtime, progress, say

if TYPE_CHECKING:
    from infra.store import Store
    from infra.tabular.rows import BadRow
    from producers.history.rows import PastRow
    from producers.history.zendesk import ZendeskHistory
    from support_copilot.cli.loading import Loaded
    from support_copilot.runtime import Runtime

app = typer.Typer(
    help="Import the tickets that your team has answered, and learn from them.", no_args_is_help=True
)

_ZENDESK = "zendesk"
_CHECK_THEM = "`support-copilot articles learned` lists them, and `articles accept PRP-N` puts one to use."


@app.command("import")
def import_(
    source: Annotated[
        str,
        typer.Argument(
            metavar="FILE",
            help="CSV, xlsx, JSON Lines, an mbox or Zendesk's export. `zendesk` reads the connected account.",
            show_default=False,
        ),
    ],
    team: Annotated[
        list[str] | None, typer.Option(metavar="ADDRESS", help="In an mbox: the team's address or @domain.")
    ] = None,
    day_first: DayFirst = None,
) -> None:
    """Store past tickets with the team's replies, and learn from them. Nothing is triaged or sent.

    Run it again to resume or to catch up: nothing is doubled.
    """
    from support_copilot.cli.loading import Loaded

    if unclear := [name for name in team or () if "@" not in name]:
        fail(f"--team {unclear[0]} is neither an address nor an @domain", BAD_INPUT)
    loaded = Loaded()
    with open_runtime() as runtime:
        _store(runtime.store, _rows(runtime.store, source, team or [], day_first), loaded)
        if source == _ZENDESK:
            _propose_canned(runtime.store, source, loaded)
        _learn(runtime)
    if loaded.problems:
        raise typer.Exit(BAD_INPUT)


@app.command()
def learn() -> None:
    """Learn from the imported tickets again, after the articles have changed."""
    with open_runtime() as runtime:
        _learn(runtime)


@app.command()
def canned(
    source: Annotated[
        str,
        typer.Argument(metavar="FILE", help="A table with `title` and `text`, or `zendesk` for its macros."),
    ],
) -> None:
    """Propose the team's canned replies as answers."""
    from support_copilot.cli.loading import Loaded

    loaded = Loaded()
    with open_runtime() as runtime:
        _propose_canned(runtime.store, source, loaded)
    print(_CHECK_THEM)
    if loaded.problems:
        raise typer.Exit(BAD_INPUT)


def _rows(
    store: "Store", source: str, team: list[str], day_first: bool | None
) -> Iterator["PastRow | BadRow"]:
    from infra.conversations import past
    from producers.history.mailbox import read_past_mail
    from producers.history.rows import read_past_rows
    from producers.mail.settings import MailSettings
    from support_copilot.cli.loading import mail_file

    def is_stored(ticket_id: str) -> bool:
        with store.read() as connection:
            return past.is_stored(connection, ticket_id)

    if source == _ZENDESK:
        return _connected_zendesk().solved(is_stored)
    if mailbox := mail_file(Path(source)):
        return read_past_mail(mailbox, team or [*filter(None, [MailSettings.load().own_address])], say)
    zendesk = _zendesk()
    return read_past_rows(Path(source), day_first=day_first, fetch=zendesk.ticket if zendesk else None)


def _zendesk() -> "ZendeskHistory | None":
    from producers.history.zendesk import ZendeskHistory
    from producers.zendesk.api import ZendeskApi
    from producers.zendesk.settings import ZendeskSettings

    settings = ZendeskSettings.load()
    return ZendeskHistory(ZendeskApi(settings), say) if settings.zendesk_url else None


def _connected_zendesk() -> "ZendeskHistory":
    settings = "SUPPORT_COPILOT_ZENDESK_URL, _CLIENT_ID and _CLIENT_SECRET"
    return _zendesk() or fail(f"Zendesk is not connected; set {settings}", BAD_INPUT)


def _store(store: "Store", rows: Iterable["PastRow | BadRow"], loaded: "Loaded") -> None:
    from infra.privacy.retention import RetentionSettings
    from producers.history.importing import import_past

    def shown() -> Iterator["PastRow | BadRow"]:
        with progress("Importing", None) as advance:
            for row in rows:
                yield row
                advance()

    days = RetentionSettings.load().retention_days
    done = import_past(store, shown(), loaded.report, store.now() - timedelta(days=days) if days else None)
    print(
        f"{counted(done['new'] + done['updated'] + done['unchanged'], 'past ticket')}: {done['new']:,} new, "
        f"{done['updated']:,} updated, {done['unchanged']:,} already there."
    )
    if done["unanswered"]:
        print(f"With no public reply to learn from: {done['unanswered']:,}.")
    if done["too_old"]:
        print(f"Left out, as older than the retention period: {done['too_old']:,}.")
    if loaded.problems:
        print(f"Left out, as named above: {counted(loaded.problems, 'bad row')}.")


def _propose_canned(store: "Store", source: str, loaded: "Loaded") -> None:
    from producers.history.canned import Canned, read_canned
    from support_copilot.learning import propose_canned

    replies = []
    for row in _connected_zendesk().macros() if source == _ZENDESK else read_canned(Path(source)):
        if isinstance(row, Canned):
            replies.append(row)
        else:
            loaded.report(row)
    print(
        f"Canned replies: {len(replies):,}, of which {propose_canned(store, replies):,} are newly proposed."
    )


def _learn(runtime: "Runtime") -> None:
    from infra.conversations import past
    from infra.store import articles
    from support_copilot.learning import learn_from_past

    with runtime.store.read() as connection:
        has_replies, has_articles = past.answered(connection, 1), articles.sources(connection)
    if not has_replies:
        print("No past reply is stored, so there is nothing to learn from.")
        return
    learnt = learn_from_past(runtime, progress)
    print(f"Of the latest {learnt.studied:,} with a reply, {learnt.matched:,} were answered from an article.")
    if not has_articles:
        print("No articles are imported. After `articles import`, run `support-copilot history learn`.")
    if learnt.proposed:
        print(f"Proposed {counted(learnt.proposed, 'answer')} that no article gives. {_CHECK_THEM}")
    if learnt.matters_left:
        print(f"`support-copilot history learn` goes on with {counted(learnt.matters_left, 'more matter')}.")
