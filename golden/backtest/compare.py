"""Two backtests side by side, on the tickets that both decided."""

from dataclasses import dataclass

from golden.backtest.report import RESULTS, Report, Row
from golden.backtest.summary import summarise
from infra.errors import Invalid


@dataclass(frozen=True)
class Comparison:
    figures: list[tuple[str, str, str]]
    """A measure's name, and its value in each run."""
    changed: list[tuple[Row, Row]]
    """The tickets whose result or agreement differs. New disagreements come first."""
    notes: list[str]


def compare(first: Report, second: Report) -> Comparison:
    others = {row.id: row for row in second.rows}
    pairs = [(row, others[row.id]) for row in first.rows if row.id in others]
    if not pairs:
        raise Invalid("the two runs share no ticket; run both on one file, with the same --sample and --seed")
    before, after = _figures(first, [a for a, _ in pairs]), _figures(second, [b for _, b in pairs])
    changed = [(a, b) for a, b in pairs if standing(a) != standing(b)]
    gained = sum(a.result != "resolved" == b.result for a, b in pairs)
    lost = sum(a.result == "resolved" != b.result for a, b in pairs)
    notes = [
        f"In both runs: {len(pairs):,}. Resolved only by the second: {gained:,}. Only by the first: {lost:,}."
    ]
    if before["Judged by"] != after["Judged by"]:
        notes.append("The runs were not judged alike, so their agreement is not like for like.")
    return Comparison(
        [(name, before[name], after[name]) for name in before],
        sorted(changed, key=lambda pair: not pair[1].disagrees),
        [*notes, *(f"First: {each}" for each in first.warnings), *(f"Second: {w}" for w in second.warnings)],
    )


def standing(row: Row) -> str:
    verdict = ", disagrees" if row.disagrees else ", agrees" if row.judgement else ""
    return RESULTS[row.result] + verdict


def _figures(report: Report, rows: list[Row]) -> dict[str, str]:
    summary = summarise(rows, report.summary.auto_send_level)
    return {
        "Model": report.model,
        "Policy": str(report.inputs.policy or report.policy_version),
        **{label: str(summary.overall.results[result]) for result, label in RESULTS.items()},
        "Resolved and agreeing with the team": str(summary.overall.agreement),
        "Judged by": "the article linked" if report.model == "builtin" else report.model,
        "Tokens per ticket, median": f"{summary.tokens.median_per_ticket:,}",
        "Ready for auto-send": ", ".join(each.category for each in summary.auto_send if each.ready) or "none",
    }
