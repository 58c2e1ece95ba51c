"""Submits tickets from a Python program."""

import atexit
from collections.abc import Mapping
from functools import cache
from typing import Any

from infra.contracts import Ticket
from infra.settings import Settings
from producers.intake import accepting as intake
from producers.intake.accepting import Receipt, TicketConflict
from support_copilot.runtime import Runtime

__all__ = ["Receipt", "TicketConflict", "submit"]


def submit(ticket: Ticket | Mapping[str, Any]) -> Receipt:
    """Store a ticket for the workers. Once this returns, the ticket cannot be lost.

    Raises pydantic's ValidationError for an invalid ticket, and TicketConflict for a reused id.
    """
    valid = ticket if isinstance(ticket, Ticket) else Ticket.model_validate(dict(ticket))
    settings = Settings.load()
    return intake.submit(_runtime(settings.model_copy(update={"home": settings.home.resolve()})).store, valid)


@cache
def _runtime(settings: Settings) -> Runtime:
    runtime = Runtime(settings)
    atexit.register(runtime.close)
    return runtime
