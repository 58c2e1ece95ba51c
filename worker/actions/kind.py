"""What a kind of action provides: `check`, `describe` and `run`. The mechanism knows nothing else of it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from pydantic import JsonValue
from sqlalchemy import Connection

from infra.actions.model import Action
from infra.contracts import ApprovalKind
from infra.reasons import HoldReason
from worker.actions.holds import Hold
from worker.actions.stored_facts import Records
from worker.replies.parts import Part


@dataclass(frozen=True)
class Checked:
    refusal: Hold | None = None
    """It cannot be done as it stands, whoever agrees."""
    doubts: Sequence[Hold] = ()
    """It can be done if a reviewer agrees, now and knowing this."""


@dataclass(frozen=True)
class Ending:
    state: Literal["done", "failed", "unknown", "ready"]
    """`ready` asks for another try, and must mean that nothing has happened."""
    result: Mapping[str, JsonValue] = field(default_factory=dict)
    problem: str | None = None
    """For a reviewer."""


class _Kind:
    record: ApprovalKind = "handover"
    reason: HoldReason = "action_review"
    """The kind of record on which a reviewer decides it, and the reason that this shows."""

    def check(self, action: Action, records: Records) -> Checked:
        """Called when it is proposed, at each consent and before it runs. It changes nothing."""
        return Checked()

    def describe(self, action: Action, records: Records) -> Sequence[Part]:
        """What to tell the customer in the state that it is in. While it waits for them, an `Offer`."""
        return ()


class StoreKind(_Kind, ABC):
    """All of its effect is in our database, so it commits together with its last consent."""

    @abstractmethod
    def run(self, action: Action, records: Records, connection: Connection) -> Sequence[Action]:
        """Returns the actions that follow from it, which are then proposed."""


class OutsideKind(_Kind, ABC):
    """It calls another system. The executor commits its start first, and holds no transaction meanwhile."""

    safe_to_repeat = False
    """The other side takes the action's id once, so a call that got no answer can be made again."""

    @abstractmethod
    def run(self, action: Action, records: Records) -> Ending: ...


Kind = StoreKind | OutsideKind
