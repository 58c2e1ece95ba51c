"""Orders looked up in Stripe: the latest payments with their invoices, and unpaid invoices."""

import re
import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from pydantic import ValidationError
from stripe import StripeClient

from infra.contracts import Order
from infra.contracts.fields import explain
from infra.contracts.order import LINK
from worker.billing.source import LiveSubscription, OrdersUnavailable, SomeOrders
from worker.billing.stripe.amounts import UNSURE_CURRENCIES, from_stripe
from worker.billing.stripe.api import PAGE, StripeApi
from worker.billing.stripe.customers import find_customers
from worker.billing.stripe.payments import Payment, PaymentReader
from worker.billing.stripe.subscriptions import live_subscription

_REQUESTS_WORTH_OF_TIME = 3


@dataclass
class _LastLookup(threading.local):
    """An account answer follows its ticket's lookup on one thread, and need not find the same ids again."""

    email: str = ""
    customers: list[str] = field(default_factory=list)
    invoice_ids: dict[str, str | None] = field(default_factory=dict)


class StripeOrders:
    def __init__(self, api: StripeApi) -> None:
        self._api = api
        self._last = _LastLookup()

    def for_customer(self, email: str) -> list[Order]:
        return self.with_named(email, ())

    def with_named(self, email: str, names: Sequence[str]) -> list[Order]:
        """The latest orders of the Stripe customers with this address, and one older one that is named."""
        email = email.strip().lower()
        with self._api.client() as client:
            try:
                customers, payments, are_all = self._read(client, email, names)
            except ValidationError as error:
                raise OrdersUnavailable(f"a payment in Stripe cannot be read: {explain(error)}") from None
        by_id = {payment.order.order_id: payment for payment in payments}
        self._last.email, self._last.customers = email, customers
        self._last.invoice_ids = {name: payment.invoice_id for name, payment in by_id.items()}
        orders = sorted((each.order for each in by_id.values()), key=lambda o: (o.placed_at, o.order_id))
        return orders if are_all else SomeOrders(orders)

    def subscriptions(self, email: str) -> list[LiveSubscription]:
        if self._last.email != email.strip().lower():
            self.for_customer(email)
        with self._api.client() as client:
            service = client.v1.subscriptions
            return [
                live_subscription(client, subscription)
                for customer in self._last.customers
                # Cancelled ones are hidden by default.
                for subscription in service.list({"customer": customer, "status": "all", "limit": PAGE}).data
                if subscription.status != "incomplete_expired"
            ]

    def next_invoice(self, subscription_id: str) -> tuple[Decimal, str]:
        with self._api.client() as client:
            preview = client.v1.invoices.create_preview({"subscription": subscription_id})
        if (currency := preview.currency.upper()) in UNSURE_CURRENCIES:
            raise OrdersUnavailable(f"it is not certain how Stripe counts {currency}")
        return from_stripe(preview.amount_due, currency), currency

    def invoice_link(self, order: Order) -> str | None:
        """Stripe's links expire, so none is kept on an order: one just fetched lasts at least ten days."""
        if order.order_id not in self._last.invoice_ids:
            self.with_named(order.customer_email, [order.order_id])
        if not (invoice_id := self._last.invoice_ids.get(order.order_id)):
            return None
        with self._api.client() as client:
            invoice = client.v1.invoices.retrieve(invoice_id)
        url = invoice.hosted_invoice_url or invoice.invoice_pdf
        return url if url and re.fullmatch(LINK, url) else None

    def _read(
        self, client: StripeClient, email: str, named: Sequence[str]
    ) -> tuple[list[str], list[Payment], bool]:
        seconds = self._api.timeout * _REQUESTS_WORTH_OF_TIME
        deadline = time.monotonic() + seconds
        customers, reader = find_customers(client, email), PaymentReader(client, email)
        payments, are_all = [], customers.are_all
        for customer in customers.ids:
            if time.monotonic() > deadline:
                raise OrdersUnavailable(f"Stripe did not finish answering within {seconds:g} s")
            latest, is_whole = reader.latest(customer)
            payments += latest
            are_all &= is_whole
        seen = {
            name.casefold()
            for each in payments
            for name in (each.order.order_id, each.order.invoice_number, each.invoice_id)
            if name
        }
        if customers.ids and not are_all and (older := [n for n in named if n.casefold() not in seen]):
            payments += reader.named(older, customers.ids)
        return customers.ids, payments, are_all
