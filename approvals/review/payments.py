"""Refunds that were promised, and billing's report that one was paid."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, func, select

from approvals.paging import Page, newest_first, page_of
from approvals.reporting import audit
from infra.contracts import RefundState
from infra.store.ledger import LedgerRow, emit_refund_event, save_row
from infra.store.tables import refunds

REQUESTED: tuple[RefundState, ...] = ("requested",)
BILLING = "billing"


def open_refunds(
    connection: Connection, states: Collection[RefundState], now: datetime, after: int, limit: int
) -> Page[LedgerRow]:
    """Oldest first."""
    wanted = select(refunds).where(_open(states, now), refunds.c.id > after).order_by(refunds.c.id)
    rows = [LedgerRow(**row) for row in connection.execute(wanted.limit(limit + 1)).mappings()]
    return page_of(rows, limit, lambda row: row.id)


def paid_refunds(connection: Connection, after: int, limit: int) -> Page[LedgerRow]:
    """The latest promised first."""
    # Not by the index on the state, after which every paid refund would have to be sorted.
    paid = refunds.c.state.concat("") == "paid"
    page = newest_first(connection, select(refunds), refunds.c.id, after, limit, [paid])
    return Page([LedgerRow(**row._mapping) for row in page.rows], page.next)


def open_totals(connection: Connection, states: Collection[RefundState], now: datetime) -> list[Any]:
    """(currency, count, sum) for each currency."""
    sums = select(refunds.c.currency, func.count(), func.sum(refunds.c.amount)).where(_open(states, now))
    rows = connection.execute(sums.group_by(refunds.c.currency).order_by(refunds.c.currency))
    return [(currency, count, int(total)) for currency, count, total in rows]


def not_ours_notice(row: LedgerRow) -> str:
    return f"{row.refund_id}, {row.money} on {row.order_id}, is still owed in full."


def payment_notice(row: LedgerRow, repeat: bool, reference: str | None) -> str:
    """What to tell whoever marked it paid."""
    name = f"{row.refund_id}, {row.money} on {row.order_id},"
    if not repeat:
        return f"{name} is now marked paid."
    warning = " Your reference is kept. If someone else reported it, check that it was not paid twice."
    return f"{name} was already reported paid.{warning if (reference or '').strip() else ''}"


def save_progress(
    connection: Connection, old: LedgerRow, new: LedgerRow, now: datetime, *, actor: str, via: audit.Via
) -> None:
    """Save a change to a refund that is with billing, with its event and its audit entry."""
    save_row(connection, new)
    if (old.state, new.state) == ("requested", "paid"):
        emit_refund_event(connection, "refund.paid", new, now)
        audit.log_payment(connection, new, actor, via)
    elif new.payment_problem and new.payment_problem != old.payment_problem:
        if new.failed_at != old.failed_at:
            emit_refund_event(connection, "refund.failed", new, now)
        audit.log_payment(connection, new, actor, via, "not_paid", now)
    elif new.payment_reference != old.payment_reference:
        audit.log_payment(connection, new, actor, via, "reference_added", now)


def _open(states: Collection[RefundState], now: datetime) -> ColumnElement[bool]:
    live = (refunds.c.state == "requested") | refunds.c.expires_at.is_(None) | (refunds.c.expires_at >= now)
    return refunds.c.state.in_(states) & live
