"""Finds records for the lists."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any, Literal

from sqlalchemy import (
    ColumnElement,
    Connection,
    FromClause,
    Row,
    Text,
    cast,
    exists,
    false,
    func,
    or_,
    select,
    tuple_,
)

from approvals.inputs import BadInput
from approvals.paging import PAGE_SIZE, Page, newest_first, page_of
from approvals.review.assignment import RESPONSIBLE, free_for
from approvals.wording import amendment
from infra.store import search
from infra.store.records import ApprovalRecord, row_number
from infra.store.tables import approvals, refunds, tickets
from infra.store.upkeep_tables import search_entries

Status = Literal["pending", "settled"]

_PENDING = approvals.c.status == "pending"
_URGENCY = (approvals.c.priority, approvals.c.id)
# Enough for an excerpt, without loading a long ticket whole.
_OPENING = (tickets.c.subject, func.substr(tickets.c.body, 1, 4000).label("body"))
_MOST_WORDS = 8
_JUST_OPENED = timedelta(minutes=10)
NOBODY = "nobody"
_message = tickets.alias("any_message")
_BESIDE = (
    RESPONSIBLE.label("responsible"),
    select(refunds.c.state)
    .where(refunds.c.id == approvals.c.refund_id)
    .scalar_subquery()
    .label("refund_state"),
    select(func.count())
    .where(_message.c.thread_id == approvals.c.thread_id)
    .scalar_subquery()
    .label("messages"),
)


@dataclass(frozen=True)
class Filters:
    """An empty value lets everything through."""

    q: str = ""
    kind: Literal["", "refund", "security", "handover"] = ""
    priority: Literal["", "P0", "P1", "P2"] = ""
    team: str = ""
    tag: str = ""
    assignee: str = ""
    """A reviewer's name, or `nobody`. The owner of a record's thread counts as its assignee."""

    def seen_by(self, reviewer: str) -> "Filters":
        """In the pages, `me` stands for whoever is signed in."""
        return replace(self, assignee=reviewer) if self.assignee == "me" else self


@dataclass(frozen=True)
class Listed:
    record: ApprovalRecord
    subject: str
    body: str
    responsible: str | None
    change: str | None
    """What the customer has done since the record opened."""

    @classmethod
    def of(cls, row: Row[Any]) -> "Listed":
        record = ApprovalRecord(**row._mapping)
        wrote_again = record.status == "pending" and row.messages > len(
            record.opening_facts.get("tickets", ())
        )
        change = amendment(record, row.refund_state) or ("Wrote again" if wrote_again else None)
        return cls(record, row.subject or "", row.body or "", row.responsible, change)


def list_records(
    connection: Connection,
    status: Status,
    filters: Filters,
    after: str | None = None,
    limit: int = PAGE_SIZE,
    also: Sequence[ColumnElement[bool]] = (),
) -> Page[Listed]:
    """Pending records come most urgent first, and then oldest first. Settled ones come newest first."""
    query = select(approvals, *_OPENING, *_BESIDE).outerjoin_from(
        approvals, tickets, tickets.c.id == approvals.c.ticket_id
    )
    matching = [*_record_conditions(filters), *also]
    place = place_of(after) if after else None
    if status == "settled":
        found = newest_first(
            connection, query.where(~_PENDING), approvals.c.id, place and place[1], limit, matching
        )
    else:
        query = query.where(_PENDING, *matching, *([tuple_(*_URGENCY) > place] if place else []))
        rows = connection.execute(query.order_by(*_URGENCY).limit(limit + 1)).all()
        found = page_of(rows, limit, lambda row: f"{row.priority}-{row.id}")
    return Page([Listed.of(row) for row in found.rows], found.next)


def next_record(
    connection: Connection,
    reviewer: str,
    now: datetime,
    filters: Filters,
    current: ApprovalRecord | None = None,
    *,
    finish_thread: bool = False,
    also: Sequence[ColumnElement[bool]] = (),
) -> ApprovalRecord | None:
    """The next in the list that nobody else has.

    With `finish_thread`, this thread's other record comes first, then a more urgent one that is new or P0.
    """
    free = select(approvals).where(_PENDING, free_for(reviewer, now)).order_by(*_URGENCY).limit(1)
    queries = [free.where(*_record_conditions(filters), *also)]
    if current:
        listed = queries[0].where(approvals.c.id != current.id)
        queries = [listed.where(tuple_(*_URGENCY) > (current.priority, current.id)), listed]
        if finish_thread:
            in_thread = free.where(approvals.c.thread_id == current.thread_id)
            # An older one was passed over, and must not come back after every verdict.
            pressing = (approvals.c.priority == "P0") | (approvals.c.created_at > now - _JUST_OPENED)
            queries[:0] = [in_thread, listed.where(approvals.c.priority < current.priority, pressing)]
    for query in queries:
        if row := connection.execute(query).mappings().first():
            return ApprovalRecord(**row)
    return None


def teams_and_tags(connection: Connection) -> tuple[list[str], list[str]]:
    """Those that a pending record has."""
    used = select(approvals.c.team, cast(approvals.c.tags, Text)).where(_PENDING).distinct()
    rows = connection.execute(used).all()
    tags = {tag for _, listed in rows for tag in json.loads(listed)}
    return sorted({team for team, _ in rows if team}), sorted(tags)


def _record_conditions(filters: Filters) -> Iterator[ColumnElement[bool]]:
    if filters.kind:
        yield approvals.c.kind == filters.kind
    if filters.priority:
        yield approvals.c.priority == filters.priority
    if filters.team:
        yield approvals.c.team == filters.team
    if filters.tag:
        quoted = json.dumps(filters.tag, ensure_ascii=False)
        yield cast(approvals.c.tags, Text).contains(quoted, autoescape=True)
    if filters.assignee == NOBODY:
        yield RESPONSIBLE.is_(None)
    elif filters.assignee:
        yield func.lower(RESPONSIBLE) == func.lower(filters.assignee)
    message = tickets.alias("message")
    for word in filters.q.split()[:_MOST_WORDS]:
        yield or_(
            approvals.c.id == (row_number(word, "APR") or 0),
            approvals.c.order_id.icontains(word, autoescape=True),
            exists().where(message.c.thread_id == approvals.c.thread_id, _mentions(message, word)),
            _indexed_with(word),
        )


def _indexed_with(word: str) -> ColumnElement[bool]:
    terms = search.terms_of(word)
    in_thread = search_entries.c.thread_id == approvals.c.thread_id
    return exists().where(in_thread, search.holds(terms)) if terms else false()


def _mentions(ticket: FromClause, word: str) -> ColumnElement[bool]:
    searched = ("id", "customer_email", "subject", "body")
    return or_(*(ticket.c[name].icontains(word, autoescape=True) for name in searched))


def place_of(cursor: str) -> tuple[str, int]:
    if found := re.fullmatch(r"(?:(P[012])-)?([0-9]{1,15})", cursor):
        return found[1] or "", int(found[2])
    raise BadInput("after: give the `next` of the page before")
