"""The parts that tell a customer what a record says: an order, a refund, or a ticket that a person has."""

from collections.abc import Iterable, Sequence

from infra.contracts import ApprovalKind, Order
from infra.contracts.money import to_minor
from infra.store.ledger import OFFERED, LedgerRow
from worker.policy.model import Clause, Policy
from worker.policy.subscription_rules import rule_for
from worker.procedures.filling import Filled
from worker.refunds.shares import Line, order_lines
from worker.refunds.subscriptions import ended_by_procedure, ends_subscription, invoice_refund
from worker.refunds.totals import Obstacle, OrderBalance
from worker.replies.parts import Money, Offer, Part, Template


def holding(kinds: Iterable[ApprovalKind]) -> Template:
    return Template(f"holding_{min(kinds, key=('security', 'refund', 'handover').index)}")


def about_order(name: str, order: Order, **values: object) -> Template:
    return Template(name, {"order_id": order.order_id, **values}, (order,))


def about_refund(name: str, row: LedgerRow, **values: object) -> Template:
    known = {"order_id": row.order_id, "amount": Money(row.amount, row.currency), "refund_id": row.refund_id}
    return Template(name, known | values)


def order_status(order: Order) -> list[Part]:
    has_parcel = order.items or order.tracking or order.expected_at
    if (
        order.status == "paid"
        and order.plan
        and not (has_parcel or order.subscription or order.invoice_number)
    ):
        return [about_order("order_plan", order, plan=order.plan)]
    if not order.ships:
        state = order.status if order.status in ("pending", "cancelled") else "paid"
        return [about_order(f"invoice_{state}", order)]
    in_parts = order.partly_shipped and order.status in ("paid", "shipped")
    sent, unsent = ([item.name for item in order.items if item.shipped is flag] for flag in (True, False))
    parts: list[Part] = [
        about_order("order_partly_shipped", order, sent=sent, unsent=unsent)
        if in_parts
        else about_order(f"order_{order.status}", order)
    ]
    if order.status == "delivered" and order.delivered_at:
        parts.append(Template("order_delivered_on", {"date": order.delivered_at}, runs_on=True))
    if order.status != "cancelled" and order.tracking:
        parts.append(Template("order_tracking", {"tracking": order.tracking}, runs_on=True))
    if order.status in ("paid", "shipped") and order.expected_at:
        parts.append(Template("order_expected", {"date": order.expected_at}, runs_on=True))
    return parts


def refund_status(row: LedgerRow, policy: Policy, order: Order | None = None) -> list[Part]:
    if row.state in OFFERED:
        return [_offer(row, [about_refund("status_offered", row), *_what_it_is_for(order, row, policy)])]
    if row.failed_at:
        return [about_refund("status_failed", row)]
    if row.state in ("requested", "paid"):
        when = row.paid_at or row.requested_at
        return [about_refund(f"status_{row.state}", row, date=when), policy.clause("refund-timing")]
    return [
        about_refund("status_awaiting_approval" if row.state == "awaiting_approval" else "status_closed", row)
    ]


def refund_requested(row: LedgerRow, policy: Policy) -> list[Part]:
    return [about_refund("refund_requested", row), policy.clause("refund-timing")]


def quote(order: Order, row: LedgerRow, policy: Policy, *, capped: bool) -> list[Template | Clause]:
    if row.purpose == "double_charge":
        return [about_refund("quote_double_charge", row)]
    lines = [line for line in order_lines(order) if line.key in row.items]
    if capped or not lines:
        return [about_refund("quote_capped" if capped else "quote", row)]
    names = [_named(line, row.items[line.key]) for line in lines]
    list_price = Money(sum(line.list_price * row.items[line.key] for line in lines), order.currency)
    offer = about_refund("quote_items", row, items=names, list_price=list_price)
    return [offer, policy.clause("coupons")] if order.coupon else [offer]


def offer(
    opening: Sequence[Template | Clause], balance: OrderBalance, row: LedgerRow, policy: Policy
) -> Offer:
    """Adds how the sum came about, what will happen, and how to accept it. `balance` leaves the row out."""
    order = balance.order
    days = _days_used(balance, row, policy) if row.purpose == "unused_time" else []
    says = [opening[0], *days, *_what_it_is_for(order, row, policy), *opening[1:]]
    if not days and order.points and (order.points.spent or order.points.earned):
        points = row.model_dump(include={"points_returned", "points_revoked"})
        totals = {"points_spent": order.points.spent, "points_earned": order.points.earned}
        says += [policy.clause("points"), Template("quote_points", points | totals)]
    return _offer(row, says)


def call_to_confirm(row: LedgerRow) -> Template:
    return Template("confirm_request", {"expires": row.expires_at})


def _offer(row: LedgerRow, says: Sequence[Template | Clause]) -> Offer:
    return Offer(row.action(), tuple(says), call_to_confirm(row))


def _what_it_is_for(order: Order | None, row: LedgerRow, policy: Policy) -> list[Template]:
    """So that a customer sees it if we have taken the wrong invoice, or mean to end what they would keep."""
    if order is None or not (order.plan or order.subscription or order.invoice_number):
        return []
    invoice = {"order_id": order.order_id, "plan": order.plan, "date": order.placed_at}
    parts = [Template("offer_invoice_plan" if order.plan else "offer_invoice", invoice, runs_on=True)]
    if order.subscription and ends_subscription(order, row, policy.rules):
        seats = order.subscription.seats or 0
        parts.append(
            Template("offer_ends_seats" if seats > 1 else "offer_ends", {"seats": seats}, runs_on=True)
        )
    if (ending := ended_by_procedure(order, row, policy)) and ending.offer:
        parts.append(Template("procedure_words", {"words": Filled(ending.offer, {})}, runs_on=True))
    return parts


def refusal(order: Order, obstacle: Obstacle, policy: Policy) -> list[Part]:
    return [about_order(obstacle, order), *_why_not(order, obstacle, policy), Template("refused_reply")]


def _why_not(order: Order, obstacle: Obstacle, policy: Policy) -> list[Part]:
    rule, paid_for = rule_for(order, policy.rules.subscriptions), order.subscription
    if obstacle == "too_late" and not (rule or policy.rules).window_days:
        return [Template("refused_after_a_day", runs_on=True)]
    if not (rule and paid_for):
        return [] if obstacle == "not_paid" else [policy.clause("window")]
    if obstacle == "too_late":
        return [Template("invoice_window", {"days": rule.window_days}, runs_on=True)]
    if obstacle == "not_refundable":
        name = f"{paid_for.payment}_{paid_for.interval}" if rule.refund == "nothing" else "all_used"
        return [Template(f"refused_{name}", runs_on=True)]
    return []


def which_order(orders: Sequence[Order]) -> Template:
    if all(order.ships and not order.plan for order in orders):
        return Template("which_order", {"order_ids": [order.order_id for order in orders]}, tuple(orders))
    return Template("which_invoice", {"options": tuple(map(_invoice_option, orders))}, tuple(orders))


def _invoice_option(order: Order) -> Template:
    billed, paid_for = to_minor(order.total + order.outstanding, order.currency), order.subscription
    state: object = Money(billed, order.currency) if billed else "?"
    what: object = order.plan
    if paid_for:
        what = what or Template("account_unnamed_plan")
        if (paid_for.seats or 0) > 1:
            what = Template("account_seats", {"plan": what, "seats": paid_for.seats})
        if paid_for.interval != "other":
            what = Template(f"account_{paid_for.interval}", {"plan": what})
    if what:
        state = Template("account_line_for", {"state": state, "what": what})
    number = order.invoice_number or order.order_id
    return Template("account_line", {"number": number, "date": order.placed_at, "state": state})


def which_item(balance: OrderBalance, policy: Policy) -> list[Part]:
    order, taken = balance.order, balance.units_taken
    options = []
    for line in order_lines(order):
        if (left := line.item.quantity - taken[line.key]) > 0:
            share = Money(line.share(left, taken[line.key]), order.currency)
            list_price = Money(line.list_price * left, order.currency)
            values = {"item": _named(line, left), "share": share, "list_price": list_price}
            options.append(Template("item_option", values))
    return [
        about_order("which_item", order, options=tuple(options)),
        *([policy.clause("coupons")] if order.coupon else []),
        *([policy.clause("points")] if order.points else []),
    ]


def _days_used(balance: OrderBalance, row: LedgerRow, policy: Policy) -> list[Template]:
    due, paid_for = invoice_refund(balance, policy.rules, row.created_at), balance.order.subscription
    if not (due and paid_for and row.amount == due.unused - due.earlier):
        return []  # a reviewer granted another sum
    days = {"paid": Money(due.paid, row.currency), "days_used": due.days_used, "days": due.days}
    the_sum = Template(f"sum_{paid_for.interval}", days, runs_on=True)
    earlier = Template("sum_earlier", {"earlier": Money(due.earlier, row.currency)}, runs_on=True)
    return [the_sum, earlier] if due.earlier else [the_sum]


def _named(line: Line, units: int) -> str:
    return line.item.name if line.item.quantity == 1 else f"{units} × {line.item.name}"
