"""Which of our refunds the billing system's records already show."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from infra.contracts import BillingRefund, Order
from infra.contracts.money import to_minor
from infra.store.ledger import WITH_BILLING, Elsewhere, LedgerRow


@dataclass
class Matching:
    recorded: int
    """All that billing has shown as refunded."""
    shown: dict[int, str | None] = field(default_factory=dict)
    """The ids of our rows that are part of `recorded`, each with billing's id if it gives one."""
    last_outside: int = 0
    """Billing's running total just after the last refund that was not ours."""
    uncertain: int = 0
    """The most of our other rows that `recorded` could hold as well."""


def match_refunds(order: Order, rows: Sequence[LedgerRow]) -> Matching:
    """Match by id where billing lists its refunds, and otherwise by how its total has grown.

    An equal amount alone proves nothing. It counts only for a row that someone has reported paid.
    """
    return _by_ids(order, rows) if order.billing_refunds else _by_total(order, rows)


def made_elsewhere(order: Order, rows: Sequence[LedgerRow], row: LedgerRow) -> Elsewhere | None:
    """What billing has refunded since this row was requested, that nobody has called ours or not ours."""
    matching = match_refunds(order, rows)
    if row.state != "requested" or row.id in matching.shown:
        return None
    if not order.billing_refunds:
        if matching.last_outside <= row.refunded_before:
            return None
        ours = (r for r in rows if r.id in matching.shown and r.refunded_before >= row.refunded_before)
        amount = matching.recorded - row.refunded_before - sum(each.amount for each in ours)
        return Elsewhere(amount=amount, total=matching.recorded)
    total, since = 0, {}
    for refund in order.billing_refunds:
        total += (amount := to_minor(refund.amount, order.currency))
        # The time tells where a failed refund has lowered the total.
        is_later = refund.made_at and row.requested_at and refund.made_at > row.requested_at
        if (total > row.refunded_before or is_later) and refund.id not in (
            *matching.shown.values(),
            *row.not_ours,
        ):
            since[refund.id] = amount
    return Elsewhere(amount=sum(since.values()), total=total, ids=tuple(since)) if since else None


def _by_ids(order: Order, rows: Sequence[LedgerRow]) -> Matching:
    ours = [row for row in rows if row.state in WITH_BILLING]
    owners = {
        refund.id: row
        for refund in order.billing_refunds
        for row in ours
        if _names(refund, row) and to_minor(refund.amount, order.currency) == row.amount
    }
    matching, alike = Matching(recorded=0), set()
    for refund in order.billing_refunds:
        amount = to_minor(refund.amount, order.currency)
        could_be = [
            row
            for row in ours
            if row.amount == amount
            and not refund.refund_id
            and refund.id not in row.not_ours
            and row.refunded_before <= matching.recorded
            and row.id not in matching.shown
            and row not in owners.values()
        ]
        row = owners.get(refund.id) or next((row for row in could_be if row.state == "paid"), None)
        matching.recorded += amount
        if row and row.id not in matching.shown:
            matching.shown[row.id] = refund.id
            continue
        matching.last_outside = matching.recorded
        if row := next((row for row in could_be if row.id not in alike), None):
            alike.add(row.id)
            matching.uncertain += amount
    return matching


def _names(refund: BillingRefund, row: LedgerRow) -> bool:
    return refund.refund_id == row.refund_id or refund.id in (*row.billing_ids, row.payment_reference)


def _by_total(order: Order, rows: Sequence[LedgerRow]) -> Matching:
    waiting = [row for row in rows if row.state in WITH_BILLING]
    # An older export can show less than we have already seen.
    recorded = max([to_minor(order.refunded, order.currency), *(row.refunded_before for row in waiting)])
    matching = Matching(recorded)
    # Every row remembers the total of its day, which splits the growth into steps.
    totals = sorted({0, recorded, *(row.refunded_before for row in rows if row.refunded_before < recorded)})
    paid = to_minor(order.total, order.currency)
    for before, after in pairwise(totals):
        growth = after - before
        earlier = [row for row in waiting if row.refunded_before <= before]
        groups = _groups([row for row in earlier if row.state == "paid"], growth)
        held = groups.get(growth)
        if held is None:
            matching.last_outside = after
            # Billing cannot have returned more than was paid, so that much of ours must be in the total.
            excess = recorded + sum(row.amount for row in waiting if row.state == "paid") - paid
            least = min((total for total in groups if total >= excess), default=0)
            held = groups[least]
            matching.uncertain += max(_groups(earlier, growth)) - least
        matching.shown |= dict.fromkeys(row.id for row in held)
        waiting = [row for row in waiting if row not in held]
    matching.uncertain = min(matching.uncertain, sum(row.amount for row in waiting))
    return matching


def _groups(rows: Sequence[LedgerRow], most: int) -> dict[int, tuple[LedgerRow, ...]]:
    """For each sum up to `most` that some of the rows add up to, those rows."""
    groups: dict[int, tuple[LedgerRow, ...]] = {0: ()}
    for row in rows:
        for total, group in list(groups.items()):
            if total + row.amount <= most:
                groups.setdefault(total + row.amount, (*group, row))
    return groups
