"""Commands that run the golden suite and read its results."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from support_copilot.cli.golden.shared import LAST_RUN, RunFolder, print_stale, refusals
from support_copilot.cli.terminal import (
    BAD_INPUT,
    REFUSED,
    AsJson,
    counted,
    fail,
    printable,
    progress,
    say,
    start_loading,
)

if TYPE_CHECKING:
    from golden.running.assessment import Panel
    from golden.running.run import Run

Out = Annotated[Path, typer.Option(metavar="DIR", help="Where the results go.")]
JudgeModel = Annotated[
    str | None,
    typer.Option(
        metavar="MODEL", help="Also have an LLM, such as openai:NAME, judge faithfulness to policy."
    ),
]


def run(
    cases: Annotated[
        list[Path] | None,
        typer.Argument(help="Case files or folders, or core or regression. Default: ours and your team's."),
    ] = None,
    out: Out = LAST_RUN,
    live: Annotated[bool, typer.Option("--live", help="Use the configured model, not the scripts.")] = False,
    repeat: Annotated[int, typer.Option(min=1, metavar="K", help="With --live, play each case K times.")] = 1,
    policy: Annotated[Path | None, typer.Option(metavar="DIR", help="The policy folder to test.")] = None,
    judge: JudgeModel = None,
    seed: Annotated[int, typer.Option(metavar="N", help="Decides the order of the cases.")] = 0,
) -> None:
    """Play the cases through the real worker, touching nothing live. Exits 1 when the CI gate blocks."""
    from golden.cases.suite import load_suite
    from golden.release.gate import load_gate
    from golden.running.runner import Setup, run_cases
    from golden.settings import team_folder
    from infra.settings import Settings
    from infra.store import system_clock
    from worker.agent.models.choice import choose_model
    from worker.policy.folder import PolicyFolder
    from worker.understanding.reader import load_reader

    if repeat > 1 and not live:
        fail("--repeat needs --live: a script plays the same way every time", BAD_INPUT)
    settings, team = Settings.load(), team_folder()
    with refusals():
        suite, gate, panel = load_suite(team, cases or ()), load_gate("ci", team), _panel(judge)
    setup = Setup(
        policy=PolicyFolder.load(policy or settings.own_policy),
        reader=load_reader(settings.encoder, settings.weights),
        now=system_clock(),
        live=choose_model(settings) if live else None,
        repeat=repeat,
        seed=seed,
    )
    if not live:
        # Scripted outages are the scenario, so their retries are no news.
        logging.getLogger("worker.triage").setLevel(logging.ERROR)
    out.mkdir(parents=True, exist_ok=True)
    with progress("Playing", len(suite)) as advance:
        played = run_cases(suite, setup, panel, gate, advance)
    _finish(played, out)


def rescore(folder: RunFolder = LAST_RUN, *, out: Out, judge: JudgeModel = None) -> None:
    """Score an old run's transcripts with today's scorers and sign-offs. Nothing runs again."""
    from golden.release.gate import load_gate
    from golden.running import runner
    from golden.running.run import load_run
    from golden.settings import team_folder
    from infra.store import system_clock

    with refusals():
        rescored = runner.rescore(
            load_run(folder), _panel(judge), load_gate("ci", team_folder()), system_clock()
        )
    _finish(rescored, out)


def compare(
    before: Annotated[Path, typer.Argument(help="The earlier run's folder.")],
    after: Annotated[Path, typer.Argument(help="The later run's folder.")],
    as_json: AsJson = False,
) -> None:
    """Show what was fixed, what regressed and what was configured differently. Exits 1 on a regression."""
    from golden.cases.files import write_text
    from golden.running.compare import compare as compare_runs
    from golden.running.output import COMPARISON_FILE, html_report
    from golden.running.run import load_run

    with refusals():
        later = load_run(after)
        found = compare_runs(load_run(before), later)
    write_text(after / COMPARISON_FILE, html_report(later, found))
    lines = [
        f"Before: {found.before}",
        f"After:  {found.after}",
        f"Regressed: {', '.join(found.regressed) or 'none'}",
        f"Fixed: {', '.join(found.fixed) or 'none'}",
        f"Unchanged: {len(found.still_passing)} passing; failing: {', '.join(found.still_failing) or 'none'}",
        *(f"Differs: {name}, {old} -> {new}" for name, (old, new) in found.differences.items()),
        *([] if found.differences else ["The configurations are the same."]),
        f"Report: {after / COMPARISON_FILE}",
    ]
    print(found.model_dump_json() if as_json else printable("\n".join(lines)))
    if found.regressed:
        raise typer.Exit(REFUSED)


def _panel(judge: str | None) -> "Panel":
    from golden.running.assessment import Panel
    from golden.scorers.human import load_signoffs
    from golden.settings import team_folder

    signoffs = load_signoffs(team_folder())
    if judge is None:
        return Panel(signoffs)
    from golden.scorers.judge import LlmJudge, judge_settings
    from infra.settings import Settings

    return Panel(signoffs, LlmJudge(judge_settings(Settings.load(), judge)))


def _finish(finished: "Run", out: Path) -> None:
    from golden.capture.erasure import remember_run
    from golden.running.output import REPORT_FILE, save_run
    from golden.settings import team_folder

    remember_run(team_folder(), finished, out)
    save_run(finished, out)
    _print_run(finished)
    print(f"Report: {out / REPORT_FILE}")
    if finished.record.gate.blockers:
        raise typer.Exit(REFUSED)


def _print_run(finished: "Run") -> None:
    record, metrics = finished.record, finished.record.metrics
    for case, result in sorted(finished.scored, key=lambda pair: not pair[1].passed):
        why = "" if result.passed else f"  [{result.worst.failure_class}] {result.worst.reason}"
        aside = "" if case.gates else " (does not gate)"
        print(printable(f"{'pass' if result.passed else 'FAIL'}  {case.risk}  {case.id}{aside}{why}"))
    for case_id, why in record.left_out.items():
        print(printable(f"skip      {case_id}  {why}"))
    print_stale(record.stale, record.configuration.policy_version)
    print(f"\n{finished.label}")
    if record.configuration.lexical_fallback:
        print("The screen ran on its lexical fallback, which hands more tickets to a person.")
    print(
        f"{metrics.passed_cases} of {counted(metrics.total_cases, 'case')} passed, "
        f"and {metrics.approval_cases_passed} of {counted(metrics.approval_cases, 'approval case')}."
    )
    for figure in metrics.pass_k if record.configuration.mode == "live" else ():
        print(f"pass^{figure.k}: {figure.rate:.1%} (95% interval {figure.low:.1%} to {figure.high:.1%})")
    print(record.gate)


def measure(
    file: Annotated[
        Path, typer.Argument(help="Tickets as JSON Lines, labelled with category, intent or security.")
    ],
    as_json: AsJson = False,
) -> None:
    """Decide a labelled file as `triage` does, and print the accuracy with confidence intervals."""
    from rich.console import Console

    from golden.running import measure as scoring
    from support_copilot.batch import decide_stored, throwaway_runtime
    from support_copilot.loading import load_tickets

    with refusals():
        labels = scoring.read_labels(file)
    loaded = start_loading()
    with throwaway_runtime() as runtime:
        load_tickets(runtime.store, [file], loaded)
        with progress("Deciding", len(loaded.tickets)) as advance:
            decided = decide_stored(runtime, list(loaded.tickets), advance) if loaded.tickets else []
        if runtime.reader.classifier.degraded:
            say("These figures are the lexical fallback's.")
    measurement = scoring.measure(labels, decided)
    if as_json:
        print(measurement.model_dump_json())
    else:
        Console().print(scoring.render(measurement))
    if loaded.problems:
        raise typer.Exit(BAD_INPUT)
