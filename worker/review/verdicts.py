"""What a verdict does to the ledger, and what it has to say to the customer."""

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from infra.contracts import Order
from infra.contracts.money import format_money, from_minor, to_minor
from infra.review import RecordFacts, Verdict, VerdictRefused
from infra.store.ledger import OFFERED, LedgerRow
from infra.store.records import ApprovalRecord
from worker.refunds.shares import points_effect
from worker.refunds.totals import OrderBalance
from worker.replies import records
from worker.replies.parts import Part, Template
from worker.replies.renderer import ReplyRenderer


@dataclass(frozen=True)
class Effect:
    parts: list[Part]
    row: LedgerRow | None = None
    order: Order | None = None
    granted: int | None = None
    warnings: list[str] = field(default_factory=list)


def own_row(record: ApprovalRecord, ledger: list[LedgerRow]) -> LedgerRow | None:
    return next((row for row in ledger if row.id == record.refund_id), None)


def replaced_by_grant(
    record: ApprovalRecord, ledger: list[LedgerRow], offers: list[LedgerRow], order_id: str
) -> list[LedgerRow]:
    """The row that a grant on this record and order would rewrite, if there is one."""
    own = [row for row in ledger if row.id == record.refund_id]
    if record.kind == "refund":
        return [row for row in own if row.state == "awaiting_approval" and row.order_id == order_id]
    return [row for row in (*own, *offers) if row.state in OFFERED and row.order_id == order_id][:1]


def effect_of(
    record: ApprovalRecord, facts: RecordFacts, verdict: Verdict, renderer: ReplyRenderer, now: datetime
) -> Effect:
    """Raises VerdictRefused."""
    row = own_row(record, facts.ledger)
    if verdict.amount is not None and (record.kind == "security" or not verdict.approve):
        raise VerdictRefused("only the approval of a refund or a handover can grant an amount")
    if verdict.close:
        return _close(record, row, verdict)
    if verdict.confirm:
        return _confirm(record, facts, verdict, renderer, now)
    if record.kind == "refund" and row and row.state in ("approved", "requested", "paid"):
        # The same request was made in two threads, and the other one's verdict came first.
        if verdict.amount is not None:
            raise VerdictRefused(
                f"{row.approval_id} already granted {row.money}; close this record without an amount"
            )
        return Effect(records.refund_status(row, renderer.policy), row)
    if not verdict.approve:
        return _reject(record, row, now)
    withdrawn = record.kind == "refund" and row is not None and row.state == "withdrawn"
    if verdict.amount is not None or (record.kind == "refund" and not withdrawn):
        return _grant(record, facts, verdict, renderer, now)
    if withdrawn and not verdict.reply:
        raise VerdictRefused(
            "the customer has withdrawn this request, so reject or close it, or give an amount"
        )
    if not verdict.reply:
        raise VerdictRefused(f"settling a {record.kind} record takes your own reply to the customer")
    unrecorded = facts.offers if "yes_unclear" in record.reasons else []
    return Effect([], warnings=[f"This does not record a yes to the {o.money} offered." for o in unrecorded])


def _close(record: ApprovalRecord, row: LedgerRow | None, verdict: Verdict) -> Effect:
    if verdict.approve or verdict.reply or verdict.confirm:
        raise VerdictRefused("closing a record says nothing and grants nothing")
    if record.kind == "refund" and row and row.state == "awaiting_approval":
        raise VerdictRefused(f"the customer is waiting to hear about {row.money}, so approve or reject it")
    return Effect([])


def _confirm(
    record: ApprovalRecord, facts: RecordFacts, verdict: Verdict, renderer: ReplyRenderer, now: datetime
) -> Effect:
    """The customer's yes, as a reviewer read it."""
    row = next((row for row in facts.offers if row.refund_id == (verdict.confirm or "").upper()), None)
    if row is None:
        open_offers = ", ".join(row.refund_id for row in facts.offers) or "it has none"
        raise VerdictRefused(
            f"{verdict.confirm} is not an offer that this record can confirm ({open_offers})"
        )
    if not verdict.approve or verdict.amount is not None:
        raise VerdictRefused(f"a yes is to the {row.money} that was offered; another amount is a new grant")
    order = _order(record, facts, replace(verdict, order_id=row.order_id))
    totals = OrderBalance.of(order, facts.ledger, apart_from=[row])
    if order.currency != row.currency or row.amount > totals.balance:
        left = format_money(totals.balance, order.currency)
        raise VerdictRefused(f"only {left} is left to refund on {order.order_id}")
    warnings = _about_order(totals, row)
    if OrderBalance.of(order, facts.ledger).refunded_elsewhere_since(row):
        warnings.append(f"Billing has made another refund on {order.order_id} since this one was offered.")
    # A quote has had no verdict yet, so this one grants it.
    granted, covered_by = (None, row.approval_id) if row.approval_id else (row.amount, record.approval_id)
    row = row.to("requested", now, approval_id=covered_by, refunded_before=totals.recorded)
    return Effect(records.refund_requested(row, renderer.policy), row, order, granted, warnings)


def _about_order(totals: OrderBalance, row: LedgerRow) -> list[str]:
    return [note] if (note := totals.needs_person(row.amount)) else []


def _reject(record: ApprovalRecord, row: LedgerRow | None, now: datetime) -> Effect:
    if record.kind != "refund":
        return Effect([Template("request_rejected")])
    if row and row.state == "withdrawn":
        return Effect([Template("refund_withdrawn")], row)
    return Effect(
        [Template("refund_rejected")], row and row.to("rejected", now, approval_id=record.approval_id)
    )


def _grant(
    record: ApprovalRecord, facts: RecordFacts, verdict: Verdict, renderer: ReplyRenderer, now: datetime
) -> Effect:
    order = _order(record, facts, verdict)
    own = own_row(record, facts.ledger)
    if (
        record.kind == "refund"
        and own
        and own.state == "awaiting_approval"
        and own.order_id != order.order_id
    ):
        raise VerdictRefused(f"this record is about {own.order_id}, not {order.order_id}")
    earlier = next(iter(replaced_by_grant(record, facts.ledger, facts.offers, order.order_id)), None)
    totals = OrderBalance.of(order, facts.ledger, apart_from=[earlier] if earlier else [])
    same_order = record.order_id in (None, order.order_id)
    asked = record.asked if same_order and record.currency == order.currency else None
    amount = _amount(verdict, asked, totals)
    row = earlier or LedgerRow(
        order_id=order.order_id,
        customer_email=record.customer_email,
        thread_id=record.thread_id,
        ticket_id=record.ticket_id,
        state="approved",
        currency=order.currency,
        amount=amount,
        asked=asked or amount,
        created_at=now,
    )
    rules = renderer.policy.rules
    # A confirmation covers the amount that was confirmed, and no other.
    confirmed = row.confirmed and amount == row.amount
    items = row.items if amount == row.amount else {}
    row = row.to(
        "requested" if confirmed else "approved",
        now,
        amount=amount,
        items=items,
        shipping=min(row.shipping, amount),
        confirmed=confirmed,
        approval_id=record.approval_id,
        refunded_before=totals.recorded,
        expires_at=None if confirmed else now + timedelta(days=rules.quote_days),
        **points_effect(order, amount, totals.taken, items, rules, record.created_at),
    )
    warnings = _about_order(totals, row)
    if earlier and earlier.state in OFFERED and earlier.amount != amount:
        warnings.append(
            f"{row.money} replaces the {earlier.money} offered as {earlier.refund_id}. "
            "To add to that, enter the total."
        )
    if confirmed:
        return Effect(records.refund_requested(row, renderer.policy), row, order, amount, warnings)
    grant = records.about_refund("grant_partial" if asked and amount < asked else "grant", row)
    parts = [grant, *records.call_to_confirm(totals, row, renderer.policy)]
    return Effect(parts, row, order, amount, warnings)


def _order(record: ApprovalRecord, facts: RecordFacts, verdict: Verdict) -> Order:
    wanted = verdict.order_id or record.order_id
    for order in facts.orders:
        if order.order_id == wanted:
            return order
    if facts.orders_down:
        raise VerdictRefused(
            f"the order system is not answering ({facts.orders_down}), so nothing can be granted"
        )
    theirs = ", ".join(order.order_id for order in facts.orders[-10:])
    advice = (
        f"name one of theirs ({theirs})" if theirs else "they have none, so reject it with your own reply"
    )
    raise VerdictRefused(f"a grant needs one of the sender's orders: {advice}")


def _amount(verdict: Verdict, asked: int | None, totals: OrderBalance) -> int:
    order = totals.order
    if not totals.balance:
        raise VerdictRefused(f"nothing is left to refund on {order.order_id}")
    if verdict.amount is None:
        if not asked:
            raise VerdictRefused(f"the customer named no amount in {order.currency}, so give one")
        return min(asked, totals.balance)
    if not verdict.amount.is_finite() or verdict.amount <= 0:
        raise VerdictRefused("the amount must be more than zero")
    if verdict.amount > from_minor(totals.balance, order.currency):
        left = format_money(totals.balance, order.currency)
        raise VerdictRefused(f"only {left} is left to refund on {order.order_id}")
    try:
        return to_minor(verdict.amount, order.currency)
    except ValueError as error:
        raise VerdictRefused(str(error)) from None
