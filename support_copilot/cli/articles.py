"""Commands for the help centre's articles."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from textwrap import shorten
from typing import TYPE_CHECKING, Annotated

import typer

from support_copilot.cli import article_use, learned
from support_copilot.cli.terminal import (
    AsJson,
    counted,
    fail,
    open_runtime,
    print_table,
    printable,
    progress,
    say,
    start_loading,
)

if TYPE_CHECKING:
    from support_copilot.runtime import Runtime
    from worker.knowledge.importing import Imported

app = typer.Typer(help="Import your help centre, search it, and see what it lacks.", no_args_is_help=True)
app.add_typer(article_use.app)

Source = Annotated[
    str,
    typer.Argument(
        metavar="SOURCE",
        help="A folder, a sitemap's address, or Zendesk Guide (https://acme.zendesk.com/hc).",
        show_default=False,
    ),
]


def load_articles(
    runtime: "Runtime",
    source: str,
    base_url: str | None = None,
    internal: bool = False,
    ignored: Sequence[str] = (),
) -> "Imported":
    from support_copilot.loading import load_fetched
    from worker.knowledge.importing import fetch

    fetched = fetch(source, base_url, progress, internal=internal)
    imported = load_fetched(runtime, fetched, start_loading(), internal, ignored)
    if any("component" in flaw for flaws in imported.flaws.values() for flaw in flaws):
        say("If replies can do without a component, add `--ignore COMPONENT` to `articles import`.")
    return imported


@app.command("import")
def import_(
    source: Source,
    base_url: Annotated[
        str | None, typer.Option(metavar="URL", help="Where a folder is published, so that replies can link.")
    ] = None,
    internal: Annotated[
        bool, typer.Option("--internal", help="Notes for staff: no customer or model sees them.")
    ] = False,
    ignore: Annotated[
        list[str] | None,
        typer.Option(metavar="COMPONENT", help="An unknown one that replies can do without."),
    ] = None,
) -> None:
    """Add, update and remove this source's articles. Those from other sources stay."""
    from infra.store import article_stops, articles
    from support_copilot.loading import imported_lines

    with open_runtime() as runtime:
        done = load_articles(runtime, source, base_url, internal, ignore or ())
        with runtime.store.read() as connection:
            others = [each for each in articles.sources(connection, internal) if each.address != done.source]
            stopped = [] if internal else list(article_stops.stops(connection))
    noun = "internal note" if internal else "article"
    print(printable("\n".join(imported_lines(done, noun))))
    if stopped:
        print(printable(f"Still stopped: {', '.join(stopped)}"))
    for other in others:
        print(printable(f"Also in use: {counted(other.articles, noun)} from {other.address}"))
    if others:
        print("`support-copilot articles remove SOURCE` drops a source.")


@app.command("list")
def list_(
    internal: Annotated[bool, typer.Option("--internal", help="The notes for staff instead.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show the imported articles, and which of them are stopped."""
    from infra.store import article_stops, articles

    with open_runtime() as runtime, runtime.store.read() as connection:
        listed = articles.listed(connection, internal)
        stops = {} if internal else article_stops.stops(connection)
    if as_json:
        stopped = {page: asdict(stop) | {"since": stop.since.isoformat()} for page, stop in stops.items()}
        shown = ({k: v for k, v in asdict(a).items() if k not in ("name", "digest")} for a in listed)
        print(json.dumps([each | {"stop": stopped.get(each["page"])} for each in shown]))
    elif listed:
        told = {page: f"\n({stop.told})" for page, stop in stops.items()}
        rows = [(a.page, a.title + told.get(a.page, ""), a.language, a.source) for a in listed]
        print_table(("Page", "Title", "Language", "Source"), rows)
    elif internal:
        print("No notes yet. `support-copilot articles import SOURCE --internal` brings them in.")
    else:
        print("No articles yet. `support-copilot articles import SOURCE` brings in your help centre.")


@app.command()
def remove(source: Source) -> None:
    """Remove every article or internal note of one source."""
    from infra.store import article_stops, articles

    names = (source, source.rstrip("/"), str(Path(source).expanduser().resolve()))
    known, removed = set(), 0
    with open_runtime() as runtime, runtime.store.write() as connection:
        for internal in (False, True):
            listed = articles.listed(connection, internal)
            pages = [each.page for each in listed if each.source in names]
            article_stops.remove(runtime.store, connection, pages, internal)
            known |= {each.source for each in listed}
            removed += len(pages)
    if not removed:
        fail(f"no article came from {source}. The sources are: {', '.join(sorted(known)) or 'none'}")
    print(f"Removed {counted(removed, 'article')}.")


@app.command()
def search(
    question: Annotated[list[str], typer.Argument(metavar="QUESTION", show_default=False)],
    language: Annotated[str | None, typer.Option(metavar="CODE", help="Default: the question's.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show what a question finds, with scores, and the answer that it would get."""
    with open_runtime() as runtime:
        found = runtime.help_centre.search(" ".join(question), language)
    if as_json:
        print(json.dumps(asdict(found)))
    elif not found.excerpts:
        print("Nothing matches, so a person would get this question.")
    else:
        print_table(
            ("Score", "Article", "Evidence"), [(f"{e.score:.2f}", e.title, e.ref) for e in found.excerpts]
        )
        fate = "This is sent" if found.sure else "A person gets the question, with this as a draft"
        if withheld := found.excerpts[0].withheld:
            print(printable(f"The first is never sent unread: {withheld}."))
        print(f"Confidence {found.confidence:.0%}. {fate}:\n\n{printable(found.excerpts[0].text)}")


@app.command()
def gaps(
    days: Annotated[int, typer.Option(min=1, max=3650, metavar="N", help="How far back to look.")] = 30,
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="How many groups to show.")] = 20,
    as_json: AsJson = False,
) -> None:
    """Show the questions that no article answers, grouped by meaning, biggest group first."""
    with open_runtime() as runtime:
        found = runtime.help_centre.gaps(days)[:limit]
    if as_json:
        print(json.dumps([asdict(gap) for gap in found]))
    elif found:
        rows = [
            (
                len(gap.questions),
                "\n".join(shorten(each.text, 110, placeholder="…") for each in gap.questions[:3]),
                "\n".join(each.ticket_id for each in gap.questions[:3]),
            )
            for gap in found
        ]
        print_table(("Asked", "For example", "Ticket"), rows, lines=True)
    else:
        print(f"No unanswered questions in the last {counted(days, 'day')}.")


app.add_typer(learned.app)
