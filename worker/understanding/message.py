"""The first step's input and result."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from infra.arrival import Arrival
from infra.contracts import Order
from worker.understanding.context import ThreadContext
from worker.understanding.facts import Facts, FloorFacts, Risk, Silence
from worker.understanding.merge import merge
from worker.understanding.reading import Ask, Reading

_SEARCHED = ("how_to", "bug", "other")


@dataclass(frozen=True)
class Message:
    """A ticket in its thread."""

    subject: str
    body: str
    arrival: Arrival = field(default_factory=Arrival)
    earlier: Sequence[str] = ()
    """What was said in the thread of late, by either side."""
    context: ThreadContext = field(default_factory=ThreadContext)
    orders: Sequence[Order] = ()
    """The sender's, to recognise their ids and the names of their items."""
    sender: str | None = None
    orders_unread: bool = False
    """They may have orders, which nobody has asked for yet."""
    all_said: Callable[[], Sequence[str]] = tuple
    """Reads the whole thread, if `earlier` may be only a part of it."""


@dataclass(frozen=True)
class Understanding:
    """A message, read once. Later steps never read it again."""

    floor: FloorFacts = field(default_factory=FloorFacts)
    reading: Reading = field(default_factory=Reading)
    """The built-in model's, until an LLM gives its own."""
    may_be: frozenset[Silence] = frozenset()
    """What the classifier takes it for, where that is no proof without an LLM's word."""
    context: ThreadContext = field(default_factory=ThreadContext)
    own_words: str = ""
    """The new subject and what the customer typed, without quotes, signatures, footers or banners."""
    is_bare_yes: bool = False
    """Every word of it says yes, so it asks for nothing else."""
    floor_words: Mapping[Risk, str] = field(default_factory=dict)
    order_mentions: tuple[str, ...] = ()
    """Every order id in it, the sender's or not."""
    first_name: str | None = None
    """As the customer signed, if that is plainly a name."""
    degraded: bool = False
    """It was read without the sentence encoder."""

    @cached_property
    def facts(self) -> Facts:
        return merge(self.floor, self.reading, self.may_be, self.context)

    @property
    def risk_words(self) -> Mapping[Risk, str]:
        return {**self.reading.risks, **self.floor_words}

    @property
    def questions(self) -> list[Ask]:
        """The asks that an article might answer."""
        return [ask for ask in self.reading.asks if ask.kind in _SEARCHED]
