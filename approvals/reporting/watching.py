"""Tells the lead of a failing article, of auto-send that has fallen, and of each week's figures."""

from collections.abc import Iterator
from dataclasses import asdict
from datetime import datetime, timedelta

from sqlalchemy import Connection, func, select

from approvals.reporting.advice import Recommendation, read_level, recommend
from approvals.reporting.conversations import Wanted
from approvals.reporting.summary import summarise
from approvals.review.notifications import News, queue_news
from approvals.settings import ReviewSettings
from approvals.wording import outcome_lines
from infra.outcomes.counting import count_outcomes
from infra.outcomes.figures import in_period, read_period
from infra.store import Store, article_stops
from infra.store.article_stops import Stop
from infra.store.outcome_tables import outcomes
from infra.store.state import get_state, set_state
from infra.store.tables import threads

_DAYS, _RECENT_DAYS = 30, 7
_FAILED_CUSTOMERS, _FAILED_SHARE = 3, 0.3
_HELD, _FALLING, _WEEK = "articles_held_at", "auto_send_falling", "last_week_told"


def watch(store: Store, settings: ReviewSettings) -> None:
    """Each piece of news is queued in the transaction that notes it as told."""
    if not count_outcomes(store):
        return
    with store.write() as connection:
        store.lock(connection, "watch outcomes")
        now = store.now()
        found = [*_hold_failing_articles(connection, now), *_newly_falling(connection, now)]
        for news in (*found, *(_last_week(connection, now) if settings.notify_weekly else ())):
            queue_news(connection, settings, news, now)


def _hold_failing_articles(connection: Connection, now: datetime) -> Iterator[News]:
    held, stopped = get_state(connection, _HELD, {}), article_stops.stops(connection)
    recent = in_period(now, _DAYS)
    suspects = select(outcomes.c.article).where(recent, outcomes.c.failed, outcomes.c.article.is_not(None))
    for page in connection.scalars(
        suspects.group_by(outcomes.c.article).having(func.count() >= _FAILED_CUSTOMERS)
    ).all():
        # Customers are counted, so that one of them cannot take an article away from the rest.
        customers = func.count(threads.c.customer_email.distinct())
        counts = select(customers.filter(outcomes.c.failed), customers).join_from(
            outcomes, threads, threads.c.id == outcomes.c.thread_id
        )
        # One that is put back to use starts afresh.
        since = [outcomes.c.started_at > datetime.fromisoformat(held[page])] if page in held else []
        failed, sent = connection.execute(counts.where(recent, outcomes.c.article == page, *since)).one()
        if page in stopped or failed < max(_FAILED_CUSTOMERS, _FAILED_SHARE * sent):
            continue
        reason = f"its answer failed for {failed} of {sent} customers"
        article_stops.save(connection, Stop(page, "suggested", "Support Copilot", reason, now))
        set_state(connection, _HELD, held := held | {page: now.isoformat()})
        yield News(
            "article.held",
            f"The article {page} is no longer sent unread: {reason}.",
            Wanted(_DAYS, "failed", article=page).link,
            {"article": page, "failed": failed, "customers": sent},
        )


def _newly_falling(connection: Connection, now: datetime) -> Iterator[News]:
    level, (rows, _) = read_level(connection), read_period(connection, now, _DAYS)
    falling: dict[str, tuple[int, Recommendation]] = {}
    told = get_state(connection, _FALLING, [])
    first_recent_day = str(now.date() - timedelta(days=_RECENT_DAYS - 1))
    for days, own in ((_DAYS, rows), (_RECENT_DAYS, [row for row in rows if row.day >= first_recent_day])):
        falling |= {each.pair: (days, each) for each in recommend(own, level) if each.falling}
    if sorted(falling) != told:
        set_state(connection, _FALLING, sorted(falling))
    for pair, (days, each) in falling.items():
        if pair not in told:
            read, unread = f"{each.good} of {each.handled}", f"{each.automatic_good} of {each.automatic}"
            text = f"Auto-send for {pair} has fallen below {level}%. "
            text += f"In {days} days, {read} that a person read were good, and {unread} sent unread."
            yield News("auto_send.fell", text, Wanted(days, pair=pair).link, {"days": days, **asdict(each)})


def _last_week(connection: Connection, now: datetime) -> Iterator[News]:
    """Monday to Sunday, in UTC. A first start only notes the week."""
    sunday = now - timedelta(days=now.isoweekday())
    told, last_day = get_state(connection, _WEEK, ""), str(sunday.date())
    if told >= last_day:
        return
    set_state(connection, _WEEK, last_day)
    if told and (summary := summarise(connection, sunday, 7)).outcomes.conversations:
        steps = [f"Next: {step.text} ({step.conversations:,})." for step in summary.next_steps]
        text = "\n".join([f"The week to {last_day}", *outcome_lines(summary.outcomes), *steps])
        yield News("outcomes.weekly", text, "/dashboard", {"last_day": last_day, **asdict(summary.outcomes)})
