"""Lets one job have its process to itself, so that a crash counts against no other job."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

# A thread that is stuck must not stop the others for good.
_LONGEST_WAIT_SECONDS = 200


class JobIsolation:
    """Any number of threads run together, or one runs alone. A thread that has a turn keeps it."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._running: set[int] = set()
        self._wanting_to_be_alone: set[int] = set()

    @contextmanager
    def take(self, *, alone: bool = False) -> Iterator[None]:
        me = threading.get_ident()
        if me in self._running:  # an eager broker runs one job inside another
            yield
            return
        with self._changed:
            if alone:
                self._wanting_to_be_alone.add(me)
            in_the_way = self._running if alone else self._wanting_to_be_alone
            if not self._changed.wait_for(lambda: not in_the_way, _LONGEST_WAIT_SECONDS):
                in_the_way.clear()
            self._running.add(me)
        try:
            yield
        finally:
            with self._changed:
                self._running.discard(me)
                self._wanting_to_be_alone.discard(me)
                self._changed.notify_all()
