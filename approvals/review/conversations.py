"""The conversations that reviewers have kept."""

from typing import Any

from sqlalchemy import Connection, Row, func, select

from approvals.paging import PAGE_SIZE, Page, page_of
from infra.store.tables import threads, tickets


def list_owned(
    connection: Connection, owner: str = "", after: int = 0, limit: int = PAGE_SIZE
) -> Page[Row[Any]]:
    """Threads that are a reviewer's, each with the last message that was answered, newest first."""
    query = (
        select(
            threads.c.id.label("thread_id"),
            *threads.c["owner", "customer_email"],
            tickets.c.id.label("ticket_id"),
            *tickets.c["seq", "subject", "received_at"],
            func.substr(tickets.c.body, 1, 4000).label("body"),
        )
        .join(tickets, tickets.c.seq == threads.c.answered_through)
        .where(threads.c.owner == owner if owner else threads.c.owner.is_not(None))
    )
    if after:
        query = query.where(threads.c.answered_through < after)
    rows = connection.execute(query.order_by(threads.c.answered_through.desc()).limit(limit + 1)).all()
    return page_of(rows, limit, lambda row: row.seq)
