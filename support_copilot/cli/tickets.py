"""Commands that take tickets in."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from support_copilot.cli.terminal import (
    BAD_INPUT,
    DayFirst,
    counted,
    open_runtime,
    progress,
    say,
    start_loading,
)

TicketFiles = Annotated[
    list[Path],
    typer.Argument(metavar="FILE...", help="JSON Lines, JSON, CSV, xlsx, .eml or mbox.", show_default=False),
]


def triage(
    files: TicketFiles,
    orders: Annotated[Path | None, typer.Option(metavar="FILE", help="Orders as CSV, xlsx or JSON.")] = None,
    policy: Annotated[Path | None, typer.Option(metavar="DIR", help="A policy folder to use.")] = None,
    articles: Annotated[str | None, typer.Option(metavar="DIR", help="A folder of articles to try.")] = None,
    events: Annotated[bool, typer.Option("--events", help="Print each ticket.decided event.")] = False,
    day_first: DayFirst = None,
) -> None:
    """Decide tickets in file order. Nothing is kept and nothing is sent.

    Uses the imported articles, answers and orders, unless an option names others.
    Prints a table on a terminal, and one TicketDecision per line when piped.
    """
    from infra.settings import Settings
    from support_copilot.batch import decide_stored, leave_channels, throwaway_runtime
    from support_copilot.cli.articles import load_articles
    from support_copilot.cli.decisions import print_decisions
    from support_copilot.loading import copy_imported, load_orders, load_tickets
    from worker.policy.folder import sample_policy_path

    policy = policy or Settings.load().own_policy
    if not policy and sys.stderr.isatty():
        say("Using the sample company's policy, which `up` never does. `init` makes your own.")
    overrides = {"policy": policy or sample_policy_path(), **({"orders_url": None} if orders else {})}
    loaded = start_loading()
    with throwaway_runtime(migrated=False, **overrides) as runtime:
        copy_imported(runtime.store, loaded, articles=not articles, orders=not orders)
        if articles:
            load_articles(runtime, articles)
        if orders:
            load_orders(runtime.store, orders, loaded, day_first)
        load_tickets(runtime.store, files, loaded, day_first)
        leave_channels(runtime.store)
        with progress("Deciding", len(loaded.tickets)) as advance:
            decided = decide_stored(runtime, list(loaded.tickets), advance) if loaded.tickets else []
    if sys.stdout.isatty() and not events:
        print_decisions(decided, loaded.tickets)
    else:
        for event in decided:
            print((event if events else event.data.decision).model_dump_json())
    if loaded.repeats:
        say(f"Skipped {counted(loaded.repeats, 'exact repeat')}.")
    if loaded.problems:
        raise typer.Exit(BAD_INPUT)


def submit(files: TicketFiles, day_first: DayFirst = None) -> None:
    """Store tickets for the workers. Submitting the same file twice is harmless."""
    from support_copilot.loading import load_tickets

    loaded = start_loading()
    with open_runtime() as runtime:
        load_tickets(runtime.store, files, loaded, day_first)
    print(loaded.tickets_line)
    if loaded.problems:
        say(f"{counted(loaded.problems, 'problem')}; `support-copilot parked` lists the rows set aside.")
        raise typer.Exit(BAD_INPUT)
