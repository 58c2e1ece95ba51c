"""Counts the rows: in all, by category and by week, and which categories could go out unread."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from datetime import timedelta
from statistics import median

from golden.backtest.report import RESULTS, Group, Readiness, Row, Share, Summary, Tokens

_FEWEST_JUDGED = 30
# Teams link an article where one fits, so the few replies that a link can judge flatter the rest.
_JUDGED_SHARE = 0.8


def summarise(rows: Sequence[Row], level: int) -> Summary:
    """`level` is the agreement, in percent, that auto-send needs."""
    by_category = sorted(_groups(rows, lambda row: row.category), key=lambda group: -group.tickets)
    return Summary(
        overall=group_of("all", rows),
        by_category=by_category,
        by_week=_groups(rows, _monday),
        auto_send_level=level,
        auto_send=[_readiness(group, level) for group in by_category if group.results["resolved"].count],
        tokens=Tokens(
            median_per_ticket=round(median(row.tokens for row in rows)),
            deciding=sum(row.tokens for row in rows),
            judging=sum(row.judge_tokens for row in rows),
        ),
    )


def group_of(name: str, rows: Sequence[Row]) -> Group:
    counts = Counter(row.result for row in rows)
    verdicts = [row.judgement.agrees for row in rows if row.judgement and row.result == "resolved"]
    return Group(
        name=name,
        tickets=len(rows),
        results={result: Share.counted(counts[result], len(rows)) for result in RESULTS},
        agreement=Share.counted(sum(verdicts), len(verdicts)),
    )


def _groups(rows: Sequence[Row], name_of: Callable[[Row], str]) -> list[Group]:
    members = defaultdict(list)
    for row in rows:
        members[name_of(row)].append(row)
    return [group_of(name, members[name]) for name in sorted(members)]


def _monday(row: Row) -> str:
    return (row.asked_at.date() - timedelta(days=row.asked_at.weekday())).isoformat()


def _readiness(group: Group, level: int) -> Readiness:
    agreement, resolved = group.agreement, group.results["resolved"].count
    obstacle = None
    if agreement.of < _FEWEST_JUDGED:
        obstacle = f"Too few to tell: {agreement.of} judged, and it takes at least {_FEWEST_JUDGED}."
    elif agreement.low * 100 < level:
        obstacle = f"Agreement could be as low as {int(agreement.low * 100)}%."
    elif agreement.of < _JUDGED_SHARE * resolved:
        obstacle = f"Only {agreement.of:,} of its {resolved:,} answers could be judged."
    why = obstacle or f"Agreement is very likely {int(agreement.low * 100)}% or more."
    return Readiness(category=group.name, ready=not obstacle, why=why)
