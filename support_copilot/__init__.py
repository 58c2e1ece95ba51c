"""Support Copilot's Python surface: the contracts, and `submit`. Everything else is internal."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from infra.contracts import (
        ActionEvent,
        ApprovalEvent,
        ConversationEvent,
        Order,
        RefundEvent,
        Ticket,
        TicketDecidedEvent,
        TicketDecision,
    )
    from support_copilot.client import Receipt, TicketConflict, submit

__all__ = [
    "ActionEvent",
    "ApprovalEvent",
    "ConversationEvent",
    "Order",
    "Receipt",
    "RefundEvent",
    "Ticket",
    "TicketConflict",
    "TicketDecidedEvent",
    "TicketDecision",
    "submit",
]


def __getattr__(name: str) -> Any:
    # Loaded on first use, so that the command line starts quickly.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from_client = name in ("Receipt", "TicketConflict", "submit")
    return getattr(import_module("support_copilot.client" if from_client else "infra.contracts"), name)
