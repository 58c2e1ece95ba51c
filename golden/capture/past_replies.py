"""Finds the customers who were told a clause, by the copy of it that each decision keeps."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel
from sqlalchemy import Connection, Row, Text, cast, select

from infra.store.delivery_tables import deliveries
from infra.store.reports import plain_words
from infra.store.tables import decisions, tickets


class Telling(BaseModel):
    customer_email: str | None
    ticket_id: str
    decided_at: datetime
    how: Literal["told", "applied"]
    """`applied` when the decision rests on the clause, but the reply does not give its words."""
    delivery: str
    """The reply's state, or `gateway` when sending it was the gateway's job."""
    words: str


def tellings(connection: Connection, wanted: str, since: datetime | None) -> Iterator[Telling]:
    """`wanted` is a clause (`refund-v2#window`, or `#window` on any page), or else words of a reply."""
    is_clause = "#" in wanted and not any(character.isspace() for character in wanted)
    query = (
        select(
            *decisions.c["ticket_id", "decided_at", "reply", "reply_origin", "evidence"],
            tickets.c.customer_email,
            deliveries.c.state,
        )
        .select_from(decisions)
        .join(tickets, tickets.c.id == decisions.c.ticket_id)
        .outerjoin(deliveries, deliveries.c.decision_id == decisions.c.id)
        .order_by(decisions.c.id)
    )
    if is_clause:
        wanted = wanted if wanted.startswith("#") else f"policy:{wanted.removeprefix('policy:')}"
        query = query.where(cast(decisions.c.evidence, Text).contains(wanted, autoescape=True))
    if since:
        query = query.where(decisions.c.decided_at >= since)
    for row in connection.execute(query, execution_options={"yield_per": 1000}):
        if found := _clause_in(row, wanted) if is_clause else _words_in(row, wanted):
            yield Telling(
                customer_email=row.customer_email,
                ticket_id=row.ticket_id,
                decided_at=row.decided_at,
                how="told" if found[0] else "applied",
                delivery=row.state or "gateway",
                words=found[1],
            )


def _clause_in(row: Row[*tuple[Any, ...]], wanted: str) -> tuple[bool, str] | None:
    copies = [
        copy for ref, copy in row.evidence.items() if ref.startswith("policy:") and ref.endswith(wanted)
    ]
    texts = [text for copy in copies for text in copy["text"].values()]
    if said := next((text for text in texts if text in row.reply), None):
        return True, said
    # A model's own prose gives the clause in other words.
    return (row.reply_origin == "model", texts[-1]) if texts else None


def _words_in(row: Row[*tuple[Any, ...]], words: str) -> tuple[bool, str] | None:
    paragraphs = row.reply.split("\n\n")
    said = next((text for text in (*paragraphs, row.reply) if plain_words(words) in plain_words(text)), None)
    return (True, said) if said else None
