"""The replies to an eligible refund request: a quote, or a question that leads to one."""

from typing import Literal

from infra.contracts import Order
from infra.contracts.money import format_money
from infra.store.ledger import LedgerRow
from worker.gate.case import Case
from worker.gate.ruling import Ruling
from worker.policy.model import Anchor
from worker.refunds.shares import Line, order_lines
from worker.refunds.totals import OrderBalance


def quote(case: Case, ruling: Ruling, order: Order, row: LedgerRow, capped: bool) -> None:
    voice = case.voice
    lines = [line for line in order_lines(order) if line.key in row.items]
    if lines and not capped:
        names = voice.listed(_named(line, row.items[line.key]) for line in lines)
        list_price = format_money(
            sum(line.list_price * row.items[line.key] for line in lines), order.currency
        )
        paragraphs = [voice.about("quote_items", row, items=names, list_price=list_price)]
        paragraphs += _explain(case, ruling, "coupons") if order.coupon else []
    else:
        paragraphs = [voice.about("quote_capped" if capped else "quote", row)]
    ruling.ask("refund_quoted", *paragraphs, *voice.call_to_confirm(order, row))
    ruling.cite(case.policy.clause("window"), *([case.policy.clause("points")] if order.points else []))
    ruling.refund = row
    ruling.offered.append(row)


def ask_for_details(
    case: Case, ruling: Ruling, account: OrderBalance, missing: Literal["item", "amount", "proof"]
) -> None:
    voice, order = case.voice, account.order
    ruling.context.waiting_for = "proof" if missing == "proof" else "refund"
    if missing == "proof":
        ruling.ask(
            "proof_needed",
            voice.say("proof_needed", order_id=order.order_id),
            *_explain(case, ruling, "proof"),
        )
    elif missing == "amount":
        balance = format_money(account.balance, order.currency)
        ruling.ask("amount_unclear", voice.say("which_amount", order_id=order.order_id, balance=balance))
    else:
        ruling.ask(
            "item_unclear", voice.say("which_item", order_id=order.order_id, options=_options(case, account))
        )
        ruling.paragraphs += _explain(case, ruling, "coupons") if order.coupon else []
        ruling.paragraphs += _explain(case, ruling, "points") if order.points else []


def _options(case: Case, account: OrderBalance) -> str:
    currency, taken = account.order.currency, account.units_taken
    options = []
    for line in order_lines(account.order):
        if (left := line.item.quantity - taken[line.key]) > 0:
            share = format_money(line.share(left, taken[line.key]), currency)
            list_price = format_money(line.list_price * left, currency)
            options.append(
                case.voice.say("item_option", item=_named(line, left), share=share, list_price=list_price)
            )
    return "\n".join(options)


def _explain(case: Case, ruling: Ruling, anchor: Anchor) -> list[str]:
    ruling.cite(case.policy.clause(anchor))
    return [case.voice.clause(anchor)]


def _named(line: Line, units: int) -> str:
    return line.item.name if line.item.quantity == 1 else f"{units} × {line.item.name}"
