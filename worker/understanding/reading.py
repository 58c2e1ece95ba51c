"""What a reader makes of a message. The built-in model and an LLM fill the same type."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from infra.contracts import Intent
from worker.understanding.facts import Kind, RefundRequest, Risk
from worker.understanding.meaning import BillingMatter


@dataclass(frozen=True)
class Ask:
    kind: Kind
    quote: str
    """The customer's words. A question's are what is searched for."""
    sure: bool = True
    """False if the kind is only the likeliest one. Nothing is then sent on the strength of it."""
    matter: BillingMatter | None = None


@dataclass(frozen=True)
class Reading:
    asks: tuple[Ask, ...] = ()
    refund: RefundRequest | None = None
    intent: Intent = "other"
    unsure: bool = False
    """Of the intent."""
    risks: Mapping[Risk, str] = field(default_factory=dict)
    """Each with the words that show it, if the message has them."""
    answers_offer: bool = False
    """If the floor finds no plain yes or no in it, the offer is put again."""
    objects_to_yes: bool = False
    is_bulk_mail: bool = False
    by_llm: bool = False
