"""Commands that keep running."""

import logging
import os
import signal
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from support_copilot.cli.terminal import BAD_INPUT, REFUSED, fail, open_runtime

log = logging.getLogger(__name__)

Concurrency = Annotated[int, typer.Option(min=1, max=32, help="How many jobs run at once.")]


def worker(
    queues: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAMES", help="Any of tickets, approvals and deliveries, with commas. Default: all."
        ),
    ] = None,
    concurrency: Concurrency = 4,
    heartbeat: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE", help="For a health check: a file to keep touching while sweeps succeed."
        ),
    ] = None,
) -> None:
    """Run a worker. Start more of them to scale."""
    from infra.observability.logs import configure_logging
    from infra.queues.names import QUEUES
    from support_copilot.working import running_worker

    names = [name for given in queues or QUEUES for name in given.replace(",", " ").split()]
    if unknown := [name for name in names if name not in QUEUES]:
        fail(f"there is no queue {unknown[0]}; choose from {', '.join(QUEUES)}", BAD_INPUT)
    configure_logging(service=True)
    stop = stop_signal()
    with open_runtime() as runtime, running_worker(runtime, names or QUEUES, concurrency) as running:

        def beat() -> bool:
            if heartbeat and running.sweeping:
                heartbeat.touch()
            return running.alive

        log.info("Worker ready on %s. Ctrl-C stops it.", ", ".join(names or QUEUES))
        wait_for_stop(stop, beat)


def migrate() -> None:
    """Create or upgrade the database, then exit. Every other command does this too as it starts."""
    from infra.store.migrate import revisions

    with open_runtime():
        print(f"The database is at schema {revisions()[-1]}.")


def stop_signal() -> threading.Event:
    """Set by the first SIGINT or SIGTERM. A second one exits at once, which loses nothing either."""
    stop = threading.Event()

    def on_signal(number: int, _frame: object) -> None:
        if stop.is_set():
            os._exit(128 + number)
        stop.set()

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, on_signal)
    return stop


def wait_for_stop(stop: threading.Event, healthy: Callable[[], bool]) -> None:
    while not stop.wait(0.5):
        if not healthy():
            log.critical("Stopped unexpectedly; see the log above")
            raise typer.Exit(REFUSED)
    log.info("Finishing the jobs in hand. Ctrl-C again stops at once.")
