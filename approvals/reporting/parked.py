"""Input that could not become a ticket: reading it, trying it again, and dismissing it."""

import json
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from email import message_from_bytes, policy
from typing import Any

from sqlalchemy import Connection, Row, delete, func, select

from approvals.access import roles
from approvals.inputs import NotFound
from approvals.paging import PAGE_SIZE, Page, newest_first
from infra.contracts.fields import storable
from infra.errors import Refused
from infra.queues import outbox
from infra.store import Store
from infra.store.parked import RETRY_PARKED, is_mail, original_bytes, why_no_retry
from infra.store.records import row_number
from infra.store.tables import jobs, parked

_OPENING = 20_000
_MOST_COUNTED = 1000
_LISTED = select(
    *parked.c["id", "source", "error", "parked_at"], func.substr(parked.c.raw, 1, _OPENING).label("raw")
)


@dataclass(frozen=True)
class Parked:
    id: int
    source: str
    error: str
    parked_at: datetime
    sender: str
    subject: str

    @classmethod
    def of(cls, row: Row[Any]) -> "Parked":
        return cls(row.id, row.source, row.error, row.parked_at, *_sender_and_subject(row.source, row.raw))


def list_parked(connection: Connection, after: int, limit: int = PAGE_SIZE) -> Page[Parked]:
    page = newest_first(connection, _LISTED, parked.c.id, after, limit)
    return Page([Parked.of(row) for row in page.rows], page.next)


def count_parked(connection: Connection) -> int:
    some = select(parked.c.id).limit(_MOST_COUNTED).subquery()
    return connection.execute(select(func.count()).select_from(some)).scalar_one()


def load_parked(connection: Connection, number: str) -> Row[Any]:
    row = connection.execute(select(parked).where(parked.c.id == row_number(f"P-{number}", "P"))).first()
    if row is None:
        raise NotFound(f"there is no parked input {number[:20]}")
    return row


def retry(store: Store, number: str, actor: str) -> None:
    """A worker reads it again. It then becomes a ticket, or stays parked with the new cause."""
    with store.write() as connection:
        roles.require(connection, actor)
        row = load_parked(connection, number)
        if cause := why_no_retry(row.source, row.raw):
            raise Refused(cause)
        queued = select(jobs.c.id).where(jobs.c.lane == RETRY_PARKED, jobs.c.subject == str(row.id))
        if connection.scalar(queued) is None:
            outbox.add(connection, RETRY_PARKED, str(row.id), store.now(), lane=RETRY_PARKED)


def dismiss(store: Store, number: str, actor: str) -> None:
    """Deletes it."""
    with store.write() as connection:
        roles.require(connection, actor)
        connection.execute(delete(parked).where(parked.c.id == load_parked(connection, number).id))


def _sender_and_subject(source: str, raw: str) -> tuple[str, str]:
    found: tuple[object, object] = ("", "")
    # This input has tripped a parser before, and must not take the list down with it.
    with suppress(Exception):
        if is_mail(source) or raw.startswith("From: "):
            headers = message_from_bytes(original_bytes(source, raw[:_OPENING]), policy=policy.default)
            found = headers["From"], headers["Subject"]
        else:
            fields = json.loads(raw)
            found = fields.get("customer_email"), fields.get("subject")
    return str(storable(str(found[0] or ""))), str(storable(str(found[1] or "")))
