"""The dashboard's figures for one period, as the page, the API and the command all give them."""

from dataclasses import dataclass
from datetime import date, datetime

from sqlalchemy import Connection

from approvals.reporting.drafts import Recommendation, read_level, recommend
from approvals.reporting.trends import Figures, bounds, daily_figures, total
from infra.store.usage import UsagePerTicket, usage_per_ticket, usage_today


@dataclass(frozen=True)
class Summary:
    days: int
    tickets: int
    needed_no_reply: int
    resolved: int
    resolved_share: float | None
    """Of the tickets that needed a reply."""
    not_resolved: dict[str, int]
    """By cause, largest first. Each ticket counts once."""
    verdicts: int
    median_wait_minutes: float | None
    drafts_sent: int
    drafts_unedited: int
    auto_send_level: int
    auto_send: list[Recommendation]
    model_usage: UsagePerTicket | None
    tokens_today: int


def summarise(connection: Connection, now: datetime, days: int) -> tuple[Summary, dict[date, Figures]]:
    """Also returns each day's figures, for the plots."""
    by_day = daily_figures(connection, now, days)
    whole, level = total(list(by_day.values())), read_level(connection)
    wait = whole.wait(0.5)
    summary = Summary(
        days=days,
        tickets=whole.tickets,
        needed_no_reply=whole.results["silent"],
        resolved=whole.results["resolved"],
        resolved_share=whole.resolved_share,
        not_resolved={why: n for why, n in whole.results.most_common() if why not in ("resolved", "silent")},
        verdicts=len(whole.waits),
        median_wait_minutes=None if wait is None else wait.total_seconds() / 60,
        drafts_sent=whole.drafts_sent,
        drafts_unedited=whole.drafts_unedited,
        auto_send_level=level,
        auto_send=recommend(whole.drafts, level),
        model_usage=usage_per_ticket(connection, *bounds(now, days)),
        tokens_today=usage_today(connection, now).tokens,
    )
    return summary, by_day
