"""What a verdict does to the ledger, and what it has to say to the customer."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from infra.contracts import Order
from infra.contracts.money import format_money, from_minor, to_minor
from infra.review import RecordFacts, Verdict, VerdictRefused
from infra.store.ledger import LedgerRow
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


def own_row(record: ApprovalRecord, ledger: list[LedgerRow]) -> LedgerRow | None:
    return next((row for row in ledger if row.id == record.refund_id), None)


def replaceable(record: ApprovalRecord, ledger: list[LedgerRow]) -> list[LedgerRow]:
    """The row that a grant on this record would rewrite, if there is one."""
    row = own_row(record, ledger)
    states = ("awaiting_approval",) if record.kind == "refund" else ("quoted", "approved")
    return [row] if row and row.state in states else []


def effect_of(
    record: ApprovalRecord, standing: RecordFacts, verdict: Verdict, renderer: ReplyRenderer, now: datetime
) -> Effect:
    row = own_row(record, standing.ledger)
    if verdict.amount is not None and (record.kind == "security" or not verdict.approve):
        raise VerdictRefused("only the approval of a refund or a handover can grant an amount")
    if record.kind == "refund" and row and row.state in ("approved", "requested", "paid"):
        # The same request was made in two threads, and the other one's verdict came first.
        if verdict.amount is not None:
            raise VerdictRefused(
                f"{row.approval_id} already granted {row.money}; close this record without an amount"
            )
        return Effect(records.refund_status(row, renderer.policy), row)
    if not verdict.approve:
        return _reject(record, row, now)
    if record.kind == "refund" or verdict.amount is not None:
        return _grant(record, standing, verdict, renderer, now)
    if not verdict.reply:
        raise VerdictRefused(f"settling a {record.kind} record takes your own reply to the customer")
    return Effect([])


def _reject(record: ApprovalRecord, row: LedgerRow | None, now: datetime) -> Effect:
    if record.kind != "refund":
        return Effect([Template("request_rejected")])
    if row and row.state == "withdrawn":
        return Effect([Template("refund_withdrawn")], row)
    return Effect(
        [Template("refund_rejected")], row and row.to("rejected", now, approval_id=record.approval_id)
    )


def _grant(
    record: ApprovalRecord, standing: RecordFacts, verdict: Verdict, renderer: ReplyRenderer, now: datetime
) -> Effect:
    order = _order(record, standing, verdict)
    earlier = next(iter(replaceable(record, standing.ledger)), None)
    if earlier and earlier.order_id != order.order_id:
        if record.kind == "refund":
            raise VerdictRefused(f"this record is about {earlier.order_id}, not {order.order_id}")
        earlier = None
    account = OrderBalance.of(order, standing.ledger, apart_from=[earlier] if earlier else [])
    same_order = record.order_id in (None, order.order_id)
    asked = record.asked if same_order and record.currency == order.currency else None
    amount = _amount(verdict, asked, account)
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
        confirmed=confirmed,
        approval_id=record.approval_id,
        refunded_before=account.recorded,
        expires_at=None if confirmed else now + timedelta(days=rules.quote_days),
        **points_effect(order, amount, account.taken, items, rules, record.created_at),
    )
    if confirmed:
        return Effect(records.refund_requested(row, renderer.policy), row, order, amount)
    grant = records.about_refund("grant_partial" if asked and amount < asked else "grant", row)
    return Effect([grant, *records.call_to_confirm(account, row, renderer.policy)], row, order, amount)


def _order(record: ApprovalRecord, standing: RecordFacts, verdict: Verdict) -> Order:
    wanted = verdict.order_id or record.order_id
    for order in standing.orders:
        if order.order_id == wanted:
            return order
    theirs = ", ".join(order.order_id for order in standing.orders[-10:])
    advice = (
        f"name one of theirs ({theirs})" if theirs else "they have none, so reject it with your own reply"
    )
    raise VerdictRefused(f"a grant needs one of the sender's orders: {advice}")


def _amount(verdict: Verdict, asked: int | None, account: OrderBalance) -> int:
    order = account.order
    if not account.balance:
        raise VerdictRefused(f"nothing is left to refund on {order.order_id}")
    if verdict.amount is None:
        if not asked:
            raise VerdictRefused(f"the customer named no amount in {order.currency}, so give one")
        return min(asked, account.balance)
    if not verdict.amount.is_finite() or verdict.amount <= 0:
        raise VerdictRefused("the amount must be more than zero")
    if verdict.amount > from_minor(account.balance, order.currency):
        left = format_money(account.balance, order.currency)
        raise VerdictRefused(f"only {left} is left to refund on {order.order_id}")
    try:
        return to_minor(verdict.amount, order.currency)
    except ValueError as error:
        raise VerdictRefused(str(error)) from None
