"""Questions that a record answers: where an order is, and where a refund is."""

from collections.abc import Sequence
from datetime import timedelta

from infra.contracts.money import to_minor
from infra.reasons import HoldReason
from infra.store.ledger import OFFERED, OPEN, LedgerRow
from worker.actions.holds import Hold
from worker.actions.unpaid_refund import unpaid_refund
from worker.gate.findings import About, Cite, Findings, Propose, Say
from worker.gate.input import GateInput
from worker.gate.which_order import ask_which_order
from worker.replies import records
from worker.replies.parts import Money
from worker.understanding.context import WaitingFor

# Whoever is owed money that did not arrive hears so at once, whatever else a person must answer.
_BESIDE_A_FAILURE: frozenset[HoldReason] = frozenset(
    {"refund_unpaid", "no_clause", "needs_person", "account_unclear", "bug_report", "angry_customer"}
)


def order_status(given: GateInput, in_trouble: bool) -> Findings:
    """`in_trouble` means that the status would only repeat what the customer disputes."""
    facts, orders = given.facts, given.stored.orders
    candidates = [order for order in orders if order.status == "shipped"] or orders
    meant = given.orders(facts.order_ids)
    if not meant and not facts.unknown_orders and len(candidates) == 1:
        meant = candidates
    asked_before = given.context.waiting_for == "delivery_trouble"
    if in_trouble and (meant or asked_before):
        yield Hold("handover", "needs_person", "The order's status does not settle this delivery problem.")
        yield Cite(meant)
        return
    for order in meant:
        if order.needs_person and not order.total:
            yield Hold("handover", "needs_person", order.needs_person)
        yield Say("order_status", records.order_status(order))
    if not meant or facts.unknown_orders:
        waiting_for: WaitingFor = "delivery_trouble" if in_trouble else "order_status"
        yield ask_which_order(given, candidates, bool(facts.unknown_orders), waiting_for)


def refund_status(given: GateInput) -> Findings:
    facts, stored = given.facts, given.stored
    yield About("refund")
    meant = given.orders(facts.order_ids)
    if not meant and not facts.unknown_orders:
        with_rows = {row.order_id for row in stored.ledger}
        with_refunds = [order for order in stored.orders if order.refunded or order.order_id in with_rows]
        meant = given.orders({row.order_id for row in given.thread_rows}) or with_refunds
    if not facts.order_ids and (len(meant) > 1 or facts.unknown_orders or not stored.orders):
        yield ask_which_order(given, meant, bool(facts.unknown_orders), "refund_status")
        return
    if not meant:
        yield Hold(
            "handover", "no_refund_on_record", "The customer asks about a refund, and none is on record."
        )
    for order in meant:
        yield Cite([order])
        rows = given.balance(order).rows
        if live := [row for row in rows if row.state in (*OPEN, "paid")]:
            yield from tell_status(given, live)
            if not any(row.failed_at for row in live):
                yield Say("refund_status", [given.policy.clause("refund-timing")])
        elif order.refunded:
            amount = Money(to_minor(order.refunded, order.currency), order.currency)
            recorded = records.about_order("status_on_order", order, amount=amount)
            yield Say("refund_status", [recorded, given.policy.clause("refund-timing")])
        elif rows:
            yield from tell_status(given, rows[-1:])
        else:
            yield Hold("handover", "no_refund_on_record", f"No refund is on record for {order.order_id}.")


def tell_status(given: GateInput, rows: Sequence[LedgerRow]) -> Findings:
    """For a row that waits for a yes, this is the offer again."""
    for row in rows:
        offered = row.state in OFFERED
        if offered and row.expires_at is None:
            row = row.but(expires_at=given.stored.now + timedelta(days=given.policy.rules.quote_days))
        order = given.order(row.order_id)
        yield Cite([row])
        if order and given.balance(order).has_lost(row):
            note = f"Billing no longer shows {row.billing_ids[0]}, so {row.refund_id} may have failed."
            yield Hold("handover", "needs_person", note)
            continue
        if row.elsewhere or row.failed_at:
            yield Propose(unpaid_refund(row, given.stored.now).but(thread_id=given.envelope.thread_id))
        if not row.elsewhere:
            parts = records.refund_status(row, given.policy, order)
            yield Say(
                "refund_status",
                parts,
                asks=offered,
                refund=row,
                despite=_BESIDE_A_FAILURE if row.failed_at else frozenset(),
            )
