"""The built-in procedures. Each sets absolute values that its offer stored, so a repeat changes nothing."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager

import stripe
from stripe import InvoiceLineItem, StripeClient, Subscription, SubscriptionItem

from infra.outbound import SendFailed
from infra.store import Clock
from worker.billing.stripe.amounts import UNSURE_CURRENCIES, in_words
from worker.billing.stripe.api import PAGE, StripeApi, explain, within
from worker.billing.stripe.charges import moment
from worker.billing.stripe.customers import find_customers
from worker.billing.stripe.invoices import line_details
from worker.procedures.filling import Values
from worker.procedures.runners import CannotRun, Request

_DAY = 86_400


class Change(ABC):
    statuses: tuple[str, ...] = ("active", "trialing")
    may_be_ending = False

    def __init__(self, api: StripeApi, now: Clock) -> None:
        self._api, self._now = api, now

    def preview(self, request: Request) -> Values:
        with self._client() as client:
            subscription = _only_subscription(client, request.customer_email)
            if subscription.status not in self.statuses:
                raise CannotRun(f"The subscription is {subscription.status.replace('_', ' ')}.")
            if (subscription.cancel_at_period_end or subscription.cancel_at) and not self.may_be_ending:
                raise CannotRun("The subscription is already set to end.")
            return {"subscription": subscription.id, **self._terms(client, subscription, request.arguments)}

    def run(self, request: Request, action_id: str) -> object:
        subscription = str(request.arguments["subscription"])
        with self._client() as client:
            # Another installation on the same account has an ACT-1 too.
            self._make(client, subscription, request.arguments, f"{action_id}:{subscription}")
        return None

    @abstractmethod
    def _terms(self, client: StripeClient, subscription: Subscription, given: Values) -> Values: ...

    @abstractmethod
    def _make(self, client: StripeClient, subscription: str, terms: Values, key: str) -> None: ...

    @contextmanager
    def _client(self) -> Iterator[StripeClient]:
        with self._api.client() as client:
            try:
                yield client
            except stripe.StripeError as error:
                status = error.http_status
                if status is None or status >= 500 or status == 409:  # 409: the first call is still running
                    raise SendFailed(explain(error), "unknown") from None
                raise SendFailed(explain(error), "transient" if status == 429 else "permanent") from None


class CancelAtPeriodEnd(Change):
    def _terms(self, client: StripeClient, subscription: Subscription, given: Values) -> Values:
        return {"period_end": _day(_item(subscription).current_period_end)}

    def _make(self, client: StripeClient, subscription: str, terms: Values, key: str) -> None:
        client.v1.subscriptions.update(subscription, {"cancel_at_period_end": True}, {"idempotency_key": key})


class CancelNow(CancelAtPeriodEnd):
    """It follows a refund that is in our ledger, so Stripe must not credit the unused time as well."""

    statuses = ("active",)
    may_be_ending = True

    def _make(self, client: StripeClient, subscription: str, terms: Values, key: str) -> None:
        # A DELETE takes no idempotency key, so the subscription keeps ours.
        mark, found = f"Support Copilot {key}", client.v1.subscriptions.retrieve(subscription)
        if found.status != "canceled":
            client.v1.subscriptions.cancel(
                subscription,
                {"prorate": False, "invoice_now": False, "cancellation_details": {"comment": mark}},
            )
        elif within(found, "cancellation_details", "comment") != mark:
            raise CannotRun(
                "Someone else has cancelled it. Check that Stripe did not credit the time as well."
            )


class ChangeSeats(Change):
    def _terms(self, client: StripeClient, subscription: Subscription, given: Values) -> Values:
        item, seats, currency = _item(subscription), _count(given, "seats"), subscription.currency
        if not (seats_now := within(item, "quantity")) or within(item.price, "transform_quantity"):
            raise CannotRun("The subscription is not priced by the seat.")
        if seats_now == seats:
            raise CannotRun(f"The subscription already has {seats} seats.")
        if currency.upper() in UNSURE_CURRENCIES:
            raise CannotRun(f"It is not certain how Stripe counts {currency.upper()}.")
        # Stripe prorates by the second, so only the offer's own moment gives the offer's price.
        since = int(given.get("proration_date") or self._now().timestamp())
        preview = client.v1.invoices.create_preview(
            {
                "subscription": subscription.id,
                "subscription_details": {
                    "items": [{"id": item.id, "quantity": seats}],
                    "proration_behavior": "create_prorations",
                    "proration_date": since,
                },
            }
        )
        if preview.lines.has_more:
            raise CannotRun("The next invoice has too many lines to tell what this would cost.")
        cost = sum(_gross(line) for line in preview.lines.data if _prorates_from(line, since))
        return {
            "item": item.id,
            "seats_now": seats_now,
            "proration_date": since,
            "period_end": _day(item.current_period_end),
            "cost": in_words(cost, currency),
            "next_invoice": in_words(preview.amount_due, currency),
        }

    def _make(self, client: StripeClient, subscription: str, terms: Values, key: str) -> None:
        client.v1.subscriptions.update(
            subscription,
            {
                # Without its id, the item would be added as a second one.
                "items": [{"id": str(terms["item"]), "quantity": int(terms["seats"])}],
                "proration_behavior": "create_prorations",
                "proration_date": int(terms["proration_date"]),
            },
            {"idempotency_key": key},
        )


class ExtendTrial(Change):
    statuses = ("trialing",)

    def _terms(self, client: StripeClient, subscription: Subscription, given: Values) -> Values:
        days = _count(given, "days")
        if not subscription.trial_end or days > 730:
            raise CannotRun("Stripe allows no such trial.")
        until = subscription.trial_end + days * _DAY
        return {"trial_end": _day(until), "trial_end_at": until}

    def _make(self, client: StripeClient, subscription: str, terms: Values, key: str) -> None:
        client.v1.subscriptions.update(
            subscription,
            {"trial_end": int(terms["trial_end_at"]), "proration_behavior": "none"},
            {"idempotency_key": key},
        )


def _only_subscription(client: StripeClient, email: str) -> Subscription:
    customers = find_customers(client, email)
    # Cancelled ones are left out by default.
    pages = [client.v1.subscriptions.list({"customer": one, "limit": PAGE}) for one in customers.ids]
    found = [one for page in pages for one in page.data if one.status != "incomplete_expired"]
    if not customers.are_all or any(page.has_more for page in pages):
        raise CannotRun("Not all of this address's subscriptions could be read.")
    if len(found) != 1:
        raise CannotRun(f"The address has {len(found) or 'no'} subscriptions in Stripe.")
    [only] = found
    if len(only["items"].data) != 1 or only["items"].has_more:
        raise CannotRun("The subscription has several items.")
    for field in ("schedule", "pending_update", "pause_collection"):
        if within(only, field):
            raise CannotRun(f"The subscription has a {field}, which could undo a change.")
    return only


def _item(subscription: Subscription) -> SubscriptionItem:
    item: SubscriptionItem = subscription["items"].data[0]
    return item


def _count(given: Values, name: str) -> int:
    value = given.get(name)
    if not isinstance(value, int) or isinstance(value, bool) or value < 1:
        raise CannotRun(f"{name} must be a whole number above 0.")
    return value


def _day(seconds: int) -> str:
    return moment(seconds).date().isoformat()


def _prorates_from(line: InvoiceLineItem, since: int) -> bool:
    """The preview also has the next period, and what earlier changes left pending."""
    return bool(within(line_details(line), "proration")) and line.period.start == since


def _gross(line: InvoiceLineItem) -> int:
    taxes = sum(tax.amount for tax in within(line, "taxes") or () if tax.tax_behavior == "exclusive")
    return int(line.amount + taxes - sum(each.amount for each in within(line, "discount_amounts") or ()))
