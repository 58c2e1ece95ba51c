"""What the gate has concluded so far. Its rules only ever add to this."""

from dataclasses import dataclass, field, replace
from typing import Literal, get_args

from infra.contracts import ApprovalKind, Intent, Order, Outcome, Priority, ReplyOrigin
from infra.store.ledger import LedgerRow
from worker.context import ThreadContext
from worker.policy.model import Clause
from worker.transcript import Evidence, Transcript, evidence_of

_PressingReason = Literal[
    "conflicting_clauses",
    "angry_customer",
    "legal_threat",
    "asks_for_person",
    "orders_unavailable",
    "disputes_verdict",
    "worker_crashed",
]
Reason = Literal[
    "account_security",
    "refund_over_limit",
    "currency_without_limit",
    "refund_not_eligible",
    "refund_in_review",
    "refund_rejected_before",
    "review_every_refund",
    "sender_unverified",
    "proof_to_verify",
    _PressingReason,
    "no_clause",
    "needs_person",
    "screen_unsure",
    "unknown_language",
    "model_failed",
    "model_requested",
    "several_orders",
    "no_refund_on_record",
    "balance_changed",
    "attachment_only",
    "repeated_reply",
]
_P1_HANDOVERS = get_args(_PressingReason)


@dataclass(frozen=True)
class Hold:
    kind: ApprovalKind
    reason: Reason
    note: str
    """For the reviewer."""
    joins: ApprovalKind | None = None
    """Set when it goes on a record of another kind."""

    @property
    def record(self) -> ApprovalKind:
        return self.joins or self.kind

    @property
    def priority(self) -> Priority:
        if self.kind == "security":
            return "P0"
        return "P1" if self.kind == "refund" or self.reason in _P1_HANDOVERS else "P2"


@dataclass(frozen=True)
class Stake:
    """The refund that a record is about, as far as it is known."""

    order_id: str | None
    currency: str | None
    asked: int | None


@dataclass
class Ruling:
    intent: Intent
    context: ThreadContext
    holds: list[Hold] = field(default_factory=list)
    reasons: list[str] = field(default_factory=list)
    """Why it is held."""
    says: list[str] = field(default_factory=list)
    """What the paragraphs say. These become the reasons if nothing holds the reply back."""
    paragraphs: list[str] = field(default_factory=list)
    asks: bool = False
    evidence: Evidence = field(default_factory=dict)
    clauses: list[Clause] = field(default_factory=list)
    transcript: Transcript = field(default_factory=Transcript)

    stake: Stake | None = None
    refund: LedgerRow | None = None
    """The row that this ticket is about. It is saved if it is new or has changed."""
    replaced: list[LedgerRow] = field(default_factory=list)
    """Rows that `refund` takes the place of. They are withdrawn with it."""
    withdrawn: list[LedgerRow] = field(default_factory=list)
    offered: list[LedgerRow] = field(default_factory=list)
    """Rows that the reply asks the customer to confirm."""

    outcome: Outcome = "answer"
    priority: Priority = "P2"
    reply: str = ""
    reply_origin: ReplyOrigin = "policy"

    def hold(self, kind: ApprovalKind, reason: Reason, note: str) -> None:
        self.holds.append(Hold(kind, reason, note))
        self.reasons.append(reason)

    def note(self, note: str) -> None:
        """Tells whoever has the thread, with no further reason if it is being held anyway."""
        if self.holds:
            self.holds.append(replace(self.holds[0], note=note))
        else:
            self.hold("handover", "needs_person", note)

    def holds_for(self, kind: ApprovalKind) -> bool:
        return any(hold.kind == kind for hold in self.holds)

    def answer(self, reason: str, *paragraphs: str) -> None:
        self.says.append(reason)
        self.paragraphs += paragraphs

    def ask(self, reason: str, *paragraphs: str) -> None:
        self.answer(reason, *paragraphs)
        self.asks = True

    def cite(self, *sources: Order | Clause | LedgerRow) -> None:
        for source in sources:
            self.evidence |= evidence_of(source)
            if isinstance(source, Clause):
                self.clauses.append(source)
