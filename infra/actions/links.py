"""The link under an offer, which leads to the page that confirms it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from sqlalchemy import Connection, select

from infra.conversations.log import thread_messages
from infra.conversations.parts import BREAK, Offer, Part, offers_in, text_of
from infra.links import read_link, signed_link
from infra.store.conversation import StoredTicket
from infra.store.tables import tickets

CONFIRM = "confirm"
LinkState = Literal["open", "confirmed", "used", "expired", "replaced", "with_person", "unknown"]


@dataclass(frozen=True)
class OfferPage:
    """In the customer's language."""

    state: LinkState
    language: str
    heading: str
    text: str
    """The offer, or what has become of it."""
    button: str = ""


class OfferLinks(Protocol):
    def show(self, token: str) -> OfferPage:
        """Changes nothing."""

    def confirm(self, token: str) -> OfferPage: ...


def with_links(connection: Connection, reply: str, parts: Sequence[Part], ticket: StoredTicket) -> str:
    """The reply with a link under its offer. Only for one that goes to the customer's address alone."""
    offers = [offer for offer in offers_in(parts) if offer.call and offer.link_words]
    if len(offers) != 1 or ticket.arrival.customer_unknown or ticket.customer_email is None:
        return reply
    [offer] = offers
    if (
        link := signed_link(connection, CONFIRM, str(ticket.seq), str(offer.action_id), offer.digest)
    ) is None:
        return reply
    linked = offer.model_copy(update={"call": f"{offer.call}{BREAK}{offer.link_words}\n{link}"})
    return text_of(linked if part == offer else part for part in parts)


def linked_offer(connection: Connection, token: str) -> tuple[str, Offer] | None:
    """The thread, and the offer as it was worded there. None if we did not sign it, or it has been erased."""
    if (values := read_link(connection, CONFIRM, token)) is None:
        return None
    seq, action_id, digest = values
    thread_id = connection.scalar(select(tickets.c.thread_id).where(tickets.c.seq == int(seq))) or ""
    offers = (
        offer for message in reversed(thread_messages(connection, thread_id)) for offer in message.offers
    )
    named = (
        each for each in offers if (each.action_id, each.digest) == (int(action_id), digest) and each.call
    )
    return next(((thread_id, offer) for offer in named), None)
