"""The first step's input and result."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from infra.arrival import Arrival
from infra.contracts import Order
from worker.context import ThreadContext
from worker.understanding.facts import Ask, Facts, Risk


@dataclass(frozen=True)
class Message:
    """A ticket in its thread."""

    subject: str
    body: str
    arrival: Arrival = field(default_factory=Arrival)
    earlier: Sequence[str] = ()
    """Everything already said in the thread, by either side."""
    context: ThreadContext = field(default_factory=ThreadContext)
    orders: Sequence[Order] = ()
    """The sender's, to recognise their ids and the names of their items."""


@dataclass(frozen=True)
class Understanding:
    """A message, read once. Later steps never read it again."""

    facts: Facts = field(default_factory=Facts)
    own_words: str = ""
    """The new subject and what the customer typed, without quotes, signatures, footers or banners."""
    ask_words: tuple[str, ...] = ()
    """For each of `facts.asks`, the words that it came from. A question's are what is searched for."""
    risk_words: Mapping[Risk, str] = field(default_factory=dict)
    order_mentions: tuple[str, ...] = ()
    """Every order id in it, the sender's or not."""
    first_name: str | None = None
    """As the customer signed, if that is plainly a name."""
    degraded: bool = False
    """It was read without the sentence encoder."""

    @property
    def questions(self) -> list[str]:
        return self.words_of("question")

    def words_of(self, kind: Ask) -> list[str]:
        return [words for ask, words in zip(self.facts.asks, self.ask_words, strict=True) if ask == kind]
