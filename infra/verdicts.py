"""The four ways to settle a record. The reviewer service takes them, and the worker's rules judge them."""

from dataclasses import KW_ONLY, dataclass
from decimal import Decimal

from infra.conversations.parts import Article


@dataclass(frozen=True)
class OnRecord:
    approval_id: str
    _: KW_ONLY
    seen: str | None = None
    """The token of the facts shown. Without one, the record must be as it opened."""


@dataclass(frozen=True, kw_only=True)
class WithLetter(OnRecord):
    reply: str | None = None
    """The reviewer's own words. They replace the policy's, but for an offer, which stays beside them."""
    send: bool = False
    """The reviewer has read the letter, so it does not wait as a draft."""
    keep_thread: bool | None = None
    """False hands the thread back. Left out, the reviewer's own words make it theirs."""


@dataclass(frozen=True, kw_only=True)
class Approve(WithLetter):
    """Grants a refund, or answers any other record."""

    amount: str | Decimal | None = None
    """A refund record defaults to what was asked. A handover grants only if this is set."""
    order_id: str | None = None
    """One of the sender's orders, for a record that names none."""
    without_offer: bool = False
    """`reply` goes out with no offer beside it, so a yes to it confirms nothing."""
    inserted: tuple[Article, ...] = ()
    """The articles that the reviewer put into the reply."""


@dataclass(frozen=True)
class RecordYes(WithLetter):
    """The customer has agreed to an offer, in words that only a person took."""

    offer_id: str


@dataclass(frozen=True)
class Reject(WithLetter):
    reason: str = ""
    """For the audit log. Only a preview goes without."""


@dataclass(frozen=True)
class Close(OnRecord):
    """Says nothing, grants nothing, and hands the thread back."""

    reason: str | None = None
    _: KW_ONLY
    send: bool = False
    """The reviewer has read the letter that waited for this record, so it does not wait as a draft."""


Verdict = Approve | RecordYes | Reject | Close
