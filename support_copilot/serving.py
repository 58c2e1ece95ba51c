"""Wires the HTTP service and runs it on a background thread. The main thread keeps the signals."""

import errno
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

import uvicorn
from fastapi import Depends, FastAPI

import producers.intake.web
from approvals.access.oidc import OidcSettings
from approvals.setup.runs import Runs
from approvals.web.app import create_app
from approvals.web.auth import require_token
from approvals.web.site import Site
from infra.observability.metrics import metrics_router
from support_copilot.policy_editor import FolderEditor
from support_copilot.runtime import Runtime
from support_copilot.setting_up import RuntimeSetUp

_FINISH_SECONDS = 10


def build_app(runtime: Runtime, *, demo: bool = False) -> FastAPI:
    store, token = runtime.store, runtime.settings.api_token
    api_token = token.get_secret_value().strip() if token else None
    site = Site(store, runtime.review_rules, api_token, demo, runtime.help_centre)
    site = replace(site, live_orders=runtime.live_orders.for_customer if runtime.live_orders else None)
    site = replace(site, routed_teams=runtime.routed_teams, policy=FolderEditor(runtime))
    if not demo:
        setup = RuntimeSetUp(runtime)
        site = replace(site, oidc=OidcSettings.load(), setup=setup, setup_runs=Runs(store, setup.uploads))
    app = create_app(site, producers.intake.web.routers(store, require_token))
    app.include_router(metrics_router(store), dependencies=[Depends(require_token)], tags=["health"])
    return app


@contextmanager
def reserved_port(host: str, port: int) -> Iterator[socket.socket]:
    """Bound before anything slow starts, so that a taken port fails at once. It is not listening yet."""
    with _explained(host, port):
        # Where a name has both, IPv4 is what most clients try.
        family, kind, protocol, _, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
    with socket.socket(family, kind, protocol) as listener:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        with _explained(host, port):
            listener.bind(address)
        yield listener


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


@contextmanager
def running_server(app: FastAPI, listener: socket.socket) -> Iterator[threading.Thread]:
    """Leaving it lets the requests in hand finish."""
    with _explained(*listener.getsockname()[:2]):
        listener.listen()
    config = uvicorn.Config(
        app,
        log_config=None,
        access_log=False,  # addresses hold search words and ticket ids
        server_header=False,
        lifespan="off",
        ws="none",
        timeout_graceful_shutdown=_FINISH_SECONDS,
    )
    server = uvicorn.Server(config)
    thread = threading.Thread(target=server.run, args=([listener],), name="http", daemon=True)
    thread.start()
    try:
        while thread.is_alive() and not server.started:
            time.sleep(0.01)
        yield thread
    finally:
        server.should_exit = True
        thread.join()


@contextmanager
def _explained(host: str, port: int) -> Iterator[None]:
    try:
        yield
    except (OSError, UnicodeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise OSError(f"port {port} on {host} is already in use; choose another with --port") from None
        raise OSError(f"cannot listen on {host} port {port}: {getattr(error, 'strerror', error)}") from None
