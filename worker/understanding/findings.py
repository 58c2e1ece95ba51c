"""What the screen found in one ticket."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from infra.contracts import Intent

Language = Literal["en", "zh", "unknown"]
Stance = Literal["confirm", "decline", "postpone", "withdraw", "none"]


@dataclass(frozen=True)
class StatedAmount:
    """Money as the customer wrote it."""

    readings: tuple[Decimal, ...]
    """Each value that it could mean, ascending. More than one means that it is ambiguous."""
    currencies: tuple[str, ...] = ()
    """ISO codes that it could mean, likeliest first ("$" fits several). Empty when none is written."""
    asked: bool = False
    """The wording makes this the sum asked back ("refund $40"), not background ("we paid $900")."""


Act = Literal["courtesy", "background", "refund", "refund_status", "order_status", "action"]
"""`background` asks for nothing. An `action` is a request that we do something, such as cancel or resend."""


@dataclass(frozen=True)
class Sentence:
    """One of the customer's own sentences."""

    text: str
    does: frozenset[Act] = frozenset()
    """Empty for anything else, such as a question or a report of trouble. It can make several requests."""


@dataclass(frozen=True)
class Meaning:
    """What the classifier makes of the text."""

    intent: Intent = "other"
    unsure: bool = False
    """No clear intent. It does not stop an answer."""
    security: bool = False
    """A sign of takeover or fraud, or a request that we change who controls an account or hand over data."""
    security_sentence: str = ""
    security_doubt: bool = False
    """Too near a security matter for any model to answer it. False when `security` is true."""
    outage: bool = False
    """The service is down for many people, or data is lost."""
    outage_sentence: str = ""
    bulk_mail: bool = False
    """A newsletter or a sales pitch."""
    thanks: bool = False
    """A closing thank-you that asks for nothing."""
    sentences: tuple[Sentence, ...] = ()
    """In the order written. A request flag below is true exactly when one of these makes that request."""
    wants_refund: bool = False
    """Some sentence asks for money or credit back, whatever the main intent."""
    asks_refund_status: bool = False
    """Asks where a refund that was already agreed is."""
    asks_order_status: bool = False
    """Asks where the customer's own order is, as opposed to how shipping works."""
    angry: bool = False
    legal_threat: bool = False
    """Threatens lawyers, a regulator or a chargeback."""
    wants_person: bool = False


@dataclass(frozen=True)
class Extraction:
    """What rules pull out of the text."""

    text: str = ""
    """The subject (unless it repeats the thread's) and the customer's own new words."""
    quoted: str = ""
    """Quoted or forwarded text that this thread has not seen before."""
    language: Language = "en"
    amounts: tuple[StatedAmount, ...] = ()
    quoted_amounts: tuple[StatedAmount, ...] = ()
    order_ids: tuple[str, ...] = ()
    """The sender's orders that the text names, spelled as the order system spells them."""
    other_order_ids: tuple[str, ...] = ()
    """What looks like an order id but is not one of the sender's."""
    stance: Stance = "none"
    """Its answer to an offer. `confirm` is an unconditional yes; `withdraw` takes a request back."""
    partial: bool = False
    """It speaks of part of an order: "one of the items", "half", "a partial refund"."""
    whole: bool = False
    """It speaks of all of an order: "a full refund", "everything", "both"."""
    empty: bool = False
    thanks_only: bool = False
    chaser_only: bool = False
    """Nothing but "any update?" and its like."""
    auto_reply: bool = False
    """It reads as an out-of-office note, a receipt acknowledgement or a bounce, and asks nothing."""


@dataclass(frozen=True)
class Screen:
    meaning: Meaning
    found: Extraction
