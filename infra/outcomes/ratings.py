"""The "Did this help?" link at the end of an answer, and what its page is told."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol

from sqlalchemy import Connection, select

from infra.conversations.parts import BREAK, Part, RatingLink, offers_in
from infra.links import read_link, signed_link
from infra.outcomes.judging import is_answer
from infra.store.conversation import StoredDecision, StoredTicket
from infra.store.state import get_state, set_state
from infra.store.tables import decisions, tickets

RATE = "rate"
LONGEST_COMMENT = 2000

_ASKING = "ask_for_ratings"
# Thanks for an idea, or "we won't go ahead", was not meant to help.
_MEANT_TO_HELP = {
    *("policy_answer", "account_answer", "order_status", "action_done"),
    *("refund_requested", "refund_status", "refund_not_eligible"),
}


@dataclass(frozen=True)
class RatingPage:
    """In the customer's language."""

    state: Literal["open", "helped", "with_person", "unknown"]
    language: str
    heading: str
    labels: dict[str, str] = field(default_factory=dict)
    """For `yes`, `no` and `comment`, while it takes an answer."""


class RatingLinks(Protocol):
    def show(self, token: str) -> RatingPage:
        """Changes nothing."""

    def rate(self, token: str, helped: bool, comment: str) -> RatingPage: ...


def switch_ratings(connection: Connection, on: bool) -> None:
    """A worker does this as it starts."""
    if get_state(connection, _ASKING, False) != on:
        set_state(connection, _ASKING, on)


def asks_for_rating(connection: Connection, decision: StoredDecision, parts: Sequence[Part]) -> bool:
    helps = is_answer(decision) and not _MEANT_TO_HELP.isdisjoint(decision.reasons)
    return helps and not offers_in(parts) and bool(get_state(connection, _ASKING))


def with_rating_link(
    connection: Connection, reply: str, parts: Sequence[Part], ticket: StoredTicket, revision: int
) -> str:
    """Only for a reply that goes to the customer's address alone. `ticket` is the one that it answers."""
    question = next((part.question for part in parts if isinstance(part, RatingLink)), None)
    if not question or ticket.arrival.customer_unknown or ticket.customer_email is None:
        return reply
    link = get_state(connection, _ASKING) and signed_link(connection, RATE, str(ticket.seq), str(revision))
    return f"{reply}{BREAK}{question}\n{link}" if link else reply


def linked_decision(connection: Connection, token: str) -> StoredDecision | None:
    """None if we did not sign it, or it has been erased."""
    if (values := read_link(connection, RATE, token)) is None:
        return None
    seq, revision = map(int, values)
    wanted = select(decisions).join(tickets, tickets.c.id == decisions.c.ticket_id)
    row = connection.execute(wanted.where(tickets.c.seq == seq, decisions.c.revision == revision)).first()
    return StoredDecision(**row._mapping) if row else None
