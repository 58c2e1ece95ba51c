"""What was made of the latest past tickets: their own words, their meaning, and the article that answered."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, delete, func, select, update

from infra.store.article_tables import lessons
from infra.store.conversation_tables import past_answers, past_tickets
from infra.store.review_examples import EXAMPLES_EACH
from infra.store.state import upsert
from infra.store.tables import threads

IMPORTER = "history import"
"""Stands where a reviewer's name would."""


@dataclass(frozen=True)
class PastAnswer:
    thread_id: str
    ticket_id: str
    customer_email: str | None
    answered_at: datetime
    question: str
    reply: str
    language: str
    question_vector: str | None = None
    reply_vector: str | None = None
    page: str | None = None
    was_proposed: bool = False

    @property
    def customer(self) -> str:
        return self.customer_email or self.thread_id


_OWN = [name for name in past_answers.c.keys() if name != "id"]  # noqa: SIM118
_ALL = (
    select(*past_answers.c[*_OWN], *past_tickets.c["ticket_id", "answered_at"], threads.c.customer_email)
    .join(past_tickets, past_tickets.c.thread_id == past_answers.c.thread_id)
    .join(threads, threads.c.id == past_answers.c.thread_id)
    .order_by(past_tickets.c.answered_at.desc(), past_tickets.c.thread_id)
)


def load(connection: Connection, thread_ids: Collection[str] | None = None) -> list[PastAnswer]:
    """Latest first."""
    query = _ALL if thread_ids is None else _ALL.where(past_answers.c.thread_id.in_(thread_ids))
    return [PastAnswer(**row) for row in connection.execute(query).mappings()]


def version(connection: Connection) -> tuple[int, ...]:
    """Changes when one is added or removed, or erasure takes an address out of one."""
    length = func.sum(func.length(past_answers.c.question + past_answers.c.reply))
    return tuple(connection.execute(select(func.count(), func.max(past_answers.c.id), length)).one())


def save(connection: Connection, answers: Sequence[PastAnswer]) -> None:
    """Each that has a page becomes an example for it. Any whose thread was erased meanwhile is left out."""
    these = threads.c.id.in_([each.thread_id for each in answers])
    there = set(connection.scalars(select(threads.c.id).where(these).with_for_update()))
    if kept := [each for each in answers if each.thread_id in there]:
        statement = upsert(connection, past_answers)
        news = {name: statement.excluded[name] for name in ("page", "question_vector", "reply_vector")}
        rows = [{name: getattr(each, name) for name in _OWN} for each in kept]
        connection.execute(statement.on_conflict_do_update(index_elements=["thread_id"], set_=news), rows)
        _add_examples(connection, [each for each in kept if each.page])


def remove(connection: Connection, thread_ids: Collection[str]) -> None:
    connection.execute(delete(past_answers).where(past_answers.c.thread_id.in_(thread_ids)))


def mark_proposed(connection: Connection, thread_ids: Collection[str]) -> None:
    these = past_answers.c.thread_id.in_(thread_ids)
    connection.execute(update(past_answers).where(these).values(was_proposed=True))


def _add_examples(connection: Connection, answers: Sequence[PastAnswer]) -> None:
    for each in answers:
        example = upsert(connection, lessons).values(
            ticket_id=each.thread_id,
            thread_id=each.thread_id,
            question=each.question,
            language=each.language,
            sent_page=each.page,
            is_example=True,
            confidence=0,  # Nobody judged a draft of ours, so it is no verdict on the search.
            reviewer=IMPORTER,
            created_at=each.answered_at,
            vector=each.question_vector,
        )
        moved = {"sent_page": each.page, "vector": each.question_vector}
        connection.execute(example.on_conflict_do_update(index_elements=["ticket_id"], set_=moved))
    for page in {each.page for each in answers}:
        imported = select(lessons.c.id).where(lessons.c.sent_page == page, lessons.c.reviewer == IMPORTER)
        older = imported.order_by(lessons.c.created_at.desc(), lessons.c.id).offset(EXAMPLES_EACH)
        connection.execute(delete(lessons).where(lessons.c.id.in_(older)))
