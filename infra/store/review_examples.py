"""What reviewers did with drafted and suggested articles. The search learns from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, delete, func, insert, select, update

from infra.conversations.parts import Part, pages_in
from infra.store.article_tables import articles, lessons
from infra.store.tables import approvals, decisions, tickets

EXAMPLES_EACH = 20
"""For each page."""

_LONGEST_QUESTION = 2000
_RECENT_VERDICTS = 500


@dataclass(frozen=True)
class ReviewExample:
    id: int
    ticket_id: str
    thread_id: str
    question: str
    language: str
    sent_page: str | None
    is_example: bool
    confidence: float | None
    was_right: bool | None
    reviewer: str
    created_at: datetime
    vector: str | None = None

    @property
    def learned_id(self) -> str:
        return f"EXM-{self.id}"


def page_of(ref: str) -> str:
    return ref.removeprefix("policy:").rpartition("#")[0]


def note_review(
    connection: Connection,
    ticket_id: str,
    *,
    sent: Sequence[Part],
    inserted: Sequence[Part] = (),
    reviewer: str,
    now: datetime,
) -> None:
    """Keep which article, if any, a reviewer sent for a ticket that asked one question.

    `sent` is the reply as it went out, and is empty if it was discarded. `inserted` are the articles that the
    reviewer added to it. A later call for the same ticket counts only if no article was sent before.
    """
    first = (decisions.c.ticket_id == ticket_id) & (decisions.c.revision == 1)
    decision = connection.execute(select(decisions).where(first)).first()
    records = connection.execute(select(approvals).where(approvals.c.ticket_id == ticket_id)).all()
    if decision is None or any(record.kind != "handover" for record in records):
        return
    cited = [ref for ref in decision.evidence if ref.startswith("policy:")]
    questions = [question for record in records for question in record.questions]
    if not records and len(set(map(page_of, cited))) == 1:
        questions = [
            "\n".join(
                connection.execute(
                    select(*tickets.c["subject", "body"]).where(tickets.c.id == ticket_id)
                ).one()
            )
        ]
    pages = [*pages_in(inserted), *map(page_of, decision.suggested if records else cited)]
    known = set(connection.scalars(select(articles.c.page).where(articles.c.page.in_(pages))))
    # With several questions, nothing says which of them an article was for.
    if len(questions) != 1 or not known:
        return
    used = [page for page in pages if page in known and page in pages_in(sent)]
    of_ticket = lessons.c.ticket_id == ticket_id
    connection.execute(delete(lessons).where(of_ticket, lessons.c.sent_page.is_(None)))
    if connection.scalar(select(lessons.c.id).where(of_ticket)) is None:
        values = {
            "ticket_id": ticket_id,
            "thread_id": decision.thread_id,
            "question": questions[0].strip()[:_LONGEST_QUESTION],
            "language": decision.language or "en",
            "sent_page": used[0] if used else None,
            "is_example": bool(used and records),
        }
        connection.execute(insert(lessons).values(**values, reviewer=reviewer, created_at=now))


def version(connection: Connection) -> tuple[int, ...]:
    """Changes when a example is added, weighed, undone or erased."""
    examples = func.count().filter(lessons.c.is_example)
    totals = select(func.count(), func.max(lessons.c.id), func.count(lessons.c.confidence), examples)
    return tuple(connection.execute(totals).one())


def unweighed(connection: Connection) -> list[ReviewExample]:
    waiting = select(lessons).where(lessons.c.confidence.is_(None)).order_by(lessons.c.id)
    return [ReviewExample(**row) for row in connection.execute(waiting).mappings()]


def weigh(connection: Connection, example_id: int, confidence: float, was_right: bool) -> None:
    waiting = update(lessons).where(lessons.c.id == example_id, lessons.c.confidence.is_(None))
    connection.execute(waiting.values(confidence=confidence, was_right=was_right))


def examples(connection: Connection) -> list[ReviewExample]:
    """Newest first."""
    kept = (
        select(lessons).where(lessons.c.is_example).order_by(lessons.c.created_at.desc(), lessons.c.id.desc())
    )
    return [ReviewExample(**row) for row in connection.execute(kept).mappings()]


def recent_verdicts(connection: Connection) -> list[tuple[float, bool]]:
    weighed = select(*lessons.c["confidence", "was_right"]).where(lessons.c.confidence > 0)
    rows = connection.execute(weighed.order_by(lessons.c.id.desc()).limit(_RECENT_VERDICTS))
    return [(row.confidence, row.was_right) for row in rows]


def forget(connection: Connection, example_id: int) -> bool:
    return bool(connection.execute(delete(lessons).where(lessons.c.id == example_id)).rowcount)
