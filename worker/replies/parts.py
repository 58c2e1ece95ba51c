"""What a reply is made of. A part holds typed values and evidence, and is worded when it is rendered."""

from collections.abc import Mapping
from dataclasses import dataclass, field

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


Part = Template | Clause | Quotation | Prose


def sources_of(part: Part) -> tuple[Source, ...]:
    match part:
        case Template():
            return part.sources
        case Clause():
            return (part,)
    return part.passages


def by_article(passages: tuple[Passage, ...]) -> list[Quotation]:
    pages = dict.fromkeys(passage.page for passage in passages)
    return [Quotation(tuple(passage for passage in passages if passage.page == page)) for page in pages]
