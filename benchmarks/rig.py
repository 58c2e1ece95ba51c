"""Servers, runtimes and worker processes for a benchmark."""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp

from infra.queues.stream import connect_redis
from infra.settings import MEMORY_BROKER, PREFIX, Settings
from tests.support.servers import PostgresServer, RedisServer
from worker.policy.folder import sample_policy_path


@dataclass(frozen=True)
class Result:
    measure: str
    figures: str
    ratio: float
    target: str
    met: bool


def at_most(limit: float, measure: str, figures: str, ratio: float) -> Result:
    return Result(measure, figures, ratio, f"at most {limit:g}", ratio <= limit)


@dataclass(frozen=True)
class Rig:
    postgres: PostgresServer
    redis: RedisServer
    folder: Path

    def fresh(self, *, embedded: bool = False, redis_database: int = 0) -> Settings:
        """An empty store and broker: SQLite with memory://, or PostgreSQL with Redis."""
        home, policy = Path(mkdtemp(dir=self.folder)), sample_policy_path()
        if embedded:
            return Settings.model_construct(home=home, policy=policy, broker_url=MEMORY_BROKER)
        broker_url = f"{self.redis.url.rpartition('/')[0]}/{redis_database}"
        with connect_redis(broker_url) as redis:
            redis.flushdb()
        return Settings.model_construct(
            home=home, policy=policy, database_url=self.postgres.new_database(), broker_url=broker_url
        )


def environment_of(settings: Settings) -> dict[str, str]:
    given = {f"{PREFIX}{name}".upper(): str(getattr(settings, name)) for name in settings.model_fields_set}
    return {name: value for name, value in os.environ.items() if not name.startswith(PREFIX)} | given


@contextmanager
def worker_processes(settings: Settings, count: int, seconds_per_call: float | None) -> Iterator[list[int]]:
    """Yields their process ids once they are all ready. None runs the built-in model."""
    environment = environment_of(settings)
    command = [
        sys.executable,
        "-m",
        "benchmarks.worker",
        *([] if seconds_per_call is None else [str(seconds_per_call)]),
    ]
    with ExitStack() as stack:
        # Leaving a Popen closes its input, which is what stops the worker.
        workers = [
            stack.enter_context(
                subprocess.Popen(command, env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
            )
            for _ in range(count)
        ]
        if not all(worker.stdout and worker.stdout.readline() for worker in workers):
            raise RuntimeError("a worker did not start")
        yield [worker.pid for worker in workers]
