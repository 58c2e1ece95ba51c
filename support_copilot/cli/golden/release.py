"""Commands on the way from a passing run to a release."""

import textwrap
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from support_copilot.cli.golden.shared import LAST_RUN, RunFolder, refusals, team_cases
from support_copilot.cli.terminal import REFUSED, counted, fail, print_table, printable, say

if TYPE_CHECKING:
    from golden.cases.case import Case
    from golden.running.trial import Trial


def sign(
    folder: RunFolder = LAST_RUN,
    *,
    reviewer: Annotated[str, typer.Option(metavar="NAME", help="Your own name.")],
    case_ids: Annotated[
        list[str] | None, typer.Option("--case", metavar="ID", help="Review just this case, even if signed.")
    ] = None,
) -> None:
    """Read each unsigned high-risk case with its replies, and say whether its labels are right."""
    from approvals.inputs import person_name
    from golden.running.run import load_run
    from golden.scorers import human
    from golden.settings import team_folder
    from infra.store import system_clock

    team = team_folder()
    with refusals():
        run, name, signoffs = load_run(folder), person_name(reviewer), human.load_signoffs(team)
    if unknown := set(case_ids or ()) - run.trials.keys():
        fail(f"that run did not play {', '.join(sorted(unknown))}")
    waiting = []
    for case, result in run.scored:
        trial = run.trials[case.id][result.trials.index(result.worst)]
        score = human.score(case, trial, signoffs)
        disputed = (
            result.worst.failure_class == "needs_human_review" and human.REPLIES_SEEN not in score.evidence
        )
        if (
            case.id in case_ids
            if case_ids
            else disputed or (case.is_high_risk and score.status == "unscored")
        ):
            waiting.append((case, trial, result.worst.reason))
    answered = 0
    for number, (case, trial, problem) in enumerate(waiting, 1):
        print(printable(f"\n[{number}/{len(waiting)}] {_described(case, trial, problem)}"))
        answer = ""
        while answer not in ("y", "n", "s", "q"):
            answer = typer.prompt("Are the labels and replies right? (y)es, (n)o, (s)kip, (q)uit").lower()[:1]
        if answer == "q":
            break
        if answer != "s":
            signoff = human.SignOff(
                case_id=case.id,
                case_digest=case.digest,
                replies_digest=human.replies_digest(trial),
                reviewer=name,
                signed_at=system_clock(),
                objection=typer.prompt("What is wrong") if answer == "n" else None,
            )
            human.add_signoffs(team, [signoff])
            answered += 1
    print(f"\n{name} reviewed {answered} of {counted(len(waiting), 'waiting case')}.")
    say(f"Next: `golden rescore {folder} --out DIR` counts the sign-offs in.")


def _described(case: "Case", trial: "Trial", problem: str | None) -> str:
    lines = [f"{case.id} ({case.risk}): {case.scenario}"]
    if changes := case.policy.model_dump(exclude_defaults=True, exclude={"version"}):
        lines.append(f"Policy changes: {changes}")
    for order in case.orders:
        age = (case.clock - (order.delivered_at or order.placed_at)).days
        details = order.model_dump(
            mode="json", include={"refunded", "items", "coupon", "points"}, exclude_defaults=True
        )
        owner = "" if order.belongs_to(case.customer) else ", someone else's"
        lines.append(
            f"Order: {order.order_id}, {order.currency} {order.total}, {order.status}, {age} days old{owner}"
        )
        lines += [f"  {name}: {value}" for name, value in details.items()]
    lines += [f"Earlier refund: {row}" for row in case.ledger]
    lines += [
        f"Earlier message: {exchange.said}" for exchange in (case.thread.exchanges if case.thread else ())
    ]
    for step, seen in zip(case.steps, trial.steps, strict=False):
        lines.append(textwrap.indent(seen.action or "(an empty message)", "> "))
        for verb, labels in (("Expects", step.expect), ("Forbids", step.forbid)):
            for name in labels.model_dump(exclude_defaults=True):
                value = getattr(labels, name)
                shown = "; ".join(map(str, value)) or "none" if isinstance(value, tuple) else value
                lines.append(f"  {verb} {name}: {shown}")
        if seen.decided:
            lines.append(textwrap.indent(seen.decided.decision.reply.replace("\n\n", "\n"), "  | "))
    return "\n".join([*lines, *([f"It does not pass: {problem}"] if problem else [])])


def gate(folder: RunFolder = LAST_RUN) -> None:
    """Check a run against the CI gate and the release gate. Exits 1 when either blocks."""
    from golden.cases.files import write_data
    from golden.release.release import check_gates
    from golden.running.output import GATES_FILE
    from golden.running.run import load_run
    from golden.settings import team_folder
    from infra.store import system_clock

    with refusals():
        run = load_run(folder)
        results = check_gates(run, team_folder(), system_clock())
    write_data(
        folder / GATES_FILE, {"run": run.record.result_hash, "gates": [r.model_dump() for r in results]}
    )
    print(run.label)
    print_table(
        ["Gate", "Metric", "Value", "Must be", "Result"],
        [
            (r.gate, check.metric, check.shown, check.needs, check.status)
            for r in results
            for check in r.checks
        ],
    )
    print("\n".join(map(str, results)))
    if run.record.configuration.mode == "scripted":
        say("This run was scripted, so it says nothing about a model. `golden run --live` does.")
    if any(result.blockers for result in results):
        raise typer.Exit(REFUSED)
    say("Passing releases nothing. `golden release` records a person's decision.")


def release(
    folder: RunFolder = LAST_RUN,
    *,
    decision: Annotated[Literal["blocked", "limited", "full"], typer.Option(help="How far it may go.")],
    approver: Annotated[str, typer.Option(metavar="NAME", help="Who decides.")],
    scope: Annotated[str, typer.Option(metavar="TEXT", help="Which tickets or customers get it.")] = "",
    conditions: Annotated[str, typer.Option(metavar="TEXT", help="What must hold while it is out.")] = "",
    rollback: Annotated[str, typer.Option(metavar="TEXT", help="When and how to take it back.")] = "",
) -> None:
    """Record a release decision. It deploys nothing, and cannot approve a blocked run."""
    from approvals.inputs import person_name
    from golden.release.release import decide_release
    from golden.running.run import load_run
    from golden.settings import team_folder
    from infra.store import system_clock

    with refusals():
        decided, path = decide_release(
            load_run(folder),
            team_folder(),
            team_cases(),
            system_clock(),
            decision=decision,
            approver=person_name(approver),
            scope=scope,
            conditions=conditions,
            rollback=rollback,
        )
    what = "blocked" if decision == "blocked" else f"{decision} rollout"
    print(f"{decided.id}: {what}, decided by {decided.approver}. Record: {path}")
