"""An offer on its way to the customer: its deadline starts when they are told, and it may have moved on."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import Connection

from infra.actions.offers import rows_offered, why_stale, with_ids
from infra.actions.store import action_of_refund, load_action
from infra.conversations.letters import join
from infra.conversations.parts import Offer, Part, offers_in, text_of
from infra.store.ledger import LedgerRow, load_row, overtaken, save_row
from infra.store.records import Settlement
from worker.replies import records
from worker.replies.parts import Template
from worker.replies.renderer import ReplyRenderer


def renewed(connection: Connection, row: LedgerRow, renderer: ReplyRenderer, now: datetime) -> LedgerRow:
    """A grant with its whole time to run from now. Any other row, or one that was overtaken, is as it is."""
    row = row.as_of(now)
    if row.state == "approved" or (row.is_lapsed_grant and not overtaken(connection, row)):
        return row.to("approved", now, expires_at=now + timedelta(days=renderer.policy.rules.quote_days))
    return row


def with_deadlines(
    connection: Connection, parts: Sequence[Part], renderer: ReplyRenderer, now: datetime, *, save: bool
) -> list[Part]:
    """The parts, with each grant's deadline counted from now."""

    def dated(part: Part) -> Part:
        for row in rows_offered(connection, [part]) if isinstance(part, Offer) and part.call else ():
            if (row := renewed(connection, row, renderer, now)).state == "approved":
                if save:
                    save_row(connection, row)
                return part.model_copy(update={"call": renderer.text(records.call_to_confirm(row))})
        return part

    return list(map(dated, parts))


def as_of_now(
    connection: Connection, settlement: Settlement, renderer: ReplyRenderer, now: datetime, *, save: bool
) -> Settlement:
    """What a verdict has to say now. News takes the place of an offer that has moved on meanwhile."""
    parts = with_deadlines(connection, settlement.parts, renderer, now, save=save)
    changes: dict[str, object] = {}
    for offer in offers_in(parts):
        if not why_stale(connection, offer, now, renewable=not save):
            continue
        action = load_action(connection, offer.action_id)
        row = load_row(connection, action.refund_id) if action and action.refund_id else None
        news = _news_of(connection, row.as_of(now), renderer) if row else []
        parts = join([[part for part in parts if part != offer], news])
        # Nobody has read these words, so they wait as a draft.
        changes = {"send": False, "refund": row and row.as_of(now).summary()}
    if parts == settlement.parts:
        return settlement
    return settlement.model_copy(update={**changes, "parts": parts, "text": text_of(parts)})


def _news_of(connection: Connection, row: LedgerRow, renderer: ReplyRenderer) -> list[Part]:
    withdrawn = row.state == "withdrawn"
    news = [Template("refund_withdrawn")] if withdrawn else records.refund_status(row, renderer.policy)
    return with_ids(renderer.worded(news), list(filter(None, [action_of_refund(connection, row.id)])))
