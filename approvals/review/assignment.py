"""Whose record it is, and who has it open."""

from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select

from approvals.access.roles import ACCOUNT_COLUMNS, Account
from infra.store import Store
from infra.store.review_tables import reviewers, thread_visits
from infra.store.tables import approvals, threads

# A browser may slow a background tab's calls down to one a minute.
_STILL_THERE = timedelta(seconds=90)

RESPONSIBLE = func.coalesce(
    approvals.c.assignee,
    select(threads.c.owner)
    .where(threads.c.id == approvals.c.thread_id)
    .correlate(approvals)
    .scalar_subquery(),
)
"""Whom a record is with: its assignee, or else the owner of its thread."""


def reviewer_names(connection: Connection) -> list[str]:
    return list(
        connection.scalars(
            select(reviewers.c.name).where(reviewers.c.role != "viewer").order_by(reviewers.c.login)
        )
    )


def with_higher_ceiling(connection: Connection, account: Account, currency: str) -> list[str]:
    """Who may grant more in this currency."""
    own = account.ceilings.get(currency, 0)
    rows = connection.execute(select(*ACCOUNT_COLUMNS).order_by(reviewers.c.login))
    acting = (each for each in map(Account.of, rows) if each.may("act"))
    return [each.name for each in acting if not each.ceilings or each.ceilings.get(currency, 0) > own]


def visit(connection: Connection, reviewer: str, thread_id: str | None, now: datetime) -> None:
    """Notes that the reviewer has this thread open, and no longer the one before."""
    connection.execute(delete(thread_visits).where(thread_visits.c.reviewer == reviewer))
    if thread_id is not None:
        connection.execute(insert(thread_visits).values(reviewer=reviewer, thread_id=thread_id, seen_at=now))


def note_visit(store: Store, reviewer: str, thread_id: str, *, polling: bool = False) -> None:
    """For a page that is open. It calls in often, and seldom needs to write.

    A poll leaves a fresh visit to another thread alone, as it may come from the page that was just left.
    """
    now, here = store.now(), thread_visits.c.thread_id == thread_id
    stands = here & (thread_visits.c.seen_at > now - _STILL_THERE / 4)
    if polling:
        stands |= ~here & (thread_visits.c.seen_at > now - _STILL_THERE / 3)
    noted = select(thread_visits.c.seen_at).where(thread_visits.c.reviewer == reviewer, stands)
    with store.read() as connection:
        if connection.scalar(noted):
            return
    with store.write() as connection:
        store.lock(connection, "visits")
        if not connection.scalar(noted):
            visit(connection, reviewer, thread_id, now)


def visitors(connection: Connection, now: datetime, apart_from: str) -> dict[str, list[str]]:
    """The other reviewers who have a thread open, by thread."""
    found: dict[str, list[str]] = {}
    present = select(thread_visits).where(_present(now, apart_from)).order_by(thread_visits.c.reviewer)
    for row in connection.execute(present):
        found.setdefault(row.thread_id, []).append(row.reviewer)
    return found


def free_for(reviewer: str, now: datetime) -> ColumnElement[bool]:
    """Records that nobody else has open or is responsible for.

    A record is anybody's if it is about security or overdue, or if its reviewer has no account that can act.
    """
    open_elsewhere = select(thread_visits.c.thread_id).where(_present(now, reviewer))
    colleagues = select(func.lower(reviewers.c.name)).where(
        reviewers.c.role != "viewer", reviewers.c.name != reviewer
    )
    theirs = func.lower(func.coalesce(RESPONSIBLE, reviewer)).not_in(colleagues)
    urgent = (approvals.c.kind == "security") | (approvals.c.deadline_at < now)
    return approvals.c.thread_id.not_in(open_elsewhere) & (theirs | urgent)


def _present(now: datetime, apart_from: str) -> ColumnElement[bool]:
    return (thread_visits.c.seen_at > now - _STILL_THERE) & (thread_visits.c.reviewer != apart_from)
