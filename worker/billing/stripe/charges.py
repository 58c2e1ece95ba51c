"""One Stripe charge as an Order. The order's id is the charge's, as in Stripe's export."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from pydantic import ValidationError
from stripe import Charge, Refund, StripeClient

from infra.contracts import Order
from infra.contracts.fields import explain
from worker.billing.stripe.amounts import UNSURE_CURRENCIES, from_stripe
from worker.billing.stripe.api import PAGE, within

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
    listed = within(charge, "refunds")
    if listed is None or listed.has_more:
        listed = client.v1.refunds.list({"charge": charge.id, "limit": PAGE})
    return list(listed.auto_paging_iter())[::-1]


def is_disputed(client: StripeClient, charge: Charge) -> bool:
    """True until every dispute has ended with the money staying ours."""
    if not charge.disputed:
        return False
    disputes = client.v1.disputes.list({"charge": charge.id, "limit": PAGE}).data
    return not (disputes and all(one.status in _OVER and one.is_charge_refundable for one in disputes))


def charge_order(charge: Charge, refunds: Sequence[Refund], email: str, **more: object) -> Order:
    currency = charge.currency.upper()
    settled = charge.status == "succeeded" and charge.captured
    made: list[dict[str, Any]] = [
        {
            "id": refund.id,
            "amount": from_stripe(refund.amount, currency),
            "refund_id": our_id(refund),
            "made_at": moment(refund.created),
        }
        for refund in refunds
        if settled and refund.status not in FAILED
    ]
    if made and charge.amount_captured < charge.amount:
        more["needs_person"] = "Only a part was captured, and Stripe may list the rest as a refund."
    if currency in UNSURE_CURRENCIES:
        more["needs_person"] = f"Check the amounts in Stripe: it is not certain how it counts {currency}."
    fields = {
        "order_id": charge.id,
        "customer_email": email,
        "status": "paid" if settled else "cancelled" if charge.refunded else "pending",
        "currency": currency,
        "total": from_stripe(charge.amount_captured if settled else 0, currency),
        "refunded": sum(refund["amount"] for refund in made),
        "billing_refunds": made,
        "placed_at": moment(charge.created),
        "nothing_to_ship": True,
    }
    return as_order(fields | more)


def as_order(fields: dict[str, object]) -> Order:
    """Figures that do not add up spoil only their own order, which is then a person's."""
    try:
        return Order.model_validate(fields)
    except ValidationError as error:
        why = fields.get("needs_person") or f"Stripe's figures do not add up: {explain(error)}."
    kept = ("order_id", "customer_email", "status", "currency", "placed_at", "invoice_number", "disputed")
    bare = {name: fields.get(name) for name in kept} | {"needs_person": why, "nothing_to_ship": True}
    try:
        return Order.model_validate(bare | {"total": fields["total"]})
    except ValidationError:
        return Order.model_validate(bare | {"total": 0})
