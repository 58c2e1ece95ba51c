"""A verdict as it was typed, on its way to a preview or to the record."""

from dataclasses import dataclass
from decimal import Decimal

from approvals.inputs import BadInput, exact_amount, optional_text, person_name
from approvals.reporting.audit import Via
from approvals.review.details import RecordDetails
from approvals.review.verdicts import OrderSystemDown, pending, resolve
from infra.conversations.parts import Article
from infra.review import Consequence, ReviewRules, Verdict
from infra.store import Store


@dataclass(frozen=True)
class TypedVerdict:
    approve: bool
    amount: str | Decimal | None = None
    order_id: str | None = None
    reply: str | None = None
    reason: str | None = None
    close: bool = False
    confirm: str | None = None
    keep_thread: bool | None = None
    send: bool = False
    inserted: tuple[Article, ...] = ()
    """The articles that the reviewer put into the reply."""
    without_offer: bool = False


def preview(store: Store, rules: ReviewRules, details: RecordDetails, typed: TypedVerdict) -> Consequence:
    verdict = _verdict(details, typed)
    if details.facts is None:
        raise OrderSystemDown(details.outage)
    with store.read() as connection:
        return rules.preview(connection, details.record, details.facts, verdict)


def submit(
    store: Store,
    rules: ReviewRules,
    details: RecordDetails,
    typed: TypedVerdict,
    *,
    reviewer: str,
    seen: str | None,
    via: Via,
) -> Consequence:
    reviewer, reason = person_name(reviewer), optional_text("reason", typed.reason)
    if not (typed.approve or typed.close or reason):
        raise BadInput("a rejection needs a reason, for the audit log")
    verdict, approval_id = _verdict(details, typed), details.record.approval_id
    return resolve(store, rules, approval_id, verdict, reviewer=reviewer, reason=reason, seen=seen, via=via)


def _verdict(details: RecordDetails, typed: TypedVerdict) -> Verdict:
    record = pending(details.record, details.record.approval_id)
    if details.outage:
        raise OrderSystemDown(details.outage)
    order_id = optional_text("order", typed.order_id)
    order = details.order(order_id)
    # Without an order the rules refuse any grant, so the currency only has to let the amount be read.
    currency = order.currency if order else record.currency or "USD"
    amount = None if typed.amount is None else exact_amount(typed.amount, currency)
    reply, confirm = optional_text("reply", typed.reply), optional_text("refund", typed.confirm)
    return Verdict(
        typed.approve,
        amount,
        order_id,
        reply,
        typed.close,
        confirm,
        typed.keep_thread,
        typed.send,
        typed.inserted,
        typed.without_offer,
    )
