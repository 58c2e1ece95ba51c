"""The interface between the loop and any model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from infra.errors import Unavailable
from worker.replies.judge import Judge
from worker.understanding.message import Understanding

History = Sequence[tuple[Literal["customer", "support"], str]]
EARLIER_MESSAGES = 10


def latest_of(history: History) -> History:
    """What a model reads of a thread: its last messages, and the customer's last wherever that stands."""
    older, latest = history[:-EARLIER_MESSAGES], history[-EARLIER_MESSAGES:]
    if any(speaker == "customer" for speaker, _ in latest):
        return latest
    return [*[each for each in older if each[0] == "customer"][-1:], *latest]


@dataclass(frozen=True)
class Brief:
    """What a model is told. The texts are masked, and metadata is not here."""

    ticket_id: str
    subject: str
    body: str
    history: History
    attachments: Sequence[str]
    understanding: Understanding
    """For the built-in model. It holds unmasked text, so it never goes to an LLM."""
    prose: bool = False
    """Whether the model's own words may be sent, once verified."""
    guidance: str = ""
    """The team's tone and house rules."""
    look_ahead: Callable[[], Sequence["ToolResult"]] = tuple
    """Runs the likely lookups. A model whose turns cost time and money calls it once, before its first."""


@dataclass(frozen=True)
class ToolCall:
    id: str
    name: str
    arguments: str | dict[str, Any]
    """JSON exactly as the model sent it, or already parsed."""


@dataclass(frozen=True)
class ToolResult:
    call: ToolCall
    content: dict[str, Any]


@dataclass(frozen=True)
class Turn:
    calls: Sequence[ToolCall] = ()
    text: str = ""
    finish: Literal["complete", "cut_off", "refused"] = "complete"
    input_tokens: int = 0
    output_tokens: int = 0


class ModelError(Unavailable):
    """The model gave no turn at all."""

    def __init__(self, failure_class: str, *, transient: bool, retry_after: float = 0) -> None:
        super().__init__(failure_class)
        self.failure_class = failure_class
        self.transient = transient
        self.retry_after = retry_after


class Conversation(Protocol):
    def respond(self, results: Sequence[ToolResult]) -> Turn:
        """One model call, given a result for each call of the last turn. Raises ModelError.

        No results after the first turn means that the last turn called nothing, and should be told to.
        """


class Model(Protocol):
    """Shared by all of a worker's threads."""

    @property
    def name(self) -> str: ...

    @property
    def judge(self) -> Judge | None:
        """Judges the model's prose. Without one, no prose is sent."""

    def start(self, brief: Brief) -> Conversation: ...
