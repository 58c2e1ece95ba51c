"""An order, an invoice or a payment: whatever a refund is made against."""

from decimal import Decimal
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field, model_validator

from infra.contracts.fields import Email, Identifier, Moment, storable
from infra.contracts.money import Amount, Currency, to_minor

OrderStatus = Literal["pending", "paid", "shipped", "delivered", "cancelled"]
LINK = r"^https?://[!-~]{1,2000}$"


class _Record(BaseModel):
    model_config = ConfigDict(frozen=True)

    @model_validator(mode="before")
    @classmethod
    def _blank_means_absent(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        return storable({name: value for name, value in data.items() if value not in (None, "")})


class OrderItem(_Record):
    name: str
    price: Amount = Field(description="List price of one unit.")
    quantity: int = Field(default=1, ge=1)
    sku: Identifier | None = None
    aliases: tuple[str, ...] = Field(default=(), description="Other names that customers use for it.")
    state: Literal["unopened", "opened", "used", "damaged"] | None = None
    discount: Amount = Field(default=Decimal(0), description="Taken off this line alone, for all its units.")
    shipped: bool | None = Field(default=None, description="Given where an order ships in parts.")


class Coupon(_Record):
    amount: Amount
    code: str | None = None


class Points(_Record):
    earned: int = Field(default=0, ge=0)
    spent: int = Field(default=0, ge=0)


class Subscription(_Record):
    """What a subscription's invoice pays for."""

    payment: Literal["first", "renewal", "change", "unknown"] = Field(
        description="A change is made within a period."
    )
    interval: Literal["monthly", "yearly", "other"]
    period_start: Moment
    period_end: Moment = Field(description="When the next period starts.")
    seats: int | None = Field(default=None, ge=1)
    subscription_id: Identifier | None = None

    @model_validator(mode="after")
    def _period_has_days(self) -> "Subscription":
        if self.period_end.date() <= self.period_start.date():
            raise ValueError("period_end must be at least a day after period_start")
        return self


class BillingRefund(_Record):
    """One refund in the billing system's own records."""

    id: Identifier
    amount: Amount
    refund_id: Identifier | None = Field(default=None, description="Ours, such as RF-7, if it carries one.")
    made_at: Moment | None = None


class Order(_Record):
    order_id: Identifier
    customer_email: Email
    status: OrderStatus
    currency: Currency
    total: Amount = Field(description="What was paid.")
    refunded: Amount = Decimal(0)
    placed_at: Moment
    tracking: str | None = None
    items: tuple[OrderItem, ...] = ()
    shipping: Amount = Field(default=Decimal(0), description="The part of the total that is no item's share.")
    coupon: Coupon | None = None
    points: Points | None = None
    plan: str | None = None
    shipped_at: Moment | None = None
    expected_at: Moment | None = None
    delivered_at: Moment | None = None
    contacts: tuple[Email, ...] = Field(default=(), description="Further senders who may ask about it.")
    proof_of_purchase: bool = Field(default=False, description="True once someone has verified it.")
    invoice_number: Identifier | None = Field(default=None, description="As the customer sees it.")
    invoice_url: str | None = Field(
        default=None,
        pattern=LINK,
        description="Where the customer can get a copy.",
        exclude_if=lambda url: url is None,
    )
    subscription: Subscription | None = None
    nothing_to_ship: bool = Field(default=False, description="True for a bare payment or a service.")
    outstanding: Amount = Field(default=Decimal(0), description="Still owed, on top of the total.")
    disputed: bool = Field(default=False, description="The customer's bank has challenged the payment.")
    needs_person: str | None = Field(default=None, description="Why only a person may refund it.")
    billing_refunds: tuple[BillingRefund, ...] = Field(
        default=(), description="Oldest first. If any are given, they add up to `refunded`."
    )

    @model_validator(mode="after")
    def _amounts_fit(self) -> "Order":
        coupon = self.coupon.amount if self.coupon else Decimal(0)
        for amount in (
            self.total,
            self.refunded,
            self.shipping,
            coupon,
            self.outstanding,
            *(figure for item in self.items for figure in (item.price, item.discount)),
            *(refund.amount for refund in self.billing_refunds),
        ):
            to_minor(amount, self.currency)
        for name, part in (("refunded", self.refunded), ("shipping", self.shipping)):
            if part > self.total:
                raise ValueError(f"{name} ({part}) is more than total ({self.total})")
        listed = sum(refund.amount for refund in self.billing_refunds)
        if self.billing_refunds and listed != self.refunded:
            raise ValueError(f"billing_refunds add up to {listed}, but refunded is {self.refunded}")
        if any(item.discount > item.price * item.quantity for item in self.items):
            raise ValueError("an item's discount is more than its price")
        return self

    @property
    def ships(self) -> bool:
        """Whether a reply may speak of shipping. An invoice ships only if its record shows a parcel."""
        is_invoice = self.nothing_to_ship or self.subscription or self.invoice_number
        return not is_invoice or bool(self.tracking) or self.status == "shipped"

    @property
    def partly_shipped(self) -> bool:
        return {item.shipped for item in self.items} >= {True, False}

    def belongs_to(self, email: str | None) -> bool:
        return email == self.customer_email or email in self.contacts
