"""Stripe's integer amounts, whose decimals are not always the currency's own."""

from decimal import Decimal

from infra.contracts import Order
from infra.contracts.money import decimals
from infra.errors import Refused

_DECIMALS = {
    **dict.fromkeys(("BIF", "CLP", "DJF", "GNF", "JPY", "KMF", "KRW", "MGA", "PYG", "RWF"), 0),
    **dict.fromkeys(("UGX", "VND", "VUV", "XAF", "XOF", "XPF"), 0),
    **dict.fromkeys(("BHD", "JOD", "KWD", "OMR", "TND"), 3),
}
UNSURE_CURRENCIES = frozenset(("UGX", "IQD", "LYD"))
"""Stripe's documentation does not settle their decimals."""


def from_stripe(amount: int, currency: str) -> Decimal:
    return Decimal(amount).scaleb(-_DECIMALS.get(currency.upper(), 2))


def in_words(amount: int, currency: str) -> str:
    return f"{currency.upper()} {from_stripe(amount, currency):,}"


def is_charge(order_id: str) -> bool:
    return order_id.startswith(("ch_", "py_"))


def payable(amount: int, order: Order) -> int:
    """Our minor units, rounded down to what Stripe can refund if the order is a charge of Stripe's."""
    if not is_charge(order.order_id):
        return amount
    finest = min(_DECIMALS.get(order.currency, 2), 2)
    return amount - amount % int(10 ** max(decimals(order.currency) - finest, 0))


def to_stripe(amount: Decimal, currency: str) -> int:
    """Raises Refused for an amount that Stripe cannot pay exactly."""
    if currency in UNSURE_CURRENCIES:
        raise Refused(f"It is not certain how Stripe counts {currency}.")
    places = _DECIMALS.get(currency, 2)
    units = amount.scaleb(places)
    if units % (10 if places == 3 else 1):
        raise Refused(f"Stripe cannot pay exactly {currency} {amount}.")
    return int(units)
