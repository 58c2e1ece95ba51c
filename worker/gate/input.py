"""Everything that the gate may know about a ticket. None of it is the customer's text."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from infra.actions.model import Action
from infra.contracts import ApprovalKind, Intent, Priority
from infra.store.ledger import OFFERED, LedgerRow
from worker.actions.stored_facts import RecordLookups, Records, StoredFacts
from worker.policy.model import Policy
from worker.procedures.proposal import Proposal
from worker.replies.parts import Part
from worker.understanding.context import ThreadContext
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


@dataclass(frozen=True)
class ModelChoices:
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


@dataclass(frozen=True)
class GateInput(RecordLookups):
    envelope: Envelope
    facts: Facts
    choices: ModelChoices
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
