"""Conversations from before this service. They are threads of messages with no job: nothing acts on them."""

import hashlib
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import groupby
from typing import Any, Literal

from sqlalchemy import Connection, Select, insert, select

from infra.contracts import Ticket
from infra.privacy.threads import in_batches, remove_threads
from infra.store.conversation import new_thread
from infra.store.conversation_tables import messages, past_tickets
from infra.store.tables import threads


@dataclass(frozen=True)
class Said:
    author: Literal["customer", "staff"]
    text: str
    at: datetime
    name: str | None = None


@dataclass(frozen=True)
class PastTicket:
    ticket_id: str
    """As the export calls it."""
    customer_email: str | None
    subject: str
    said: tuple[Said, ...]
    """Oldest first, and the customer's comes first. Private notes are never among them."""

    @cached_property
    def thread_id(self) -> str:
        return f"PAST-{_digest(self.ticket_id, self.customer_email)}"

    @cached_property
    def digest(self) -> str:
        # Without the times, which a row may lack.
        return _digest(self.subject, [(each.author, each.text) for each in self.said])

    @property
    def replies(self) -> list[Said]:
        return [each for each in self.said if each.author == "staff"]

    def as_ticket(self) -> Ticket:
        """Its opening message, as it would have come in."""
        opening = self.said[0]
        return Ticket(
            ticket_id=self.ticket_id,
            customer_email=self.customer_email,
            subject=self.subject,
            body=opening.text,
            received_at=opening.at,
            metadata={"customer_name": opening.name} if opening.name else {},
        )


def save(connection: Connection, batch: Sequence[PastTicket]) -> Counter[str]:
    """Up to a few hundred, no two alike. One that is stored with other text is replaced."""
    these = past_tickets.c.thread_id.in_([each.thread_id for each in batch])
    rows = connection.execute(select(*past_tickets.c["thread_id", "digest"]).where(these))
    stored = {row.thread_id: row.digest for row in rows}
    changed = [each for each in batch if stored.get(each.thread_id) != each.digest]
    outdated = [each.thread_id for each in changed if each.thread_id in stored]
    remove_threads(connection, outdated)
    if changed:
        connection.execute(insert(threads), list(map(_thread_row, changed)))
        connection.execute(insert(past_tickets), list(map(_ticket_row, changed)))
        connection.execute(insert(messages), [row for each in changed for row in _message_rows(each)])
    return Counter(
        new=len(changed) - len(outdated), updated=len(outdated), unchanged=len(batch) - len(changed)
    )


def load(connection: Connection, thread_ids: Sequence[str]) -> Iterator[PastTicket]:
    """In the order given. Those that are gone are left out."""
    for batch in in_batches(thread_ids):
        query = (
            select(messages, past_tickets.c.ticket_id.label("exported_id"), threads.c.customer_email)
            .join(past_tickets, past_tickets.c.thread_id == messages.c.thread_id)
            .join(threads, threads.c.id == messages.c.thread_id)
            .where(messages.c.thread_id.in_(batch))
            .order_by(messages.c.thread_id, messages.c.turn)
        )
        found = {}
        for thread_id, group in groupby(connection.execute(query), lambda row: row.thread_id):
            rows = list(group)
            said = tuple(Said(row.author, row.text, row.written_at, row.name) for row in rows)
            found[thread_id] = PastTicket(rows[0].exported_id, rows[0].customer_email, rows[0].subject, said)
        yield from (found[thread_id] for thread_id in batch if thread_id in found)


def answered(connection: Connection, limit: int | None = None) -> list[str]:
    """The threads that the team replied in, latest first."""
    when = past_tickets.c.answered_at
    latest = _ids().where(when.is_not(None)).order_by(when.desc(), past_tickets.c.thread_id)
    return list(connection.scalars(latest.limit(limit)))


def of_customer(connection: Connection, email: str, limit: int) -> list[PastTicket]:
    """Latest first."""
    theirs = _ids().join(threads, threads.c.id == past_tickets.c.thread_id)
    latest = theirs.where(threads.c.customer_email == email).order_by(past_tickets.c.asked_at.desc())
    return list(load(connection, connection.scalars(latest.limit(limit)).all()))


def is_stored(connection: Connection, ticket_id: str) -> bool:
    return connection.scalar(_ids().where(past_tickets.c.ticket_id == ticket_id).limit(1)) is not None


def _ids() -> Select[str]:
    return select(past_tickets.c.thread_id)


def _thread_row(past: PastTicket) -> dict[str, Any]:
    return new_thread(past.thread_id, past.customer_email, past.said[0].at)


def _ticket_row(past: PastTicket) -> dict[str, Any]:
    times = {
        "asked_at": past.said[0].at,
        "answered_at": max((each.at for each in past.replies), default=None),
    }
    return {"thread_id": past.thread_id, "ticket_id": past.ticket_id, "digest": past.digest, **times}


def _message_rows(past: PastTicket) -> Iterator[dict[str, Any]]:
    for turn, said in enumerate(past.said, start=1):
        yield {
            "thread_id": past.thread_id,
            "turn": turn,
            "author": said.author,
            "name": said.name,
            "subject": past.subject if turn == 1 else "",
            "text": said.text,
            "parts": [],
            "written_at": said.at,
            "delivered_at": said.at,
        }


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:20]
