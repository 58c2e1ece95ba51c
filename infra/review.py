"""The worker's rules as the reviewer service sees them. The two never import each other."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from sqlalchemy import Connection

from infra.actions.links import OfferLinks
from infra.actions.model import Action
from infra.contracts import Order
from infra.conversations.news import thread_part
from infra.conversations.parts import Offer, Part, Words
from infra.errors import Refused
from infra.outcomes.ratings import RatingLinks
from infra.store.conversation import StoredDecision, StoredTicket
from infra.store.ledger import LedgerRow
from infra.store.records import ApprovalRecord, Settlement
from infra.verdicts import Verdict


class VerdictRefused(Refused):
    """The rules do not allow this verdict. The message tells the reviewer why, and what would do."""


class OrderSystemDown(VerdictRefused):
    """The same verdict may pass once the order system is back."""


@dataclass(frozen=True)
class OrdersDown:
    cause: str


LiveOrders = list[Order] | OrdersDown | None
"""None if orders are in the store."""

_OWN_FACTS = slice(10)


@dataclass(frozen=True)
class RecordFacts:
    """A pending record's facts as they are now."""

    orders: list[Order]
    """All of the sender's."""
    colleagues_orders: list[Order]
    """If the sender has none, the latest under other addresses at their company. Only to be looked at."""
    ledger: list[LedgerRow]
    grantable: dict[str, int]
    """The most that this record may grant on each order, in minor units."""
    snapshot: dict[str, Any]
    token: str
    """A digest of `snapshot`, one of the other orders, and the thread's token. A verdict names it."""
    changes: list[str]
    """What has changed since the record opened, in words. A mere "any update?" is no change."""
    changes_elsewhere: dict[str, list[str]]
    """The same for each of the sender's other orders."""
    offers: list[LedgerRow]
    """What this thread was offered, and a reviewer may record a yes to."""
    actions: list[Action]
    """All else that waits in this thread, on a record or for the customer."""
    orders_down: str | None
    """Why `orders` is empty, if the order system did not answer."""
    frame: Sequence[Words]
    """The policy's greeting and sign-off, in the thread's language."""
    language: str
    first_name: str | None

    @property
    def other_offers(self) -> list[Action]:
        return [action for action in self.actions if action.waits_for("customer")]

    def outdated(self, seen: str | None, order_id: str | None = None) -> bool:
        """Whether a verdict that moves money on this order rests on old facts.

        Without `seen`, the facts must be as they were when the record opened.
        """
        if not seen:
            return bool(self.changes or self.changes_elsewhere.get(order_id or ""))
        if order_id in self.changes_elsewhere:
            return seen != self.token
        return (seen[_OWN_FACTS], thread_part(seen)) != (self.token[_OWN_FACTS], thread_part(self.token))


@dataclass(frozen=True)
class Consequence:
    """What a verdict does."""

    reply: str
    """Exactly what the customer gets next. While another record is pending, that is the holding text."""
    still_held: bool
    settlement: Settlement
    row: LedgerRow | None
    """The ledger row as the verdict leaves it."""
    granted: int | None
    warnings: tuple[str, ...] = ()
    offers: tuple[Offer, ...] = ()
    """Those that go beside a reviewer's own words unless they are left out."""


@dataclass(frozen=True)
class Worded:
    """A decision with its reply's parts."""

    decision: StoredDecision
    parts: Sequence[Part]


@dataclass(frozen=True)
class ProcedureForm:
    name: str
    title: str
    arguments: Mapping[str, Mapping[str, Any]]
    """A JSON Schema for each."""
    needs: Sequence[str]
    by_hand: bool


class ProcedureRules(Protocol):
    """Each may ask the team's API, so call it outside any transaction. None changes anything."""

    def forms(self) -> list[ProcedureForm]:
        """Those that a reviewer can start."""

    def drafted(self, record: ApprovalRecord, name: str, arguments: Mapping[str, object]) -> Action:
        """The action for this record's customer, not yet saved. Raises why it cannot be done."""

    def check_again(self, action: Action) -> None:
        """Raises why it cannot be done now."""


class ReviewRules(Protocol):
    procedures: ProcedureRules
    links: OfferLinks
    ratings: RatingLinks

    def live_orders(self, record: ApprovalRecord) -> LiveOrders:
        """Call outside any transaction, and pass the result on.

        Raises OrderSystemDown, but only if the record names an order.
        """

    def current_facts(
        self, connection: Connection, record: ApprovalRecord, live: LiveOrders, *, lock: bool = False
    ) -> RecordFacts:
        """With `lock`, the ledger stays as it is until the transaction ends. Lock the thread first."""

    def preview(
        self, connection: Connection, record: ApprovalRecord, facts: RecordFacts, verdict: Verdict
    ) -> Consequence:
        """Changes nothing. Raises VerdictRefused."""

    def settle(
        self,
        connection: Connection,
        record: ApprovalRecord,
        facts: RecordFacts,
        verdict: Verdict,
        reviewer: str,
    ) -> Consequence:
        """As `preview`, and gives or withholds the reviewer's consent. The caller updates the record."""

    def letter(self, text: str) -> str:
        """The text between the policy's greeting and sign-off."""

    def reply_body(self, text: str) -> str:
        """A reviewer's text without its greeting and sign-off."""

    def write(
        self, connection: Connection, ticket: StoredTicket, text: str, *, author: str, send: bool
    ) -> StoredDecision:
        """Stores a reviewer's message as the ticket's next revision. Lock the thread first."""

    def revise(
        self, connection: Connection, drafted: Worded, text: str | None, *, author: str
    ) -> Worded | None:
        """Stores a draft that is about to go out as a new revision, if its words change. Lock the thread.

        They change with an edited `text`, and when a grant that waited unsent gets a new deadline.
        """
