"""Commands that only look."""

import json
import shutil
import sys
import textwrap
import time
from contextlib import suppress
from dataclasses import asdict
from typing import Annotated

import typer

from support_copilot.cli.terminal import REFUSED, AsJson, open_runtime, print_table, printable

app = typer.Typer()


@app.command(rich_help_panel="Watch")
def events(
    follow: Annotated[bool, typer.Option("--follow", "-f", help="Keep printing new events.")] = False,
    after: Annotated[int, typer.Option(min=0, help="Start after this position in the log.")] = 0,
) -> None:
    """Print events as JSON Lines, oldest first."""
    from infra.store.events import read_events

    with open_runtime() as runtime, suppress(KeyboardInterrupt):
        while (page := read_events(runtime.store, after)) or follow:
            for event in page:
                print(event.payload, flush=True)
                after = event.position
            if not page:
                time.sleep(0.25)


@app.command(rich_help_panel="Watch")
def status(
    as_json: AsJson = False,
    check: Annotated[
        bool, typer.Option("--check", help="Try each part of the set-up, and say how to mend what fails.")
    ] = False,
) -> None:
    """Show the backlog, whether each queue has a worker, their policy, and replies that need a look."""
    from infra.observability.status import read_status

    if check:
        _check(as_json)
        return
    with open_runtime() as runtime, runtime.store.read() as connection:
        current = read_status(connection, runtime.store.now())
    if as_json:
        print(current.model_dump_json())
        return
    print(
        f"Tickets: {current.tickets:,}   Decided: {current.decided:,}   "
        f"Waiting for a person: {current.pending_approvals:,}   Parked: {current.parked:,}"
    )
    print_table(
        ["Queue", "Backlog", "Oldest", "Worker"],
        [
            (
                name,
                queue.backlog,
                f"{queue.oldest_seconds:,.0f} s" if queue.backlog else "",
                "yes" if queue.has_worker else "none",
            )
            for name, queue in current.queues.items()
        ],
    )
    held = {(each.summary, each.digest): each for each in current.policies}
    for each in held.values():
        print(printable(f"Policy{f' on {each.worker}' if len(held) > 1 else ''}: {each.summary}."))
    for entries in dict.fromkeys(each.auto_send for each in current.policies if each.auto_send is not None):
        print(f"Auto-send: {', '.join(entries) or 'off'}.")
    for mistake in dict.fromkeys(mistake for each in current.policies for mistake in each.mistakes):
        print(printable(f"A mistake keeps a newer policy out: {mistake}"))
    if current.failed_replies or current.unknown_replies:
        print(
            f"Replies that failed: {current.failed_replies:,}   Fate unknown: {current.unknown_replies:,}   "
            "See `support-copilot replies list`."
        )


def _check(as_json: bool) -> None:
    from support_copilot.checks import run_checks

    findings = []
    for finding in run_checks():
        findings.append(finding)
        if not as_json:
            label = "FAILED" if finding.result == "failed" else finding.result
            margin = f"{label:8} {finding.name:14} "
            width = max(shutil.get_terminal_size().columns, 60) if sys.stdout.isatty() else 1000
            wrapper = textwrap.TextWrapper(width, margin, " " * len(margin), break_on_hyphens=False)
            print(wrapper.fill(printable(finding.detail)), flush=True)
    ok = all(finding.result != "failed" for finding in findings)
    if as_json:
        print(json.dumps({"ok": ok, "checks": [asdict(finding) for finding in findings]}))
    if not ok:
        raise typer.Exit(REFUSED)
