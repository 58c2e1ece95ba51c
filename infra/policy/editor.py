"""The policy folder as the settings pages see it. The worker's own reader stands behind it."""

from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Protocol

from infra.contracts import Outcome, Priority
from infra.policy.files import Changes
from infra.policy.mistakes import Mistake


@dataclass(frozen=True)
class Folder:
    """What is on the disk now, mistakes and all. Until it is the team's own, the built-in policy."""

    path: str
    texts: Mapping[str, str]
    digest: str
    rules_file: str
    is_own: bool
    is_writable: bool
    mistakes: Sequence[Mistake] = ()
    """Each names its file by the path within the folder."""
    next_rules: tuple[date, str] | None = None
    """The day on which another page's rules take over, and that page."""
    sample_clauses: int = 0
    """How many clauses are still in the imaginary company's words."""


class Decided(Protocol):
    outcome: Outcome
    reasons: list[str]
    priority: Priority
    team: str | None
    tags: list[str]


@dataclass(frozen=True)
class Flip:
    ticket_id: str
    subject: str
    before: Decided
    after: Decided
    money: tuple[str, Decimal] | None


@dataclass(frozen=True)
class Effects:
    """What a change would have done to the latest tickets."""

    replayed: int
    flips: Sequence[Flip] = ()
    reworded: int = 0
    held_before: int = 0
    held_after: int = 0
    asking: Sequence[tuple[str, str]] = ()
    """The id and subject of each that seems to ask for a new or changed procedure."""
    unread: tuple[int, int] | None = None
    """If auto-send changes: how many of their first replies it covers, before and after."""


class PolicyEditor(Protocol):
    def read(self) -> Folder: ...

    def check(self, folder: Folder, changes: Changes) -> None:
        """Raises PolicyInvalid, also for any change to a procedure's `lookup` or `run`."""

    def preview(self, folder: Folder, changes: Changes) -> Effects | None:
        """Calls no LLM. None while another file has a mistake. Call it outside any transaction."""

    def writing(self, folder: Folder, changes: Changes) -> AbstractContextManager[None]:
        """Writes every file or none, and puts the old ones back if the block raises."""
