"""Words that make a request mean more, or less, than the items and figures in it."""

import re
from typing import Literal

from worker.context import Request

_BACK = r"\b(?:refund|reimburse|credit)(?: me| us)? (?:(?:of|for|on|just|only|the|my|our) )*"
_SHIPPING = re.compile(
    rf"{_BACK}(?:express )?(?:shipping|postage|delivery (?:fee|charge|cost))"
    r"|退[^，。,]{0,20}(?<![和含括及])[运邮]费|[运邮]费[^，。,]{0,4}退",
    re.I,
)
_OTHER_CHARGE = re.compile(
    rf"{_BACK}(?:(?:\w+ )?(?:vat|tax|gst|difference|overcharge|surcharge)\b|(?:late|setup) fee)"
    r"|\b(?:an?|some|service|sla) credit\b(?! (?:card|note))|差价|退[^，。,]{0,20}税[费款]",
    re.I,
)
_WHOLE_ORDER = re.compile(r"\b(?:whole|entire|full) (?:order|invoice|purchase)\b|整单|整个订单", re.I)
_NARROWS = re.compile(r"\b(?:except|apart from|other than|only|just|keep\w*)\b|除了|只|留", re.I)
_CHOICE = re.compile(r"\d\S*(?: \w+)? or (?:maybe |perhaps |[A-Z]{3} ?)?\W?\d|\d[元块]?(?:或者?|还是)\W?\d")
_RETURNS = re.compile(r"\breturn|\bsend\w* back", re.I)


def one_charge(request: Request) -> Literal["shipping", "other"] | None:
    """A request for the postage or the tax is not one for the order."""
    if request.whole:
        return None
    if _OTHER_CHARGE.search(request.text):
        return "other"
    return "shipping" if _SHIPPING.search(request.text) else None


def offers_choice(request: Request) -> bool:
    """As in "refund $40 or $60", where only the first sum follows the verb."""
    return len(request.amounts) > 1 and bool(_CHOICE.search(request.text))


def means_whole_order(request: Request) -> bool:
    """An item that it names is then the reason, not the request."""
    return request.whole and bool(_WHOLE_ORDER.search(request.text)) and not _narrowed(request)


def may_mean_whole_order(request: Request, order_id: str) -> bool:
    """As in "The dock is broken, please refund ORD-12"."""
    refunds_order = (
        rf"\brefund (?:(?:the|my|our|for|order|invoice) )*{re.escape(order_id)}"
        r"\s*(?:$|[.,;!?]|because|as\b|since)"
    )
    found = re.search(refunds_order, request.text, re.I)
    return bool(found) and not _narrowed(request) and not _RETURNS.search(request.text)


def _narrowed(request: Request) -> bool:
    return request.partial or bool(_NARROWS.search(request.text))
