"""Reads a request against an order: what is at stake, and what can be quoted."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from decimal import ROUND_CEILING, Decimal
from typing import Literal

from infra.contracts.money import decimals, from_minor, to_minor
from worker.context import Request
from worker.refunds.shares import Line, order_lines
from worker.refunds.totals import OrderBalance, Sum
from worker.understanding.findings import StatedAmount
from worker.understanding.items import ItemMatch, named_items
from worker.understanding.scope import may_mean_whole_order, means_whole_order, offers_choice, one_charge

_PLAINLY_YUAN = re.compile(r"人民币|[¥￥]|cny|rmb|yuan|renminbi", re.I)


@dataclass(frozen=True)
class Claim:
    stake: int
    """The largest reading, which decides approval."""
    asked: int
    """The likeliest reading. It is quoted only if nothing is unclear."""
    items: dict[str, int] = field(default_factory=dict)
    unclear: Literal["item", "amount"] | None = None
    everything: bool = False
    """It asks for whatever is left, so open refunds make it smaller rather than add to it."""
    foreign: tuple[Sum, ...] = ()
    """Stated in a currency other than the order's."""


def stated_sums(amounts: Sequence[StatedAmount], currency: str, repeats_count: bool = False) -> list[Sum]:
    """The most that the figures can mean, per currency. `currency` is assumed wherever it fits."""
    groups: dict[str, list[StatedAmount]] = {}
    for amount in amounts:
        groups.setdefault(currency if _fits(amount, currency) else amount.currencies[0], []).append(amount)
    sums = []
    for code, group in groups.items():
        asked = [_minor(max(amount.readings), code) for amount in group if amount.asked]
        others = [_minor(max(amount.readings), code) for amount in group if not amount.asked]
        if not repeats_count:
            asked, others = list(set(asked)), list(set(others))
        sums.append((code, max([sum(asked), *others]) if asked else sum(others)))
    return sums


def read_claim(request: Request, account: OrderBalance) -> Claim:
    """Named items come first, then a stated amount, then the whole balance."""
    order, lines = account.order, order_lines(account.order)
    match = ItemMatch() if means_whole_order(request) else named_items(request.text, order.items)
    named = {lines[index].key: (lines[index], count) for index, count in match.counts.items()}
    figures = [amount for amount in request.amounts if not _only_describes(amount, account, lines, named)]
    sums = dict(stated_sums(figures, order.currency))
    stated = sums.pop(order.currency, 0)
    if "CNY" in sums and not _PLAINLY_YUAN.search(request.text):
        # 元 and 块 are also said of dollars and euros, which is the larger reading.
        stated += _minor(from_minor(sums.pop("CNY"), "CNY"), order.currency)
    exact = None if offers_choice(request) else _one_exact_amount(figures, order.currency)
    everything = max(account.paid - account.refunded, 0)

    if named or (match.candidates and not figures):
        claim = _item_claim(
            list(named.values()), [lines[index] for index in match.candidates], request, account
        )
        if exact is not None and claim.unclear is None and exact < claim.asked:
            claim = Claim(claim.stake, exact)  # something off the price, not a return
        elif len(named) < len(lines) and not figures and may_mean_whole_order(request, order.order_id):
            claim = Claim(everything, everything, unclear="item", everything=True)
    elif figures:
        at_odds = request.whole and not request.partial and exact != everything
        unclear = exact is None or at_odds
        stake = max(stated, everything) if at_odds else stated
        claim = Claim(stake, stake if unclear else exact or 0, unclear="amount" if unclear else None)
    elif one_charge(request) == "shipping" and order.shipping:
        shipping = to_minor(order.shipping, order.currency)
        claim = Claim(max(shipping, account.balance), shipping)
    elif one_charge(request):
        claim = Claim(everything, everything, unclear="amount", everything=True)
    elif request.partial and len(lines) + sum(line.item.quantity - 1 for line in lines) > 1:
        claim = _item_claim([], lines, request, account)
    else:
        claim = Claim(everything, everything, unclear="amount" if request.partial else None, everything=True)
    return replace(claim, stake=max(claim.stake, stated), foreign=tuple(sums.items()))


def _item_claim(
    named: list[tuple[Line, int | None]], candidates: list[Line], request: Request, account: OrderBalance
) -> Claim:
    unsure = bool(candidates) or any(
        count is None and line.item.quantity > 1 and not request.whole for line, count in named
    )
    items = {line.key: min(count or line.item.quantity, line.item.quantity) for line, count in named}
    taken = account.units_taken
    share = sum(
        line.share(items[line.key], min(taken[line.key], line.item.quantity - items[line.key]))
        for line, _ in named
    )
    stake = share + max((line.paid for line in candidates if line.key not in items), default=0)
    return Claim(stake, stake, {} if unsure else items, unclear="item" if unsure else None)


def _only_describes(
    amount: StatedAmount, account: OrderBalance, lines: list[Line], named: dict[str, tuple[Line, int | None]]
) -> bool:
    """Whether the figure is one that the order itself shows, given to point at it and not to ask for it."""
    order = account.order
    if len(amount.readings) > 1 or not _fits(amount, order.currency):
        return False
    prices = [line.list_price * (count or line.item.quantity) for line, count in named.values()]
    known = {*prices, sum(prices), *(line.list_price for line, _ in named.values())}
    if not amount.asked:
        coupon = to_minor(order.coupon.amount, order.currency) if order.coupon else 0
        known |= {account.paid, coupon, *(line.list_price for line in lines)}
    return _minor(amount.readings[0], order.currency) in known


def _one_exact_amount(figures: Sequence[StatedAmount], currency: str) -> int | None:
    meant = [amount for amount in figures if amount.asked] or figures
    readings = {reading for amount in meant for reading in amount.readings}
    if len(readings) != 1 or not all(_fits(amount, currency) for amount in meant):
        return None
    try:
        return to_minor(readings.pop(), currency)
    except ValueError:
        return None


def _fits(amount: StatedAmount, currency: str) -> bool:
    return not amount.currencies or currency in amount.currencies


def _minor(amount: Decimal, currency: str) -> int:
    # Capped so that an absurd figure still fits a database column. It stays above any limit.
    return min(int(amount.scaleb(decimals(currency)).to_integral_value(ROUND_CEILING)), 10**17)
