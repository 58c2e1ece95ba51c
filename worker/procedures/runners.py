"""What carries a procedure out. An address in `run` is the team's API, and any other name a built-in."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Protocol

from infra.errors import Refused
from infra.settings import Settings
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
    make: Callable[[Settings], Runner]
    """Raises CannotRun if it is not set up."""
    takes: tuple[str, ...] = ()
    """The arguments that the file must declare."""
    adds: tuple[str, ...] = ()
    """The names that `preview` returns."""


BUILT_IN: Mapping[str, BuiltIn] = {}
"""By the name that `run` gives."""
