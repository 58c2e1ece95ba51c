"""Where conversations stand, as a list's row or a page's heading says it."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection, Row, func, select

from infra.arrival import Arrival
from infra.outcomes.judging import RESOLVED
from infra.store.deliveries import ON_THE_WAY, only_holds
from infra.store.delivery_tables import deliveries
from infra.store.outcome_tables import outcomes
from infra.store.records import ApprovalRecord
from infra.store.tables import approvals, decisions, threads, tickets


class Standing(NamedTuple):
    label: str
    tone: Literal["good", "info", "warn", "bad", ""]


NEEDS = {
    "refund": Standing("Refund", "warn"),
    "security": Standing("Security", "bad"),
    "handover": Standing("Needs a reply", "info"),
}
NOT_ANSWERED = Standing("Not answered", "bad")


@dataclass(frozen=True)
class Summary:
    thread_id: str
    ticket_id: str
    """The customer's last message."""
    sender: str
    subject: str
    body: str
    written_at: datetime
    owner: str | None
    pending: list[ApprovalRecord]
    """Most urgent first."""
    standing: Standing


def summaries(connection: Connection, thread_ids: Collection[str]) -> dict[str, Summary]:
    """In the order given. A thread that has been erased is left out."""
    ids = list(dict.fromkeys(thread_ids))

    def by_thread(query: Any, thread: Any) -> dict[str, list[Row[Any]]]:
        found = defaultdict(list)
        for row in connection.execute(query.where(thread.in_(ids))):
            found[row._mapping[thread]].append(row)
        return found

    written = by_thread(_TICKETS, tickets.c.thread_id)
    said = by_thread(_DECISIONS, decisions.c.thread_id)
    records = by_thread(_RECORDS, approvals.c.thread_id)
    about = by_thread(_THREADS, threads.c.id)
    found = {}
    for thread_id in filter(written.__contains__, ids):
        theirs, [thread] = written[thread_id], about[thread_id]
        pending = [ApprovalRecord(**row._mapping) for row in records[thread_id] if row.status == "pending"]
        names = filter(None, (Arrival(**ticket.arrival).sender_name for ticket in theirs))
        found[thread_id] = Summary(
            thread_id,
            theirs[-1].id,
            sender=next(names, theirs[0].customer_email or "Unknown sender"),
            subject=theirs[0].subject,
            body=theirs[-1].body,
            written_at=theirs[-1].received_at,
            owner=thread.owner,
            pending=pending,
            standing=_standing(theirs[-1].id, said[thread_id], pending, thread.result),
        )
    return found


def _standing(
    last_ticket: str, said: Sequence[Row[Any]], pending: Sequence[ApprovalRecord], result: str | None
) -> Standing:
    """Green is only for a conversation whose last answer is known to have left."""
    states = {row.state for row in said}
    if "failed" in states:
        return Standing("Sending failed", "bad")
    if "unknown" in states:
        return Standing("May not have arrived", "bad")
    if pending:
        return NEEDS[pending[0].kind]
    if all(row.ticket_id != last_ticket for row in said):
        return Standing("Being read", "")
    answers = [row for row in said if row.has_reply and not row.holding and row.state != "superseded"]
    if any(row.state == "draft" for row in answers):
        return Standing("Draft", "warn")
    if any(row.state in ON_THE_WAY for row in answers):
        return Standing("On its way", "info")
    if said[-1].revision > 1 and not said[-1].has_reply:
        return Standing("Closed", "")
    if answers and answers[-1].state == "discarded":
        return NOT_ANSWERED
    if said[-1].holding:  # its record is settled, and a worker has yet to say so
        return Standing("On its way", "info")
    if not answers:
        return Standing("No reply needed", "")
    if result == "undelivered":
        return Standing("Not delivered", "bad")
    if answers[-1].outcome == "ask_customer":
        return Standing("Waiting for them", "")
    return Standing("Resolved" if result in RESOLVED else "Answered", "good")


_TICKETS = select(
    *tickets.c["id", "thread_id", "customer_email", "subject", "received_at", "arrival"],
    func.substr(tickets.c.body, 1, 1000).label("body"),
).order_by(tickets.c.seq)
_DECISIONS = (
    select(
        *decisions.c["thread_id", "ticket_id", "revision", "outcome"],
        (decisions.c.reply != "").label("has_reply"),
        only_holds(decisions).label("holding"),
        deliveries.c.state,
    )
    .outerjoin_from(decisions, deliveries, deliveries.c.decision_id == decisions.c.id)
    .order_by(decisions.c.id)
)
_RECORDS = select(approvals).order_by(approvals.c.priority, approvals.c.id)
_THREADS = select(threads.c.id, threads.c.owner, outcomes.c.result).outerjoin_from(
    threads, outcomes, outcomes.c.thread_id == threads.c.id
)
