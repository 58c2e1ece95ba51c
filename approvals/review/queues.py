"""The inbox's queues: what each holds, and how many. No query here grows with the history."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any, Literal

from sqlalchemy import ColumnElement, Connection, Select, distinct, exists, func, select

from approvals.access.roles import Account
from approvals.paging import PAGE_SIZE, newest_first, page_of
from approvals.reporting.history import Search, list_decisions
from approvals.reporting.parked import count_parked
from approvals.review.assignment import RESPONSIBLE, visit, visitors
from approvals.review.listing import Filters, list_records, next_record, place_of
from approvals.review.standing import NOT_ANSWERED, Summary, summaries
from infra.outages.store import count_unresolved
from infra.store import Store
from infra.store.deliveries import IN_TROUBLE, ON_THE_WAY, State, only_holds
from infra.store.delivery_tables import deliveries
from infra.store.records import ApprovalRecord
from infra.store.tables import approvals, decisions, threads, tickets

Queue = Literal["open", "mine", "teams", "unassigned", "drafts", "failed", "outages", "all"]

OF_RECORDS: tuple[Queue, ...] = ("open", "mine", "teams", "unassigned")
MOST_COUNTED = 1000
_RECENT_TICKETS = 1000
_DISCARDS_LISTED = timedelta(days=7)
_later = tickets.alias("later")
_IS_LAST = ~exists().where(_later.c.thread_id == tickets.c.thread_id, _later.c.seq > tickets.c.seq)
_ANSWERS = (
    select(*deliveries.c["id", "thread_id", "changed_at"])
    .join(decisions, decisions.c.id == deliveries.c.decision_id)
    .where(~only_holds(decisions))
)
_DRAFTS = _ANSWERS.where(deliveries.c.state == "draft")
# For several states at once. Ordered by the plain id, a planner may walk the whole history to find them.
_UNINDEXED_ID = deliveries.c.id + 0


@dataclass(frozen=True)
class Item:
    conversation: Summary
    record: ApprovalRecord | None
    """The pending one that the row leads to."""
    change: str | None = None
    """What the customer has done since it opened."""


@dataclass(frozen=True)
class Listing:
    groups: dict[str, list[Item]]
    """By heading. The queue's own rows have none."""
    next: str | None = None


def in_queue(queue: Queue, account: Account) -> list[ColumnElement[bool]]:
    """What makes a pending record part of the queue."""
    conditions: dict[Queue, ColumnElement[bool]] = {
        "mine": func.lower(RESPONSIBLE) == func.lower(account.name),
        "teams": func.lower(approvals.c.team).in_([func.lower(team) for team in account.teams or [""]]),
        "unassigned": RESPONSIBLE.is_(None),
    }
    return [conditions[queue]] if queue in conditions else []


def count_queues(connection: Connection, account: Account) -> dict[str, int]:
    """Conversations by queue, and `parked`, which Failed includes."""
    conversations = func.count(distinct(approvals.c.thread_id))
    each = (conversations.filter(*in_queue(queue, account)) for queue in OF_RECORDS)
    waiting = connection.execute(select(*each).where(approvals.c.status == "pending")).one()
    parked = count_parked(connection)
    return {
        **dict(zip(OF_RECORDS, waiting, strict=True)),
        "drafts": _count(connection, _DRAFTS),
        "failed": _count(connection, _replies(IN_TROUBLE)) + parked,
        "parked": parked,
        "outages": count_unresolved(connection),
    }


def list_queue(
    connection: Connection,
    queue: Queue,
    account: Account,
    now: datetime,
    filters: Filters,
    search: Search,
    after: str | None,
) -> Listing:
    filters = filters.seen_by(account.name)
    if queue in OF_RECORDS:
        return _waiting(connection, queue, account, filters, after)
    past = place_of(after)[1] if after else 0
    if queue == "all":
        return _all(connection, search, filters.assignee, now, past)
    if queue == "drafts":
        wanted = _DRAFTS.where(deliveries.c.id > past).order_by(deliveries.c.id)
    else:
        wanted = _replies(IN_TROUBLE).where(past < _UNINDEXED_ID).order_by(_UNINDEXED_ID)
    rows = connection.execute(wanted.limit(PAGE_SIZE + 1)).all()
    page = page_of(rows, PAGE_SIZE, lambda row: row.id)
    groups = {"": _items(connection, (row.thread_id for row in page.rows))}
    if queue == "failed" and not after:
        groups["Waiting to go out"] = _items(connection, _held_up(connection))
        groups["Discarded this week, and never answered"] = _left_unanswered(connection, now)
    return Listing(_once_each(groups), page.next)


def claim_next(
    store: Store,
    account: Account,
    queue: Queue,
    filters: Filters,
    current: ApprovalRecord | None,
    finish_thread: bool = False,
) -> ApprovalRecord | None:
    """Chooses and visits under one lock, so that two reviewers never get the same record."""
    now, name = store.now(), account.name
    filters, also = filters.seen_by(name) if queue in OF_RECORDS else Filters(), in_queue(queue, account)
    with store.write() as connection:
        store.lock(connection, "visits")
        found = next_record(connection, name, now, filters, current, finish_thread=finish_thread, also=also)
        visit(connection, name, found.thread_id if found else None, now)
    return found


def next_draft(connection: Connection, past: int, reviewer: str, now: datetime) -> str | None:
    """The ticket of the next draft that no colleague has open."""
    taken = deliveries.c.thread_id.in_(visitors(connection, now, reviewer))
    free = _DRAFTS.add_columns(decisions.c.ticket_id).where(~taken)
    found = connection.execute(free.where(deliveries.c.id > past).order_by(deliveries.c.id).limit(1)).first()
    return found.ticket_id if found else None


def _waiting(
    connection: Connection, queue: Queue, account: Account, filters: Filters, after: str | None
) -> Listing:
    page = list_records(connection, "pending", filters, after, also=in_queue(queue, account))
    about = summaries(connection, [row.record.thread_id for row in page.rows])
    found = [row for row in page.rows if row.record.thread_id in about]
    groups = {"": [Item(about[row.record.thread_id], row.record, row.change) for row in found]}
    if queue == "mine" and not page.next and filters == Filters():
        recent = tickets.c.seq > select(func.max(_later.c.seq) - _RECENT_TICKETS).scalar_subquery()
        theirs = select(tickets.c.thread_id).where(recent, _owned_by(account.name))
        ids = connection.scalars(theirs.order_by(tickets.c.seq.desc()).limit(PAGE_SIZE))
        answered = [item for item in _items(connection, ids) if item.record is None]
        groups["Yours if they write again"] = answered
    return Listing(_once_each(groups), page.next)


def _all(connection: Connection, search: Search, owner: str, now: datetime, past: int) -> Listing:
    if replace(search, q=search.q.strip()) != Search():
        page = list_decisions(connection, search, now, past)
    else:
        latest = select(*tickets.c["seq", "thread_id"]).where(_IS_LAST)
        page = newest_first(
            connection, latest, tickets.c.seq, past, unindexed=[_owned_by(owner)] * bool(owner)
        )
    return Listing({"": _items(connection, (row.thread_id for row in page.rows))}, page.next)


def _held_up(connection: Connection) -> Iterable[str]:
    waiting = _replies(ON_THE_WAY).order_by(_UNINDEXED_ID).limit(PAGE_SIZE)
    return [row.thread_id for row in connection.execute(waiting)]


def _left_unanswered(connection: Connection, now: datetime) -> list[Item]:
    discards = select(*deliveries.c["id", "changed_at"]).where(deliveries.c.state == "discarded")
    latest = connection.execute(discards.order_by(deliveries.c.id.desc()).limit(200))
    recent = [row.id for row in latest if row.changed_at > now - _DISCARDS_LISTED]
    ids = (row.thread_id for row in connection.execute(_ANSWERS.where(deliveries.c.id.in_(recent))).all())
    return [item for item in _items(connection, ids) if item.conversation.standing == NOT_ANSWERED]


def _items(connection: Connection, thread_ids: Iterable[str]) -> list[Item]:
    found = summaries(connection, list(thread_ids)).values()
    return [Item(each, next(iter(each.pending), None)) for each in found]


def _once_each(groups: dict[str, list[Item]]) -> dict[str, list[Item]]:
    seen: set[str] = set()
    kept: dict[str, list[Item]] = {}
    for heading, items in groups.items():
        for item in items:
            if item.conversation.thread_id not in seen:
                seen.add(item.conversation.thread_id)
                kept.setdefault(heading, []).append(item)
    return kept


def _owned_by(name: str) -> ColumnElement[bool]:
    owner = select(threads.c.owner).where(threads.c.id == tickets.c.thread_id).scalar_subquery()
    return owner == name


def _replies(states: Sequence[State]) -> Select[Any]:
    return select(*deliveries.c["id", "thread_id"]).where(deliveries.c.state.in_(states))


def _count(connection: Connection, replies: Select[Any]) -> int:
    first = replies.limit(MOST_COUNTED).subquery()
    return connection.execute(select(func.count(distinct(first.c.thread_id)))).scalar_one()
