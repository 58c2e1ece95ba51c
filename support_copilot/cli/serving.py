"""Commands that serve HTTP, and the demo."""

import logging
import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, chdir, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Annotated

import typer

from support_copilot.cli.running import stop_signal, wait_for_stop
from support_copilot.cli.terminal import fail, open_runtime, progress, say

if TYPE_CHECKING:
    from socket import socket
    from threading import Event

    from approvals.web.site import Site
    from support_copilot.runtime import Runtime

log = logging.getLogger(__name__)

app = typer.Typer()

LOOPBACK, DEFAULT_PORT = "127.0.0.1", 8000
Host = Annotated[
    str, typer.Option(metavar="ADDRESS", help="Where to listen. 0.0.0.0 lets other machines in.")
]
Port = Annotated[int, typer.Option(min=0, max=65535, metavar="N", help="0 picks a free one.")]


@app.command(rich_help_panel="Try it")
def demo(
    serve: Annotated[bool, typer.Option("--serve", help="Stay up with the reviewer inbox.")] = False,
    host: Host = LOOPBACK,
    port: Port = DEFAULT_PORT,
) -> None:
    """Run a sample inbox through a real worker and show the decisions. Nothing is kept or sent."""
    from infra.queues.broker import create_celery
    from infra.queues.names import APPROVALS, TICKETS

    if not serve:
        with _demo_runtime() as runtime:
            _decide_samples(runtime)
        say("Next: `demo --serve` to settle the held tickets in a browser, or `triage FILE` to try your own.")
        return

    from support_copilot.serving import reserved_port

    stop = stop_signal()
    with reserved_port(host, port) as listener, _demo_runtime() as runtime:
        _decide_samples(runtime)
        # A Celery app's tasks stay bound to the first worker that it had.
        runtime.app.close()
        runtime.app = create_celery(runtime.settings.broker_url)
        with _without_settings(runtime):
            _run(runtime, listener, stop, [TICKETS, APPROVALS], demo=True)


@app.command(rich_help_panel="Run")
def up(host: Host = LOOPBACK, port: Port = DEFAULT_PORT) -> None:
    """Run the inbox, the API and a worker in one process."""
    from infra.queues.names import QUEUES

    _run_service(host, port, QUEUES)


@app.command(rich_help_panel="Run")
def serve(host: Host = LOOPBACK, port: Port = DEFAULT_PORT) -> None:
    """Run the inbox and the API alone. Tickets wait until a `worker` runs."""
    _run_service(host, port, queues=())


def _run_service(host: str, port: int, queues: Sequence[str]) -> None:
    stop = stop_signal()

    from infra.observability.logs import configure_logging
    from support_copilot.serving import reserved_port

    configure_logging(service=True)
    with reserved_port(host, port) as listener, open_runtime() as runtime:
        _run(runtime, listener, stop, queues)


def _run(
    runtime: "Runtime", listener: "socket", stop: "Event", queues: Sequence[str], demo: bool = False
) -> None:
    from support_copilot.serving import address_of, build_app, running_server

    service, address = build_app(runtime, demo=demo), address_of(listener)
    with ExitStack() as stack:
        worker = None
        if queues:
            from support_copilot.working import running_worker

            worker = stack.enter_context(running_worker(runtime, queues))
        _show_first_credentials(service.state.site, address)
        if setup_runs := service.state.site.setup_runs:
            stack.callback(setup_runs.close)
        server = stack.enter_context(running_server(service, listener))
        if demo:
            say(f"The demo's inbox is at {address}. Ctrl-C stops it and throws its data away.")
        else:
            log.info("The inbox and the API are at %s. Ctrl-C stops them.", address)
        wait_for_stop(stop, lambda: server.is_alive() and (worker is None or worker.alive))


def _show_first_credentials(site: "Site", address: str) -> None:
    """On standard output, and so never in the log."""
    from approvals.access.credentials import FIRST_REVIEWER, ensure_credentials

    made = ensure_credentials(site.store, site.api_token)
    lines = []
    if made.password:
        lines += [f"Inbox:     {address}", f"Reviewer:  {FIRST_REVIEWER}", f"Password:  {made.password}"]
    if made.token:
        lines.append(f"API token: {made.token}")
    if lines:
        heading = "Sign in to the demo:" if site.demo else "Save this now. It is shown only once:"
        print("\n".join(["", heading, *(f"  {line}" for line in lines), ""]), flush=True)


@contextmanager
def _demo_runtime() -> Iterator["Runtime"]:
    """On a copy of the user's policy or of the sample, which the demo's pages may then change."""
    from infra.settings import Settings
    from support_copilot.batch import throwaway_runtime
    from worker.policy.changing import write_files
    from worker.policy.folder import PolicyFolder

    texts = PolicyFolder.load(Settings.load().own_policy).texts
    with (
        TemporaryDirectory(prefix="support-copilot-") as folder,
        throwaway_runtime(migrated=True, orders_url=None, policy=Path(folder)) as runtime,
    ):
        write_files(Path(folder), texts)
        yield runtime


def _decide_samples(runtime: "Runtime") -> None:
    from infra.queues.names import TICKETS
    from support_copilot.batch import first_decisions
    from support_copilot.cli.articles import load_articles
    from support_copilot.cli.decisions import print_decisions
    from support_copilot.sample_inbox import SAMPLE_ARTICLES, load_sample_inbox
    from support_copilot.working import running_worker

    load_articles(runtime, SAMPLE_ARTICLES)
    tickets = load_sample_inbox(runtime.store)
    # One thread keeps the ledger's running totals in order. Without `deliveries`, nothing is sent.
    with (
        progress("Deciding", len(tickets)) as advance,
        running_worker(runtime, [TICKETS], concurrency=1, in_order=True) as worker,
    ):

        def watch() -> bool:
            return False if worker.alive else fail("the worker stopped unexpectedly")

        events = first_decisions(runtime.store, list(tickets), advance, watch)
    print_decisions(events, tickets)


@contextmanager
def _without_settings(runtime: "Runtime") -> Iterator[None]:
    """Hides the environment and `.env`, so that no channel or notifier of the user's finds its address."""
    from infra.settings import PREFIX

    hidden = {name: os.environ.pop(name) for name in list(os.environ) if name.upper().startswith(PREFIX)}
    try:
        with chdir(runtime.settings.home):
            yield
    finally:
        os.environ.update(hidden)
