"""One Stripe charge as an Order. The order's id is the charge's, as in Stripe's export."""

from collections.abc import Sequence
from datetime import UTC, datetime

from stripe import Charge, Invoice, Refund, StripeClient

from infra.contracts import BillingRefund, Order
from worker.billing.stripe.amounts import UNSURE_CURRENCIES, from_stripe
from worker.billing.stripe.api import PAGE

OUR_ID = "support_copilot_refund_id"
"""The metadata key under which a refund carries our id."""
FAILED = ("failed", "canceled")
_OVER = ("won", "warning_closed")


def moment(seconds: int) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def our_id(refund: Refund) -> str | None:
    return refund.metadata[OUR_ID] if refund.metadata and OUR_ID in refund.metadata else None


def refunds_of(client: StripeClient, charge: Charge) -> list[Refund]:
    """Oldest first, failed ones included."""
    listed = client.v1.refunds.list({"charge": charge.id, "limit": PAGE}).auto_paging_iter()
    return list(listed)[::-1]


def is_disputed(client: StripeClient, charge: Charge) -> bool:
    """True until every dispute has ended with the money staying ours."""
    if not charge.disputed:
        return False
    disputes = client.v1.disputes.list({"charge": charge.id, "limit": PAGE}).data
    return not (disputes and all(one.status in _OVER and one.is_charge_refundable for one in disputes))


def credit_doubt(client: StripeClient, invoice: Invoice) -> str | None:
    """A credit note can return money to the customer's balance, which the charge does not show."""
    if not invoice.post_payment_credit_notes_amount:
        return None
    for note in client.v1.credit_notes.list({"invoice": invoice.id, "limit": PAGE}).auto_paging_iter():
        credited = note.post_payment_amount - sum(refund.amount_refunded for refund in note.refunds)
        if note.status == "issued" and credited > 0:
            money = f"{note.currency.upper()} {from_stripe(credited, note.currency):,}"
            return f"Credit note {note.number} has already returned {money}, which is not counted here."
    return None


def charge_order(charge: Charge, refunds: Sequence[Refund], email: str, **more: object) -> Order:
    """Raises ValueError if Stripe's figures do not make an order."""
    currency = charge.currency.upper()
    settled = charge.status == "succeeded" and charge.captured
    made = [
        BillingRefund(id=refund.id, amount=from_stripe(refund.amount, currency), refund_id=our_id(refund))
        for refund in refunds
        if settled and refund.status not in FAILED
    ]
    if currency in UNSURE_CURRENCIES:
        more["needs_person"] = f"Check the amounts in Stripe: it is not certain how it counts {currency}."
    fields = {
        "order_id": charge.id,
        "customer_email": email,
        "status": "paid" if settled else "cancelled" if charge.refunded else "pending",
        "currency": currency,
        "total": from_stripe(charge.amount_captured if settled else 0, currency),
        "refunded": sum(refund.amount for refund in made),
        "billing_refunds": made,
        "placed_at": moment(charge.created),
        "nothing_to_ship": True,
    }
    return Order.model_validate(fields | more)
