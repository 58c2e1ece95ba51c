import json
from pathlib import Path

import pytest

from tests.support.help_centre import write_articles


@pytest.fixture
def backtest(cli):
    """Writes the rows to past.jsonl, runs the command on it, and returns the report's rows by ticket."""
    write_articles()

    def run(rows, *options, out="out", **how):
        defaults = {"customer_email": "ana@acme.example", "created_at": "2026-03-04T10:00:00Z", "reply": ""}
        lines = (json.dumps({"ticket_id": name, **defaults, **row}) for name, row in rows.items())
        Path("past.jsonl").write_text("\n".join(lines))
        run.printed = cli("backtest", "past.jsonl", "--out", out, *options, **how)
        written = Path(out, "report.json")
        run.report = json.loads(written.read_text()) if written.exists() else {"rows": []}
        return {row["ticket_id"]: row for row in run.report["rows"]}

    return run
