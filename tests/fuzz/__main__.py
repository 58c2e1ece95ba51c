"""`make fuzz`: damaged files for each reader. Exits 1 if one crashes or stalls, and keeps that file."""

import argparse
import shutil
import signal
import sys
import tempfile
import traceback
from pathlib import Path

from tests.fuzz.damage import damaged
from tests.fuzz.readers import READERS

_MOST_CPU_SECONDS = 5


class Stalled(BaseException):
    """No Exception, so that a reader cannot take it for a damaged file."""


def _stall(*_):
    raise Stalled


def fuzz(name, rounds, folder):
    """Returns the number of distinct findings."""
    reader, read, findings = READERS[name], 0, set()
    for number in rounds:
        file, data = damaged(reader, number)
        path = folder / f"{name}-{number}" / file
        path.parent.mkdir()
        path.write_bytes(data)
        signal.setitimer(signal.ITIMER_VIRTUAL, _MOST_CPU_SECONDS)
        try:
            read += bool(reader.read(path))
        except (Exception, Stalled) as error:
            frame = traceback.extract_tb(error.__traceback__)[-2 if isinstance(error, Stalled) else -1]
            finding = f"{type(error).__name__} at {frame.filename}:{frame.lineno}"
            if finding not in findings:
                findings.add(finding)
                print(f"{path}: {finding}", flush=True)
                continue
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        shutil.rmtree(path.parent)
    print(
        f"{name}: {len(rounds):,} damaged files, {read:,} still readable, {len(findings)} findings",
        flush=True,
    )
    return len(findings)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.fuzz", description=__doc__)
    parser.add_argument("--reader", action="append", choices=READERS, help="default: all")
    parser.add_argument("--rounds", type=int, default=3000, help="for each reader")
    parser.add_argument("--first", type=int, default=0, help="the first round's number, which is its seed")
    options = parser.parse_args()
    signal.signal(signal.SIGVTALRM, _stall)
    folder = Path(tempfile.mkdtemp(prefix="fuzz-"))
    rounds = range(options.first, options.first + options.rounds)
    if sum(fuzz(name, rounds, folder) for name in options.reader or READERS):
        return 1
    folder.rmdir()
    return 0


if __name__ == "__main__":
    sys.exit(main())
