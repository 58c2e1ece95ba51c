"""The customer's answer to a quote or a grant."""

import re

from infra.contracts import Order
from infra.contracts.money import from_minor
from infra.store.ledger import OFFERED, OPEN, LedgerRow
from worker.gate.case import Case
from worker.gate.limits import check_limits
from worker.gate.questions import tell_status
from worker.gate.ruling import Ruling, Stake
from worker.refunds.totals import OrderBalance

_HALF_A_YES = re.compile(r"\b(?:ok|okay|sure|fine|great|good|perfect|alright)\b|好|行|可以", re.I)
_YES = re.compile(r"\b(?:yes|go ahead|proceed|confirm(?:ed)?|accept(?:ed)?)\b|确认|同意", re.I)


def live_offers(case: Case) -> list[LedgerRow]:
    return [row for row in _told(case) if row.state in OFFERED]


def in_review(case: Case) -> list[LedgerRow]:
    """The rows that wait for a verdict on this thread's records."""
    held = {pending.refund_id for pending in case.situation.pending}
    return [row for row in case.situation.ledger if row.id in held and row.state == "awaiting_approval"]


def remind_of_offer(case: Case, ruling: Ruling) -> bool:
    """An "OK, thanks" is no confirmation, but silence would let its writer think that it was."""
    live = live_offers(case)
    if not live or case.situation.pending or not _HALF_A_YES.search(case.screen.found.text):
        return False
    ruling.intent = "refund"
    tell_status(case, ruling, live)
    return True


def remind_beside_answer(case: Case, ruling: Ruling) -> None:
    """A "Yes, and how do I add seats?" confirms nothing, and an answer about seats alone would hide that."""
    about_other_things = ruling.paragraphs and not (ruling.refund or ruling.withdrawn)
    if about_other_things and _YES.search(case.screen.found.text):
        tell_status(case, ruling, live_offers(case))


def rule_on_stance(case: Case, ruling: Ruling) -> bool:
    """Returns whether the message was an answer to an offer, and is dealt with."""
    stance, told, live = case.screen.found.stance, _told(case), live_offers(case)
    here = [row for row in case.situation.ledger if row.thread_id == case.ticket.thread_id]

    if stance == "withdraw" and (taken_back := _taken_back(case)):
        _withdraw(case, ruling, taken_back)
    elif case.situation.pending:
        return _answer_while_held(case, ruling)
    elif stance == "decline" and live:
        _withdraw(case, ruling, live)
    elif stance == "postpone" and live:
        ruling.refund = live[-1]
        ruling.ask(
            "refund_postponed",
            case.voice.say("refund_postponed", expires=case.voice.date(live[-1].expires_at)),
        )
    elif stance == "confirm" and (meant := [row for row in live if _agrees(case, row)]):
        _confirm(case, ruling, meant)
    elif stance == "confirm" and (
        done := [r for r in told if r.state in ("requested", "paid") and _agrees(case, r)]
    ):
        tell_status(case, ruling, done[-1:])
    elif stance == "confirm" and here and here[-1].state == "rejected" and _agrees(case, here[-1]):
        # "OK" accepts a rejection. It is no new request.
        tell_status(case, ruling, here[-1:])
    elif stance in ("withdraw", "decline") and case.situation.context.waiting_for in ("refund", "proof"):
        _withdraw(case, ruling, [])
    else:
        return False
    ruling.intent = "refund"
    return True


def _told(case: Case) -> list[LedgerRow]:
    """The rows that were offered in this thread, at the amount that they still have."""
    offers = case.situation.context.offers
    return [row for row in case.situation.ledger if offers.get(row.id) == row.amount]


def _taken_back(case: Case) -> list[LedgerRow]:
    """This thread's refunds. Naming an order narrows that, and reaches its refunds in other threads."""
    found, ticket = case.screen.found, case.ticket
    ours = (*_told(case), *in_review(case))
    rows = [row for row in case.situation.ledger if row in ours and row.state in OPEN]
    if found.order_ids or found.other_order_ids:
        own = [
            r for r in case.situation.ledger if r.state in OPEN and r.customer_email == ticket.customer_email
        ]
        rows = [row for row in rows if row.order_id in found.order_ids] or [
            row for row in own if row.order_id in found.order_ids and ticket.sender_verified
        ]
    return [row for row in rows if row.state != "requested"] or rows


def _answer_while_held(case: Case, ruling: Ruling) -> bool:
    stance, waiting = case.screen.found.stance, in_review(case)
    if stance in ("decline", "postpone") and waiting and waiting[0].confirmed:
        # Otherwise the verdict would send it straight to billing.
        ruling.refund = waiting[0].but(confirmed=False)
        ruling.hold("refund", "refund_in_review", "The customer has taken their confirmation back.")
    elif stance == "confirm" and (waiting or _told(case)):
        # A yes moves no money while a person has the thread. It may come from whoever took the account over.
        for row in live_offers(case):
            ruling.note(f"The customer said yes to {row.money} on {row.order_id}. Ask them to confirm again.")
    else:
        return False
    ruling.intent = "refund"
    return True


def _agrees(case: Case, row: LedgerRow) -> bool:
    found = case.screen.found
    offered = (from_minor(row.amount, row.currency),)
    return (
        not found.other_order_ids
        and set(found.order_ids) <= {row.order_id}
        and all(
            a.readings == offered and (not a.currencies or row.currency in a.currencies)
            for a in found.amounts
        )
    )


def _withdraw(case: Case, ruling: Ruling, rows: list[LedgerRow]) -> None:
    if rows and rows[0].state == "requested":
        ruling.refund = rows[0]
        ruling.hold("handover", "needs_person", "The customer takes back a refund that is with billing.")
        return
    ruling.withdrawn = [row.but(state="withdrawn") for row in rows]
    ruling.context.request = None
    ruling.answer("refund_withdrawn", case.voice.say("refund_withdrawn"))


def _confirm(case: Case, ruling: Ruling, rows: list[LedgerRow]) -> None:
    voice, row = case.voice, rows[0]
    # Offers of one sum on one order cannot be told apart, so naming the sum takes them in turn.
    alike = case.screen.found.amounts and len({(other.order_id, other.amount) for other in rows}) == 1
    if len(rows) > 1 and not alike:
        options = "\n".join(voice.about("offer_option", row) for row in rows)
        ruling.ask("offer_unclear", voice.say("which_offer", options=options))
        return
    ruling.refund = row
    ruling.stake = Stake(row.order_id, row.currency, row.amount)
    ruling.transcript.step(
        "user_confirmation", refund_id=row.refund_id, sender_verified=case.ticket.sender_verified
    )
    order = case.order(row.order_id)
    if order is None or not _still_covered(case, order, row):
        ruling.hold(
            "handover", "balance_changed", f"{row.order_id} no longer covers the {row.money} offered."
        )
        return
    ruling.cite(order)
    if row.state == "quoted":
        # Later requests counted this one when they were made, so they do not count against it now.
        later = [other for other in case.situation.ledger if other.id >= row.id]
        taken = OrderBalance.of(order, case.situation.ledger, apart_from=later).taken
        check_limits(case, ruling, [(row.currency, row.amount)], [(row.currency, taken)], later)
    if case.policy.rules.review_every_refund:
        ruling.hold(
            "refund",
            "review_every_refund",
            "The customer confirmed, and the policy has every refund reviewed.",
        )
    if not case.ticket.sender_verified:
        ruling.hold(
            "refund", "sender_unverified", "The confirmation came from an address that could not be verified."
        )
    if ruling.holds_for("refund"):
        ruling.refund = row.but(state="awaiting_approval", confirmed=True, asked=row.amount, expires_at=None)
        return
    recorded = OrderBalance.of(order, []).recorded
    ruling.refund = row.but(
        state="requested", confirmed=True, requested_at=case.situation.now, refunded_before=recorded
    )
    ruling.context.request = None
    ruling.answer("refund_requested", voice.about("refund_requested", row), voice.clause("refund-timing"))
    ruling.cite(case.policy.clause("refund-timing"))


def _still_covered(case: Case, order: Order, row: LedgerRow) -> bool:
    unconfirmed = [other for other in case.situation.ledger if other.state not in ("requested", "paid")]
    account = OrderBalance.of(order, case.situation.ledger, apart_from=unconfirmed)
    return order.currency == row.currency and row.amount <= account.balance
