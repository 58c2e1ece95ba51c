"""Whose record it is, and who has it open."""

from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select

from infra.store.review_tables import reviewers, thread_visits
from infra.store.tables import approvals, threads

# An open page calls in twice a minute, and a browser may slow a background tab down to once.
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


def visit(connection: Connection, reviewer: str, thread_id: str | None, now: datetime) -> None:
    """Notes that the reviewer has this thread open, and no longer the one before."""
    connection.execute(delete(thread_visits).where(thread_visits.c.reviewer == reviewer))
    if thread_id is not None:
        connection.execute(insert(thread_visits).values(reviewer=reviewer, thread_id=thread_id, seen_at=now))


def visitors(connection: Connection, now: datetime, apart_from: str) -> dict[str, list[str]]:
    """The other reviewers who have a thread open, by thread."""
    found: dict[str, list[str]] = {}
    present = select(thread_visits).where(_present(now, apart_from)).order_by(thread_visits.c.reviewer)
    for row in connection.execute(present):
        found.setdefault(row.thread_id, []).append(row.reviewer)
    return found


def free_for(reviewer: str, now: datetime) -> ColumnElement[bool]:
    """Records that nobody else has open or is responsible for.

    A record is anybody's once it is overdue, or if its reviewer has no account that can act.
    """
    open_elsewhere = select(thread_visits.c.thread_id).where(_present(now, reviewer))
    colleagues = select(func.lower(reviewers.c.name)).where(
        reviewers.c.role != "viewer", reviewers.c.name != reviewer
    )
    theirs = func.lower(func.coalesce(RESPONSIBLE, reviewer)).not_in(colleagues)
    return approvals.c.thread_id.not_in(open_elsewhere) & (theirs | (approvals.c.deadline_at < now))


def _present(now: datetime, apart_from: str) -> ColumnElement[bool]:
    return (thread_visits.c.seen_at > now - _STILL_THERE) & (thread_visits.c.reviewer != apart_from)
