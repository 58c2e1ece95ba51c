"""Orders looked up in Stripe: each payment, with the invoice that it settles, and each unpaid invoice."""

import re
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from decimal import Decimal
from typing import TypeVar

from pydantic import ValidationError
from stripe import Charge, InvalidRequestError, Invoice, InvoicePayment, StripeClient

from infra.contracts import Order
from infra.contracts.fields import explain
from infra.contracts.order import LINK
from worker.billing.source import LiveSubscription, OrdersUnavailable
from worker.billing.stripe.amounts import UNSURE_CURRENCIES, from_stripe
from worker.billing.stripe.api import PAGE, StripeApi, id_of
from worker.billing.stripe.charges import charge_order, credit_doubt, is_disputed, moment, refunds_of
from worker.billing.stripe.subscriptions import live_subscription
from worker.billing.subscription_columns import interval_of, payment_kind

T = TypeVar("T")
_REQUESTS_WORTH_OF_TIME = 3
_LINE = re.compile(r"\d[^×]{0,40}× (?P<product>.+) \([^()]*\d.*\)")
"""How Stripe words a subscription's line: "3 × Growth (at $42.00 / month)"."""


class StripeOrders:
    def __init__(self, api: StripeApi) -> None:
        self._api = api

    def for_customer(self, email: str) -> list[Order]:
        """The orders of every Stripe customer with this address, oldest first. Raises OrdersUnavailable."""
        with self._api.client() as client:
            lookup = self._lookup(client, email)
            try:
                orders = [order for customer in lookup.customers() for order in lookup.orders(customer)]
            except ValidationError as error:
                raise OrdersUnavailable(f"a payment in Stripe cannot be read: {explain(error)}") from None
        return sorted(orders, key=lambda order: (order.placed_at, order.order_id))

    def subscriptions(self, email: str) -> list[LiveSubscription]:
        with self._api.client() as client:
            lookup = self._lookup(client, email)
            return [one for customer in lookup.customers() for one in lookup.subscriptions(customer)]

    def next_invoice(self, subscription_id: str) -> tuple[Decimal, str]:
        with self._api.client() as client:
            preview = client.v1.invoices.create_preview({"subscription": subscription_id})
        if (currency := preview.currency.upper()) in UNSURE_CURRENCIES:
            raise OrdersUnavailable(f"it is not certain how Stripe counts {currency}")
        return from_stripe(preview.amount_due, currency), currency

    def invoice_link(self, order: Order) -> str | None:
        """Stripe's links expire, so none is kept on an order: one just fetched lasts at least ten days."""
        if not order.invoice_number:
            return None
        with self._api.client() as client:
            invoice = self._lookup(client, order.customer_email).invoice(order.invoice_number)
        url = (invoice.hosted_invoice_url or invoice.invoice_pdf) if invoice else None
        return url if url and re.fullmatch(LINK, url) else None

    def _lookup(self, client: StripeClient, email: str) -> "_Lookup":
        return _Lookup(client, email.strip().lower(), self._api.timeout * _REQUESTS_WORTH_OF_TIME)


class _Lookup:
    def __init__(self, client: StripeClient, email: str, seconds: float) -> None:
        self._client, self._email, self._seconds = client, email, seconds
        self._deadline = time.monotonic() + seconds

    def customers(self) -> list[str]:
        # The list is up to date but minds case. The search ignores case but lags.
        service = self._client.v1.customers
        found = list(self._in_time(service.list({"email": self._email, "limit": PAGE}).auto_paging_iter()))
        quoted = self._email.replace("\\", "\\\\").replace('"', '\\"')
        with suppress(InvalidRequestError):  # not offered in every country
            results = service.search({"query": f'email:"{quoted}"', "limit": PAGE})
            found += self._in_time(results.auto_paging_iter())
        # The search also matches a part of an address.
        return sorted({one.id for one in found if (one.email or "").strip().lower() == self._email})

    def orders(self, customer: str) -> Iterator[Order]:
        v1 = self._client.v1
        listed = v1.charges.list({"customer": customer, "limit": PAGE}).auto_paging_iter()
        charges = [charge for charge in self._in_time(listed) if charge.status != "failed"]
        by_id = {name: one for one in charges for name in (one.id, id_of(one.payment_intent)) if name}
        settles: dict[str, list[tuple[Invoice, int]]] = defaultdict(list)
        invoices = v1.invoices.list({"customer": customer, "limit": PAGE, "expand": ["data.payments"]})
        for invoice in self._in_time(invoices.auto_paging_iter()):
            if invoice.status == "draft":
                continue
            paid_by = [by_id.get(_paid_with(payment) or "") for payment in self._payments(invoice)]
            for charge in filter(None, paid_by):
                settles[charge.id].append((invoice, len(paid_by)))
            if not any(paid_by):
                yield self._without_charge(invoice)
        for charge in self._in_time(charges):
            refunds = refunds_of(self._client, charge) if charge.amount_refunded else []
            details = self._invoice_details(charge, settles[charge.id])
            yield charge_order(
                charge, refunds, self._email, disputed=is_disputed(self._client, charge), **details
            )

    def subscriptions(self, customer: str) -> Iterator[LiveSubscription]:
        # Cancelled ones are hidden by default.
        listed = self._client.v1.subscriptions.list({"customer": customer, "status": "all", "limit": PAGE})
        for subscription in self._in_time(listed.auto_paging_iter()):
            if subscription.status != "incomplete_expired":
                yield live_subscription(self._client, subscription)

    def invoice(self, number: str) -> Invoice | None:
        # A charge does not name its invoice, and a search by number lags.
        for customer in self.customers():
            listed = self._client.v1.invoices.list({"customer": customer, "limit": PAGE}).auto_paging_iter()
            if found := next((one for one in self._in_time(listed) if one.number == number), None):
                return found
        return None

    def _payments(self, invoice: Invoice) -> list[InvoicePayment]:
        payments = getattr(invoice, "payments", None)
        if payments is None or payments.has_more:
            payments = self._client.v1.invoice_payments.list({"invoice": invoice.id, "limit": PAGE})
        return [payment for payment in payments.auto_paging_iter() if payment.status == "paid"]

    def _invoice_details(self, charge: Charge, invoices: list[tuple[Invoice, int]]) -> dict[str, object]:
        if not invoices:
            return {}
        invoice, payments = invoices[0]
        if len(invoices) > 1:
            numbers = ", ".join(str(other.number) for other, _ in invoices)
            return {"invoice_number": invoice.number, "needs_person": f"This payment settles {numbers}."}
        # Where each of several payments covers the whole invoice, the customer was charged twice.
        in_parts = payments > 1 and charge.amount_captured != invoice.amount_due
        details = _what_it_is_for(invoice)
        if in_parts:
            details["needs_person"] = f"Invoice {invoice.number} was paid in {payments} parts."
        elif doubt := credit_doubt(self._client, invoice):
            details["needs_person"] = doubt
        return details

    def _without_charge(self, invoice: Invoice) -> Order:
        paid = invoice.amount_paid
        fields = {
            "order_id": invoice.id,
            "customer_email": self._email,
            "status": "cancelled"
            if invoice.status == "void"
            else "paid"
            if invoice.status == "paid"
            else "pending",
            "currency": invoice.currency,
            "total": from_stripe(paid, invoice.currency),
            "placed_at": moment(invoice.status_transitions.paid_at or invoice.created),
            "nothing_to_ship": True,
            **_what_it_is_for(invoice),
        }
        if paid or (invoice.status == "paid" and invoice.total > 0):
            fields["needs_person"] = f"Invoice {invoice.number} was not paid by a charge of this customer's."
        return Order.model_validate(fields)

    def _in_time(self, entries: Iterable[T]) -> Iterator[T]:
        for entry in entries:
            if time.monotonic() > self._deadline:
                raise OrdersUnavailable(f"Stripe did not finish answering within {self._seconds:g} s")
            yield entry


def _paid_with(payment: InvoicePayment) -> str | None:
    """The payment intent's or the charge's id. A payment that was made outside Stripe has neither."""
    kind = payment.payment.type
    return id_of(payment.payment[kind]) if kind in ("payment_intent", "charge") else None


def _what_it_is_for(invoice: Invoice) -> dict[str, object]:
    owed = invoice.amount_remaining if invoice.status in ("open", "uncollectible") else 0
    details: dict[str, object] = {
        "invoice_number": invoice.number,
        "outstanding": from_stripe(owed, invoice.currency),
    }
    parent = invoice.parent and invoice.parent.subscription_details
    if not parent:
        return details
    # The invoice's own period is the one just ended. The lines have the period that is paid for.
    lines = [line for line in invoice.lines.data if line.amount and line.period.end > line.period.start]
    if not lines:
        return details
    main = max(lines, key=lambda line: line.amount)
    start, end = moment(main.period.start), moment(main.period.end)
    if start.date() == end.date():
        return details
    worded = _LINE.fullmatch(main.description or "")
    details["plan"] = worded["product"] if worded else main.description
    details["subscription"] = {
        "payment": payment_kind(invoice.billing_reason),
        "interval": interval_of(start, end),
        "period_start": start,
        "period_end": end,
        "seats": main.quantity or None,
        "subscription_id": id_of(parent.subscription),
    }
    others = (line for line in invoice.lines.data if line.amount)
    if invoice.lines.has_more or any(line.period.to_dict() != main.period.to_dict() for line in others):
        details["needs_person"] = f"Invoice {invoice.number} also has charges or credits for other periods."
    return details
