"""How long --help takes, against importing its two libraries."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.rig import Result, Rig, at_most

# Both sides load cached bytecode, as they do in any installation.
_ENVIRONMENT = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}


def _milliseconds(command: list[str]) -> float:
    began = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=_ENVIRONMENT)
    return (time.perf_counter() - began) * 1000


def run(_rig: Rig) -> Iterator[Result]:
    commands = (
        [str(Path(sys.executable).with_name("support-copilot")), "--help"],
        [sys.executable, "-c", "import typer, rich"],
    )
    rounds = [[_milliseconds(command) for command in commands] for _ in range(15)]
    ours, floor = (median(column) for column in zip(*rounds, strict=True))
    yield at_most(
        3, "--help against importing typer and rich", f"{ours:.0f} ms; {floor:.0f} ms", ours / floor
    )
