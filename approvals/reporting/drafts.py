"""What people did with the replies drafted for them."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime

from sqlalchemy import Connection, func, or_, select

from infra.store.deliveries import WAS_TRIED, Fate, fate_of, only_holds
from infra.store.delivery_tables import deliveries
from infra.store.tables import approvals, decisions


@dataclass(frozen=True)
class HandledDraft:
    day: date
    fate: Fate


def handled_drafts(connection: Connection, start: datetime, end: datetime) -> Iterator[HandledDraft]:
    """Leaves out holding texts, and drafts that still wait, failed or went out by themselves."""
    first = decisions.alias("first")
    drafts = (
        select(
            *deliveries.c["state", "note"],
            *decisions.c["decided_at", "reply_origin"],
            WAS_TRIED.label("tried"),
        )
        .join_from(decisions, deliveries, deliveries.c.decision_id == decisions.c.id)
        .join(first, first.c.id == func.coalesce(deliveries.c.edited_from, deliveries.c.decision_id))
        .where(decisions.c.decided_at.between(start, end), first.c.revision == 1)
        .where(deliveries.c.actor.is_not(None), ~deliveries.c.automatic, ~only_holds(first))
    )
    for row in connection.execute(drafts):
        if fate := fate_of(row.state, row.note, row.tried, row.reply_origin != "reviewer"):
            yield HandledDraft(row.decided_at.date(), fate)
    yield from _verdict_drafts(connection, start, end)


def _verdict_drafts(connection: Connection, start: datetime, end: datetime) -> Iterator[HandledDraft]:
    after_it = (decisions.c.thread_id == approvals.c.thread_id) & (decisions.c.revision > 1)
    announced_in = select(func.min(decisions.c.id + 0)).where(
        after_it, decisions.c.decided_at >= approvals.c.resolved_at
    )
    verdicts = (
        select(
            *approvals.c["thread_id", "resolved_at", "settlement"],
            announced_in.scalar_subquery().label("announced_in"),
        )
        .where(approvals.c.resolved_at.between(start, end), approvals.c.announced)
        # Any other record comes with no draft: the reviewer has to write the reply.
        .where(or_(approvals.c.kind == "refund", approvals.c.draft.is_not(None)))
        .subquery()
    )
    carries_it = (deliveries.c.thread_id == verdicts.c.thread_id) & (
        verdicts.c.announced_in == func.coalesce(deliveries.c.edited_from, deliveries.c.decision_id)
    )
    sent = (
        select(verdicts, *deliveries.c["state", "note", "edited_from"], WAS_TRIED.label("tried"))
        .select_from(verdicts)
        .outerjoin(deliveries, carries_it)
    )
    for row in connection.execute(sent):
        settlement = row.settlement or {}
        untouched = settlement.get("origin") == "policy" or settlement.get("as_drafted", False)
        # With no delivery, a gateway sends the reply.
        fate = fate_of(row.state or "sent", row.note, row.tried, untouched and row.edited_from is None)
        if fate and not settlement.get("closed"):
            yield HandledDraft(row.resolved_at.date(), fate)
