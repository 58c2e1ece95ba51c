"""A real Celery worker and its chores, on background threads. The main thread keeps the signals."""

import gc
import os
import socket
import threading
import warnings
from collections.abc import Callable, Sequence
from typing import Self

from celery import Celery
from celery.app import trace
from celery.exceptions import CPendingDeprecationWarning
from celery.worker import state as worker_state

from infra.queues.chores import Chore, ChoreRunner
from infra.queues.memory import interrupt_wait

_SWEEP_STALLED_SECONDS = 5


class RunningWorker:
    """A context manager. Leaving it lets running jobs finish. One at a time per process."""

    def __init__(
        self,
        app: Celery,
        queues: Sequence[str],
        concurrency: int,
        chores: Sequence[Chore],
        is_busy: Callable[[], bool] = lambda: True,
    ) -> None:
        hostname = f"copilot-{os.getpid()}@{socket.gethostname()}"
        # Pool threads look tasks up in the process's default app.
        trace.setup_worker_optimizations(app, hostname)
        # On losing the broker, Celery warns that it lets running tasks finish. That is what we want.
        warnings.filterwarnings("ignore", category=CPendingDeprecationWarning)
        self._app = app
        self._controller = app.WorkController(
            hostname=hostname,
            pool_cls="threads",  # a SQLite connection that crosses a fork can lose a commit
            concurrency=concurrency,
            queues=list(queues),
            without_mingle=True,
            without_gossip=True,
            without_heartbeat=True,
        )
        self._thread = threading.Thread(target=self._controller.start, name="celery", daemon=True)
        self._chores = ChoreRunner([chore for chore in chores if chore.queue in (None, *queues)], is_busy)

    @property
    def alive(self) -> bool:
        return self._thread.is_alive()

    @property
    def sweeping(self) -> bool:
        """Whether this worker's own sweep works. The time in the store may be another worker's."""
        return self._chores.succeeded_within("sweep", _SWEEP_STALLED_SECONDS)

    def __enter__(self) -> Self:
        # What is loaded by now stays, and each full collection would stall a ticket to walk all of it.
        gc.freeze()
        self._thread.start()
        self._chores.start()
        return self

    def __exit__(self, *_exception: object) -> None:
        worker_state.should_stop = 0
        while self._thread.is_alive():
            interrupt_wait()  # Celery notices a stop only between two waits for a message
            self._thread.join(0.02)
        worker_state.should_stop = None
        self._chores.stop()
        gc.unfreeze()
        trace.reset_worker_optimizations(self._app)
