"""Stores a ticket together with the job that will decide it. From that commit on, it cannot be lost."""

import hashlib
import json
import string
from dataclasses import dataclass
from datetime import datetime
from typing import Any
from urllib.parse import quote_from_bytes

from sqlalchemy import Connection, bindparam, insert, select
from sqlalchemy.exc import NoResultFound

from infra.arrival import Arrival
from infra.contracts import Ticket
from infra.contracts.fields import storable
from infra.conversations.log import Message, add_message
from infra.errors import Refused
from infra.queues import outbox
from infra.queues.names import TRIAGE_TICKET
from infra.store import Store
from infra.store.conversation import lock_thread, new_thread
from infra.store.delivery_tables import imported_messages
from infra.store.state import upsert
from infra.store.tables import parked, threads, tickets
from infra.tabular.columns import name_key

_STORED = select(tickets.c.fingerprint, tickets.c.thread_id).where(tickets.c.id == bindparam("ticket_id"))
_NO_CHANNEL = Arrival()
_NAME_KEYS = frozenset(
    name_key(f"{who}{ending}")
    for who in ("customer", "requester", "sender", "from", "contact")
    for ending in ("", " name")
)
_LEFT_AS_TEXT = string.punctuation.replace("%", "") + " \t\r\n"


@dataclass(frozen=True)
class Receipt:
    ticket_id: str
    thread_id: str
    repeat: bool


class TicketConflict(Refused):
    def __init__(self, ticket_id: str) -> None:
        super().__init__(f"ticket {ticket_id} already exists with other content; give this one a new id")
        self.ticket_id = ticket_id


def submit(store: Store, ticket: Ticket, arrival: Arrival = _NO_CHANNEL) -> Receipt:
    with store.write() as connection:
        return accept(connection, ticket, store.now(), arrival)


def accept(connection: Connection, ticket: Ticket, now: datetime, arrival: Arrival = _NO_CHANNEL) -> Receipt:
    """The caller commits. Raises TicketConflict."""
    if receipt := _repeat(connection, ticket):
        return receipt
    written_at = min(ticket.received_at, now)
    thread_id = join_thread(
        connection, ticket.thread_id or ticket.ticket_id, ticket.customer_email, written_at
    )
    arrival = Arrival.model_validate({**dict(arrival), "sender_name": arrival.sender_name or name_in(ticket)})
    row: dict[str, Any] = {
        **ticket.model_dump(exclude={"ticket_id"}),
        "id": ticket.ticket_id,
        "thread_id": thread_id,
        "arrival": storable(arrival.model_dump(mode="json", exclude_defaults=True)),
        "fingerprint": ticket.fingerprint,
        "stored_at": now,
    }
    inserted = connection.scalar(
        upsert(connection, tickets).on_conflict_do_nothing().returning(tickets.c.seq), row
    )
    if inserted is None and (receipt := _repeat(connection, ticket)):
        return receipt  # another process stored it a moment ago
    message = Message(
        thread_id=thread_id,
        author="customer",
        name=row["arrival"].get("sender_name"),
        subject=ticket.subject,
        text=ticket.body,
        channel=arrival.channel,
        outside_id=row["arrival"].get("outside_id"),
        written_at=written_at,
        delivered_at=now,
        ticket_id=ticket.ticket_id,
    )
    add_message(connection, message)
    outbox.add(connection, TRIAGE_TICKET, ticket.ticket_id, now, lane=thread_id, unranked=True)
    return Receipt(ticket.ticket_id, thread_id, repeat=False)


def park(connection: Connection, source: str, raw: str, error: str, now: datetime) -> None:
    """Keep what could not become a ticket, for a person to look at."""
    connection.execute(
        insert(parked), {"source": source, "raw": storable(raw), "error": storable(error), "parked_at": now}
    )


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, default=str).encode()).hexdigest()


def first_sight(connection: Connection, message_digest: str) -> bool:
    """Whether a channel has never brought this message in, even before an erasure.

    Call in the transaction that stores the message. Of two callers at once, one gets True.
    """
    statement = upsert(connection, imported_messages).on_conflict_do_nothing()
    row = {"digest": message_digest}
    return connection.scalar(statement.returning(imported_messages.c.digest), row) is not None


def park_once(connection: Connection, source: str, raw: bytes, cause: str, now: datetime) -> None:
    """Percent-encoding keeps every byte, and leaves addresses readable for a person and for erasure."""
    if first_sight(connection, hashlib.sha256(raw.replace(b"\r\n", b"\n").strip()).hexdigest()):
        park(connection, source, quote_from_bytes(raw, _LEFT_AS_TEXT), cause, now)


def name_in(ticket: Ticket) -> str | None:
    """The name beside its address or, failing that, in a column or key of its own."""
    given = (value for key, value in ticket.metadata.items() if name_key(key) in _NAME_KEYS)
    return ticket.display_name or next((name for name in given if name and isinstance(name, str)), None)


def _repeat(connection: Connection, ticket: Ticket) -> Receipt | None:
    stored = connection.execute(_STORED, {"ticket_id": ticket.ticket_id}).first()
    if stored and stored.fingerprint != ticket.fingerprint:
        raise TicketConflict(ticket.ticket_id)
    return Receipt(ticket.ticket_id, stored.thread_id, repeat=True) if stored else None


def join_thread(connection: Connection, thread_id: str, email: str | None, now: datetime) -> str:
    """Opens the thread if it is new, locks it, and returns its id."""
    connection.execute(
        upsert(connection, threads).on_conflict_do_nothing(), new_thread(thread_id, email, now)
    )
    try:
        if lock_thread(connection, thread_id).customer_email == email:
            return thread_id
    except NoResultFound:  # erased between the two statements
        return join_thread(connection, thread_id, email, now)
    # A thread belongs to one customer. Anyone else who names it gets one of their own.
    return join_thread(
        connection, f"{thread_id}~{hashlib.sha256(str(email).encode()).hexdigest()[:8]}", email, now
    )
