"""A verdict as it was typed, on its way to a preview or to the record."""

from dataclasses import dataclass
from decimal import Decimal

from approvals.inputs import BadInput, exact_amount, optional_text, person_name
from approvals.reporting.audit import Via
from approvals.review.dossier import Dossier
from approvals.review.verdicts import OrderSystemDown, pending, resolve
from infra.review import Consequence, ReviewRules, Verdict
from infra.store import Store


@dataclass(frozen=True)
class Draft:
    approve: bool
    amount: str | Decimal | None = None
    order_id: str | None = None
    reply: str | None = None
    reason: str | None = None
    close: bool = False
    confirm: str | None = None
    keep_thread: bool | None = None
    send: bool = False
    inserted: tuple[str, ...] = ()
    """The articles that the reviewer put into the reply."""


def preview(store: Store, desk: ReviewRules, dossier: Dossier, draft: Draft) -> Consequence:
    verdict = _verdict(dossier, draft)
    if dossier.standing is None:
        raise OrderSystemDown(dossier.outage)
    with store.read() as connection:
        return desk.preview(connection, dossier.record, dossier.standing, verdict)


def submit(
    store: Store,
    desk: ReviewRules,
    dossier: Dossier,
    draft: Draft,
    *,
    reviewer: str,
    seen: str | None,
    via: Via,
) -> Consequence:
    reviewer, reason = person_name(reviewer), optional_text("reason", draft.reason)
    if not (draft.approve or draft.close or reason):
        raise BadInput("a rejection needs a reason, for the audit log")
    verdict, approval_id = _verdict(dossier, draft), dossier.record.approval_id
    return resolve(store, desk, approval_id, verdict, reviewer=reviewer, reason=reason, seen=seen, via=via)


def _verdict(dossier: Dossier, draft: Draft) -> Verdict:
    record = pending(dossier.record, dossier.record.approval_id)
    if dossier.outage:
        raise OrderSystemDown(dossier.outage)
    order_id = optional_text("order", draft.order_id)
    order = dossier.order(order_id)
    # Without an order the rules refuse any grant, so the currency only has to let the amount be read.
    currency = order.currency if order else record.currency or "USD"
    amount = None if draft.amount is None else exact_amount(draft.amount, currency)
    reply, confirm = optional_text("reply", draft.reply), optional_text("refund", draft.confirm)
    return Verdict(
        draft.approve,
        amount,
        order_id,
        reply,
        draft.close,
        confirm,
        draft.keep_thread,
        draft.send,
        draft.inserted,
    )
