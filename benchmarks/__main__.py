"""Runs the named benchmarks, or all of them, and prints a Markdown table. Exits 1 if a target is missed."""

import sys
import time
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.rig import Rig
from tests.support.servers import PostgresServer, RedisServer

NAMES = ("startup", "cpu", "thread", "idle", "scaling", "history", "urgency", "memory", "articles", "past")


def main(names: list[str]) -> int:
    if unknown := set(names) - set(NAMES):
        print(f"no such benchmark: {', '.join(unknown)}; choose from {', '.join(NAMES)}", file=sys.stderr)
        return 2
    missed = False
    print("| Measure | Figures | Ratio | Target | |\n|---|---|---|---|---|")
    with PostgresServer(durable=True) as postgres, RedisServer() as redis, TemporaryDirectory() as folder:
        for name in names or NAMES:
            began = time.monotonic()
            for result in import_module(f"benchmarks.{name}").run(Rig(postgres, redis, Path(folder))):
                verdict = "met" if result.met else "**missed**"
                cells = (result.measure, result.figures, f"{result.ratio:.2f}", result.target, verdict)
                print(f"| {' | '.join(cells)} |", flush=True)
                missed |= not result.met
            print(f"{name} took {time.monotonic() - began:.0f} s", file=sys.stderr)
    return int(missed)


sys.exit(main(sys.argv[1:]))
