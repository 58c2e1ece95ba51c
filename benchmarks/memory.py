"""A worker's resident memory with the built-in model, over 20,000 tickets."""

import random
import string
from collections.abc import Iterator

import psutil

from benchmarks.rig import Result, Rig, at_most, worker_processes
from benchmarks.workload import enqueue, wait_until_drained
from infra.contracts import Ticket
from producers.intake.accepting import submit
from support_copilot.runtime import Runtime

_TICKETS, _STEP, _SETTLED_AFTER = 20_000, 1000, 5000
_LIMIT_MB = 350


def run(rig: Rig) -> Iterator[Result]:
    settings, letters, sizes = rig.fresh(), random.Random(0), {}
    with Runtime(settings) as runtime, worker_processes(settings, 1, None) as [pid]:
        for start in range(0, _TICKETS, _STEP):
            enqueue(runtime.store, "ordinary", range(start, start + 400))
            enqueue(runtime.store, "held", range(start + 400, start + 500))
            # Half of the tickets hold words never seen before, so that an unbounded cache would show.
            for _ in range(500):
                name = "".join(letters.choices(string.ascii_lowercase, k=9))
                submit(runtime.store, Ticket(body=f"How do I invite our colleague {name} to the workspace?"))
            wait_until_drained(runtime.store)
            sizes[start + _STEP] = psutil.Process(pid).memory_info().rss / 1e6
    peak, early, late = max(sizes.values()), sizes[_SETTLED_AFTER], sizes[_TICKETS]
    yield at_most(1, f"Worker memory against {_LIMIT_MB} MB", f"{peak:.0f} MB at most", peak / _LIMIT_MB)
    yield at_most(
        1.05,
        "Worker memory after 20,000 tickets against 5,000",
        f"{late:.0f} MB; {early:.0f} MB",
        late / early,
    )
