"""What a channel offers. Each folder here with a `channel.py` is one, and a `hook.py` gives it a route."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module, resources
from types import ModuleType
from typing import Protocol

from celery import Celery

from infra.errors import CopilotError, Refused, Unavailable
from infra.queues.chores import Chore
from infra.queues.consumer import Consumer
from infra.store import Store
from infra.store.conversation import StoredDecision, StoredTicket
from infra.store.deliveries import Reply

Check = tuple[str, str | None]
"""What was checked, and None or the problem with how to fix it."""


class ChannelFailure(CopilotError):
    """The other side did not do it. The message is for a reviewer, and holds no secret."""

    def __init__(self, cause: str, *, transient: bool = False, retry_after: float = 0) -> None:
        super().__init__(cause)
        self.transient = transient
        self.retry_after = retry_after


class LimitReached(ChannelFailure):
    """The account may send no more for now. The reply waits, however long that takes."""


class FateUnknown(Unavailable):
    """The reply left us, and no answer came back."""


class Withheld(Refused):
    """The channel found that the reply should not go out."""


@dataclass(frozen=True)
class Outgoing:
    reply: Reply
    answers: StoredTicket
    """The thread's latest message that a person wrote. Its `arrival.route` says where the reply goes."""
    decision: StoredDecision
    private: bool
    """It must go out as a note that only staff see."""


@dataclass(frozen=True)
class LeftAsNote:
    """A reply that was meant for the customer went only to staff."""

    reason: str


class Channel(Protocol):
    name: str
    reaches_customer: bool
    """If so, a reply goes to the customer when auto-send covers it or a reviewer sends it."""
    to_customer_alone: bool
    """Nobody else gets a copy, so a reply can carry a link that proves the address."""
    takes_notes: bool
    """If so, any other reply becomes a note for staff, instead of waiting as a draft."""
    safe_to_repeat: bool
    """`send` finds out by itself whether an earlier attempt arrived."""

    def send(self, outgoing: Outgoing) -> LeftAsNote | None:
        """Raises ChannelFailure, FateUnknown or Withheld."""

    def register(self, app: Celery, store: Store, consumer: Consumer) -> Sequence[Chore]:
        """Adds the jobs and returns the chores that bring tickets in."""

    def check(self) -> Sequence[Check]:
        """Signs in, and sends nothing."""


def problem_of(probe: Callable[[], object]) -> str | None:
    try:
        probe()
    except ChannelFailure as failure:
        return str(failure)
    return None


def channel_modules(name: str) -> list[ModuleType]:
    folders = sorted(resources.files("producers").iterdir(), key=lambda folder: folder.name)
    return [
        import_module(f"producers.{folder.name}.{name}")
        for folder in folders
        if folder.is_dir() and folder.joinpath(f"{name}.py").is_file()
    ]


def load_channels() -> list[Channel]:
    """Those that are configured. Raises SettingsInvalid."""
    return [channel for module in channel_modules("channel") if (channel := module.load())]
