"""Setting up, as the pages see it. What the commands do stands behind it."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, Protocol

Part = Literal["billing", "model", "channel"]
"""What the environment sets."""


@dataclass(frozen=True)
class PartSettings:
    """Names only. No value that could be a secret reaches a page."""

    running: str | None
    """The outside service that this process started with, in words."""
    saved: str | None
    """The one that it would start with now."""
    names: Sequence[str]
    """Those that this process started with."""
    changed: Sequence[str]
    """In `.env` since then."""
    overridden: Sequence[str]
    """The environment gives them another value than `.env`, and wins."""
    stamp: str
    """Tells whether a check was of the settings as they are saved now."""
    mistake: str | None = None
    """What would keep the service from starting again."""


@dataclass(frozen=True)
class Result:
    lines: Sequence[str]
    failed: bool = False
    report: str | None = None
    """A whole page."""


@dataclass(frozen=True)
class Reading:
    """What a file may leave open."""

    day_first: bool | None = None
    lower_refunds: bool = False
    team: Sequence[str] = ()


class Watcher(Protocol):
    """Whoever waits for slow work. Advancing and asking raise KeyboardInterrupt once it should stop."""

    folder: Path
    """Holds the uploads, and is removed afterwards."""

    def say(self, note: object) -> None: ...

    def progress(self, stage: str, total: int | None) -> AbstractContextManager[Callable[[], None]]: ...

    def ask(self, question: str) -> None:
        """Returns once an admin has agreed."""


class SetUp(Protocol):
    """Those that take a watcher are slow, and raise CopilotError."""

    uploads: Path
    env_file: Path

    def has_policy(self) -> bool:
        """Of the team's own."""

    def settings(self, part: Part) -> PartSettings: ...

    def check(self, part: Part, watcher: Watcher) -> Result:
        """Tries the settings as they are saved now."""

    def import_site(self, address: str, watcher: Watcher) -> Result: ...

    def import_folder(
        self, folder: Path, source: str, base_url: str | None, is_partial: bool, watcher: Watcher
    ) -> Result: ...

    def import_orders(self, file: Path, reading: Reading, watcher: Watcher) -> Result: ...

    def submit_tickets(self, file: Path, reading: Reading, watcher: Watcher) -> Result: ...

    def import_history(self, file: Path | None, reading: Reading, watcher: Watcher) -> Result:
        """With no file, from the connected Zendesk."""

    def backtest(self, file: Path | None, sample: int | None, reading: Reading, watcher: Watcher) -> Result:
        """With no file, on the imported history."""
