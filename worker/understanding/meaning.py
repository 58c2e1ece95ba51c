"""What the classifier finds in one ticket."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from infra.contracts import Intent
from worker.understanding.facts import Kind

BillingMatter = Literal["subscription", "invoice", "change", "balance"]


@dataclass(frozen=True)
class Sentence:
    """One of the customer's own sentences."""

    text: str
    kinds: Mapping[Kind, float] = field(default_factory=dict)
    """The chance of each. What they leave of 1 is the chance that it is only background or courtesy."""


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
    """The service or a core part of it has stopped working, or data is lost."""
    outage_sentence: str = ""
    bulk_mail: bool = False
    """A newsletter or a sales pitch."""
    may_be_bulk_mail: bool = False
    """Likely enough to be dropped if an LLM says so too. True whenever `bulk_mail` is."""
    thanks: bool = False
    """A closing thank-you that asks for nothing."""
    sentences: tuple[Sentence, ...] = ()
    """In the order written."""
    kinds: Mapping[Kind, float] = field(default_factory=dict)
    """The chance that each is the message's main purpose. Empty for a language that was not learned."""
    matters: Mapping[BillingMatter, float] = field(default_factory=dict)
    """Supposing that it is an `account` question, the chance that it is about each of these."""
    wants_refund: bool = False
    """The customer wants their own money or credit back, whatever the main purpose."""
    angry: bool = False
    legal_threat: bool = False
    """Threatens lawyers, a regulator or a chargeback."""
    wants_person: bool = False
