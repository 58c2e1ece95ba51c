"""The Stripe customers that have an address."""

from dataclasses import dataclass

from stripe import InvalidRequestError, StripeClient

from worker.billing.stripe.api import PAGE, quoted

_MOST = 10


@dataclass(frozen=True)
class Customers:
    ids: list[str]
    are_all: bool


def find_customers(client: StripeClient, email: str) -> Customers:
    """The list is up to date but minds case. The search ignores case, but lags and is not everywhere."""
    service = client.v1.customers
    listed = service.list({"email": email, "limit": PAGE})
    found, are_all = list(listed.data), not listed.has_more
    try:
        results = service.search({"query": f"email:{quoted(email)}", "limit": PAGE})
        found, are_all = found + results.data, are_all and not results.has_more
    except InvalidRequestError:
        are_all = False
    if not found:  # someone whom the search has not caught up with is among the newest
        found = service.list({"limit": PAGE}).data
    # The search also matches a part of an address.
    theirs = {one.id: one.created for one in found if (one.email or "").strip().lower() == email}
    newest = sorted(theirs, key=theirs.__getitem__, reverse=True)[:_MOST]
    return Customers(newest, are_all and len(theirs) <= _MOST)
