"""Stripe's integer amounts, whose decimals are not always the currency's own."""

from decimal import Decimal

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


def to_stripe(amount: Decimal, currency: str) -> int:
    """Raises Refused for an amount that Stripe cannot pay exactly."""
    if currency in UNSURE_CURRENCIES:
        raise Refused(f"It is not certain how Stripe counts {currency}.")
    decimals = _DECIMALS.get(currency, 2)
    units = amount.scaleb(decimals)
    if units % (10 if decimals == 3 else 1):
        raise Refused(f"Stripe cannot pay exactly {currency} {amount}.")
    return int(units)
