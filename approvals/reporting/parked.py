"""Input that could not become a ticket: reading it, trying it again, and dismissing it."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from email import message_from_bytes, policy
from typing import Any

from sqlalchemy import Connection, Row, func, select, update

from approvals.access import roles
from approvals.inputs import NotFound, person_name
from approvals.paging import PAGE_SIZE, Page, newest_first
from approvals.reporting.audit import Via, log_plain
from infra.contracts.fields import storable
from infra.errors import Refused
from infra.queues import outbox
from infra.store import Store
from infra.store.parked import RETRY_PARKED, WAITING, is_mail, original_bytes, why_no_retry
from infra.store.records import row_number
from infra.store.tables import jobs, parked

_OPENING = 20_000
_MOST_COUNTED = 1000
_ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63})+")
_LISTED = select(
    *parked.c["id", "source", "error", "parked_at", "dismissed_at"],
    func.substr(parked.c.raw, 1, _OPENING).label("raw"),
)


@dataclass(frozen=True)
class Parked:
    id: int
    source: str
    error: str
    parked_at: datetime
    sender: str
    subject: str
    dismissed_at: datetime | None

    @classmethod
    def of(cls, row: Row[Any]) -> "Parked":
        return cls(
            row.id,
            row.source,
            row.error,
            row.parked_at,
            *_sender_and_subject(row.source, row.raw),
            row.dismissed_at,
        )


def list_parked(
    connection: Connection, after: int, limit: int = PAGE_SIZE, *, dismissed: bool = False
) -> Page[Parked]:
    page = newest_first(
        connection, _LISTED.where(~WAITING if dismissed else WAITING), parked.c.id, after, limit
    )
    return Page([Parked.of(row) for row in page.rows], page.next)


def count_parked(connection: Connection) -> int:
    some = select(parked.c.id).where(WAITING).limit(_MOST_COUNTED).subquery()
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
        if row.dismissed_at:
            raise Refused(f"parked input {row.id} was dismissed; bring it back first")
        if cause := why_no_retry(row.source, row.raw):
            raise Refused(cause)
        queued = select(jobs.c.id).where(jobs.c.lane == RETRY_PARKED, jobs.c.subject == str(row.id))
        if connection.scalar(queued) is None:
            outbox.add(connection, RETRY_PARKED, str(row.id), store.now(), lane=RETRY_PARKED)


def dismiss(store: Store, number: str, actor: str, via: Via) -> None:
    """It leaves the list, and can be restored until a worker deletes it."""
    _move(store, number, person_name(actor), via, dismissed=True)


def restore(store: Store, number: str, actor: str, via: Via) -> None:
    _move(store, number, person_name(actor), via, dismissed=False)


def _move(store: Store, number: str, actor: str, via: Via, *, dismissed: bool) -> None:
    with store.write() as connection:
        roles.require(connection, actor)
        row, now = load_parked(connection, number), store.now()
        this = update(parked).where(parked.c.id == row.id, WAITING if dismissed else ~WAITING)
        if connection.execute(this.values(dismissed_at=now if dismissed else None)).rowcount:
            did = "dismissed" if dismissed else "restored"
            log_plain(connection, did, "parked", f"Parked input {row.id}", actor, via, now)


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
    # A row of a file has lost its column names, and the sender's column mostly comes before the text.
    sender = found[0] or next(iter(_ADDRESS.findall(raw[:_OPENING]) if not is_mail(source) else ()), "")
    return str(storable(str(sender))), str(storable(str(found[1] or "")))
