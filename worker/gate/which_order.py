"""Which order a request means when it names none. That only one could be refunded never settles it."""

from collections.abc import Sequence

from infra.contracts import Order
from infra.reasons import ReplyReason
from worker.actions.holds import Hold
from worker.gate.findings import Say
from worker.gate.input import GateInput
from worker.refunds.history import is_one_subscription
from worker.refunds.subscriptions import invoice_refund
from worker.replies import records
from worker.replies.parts import Template
from worker.understanding.context import WaitingFor
from worker.understanding.facts import RefundRequest

_ORDERS_LISTED = 5


def possible_orders(given: GateInput, request: RefundRequest) -> list[Order]:
    """Those to ask about. A free trial or a failed attempt to pay is none of them."""
    if request.unknown_orders:
        return []
    orders = given.stored.orders
    with_item = given.orders({item.order_id for item in request.items}) if request.scope == "items" else []
    charged = [order for order in orders if order.total or order.status == "pending"]
    return with_item or charged or orders


def plainly_meant(given: GateInput, request: RefundRequest) -> Order | None:
    """The thread's own, the only one, or the latest of a series whose others are all past refunding."""
    possible = possible_orders(given, request)
    if not possible:
        return None
    in_thread = given.orders({row.order_id for row in given.thread_rows if request.scope != "items"})
    *older, latest = sorted(in_thread or possible, key=lambda order: order.placed_at)
    if latest.order_id in request.ruled_out or (in_thread and older):
        return None
    were_parcels = all(order.ships and order.status in ("shipped", "delivered") for order in older)
    is_series = were_parcels or is_one_subscription([*older, latest])
    is_past = all(o.placed_at.date() < latest.placed_at.date() and not is_refundable(given, o) for o in older)
    return latest if is_series and is_past else None


def is_refundable(given: GateInput, order: Order) -> bool:
    balance, rules = given.balance(order), given.policy.rules
    due = invoice_refund(balance, rules, given.asked_at)
    return not balance.obstacle(rules, given.asked_at) and (due is None or bool(due.amount or due.earlier))


def ask_which_order(
    given: GateInput, candidates: Sequence[Order], named_unknown: bool, waiting_for: WaitingFor
) -> Say | Hold:
    if given.stored.more_orders and (named_unknown or not candidates):
        return Hold(
            "handover", "needs_person", "Only some of the sender's orders were read. Look in billing."
        )
    if candidates and not named_unknown and given.stored.security_pending:
        note = "We would list their orders to ask which, and their address has a security record pending."
        return Hold("handover", "security_pending", note)
    if candidates and not named_unknown:
        recent = sorted(candidates, key=lambda order: order.placed_at, reverse=True)
        # A year's monthly invoices must not push the yearly one off the list.
        likely = sorted(recent, key=lambda o: waiting_for == "refund" and not is_refundable(given, o))
        question = records.which_order([order for order in recent if order in likely[:_ORDERS_LISTED]])
        return Say("order_unclear", [question], asks=True, waiting_for=waiting_for)
    # Someone else's order gets the same words as one that does not exist.
    reason: ReplyReason = "order_not_found" if named_unknown else "order_needed"
    parts = (Template(reason), given.policy.clause("missing-data"))
    return Say(reason, parts, asks=True, waiting_for=waiting_for)
