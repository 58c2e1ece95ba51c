"""Takes an article out of use or puts it back, and finds who was sent it."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, Text, cast, false, or_, select

from approvals.access import roles
from approvals.inputs import BadInput, optional_text, person_name
from infra.store import Store, article_stops, articles, deliveries
from infra.store.article_stops import State, Stop
from infra.store.conversation_tables import messages
from infra.store.delivery_tables import deliveries as delivery_rows
from infra.store.review_examples import page_of
from infra.store.tables import decisions, tickets


@dataclass(frozen=True)
class Told:
    customer_email: str | None
    ticket_id: str
    thread_id: str
    at: datetime
    delivery: str
    """`sent`, `unknown` if it may have been, or `gateway` if the team's own system was given it to send."""


def stop(
    store: Store, page: str, actor: str, reason: str | None = None, state: State = "stopped"
) -> list[str]:
    """Returns the ids of the unsent replies that quote it. Each is flagged, and none stays queued."""
    with store.write() as connection:
        roles.require(connection, actor)
        deliveries.lock_replies(store, connection)
        page, now = _known(connection, page), store.now()
        article_stops.save(
            connection, Stop(page, state, person_name(actor), optional_text("reason", reason), now)
        )
        return article_stops.hold_replies(store, connection, [page])


def resume(store: Store, page: str, actor: str) -> None:
    with store.write() as connection:
        roles.require(connection, actor)
        if not article_stops.lift(connection, page := _known(connection, page)):
            raise BadInput(f"{page} is not stopped")


def told(connection: Connection, page: str) -> list[Told]:
    """Oldest first: our replies that cite the article, and reviewers' that name it."""
    page = _named(page)
    article = next((each for each in articles.listed(connection) if each.page == page), None)
    marks = [f'"{article.title}"', *filter(None, [article.url])] if article else []
    names_it = or_(false(), *(decisions.c.reply.contains(mark, autoescape=True) for mark in marks))
    by_reviewer = (decisions.c.reply_origin == "reviewer") & names_it
    cites_any = cast(decisions.c.evidence, Text).contains('"policy:')
    query = (
        select(
            *decisions.c["ticket_id", "thread_id", "evidence", "decided_at"],
            *tickets.c["customer_email", "arrival"],
            *delivery_rows.c["state", "private", "changed_at"],
            messages.c.parts,
            by_reviewer.label("by_reviewer"),
        )
        .join(tickets, tickets.c.id == decisions.c.ticket_id)
        .outerjoin(delivery_rows, delivery_rows.c.decision_id == decisions.c.id)
        .outerjoin(messages, messages.c.decision_id == decisions.c.id)
        .where(cites_any | cast(messages.c.parts, Text).contains('"article"') | by_reviewer)
        .where(decisions.c.reply != "", ~deliveries.only_holds(decisions))
        .order_by(decisions.c.id)
    )
    found = [
        Told(
            row.customer_email,
            row.ticket_id,
            row.thread_id,
            row.changed_at or row.decided_at,
            row.state or "gateway",
        )
        for row in connection.execute(query)
        if (
            row.by_reviewer
            or page in (*map(page_of, row.evidence), *(p.get("page") for p in row.parts or ()))
        )
        and (not row.arrival.get("channel") or (row.state in ("sent", "unknown") and not row.private))
    ]
    if not found:
        _known(connection, page)
    return found


def _named(page: str) -> str:
    """A reference in the evidence names its page too."""
    return page.removeprefix("policy:").partition("#")[0]


def _known(connection: Connection, given: str) -> str:
    page = _named(given)
    if page in article_stops.stops(connection) or any(e.page == page for e in articles.listed(connection)):
        return page
    raise BadInput(f"there is no article {given}; `support-copilot articles list` shows each one's page")
