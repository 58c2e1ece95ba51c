"""Commands for the team's past tickets."""

from collections.abc import Iterable, Iterator
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from support_copilot.cli.terminal import BAD_INPUT, DayFirst, counted, open_runtime, progress

if TYPE_CHECKING:
    from infra.store import Store
    from infra.tabular.rows import BadRow
    from producers.history.rows import PastRow
    from support_copilot.cli.loading import Loaded

app = typer.Typer(
    help="Import the tickets that your team has answered, and learn from them.", no_args_is_help=True
)


@app.command("import")
def import_(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="CSV, xlsx or JSON Lines.", show_default=False)
    ],
    day_first: DayFirst = None,
) -> None:
    """Store past tickets with the team's replies. Nothing is triaged or sent, and it can be run again."""
    from producers.history.rows import read_past_rows
    from support_copilot.cli.loading import Loaded

    loaded = Loaded()
    with open_runtime() as runtime:
        _store(runtime.store, read_past_rows(file, day_first=day_first), loaded)
    if loaded.problems:
        raise typer.Exit(BAD_INPUT)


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
