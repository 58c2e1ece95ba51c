"""Commands that show what we would have done with past tickets."""

import sys
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from support_copilot.cli.golden.capture import NeverSay, Owner, RightOutcome, ShouldSay, keep_case
from support_copilot.cli.golden.shared import refusals
from support_copilot.cli.terminal import (
    BAD_INPUT,
    DayFirst,
    counted,
    fail,
    print_table,
    say,
    start_loading,
)

app = typer.Typer()

_CHANGES_SHOWN = 30
Folder = Annotated[Path, typer.Argument(help="A backtest's folder.", show_default=False)]


@app.command(rich_help_panel="Try it")
def backtest(
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where report.html and report.json go.")],
    file: Annotated[
        Path | None,
        typer.Argument(
            metavar="[FILE]", help="Tickets with the team's `reply`. Default: the imported history."
        ),
    ] = None,
    sample: Annotated[int | None, typer.Option(metavar="N", min=1, help="Only so many, at random.")] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The same seed draws the same sample.")] = 0,
    articles: Annotated[str | None, typer.Option(metavar="DIR", help="Other articles to use.")] = None,
    orders: Annotated[Path | None, typer.Option(metavar="FILE", help="Other orders to use.")] = None,
    policy: Annotated[Path | None, typer.Option(metavar="DIR", help="Another policy folder to use.")] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Spend the LLM's tokens without asking.")] = False,
    day_first: DayFirst = None,
) -> None:
    """Report what would have happened to past tickets. Nothing is sent, paid, run or stored."""
    from golden.backtest.page import save_report
    from golden.backtest.report import PAGE_FILE, RESULTS, Inputs
    from golden.backtest.running import draw
    from support_copilot.backtesting import backtesting

    inputs = Inputs(file=file, articles=articles, orders=orders, policy=policy, day_first=day_first)
    with refusals(), backtesting(inputs, start_loading()) as setup:
        drawn = draw(setup.conversations(), sample, seed)
        if not drawn.tickets:
            fail(
                f"{file} has no usable row" if file else "name a FILE, or run `history import` first",
                BAD_INPUT,
            )
        out.mkdir(parents=True, exist_ok=True)  # a bad folder must fail before the tokens are spent
        report = setup.run(drawn, partial(_agree, len(drawn.tickets), setup.scratch.settings.model, yes))
    save_report(report, out)
    overall = report.summary.overall
    for result, share in overall.results.items():
        print(f"{RESULTS[result] + ':':<13}{share}")
    agreement = overall.agreement if overall.agreement.of else "none could be judged"
    print(f"Resolved means answered with no person. Judged to agree with the team: {agreement}.")
    print(f"Report: {out / PAGE_FILE}")
    for warning in report.warnings:
        say(f"warning: {warning}")
    if setup.loaded.problems:
        say(f"Left out, as named above: {counted(setup.loaded.problems, 'bad row')}.")
        raise typer.Exit(BAD_INPUT)


def _agree(tickets: int, model: str, yes: bool, tokens: int) -> None:
    say(
        f"Deciding and judging {counted(tickets, 'ticket')} with {model} will take "
        f"about {tokens:,} tokens. `--sample N` takes fewer."
    )
    if not yes and _at_a_terminal():
        typer.confirm("Go on?", abort=True, err=True)


def _at_a_terminal() -> bool:
    return sys.stdin.isatty()


@app.command("backtest-compare", rich_help_panel="Improve")
def compare(first: Folder, second: Folder) -> None:
    """Compare two backtests on the tickets that they share, to choose a model or a policy."""
    from golden.backtest import compare as comparing
    from golden.backtest.report import load_report

    with refusals():
        found = comparing.compare(load_report(first), load_report(second))
    print_table(["", "First", "Second"], [("Run", first, second), *found.figures])
    if found.changed:
        rows = [
            (a.ticket_id, " ".join((a.subject or a.body).split())[:60], *map(comparing.standing, (a, b)))
            for a, b in found.changed[:_CHANGES_SHOWN]
        ]
        print_table(["Ticket", "About", "First", "Second"], rows)
    if unlisted := found.changed[_CHANGES_SHOWN:]:
        print(f"{len(unlisted):,} more changed.")
    print("\n".join(found.notes))


@app.command("backtest-capture", rich_help_panel="Improve")
def capture(
    run: Folder,
    row: Annotated[str, typer.Argument(help="The row's id in the report, or its ticket's.")],
    should_say: ShouldSay = None,
    never_say: NeverSay = None,
    outcome: RightOutcome = None,
    owner: Owner = None,
) -> None:
    """Turn a row of a backtest into a golden case. Run it in the folder where the backtest ran."""
    from golden.backtest.cases import articles_near, lead_of
    from golden.backtest.report import load_report
    from golden.backtest.rows import row_id
    from infra.store.reports import Correction
    from support_copilot.backtesting import backtesting

    with refusals():
        report = load_report(run)
        shown = report.row(row)
        # The report is masked and holds no orders, so the facts come from deciding the ticket again.
        with backtesting(report.inputs, start_loading()) as setup:
            past = next((each for each in setup.conversations() if row_id(each) == shown.id), None)
            if past is None:
                fail(f"{row} is no longer in {report.inputs.file or 'the imported history'}")
            deps, replay = setup.replay(past.said[0].at)
            with replay.deciding(past) as decision:
                if decision.outcome != shown.outcome:
                    say(f"warning: its outcome was {shown.outcome} then, and is {decision.outcome} now")
                lead = lead_of(shown, decision, Correction.of(should_say or (), never_say or (), outcome))
                keep_case(setup.scratch, lead, owner, None, articles_near(shown, deps))
