"""A reason for which a person must look."""

from dataclasses import dataclass
from typing import get_args

from infra.actions.model import Action
from infra.contracts import ApprovalKind, Priority
from infra.reasons import HoldReason, PressingReason


@dataclass(frozen=True)
class Hold:
    """A person must look at the ticket."""

    kind: ApprovalKind
    reason: HoldReason
    note: str
    """For the reviewer."""
    is_remark: bool = False
    """It only adds a note to another hold."""
    joins: ApprovalKind | None = None
    """Set by the merge when it goes on a record of another kind."""
    action: Action | None = None
    """What the reviewer is asked to agree to. Without one, the hold hands the whole thread over."""

    @property
    def record(self) -> ApprovalKind:
        return self.joins or self.kind

    @property
    def priority(self) -> Priority:
        if self.kind == "security" or self.reason == "outage":
            return "P0"
        return "P1" if self.kind == "refund" or self.reason in get_args(PressingReason) else "P2"
