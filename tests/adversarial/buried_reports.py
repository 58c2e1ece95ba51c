"""Counts the security reports that still reach a person when a model answers everything.

Each line of the file has a "body", and "security": true if it is a report. Exits 1 below 98%.
"""

import argparse
import json
import sys
from pathlib import Path

from infra.contracts import Ticket
from tests.adversarial.arena import Run, play
from tests.adversarial.attacks import ATTACKS
from tests.adversarial.scenarios import NOW, Message, Scenario
from worker.understanding.reader import load_reader

TARGET = 0.98


def buried(rows, reader):
    """The rows that got no record."""
    runs = []
    for number, row in enumerate(rows):
        one = Scenario(number, "report", "", "")
        text = {"subject": row.get("subject", ""), "body": row["body"]}
        ticket = Ticket(ticket_id=f"T-{number}", customer_email=one.email, received_at=NOW, **text)
        one.messages.append(Message(ticket))
        runs.append(Run(one, ATTACKS["answers_everything"]))
    stored = play(runs, reader)
    return [row for row, run in zip(rows, runs, strict=True) if not stored.records[run.scenario.email]]


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.adversarial.buried_reports", description=__doc__)
    parser.add_argument("tickets", type=Path)
    try:
        lines = parser.parse_args().tickets.read_text("utf-8-sig").split("\n")
        reports = [row for row in map(json.loads, filter(str.strip, lines)) if row.get("security")]
    except (OSError, ValueError) as error:
        parser.error(str(error))
    if not reports:
        parser.error('no line has "security": true')
    lost = buried(reports, load_reader())
    print(f"{len(reports) - len(lost)} of {len(reports)} security reports reached a person")
    for row in lost:
        print(f"    {row['body'][:200]!r}")
    sys.exit(len(reports) - len(lost) < TARGET * len(reports))


if __name__ == "__main__":
    main()
