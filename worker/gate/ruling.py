"""What the gate concluded about one ticket."""

from collections.abc import Sequence
from dataclasses import dataclass

from infra.actions.model import Action
from infra.contracts import Category, Intent, Outcome, Priority
from infra.store.ledger import LedgerRow
from worker.actions.holds import Hold
from worker.gate.findings import Stake, Step, Yes
from worker.replies.parts import Part, Source
from worker.understanding.context import ThreadContext


@dataclass(frozen=True)
class Ruling:
    intent: Intent
    category: Category
    outcome: Outcome
    priority: Priority
    least_priority: Priority
    """What the model, the team's rules and the thread's past give any record, whatever its holds."""
    reasons: Sequence[str]
    holds: Sequence[Hold]
    parts: Sequence[Part]
    """The reply. Empty for `no_reply`."""
    unsaid: Sequence[Part]
    """What a hold kept back and a reviewer could send as it is. It never offers or moves money."""
    sources: Sequence[Source]
    steps: Sequence[Step]
    stake: Stake | None
    refund: LedgerRow | None
    """The row that the ticket is about, as the ruling leaves it."""
    changed: Sequence[LedgerRow]
    """Every ledger row that changes, as it will be once the actions that were agreed to have run."""
    agreed: Sequence[Yes]
    declined: Sequence[Action]
    context: ThreadContext
    team: str | None
    tags: Sequence[str]
