"""A request for money back: which order, how much, whether it is eligible, then approval or a quote."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from infra.contracts import Order
from infra.contracts.money import format_money, from_minor
from infra.store.ledger import LedgerRow
from worker.actions.holds import Hold
from worker.gate.earlier import check_second_refund, replaced_rows, same_request
from worker.gate.findings import (
    About,
    Cite,
    Findings,
    OpenRequest,
    Review,
    Say,
    Stake,
    Step,
    holds_refund,
)
from worker.gate.input import GateInput
from worker.gate.limits import check_limits, check_proof, check_verdicts, needs_proof
from worker.gate.refusals import OBSTACLES, obstacle_to, turn_down
from worker.gate.status import refund_status, tell_status
from worker.gate.subscriptions import (
    change_after,
    claim_on_invoice,
    double_charge,
    doubt_about_invoice,
    most_due,
    open_for_unused_time,
    within_invoice_rule,
)
from worker.gate.which_order import ask_which_order, plainly_meant, possible_orders
from worker.refunds.claim import Claim, claim_on, stated_sums
from worker.refunds.shares import points_effect
from worker.refunds.totals import Obstacle, OrderBalance, Sum
from worker.replies import records
from worker.replies.parts import Money
from worker.understanding.facts import Figure, RefundRequest


def rule_on_request(given: GateInput, request: RefundRequest) -> Findings:
    yield About("refund")
    yield OpenRequest(request)
    named = given.orders(set(request.order_ids) - set(request.ruled_out))
    if twice := double_charge(given, request):
        yield from rule_on_order(
            given, request, twice.second, Claim(twice.amount, twice.amount, "double_charge")
        )
    elif request.scope == "duplicate" and any(row.purpose == "double_charge" for row in given.stored.ledger):
        yield from refund_status(given)
    elif request.scope == "duplicate" and given.stored.orders and not request.unknown_orders:
        yield from check_stated_amount(given, request.figures, named or given.stored.orders)
        yield Hold(
            "handover",
            "needs_person",
            "The customer was charged twice, they say. Our records do not settle it.",
        )
        yield Cite(named)
    elif named and len(named) + request.unknown_orders > 1:
        yield from _several_orders(given, request, named)
    elif order := named[0] if named else plainly_meant(given, request):
        yield OpenRequest(request.model_copy(update={"order_ids": (order.order_id,)}))
        yield from rule_on_order(given, request, order)
    else:
        candidates = possible_orders(given, request)
        yield from check_stated_amount(given, request.figures, candidates)
        yield ask_which_order(given, candidates, bool(request.unknown_orders), "refund")


def check_stated_amount(given: GateInput, figures: Sequence[Figure], candidates: Sequence[Order]) -> Findings:
    """With no order to go by, the figures alone can still need approval."""
    currencies = {order.currency for order in candidates}
    currency = currencies.pop() if len(currencies) == 1 else given.policy.rules.default_currency
    if stake := stated_sums(figures, currency):
        yield Step("refund_rule_calc", {"order_id": None, "at_stake": [format_money(n, c) for c, n in stake]})
        yield Stake(None, *stake[0])
        yield from check_limits(given, stake, [])


def _several_orders(given: GateInput, request: RefundRequest, orders: list[Order]) -> Findings:
    balances = [given.balance(order) for order in orders]
    stake = stated_sums(request.figures, orders[0].currency)
    # Unless every order has its own figure, any of them may be meant in full.
    if sum(figure.role == "asked" for figure in request.figures) < len(orders) + request.unknown_orders:
        in_full: list[Sum] = [(balance.order.currency, balance.balance) for balance in balances]
        stake = max(stake, in_full, key=lambda sums: sum(amount for _, amount in sums))
    at_stake = [format_money(amount, currency) for currency, amount in stake]
    yield Step("refund_rule_calc", {"order_ids": [order.order_id for order in orders], "at_stake": at_stake})
    yield Cite(orders)
    yield from check_limits(given, stake, [(balance.order.currency, balance.taken) for balance in balances])
    yield Hold("handover", "several_orders", "The refund concerns several orders.")


def _claim(given: GateInput, request: RefundRequest, order: Order) -> Claim:
    # An offer that is asked for again is not money gone, or asking again would get less.
    again = [*given.live_offers, *given.rows_in_review, *open_for_unused_time(given, order)]
    balance = given.balance(order, apart_from=again)
    claim = claim_on_invoice(given, request, balance)
    wanted = given.facts.wanted_back
    if wanted is None or wanted == request:
        return claim
    # The largest stake that the floor or the reader sees decides approval.
    seen = within_invoice_rule(
        given, wanted, claim_on(wanted.model_copy(update={"sure": True}), balance), balance
    )
    return replace(claim, stake=max(claim.stake, seen.stake), foreign=claim.foreign or seen.foreign)


def rule_on_order(
    given: GateInput, request: RefundRequest, order: Order, known: Claim | None = None
) -> Findings:
    claim, currency = known or _claim(given, request, order), order.currency
    same = same_request(given, request, claim, order)
    replaced = [row for row in replaced_rows(given, request, claim, order) if row is not same]
    decided = [*replaced, *([same] if same else [])]
    balance = given.balance(order, apart_from=decided)
    stake, amount = claim.stake_within(balance), min(claim.asked, balance.balance)
    amount = min(amount, most_due(given, claim, balance))
    obstacle = obstacle_to(given, claim, balance)
    # With no figure on the record, a plain approval of "refund half" cannot grant the whole.
    asked = (None if claim.unclear else amount) if claim.everything else claim.asked
    yield Cite([order])
    yield Stake(order.order_id, currency, asked or None, same)
    yield from _steps(claim, balance, stake, amount, obstacle)

    if same and same.state in ("approved", "requested"):
        yield from _already_decided(given, claim, same)
        return
    second = [] if same else list(check_second_refund(given, request, claim, order))
    if any(isinstance(finding, Say) for finding in second):
        yield from second
        return
    checks = [
        *check_limits(given, [(currency, stake), *claim.foreign], [(currency, balance.taken)], decided),
        *check_verdicts(given, balance, stake),
        *check_proof(given, balance),
    ]
    in_review = (same and same.state == "awaiting_approval") or any(
        p.kind == "refund" for p in given.stored.pending
    )
    if in_review and not holds_refund(checks):
        checks.append(
            Hold("refund", "refund_in_review", "A refund request from this customer is already in review.")
        )
    if doubt := balance.needs_person(claim.asked) or doubt_about_invoice(given, claim, order):
        second.append(Hold("handover", "charge_disputed" if order.disputed else "needs_person", doubt))
    yield from (*checks, *second)
    row = _row(given, balance, claim, amount, same)

    if holds_refund(checks) or "refund" in given.choices.escalations:
        yield from _put_in_review(given, claim, row, replaced, obstacle)
    elif second:
        return
    elif obstacle:
        yield from turn_down(given, request, balance, obstacle)
    elif claim.unclear == "item" or any(n > balance.units_left[key] for key, n in claim.items.items()):
        yield Say("item_unclear", records.which_item(balance, given.policy), asks=True, waiting_for="refund")
    elif claim.unclear:
        question = records.about_order("which_amount", order, balance=Money(balance.balance, currency))
        yield Say("amount_unclear", [question], asks=True, waiting_for="refund")
    elif needs_proof(given, balance):
        parts = (records.about_order("proof_needed", order), given.policy.clause("proof"))
        yield Say("proof_needed", parts, asks=True, waiting_for="proof")
    else:
        yield from _quote(given, balance, row, replaced, capped=amount < claim.asked and not claim.everything)


def _steps(
    claim: Claim, balance: OrderBalance, stake: int, amount: int, obstacle: Obstacle | None
) -> Findings:
    order = balance.order
    sums = {"amount": amount, "at_stake": stake, "refunded_or_open": balance.taken}
    shown: dict[str, object] = {name: str(from_minor(minor, order.currency)) for name, minor in sums.items()}
    shown |= {"items": claim.items, "unclear": claim.unclear, **({"amount": None} if claim.unclear else {})}
    yield Step("refund_rule_calc", {"order_id": order.order_id, "currency": order.currency, **shown})
    yield Step(
        "refund_eligibility_check",
        {"order_id": order.order_id, "eligible": not obstacle, "obstacle": obstacle},
    )


def _quote(
    given: GateInput, balance: OrderBalance, row: LedgerRow, replaced: list[LedgerRow], *, capped: bool
) -> Findings:
    order, policy = balance.order, given.policy
    parts = [records.offer(records.quote(order, row, policy, capped=capped), balance, row, policy)]
    note = f"The customer asks for {row.money} on {row.order_id}. It has not been offered to them."
    offer = Say("refund_quoted", parts, asks=True, refund=row, replaces=replaced, if_unsaid=note)
    yield replace(offer, despite=frozenset({"subscription_change"}))
    yield Cite([policy.clause("window"), *([policy.clause("points")] if order.points else [])])
    if "action" in given.facts.asks:
        # The wish to cancel must not wait for a yes that may never come.
        yield from change_after(given, order, row)


def _already_decided(given: GateInput, claim: Claim, row: LedgerRow) -> Findings:
    if row.approval_id and claim.asked > row.amount:
        yield Hold(
            "handover", "disputes_verdict", f"{row.money} was granted, and the customer still asks for more."
        )
    else:
        yield from tell_status(given, [row])


def _row(
    given: GateInput, balance: OrderBalance, claim: Claim, amount: int, same: LedgerRow | None
) -> LedgerRow:
    order, envelope, now, rules = balance.order, given.envelope, given.stored.now, given.policy.rules
    row = same or LedgerRow(
        order_id=order.order_id,
        customer_email=envelope.customer_email,
        thread_id=envelope.thread_id,
        ticket_id=envelope.ticket_id,
        state="quoted",
        currency=order.currency,
        amount=amount,
        asked=claim.asked,
        items={} if claim.unclear else claim.items,
        purpose=claim.purpose,
        # The days used are counted to this moment, also when a reviewer grants it later.
        created_at=given.asked_at if claim.purpose == "unused_time" else now,
    )
    return row.but(
        amount=amount,
        shipping=min(balance.shipping_left, amount) if claim.purpose in ("order", "shipping") else 0,
        confirmed=row.confirmed and amount == row.amount,
        refunded_before=balance.recorded,
        expires_at=now + timedelta(days=rules.quote_days),
        **points_effect(order, amount, balance.taken, row.items, rules, given.asked_at),
    )


def _put_in_review(
    given: GateInput, claim: Claim, row: LedgerRow, replaced: list[LedgerRow], obstacle: Obstacle | None
) -> Findings:
    first = next(
        (other for other in given.rows_in_review if other.id != row.id and other not in replaced), None
    )
    # A record holds one refund, and the first one must not vanish.
    if first and first.order_id != row.order_id:
        yield Hold("handover", "several_orders", f"The customer now also asks about {row.order_id}.")
    elif first:
        note = f"A later message may add to the {first.money} in review, or change it. Please read it."
        yield Hold("refund", "refund_in_review", note)
    elif row.amount:
        note = f"The {claim.unclear} is unclear, so the largest reading is shown."
        yield Review(row.to("awaiting_approval", given.stored.now), replaced, note if claim.unclear else None)
    if obstacle:
        yield Hold("refund", "refund_not_eligible", OBSTACLES[obstacle])
        yield Cite([given.policy.clause("window")])
