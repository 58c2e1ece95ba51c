"""A request for money back: calculation, eligibility, then approval or a quote."""

from datetime import timedelta

from infra.contracts import Order
from infra.contracts.money import format_money, from_minor
from infra.store.ledger import OFFERED, LedgerRow
from worker.context import Request
from worker.gate.case import Case
from worker.gate.conditions import check_history, check_proof, needs_proof
from worker.gate.limits import check_limits
from worker.gate.offers import in_review, live_offers
from worker.gate.questions import ask_which_order, tell_status
from worker.gate.ruling import Ruling, Stake
from worker.refunds.claim import Claim, read_claim, stated_sums
from worker.refunds.earlier import adds, corrects, covers, paid_already, same_request, swaps
from worker.refunds.shares import points_effect
from worker.refunds.totals import Obstacle, OrderBalance, Sum
from worker.replies.quoting import ask_for_details, quote

_OBSTACLES = {
    "not_paid": "The order has not been paid.",
    "nothing_left": "Earlier refunds or requests already cover this.",
    "too_late": "The order is outside the refund window.",
}


def rule_on_request(case: Case, ruling: Ruling, request: Request) -> None:
    earlier = case.situation.context.request
    if earlier and swaps(case.screen.found.text) and set(request.order_ids) - set(earlier.order_ids):
        # "I meant ORD-13" changes the order, and leaves the sum as it was.
        kept = () if request.whole or request.partial else earlier.amounts
        request = request.model_copy(update={"amounts": request.amounts or kept})
    ruling.intent = "refund"
    ruling.context.request = request.remembered()
    named = case.orders(request.order_ids)
    if len(named) + request.unknown_orders > 1 and named:
        _several_orders(case, ruling, request, named)
        return
    candidates = named or ([] if request.unknown_orders else _refundable(case))
    if len(candidates) == 1:
        ruling.context.request = request.remembered().model_copy(
            update={"order_ids": (candidates[0].order_id,)}
        )
        _one_order(case, ruling, request, candidates[0])
        return
    check_stated_amount(case, ruling, request, candidates)
    ask_which_order(case, ruling, candidates, bool(request.unknown_orders))
    ruling.context.waiting_for = "refund"


def check_stated_amount(case: Case, ruling: Ruling, request: Request, candidates: list[Order]) -> None:
    """With no order to go by, the figures alone can still need approval."""
    currencies = {order.currency for order in candidates}
    currency = currencies.pop() if len(currencies) == 1 else case.policy.rules.default_currency
    if stake := stated_sums(request.amounts, currency, repeats_count=request.unknown_orders > 1):
        ruling.transcript.step(
            "refund_rule_calc", order_id=None, at_stake=[format_money(n, c) for c, n in stake]
        )
        ruling.stake = Stake(None, *stake[0])
        check_limits(case, ruling, stake, [])


def _refundable(case: Case) -> list[Order]:
    orders, ledger = case.situation.orders, case.situation.ledger
    eligible = [
        o for o in orders if not OrderBalance.of(o, ledger).obstacle(case.policy.rules, case.asked_at)
    ]
    return eligible or orders


def _several_orders(case: Case, ruling: Ruling, request: Request, orders: list[Order]) -> None:
    accounts = [OrderBalance.of(order, case.situation.ledger) for order in orders]
    stake = stated_sums(request.amounts, orders[0].currency, repeats_count=True)
    # Unless every order has its own figure, any of them may be meant in full.
    if len(request.amounts) < len(orders) + request.unknown_orders:
        balances: list[Sum] = [(account.order.currency, account.balance) for account in accounts]
        stake = stake if sum(n for _, n in stake) > sum(n for _, n in balances) else balances
    order_ids = [order.order_id for order in orders]
    ruling.transcript.step(
        "refund_rule_calc", order_ids=order_ids, at_stake=[format_money(n, c) for c, n in stake]
    )
    ruling.cite(*orders)
    check_limits(case, ruling, stake, [(account.order.currency, account.taken) for account in accounts])
    ruling.hold("handover", "several_orders", "The refund concerns several orders.")
    ruling.context.waiting_for = "refund"


def _one_order(case: Case, ruling: Ruling, request: Request, order: Order) -> None:
    ledger, rules, currency = case.situation.ledger, case.policy.rules, order.currency
    claim = read_claim(request, OrderBalance.of(order, ledger))
    same = same_request(_words(case), claim, OrderBalance.of(order, ledger))
    replaced = [row for row in _replaced_rows(case, claim, order) if row is not same]
    decided = [*replaced, *([same] if same else [])]
    account = OrderBalance.of(order, ledger, apart_from=decided)
    stake = min(claim.stake, account.balance) if claim.everything else claim.stake
    amount = min(claim.asked, account.balance)
    ruling.cite(order)
    # With no figure on the record, a plain approval of "refund half" cannot grant the whole.
    asked = None if claim.unclear and request.partial else amount if claim.everything else claim.asked
    ruling.stake = Stake(order.order_id, currency, asked or None)
    ruling.transcript.step(
        "refund_rule_calc",
        order_id=order.order_id,
        currency=currency,
        amount=None if claim.unclear else str(from_minor(amount, currency)),
        at_stake=str(from_minor(stake, currency)),
        refunded_or_open=str(from_minor(account.taken, currency)),
        items=claim.items,
        unclear=claim.unclear,
    )
    obstacle = account.obstacle(rules, case.asked_at)
    all_gone = bool(claim.items) and not any(account.units_left[key] for key in claim.items)
    if not obstacle and (not account.balance or all_gone):
        obstacle = "nothing_left"
    ruling.transcript.step(
        "refund_eligibility_check", order_id=order.order_id, eligible=not obstacle, obstacle=obstacle
    )

    if same and same.state in ("approved", "requested"):
        _already_decided(case, ruling, claim, same)
        return
    check_limits(case, ruling, [(currency, stake), *claim.foreign], [(currency, account.taken)], decided)
    check_history(case, ruling, account, stake, same)
    check_proof(case, ruling, account)
    row = _row(case, account, claim, amount, same)

    if ruling.holds_for("refund"):
        _await_approval(case, ruling, row, replaced)
        if claim.unclear:
            ruling.note(f"The {claim.unclear} is unclear, so the largest reading is shown.")
        if obstacle:
            ruling.hold("refund", "refund_not_eligible", _OBSTACLES[obstacle])
            ruling.cite(case.policy.clause("window"))
    elif obstacle:
        _turn_down(case, ruling, account, obstacle)
    elif paid := paid_already(_words(case), claim, account, case.situation.now - timedelta(rules.quote_days)):
        tell_status(case, ruling, [paid])
    elif any(units > account.units_left[key] for key, units in claim.items.items()):
        ask_for_details(case, ruling, account, "item")
    elif claim.unclear or needs_proof(case, account):
        ask_for_details(case, ruling, account, claim.unclear or "proof")
    else:
        ruling.replaced = replaced
        quote(case, ruling, order, row, capped=amount < claim.asked and not claim.everything)


def _words(case: Case) -> str:
    """The message, after the one that it completes: "refund another seat", then "just 1"."""
    context = case.situation.context
    earlier = context.request.text if context.request and context.waiting_for == "refund" else ""
    return f"{earlier}\n{case.screen.found.text}"


def _replaced_rows(case: Case, claim: Claim, order: Order) -> list[LedgerRow]:
    """This thread's rows that the message takes the place of. Any other still counts as open."""
    found, ledger = case.screen.found, case.situation.ledger
    # A figure or an item that is only mentioned ("we paid $12 for postage") replaces nothing.
    in_words = not found.amounts and (case.screen.meaning.wants_refund or found.whole)
    asks = in_words or any(amount.asked for amount in found.amounts)
    asks_anew = asks and not adds(found.text)
    earlier = case.situation.context.request

    def gives_way(row: LedgerRow) -> bool:
        if row.order_id != order.order_id:
            return swaps(found.text) and earlier is not None and row.order_id in earlier.order_ids
        if corrects(found.text):
            return True
        overlaps = row.state == "quoted" and covers(claim, row, OrderBalance.of(order, ledger))
        return asks_anew and (overlaps or row.state == "awaiting_approval")

    return [row for row in (*live_offers(case), *in_review(case)) if gives_way(row)]


def _turn_down(case: Case, ruling: Ruling, account: OrderBalance, obstacle: Obstacle) -> None:
    order = account.order
    unfinished = [row for row in account.rows if row.state in (*OFFERED, "awaiting_approval")]
    if obstacle == "too_late" and order.status in ("shipped", "cancelled"):
        # The window runs from a delivery that never came.
        note = f"{order.order_id} is older than the refund window, but it is {order.status}, not delivered."
        ruling.hold("handover", "needs_person", note)
    elif obstacle == "nothing_left" and unfinished:
        tell_status(case, ruling, unfinished)
    else:
        explained = [] if obstacle == "not_paid" else [case.voice.clause("window")]
        ruling.answer("refund_not_eligible", case.voice.say(obstacle, order_id=order.order_id), *explained)
    ruling.cite(case.policy.clause("window"))


def _already_decided(case: Case, ruling: Ruling, claim: Claim, row: LedgerRow) -> None:
    if row.approval_id and claim.asked > row.amount:
        ruling.refund = row
        ruling.hold(
            "handover", "disputes_verdict", f"{row.money} was granted, and the customer still asks for more."
        )
    else:
        tell_status(case, ruling, [row])


def _row(case: Case, account: OrderBalance, claim: Claim, amount: int, same: LedgerRow | None) -> LedgerRow:
    order, ticket, now, rules = account.order, case.ticket, case.situation.now, case.policy.rules
    row = same or LedgerRow(
        order_id=order.order_id,
        customer_email=ticket.customer_email,
        thread_id=ticket.thread_id,
        ticket_id=ticket.id,
        state="quoted",
        currency=order.currency,
        amount=amount,
        asked=claim.asked,
        items=claim.items,
        created_at=now,
    )
    return row.but(
        amount=amount,
        confirmed=row.confirmed and amount == row.amount,
        refunded_before=account.recorded,
        expires_at=now + timedelta(days=rules.quote_days),
        **points_effect(order, amount, account.taken, row.items, rules, case.asked_at),
    )


def _await_approval(case: Case, ruling: Ruling, row: LedgerRow, replaced: list[LedgerRow]) -> None:
    first = next((other for other in in_review(case) if other.id != row.id and other not in replaced), None)
    # A record holds one refund, and the first one must not vanish.
    if first and first.order_id != row.order_id:
        ruling.hold("handover", "several_orders", f"The customer now also asks about {row.order_id}.")
    elif first:
        ruling.context.request = case.situation.context.request
        note = f"A later message may add to the {first.money} in review, or change it. Please read it."
        ruling.hold("refund", "refund_in_review", note)
    elif row.amount:
        ruling.refund = row.but(state="awaiting_approval", expires_at=None)
        ruling.replaced = replaced
