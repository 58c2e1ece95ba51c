"""What the store holds when a ticket is ruled on, or an action is checked."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from pydantic import BaseModel

from infra.actions.consent import YesDoubt
from infra.actions.model import Action
from infra.actions.offers import Seen
from infra.contracts import ApprovalKind, Order, Priority
from infra.store.ledger import LedgerRow
from worker.policy.model import Policy
from worker.procedures.proposal import Lookup
from worker.refunds.history import among
from worker.refunds.totals import OrderBalance
from worker.replies.parts import Notice
from worker.understanding.context import ThreadContext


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
    answered_orders: list[str] = []
    """The orders that those records were about."""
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


class RecordLookups:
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
class Records(RecordLookups):
    """What an action is checked against, with or without a ticket."""

    stored: StoredFacts
    policy: Policy

    def at(self, now: datetime) -> "Records":
        return Records(self.stored.model_copy(update={"now": now}), self.policy)
