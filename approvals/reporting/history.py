"""Finds past decisions: by their words, and by the dashboard figure that counts them."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import Field
from sqlalchemy import ColumnElement, Connection, Row, Select, exists, func, select

from approvals.paging import PAGE_SIZE, Page, newest_first, page_of
from approvals.reporting.trends import period
from infra.contracts import Intent, Outcome
from infra.outcomes.judging import RESOLVED
from infra.store import search
from infra.store.deliveries import LOST
from infra.store.delivery_tables import deliveries
from infra.store.outcome_tables import outcomes
from infra.store.records import row_number
from infra.store.review_tables import reports
from infra.store.tables import decisions, order_contacts, refunds, threads, tickets

SHOWN = ("ticket_id", "revision", "intent", "priority", "outcome", "reasons", "reply_origin", "decided_at")
_LISTED = select(
    *decisions.c["id", "thread_id", *SHOWN],
    *tickets.c["customer_email", "subject"],
    func.substr(tickets.c.body, 1, 4000).label("body"),
    exists().where(deliveries.c.decision_id == decisions.c.id, deliveries.c.state.in_(LOST)).label("lost"),
).outerjoin_from(decisions, tickets, tickets.c.id == decisions.c.ticket_id)
_MATCHES_FILTERED = 2000


@dataclass(frozen=True)
class Search:
    """An empty value lets everything through."""

    q: str = ""
    outcome: Literal[Outcome, ""] = ""
    intent: Literal[Intent, ""] = ""
    result: str = ""
    """Its conversation's: `resolved`, `silent`, or a key of the dashboard's `not_resolved`."""
    days: Annotated[int, Field(ge=0, le=366)] = 0
    """Only first decisions of so many days."""


def list_decisions(
    connection: Connection, wanted: Search, now: datetime, after: int | None, limit: int = PAGE_SIZE
) -> Page[Row[Any]]:
    """Newest first. With filters, a page may come back short and still have a `next`."""
    filters = list(_conditions(wanted, now))
    if not wanted.q.strip():
        page = newest_first(connection, _LISTED, decisions.c.id, after, limit, filters)
        if wanted.days and page.next:
            earlier = select(func.min(decisions.c.id + 0)).where(period(now, wanted.days))
            if int(page.next) <= (connection.scalar(earlier) or int(page.next)):
                return Page(page.rows, None)
        return page
    before = after or (connection.scalar(select(func.max(decisions.c.id))) or 0) + 1
    most = _MATCHES_FILTERED if filters else limit + 1
    terms = search.terms_of(wanted.q)
    matches = set(search.find(connection, terms, before, most) if terms else ())
    for named in _threads_named(connection, wanted.q.strip()):
        of_thread = select(decisions.c.id).where(decisions.c.thread_id.in_(named))
        matches.update(number for number in connection.scalars(of_thread) if number < before)
    ids = sorted(matches)[-most:]
    found = _LISTED.where(decisions.c.id.in_(ids), *filters).order_by(decisions.c.id.desc())
    page = page_of(connection.execute(found.limit(limit + 1)).all(), limit, lambda row: row.id)
    return Page(page.rows, page.next or (str(ids[0]) if len(ids) == most else None))


def _conditions(wanted: Search, now: datetime) -> Iterator[ColumnElement[bool]]:
    for column, value in (
        (decisions.c.outcome, wanted.outcome),
        (decisions.c.intent, wanted.intent),
    ):
        if value:
            yield column == value
    if wanted.result:
        results = RESOLVED if wanted.result == "resolved" else [wanted.result]
        yield exists().where(outcomes.c.thread_id == decisions.c.thread_id, outcomes.c.result.in_(results))
    if wanted.days:
        yield period(now, wanted.days) & (decisions.c.revision == 1)


def _threads_named(connection: Connection, name: str) -> Iterator[Select[Any]]:
    """An address, an invoice's number or an id finds whole threads, even those that are not indexed yet."""
    billed = (order_contacts.c.number == search.number_key(name)) | (order_contacts.c.order_id == name)
    for email in {name.lower(), *connection.scalars(select(order_contacts.c.email).where(billed))}:
        yield select(threads.c.id).where(threads.c.customer_email == email)
    yield select(tickets.c.thread_id).where(tickets.c.id == name)
    for prefix, table in (("RF", refunds), ("RPL", deliveries), ("RPT", reports)):
        if number := row_number(name, prefix):
            yield select(table.c.thread_id).where(table.c.id == number)
