"""What is particular to a refund when its customer answers: its order, items and ledger row."""

from collections.abc import Sequence

from infra.actions.model import Action
from infra.contracts.money import from_minor
from infra.store.ledger import OPEN, LedgerRow
from worker.actions.holds import Hold
from worker.gate.findings import Findings, Say, Stake, Withdrawal
from worker.gate.input import GateInput
from worker.refunds.shares import order_lines
from worker.replies import records
from worker.replies.parts import Offer, Template


def taken_back(given: GateInput) -> list[LedgerRow]:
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


def withdraw(rows: list[LedgerRow]) -> Findings:
    if rows and (row := rows[0]).state == "requested":
        yield Stake(row.order_id, row.currency, None, row)
        yield Hold("handover", "needs_person", "The customer takes back a refund that is with billing.")
        return
    yield Withdrawal(rows)
    note = "The customer has withdrawn their refund request."
    yield Say("refund_withdrawn", [Template("refund_withdrawn")], if_unsaid=note)


def agrees(given: GateInput, row: LedgerRow) -> bool:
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
    count = sum(units.values())
    if (facts.refers_to == "two" and 2 not in (count, len(units))) or (
        facts.refers_to == "several" and count < 2
    ):
        return False
    keeps_some = any(line.key in units for line, item in named if item.role == "kept")
    return not keeps_some and returned in ({}, units)


def postpone(row: LedgerRow) -> Say:
    wait = Offer(row.action(), (), Template("refund_postponed", {"expires": row.expires_at}))
    return Say("refund_postponed", [wait], asks=True, refund=row)


def ask_which(given: GateInput, actions: Sequence[Action]) -> Findings:
    rows = [(action, row) for action in actions if (row := given.row_of(action))]
    options = tuple(records.about_refund("offer_option", row) for _, row in rows)
    question = Template("which_offer", {"options": options})
    for action, row in rows:
        yield Say("offer_unclear", [Offer(action, (question,))], asks=True, refund=row)
