"""What a worker with nothing to do costs."""

import time
from collections.abc import Iterator

import psutil

from benchmarks.rig import Result, Rig, worker_processes

_SECONDS = 30


def run(rig: Rig) -> Iterator[Result]:
    for embedded in (False, True):
        with worker_processes(rig.fresh(embedded=embedded), 1, None) as [process_id]:
            time.sleep(6)  # the first round of each chore loads what it needs
            percent = psutil.Process(process_id).cpu_percent(_SECONDS)
        measure = f"An idle worker, in percent of a core: {'SQLite' if embedded else 'PostgreSQL and Redis'}"
        yield Result(measure, f"over {_SECONDS} s", percent, "below 1", percent < 1)
