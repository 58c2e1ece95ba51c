"""What carries a procedure out. An address in `run` is the team's API, and any other name a built-in."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

from infra.errors import Refused
from worker.procedures.filling import Values


@dataclass(frozen=True)
class Request:
    procedure: str
    customer_email: str
    arguments: Values
    """The procedure's own, and once it has been previewed, those that its runner added."""


class CannotRun(Refused):
    """This customer's account does not allow it, so a person decides. The message is for them."""


class Runner(Protocol):
    def preview(self, request: Request) -> Values:
        """Changes nothing. Returns further arguments, such as a price, which the offer can state.

        It is asked at each check, and an answer that differs voids the consent.
        Raises CannotRun or SendFailed.
        """

    def run(self, request: Request, action_id: str) -> object:
        """Returns what `{result.…}` reads, or raises SendFailed. It may be called again with the same id."""


@dataclass(frozen=True)
class BuiltIn:
    runner: str
    """Its class in `worker.billing.stripe.changes`."""
    takes: tuple[str, ...] = ()
    """The arguments that the file must declare."""
    adds: tuple[str, ...] = ()
    """The names that `preview` returns and a sentence may use."""
    states: tuple[str, ...] = ()
    """Those of them that the offer must state."""


CANCEL_NOW = "stripe:cancel_now_and_refund"
"""It has no offer of its own: the yes to a refund that ends the subscription starts it."""
BUILT_IN: Mapping[str, BuiltIn] = {
    "stripe:cancel_at_period_end": BuiltIn("CancelAtPeriodEnd", adds=("subscription", "period_end")),
    CANCEL_NOW: BuiltIn("CancelNow"),
    "stripe:change_seats": BuiltIn(
        "ChangeSeats",
        ("seats",),
        ("subscription", "item", "proration_date", "seats_now", "cost", "next_invoice", "period_end"),
        ("cost",),
    ),
    "stripe:extend_trial": BuiltIn("ExtendTrial", ("days",), ("subscription", "trial_end", "trial_end_at")),
}
"""By the name that `run` gives."""
