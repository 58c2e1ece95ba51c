"""The compose file, as Compose itself reads it. No Docker engine is needed, and no image is built."""

import json
import os
import secrets
import shutil
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import httpx2
import pytest
import redis

from infra.queues.stream import STREAM
from support_copilot import cli
from tests.support.cli import COMMAND
from tests.support.servers import find_program, free_port, wait_until
from worker.policy.folder import sample_policy_path

ROOT = Path(__file__).parents[2]
SECRETS = ("POSTGRES_PASSWORD", "REDIS_PASSWORD", "SUPPORT_COPILOT_API_TOKEN")
MARKER = "zebra-marker-7731"


@pytest.fixture(scope="module")
def compose():
    docker = shutil.which("docker")
    if docker and subprocess.run([docker, "compose", "version"], capture_output=True).returncode == 0:
        return [docker, "compose"]
    return [find_program("docker-compose")]


def read_config(compose, without=None, more=""):
    """Follows docs/deploy.md in the current folder."""
    shutil.copy(ROOT / "docker-compose.yml", ".")
    shutil.copytree(sample_policy_path(), "policy")
    settings = (ROOT / "infra" / "deploy" / "env.example").read_text()
    for name in set(SECRETS) - {without}:
        settings = settings.replace(f"{name}=", f"{name}={secrets.token_hex(32)}")
    Path(".env").write_text(settings + more)
    bare = {name: os.environ[name] for name in ("PATH", "HOME") if name in os.environ}
    return subprocess.run([*compose, "config", "--format", "json"], env=bare, capture_output=True, text=True)


@pytest.fixture
def services(compose):
    result = read_config(compose)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)["services"]


@pytest.mark.parametrize("secret", SECRETS)
def test_no_secret_has_a_default(compose, secret):
    result = read_config(compose, without=secret)
    assert result.returncode != 0
    assert secret in result.stderr


@pytest.mark.parametrize("written", ["Pa$word9", "'Pa$word9'", '"Pa$word9"', "Pa$word9 # from Sam"])
def test_a_secret_arrives_whole(compose, written, monkeypatch):
    names = ("SUPPORT_COPILOT_IMAP_PASSWORD", "SUPPORT_COPILOT_API_TOKEN")
    result = read_config(compose, more="".join(f"{name}={written}\n" for name in names))
    given = json.loads(result.stdout)["services"]["worker"]["environment"]
    # `config` doubles each "$", so that its output can be read again.
    monkeypatch.setattr(os, "environ", {name: value.replace("$$", "$") for name, value in given.items()})
    monkeypatch.setattr(cli, "app", lambda **options: None)
    monkeypatch.setattr(cli, "_spare_the_processor", lambda: None)

    cli.main()

    assert [os.environ[name] for name in names] == ["Pa$word9"] * 2


def test_services_restart_are_checked_and_stay_private(services):
    migrate = services.pop("migrate")
    assert (ROOT / migrate["build"]["dockerfile"]).is_file()
    for name, service in services.items():
        assert service["restart"] == "unless-stopped"
        assert service["healthcheck"]["test"]
        assert [port["host_ip"] for port in service.get("ports", [])] == ["127.0.0.1"] * (name == "http")
        assert "container_name" not in service, "it could not be scaled"
        if service["image"] == migrate["image"]:
            assert service["depends_on"]["migrate"]["condition"] == "service_completed_successfully"


class Stack:
    """Runs the file's commands as plain processes. Only addresses and paths are changed."""

    def __init__(self, services, database_url, cleanup):
        self._services, self._cleanup = services, cleanup
        self.http_port, self.redis_port = free_port(), free_port()
        self._database_url = database_url
        self.processes = {}

    def _local(self, text, name):
        changes = {
            "@redis:": "@127.0.0.1:",
            "0.0.0.0": "127.0.0.1",
            "/tmp/heartbeat": f"{name}.heartbeat",
            ":6379/": f":{self.redis_port}/",
            "-p 6379": f"-p {self.redis_port}",
            ":8000": f":{self.http_port}",
        }
        for old, new in changes.items():
            text = text.replace(old, new)
        if text.startswith("postgresql://"):
            return self._database_url
        return {"8000": str(self.http_port), "/policy": "policy", "python": sys.executable}.get(text, text)

    def environment(self, name):
        given = self._services[name.partition("-")[0]]["environment"]
        return {**os.environ, **{key: self._local(value, name) for key, value in given.items()}}

    def start(self, name):
        command = [self._local(word, name) for word in self._services[name.partition("-")[0]]["command"]]
        if name == "redis":
            command = [
                find_program(command[0]),
                *command[1:],
                "--bind",
                "127.0.0.1",
                "--port",
                str(self.redis_port),
            ]
        else:
            command = [*COMMAND, *command]
        with open(f"{name}.log", "wb") as log:
            process = subprocess.Popen(
                command, env=self.environment(name), stdout=subprocess.DEVNULL, stderr=log
            )
        self._cleanup.callback(process.wait)
        self._cleanup.callback(process.kill)
        self.processes[name] = process
        return process

    def healthy(self, name):
        kind, *check = self._services[name.partition("-")[0]]["healthcheck"]["test"]
        command = ["sh", "-c"] * (kind == "CMD-SHELL") + [self._local(word, name) for word in check]
        return subprocess.run(command, env=self.environment(name), capture_output=True).returncode == 0

    def wait_for(self, name):
        wait_until(lambda: self.processes[name].poll() is not None or self.healthy(name), name)
        assert self.processes[name].poll() is None, Path(f"{name}.log").read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="the health checks are written for the image's tools")
@pytest.mark.long
@pytest.mark.usefixtures("reader")
def test_the_files_commands_take_a_ticket_from_intake_to_verdict(services, postgres):
    ours = ["reviewer", "worker-1", "worker-2", "http"]
    with ExitStack() as cleanup:
        stack = Stack(services, postgres.new_database(), cleanup)
        assert not any(map(stack.healthy, ["redis", *ours]))
        stack.start("redis")
        assert stack.start("migrate").wait(60) == 0
        for name in ours:
            stack.start(name)
        for name in ["redis", *ours]:
            stack.wait_for(name)

        settings = stack.environment("http")
        broker = cleanup.enter_context(redis.Redis.from_url(settings["SUPPORT_COPILOT_BROKER_URL"]))
        wanted = {"appendonly": "yes", "maxmemory-policy": "noeviction"}
        assert broker.config_get(*wanted) == wanted
        http = cleanup.enter_context(
            httpx2.Client(base_url=f"http://127.0.0.1:{stack.http_port}", trust_env=False)
        )
        assert http.get("/metrics").status_code == 401
        http.headers["Authorization"] = f"Bearer {settings['SUPPORT_COPILOT_API_TOKEN']}"

        ticket = {"ticket_id": "T-1", "body": f"Someone signed in to our account and it was not us. {MARKER}"}
        assert http.post("/v1/tickets", json=ticket).status_code == 202
        assert http.post("/v1/tickets", json={"body": MARKER, "received_at": MARKER}).status_code == 422
        broker.lpush("tickets", MARKER)
        # The deadline is the reviewer service's work.
        wait_until(lambda: http.get("/v1/approvals/APR-1").json().get("deadline_at"), "the record")
        assert http.get("/v1/approvals", params={"q": MARKER}).json()["approvals"]
        assert http.post("/v1/approvals/APR-1/approve", json={"reviewer": "sam", "reply": MARKER}).is_success
        wait_until(lambda: broker.xlen(STREAM) == 4, "two decisions and two approval events")
        assert http.get("/v1/tickets/T-1").json()["decision"]["reply"] == MARKER
        wait_until(
            lambda: "support_copilot_parked_inputs 1.0" in http.get("/metrics").text, "the parked message"
        )

        for name in ours:
            stack.processes[name].terminate()
        assert [stack.processes[name].wait(60) for name in ours] == [0] * len(ours)
        os.utime("worker-1.heartbeat", (0, Path("worker-1.heartbeat").stat().st_mtime - 31))
        assert not stack.healthy("worker-1")

    logs = "".join(Path(f"{name}.log").read_text() for name in ours)
    assert MARKER not in logs
    assert "T-1" in [json.loads(line).get("ticket_id") for line in logs.splitlines()]
