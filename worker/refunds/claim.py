"""The arithmetic of a request on one order: what is at stake, and what can be quoted."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from decimal import ROUND_CEILING, Decimal
from typing import Literal

from infra.contracts.money import decimals, to_minor
from infra.store.ledger import Purpose
from worker.refunds.shares import Line, order_lines
from worker.refunds.totals import OrderBalance, Sum
from worker.understanding.facts import Figure, NamedItem, RefundRequest


@dataclass(frozen=True)
class Claim:
    stake: int
    """The largest reading, which decides approval."""
    asked: int
    """The likeliest reading. It is quoted only if nothing is unclear."""
    purpose: Purpose
    items: dict[str, int] = field(default_factory=dict)
    unclear: Literal["item", "amount"] | None = None
    foreign: tuple[Sum, ...] = ()
    """Stated in a currency other than the order's."""

    @property
    def everything(self) -> bool:
        """It asks for whatever is left, so open refunds make it smaller rather than add to it."""
        return self.purpose == "order"

    def stake_within(self, balance: OrderBalance) -> int:
        """A sum that was stated above the order's own still counts in full."""
        capped = self.everything and self.stake <= balance.paid
        return min(self.stake, balance.balance) if capped else self.stake


def stated_sums(figures: Sequence[Figure], currency: str) -> list[Sum]:
    """The most that the figures can ask for, per currency. `currency` is assumed wherever it fits."""
    asked = [figure for figure in figures if figure.role == "asked"]
    sums: Counter[str] = Counter()
    # With nothing asked for, the same sum written twice is more likely one sum than two.
    for figure in asked or dict.fromkeys(figures):
        code = currency if figure.fits(currency) else figure.currencies[0]
        sums[code] += _minor(max(figure.readings), code)
    return [(code, amount) for code, amount in sums.items() if amount]


def claim_on(request: RefundRequest, balance: OrderBalance) -> Claim:
    """What `scope` names, less the items kept and the figures deducted."""
    order = balance.order
    asked = [figure for figure in request.figures if figure.role == "asked"]
    sums = dict(stated_sums(asked, order.currency))
    stated = sums.pop(order.currency, 0)
    claim = _before_deductions(request, balance, asked, stated)
    if deducted := [figure for figure in request.figures if figure.role == "deducted"]:
        off = _exact_total(deducted, order.currency)
        if off is None or off >= claim.asked or claim.unclear:
            claim = replace(claim, unclear=claim.unclear or "amount")
        else:
            claim = Claim(claim.stake - off, claim.asked - off, "amount")
    if not request.sure or not claim.asked:
        claim = replace(claim, unclear=claim.unclear or _missing(request, balance))
    return replace(claim, stake=max(claim.stake, stated * (not deducted)), foreign=tuple(sums.items()))


def _before_deductions(
    request: RefundRequest, balance: OrderBalance, asked: list[Figure], stated: int
) -> Claim:
    order, lines = balance.order, order_lines(balance.order)
    named = [item for item in request.items if item.order_id == order.order_id and item.line < len(lines)]
    returned, kept = ([item for item in named if item.role == role] for role in ("returned", "kept"))
    everything = max(balance.paid - balance.refunded, 0)

    if request.scope in ("unstated", "whole") and not kept:
        return Claim(everything, everything, "order")
    if request.scope in ("unstated", "whole"):
        units = balance.units_left - Counter(_units(kept, lines))
        return _for_items(dict(units), balance, lines)
    if request.scope == "items" and returned:
        claim = _for_items(_units(returned, lines), balance, lines)
        uncounted = any(item.count is None and lines[item.line].item.quantity > 1 for item in returned)
        return replace(claim, unclear="item") if uncounted else claim
    if request.scope == "amount" and asked:
        exact = _exact_total(asked, order.currency)
        return Claim(stated, stated, "amount", unclear="amount" if exact is None else None)
    if request.scope == "shipping" and order.shipping:
        shipping = to_minor(order.shipping, order.currency)
        return Claim(shipping, shipping, "shipping")
    return Claim(everything, everything, "order", unclear=_missing(request, balance))


def _units(items: list[NamedItem], lines: list[Line]) -> dict[str, int]:
    quantity = {item.line: lines[item.line].item.quantity for item in items}
    return {
        lines[item.line].key: min(item.count or quantity[item.line], quantity[item.line]) for item in items
    }


def _for_items(units: dict[str, int], balance: OrderBalance, lines: list[Line]) -> Claim:
    taken = balance.units_taken
    share = sum(
        line.share(units[line.key], min(taken[line.key], line.item.quantity - units[line.key]))
        for line in lines
        if line.key in units
    )
    return Claim(share, share, "items", units)


def _missing(request: RefundRequest, balance: OrderBalance) -> Literal["item", "amount"]:
    """Which question would settle it."""
    several = sum(item.quantity for item in balance.order.items) > 1
    return "item" if several and request.scope not in ("amount", "shipping", "unused") else "amount"


def _exact_total(figures: Sequence[Figure], currency: str) -> int | None:
    if any(len(figure.readings) != 1 or not figure.fits(currency) for figure in figures):
        return None
    try:
        return min(to_minor(sum((figure.readings[0] for figure in figures), Decimal()), currency), 10**16)
    except ValueError:
        return None


def _minor(amount: Decimal, currency: str) -> int:
    # Capped so that an absurd figure still fits a database column. It stays above any limit.
    return min(int(amount.scaleb(decimals(currency)).to_integral_value(ROUND_CEILING)), 10**16)
