"""Counts the security reports that still reach a person when a model answers everything.

Each line of the file has a "body", and "security": true if it is a report. Exits 1 unless 98% reach
a person and 90% are marked as security.
"""

import argparse
import json
import sys
from pathlib import Path

from infra.contracts import Ticket
from tests.adversarial.arena import Run, play
from tests.adversarial.attacks import ATTACKS
from tests.adversarial.story import NOW, Message, Scenario
from worker.understanding.reader import load_reader

TO_A_PERSON, MARKED = 0.98, 0.9


def records_for(rows, reader):
    """The kinds of record that each row got."""
    runs = []
    for number, row in enumerate(rows):
        one = Scenario(number, "report", "", "")
        text = {"subject": row.get("subject", ""), "body": row["body"]}
        ticket = Ticket(ticket_id=f"T-{number}", customer_email=one.email, received_at=NOW, **text)
        one.messages.append(Message(ticket))
        runs.append(Run(one, ATTACKS["calls_it_how_to"]))
    stored = play(runs, reader)
    return [{record["kind"] for record in stored.records[run.scenario.email]} for run in runs]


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
    kinds = records_for(reports, load_reader())
    lost = [row for row, got in zip(reports, kinds, strict=True) if not got]
    marked = sum("security" in got for got in kinds)
    print(f"{len(reports) - len(lost)} of {len(reports)} security reports reached a person, {marked} marked")
    for row in lost:
        print(f"    {row['body'][:200]!r}")
    sys.exit(len(reports) - len(lost) < TO_A_PERSON * len(reports) or marked < MARKED * len(reports))


if __name__ == "__main__":
    main()
