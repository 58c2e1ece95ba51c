"""What people did with the replies drafted for them, and which kinds could go out by themselves."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal

from sqlalchemy import Connection, func, or_, select

from approvals.access import roles
from approvals.inputs import BadInput
from infra.store import Store
from infra.store.deliveries import only_holds
from infra.store.delivery_tables import deliveries
from infra.store.state import get_state, set_state
from infra.store.tables import approvals, decisions

Fate = Literal["unedited", "edited", "by_hand", "discarded"]

_LEVEL, _DEFAULT_LEVEL = "auto_send_level", 90
_Z = 1.96


@dataclass(frozen=True)
class HandledDraft:
    day: date
    fate: Fate
    pair: str | None = None
    """INTENT:ORIGIN, as the auto-send setting names it. None for a verdict, which always needs a person."""


@dataclass(frozen=True)
class Recommendation:
    pair: str
    unedited: int
    handled: int
    """Discarded drafts count here, since auto-send would have sent them."""
    lower_bound: float
    recommended: bool


def handled_drafts(connection: Connection, start: datetime, end: datetime) -> Iterator[HandledDraft]:
    """Leaves out holding texts, and drafts that still wait, failed or went out by themselves."""
    first = decisions.alias("first")
    drafts = (
        select(
            *deliveries.c["state", "note"],
            *decisions.c["decided_at", "reply_origin"],
            first.c.intent,
            first.c.reply_origin.label("drafted_by"),
        )
        .join_from(decisions, deliveries, deliveries.c.decision_id == decisions.c.id)
        .join(first, first.c.id == func.coalesce(deliveries.c.edited_from, deliveries.c.decision_id))
        .where(decisions.c.decided_at.between(start, end), first.c.revision == 1)
        .where(deliveries.c.actor.is_not(None), ~deliveries.c.automatic, ~only_holds(first))
    )
    for row in connection.execute(drafts):
        if fate := _fate(row.state, row.note, row.reply_origin != "reviewer"):
            yield HandledDraft(row.decided_at.date(), fate, f"{row.intent}:{row.drafted_by}")
    yield from _verdict_drafts(connection, start, end)


def recommend(drafts: Iterable[HandledDraft], level: int) -> list[Recommendation]:
    """`level` is in percent. Nothing here changes what is sent."""
    fates: dict[str, Counter[Fate]] = defaultdict(Counter)
    for draft in drafts:
        if draft.pair:
            fates[draft.pair][draft.fate] += 1
    found = []
    for pair, counts in sorted(fates.items()):
        bound = lower_bound(counts["unedited"], counts.total())
        found.append(Recommendation(pair, counts["unedited"], counts.total(), bound, bound * 100 >= level))
    return found


def lower_bound(good: int, total: int) -> float:
    """The lower end of the 95% Wilson interval."""
    spread = _Z * math.sqrt(good * (total - good) / total + _Z**2 / 4)
    return max(0.0, (good + _Z**2 / 2 - spread) / (total + _Z**2))


def read_level(connection: Connection) -> int:
    return int(get_state(connection, _LEVEL, _DEFAULT_LEVEL))


def set_level(store: Store, level: int, actor: str) -> None:
    if not 50 <= level <= 99:
        raise BadInput("the level is a percentage from 50 to 99")
    with store.write() as connection:
        roles.require(connection, actor, "administer")
        set_state(connection, _LEVEL, level)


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
    sent = select(verdicts, *deliveries.c["state", "note", "edited_from"]).outerjoin(deliveries, carries_it)
    for row in connection.execute(sent):
        settlement = row.settlement or {}
        untouched = settlement.get("origin") == "policy" or settlement.get("as_drafted", False)
        # With no delivery, a gateway sends the reply.
        fate = _fate(row.state or "sent", row.note, untouched and row.edited_from is None)
        if fate and not settlement.get("closed"):
            yield HandledDraft(row.resolved_at.date(), fate)


def _fate(state: str, note: str | None, untouched: bool) -> Fate | None:
    if state != "sent":
        return "discarded" if state == "discarded" else None
    # Only "marked as sent" leaves a note on a sent reply.
    return "by_hand" if note else "unedited" if untouched else "edited"
