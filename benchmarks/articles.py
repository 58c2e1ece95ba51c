"""A large help centre: importing it, importing it again, and what it costs a worker."""

import random
import time
from collections.abc import Iterator
from pathlib import Path

import psutil

from benchmarks.rig import Result, Rig, at_most, worker_processes
from benchmarks.workload import wait_until_drained
from infra.contracts import Ticket
from infra.settings import Settings
from producers.intake.accepting import submit
from support_copilot.runtime import Runtime
from worker.knowledge.importing import fetch, import_articles

_LARGE, _SMALL = 6000, 60
_WARM_UP, _TICKETS = 50, 400
_IMPORT_SECONDS = 600
_LIMIT_MB = 450

_VERBS = (
    *("add", "remove", "export", "import", "share", "archive", "restore", "rename", "schedule", "approve"),
    *("filter", "sync", "merge", "lock", "copy"),
)
_THINGS = (
    *("report", "invoice", "dashboard", "contact", "project", "template", "calendar", "folder", "webhook"),
    *("form", "survey", "task", "label", "comment", "budget", "contract", "payslip", "shipment", "campaign"),
    "timesheet",
)
_AREAS = (
    *("sales", "marketing", "finance", "warehouse", "payroll", "mobile", "desktop", "partner", "regional"),
    *("weekly", "annual", "private", "shared", "customer", "supplier", "legal", "retail", "clinic", "school"),
    "studio",
)
_SYLLABLES = ["ba", "ko", "ri", "ten", "mu", "sal", "vi", "dor", "pe", "lan"]
_SENTENCES = (
    "Anyone with the {area} role can {verb} a {thing} from the {Name} page.",
    "When you {verb} a {thing}, we keep the earlier version for {number} days.",
    "The {area} plan allows up to {number} of these for each {thing}.",
    "If the {Name} button is grey, ask an admin to {verb} the {area} {thing} first.",
    "Changes to a {thing} reach the {area} team within {number} minutes.",
)
_STEP = "Open {Name} and choose the {area} {thing} that you want to {verb}."


def run(rig: Rig) -> Iterator[Result]:
    large, small = rig.fresh(redis_database=0), rig.fresh(redis_database=1)
    timed_import(small, write_articles(rig.folder / "small", _SMALL))
    folder = write_articles(rig.folder / "large", _LARGE)
    first, first_cpu = timed_import(large, folder)
    figures = f"{first:.0f} s, with {first_cpu:.0f} s of CPU"
    yield at_most(1, f"Importing {_LARGE:,} articles against 10 minutes", figures, first / _IMPORT_SECONDS)
    again, _ = timed_import(large, folder)
    yield at_most(0.05, "Importing them again, unchanged", f"{again:.1f} s; {first:.0f} s", again / first)

    (large_ms, megabytes), (small_ms, _) = worker_cost(large), worker_cost(small)
    measure = f"Worker CPU for a question, with {_LARGE:,} articles against {_SMALL}"
    yield at_most(2, measure, f"{large_ms:.0f} ms; {small_ms:.0f} ms", large_ms / small_ms)
    measure = f"Worker memory with {_LARGE:,} articles against {_LIMIT_MB} MB"
    yield at_most(1, measure, f"{megabytes:.0f} MB", megabytes / _LIMIT_MB)


def filled(pattern: str, chance: random.Random) -> str:
    return pattern.format(
        verb=chance.choice(_VERBS),
        thing=chance.choice(_THINGS),
        area=chance.choice(_AREAS),
        number=chance.randint(2, 90),
        Name="".join(chance.choices(_SYLLABLES, k=4)).title(),
    )


def write_articles(folder: Path, count: int) -> Path:
    """Generated, of about 2,000 characters each: an introduction, steps and two more sections."""
    folder.mkdir()
    chance = random.Random(0)

    def paragraph(sentences: int) -> str:
        return " ".join(filled(chance.choice(_SENTENCES), chance) for _ in range(sentences))

    for number in range(count):
        steps = "\n".join(f"{step}. {filled(_STEP, chance)}" for step in range(1, 7))
        title = filled("How to {verb} a {area} {thing}", chance)
        body = "\n\n".join(
            (paragraph(5), "## Steps", steps, "## Limits", paragraph(9), "## Tips", paragraph(9))
        )
        (folder / f"{number}.md").write_text(f"# {title}\n\n{body}\n")
    return folder


def timed_import(settings: Settings, folder: Path) -> tuple[float, float]:
    """Seconds on the clock, and of CPU."""
    with Runtime(settings) as runtime:
        began, began_cpu = time.monotonic(), time.process_time()
        import_articles(runtime.store, runtime.library.encoder, fetch(str(folder)))
        return time.monotonic() - began, time.process_time() - began_cpu


def worker_cost(settings: Settings) -> tuple[float, float]:
    """Milliseconds of CPU for each question, and megabytes afterwards."""
    chance = random.Random(1)
    question = "We have started to use {Name} in our {area} office. How do I {verb} a {area} {thing}?"
    with Runtime(settings) as runtime, worker_processes(settings, 1, None) as [pid]:
        worker = psutil.Process(pid)
        for count in (_WARM_UP, _TICKETS):
            began = sum(worker.cpu_times()[:2])
            for _ in range(count):
                submit(runtime.store, Ticket(body=filled(question, chance)))
            wait_until_drained(runtime.store)
        return 1000 * (sum(worker.cpu_times()[:2]) - began) / _TICKETS, worker.memory_info().rss / 1e6
