"""The refunds that a reply offers, and what happens to them when it is not sent."""

import re
from datetime import datetime

from sqlalchemy import Connection, select

from infra.contracts.money import from_minor, to_minor
from infra.store.conversation import StoredDecision
from infra.store.ledger import OFFERED, OPEN, LedgerRow
from infra.store.tables import refunds


def states_amount(text: str, amount: int, currency: str) -> bool:
    """Whether the text has this figure, however its digits are grouped. `amount` is in minor units."""
    whole, _, cents = str(from_minor(amount, currency)).partition(".")
    for figure in re.findall(r"\d+(?:[.,'’\u00a0\u202f]\d+)*", text):
        *groups, last = re.split(r"\D", figure)
        if "".join((*groups, last)) == whole and not int(cents or 0) and (not groups or len(last) == 3):
            return True
        if groups and "".join(groups) == whole and last.ljust(len(cents), "0") == cents:
            return True
    return False


def makes_offer(decision: StoredDecision) -> bool:
    refund = decision.refund
    if refund is None or refund.state not in OFFERED:
        return False
    return states_amount(decision.reply, to_minor(refund.amount, refund.currency), refund.currency)


def offered_rows(connection: Connection, decision: StoredDecision) -> list[LedgerRow]:
    """The rows that the reply asks the customer to confirm, as stored now, if their amount is the same."""
    if decision.refund is None or not makes_offer(decision):
        return []
    refund = decision.refund
    verdicts = [ref.partition(":")[2] for ref in decision.evidence if ref.startswith("approval:")]
    on_order = select(refunds).where(
        refunds.c.order_id == refund.order_id,
        refunds.c.amount == to_minor(refund.amount, refund.currency),
        refunds.c.created_at <= decision.decided_at,
    )
    alike = [LedgerRow(**row) for row in connection.execute(on_order).mappings()]
    alike.sort(key=lambda row: (row.thread_id == decision.thread_id, row.state in OFFERED, row.id))
    found = {row.id: row for row in alike[-1:]}
    if len(verdicts) > 1:  # two verdicts in one letter can each grant
        granted = select(refunds).where(refunds.c.approval_id.in_(verdicts), refunds.c.state.in_(OFFERED))
        found |= {row["id"]: LedgerRow(**row) for row in connection.execute(granted).mappings()}
    return list(found.values())


def stale_offer(
    connection: Connection, decision: StoredDecision, now: datetime, renewable: bool = False
) -> str | None:
    """Why the reply's offer can no longer be taken up. None if it can, or if there is none."""
    if not makes_offer(decision):
        return None
    rows = [row.as_of(now) for row in offered_rows(connection, decision)]
    if not rows:
        return "has been replaced by another amount"
    closed = [
        row.state for row in rows if row.state not in OFFERED and not (renewable and is_lapsed_grant(row))
    ]
    return f"is now {closed[0].replace('_', ' ')}" if closed else None


def is_lapsed_grant(row: LedgerRow) -> bool:
    return row.state == "expired" and row.approval_id is not None


def overtaken(connection: Connection, row: LedgerRow) -> bool:
    """Whether another refund on the order has come since, which may be for the same thing."""
    later = select(refunds.c.id).where(
        refunds.c.order_id == row.order_id, refunds.c.id > row.id, refunds.c.state.in_((*OPEN, "paid"))
    )
    return connection.execute(later.limit(1)).first() is not None
