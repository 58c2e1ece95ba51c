"""Commands for the help centre's articles."""

import json
from dataclasses import asdict, astuple
from pathlib import Path
from textwrap import shorten
from typing import TYPE_CHECKING, Annotated

import typer

from support_copilot.cli.reviewers import refusals_explained
from support_copilot.cli.terminal import (
    AsJson,
    counted,
    fail,
    open_runtime,
    print_table,
    printable,
    progress,
    say,
)

if TYPE_CHECKING:
    from infra.store import Store
    from support_copilot.runtime import Runtime
    from worker.knowledge.importing import Imported

app = typer.Typer(help="Import your help centre, search it, and see what it lacks.", no_args_is_help=True)

Reviewer = Annotated[str, typer.Option(metavar="NAME", help="Who does it.", show_default=False)]
Source = Annotated[
    str,
    typer.Argument(
        metavar="SOURCE",
        help="A folder, a sitemap's address, or Zendesk Guide (https://acme.zendesk.com/hc).",
        show_default=False,
    ),
]


def load_articles(runtime: "Runtime", source: str, base_url: str | None = None) -> "Imported":
    from worker.knowledge.importing import fetch, import_articles

    fetched = fetch(source, base_url, progress)
    imported = import_articles(runtime.store, runtime.library.encoder, fetched, progress)
    for cause in imported.skipped:
        say(f"warning: skipped {cause}")
    return imported


def copy_articles(scratch: "Store") -> None:
    """Give a throw-away store the user's own articles, with all that was learned, if they have a store."""
    from sqlalchemy import insert, inspect, make_url, select
    from sqlalchemy.exc import OperationalError

    from infra.settings import Settings
    from infra.store import Store
    from infra.store.article_tables import articles, lessons, saved_answers

    url = make_url(Settings.load().store_url)
    if url.get_backend_name() == "sqlite" and not Path(url.database or "").is_file():
        return
    store = Store(url.render_as_string(hide_password=False))
    try:
        with store.read() as own, scratch.write() as copy:
            for table in (articles, lessons, saved_answers):
                if inspect(own).has_table(table.name):
                    for rows in own.execute(select(table)).mappings().partitions(500):
                        copy.execute(insert(table), [dict(row) for row in rows])
    except OperationalError:
        say("warning: the database cannot be reached, so its articles are not used")
    finally:
        store.close()


@app.command("import")
def import_(
    source: Source,
    base_url: Annotated[
        str | None, typer.Option(metavar="URL", help="Where a folder is published, so that replies can link.")
    ] = None,
) -> None:
    """Add, update and remove this source's articles. Those from other sources stay."""
    from infra.store import articles

    with open_runtime() as runtime:
        done = load_articles(runtime, source, base_url)
        with runtime.store.read() as connection:
            others = [each for each in articles.sources(connection) if each.address != done.source]
    print(
        f"{counted(done.added + done.updated + done.unchanged, 'article')}: {done.added:,} new, "
        f"{done.updated:,} updated, {done.unchanged:,} unchanged; {done.removed:,} removed."
    )
    if done.moved:
        print(f"{done.moved:,} of them came from another source before, and now belong to this one.")
    for other in others:
        print(printable(f"Also in use: {counted(other.articles, 'article')} from {other.address}"))
    if others:
        print("`support-copilot articles remove SOURCE` drops a source.")


@app.command("list")
def list_(as_json: AsJson = False) -> None:
    """Show the imported articles."""
    from infra.store import articles

    with open_runtime() as runtime, runtime.store.read() as connection:
        listed = articles.listed(connection)
    if as_json:
        print(
            json.dumps([{k: v for k, v in asdict(a).items() if k not in ("name", "digest")} for a in listed])
        )
    elif listed:
        print_table(
            ("Page", "Title", "Language", "Source"), [(a.page, a.title, a.language, a.source) for a in listed]
        )
    else:
        print("No articles yet. `support-copilot articles import SOURCE` brings in your help centre.")


@app.command()
def remove(source: Source) -> None:
    """Remove every article of one source."""
    from infra.store import articles

    names = (source, source.rstrip("/"), str(Path(source).expanduser().resolve()))
    with open_runtime() as runtime, runtime.store.write() as connection:
        listed = articles.listed(connection)
        pages = [each.page for each in listed if each.source in names]
        articles.remove(connection, pages)
    if not pages:
        known = ", ".join(sorted({each.source for each in listed})) or "none"
        fail(f"no article came from {source}. The sources are: {known}")
    print(f"Removed {counted(len(pages), 'article')}.")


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


@app.command()
def learned(as_json: AsJson = False) -> None:
    """Show the saved answers, those that wait for an admin's check, and the examples."""
    from approvals.review.learning import all_learned

    with open_runtime() as runtime:
        rows = all_learned(runtime.store)
    if as_json:
        print(json.dumps([asdict(row) for row in rows]))
    elif rows:
        print_table(("Id", "Kind", "Question", "Answer or article"), map(astuple, rows), lines=True)
    else:
        print("Nothing has been learned yet.")


@app.command("save-answer")
def save_answer(approval_id: Annotated[str, typer.Argument(metavar="APR-N")], reviewer: Reviewer) -> None:
    """Propose the reviewer's reply on a settled handover as an answer for other customers."""
    from approvals.review.learning import propose_answer

    with open_runtime() as runtime, refusals_explained():
        propose_answer(runtime.store, approval_id, reviewer)
    print("Saved. It is used once an admin has checked it: see `support-copilot articles learned`.")


@app.command()
def accept(
    proposal_id: Annotated[str, typer.Argument(metavar="PRP-N")],
    reviewer: Reviewer,
    question: Annotated[str | None, typer.Option(help="Replaces the customer's wording.")] = None,
    text: Annotated[str | None, typer.Option(help="Replaces the reply's wording.")] = None,
) -> None:
    """Put a proposed answer to use. First check that it holds nothing personal."""
    from approvals.review.learning import accept_answer

    with open_runtime() as runtime, refusals_explained():
        accept_answer(runtime.store, proposal_id, reviewer, question, text)
    print("The answer is now in use.")


@app.command()
def undo(learned_id: Annotated[str, typer.Argument(metavar="ID")], reviewer: Reviewer) -> None:
    """Remove an example, a proposed answer or a saved answer."""
    from approvals.review import learning

    with open_runtime() as runtime, refusals_explained():
        learning.undo(runtime.store, learned_id, reviewer)
    print(f"{learned_id} is removed.")
