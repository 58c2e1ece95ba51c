"""Everything that the gate may know about a ticket. None of it is the customer's text."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from infra.contracts import ApprovalKind, Intent, Order, Priority
from infra.store.ledger import OFFERED, LedgerRow
from worker.context import ThreadContext
from worker.policy.model import Policy
from worker.refunds.totals import OrderBalance
from worker.replies.parts import Part
from worker.understanding.facts import Facts


@dataclass(frozen=True)
class Envelope:
    """How the ticket came."""

    ticket_id: str
    thread_id: str
    customer_email: str | None
    received_at: datetime
    sender_verified: bool = True
    customer_unknown: bool = False
    has_attachments: bool = False
    metadata: Mapping[str, str] = field(default_factory=dict)
    """Only the keys that the routing rules name."""


class Pending(BaseModel):
    kind: ApprovalKind
    priority: Priority
    refund_id: int | None = None
    holds_thread: bool = True
    """False for a record that only asks staff to change a subscription. Its refund goes on meanwhile."""


class StoredFacts(BaseModel):
    """The store's facts at the commit. The decision keeps them, so that the ticket can be replayed."""

    now: datetime
    orders: list[Order] = []
    orders_down: bool = False
    ledger: list[LedgerRow] = []
    context: ThreadContext = ThreadContext()
    pending: list[Pending] = []
    answered: list[ApprovalKind] | None = None
    """Set when a reviewer has already answered this very message: the kinds of record that they settled."""
    last_reply: Literal["ours", "reviewer_asked", "undelivered"] = "ours"
    """Whether our last reply was a reviewer's question, or has not reached the customer as it was written."""
    security_pending: bool = False
    """In any thread of this address."""
    owned: bool = False
    """A reviewer has kept the thread."""
    earlier_priority: Priority = "P2"
    """That of the last record that a reviewer answered in their own words."""


@dataclass(frozen=True)
class Advice:
    """What the loop chose. None of it can lift a hold, or put a word about money in a reply."""

    intent: Intent | None = None
    priority: Priority = "P2"
    escalations: tuple[ApprovalKind, ...] = ()
    wants_approval: bool = False
    """It closed with requires_approval, whether or not it called the tool."""
    answer: tuple[Part, ...] = ()
    """The help centre's answer to the customer's questions, in reading order."""
    views: tuple[Part, ...] = ()
    """What the sender's own records say, in answer to a question about their account."""
    account_doubt: str | None = None
    """Why the records cannot give a view that was chosen."""
    unanswered: int = 0
    """How many of the questions these leave open."""
    guesses: tuple[Part, ...] = ()
    """The likeliest answers to what is left open, for a reviewer's draft."""
    nearest: tuple[Part, ...] = ()
    """What the search ranked first, likely or not."""
    clarifying: tuple[Part, ...] = ()
    """A question back to the customer, in place of an answer."""
    failure: str | None = None


@dataclass(frozen=True)
class GateInput:
    envelope: Envelope
    facts: Facts
    advice: Advice
    stored: StoredFacts
    policy: Policy

    @property
    def context(self) -> ThreadContext:
        return self.stored.context

    @property
    def asked_at(self) -> datetime:
        return min(self.envelope.received_at, self.stored.now)

    @property
    def held(self) -> bool:
        """Whether a person already has the thread."""
        return any(pending.holds_thread for pending in self.stored.pending)

    @property
    def thread_rows(self) -> list[LedgerRow]:
        offers, thread_id = self.context.offers, self.envelope.thread_id
        return [row for row in self.stored.ledger if row.thread_id == thread_id or row.id in offers]

    @property
    def offered_rows(self) -> list[LedgerRow]:
        """The rows that were offered in this thread, at the amount that they still have."""
        return [row for row in self.stored.ledger if self.context.offers.get(row.id) == row.amount]

    @property
    def live_offers(self) -> list[LedgerRow]:
        return [row for row in self.offered_rows if row.state in OFFERED]

    @property
    def rows_in_review(self) -> list[LedgerRow]:
        """The rows that wait for a verdict on this thread's records."""
        held = {pending.refund_id for pending in self.stored.pending}
        return [row for row in self.stored.ledger if row.id in held and row.state == "awaiting_approval"]

    def order(self, order_id: str) -> Order | None:
        return next(iter(self.orders([order_id])), None)

    def orders(self, order_ids: Collection[str]) -> list[Order]:
        return [order for order in self.stored.orders if order.order_id in order_ids]

    def balance(self, order: Order, apart_from: Collection[LedgerRow] = ()) -> OrderBalance:
        return OrderBalance.of(order, self.stored.ledger, apart_from)
