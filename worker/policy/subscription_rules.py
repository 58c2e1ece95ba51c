"""What a policy says about each kind of subscription invoice."""

from collections.abc import Mapping
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from infra.contracts import Order

InvoiceKind = Literal["first_monthly", "first_yearly", "renewal_monthly", "renewal_yearly"]


class InvoiceRule(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    refund: Literal["all", "unused", "nothing"]
    """`unused` is the part of the period that is still to come, by the day."""
    window_days: int = Field(default=366, ge=0)
    """Counted from the payment. The default covers a whole year."""


def rule_for(order: Order, rules: Mapping[InvoiceKind, InvoiceRule]) -> InvoiceRule | None:
    """The rule for this kind of invoice. None for other orders, and for kinds that the policy leaves out."""
    paid_for = order.subscription
    wanted = paid_for and f"{paid_for.payment}_{paid_for.interval}"
    return next((rule for kind, rule in rules.items() if kind == wanted), None)
