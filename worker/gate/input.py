"""Everything that the gate may know about a ticket. None of it is the customer's text."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from datetime import datetime

from pydantic import BaseModel

from infra.actions.consent import YesDoubt
from infra.actions.model import Action
from infra.actions.offers import Seen
from infra.contracts import ApprovalKind, Intent, Order, Priority
from infra.store.ledger import OFFERED, LedgerRow
from worker.context import ThreadContext
from worker.policy.model import Policy
from worker.procedures.proposal import Lookup, Proposal
from worker.refunds.history import among
from worker.refunds.totals import OrderBalance
from worker.replies.parts import Notice, Part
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
    """False for a record whose actions block nothing, such as a subscription to change."""


class InOutage(BaseModel):
    """The ticket's thread is one of a group of reports."""

    outage_id: str
    writes_again: bool = False
    """An earlier ticket made it so."""
    has_more: bool = False
    notice: Notice | None = None
    """Set if the sender has yet to get it."""


class StoredFacts(BaseModel):
    """The store's facts at the commit. The decision keeps them, so that the ticket can be replayed."""

    now: datetime
    orders: list[Order] = []
    orders_down: bool = False
    more_orders: bool = False
    """The sender may have others, which were not read."""
    ledger: list[LedgerRow] = []
    context: ThreadContext = ThreadContext()
    pending: list[Pending] = []
    answered: list[ApprovalKind] | None = None
    """Set when a reviewer has already answered this very message: the kinds of record that they settled."""
    actions: list[Action] = []
    """The thread's own, and those that it was offered. A record's handover is in `pending` instead."""
    offered: dict[int, Seen] = {}
    """Which of them were offered as they now stand, and in which delivered message."""
    yes_doubt: YesDoubt | None = None
    lookups: dict[int, Lookup] = {}
    """By action: a procedure's lookup, made again just before."""
    security_pending: bool = False
    """In any thread of this address."""
    owned: bool = False
    """A reviewer has kept the thread."""
    earlier_priority: Priority = "P2"
    """That of the last record that a reviewer answered in their own words."""
    outage: InOutage | None = None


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
    proposals: tuple[Proposal, ...] = ()
    suggested_procedure: str | None = None
    """What the message seems to ask for, where no LLM has read it. It is only shown to a reviewer."""
    failure: str | None = None


class _Lookups:
    stored: StoredFacts

    def order(self, order_id: str) -> Order | None:
        return next(iter(self.orders([order_id])), None)

    def orders(self, order_ids: Collection[str]) -> list[Order]:
        return [order for order in self.stored.orders if order.order_id in order_ids]

    def balance(self, order: Order, apart_from: Collection[LedgerRow] = ()) -> OrderBalance:
        return OrderBalance.of(among(order, self.stored.orders), self.stored.ledger, apart_from)

    def row_of(self, action: Action) -> LedgerRow | None:
        return next((row for row in self.stored.ledger if row.id == action.refund_id), None)


@dataclass(frozen=True)
class Records(_Lookups):
    """What an action is checked against, with or without a ticket."""

    stored: StoredFacts
    policy: Policy

    def at(self, now: datetime) -> "Records":
        return Records(self.stored.model_copy(update={"now": now}), self.policy)


@dataclass(frozen=True)
class GateInput(_Lookups):
    envelope: Envelope
    facts: Facts
    advice: Advice
    stored: StoredFacts
    policy: Policy

    @property
    def records(self) -> Records:
        return Records(self.stored, self.policy)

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
    def offered(self) -> list[Action]:
        return [action for action in self.stored.actions if action.id in self.stored.offered]

    @property
    def open_offers(self) -> list[Action]:
        """Of every kind. `live_offers` has the refunds' rows."""
        return [action for action in self.offered if action.waits_for("customer") and self._is_live(action)]

    def _is_live(self, action: Action) -> bool:
        return action.refund_id is None or self.row_of(action) in self.live_offers

    @property
    def thread_rows(self) -> list[LedgerRow]:
        offers, thread_id = {action.refund_id for action in self.stored.actions}, self.envelope.thread_id
        return [row for row in self.stored.ledger if row.thread_id == thread_id or row.id in offers]

    @property
    def offered_rows(self) -> list[LedgerRow]:
        """The rows that were offered in this thread, at the amount that they still have."""
        return list(filter(None, map(self.row_of, self.offered)))

    @property
    def live_offers(self) -> list[LedgerRow]:
        return [row for row in self.offered_rows if row.state in OFFERED]

    @property
    def rows_in_review(self) -> list[LedgerRow]:
        """The rows that wait for a verdict on this thread's records."""
        held = {pending.refund_id for pending in self.stored.pending}
        return [row for row in self.stored.ledger if row.id in held and row.state == "awaiting_approval"]
