"""Writes a report's two files. The page stands alone: it loads nothing and runs no script."""

import shlex
from collections import Counter
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from approvals.wording import day, reason_words
from golden.backtest.report import PAGE_FILE, REPORT_FILE, RESULTS, Report, Row
from golden.cases.files import write_text

# These keep the page small enough to mail. `report.json` has every row.
_MOST_ROWS = 250
_CATEGORIES = {"how_to": "How-to", "order_status": "Order status", "feature": "Feature request"}


@dataclass(frozen=True)
class _Section:
    title: str
    rows: list[Row]
    total: int


def save_report(report: Report, folder: Path) -> None:
    write_text(folder / REPORT_FILE, report.model_dump_json(indent=1) + "\n")
    write_text(folder / PAGE_FILE, render(report, folder))


def render(report: Report, folder: Path | None) -> str:
    """With no folder, no row can be captured from it."""
    templates = Environment(
        loader=PackageLoader("golden.backtest"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {
        "day": day,
        "week": lambda monday: day(date.fromisoformat(monday)),
        "reason": reason_words,
        "category": lambda name: _CATEGORIES.get(name, name.capitalize()),
        "number": "{:,}".format,
    }
    sections = _sections(report.rows)
    return templates.get_template(PAGE_FILE).render(
        report=report,
        summary=report.summary,
        labels=RESULTS,
        sections=sections,
        rows={row.id: row for row in report.rows},
        shown={row.id for section in sections for row in section.rows},
        judges=Counter(row.judgement.by for row in report.rows if row.judgement and row.result == "resolved"),
        capture_command=folder and partial(_capture_command, report, folder),
    )


def _capture_command(report: Report, folder: Path, row: Row) -> str:
    """For a disagreement, a case that the right article passes as well as a handover."""
    wrong = [report.titles[page] for page in row.pages if row.team_pages and page not in row.team_pages]
    correction = ["--never-say", wrong[0]] if wrong else ["--outcome", "hand_over"]
    return shlex.join(["backtest-capture", str(folder), row.id, *(correction if row.disagrees else [])])


def _sections(rows: list[Row]) -> list[_Section]:
    titles = ("We disagree with the team", "We agree with the team", "Answered or offered, and not judged")
    members: dict[str, list[Row]] = {title: [] for title in (*titles, *RESULTS.values())}
    for row in reversed(rows):
        if row.judgement:
            members[titles[row.judgement.agrees]].append(row)
        else:
            members[titles[2] if row.result in ("resolved", "offered") else RESULTS[row.result]].append(row)
    return [_Section(title, found[:_MOST_ROWS], len(found)) for title, found in members.items() if found]
