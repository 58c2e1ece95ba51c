"""The real command line, with two ways for a fault to strike from inside the process.

A trap is a file that holds a pattern for a statement and its parameters. The first process to commit a
matching transaction takes the file and signals itself, just before or just after the commit. And the poison
text kills whichever process screens it.
"""

import gc
import json
import os
import re
import signal
import sys
import threading
from pathlib import Path

from sqlalchemy import Engine, event
from sqlalchemy.engine.default import DefaultDialect

POISON = "This sentence is poison."


def set_trap(folder, pattern, when, number):
    (folder / "trap.new").write_text(json.dumps([pattern, when, number]))
    (folder / "trap.new").rename(folder / "trap")


def sprung_by(folder):
    """The id of the process that took the trap, once."""
    for taken in folder.glob("trap.taken.*"):
        taken.unlink()
        return int(taken.suffix[1:])
    return None


def _watch_commits(trap):
    current, commit = threading.local(), DefaultDialect.do_commit

    @event.listens_for(Engine, "begin")
    def begin(_connection):
        current.statements = []

    @event.listens_for(Engine, "before_cursor_execute")
    def note(_connection, _cursor, statement, parameters, *_):
        vars(current).setdefault("statements", []).append((statement, parameters))

    def spring(now):
        try:
            pattern, when, number = json.loads(trap.read_text())
            if when == now and any(
                re.match(pattern, f"{sql} {values}") for sql, values in current.statements
            ):
                trap.rename(f"{trap}.taken.{os.getpid()}")
                signal.raise_signal(number)
        except FileNotFoundError:
            pass

    def do_commit(dialect, connection):
        spring("before")
        commit(dialect, connection)
        spring("after")

    DefaultDialect.do_commit = do_commit


def _die_of_poison():
    from worker.understanding.reader import Reader

    understand = Reader.understand

    def poisoned(reader, message, policy):
        if POISON in message.body:
            signal.raise_signal(signal.SIGKILL)
        return understand(reader, message, policy)

    Reader.understand = poisoned


if __name__ == "__main__":
    from support_copilot.cli import main

    gc.set_threshold(50_000)  # as `main` will, but the worker is imported before that
    _watch_commits(Path("trap"))
    if sys.argv[1] != "serve":
        _die_of_poison()
    main()
