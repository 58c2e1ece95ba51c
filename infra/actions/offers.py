"""What a thread was offered, and whether an offer still stands. The log is the only record of both."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from sqlalchemy import Connection

from infra.actions.model import Action
from infra.actions.store import load_action, thread_actions
from infra.conversations.log import Message, last_delivered
from infra.conversations.parts import Offer, Part, offers_in
from infra.store.ledger import LedgerRow, load_row

Seen = Literal["last", "earlier", "never"]
"""Which delivered message holds an offer: our last, only an earlier one, or none."""


@dataclass(frozen=True)
class Standing:
    actions: list[Action]
    """The thread's own, and those of other threads that it was offered."""
    offered: dict[int, Seen]
    """By action. One whose arguments have changed since is left out."""


def standing_in(connection: Connection, thread_id: str, log: Sequence[Message], now: datetime) -> Standing:
    named = {offer.action_id for message in log for offer in message.offers}
    actions = [action.as_of(now) for action in thread_actions(connection, thread_id, named)]
    last, offered = last_delivered(log), dict[int, Seen]()
    for action in actions:
        digest = action.digest
        holders = [message for message in log if message.holds_offer(action.id, digest)]
        # A reviewer can grant something and leave the offer out of their letter.
        granted = (
            action.thread_id == thread_id and "customer" in action.needs and "reviewer" in action.consents
        )
        if any(message.delivered_at for message in holders):
            offered[action.id] = "last" if last in holders else "earlier"
        elif holders or granted:
            offered[action.id] = "never"
    return Standing(actions, offered)


def action_offered(connection: Connection, offer: Offer) -> Action | None:
    """None if it is gone, or its arguments have changed."""
    action = load_action(connection, offer.action_id)
    return action if action and action.digest == offer.digest else None


def rows_offered(connection: Connection, parts: Sequence[Part]) -> list[LedgerRow]:
    """The refunds among the offers, as they are stored now."""
    actions = (action_offered(connection, offer) for offer in offers_in(parts))
    rows = (load_row(connection, action.refund_id) for action in actions if action and action.refund_id)
    return list(filter(None, rows))


def why_stale(connection: Connection, offer: Offer, now: datetime, renewable: bool = False) -> str | None:
    """Why the offer can no longer be taken up. With `renewable`, a grant may have lapsed."""
    action = action_offered(connection, offer)
    if action is None:
        return "has been replaced by another"
    if action.as_of(now).waits_for("customer") and not action.refund_id:
        return None
    for row in rows_offered(connection, [offer]):
        row = row.as_of(now)
        stands = row.is_offered or (renewable and row.is_lapsed_grant and offer.call)
        return None if stands else f"is now {row.state.replace('_', ' ')}"
    return "no longer waits for a yes"


def with_ids(parts: Sequence[Part], saved: Sequence[Action]) -> list[Part]:
    """The parts, with each offer naming its action now that that is saved."""
    left = list(saved)

    def named(part: Part) -> Part:
        if not isinstance(part, Offer) or part.action_id:
            return part
        action = next(action for action in left if action.digest == part.digest)
        left.append(left.pop(left.index(action)))  # two refunds can be alike
        return part.model_copy(update={"action_id": action.id})

    return list(map(named, parts))
