"""A large past: importing it, and what it costs a worker."""

import json
import os
import random
import subprocess
import sys
import time
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from pathlib import Path

import psutil

from benchmarks.articles import filled, timed_import, worker_cost, write_articles
from benchmarks.rig import Result, Rig, at_most, environment_of
from infra.settings import Settings

_LARGE, _SMALL = 100_000, 10_000
_ARTICLES = 200
_LIMIT_MB = 500
_QUESTION = "We use {Name} in our {area} office. How do I {verb} a {area} {thing}? It has {number} entries."
_REPLY = (
    "Hi Ana, anyone with the {area} role can {verb} a {thing} from the {Name} page. We keep the earlier"
    " version for {number} days. If the {Name} button is grey, ask an admin to {verb} the {thing} first."
)


def run(rig: Rig) -> Iterator[Result]:
    large, small, none = (rig.fresh(embedded=True) for _ in range(3))
    articles = write_articles(rig.folder / "past-articles", _ARTICLES)
    for settings in (large, small, none):
        timed_import(settings, articles)
    large_cpu, megabytes = _import_cost(large, _write_past(rig.folder / "large.jsonl", _LARGE))
    small_cpu, _ = _import_cost(small, _write_past(rig.folder / "small.jsonl", _SMALL))
    measure = f"CPU for each imported past ticket, with {_LARGE:,} against {_SMALL:,}"
    figures = f"{large_cpu:.0f} s in all; {small_cpu:.0f} s"
    yield at_most(1.2, measure, figures, large_cpu / _LARGE / (small_cpu / _SMALL))
    measure = f"Peak memory in importing {_LARGE:,} past tickets against {_LIMIT_MB} MB"
    yield at_most(1, measure, f"{megabytes:.0f} MB", megabytes / _LIMIT_MB)

    (large_ms, _), (none_ms, _) = worker_cost(large), worker_cost(none)
    measure = f"Worker CPU for a question, with {_LARGE:,} past tickets against none"
    yield at_most(2, measure, f"{large_ms:.0f} ms; {none_ms:.0f} ms", large_ms / none_ms)


def _write_past(path: Path, count: int) -> Path:
    """Generated. Every other reply links an article, so that nearly each has all the examples it can hold."""
    chance, start = random.Random(2), datetime(2025, 1, 1, tzinfo=UTC)
    with path.open("w") as file:
        for number in range(count):
            link = f" https://help.tallyho.example/{chance.randrange(_ARTICLES)}" * (number % 2)
            row = {
                "ticket_id": f"H-{number}",
                "created_at": (start + timedelta(minutes=5 * number)).isoformat(),
                "customer_email": f"ana@c{number // 3}.example",
                "subject": filled("{verb} a {thing}", chance),
                "body": filled(_QUESTION, chance),
                "reply": filled(_REPLY, chance) + link,
            }
            print(json.dumps(row), file=file)
    return path


def _import_cost(settings: Settings, file: Path) -> tuple[float, float]:
    """Seconds of CPU and the most megabytes that the whole command takes, learning included."""
    command = [sys.executable, "-m", "support_copilot", "history", "import", str(file)]
    with subprocess.Popen(command, env=environment_of(settings), stdout=subprocess.DEVNULL) as process:
        # The system's own peak for a child starts at its parent's size, so it is sampled.
        watched, peak = psutil.Process(process.pid), 0
        while watched.status() != psutil.STATUS_ZOMBIE:
            peak = max(peak, watched.memory_info().rss)
            time.sleep(0.05)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise RuntimeError(f"the import of {file} failed")
    return usage.ru_utime + usage.ru_stime, peak / 1e6
