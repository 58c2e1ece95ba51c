"""Reads a customer's payments as orders, in a number of requests that does not grow with their history."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain

import stripe
from stripe import Charge, CreditNote, Invoice, InvoiceItem, InvoicePayment, StripeClient

from infra.contracts import Order
from worker.billing.stripe.amounts import from_stripe, is_charge
from worker.billing.stripe.api import PAGE, id_of, quoted, within
from worker.billing.stripe.charges import as_order, charge_order, is_disputed, moment, refunds_of
from worker.billing.stripe.invoices import credits_on, main_line, oddities, subscription_of, what_it_is_for

_WITH_PAYMENTS = ["data.payments"]
_WITH_REFUNDS = ["data.refunds"]
_MOST_NUMBERS = 10  # the clauses that one search can have


@dataclass(frozen=True)
class Payment:
    order: Order
    invoice_id: str | None = None
    returned: str | None = None
    """Why some of it may have gone back already, without the charge showing it."""


@dataclass(frozen=True)
class _Nearby:
    """The invoices that could credit one, or show that it follows a trial."""

    invoices: Sequence[Invoice] = ()
    has_gap: bool = False


class PaymentReader:
    def __init__(self, client: StripeClient, email: str) -> None:
        self._client, self._v1, self._email = client, client.v1, email
        self._pending: dict[str, list[InvoiceItem] | None] = {}
        self._notes: dict[str, list[CreditNote]] = {}

    def latest(self, customer: str) -> tuple[list[Payment], bool]:
        """One page of charges and one of invoices, and whether that is all."""
        charges = self._v1.charges.list({"customer": customer, "limit": PAGE, "expand": _WITH_REFUNDS})
        invoices = self._v1.invoices.list({"customer": customer, "limit": PAGE, "expand": _WITH_PAYMENTS})
        made = [charge for charge in charges.data if charge.status != "failed"]
        by_id = {name: one for one in made for name in (one.id, id_of(one.payment_intent)) if name}
        settles: dict[str, list[Invoice]] = defaultdict(list)
        nearby, found = _Nearby(invoices.data), []
        for invoice in invoices.data:
            paid_with = [_paid_with(payment) for payment in self._payments(invoice)]
            paid_by = [by_id[name] for name in paid_with if name in by_id]
            for charge in paid_by:
                settles[charge.id].append(invoice)
            on_later_page = charges.has_more and any(paid_with)
            if not (paid_by or on_later_page or invoice.status == "draft"):
                found.append(self._without_charge(invoice, nearby))
        # A dispute takes a request of its own. Older ones count as open until their charge is named.
        looked_into = next((charge for charge in made if charge.disputed), None)
        for charge in made:
            disputed = is_disputed(self._client, charge) if charge is looked_into else charge.disputed
            if settles[charge.id] or not invoices.has_more:
                found.append(self._payment(charge, settles[charge.id], nearby, disputed))
            elif charge.created > invoices.data[-1].created:
                found.append(self._payment(charge, [], _Nearby(has_gap=True), disputed))
        return found, not (charges.has_more or invoices.has_more)

    def named(self, names: Sequence[str], customers: Collection[str]) -> list[Payment]:
        """The payments of one of these charges, invoices or invoice numbers, if it is these customers'."""
        name = next((name for name in names if is_charge(name) or name.startswith("in_")), None)
        try:
            if name and is_charge(name):
                charge = self._v1.charges.retrieve(name, {"expand": ["refunds"]})
                is_theirs = id_of(charge.customer) in customers and charge.status != "failed"
                return [self.of_charge(charge)] if is_theirs else []
            if name:
                invoices = [self._v1.invoices.retrieve(name, {"expand": ["payments"]})]
            else:
                query = " OR ".join(f"number:{quoted(number)}" for number in names[:_MOST_NUMBERS])
                invoices = self._v1.invoices.search({"query": query, "expand": _WITH_PAYMENTS}).data
        except stripe.InvalidRequestError:  # there is no such thing, or no search in this country
            return []
        theirs = (one for one in invoices if id_of(one.customer) in customers and one.status != "draft")
        return self._of_invoice(invoice) if (invoice := next(theirs, None)) else []

    def of_charge(self, charge: Charge) -> Payment:
        invoices = []
        if intent := id_of(charge.payment_intent):
            payments = self._v1.invoice_payments.list(
                {
                    "payment": {"type": "payment_intent", "payment_intent": intent},
                    "status": "paid",
                    "limit": 2,
                }
            )
            names = (str(id_of(payment.invoice)) for payment in payments.data)
            invoices = [self._v1.invoices.retrieve(name, {"expand": ["payments"]}) for name in names]
        nearby = self._around(invoices[0]) if invoices else _Nearby()
        return self._payment(charge, invoices, nearby, is_disputed(self._client, charge))

    def _of_invoice(self, invoice: Invoice) -> list[Payment]:
        nearby, found = self._around(invoice), []
        for name in filter(None, map(_paid_with, self._payments(invoice))):
            if is_charge(name):
                charges = [self._v1.charges.retrieve(name, {"expand": ["refunds"]})]
            else:
                charges = self._v1.charges.list({"payment_intent": name, "expand": _WITH_REFUNDS}).data
            found += [
                self._payment(charge, [invoice], nearby, is_disputed(self._client, charge))
                for charge in charges
                if charge.status != "failed" and id_of(charge.customer) == id_of(invoice.customer)
            ]
        return found or [self._without_charge(invoice, nearby)]

    def _around(self, invoice: Invoice) -> _Nearby:
        subscription, main = subscription_of(invoice), main_line(invoice)
        if not (subscription and main):
            return _Nearby()
        # The renewal can carry a credit too, and is made a little after the period's end.
        until = main.period.end + 7 * 86_400
        page = self._v1.invoices.list(
            {"subscription": subscription, "created": {"lte": until}, "limit": PAGE}
        )
        return _Nearby(page.data, page.has_more and all(one.id != invoice.id for one in page.data))

    def _payment(self, charge: Charge, invoices: list[Invoice], nearby: _Nearby, disputed: bool) -> Payment:
        refunds = refunds_of(self._client, charge) if charge.amount_refunded else []
        invoice = next(iter(invoices), None)
        returned = self._returned(invoice, nearby) if invoice else None
        fields = what_it_is_for(invoice, nearby.invoices) if invoice else {}
        doubt = "This payment's invoice is too old to have been read." if nearby.has_gap else None
        if len(invoices) > 1:
            fields = {"invoice_number": invoices[0].number}
            doubt = f"This payment settles {', '.join(str(one.number) for one in invoices)}."
        elif invoice:
            doubt = next(chain(self._mismatches(charge, invoice), oddities(invoice)), None)
        fields |= {"disputed": disputed, "needs_person": returned or doubt}
        return Payment(charge_order(charge, refunds, self._email, **fields), id_of(invoice), returned)

    def _mismatches(self, charge: Charge, invoice: Invoice) -> list[str]:
        if not charge.captured or charge.amount_captured == invoice.amount_due:
            return []
        if (parts := len(self._payments(invoice))) > 1:
            return [f"Invoice {invoice.number} was paid in {parts} parts."]
        is_more = charge.amount_captured > invoice.amount_due
        return [f"This payment is for more than invoice {invoice.number}."] if is_more else []

    def _returned(self, invoice: Invoice, nearby: _Nearby) -> str | None:
        customer = str(id_of(invoice.customer))
        if invoice.post_payment_credit_notes_amount and customer not in self._notes:
            self._notes[customer] = self._v1.credit_notes.list({"customer": customer, "limit": PAGE}).data
        pending = self._pending_items(customer) if main_line(invoice) else []
        credits = credits_on(invoice, nearby.invoices, pending or [], self._notes.get(customer, []))
        if credit := next(credits, None):
            return credit
        if pending is None or nearby.has_gap:
            unread = "pending invoice items" if pending is None else "later invoices"
            return f"Not all {unread} could be read, and one may credit invoice {invoice.number}."
        return None

    def _pending_items(self, customer: str) -> list[InvoiceItem] | None:
        """None if there are too many, or the key may not read them."""
        if customer not in self._pending:
            self._pending[customer] = None
            with suppress(stripe.PermissionError):
                page = self._v1.invoice_items.list({"customer": customer, "pending": True, "limit": PAGE})
                self._pending[customer] = None if page.has_more else page.data
        return self._pending[customer]

    def _payments(self, invoice: Invoice) -> list[InvoicePayment]:
        payments = within(invoice, "payments")
        if payments is None or payments.has_more:
            payments = self._v1.invoice_payments.list({"invoice": invoice.id, "limit": PAGE})
        return [payment for payment in payments.data if payment.status == "paid"]

    def _without_charge(self, invoice: Invoice, nearby: _Nearby) -> Payment:
        doubt = next(oddities(invoice), None)
        if invoice.amount_paid or (invoice.status == "paid" and invoice.total > 0):
            doubt = doubt or f"Invoice {invoice.number} was not paid by a charge of this customer's."
        fields = {
            "order_id": invoice.id,
            "customer_email": self._email,
            "status": {"void": "cancelled", "paid": "paid"}.get(invoice.status or "", "pending"),
            "currency": invoice.currency,
            "total": from_stripe(invoice.amount_paid, invoice.currency),
            "placed_at": moment(invoice.status_transitions.paid_at or invoice.created),
            "nothing_to_ship": True,
            "needs_person": doubt,
        }
        return Payment(as_order(fields | what_it_is_for(invoice, nearby.invoices)), invoice.id)


def _paid_with(payment: InvoicePayment) -> str | None:
    """The payment intent's or the charge's id. A payment that was made outside Stripe has neither."""
    kind = payment.payment.type
    return id_of(payment.payment[kind]) if kind in ("payment_intent", "charge") else None
