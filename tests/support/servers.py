"""Real servers that a test starts for itself, on free loopback ports."""

import glob
import os
import shutil
import socket
import subprocess
import tempfile
import time
import uuid
from pathlib import Path

import psycopg
import pytest
import redis


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def missing(what):
    """A user's machine may lack a server. CI may not."""
    if os.environ.get("CI") == "true":
        pytest.fail(f"{what} is required when CI=true")
    pytest.skip(f"{what} is not installed")


def find_program(name, *patterns):
    found = [path for pattern in patterns for path in sorted(glob.glob(pattern), reverse=True)]
    return next(iter(found), None) or shutil.which(name) or missing(name)


def wait_until(condition, what="the condition", seconds=90):
    """Returns the condition's first true value. The limit only stops a hang; it measures nothing."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return value


class RedisServer:
    """Keeps nothing on disk, so a restart wipes it."""

    def __init__(self):
        self._program = find_program("redis-server")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        options = [
            "--bind",
            "127.0.0.1",
            "--port",
            str(self.port),
            "--save",
            "",
            "--dir",
            tempfile.gettempdir(),
        ]
        self.process = subprocess.Popen([self._program, *options], stdout=subprocess.DEVNULL)
        wait_until(self._answers, "Redis")

    def stop(self):
        self.process.kill()
        self.process.wait()

    def client(self):
        return redis.Redis.from_url(self.url, decode_responses=True)

    def _answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()


class PostgresServer:
    def __init__(self, durable=False):
        self._bin = Path(find_program("initdb", "/usr/lib/postgresql/*/bin/initdb")).parent
        self._folder = Path(tempfile.mkdtemp(prefix="copilot-postgres-"))
        self._durable = durable
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._folder, self._user)
        self.port = free_port()
        self._run(
            "initdb", "-D", "data", "-U", "copilot", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"
        )

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self._folder} -c fsync={'on' if self._durable else 'off'}"
        self._run(
            "pg_ctl", "-D", "data", "-o", f"{options} -c max_connections=300", "-l", "log", "-w", "start"
        )

    def stop(self):
        self._run("pg_ctl", "-D", "data", "-m", "immediate", "-w", "stop")

    def new_database(self, copy_of=None):
        name = f"test_{uuid.uuid4().hex}"
        template = copy_of.rpartition("/")[2] if copy_of else "template1"
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        return self._url(name)

    def _url(self, database):
        return f"postgresql://copilot@127.0.0.1:{self.port}/{database}"

    def _run(self, program, *arguments):
        command = [self._bin / program, *arguments]
        subprocess.run(command, user=self._user, cwd=self._folder, check=True, stdout=subprocess.DEVNULL)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)
