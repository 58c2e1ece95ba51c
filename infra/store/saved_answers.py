"""Reviewers' own replies, kept as answers. Each is used only once an admin has checked it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from sqlalchemy import Connection, delete, func, insert, select

from infra.store.article_tables import proposed_answers, saved_answers
from infra.store.tables import threads

PAGE_PREFIX = "saved-answers/"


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
    origin: Literal["reviewer", "history", "canned"]
    sources: list[str]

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

    @property
    def learned_id(self) -> str:
        return f"ANS-{self.id}"

    @property
    def page(self) -> str:
        return f"{PAGE_PREFIX}{self.id}"


def proposed(connection: Connection) -> list[Proposed]:
    rows = connection.execute(select(proposed_answers).order_by(proposed_answers.c.id)).mappings()
    return [Proposed(**row) for row in rows]


def saved(connection: Connection) -> list[Saved]:
    rows = connection.execute(select(saved_answers).order_by(saved_answers.c.id)).mappings()
    return [Saved(**row) for row in rows]


def version(connection: Connection) -> tuple[int, ...]:
    """Changes when an answer is added or removed, or erasure takes an address out of one."""
    length = func.sum(func.length(saved_answers.c.question + saved_answers.c.text))
    return tuple(connection.execute(select(func.count(), func.max(saved_answers.c.id), length)).one())


def accept(
    connection: Connection, proposal_id: int, question: str, text: str, admin: str, now: datetime
) -> bool:
    """Put a proposal to use in the admin's wording. False if it is gone."""
    taken = delete(proposed_answers).where(proposed_answers.c.id == proposal_id).returning(proposed_answers)
    if (proposal := connection.execute(taken).first()) is None:
        return False
    customer = connection.scalar(select(threads.c.customer_email).where(threads.c.id == proposal.thread_id))
    kept = {"language": proposal.language, "reviewer": proposal.reviewer, "customer_email": customer}
    connection.execute(
        insert(saved_answers).values(**kept, question=question, text=text, checked_by=admin, created_at=now)
    )
    return True


def decline(connection: Connection, proposal_id: int) -> bool:
    return bool(
        connection.execute(delete(proposed_answers).where(proposed_answers.c.id == proposal_id)).rowcount
    )


def remove(connection: Connection, answer_id: int) -> bool:
    return bool(connection.execute(delete(saved_answers).where(saved_answers.c.id == answer_id)).rowcount)
