"""What one playing of a case left behind. Scorers read nothing else, so old trials can be rescored."""

from typing import Any, Literal

from pydantic import Field

from golden.cases.files import Record
from golden.cases.steps import Refund
from infra.contracts import ApprovalKind, DecisionData

Execution = Literal["completed", "script_mismatch", "crashed"]


class Observation(Record):
    """The store and the stream after one step."""

    action: str
    refused: str | None = None
    decided: DecisionData | None = None
    """The decision that the step stored."""
    on_stream: bool = False
    """Exactly one event carried that same decision."""
    failure_class: str | None = None
    transcript: list[dict[str, Any]] = Field(default=[])
    evidence: dict[str, Any] = Field(default={})
    events: list[str] = Field(default=[])
    pending: dict[str, ApprovalKind] = Field(default={})
    ledger: dict[str, Refund] = Field(default={})

    def entries(self, kind: str) -> list[dict[str, Any]]:
        return [entry for entry in self.transcript if entry["type"] == kind]

    def names(self, kind: str) -> list[str]:
        return [entry["name"] for entry in self.entries(kind)]


class Trial(Record):
    execution: Execution
    error: str | None = None
    steps: list[Observation]
