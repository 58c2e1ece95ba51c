"""The in-process broker."""

import threading
from queue import Empty
from typing import Any

from kombu.transport import memory

_BUSY_WAIT_SECONDS = 0.02
_IDLE_WAIT_SECONDS = 1
_NEWS = threading.Event()


def interrupt_wait() -> None:
    _NEWS.set()


class _Channel(memory.Channel):  # type: ignore[misc]
    def _put(self, queue: str, message: Any, **options: Any) -> None:
        super()._put(queue, message, **options)
        _NEWS.set()


class Transport(memory.Transport):  # type: ignore[misc]
    """Sleeps until a message is published, where kombu's own transport polls."""

    Channel = _Channel

    def drain_events(self, connection: Any, timeout: float | None = None) -> None:
        try:
            self.cycle.get(self._deliver)
        except Empty:
            # Celery acks only between two waits, and takes no more messages until it has.
            full = not all(channel.qos.can_consume() for channel in self.channels)
            if _NEWS.wait(_BUSY_WAIT_SECONDS if full else _IDLE_WAIT_SECONDS):
                _NEWS.clear()
            raise TimeoutError from None
