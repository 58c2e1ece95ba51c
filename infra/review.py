"""The worker's rules as the reviewer service sees them. The two never import each other."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any, Protocol

from sqlalchemy import Connection

from infra.contracts import Order
from infra.store.ledger import LedgerRow
from infra.store.records import ApprovalRecord, Settlement


@dataclass(frozen=True)
class Verdict:
    approve: bool
    amount: Decimal | None = None
    """What to grant. A refund record defaults to what was asked; a handover grants only if this is set."""
    order_id: str | None = None
    """One of the sender's orders, for a record that names none."""
    reply: str | None = None
    """The reviewer's own words. They replace the policy's."""


class VerdictRefused(Exception):
    """The rules do not allow this verdict. The message tells the reviewer why, and what would do."""


@dataclass(frozen=True)
class RecordFacts:
    """A pending record's facts as they are now."""

    orders: list[Order]
    """All of the sender's."""
    ledger: list[LedgerRow]
    grantable: dict[str, int]
    """The most that this record may grant on each order, in minor units."""
    facts: dict[str, Any]
    token: str
    """A digest of `facts`. A verdict names the token of the page on which it was given."""
    changes: list[str]
    """What has changed since the record opened, in words. A mere "any update?" is no change."""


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


class ReviewRules(Protocol):
    def live_orders(self, record: ApprovalRecord) -> list[Order] | None:
        """Call outside any transaction, and pass the result on. None if orders are in the store.

        Raises VerdictRefused when the order system is down and the record names an order.
        """

    def standing(
        self, connection: Connection, record: ApprovalRecord, live: list[Order] | None, *, lock: bool = False
    ) -> RecordFacts:
        """With `lock`, the ledger stays as it is until the transaction ends. Lock the thread first."""

    def preview(
        self, connection: Connection, record: ApprovalRecord, standing: RecordFacts, verdict: Verdict
    ) -> Consequence:
        """Changes nothing. Raises VerdictRefused."""

    def settle(
        self, connection: Connection, record: ApprovalRecord, standing: RecordFacts, verdict: Verdict
    ) -> Consequence:
        """As `preview`, and writes the ledger row and its event. The caller updates the record."""
