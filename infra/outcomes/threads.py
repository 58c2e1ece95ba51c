"""Reads what an outcome follows from, for many threads at once, and without their text."""

from collections import namedtuple
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection, Row, Select, Text, bindparam, cast, select

from infra.store.conversation_tables import actions, messages
from infra.store.deliveries import WAS_TRIED, only_holds
from infra.store.delivery_tables import deliveries
from infra.store.outcome_tables import ratings
from infra.store.review_tables import reports
from infra.store.tables import approvals, decisions

Rows = list[Row[Any]]


@dataclass
class Thread:
    """Each list is oldest first."""

    messages: Rows = field(default_factory=list)
    decisions: Rows = field(default_factory=list)
    deliveries: Rows = field(default_factory=list)
    records: Rows = field(default_factory=list)
    open_actions: Rows = field(default_factory=list)
    ratings: Rows = field(default_factory=list)
    reports: Rows = field(default_factory=list)


_QUERIES: dict[str, Select[*tuple[Any, ...]]] = {
    "messages": select(
        *messages.c["thread_id", "author", "delivered_at", "ticket_id", "decision_id"],
        cast(messages.c.parts, Text).label("parts_json"),  # few of them are ever read
    ).order_by(messages.c.turn, messages.c.id),
    "decisions": select(
        *decisions.c["thread_id", "id", "ticket_id", "revision", "outcome", "reasons", "approval_ids"],
        *decisions.c["reply_origin", "category", "team", "action"],
        only_holds(decisions).label("holding"),
    ).order_by(decisions.c.id),
    "deliveries": select(
        *deliveries.c["thread_id", "decision_id", "edited_from", "state", "note", "private"],
        *deliveries.c["automatic", "actor", "changed_at"],
        WAS_TRIED.label("tried"),
    ).order_by(deliveries.c.id),
    "records": select(*approvals.c["thread_id", "reasons"]).order_by(approvals.c.id),
    "open_actions": select(*actions.c["thread_id", "state", "expires_at"]).where(
        actions.c.state.not_in(("done", "closed", "failed"))
    ),
    "ratings": select(*ratings.c["thread_id", "decision_id", "helped", "rated_at"]).order_by(
        ratings.c.rated_at
    ),
    "reports": select(*reports.c["thread_id", "ticket_id", "revision"]).where(
        reports.c.status != "dismissed"
    ),
}

_WANTED = bindparam("thread_ids", type_=Text, expanding=True)
_OF_THREADS = {
    name: each.where(each.selected_columns.thread_id.in_(_WANTED)) for name, each in _QUERIES.items()
}
# A whole log is played each time, and a named tuple's fields are several times quicker to read than a Row's.
_PLAIN_ROWS: dict[str, Any] = {
    name: namedtuple(name, each.selected_columns.keys()) for name, each in _QUERIES.items()
}


def load_threads(connection: Connection, thread_ids: Sequence[str]) -> dict[str, Thread]:
    found = {thread_id: Thread() for thread_id in thread_ids}
    for name, query in _OF_THREADS.items():
        rows = connection.execute(query, {"thread_ids": thread_ids}).all()
        for row in map(_PLAIN_ROWS[name]._make, rows):
            getattr(found[row.thread_id], name).append(row)
    return found
