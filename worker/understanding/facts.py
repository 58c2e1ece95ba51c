"""What a message means, with none of its words. This is all that the rules may know of it."""

from decimal import Decimal
from typing import Literal

from pydantic import BaseModel, ConfigDict

from infra.contracts import Intent

Risk = Literal["security", "outage", "legal_threat", "wants_person", "angry"]
Stance = Literal["confirm", "decline", "postpone", "withdraw", "none"]
RefersTo = Literal["any", "two", "several"]
Silence = Literal["bounce", "own_mail", "auto_reply", "thanks", "bulk_mail"]
Scope = Literal["unstated", "whole", "items", "amount", "shipping", "unused", "duplicate", "unclear"]
Relation = Literal["none", "correction", "other_order", "addition"]
Kind = Literal[
    "how_to",
    "account",
    "action",
    "refund",
    "refund_status",
    "order_status",
    "delivery_trouble",
    "bug",
    "feature",
    "not_helped",
    "thanks",
    "other",
]
"""What a message or a sentence is for. `account` is a question that only the sender's records answer."""
TROUBLE: tuple[Kind, ...] = ("bug", "not_helped", "other")
"""The kinds that a report of a fault can be read as."""


class _Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)


class Figure(_Frozen):
    """Money as the customer wrote it."""

    readings: tuple[Decimal, ...]
    """Each value that it could mean, ascending. More than one means that it is ambiguous."""
    currencies: tuple[str, ...] = ()
    """ISO codes that it could mean, likeliest first ("$" fits several). Empty when none is written."""
    role: Literal["asked", "deducted", "background"] = "background"

    def asked(self) -> "Figure":
        return self.model_copy(update={"role": "asked"})

    def fits(self, currency: str) -> bool:
        return not self.currencies or currency in self.currencies


class NamedItem(_Frozen):
    """A line of one of the sender's orders that the request mentions."""

    order_id: str
    line: int
    """Its index in the order's `items`."""
    count: int | None = None
    """None if the customer gave no number."""
    role: Literal["returned", "kept"] = "returned"


class RefundRequest(_Frozen):
    """A request for money back, from one message or several. Threads store it, so new fields need defaults.

    It is worth what `scope` names, less the items kept and the figures deducted.
    """

    order_ids: tuple[str, ...] = ()
    """The sender's orders that it names, spelled as the order system spells them."""
    unknown_orders: int = 0
    scope: Scope = "unstated"
    """`unstated` is a plain "refund ORD-1". `unused` is the rest of a subscription's period, `duplicate` a
    double charge, and `unclear` anything else, which puts the whole order at stake."""
    sure: bool = True
    """False when `scope` is only the largest likely reading. It decides approval, and is never quoted."""
    items: tuple[NamedItem, ...] = ()
    """On every order of the sender's that has them, since the order may only be named later."""
    figures: tuple[Figure, ...] = ()
    relation: Relation = "none"
    """What the words say of an earlier request: "make it $60", "I meant ORD-13", "another $50 as well"."""
    ruled_out: tuple[str, ...] = ()
    """Orders that do not fit what it says of a date, a plan or a total. The rules assume none of them."""
    may_be_part: bool = False
    """On a subscription, it may be for some seats, an add-on or a downgrade, and not for all of it."""
    may_dispute: bool = False
    """It says that the charge was our mistake, or says more than its reader knows. No refusal goes unread."""


class FloorFacts(_Frozen):
    """What the floor finds. No reader can take any of it back."""

    language: str = "en"
    """The code of a language folder, or "unknown". A short reply has its thread's."""
    risks: frozenset[Risk] = frozenset()
    security_doubt: bool = False
    """Too near a security matter to go without a person, though not near enough to be marked as one."""
    silence: Silence | None = None
    """Why it needs no reply, if so. Any risk overrules this."""
    empty: bool = False
    chaser: bool = False
    """Nothing but "any update?" and its like."""

    order_ids: tuple[str, ...] = ()
    unknown_orders: int = 0
    """How many things look like an order id and are not one of the sender's."""
    figures: tuple[Figure, ...] = ()
    items: tuple[NamedItem, ...] = ()
    """The figures and items in this message alone. A yes must agree with them."""
    wanted_back: RefundRequest | None = None
    """What is at stake, if there is a sign that money is wanted back. It can hold a ticket, and no more."""
    money_ask: Literal["refund", "refund_status"] | None = None
    """What the built-in model takes that for: a request, or a question about one that was made."""
    expects_refund: bool = False
    """A sign that they wait for a refund on an order that they name. It too can only hold a ticket."""

    stance: Stance = "none"
    """Its answer to what we last said. `confirm` is a yes with no condition, perhaps beside other asks."""
    refers_to: RefersTo = "any"
    """How many things a yes speaks of, as in "both of those". The offer must be for so many."""
    half_yes: bool = False
    """No confirmation, though its writer may think so: "OK, thanks", or a yes with a condition."""

    topics: frozenset[str] = frozenset()
    words: frozenset[str] = frozenset()
    """Those of the team's routing topics and words that it matches."""


class Facts(FloorFacts):
    """The floor's findings, merged with one reader's."""

    intent: Intent = "other"
    unsure: bool = False
    """No clear intent. It is a doubt and no hold: an answer from the help centre settles it."""
    asks: tuple[Kind, ...] = ()
    """Each question and request, in the order written. One that no part of the reply meets needs a person."""
    refund: RefundRequest | None = None
    """What it asks back, merged with the thread's open request if it completes or corrects that."""
    yes_in_doubt: bool = False
    """The floor took it for a yes, and an LLM objects."""
    questions_digest: str = ""
    """Tells a new question from the last one. Only an LLM can, so it is empty without one."""
