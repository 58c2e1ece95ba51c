"""How long a command takes: --help against its two libraries, and `triage` against the first release."""

import io
import os
import resource
import subprocess
import sys
import tarfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.rig import Result, Rig, at_most

_FIRST_RELEASE = "b8303b7"
# Both sides load cached bytecode, as they do in any installation.
_ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}


def _milliseconds(command: list[str]) -> float:
    began = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=_ENVIRONMENT)
    return (time.perf_counter() - began) * 1000


def _triage_cpu(code: Path, tickets: Path) -> float:
    """Seconds of CPU for the whole command, run on the code in that folder."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [sys.executable, "-m", "support_copilot", "triage", str(tickets)]
    environment = {**_ENVIRONMENT, "PYTHONPATH": str(code)}
    subprocess.run(command, check=True, capture_output=True, env=environment, cwd=tickets.parent)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def _against_first_release(folder: Path) -> Result:
    checkout, released, tickets = Path(__file__).parents[1], folder / "released", folder / "ticket.jsonl"
    archive = subprocess.run(
        ["git", "archive", _FIRST_RELEASE], cwd=checkout, check=True, capture_output=True
    )
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(released, filter="data")
    tickets.write_text('{"body": "Hi, two people join us next week. How do I add seats for them?"}\n')
    rounds = [[_triage_cpu(code, tickets) for code in (checkout, released)] for _ in range(6)]
    ours, then = (median(column) for column in zip(*rounds[1:], strict=True))  # the first compiles
    return at_most(
        0.5, f"`triage` of one ticket against {_FIRST_RELEASE}", f"{ours:.2f} s; {then:.2f} s", ours / then
    )


def run(rig: Rig) -> Iterator[Result]:
    yield _against_first_release(rig.folder)
    commands = (
        [str(Path(sys.executable).with_name("support-copilot")), "--help"],
        [sys.executable, "-c", "import typer, rich"],
    )
    rounds = [[_milliseconds(command) for command in commands] for _ in range(15)]
    ours, floor = (median(column) for column in zip(*rounds, strict=True))
    yield at_most(
        3, "--help against importing typer and rich", f"{ours:.0f} ms; {floor:.0f} ms", ours / floor
    )
