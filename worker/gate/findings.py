"""What a rule can find. A rule is a function from a GateInput to findings, and changes nothing."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

from infra.actions.model import Action
from infra.contracts import Intent, Priority
from infra.reasons import HoldReason, ReplyReason
from infra.store.ledger import LedgerRow
from worker.actions.holds import Hold
from worker.replies.parts import Part, Source
from worker.understanding.context import WaitingFor
from worker.understanding.facts import RefundRequest


@dataclass(frozen=True)
class Say:
    """Something to tell the customer. What it does to the ledger happens only if it is said."""

    reason: ReplyReason
    parts: Sequence[Part]
    asks: bool = False
    waiting_for: WaitingFor | None = None
    refund: LedgerRow | None = None
    """The row that it is about, as it leaves it."""
    replaces: Sequence[LedgerRow] = ()
    despite: frozenset[HoldReason] = frozenset()
    """Holds that do not stop it, because they are about something else in the message."""
    if_unsaid: str | None = None
    """What the reviewer must know if a hold stops it."""


@dataclass(frozen=True)
class Propose:
    """An action of any kind. `proposals.py` checks it, and then offers it or puts it before a reviewer."""

    action: Action
    despite: frozenset[HoldReason] = frozenset()
    """As for `Say`."""


@dataclass(frozen=True)
class Yes:
    """This message is the customer's consent to the action."""

    action: Action
    say: Say | None = None
    """It counts only if this is said. With none, a hold puts the action before a reviewer too."""


@dataclass(frozen=True)
class Review:
    """The row that a refund hold puts before a reviewer."""

    row: LedgerRow
    replaces: Sequence[LedgerRow] = ()
    note: str | None = None


@dataclass(frozen=True)
class Withdrawal:
    """The customer takes these back, whatever else happens to the ticket."""

    rows: Sequence[LedgerRow]
    actions: Sequence[Action] = ()
    """Those that are no refunds."""


@dataclass(frozen=True)
class Stake:
    """The refund that the ticket is about, as far as it is known."""

    order_id: str | None
    currency: str | None
    asked: int | None
    row: LedgerRow | None = None


@dataclass(frozen=True)
class OpenRequest:
    """What the thread's next message can complete."""

    request: RefundRequest


@dataclass(frozen=True)
class About:
    intent: Intent


@dataclass(frozen=True)
class Cite:
    sources: Sequence[Source]


@dataclass(frozen=True)
class Step:
    """A line for the transcript."""

    name: str
    data: Mapping[str, object]


@dataclass(frozen=True)
class Route:
    priority: Priority = "P2"
    team: str | None = None
    tags: Sequence[str] = ()


Finding = Hold | Say | Propose | Yes | Review | Withdrawal | Stake | OpenRequest | About | Cite | Step | Route
Findings = Iterator[Finding]


_Kind = TypeVar("_Kind", bound=Finding)


def all_of(kind: type[_Kind], findings: Iterable[Finding]) -> list[_Kind]:
    return [finding for finding in findings if isinstance(finding, kind)]


def holds_refund(findings: Iterable[Finding]) -> bool:
    return any(isinstance(finding, Hold) and finding.kind == "refund" for finding in findings)
