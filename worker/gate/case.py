"""Everything that the gate may know about a ticket."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from pydantic import BaseModel

from infra.contracts import ApprovalKind, Intent, Order, Priority
from infra.store.conversation import StoredTicket
from infra.store.ledger import LedgerRow
from worker.context import ThreadContext
from worker.policy.model import Clause, Policy
from worker.replies.renderer import ReplyRenderer
from worker.transcript import Evidence
from worker.understanding.findings import Screen


class Pending(BaseModel):
    kind: ApprovalKind
    priority: Priority
    refund_id: int | None = None


class Situation(BaseModel):
    """The store's facts at the commit. It is kept with the decision, so that the ticket can be replayed."""

    now: datetime
    orders: list[Order] = []
    orders_down: bool = False
    ledger: list[LedgerRow] = []
    context: ThreadContext = ThreadContext()
    pending: list[Pending] = []
    answered: list[ApprovalKind] | None = None
    """Set when a reviewer has already answered this very message: the kinds of record that they settled."""


@dataclass
class Advice:
    """All that a model can contribute. None of it can remove a hold or put a word about money in a reply."""

    intent: Intent | None = None
    priority: Priority = "P2"
    escalations: dict[ApprovalKind, str] = field(default_factory=dict)
    wants_approval: bool = False
    """It closed with requires_approval, but never called the tool."""
    parts: list[str] = field(default_factory=list)
    """Evidence references, in the order in which the model would have the reply give them."""
    prose: str | None = None
    cited: Evidence = field(default_factory=dict)
    failure: str | None = None


@dataclass(frozen=True)
class Case:
    ticket: StoredTicket
    screen: Screen
    answers: list[Clause]
    """The clauses that answer the ticket's own words."""
    advice: Advice
    situation: Situation
    policy: Policy
    allow_prose: bool = False

    @cached_property
    def voice(self) -> ReplyRenderer:
        found, earlier = self.screen.found, self.situation.context.language
        # "OK" or a bare order number does not switch a thread's language.
        if earlier and (
            found.language == "unknown" or (found.language == "en" and len(found.text.split()) < 4)
        ):
            return ReplyRenderer(self.policy, earlier)
        return ReplyRenderer(self.policy, "zh" if found.language == "zh" else "en")

    @property
    def asked_at(self) -> datetime:
        return min(self.ticket.received_at, self.situation.now)

    def order(self, order_id: str) -> Order | None:
        return next((order for order in self.situation.orders if order.order_id == order_id), None)

    def orders(self, order_ids: tuple[str, ...]) -> list[Order]:
        return [order for order in self.situation.orders if order.order_id in order_ids]
