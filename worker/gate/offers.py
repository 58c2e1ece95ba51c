"""The customer's answer to a quote or a grant."""

from infra.contracts import Order
from infra.contracts.money import from_minor
from infra.reasons import HoldReason
from infra.store.ledger import OPEN, LedgerRow
from worker.gate.findings import (
    Cite,
    Finding,
    Findings,
    Hold,
    Review,
    Say,
    Stake,
    Step,
    Withdrawal,
    holds_refund,
)
from worker.gate.input import GateInput
from worker.gate.limits import check_limits
from worker.gate.status import tell_status
from worker.gate.subscriptions import change_after
from worker.refunds.shares import order_lines
from worker.replies import records
from worker.replies.parts import Template

# "Yes, and make sure that I'm not charged again" is a yes, and a job for a person.
_BESIDE_A_YES: frozenset[HoldReason] = frozenset(
    {"needs_person", "no_clause", "bug_report", "account_unclear", "angry_customer", "subscription_change"}
)


def rule_on_stance(given: GateInput) -> Findings:
    """Finds nothing if the message is no answer to an offer."""
    stance, live = given.facts.stance, given.live_offers
    if stance == "withdraw" and (taken_back := _taken_back(given)):
        yield from _withdraw(taken_back)
    elif given.held and not given.stored.owned:
        yield from _answer_while_held(given)
    elif stance == "decline" and live:
        yield from _withdraw(live)
    elif stance == "postpone" and live:
        wait = Template("refund_postponed", {"expires": live[-1].expires_at})
        yield Say("refund_postponed", [wait], asks=True, refund=live[-1])
    elif stance == "confirm":
        yield from _take_yes(given)
    elif stance in ("withdraw", "decline") and given.context.waiting_for in ("refund", "proof"):
        yield from _withdraw([])


def _taken_back(given: GateInput) -> list[LedgerRow]:
    """This thread's refunds. Naming an order narrows that, and reaches its refunds in other threads."""
    facts, envelope = given.facts, given.envelope
    still_open = [row for row in given.stored.ledger if row.state in OPEN]
    here = (*given.offered_rows, *given.rows_in_review)
    rows = [row for row in still_open if row in here or row.thread_id == envelope.thread_id]
    if facts.order_ids or facts.unknown_orders:
        own = [
            r for r in still_open if r.customer_email == envelope.customer_email and envelope.sender_verified
        ]
        rows = [row for row in rows if row.order_id in facts.order_ids] or [
            row for row in own if row.order_id in facts.order_ids
        ]
    return [row for row in rows if row.state != "requested"] or rows


def _withdraw(rows: list[LedgerRow]) -> Findings:
    if rows and (row := rows[0]).state == "requested":
        yield Stake(row.order_id, row.currency, None, row)
        yield Hold("handover", "needs_person", "The customer takes back a refund that is with billing.")
        return
    yield Withdrawal(rows)
    note = "The customer has withdrawn their refund request."
    yield Say("refund_withdrawn", [Template("refund_withdrawn")], if_unsaid=note)


def _answer_while_held(given: GateInput) -> Findings:
    stance, waiting = given.facts.stance, given.rows_in_review
    if stance in ("decline", "postpone") and waiting and waiting[0].confirmed:
        # Otherwise the verdict would send it straight to billing.
        yield Review(waiting[0].but(confirmed=False))
        yield Hold("refund", "refund_in_review", "The customer has taken their confirmation back.")
    elif stance == "confirm" and (waiting or given.offered_rows):
        # A yes moves no money while a person has the thread. It may come from whoever took the account over.
        yield Step("confirmation_held", {})
        yield from (_for_a_person(row, "while a person has the thread") for row in given.live_offers)


def _take_yes(given: GateInput) -> Findings:
    meant = [row for row in given.live_offers if _agrees(given, row)]
    last_said = [row for row in meant if row.id in (given.context.last_offers or ())]
    settled = [
        row
        for row in given.thread_rows
        if row.state in ("requested", "paid", "rejected") and _agrees(given, row)
    ]
    if meant and given.facts.yes_in_doubt:
        yield _for_a_person(meant[0], "but the model doubts that they meant it")
    elif last_said and given.stored.last_reply == "undelivered":
        yield _for_a_person(last_said[0], "but our offer has not reached them as we wrote it")
    elif last_said and not given.held:
        yield from _confirm(given, meant)
    elif meant and (given.held or given.stored.last_reply == "reviewer_asked"):
        yield _for_a_person(meant[0], "or to something else that a reviewer wrote")
    elif meant:
        yield from tell_status(given, meant)
    elif settled:
        yield from tell_status(given, settled[-1:])
    elif given.facts.refund is None:
        yield from tell_status(given, given.live_offers)


def _for_a_person(row: LedgerRow, circumstance: str) -> Hold:
    note = f"The customer said yes to {row.money} on {row.order_id}, {circumstance}. It is not requested."
    return Hold("handover", "yes_unclear", note)


def _agrees(given: GateInput, row: LedgerRow) -> bool:
    """Whether every order, figure and item that the message names is the offer's own."""
    facts, offered = given.facts, (from_minor(row.amount, row.currency),)
    if facts.unknown_orders or not set(facts.order_ids) <= {row.order_id}:
        return False
    if any(
        f.readings != offered or (f.currencies and row.currency not in f.currencies) for f in facts.figures
    ):
        return False
    order = given.order(row.order_id)
    lines = order_lines(order) if order else []
    named = [(lines[item.line], item) for item in facts.items if lines and item.order_id == row.order_id]
    units = row.items or {line.key: line.item.quantity for line in lines}
    returned = {
        line.key: item.count or units.get(line.key) for line, item in named if item.role == "returned"
    }
    keeps_some = any(line.key in units for line, item in named if item.role == "kept")
    return not keeps_some and returned in ({}, units)


def _confirm(given: GateInput, rows: list[LedgerRow]) -> Findings:
    row, order, now = rows[0], given.order(rows[0].order_id), given.stored.now
    # Offers of one sum on one order cannot be told apart, so naming the sum takes them in turn.
    alike = given.facts.figures and len({(other.order_id, other.amount) for other in rows}) == 1
    if len(rows) > 1 and not alike:
        options = tuple(records.about_refund("offer_option", row) for row in rows)
        question = [Template("which_offer", {"options": options})]
        yield from (Say("offer_unclear", question, asks=True, refund=row) for row in rows)
        return
    yield Stake(row.order_id, row.currency, row.amount, row)
    verified = given.envelope.sender_verified
    yield Step("user_confirmation", {"refund_id": row.refund_id, "sender_verified": verified})
    if order is None or _has_changed(given, order, row):
        note = f"{row.order_id} has changed since {row.money} was offered. Please check what is still owed."
        yield Hold("handover", "balance_changed", note)
        return
    yield Cite([order])
    holds = list(_needs_review(given, order, row))
    yield from holds
    if holds_refund(holds) or "refund" in given.advice.escalations:
        yield Review(row.to("awaiting_approval", now, confirmed=True, asked=row.amount))
        yield from change_after(given, order, row)
        return
    row = row.to("requested", now, refunded_before=given.balance(order).recorded)
    note = f"The customer said yes to {row.money} on {row.order_id}. It is not requested."
    parts = records.refund_requested(row, given.policy)
    yield Say("refund_requested", parts, refund=row, despite=_BESIDE_A_YES, if_unsaid=note)
    yield from change_after(given, order, row)


def _has_changed(given: GateInput, order: Order, row: LedgerRow) -> bool:
    unconfirmed = [other for other in given.stored.ledger if other.state not in ("requested", "paid")]
    balance = given.balance(order, apart_from=unconfirmed)
    covered = order.currency == row.currency and row.amount <= balance.balance
    # A reviewer who made a grant has seen whatever else is odd about the order.
    is_odd = order.disputed or (row.state == "quoted" and balance.needs_person(row.amount))
    return bool(not covered or balance.refunded_elsewhere_since(row) or is_odd)


def _needs_review(given: GateInput, order: Order, row: LedgerRow) -> list[Finding]:
    found: list[Finding] = []
    if row.state == "quoted":
        # Later requests counted this one when they were made, so they do not count against it now.
        later = [other for other in given.stored.ledger if other.id >= row.id]
        taken = given.balance(order, apart_from=later).taken
        found += check_limits(given, [(row.currency, row.amount)], [(row.currency, taken)], later)
    if given.policy.rules.review_every_refund:
        note = "The customer confirmed, and the policy has every refund reviewed."
        found.append(Hold("refund", "review_every_refund", note))
    if not given.envelope.sender_verified:
        note = "The confirmation came from an address that could not be verified."
        found.append(Hold("refund", "sender_unverified", note))
    if given.stored.security_pending:
        note = "The confirmation came from an address that has a security record pending."
        found.append(Hold("refund", "security_pending", note))
    return found
