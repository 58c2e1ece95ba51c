"""The product as real processes, each under a restart policy, with a model whose calls can be held."""

import os
import secrets
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from sqlalchemy import create_engine, text

from tests.support.example_api import SECRET, ExampleApi
from tests.support.fake_llm import FakeLlm, close, slow
from tests.support.fake_stripe import FakeStripe
from tests.support.procedures import MORE_TIME, propose
from tests.support.servers import PostgresServer, RedisServer, free_port

SERVERS, EMBEDDED = "servers", "embedded"
THREADS_EACH = 4  # the default
LEASE_SECONDS = 4
MODEL_TIMEOUT_SECONDS = 20
HEALTHY = slow(0.03)
_MOST_RESTARTS = 40
_ROOT = Path(__file__).parents[2]


class Service:
    """Starts its process again whenever it exits, as `restart: unless-stopped` does."""

    def __init__(self, name, arguments, folder, environment):
        self.name = name
        self.log = folder / f"{name}.log"
        self.exits = []
        self._command = [sys.executable, "-m", "tests.chaos.sabotage", *map(str, arguments)]
        # The key tells the model which worker is calling.
        self._options = {"cwd": folder, "env": {**environment, "SUPPORT_COPILOT_MODEL_API_KEY": name}}
        self._stopping = False
        self._lock = threading.Lock()
        self._watcher = threading.Thread(target=self._keep_running, daemon=True)

    def _start(self):
        with self.log.open("ab") as log:
            self._log_start = log.tell()
            self.process = subprocess.Popen(
                self._command, stdout=subprocess.DEVNULL, stderr=log, **self._options
            )

    def has_logged(self, words):
        """Since its last start."""
        return words.encode() in self.log.read_bytes()[self._log_start :]

    def _keep_running(self):
        while True:
            status = self.process.wait()
            with self._lock:
                if self._stopping or len(self.exits) >= _MOST_RESTARTS:
                    return
                self._start()
                self.exits.append(status)

    def __enter__(self):
        self._start()
        self._watcher.start()
        return self

    def __exit__(self, *_):
        with self._lock:
            self._stopping = True
            self.process.kill()
        self._watcher.join()


class HeldModel:
    """The fake's behaviour. While it is held, each call waits, and so does the worker thread that made it."""

    def __init__(self):
        self.behaviour = HEALTHY
        self._held_calls = []
        self._flowing = threading.Event()
        self._flowing.set()

    def __call__(self, request):
        if not self._flowing.is_set():
            self._held_calls.append((request.headers["authorization"], time.monotonic()))
            self._flowing.wait()
        reply = self.behaviour(request)
        if reply.calls and request.ticket["body"].startswith(MORE_TIME):
            return replace(reply, calls=[propose(days=7), close()])
        return reply

    def threads_held(self, worker):
        """A call that has timed out holds its thread no longer."""
        oldest = time.monotonic() - MODEL_TIMEOUT_SECONDS
        return sum(key == f"Bearer {worker.name}" and since > oldest for key, since in self._held_calls)

    @contextmanager
    def held(self):
        self._held_calls = []
        self._flowing.clear()
        try:
            yield
        finally:
            self._flowing.set()


class Deployment:
    """`servers` is the compose file's layout with two workers. `embedded` is `up` with no settings."""

    def __init__(self, kind, folder, paying=False, settings=None):
        self._settings = settings or {}
        self.stripe = FakeStripe() if paying else None
        self.kind, self.folder = kind, folder
        self.port, self.token = free_port(), secrets.token_hex(32)
        self.model = HeldModel()
        self.redis = self.postgres = None

    def __enter__(self):
        with ExitStack() as stack:
            llm = stack.enter_context(FakeLlm(self.model, keep_requests=False))
            self.api = stack.enter_context(ExampleApi())
            settings = {
                "policy": self.api.write_policy(self.folder / "policy"),
                "procedures_secret": SECRET,
                **llm.settings(),
                "api_token": self.token,
                "lease_seconds": LEASE_SECONDS,
                "retry_seconds": 0.25,
                "model_timeout_seconds": MODEL_TIMEOUT_SECONDS,
                **self._settings,
            }
            if self.stripe:
                settings |= stack.enter_context(self.stripe).settings(stripe_pays=True)
            self.database_url = f"sqlite:///{self.folder}/.support-copilot/copilot.db"
            if self.kind == SERVERS:
                self.redis = stack.enter_context(RedisServer())
                self.postgres = stack.enter_context(PostgresServer(durable=True))
                self.database_url = self.postgres.new_database()
                settings |= {"database_url": self.database_url, "broker_url": self.redis.url}
            self._environment = {
                **{name: value for name, value in os.environ.items() if "SUPPORT_COPILOT_" not in name},
                **{f"SUPPORT_COPILOT_{name.upper()}": str(value) for name, value in settings.items()},
                "PYTHONPATH": str(_ROOT),
            }
            self.services = [
                stack.enter_context(Service(name, arguments, self.folder, self._environment))
                for name, arguments in self._commands().items()
            ]
            self.http = self.services[0]
            self.workers = self.services[-2:]
            self.threads = len(self.workers) * THREADS_EACH
            url = self.database_url.replace("postgresql:", "postgresql+psycopg:")
            self._engine = create_engine(url, pool_pre_ping=True)
            stack.callback(self._engine.dispose)
            self._cleanup = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._cleanup.close()

    def _commands(self):
        if self.kind == EMBEDDED:
            return {"up": ["up", "--port", self.port]}
        return {
            "http": ["serve", "--port", self.port],
            "reviewer": ["worker", "--queues", "approvals"],
            "worker-1": ["worker", "--queues", "tickets,deliveries"],
            "worker-2": ["worker", "--queues", "tickets,deliveries"],
        }

    def rows(self, query, **parameters):
        """Plain SQL, so that the audit shares no code with what it checks."""
        with self._engine.connect() as connection:
            return connection.execute(text(query), parameters).all()

    def count(self, rows, **parameters):
        return self.rows(f"SELECT count(*) FROM {rows}", **parameters)[0][0]

    def workers_ready(self):
        return all(worker.has_logged("Ctrl-C stops") for worker in self.workers)

    def exits(self):
        return [status for service in self.services for status in service.exits]
