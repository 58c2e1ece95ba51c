"""Articles that are changed or taken out of use, and the replies that quote them."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from sqlalchemy import Connection, delete, exists, select

from infra.conversations.parts import Article
from infra.store import Store, articles, deliveries
from infra.store.article_tables import article_stops, saved_answers
from infra.store.article_tables import articles as table
from infra.store.conversation import StoredDecision
from infra.store.records import ApprovalRecord, row_number
from infra.store.review_examples import page_of
from infra.store.saved_answers import PAGE_PREFIX
from infra.store.state import upsert

State = Literal["stopped", "suggested"]
"""A stopped article is never found. A suggested one is shown to reviewers, and never sent unread."""

# A row in this state stops nothing. It only remembers the article, for the drafts that were made from it.
_REMOVED = "removed"
_IS_REMOVED = article_stops.c.state == _REMOVED
_WORKERS_LAG = timedelta(minutes=10)


@dataclass(frozen=True)
class Stop:
    page: str
    state: State
    actor: str
    reason: str | None
    since: datetime

    @property
    def told(self) -> str:
        done = "stopped" if self.state == "stopped" else "held for review"
        return f"{done} by {self.actor}" + (f": {self.reason}" if self.reason else "")


def stops(connection: Connection) -> dict[str, Stop]:
    return {
        row["page"]: Stop(**row)
        for row in connection.execute(select(article_stops).where(~_IS_REMOVED)).mappings()
    }


def save(connection: Connection, stop: Stop) -> None:
    statement = upsert(connection, article_stops).values(**vars(stop))
    connection.execute(statement.on_conflict_do_update(index_elements=["page"], set_=vars(stop)))
    articles.note_change(connection)


def lift(connection: Connection, page: str) -> bool:
    articles.note_change(connection)
    return bool(
        connection.execute(delete(article_stops).where(article_stops.c.page == page, ~_IS_REMOVED)).rowcount
    )


def remove(store: Store, connection: Connection, pages: Collection[str], internal: bool = False) -> None:
    """Deletes articles, and flags the unsent replies that quote them."""
    if pages and not internal:
        hold_replies(store, connection, pages)
        gone = upsert(connection, article_stops).values(state=_REMOVED, actor="", since=store.now())
        again = gone.on_conflict_do_update(
            index_elements=["page"], set_={"since": store.now()}, where=_IS_REMOVED
        )
        connection.execute(again, [{"page": page} for page in pages])
    articles.remove(connection, pages, internal)


def hold_replies(store: Store, connection: Connection, pages: Collection[str]) -> list[str]:
    """Returns the ids of the unsent replies that quote these pages. None of them stays queued."""
    deliveries.lock_replies(store, connection)
    quoting = [
        reply
        for reply in deliveries.list_replies(connection, ("draft", "queued", "failed"))
        if not reply.private
        and any(page_of(ref) in pages for ref in deliveries.decision_of(connection, reply).evidence)
    ]
    for reply in quoting:
        # The change also outdates a page that a reviewer has open.
        held: deliveries.State = "failed" if reply.state == "failed" else "draft"
        deliveries.set_reply_state(connection, reply.id, held, store.now(), reply.note, automatic=False)
    return [reply.reply_id for reply in quoting]


def draft_warning(connection: Connection, record: ApprovalRecord) -> str | None:
    """What a reviewer must know of a record's draft."""
    pages = {part.page for part in record.draft_parts if isinstance(part, Article)}
    # A draft from before parts were stored names each suggested article that it quotes.
    titles = select(*table.c["page", "title"]).where(table.c.page.in_([*map(page_of, record.suggested)]))
    pages |= {page for page, title in connection.execute(titles) if title in (record.draft or "")}
    return _warning(connection, pages, record.created_at)


def warning(connection: Connection, decision: StoredDecision) -> str | None:
    """What a reviewer must know of a reply that has yet to be sent."""
    pages = {page_of(ref) for ref in decision.evidence if ref.startswith("policy:")}
    return _warning(connection, pages, decision.decided_at)


def _warning(connection: Connection, pages: set[str], written_at: datetime) -> str | None:
    if not pages:
        return None
    for answer_id in (page.replace(PAGE_PREFIX, "ANS-") for page in pages if page.startswith(PAGE_PREFIX)):
        in_use = (saved_answers.c.id == row_number(answer_id, "ANS")) & saved_answers.c.removed_at.is_(None)
        if (answer := connection.execute(select(saved_answers.c.edited_at).where(in_use)).first()) is None:
            return f"It draws on the saved answer {answer_id}, which was removed."
        if answer.edited_at and answer.edited_at > written_at:
            return f"It draws on the saved answer {answer_id}, which has changed since."
    # A later text under the same name is the policy's page, and not the removed article.
    is_gone = (article_stops.c.since > written_at - _WORKERS_LAG) & ~exists().where(
        table.c.page == article_stops.c.page
    )
    found = select(article_stops).where(article_stops.c.page.in_(pages), ~_IS_REMOVED | is_gone)
    if (row := connection.execute(found).first()) is None:
        newer = select(table.c.page).where(table.c.page.in_(pages), table.c.imported_at > written_at)
        page = connection.scalar(newer.limit(1))
        return f"It draws on the article {page}, which has changed since." if page else None
    fate = _REMOVED if row.state == _REMOVED else Stop(*row).told.rstrip(".")
    return f"It draws on the article {row.page}, which was {fate}."
