"""A procedure that was proposed for one ticket, and what its checks found."""

from typing import Protocol

from pydantic import BaseModel

from worker.procedures.filling import Value, Values
from worker.procedures.procedure import Procedure
from worker.procedures.runners import Request


class Lookup(BaseModel):
    """What is kept of a look at the account. Of the answer, that is only the fields that a template names."""

    fields: dict[str, Value] = {}
    unmet: list[str] = []
    """The names of the conditions that failed."""
    added: dict[str, Value] = {}
    """By the runner's preview."""
    refusal: str | None = None
    down: bool = False
    """The refusal is that an API did not answer, so a later try may work."""

    @property
    def problem(self) -> str | None:
        """Why a person must decide, if they must."""
        unmet = ", ".join(self.unmet)
        return f"The account does not meet the condition on {unmet}." if unmet else self.refusal


class Calls(Protocol):
    def look_up(self, procedure: Procedure, request: Request) -> Lookup:
        """Asks the lookup and the runner's preview. It changes nothing."""

    def run(self, procedure: Procedure, request: Request, action_id: str) -> Values:
        """Returns the fields of the result that `done` names. Raises SendFailed or CannotRun."""


class Proposal(BaseModel):
    procedure: str
    arguments: dict[str, Value] = {}
    lookup: Lookup | None = None
    """None if it did not get that far."""
    refusal: str | None = None

    @property
    def problem(self) -> str | None:
        return self.refusal or (self.lookup.problem if self.lookup else None)
