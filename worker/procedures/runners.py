"""What carries a procedure out. An address in `run` is the team's API, and any other name a built-in."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Protocol

from infra.errors import Refused
from infra.settings import PREFIX, Settings
from infra.store import Clock
from worker.procedures.wording import Values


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
    make: Callable[[Settings, Clock], Runner]
    """Raises CannotRun if it is not set up."""
    takes: tuple[str, ...] = ()
    """The arguments that the file must declare."""
    adds: tuple[str, ...] = ()
    """The names that `preview` returns and a sentence may use."""
    states: tuple[str, ...] = ()
    """Those of them that the offer must state."""


def _on_stripe(name: str, settings: Settings, now: Clock) -> Runner:
    from worker.billing.stripe import changes  # the library is slow to import
    from worker.billing.stripe.api import StripeApi

    if not settings.stripe_key:
        raise CannotRun(f"{PREFIX}STRIPE_KEY is not set.")
    runner: Runner = getattr(changes, name)(StripeApi.of(settings), now)
    return runner


CANCEL_NOW = "stripe:cancel_now_and_refund"
"""It has no offer of its own: the yes to a refund that ends the subscription starts it."""
BUILT_IN: Mapping[str, BuiltIn] = {
    "stripe:cancel_at_period_end": BuiltIn(
        partial(_on_stripe, "CancelAtPeriodEnd"), adds=("subscription", "period_end")
    ),
    CANCEL_NOW: BuiltIn(partial(_on_stripe, "CancelNow")),
    "stripe:change_seats": BuiltIn(
        partial(_on_stripe, "ChangeSeats"),
        ("seats",),
        ("subscription", "item", "proration_date", "seats_now", "cost", "next_invoice", "period_end"),
        ("cost",),
    ),
    "stripe:extend_trial": BuiltIn(
        partial(_on_stripe, "ExtendTrial"), ("days",), ("subscription", "trial_end", "trial_end_at")
    ),
}
"""By the name that `run` gives."""
