"""How a request stands to earlier ones: it repeats them, takes their place, or comes on top."""

import re
from collections.abc import Sequence
from datetime import datetime

from infra.store.ledger import OPEN, LedgerRow
from worker.refunds.claim import Claim
from worker.refunds.totals import OrderBalance

_SWAP = r"\b(?:instead|i meant?|wrong (?:order|invoice) number)\b|改[成为]|换成|搞错|说错|写错"
CORRECTION = re.compile(
    rf"{_SWAP}|\b(?:make (?:it|that)|actually|rather|should (?:be|have been) \W?\d+)\b|只[退要想]|不对|应该是"
    r"|^no[,.]"
    r"|\b(?:only|just) (?:refund|want|need|the\b|\W?\d)|\brefund only\b",
    re.I,
)
_ONE_MORE = re.compile(
    r"(?i:\b(?:another|additional|further|second|extra|one more) )"
    r"(?:(?:refund|credit)(?! request)|\W?\d|[A-Z]{3} ?\d)|(?i:\b(?:refund|return) (?:another|one more)\b)"
    r"|再退|另外退"
)
_AS_WELL = re.compile(r"\b(?:also|as well|in addition|on top|too(?! \w))\b|另外|还[要想]退|也[要想]?退", re.I)


def adds(text: str) -> bool:
    return bool(_ONE_MORE.search(text) or _AS_WELL.search(text))


def corrects(text: str) -> bool:
    return bool(CORRECTION.search(text)) and not adds(text)


def swaps(text: str) -> bool:
    """Plain enough to call off a refund on another order, which "actually" is not."""
    return bool(re.search(_SWAP, text, re.I)) and not adds(text)


def same_request(text: str, claim: Claim, account: OrderBalance) -> LedgerRow | None:
    rows = [row for row in _repeated(text, claim, account.rows) if row.state in OPEN]
    return next((row for row in rows if not claim.unclear or row.state == "awaiting_approval"), None)


def paid_already(text: str, claim: Claim, account: OrderBalance, since: datetime) -> LedgerRow | None:
    """Banks are slow, so people ask again for a refund that has just been paid."""
    rows = [] if claim.unclear or claim.everything else _repeated(text, claim, account.rows)
    return next((row for row in rows if row.paid_at and row.paid_at >= since), None)


def covers(claim: Claim, quote: LedgerRow, account: OrderBalance) -> bool:
    """Whether the two cannot stand side by side, because one is part of the other."""
    return (
        claim.everything
        or not account.balance
        or bool(quote.items and all(claim.items.get(key, 0) >= units for key, units in quote.items.items()))
    )


def _repeated(text: str, claim: Claim, rows: Sequence[LedgerRow]) -> list[LedgerRow]:
    if _ONE_MORE.search(text):
        return []
    return [
        row
        for row in rows
        if (claim.items == row.items if claim.items and row.items else claim.asked in (row.asked, row.amount))
    ]
