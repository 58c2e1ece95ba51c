"""What a verdict does to the ledger and to actions, and what it has to say to the customer."""

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from decimal import Decimal

from infra.actions.consent import Reviewer, with_consent
from infra.actions.model import Action
from infra.actions.procedures import PROCEDURE
from infra.contracts import Order
from infra.contracts.money import format_money, from_minor, to_minor
from infra.review import RecordFacts, VerdictRefused
from infra.store.ledger import OFFERED, LedgerRow
from infra.store.records import ApprovalRecord
from infra.verdicts import Approve, Close, RecordYes, Reject, Verdict
from worker.actions.kinds import KINDS
from worker.actions.refund import requested
from worker.actions.stored_facts import Records
from worker.refunds.history import among
from worker.refunds.shares import points_effect
from worker.refunds.totals import OrderBalance
from worker.replies import records
from worker.replies.parts import Part, Template


@dataclass(frozen=True)
class Effect:
    parts: list[Part]
    row: LedgerRow | None = None
    """As the verdict leaves it."""
    order: Order | None = None
    granted: int | None = None
    warnings: list[str] = field(default_factory=list)
    approved: LedgerRow | None = None
    """The row to which the reviewer consents, before its action runs."""

    @property
    def goes_to_billing(self) -> bool:
        return bool(self.approved and self.row and self.row.state == "requested")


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


def effect_of(record: ApprovalRecord, facts: RecordFacts, verdict: Verdict, known: Records) -> Effect:
    """Raises VerdictRefused."""
    row = own_row(record, facts.ledger)
    match verdict:
        case Close():
            return _close(record, row)
        case RecordYes():
            return _record_yes(record, facts, verdict.offer_id, known)
        case _ if record.kind == "refund" and row and row.state in ("approved", "requested", "paid"):
            return _granted_already(row, verdict, known)
        case Reject():
            return _reject(record, row, known.stored.now)
        case Approve():
            return _approve(record, facts, verdict, known)


def decided_by(record: ApprovalRecord, facts: RecordFacts, verdict: Verdict) -> list[Action]:
    """The record's actions that this verdict settles. One about an offer leaves the other tasks waiting."""
    own = [action for action in facts.actions if action.record_id == record.id]
    if isinstance(verdict, RecordYes):
        return [each for each in own if each.blocks != "nothing" and each.action_id != verdict.offer_id]
    if isinstance(verdict, Approve) and verdict.amount is not None:
        return [each for each in own if each.blocks != "nothing"]
    return own


def _granted_already(row: LedgerRow, verdict: Approve | Reject, known: Records) -> Effect:
    """The same request was made in two threads, and the other one's verdict came first."""
    if isinstance(verdict, Approve) and verdict.amount is not None:
        raise VerdictRefused(
            f"{row.approval_id} already granted {row.money}; close this record without an amount"
        )
    return Effect(records.refund_status(row, known.policy, known.order(row.order_id)), row)


def _approve(record: ApprovalRecord, facts: RecordFacts, verdict: Approve, known: Records) -> Effect:
    row = own_row(record, facts.ledger)
    if verdict.amount is not None and record.kind == "security":
        raise VerdictRefused("only the approval of a refund or a handover can grant an amount")
    withdrawn = record.kind == "refund" and row is not None and row.state == "withdrawn"
    if verdict.amount is not None or (record.kind == "refund" and not withdrawn):
        return _grant(record, facts, verdict, known)
    if withdrawn and not verdict.reply:
        raise VerdictRefused(
            "the customer has withdrawn this request, so reject or close it, or give an amount"
        )
    on_record = decided_by(record, facts, verdict)
    approved = _agreed(on_record, known)
    if not (verdict.reply or approved.parts):
        raise VerdictRefused(f"settling a {record.kind} record takes your own reply to the customer")
    unrecorded = facts.offers if "yes_unclear" in record.reasons else []
    warnings = [f"This does not record a yes to the {offer.money} offered." for offer in unrecorded]
    for action in on_record if verdict.reply else ():
        if action.kind == PROCEDURE:  # or a reviewer who only meant to write would set it off
            warnings.append(f"This also approves {action.action_id}: {action.note}")
    # "I have ended it" must not bury the refund that was offered with it.
    orders = {action.arguments.get("order_id") for action in on_record}
    for offer in facts.offers:
        if offer.is_offered and offer.order_id in orders:
            approved.parts.extend(records.refund_status(offer, known.policy, known.order(offer.order_id)))
    return replace(approved, warnings=[*approved.warnings, *warnings])


def _agreed(actions: list[Action], known: Records, heard_yes: bool = False) -> Effect:
    effect = Effect([])
    for action in actions:
        agreed = with_consent(action, Reviewer("", heard_yes), known.stored.now)
        effect.warnings.extend(_checked(action, known))
        effect.parts.extend(KINDS[action.kind].describe(agreed, known))
    return effect


def _checked(action: Action, known: Records) -> list[str]:
    """What the reviewer should know before they agree. Raises VerdictRefused."""
    checked = KINDS[action.kind].check(action, known)
    if checked.refusal:
        raise VerdictRefused(checked.refusal.note[0].lower() + checked.refusal.note[1:].removesuffix("."))
    # A refund hold only asks for a reviewer, and here is one.
    return [doubt.note for doubt in checked.doubts if doubt.kind != "refund"]


def _close(record: ApprovalRecord, row: LedgerRow | None) -> Effect:
    if record.kind == "refund" and row and row.state == "awaiting_approval":
        raise VerdictRefused(f"the customer is waiting to hear about {row.money}, so approve or reject it")
    return Effect([])


def _record_yes(record: ApprovalRecord, facts: RecordFacts, named: str, known: Records) -> Effect:
    row = next((row for row in facts.offers if row.refund_id == named), None)
    others = [action for action in facts.other_offers if action.action_id == named]
    if not (row or others):
        ids = [*(row.refund_id for row in facts.offers), *(each.action_id for each in facts.other_offers)]
        open_offers = ", ".join(ids) or "it has none"
        raise VerdictRefused(f"{named} is not an offer that this record can confirm ({open_offers})")
    if row is None:
        return _agreed(others, known, heard_yes=True)
    order = _order(facts, row.order_id)
    totals = OrderBalance.of(among(order, facts.orders), facts.ledger, apart_from=[row])
    warnings = list(dict.fromkeys([*_checked(row.action(), known), *_about_order(totals, row)]))
    # A quote has had no verdict yet, so this one grants it.
    granted, covered_by = (None, row.approval_id) if row.approval_id else (row.amount, record.approval_id)
    approved = row.to("approved", known.stored.now, approval_id=covered_by, expires_at=None)
    row = requested(approved, known)
    return Effect(records.refund_requested(row, known.policy), row, order, granted, warnings, approved)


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


def _grant(record: ApprovalRecord, facts: RecordFacts, verdict: Approve, known: Records) -> Effect:
    now, order = known.stored.now, _order(facts, verdict.order_id or record.order_id)
    own = own_row(record, facts.ledger)
    if (
        record.kind == "refund"
        and own
        and own.state == "awaiting_approval"
        and own.order_id != order.order_id
    ):
        raise VerdictRefused(f"this record is about {own.order_id}, not {order.order_id}")
    earlier = next(iter(replaced_by_grant(record, facts.ledger, facts.offers, order.order_id)), None)
    totals = OrderBalance.of(
        among(order, facts.orders), facts.ledger, apart_from=[earlier] if earlier else []
    )
    same_order = record.order_id in (None, order.order_id)
    asked = record.asked if same_order and record.currency == order.currency else None
    amount = _amount(None if verdict.amount is None else Decimal(verdict.amount), asked, totals)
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
    rules = known.policy.rules
    # A confirmation covers the amount that was confirmed, and no other.
    confirmed = row.confirmed and amount == row.amount
    items = row.items if amount == row.amount else {}
    row = row.to(
        "approved",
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
    if asked and amount > asked:
        warnings.append(f"{row.money} is more than the {format_money(asked, order.currency)} that was asked.")
    if earlier and earlier.state in OFFERED and earlier.amount != amount:
        warnings.append(
            f"{row.money} replaces the {earlier.money} offered as {earlier.refund_id}. "
            "To add to that, enter the total."
        )
    if confirmed:
        sent = requested(row, known)
        return Effect(records.refund_requested(sent, known.policy), sent, order, amount, warnings, row)
    grant = records.about_refund("grant_partial" if asked and amount < asked else "grant", row)
    return Effect([records.offer([grant], totals, row, known.policy)], row, order, amount, warnings, row)


def _order(facts: RecordFacts, wanted: str | None) -> Order:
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


def _amount(typed: Decimal | None, asked: int | None, totals: OrderBalance) -> int:
    order = totals.order
    if not totals.balance:
        raise VerdictRefused(f"nothing is left to refund on {order.order_id}")
    if typed is None:
        if not asked:
            raise VerdictRefused(
                f"the customer named no amount in {order.currency} that we are sure of, so give one"
            )
        return min(asked, totals.balance)
    if typed > from_minor(totals.balance, order.currency):
        left = format_money(totals.balance, order.currency)
        raise VerdictRefused(f"only {left} is left to refund on {order.order_id}")
    try:
        return to_minor(typed, order.currency)
    except ValueError as error:
        raise VerdictRefused(str(error)) from None
