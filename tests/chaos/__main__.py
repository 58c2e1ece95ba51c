"""`make chaos`: every fault on both deployments. Exits 1 on any damage. See docs/testing.md."""

import argparse
import shutil
import signal
import sys
import tempfile
from dataclasses import astuple
from itertools import pairwise
from pathlib import Path

import pytest

from tests.chaos.deployment import EMBEDDED, SERVERS
from tests.chaos.faults import FAULTS
from tests.chaos.migrating import migrate_at_once
from tests.chaos.run import SMALLEST_WAVE, started

_ROW = "{:<36} {:>9} {:>4} {:>5} {:>5} {:>8} {:>7} {:>7} {:>7} {:>5} {:>6} {:>7} {:>6}  {}"
_HEADINGS = (
    ("", "", "", "", "", "lost", "double", "pager", "stream", "paid", "", "wrong", "handed", ""),
    (
        "fault",
        "in flight",
        "lost",
        "twice",
        "stuck",
        "verdicts",
        "refunds",
        "skipped",
        "skipped",
        "twice",
        "unpaid",
        "actions",
        "over",
        "resumed",
    ),
)


def run_deployment(kind, faults, tickets, folder):
    """Returns whether all went well."""
    tickets = max(tickets, len(faults) * SMALLEST_WAVE)
    bounds = [tickets * step // len(faults) for step in range(len(faults) + 1)]
    print(
        f"\n{kind}: {tickets:,} tickets. In flight: running jobs/verdicts/confirmations as the fault struck."
    )
    for heading in _HEADINGS:
        print(_ROW.format(*heading))
    with started(kind, folder, tickets, paying=True) as run:
        for fault, (start, end) in zip(faults, pairwise(bounds), strict=True):
            result = run.wave(fault, range(start, end))
            in_flight = "/".join(map(str, result.in_flight.values()))
            resumed = "unaided" if result.resumed else f"NO: {result.problem}"
            print(_ROW.format(fault.name, in_flight, *astuple(result.damage), result.handed_over, resumed))
            if not result.passed:
                return False
        count, postgres = run.deployment.count, run.deployment.postgres
        verdicts, refunds = (
            count("approvals WHERE status != 'pending'"),
            count("events WHERE type = 'refund.requested'"),
        )
        print(
            f"With confirmations, {len(run.traffic.accepted):,} tickets accepted; {verdicts:,} verdicts, "
            f"{refunds:,} refund requests, {len(run.deployment.stripe.all('refund')):,} paid in Stripe, "
            f"{count('events'):,} events."
        )
        logs = run.log_problems()
        print("Logs:", "; ".join(logs[:5]) or "all JSON, with no ticket text.")
        migrations = migrate_at_once(
            postgres.new_database() if postgres else f"sqlite:///{folder}/new.db", folder
        )
        print("Two migrations at once:", "; ".join(migrations) or "both succeeded.")
    return not (logs or migrations)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.chaos", description=__doc__)
    parser.add_argument(
        "--tickets", type=int, default=1000, help="for each deployment, shared among its faults"
    )
    parser.add_argument("--deployment", choices=[SERVERS, EMBEDDED], help="default: both")
    parser.add_argument(
        "--fault", action="append", choices=[fault.name for fault in FAULTS], help="default: all"
    )
    options = parser.parse_args()
    chosen = [fault for fault in FAULTS if fault.name in (options.fault or [fault.name])]
    plans = {
        kind: faults
        for kind in ([options.deployment] if options.deployment else [SERVERS, EMBEDDED])
        if (faults := [fault for fault in chosen if kind == SERVERS or not fault.needs_servers])
    }
    if not plans:
        parser.error("the embedded deployment has no such server")
    sys.stdout.reconfigure(line_buffering=True)
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers are stopped too
    passed = True
    for kind, faults in plans.items():
        folder = Path(tempfile.mkdtemp(prefix=f"chaos-{kind}-"))
        if run_deployment(kind, faults, options.tickets, folder):
            shutil.rmtree(folder)
        else:
            passed = False
            print(f"FAILED. The logs are in {folder}.")
    return 0 if passed else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except pytest.skip.Exception as missing:
        sys.exit(f"{missing}; `--deployment embedded` needs no server")
