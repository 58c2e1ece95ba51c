"""What a reply is made of. A part holds typed values and evidence, and is worded when it is rendered."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from infra.actions.model import Action
from infra.contracts import Order
from infra.store.ledger import LedgerRow
from worker.knowledge.passages import Passage
from worker.policy.model import Clause

Source = Order | LedgerRow | Clause | Passage
"""Whatever can be cited as evidence."""


@dataclass(frozen=True)
class Money:
    minor: int
    currency: str


@dataclass(frozen=True)
class Template:
    """One of the policy's templates, filled from records."""

    name: str
    values: Mapping[str, object] = field(default_factory=dict)
    """Text, a number, Money, a date, a template, a list of these, or a tuple of templates, a line each."""
    sources: tuple[Source, ...] = ()
    runs_on: bool = False
    """It continues the paragraph before it."""


@dataclass(frozen=True)
class Quotation:
    """Passages of one article, word for word."""

    passages: tuple[Passage, ...]


@dataclass(frozen=True)
class Prose:
    """An LLM's own words, which have passed the verifier."""

    text: str
    passages: tuple[Passage, ...]


@dataclass(frozen=True)
class Notice:
    """What a person has written for everyone who reports an outage."""

    text: str
    author: str


@dataclass(frozen=True)
class Offer:
    """Says what an action will do. A yes to the message that holds it is consent to that action."""

    action: Action
    says: tuple[Template | Clause, ...]
    call: Template | None = None
    """How to accept it, and by when."""


Part = Template | Clause | Quotation | Prose | Notice | Offer


def unwrapped(parts: Iterable[Part]) -> list[Part]:
    """With each offer's own parts in its place."""
    nested = ([*p.says, p.call] if isinstance(p, Offer) else [p] for p in parts)
    return [part for inner in nested for part in inner if part]


def sources_of(part: Part) -> tuple[Source, ...]:
    match part:
        case Template():
            return part.sources
        case Clause():
            return (part,)
        case Notice():
            return ()
        case Offer():
            return tuple(source for inner in part.says for source in sources_of(inner))
    return part.passages


def by_article(passages: tuple[Passage, ...]) -> list[Quotation]:
    pages = dict.fromkeys(passage.page for passage in passages)
    return [Quotation(tuple(passage for passage in passages if passage.page == page)) for page in pages]
