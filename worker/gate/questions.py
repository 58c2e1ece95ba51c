"""Questions that a record or a clause answers."""

import re
from collections.abc import Sequence

from infra.contracts import Order
from infra.contracts.money import format_money, to_minor
from infra.store.ledger import OFFERED, OPEN, LedgerRow
from worker.gate.case import Case
from worker.gate.ruling import Ruling
from worker.policy.model import Clause

_ORDERS_LISTED = 5
# The order's status would only repeat what the customer is disputing, or ignore what they need done.
_DELIVERY_TROUBLE = re.compile(
    r"\b(?:says?|said|shows?|showing|marked|claims?)\b[^.?!\n]{0,40}(?<!not )(?<!not been )(?<!not yet )"
    r"(?<!be )\b(?:delivered|signed for)\b"
    r"|\b(?:return(?:ed|ing)? to (?:the )?sender|undeliverable|packing (?:slip|list)|proof of delivery"
    r"|short[ -]ship\w*|missing (?:from|items?|parts?)|(?:wrong|another) (?:building|door|city|town)"
    r"|(?:not|n't) in the (?:box|carton|parcel|package)|only (?:got|received) \w+ of|(?:units?|items?) short"
    r"|(?:held|stuck|holding|sitting)\b[^.?!\n]{0,30}\bcustoms|customs (?:are|is) holding|broker)\b"
    r"|显示已?(?:签收|送达)|[少漏][发收件]|少了|送错|退回发件|被退回|签收单|(?:卡在|扣在|被)海关",
    re.I,
)


def ask_which_order(case: Case, ruling: Ruling, candidates: Sequence[Order], named_unknown: bool) -> None:
    voice = case.voice
    if candidates and not named_unknown:
        recent = sorted(candidates, key=lambda order: order.placed_at, reverse=True)[:_ORDERS_LISTED]
        ruling.ask(
            "order_unclear", voice.say("which_order", order_ids=voice.listed(o.order_id for o in recent))
        )
        ruling.cite(*recent)
    else:
        # Someone else's order gets the same words as one that does not exist.
        reason = "order_not_found" if named_unknown else "order_needed"
        ruling.ask(reason, voice.say(reason), voice.clause("missing-data"))
        ruling.cite(case.policy.clause("missing-data"))


def answer_order_status(case: Case, ruling: Ruling) -> None:
    found, orders = case.screen.found, case.situation.orders
    candidates = [order for order in orders if order.status == "shipped"] or orders
    meant = case.orders(found.order_ids)
    if not meant and not found.other_order_ids and len(candidates) == 1:
        meant = candidates
    in_trouble = case.situation.context.waiting_for == "delivery_trouble"
    if (in_trouble and (meant or found.other_order_ids)) or (meant and _DELIVERY_TROUBLE.search(found.text)):
        ruling.hold("handover", "needs_person", "The order's status does not settle this delivery problem.")
        ruling.cite(*meant)
        return
    for order in meant:
        ruling.answer("order_status", case.voice.order_status(order))
        ruling.cite(order)
    if not meant or found.other_order_ids:
        ask_which_order(case, ruling, candidates, bool(found.other_order_ids))
        in_trouble = in_trouble or bool(_DELIVERY_TROUBLE.search(found.text))
        ruling.context.waiting_for = "delivery_trouble" if in_trouble else "order_status"


def answer_refund_status(case: Case, ruling: Ruling) -> None:
    found, ledger = case.screen.found, case.situation.ledger
    with_rows = {row.order_id for row in ledger}
    meant = case.orders(found.order_ids)
    if not meant and not found.other_order_ids:
        in_thread = {row.order_id for row in ledger if row.thread_id == case.ticket.thread_id}
        with_refunds = [
            order for order in case.situation.orders if order.refunded or order.order_id in with_rows
        ]
        meant = case.orders(tuple(in_thread)) or with_refunds
    if (
        len(meant) != 1
        and not found.order_ids
        and (meant or found.other_order_ids or not case.situation.orders)
    ):
        ask_which_order(case, ruling, meant, bool(found.other_order_ids))
        ruling.context.waiting_for = "refund_status"
        return
    if not meant:
        ruling.hold(
            "handover", "no_refund_on_record", "The customer asks about a refund, and none is on record."
        )
    for order in meant:
        ruling.cite(order)
        rows = [row for row in ledger if row.order_id == order.order_id]
        if live := [row for row in rows if row.state in (*OPEN, "paid")]:
            tell_status(case, ruling, live)
            timing = case.policy.clause("refund-timing")
            if timing in case.answers:
                answer_from_clauses(case, ruling, [timing])
        elif order.refunded:
            amount = format_money(to_minor(order.refunded, order.currency), order.currency)
            recorded = case.voice.say("status_on_order", order_id=order.order_id, amount=amount)
            ruling.answer("refund_status", recorded, case.voice.clause("refund-timing"))
            ruling.cite(case.policy.clause("refund-timing"))
        elif rows:
            tell_status(case, ruling, rows[-1:])
        else:
            ruling.hold("handover", "no_refund_on_record", f"No refund is on record for {order.order_id}.")


def tell_status(case: Case, ruling: Ruling, rows: Sequence[LedgerRow]) -> None:
    for row in rows:
        ruling.answer("refund_status", *case.voice.refund_status(row))
        ruling.cite(row)
        ruling.refund = ruling.refund or row
        if row.state in OFFERED:
            ruling.offered.append(row)
            ruling.asks = True
        elif row.state in ("requested", "paid"):
            ruling.cite(case.policy.clause("refund-timing"))


def answer_from_clauses(case: Case, ruling: Ruling, clauses: Sequence[Clause]) -> None:
    """The model may choose among the clauses that answer the ticket, and order them. It cannot add one."""
    for clause in clauses:
        if clause.needs_person:
            ruling.hold("handover", "needs_person", f"{clause.ref} says that a person handles this.")
            ruling.cite(clause)
    usable = {clause.ref: clause for clause in clauses if case.voice.language in clause.text}
    chosen = [usable[ref] for ref in case.advice.parts if ref in usable] or list(usable.values())
    for clause in chosen:
        ruling.answer("policy_answer", clause.text[case.voice.language])
    # Those left out still count when looking for a conflict.
    ruling.clauses += usable.values()
    ruling.cite(*chosen)
