"""The types that cross the service's edge. They import nothing but pydantic."""

from infra.contracts.decision import (
    ApprovalKind,
    Category,
    Intent,
    Outcome,
    Priority,
    RefundState,
    ReplyOrigin,
    TicketDecision,
)
from infra.contracts.events import (
    ActionData,
    ActionEvent,
    ActionSummary,
    ApprovalData,
    ApprovalEvent,
    Argument,
    DecisionData,
    Event,
    RefundData,
    RefundEvent,
    RefundSummary,
    TicketDecidedEvent,
)
from infra.contracts.order import BillingRefund, Coupon, Order, OrderItem, Points, Subscription
from infra.contracts.ticket import Ticket

__all__ = [
    "ActionData",
    "ActionEvent",
    "ActionSummary",
    "ApprovalData",
    "ApprovalEvent",
    "ApprovalKind",
    "Argument",
    "BillingRefund",
    "Category",
    "Coupon",
    "DecisionData",
    "Event",
    "Intent",
    "Order",
    "OrderItem",
    "Outcome",
    "Points",
    "Priority",
    "RefundData",
    "RefundEvent",
    "RefundState",
    "RefundSummary",
    "ReplyOrigin",
    "Subscription",
    "Ticket",
    "TicketDecidedEvent",
    "TicketDecision",
]
