"""Periodic work. Every worker runs its queues' chores, so a chore must be safe to run twice at once."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

log = logging.getLogger(__name__)

_REST_SECONDS = 3


@dataclass(frozen=True)
class Chore:
    name: str
    every_seconds: float
    run: Callable[[], object]
    queue: str | None = None
    """Only workers that take this queue run it. None means all of them."""
    runs_at_stop: bool = False
    """Run once more after the last job has finished."""
    rests_when_idle: bool = False
    """Its work mostly comes from this worker's jobs. While there are none, it runs only every few seconds."""


class ChoreRunner:
    """A thread for each chore, so that a slow one cannot delay a lease renewal."""

    def __init__(self, chores: Sequence[Chore], is_busy: Callable[[], bool] = lambda: True) -> None:
        self._is_busy = is_busy
        self._stopping = threading.Event()
        self._succeeded_at: dict[str, float] = {}
        self._threads = [
            threading.Thread(target=self._repeat, args=(chore,), name=chore.name, daemon=True)
            for chore in chores
        ]

    def start(self) -> None:
        for thread in self._threads:
            thread.start()

    def stop(self) -> None:
        self._stopping.set()
        for thread in self._threads:
            thread.join(timeout=10)

    def succeeded_within(self, name: str, seconds: float) -> bool:
        return name in self._succeeded_at and time.monotonic() - self._succeeded_at[name] < seconds

    def _repeat(self, chore: Chore) -> None:
        failing = False
        last_round = False
        while True:
            try:
                chore.run()
            except Exception:
                if not failing:
                    log.exception("The chore '%s' failed, and will keep trying", chore.name)
                failing = True
            else:
                self._succeeded_at[chore.name] = time.monotonic()
                if failing:
                    log.info("The chore '%s' works again", chore.name)
                failing = False
            if last_round or ((last_round := self._wait(chore)) and not chore.runs_at_stop):
                return

    def _wait(self, chore: Chore) -> bool:
        """Sleep until the chore is due. Returns whether the worker is stopping."""
        rested_at = time.monotonic() + _REST_SECONDS
        while not self._stopping.wait(chore.every_seconds):
            if not chore.rests_when_idle or self._is_busy() or time.monotonic() >= rested_at:
                return False
        return True
