"""The team's own replies, kept as answers. Each is used only once an admin has checked it."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import datetime
from typing import Literal

from sqlalchemy import Connection, delete, func, insert, select, update

from infra.store.article_tables import proposed_answers, saved_answers
from infra.store.state import upsert

PAGE_PREFIX = "saved-answers/"

Origin = Literal["reviewer", "history", "canned"]


@dataclass(frozen=True)
class Wording:
    question: str
    text: str
    language: str


@dataclass(frozen=True)
class Proposed:
    id: int
    ticket_id: str
    thread_id: str
    question: str
    text: str
    language: str
    reviewer: str
    created_at: datetime
    origin: Origin
    sources: list[str]
    """Past threads in which customers were told alike."""

    @property
    def learned_id(self) -> str:
        return f"PRP-{self.id}"


@dataclass(frozen=True)
class Saved:
    id: int
    customer_email: str | None
    question: str
    text: str
    language: str
    reviewer: str
    checked_by: str
    created_at: datetime
    known_at: datetime | None
    revision: int
    removed_at: datetime | None
    edited_at: datetime | None = None

    @property
    def learned_id(self) -> str:
        return f"ANS-{self.id}"

    @property
    def page(self) -> str:
        return f"{PAGE_PREFIX}{self.id}"


def proposed(connection: Connection) -> list[Proposed]:
    rows = connection.execute(select(proposed_answers).order_by(proposed_answers.c.id)).mappings()
    return [Proposed(**row) for row in rows]


def saved(connection: Connection, *, removed: bool = False) -> list[Saved]:
    """Those in use, or else those that can be restored."""
    query = select(saved_answers).where(saved_answers.c.removed_at.is_not(None) == removed)
    return [Saved(**row) for row in connection.execute(query.order_by(saved_answers.c.id)).mappings()]


def version(connection: Connection) -> tuple[int, ...]:
    """Changes when an answer is added, changed or removed, or erasure takes an address out of one."""
    length = func.sum(func.length(saved_answers.c.question + saved_answers.c.text))
    totals = select(func.count(), func.max(saved_answers.c.id), func.sum(saved_answers.c.revision), length)
    return tuple(connection.execute(totals).one())


def twin_of(connection: Connection, text: str) -> Saved | None:
    """The answer in use that says the same. Two would tie in the search, and neither be sent."""
    return next((each for each in saved(connection) if _words(each.text) == _words(text)), None)


def propose(
    connection: Connection,
    ticket_id: str,
    thread_id: str,
    wording: Wording,
    reviewer: str,
    now: datetime,
    *,
    origin: Origin = "reviewer",
    sources: Sequence[str] = (),
) -> bool:
    """False if this ticket's reply or the same text is waiting already, or that text is in use."""
    waiting = connection.scalars(select(proposed_answers.c.text)).all()
    if twin_of(connection, wording.text) or _words(wording.text) in map(_words, waiting):
        return False
    whence = {"ticket_id": ticket_id, "thread_id": thread_id, "origin": origin, "sources": list(sources)}
    row = {**whence, **asdict(wording), "reviewer": reviewer, "created_at": now}
    statement = upsert(connection, proposed_answers).on_conflict_do_nothing()
    return connection.scalar(statement.returning(proposed_answers.c.id), row) is not None


def accept(
    connection: Connection,
    proposal: Proposed,
    admin: str,
    now: datetime,
    *,
    customer_email: str | None,
    known_at: datetime | None,
) -> Saved | None:
    """Put a proposal to use as it is worded here. None if it is gone. It is erased with `customer_email`."""
    if not decline(connection, proposal.id):
        return None
    kept = {name: getattr(proposal, name) for name in ("question", "text", "language", "reviewer")}
    row = {
        **kept,
        "customer_email": customer_email,
        "known_at": known_at,
        "checked_by": admin,
        "created_at": now,
    }
    return Saved(**connection.execute(insert(saved_answers).returning(saved_answers), row).mappings().one())


def decline(connection: Connection, proposal_id: int) -> bool:
    return bool(
        connection.execute(delete(proposed_answers).where(proposed_answers.c.id == proposal_id)).rowcount
    )


def change(connection: Connection, answer_id: int, **values: object) -> None:
    this = update(saved_answers).where(saved_answers.c.id == answer_id)
    connection.execute(this.values(**values, revision=saved_answers.c.revision + 1))


def _words(text: str) -> list[str]:
    return text.casefold().split()
