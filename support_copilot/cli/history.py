"""Commands for the team's past tickets."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from support_copilot.cli.terminal import (
    BAD_INPUT,
    DayFirst,
    counted,
    fail,
    open_runtime,
    progress,
    start_loading,
)

if TYPE_CHECKING:
    from infra.store import Store
    from support_copilot.loading import Loaded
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
    from support_copilot.past_tickets import load_past

    if unclear := [name for name in team or () if "@" not in name]:
        fail(f"--team {unclear[0]} is neither an address nor an @domain", BAD_INPUT)
    loaded = start_loading()
    with open_runtime() as runtime:
        file = None if source == _ZENDESK else Path(source)
        print("\n".join(load_past(runtime.store, file, loaded, team or (), day_first)))
        if loaded.problems:
            print(f"Left out, as named above: {counted(loaded.problems, 'bad row')}.")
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
    loaded = start_loading()
    with open_runtime() as runtime:
        _propose_canned(runtime.store, source, loaded)
    print(_CHECK_THEM)
    if loaded.problems:
        raise typer.Exit(BAD_INPUT)


def _propose_canned(store: "Store", source: str, loaded: "Loaded") -> None:
    from producers.history.canned import Canned, read_canned
    from support_copilot.learning import propose_canned
    from support_copilot.past_tickets import connected_zendesk

    replies = []
    for row in connected_zendesk(loaded).macros() if source == _ZENDESK else read_canned(Path(source)):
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
    print(learnt.matched_line)
    if not has_articles:
        print("No articles are imported. After `articles import`, run `support-copilot history learn`.")
    if learnt.proposed:
        print(f"Proposed {counted(learnt.proposed, 'answer')} that no article gives. {_CHECK_THEM}")
    if learnt.matters_left:
        print(f"`support-copilot history learn` goes on with {counted(learnt.matters_left, 'more matter')}.")
