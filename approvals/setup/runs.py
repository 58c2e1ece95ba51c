"""Slow work on a thread of the web process. Its row tells any process how far it is."""

import logging
import secrets
import shutil
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from pathlib import Path
from typing import Literal

from sqlalchemy import Connection, select, update
from sqlalchemy.exc import SQLAlchemyError

from approvals.inputs import Conflict
from approvals.reporting.audit import log_setup
from approvals.setup.uploads import Upload, save
from infra.contracts.fields import storable
from infra.errors import CopilotError
from infra.setup import Result, Watcher
from infra.store import Store
from infra.store.setup_runs import UNDER_WAY
from infra.store.state import upsert
from infra.store.upkeep_tables import setup_runs

log = logging.getLogger(__name__)

State = Literal["running", "asking", "stopping", "done", "failed", "stopped", "interrupted"]
Work = Callable[[Watcher], Result]

SILENCE = timedelta(seconds=30)
"""A run that has not been heard of for so long died with its process."""
_BEAT_SECONDS = 0.5
_ANSWER_SECONDS = 15 * 60
_FINISH_SECONDS = 10
_MOST_NOTES, _LONGEST_NOTE = 100, 1000


@dataclass(frozen=True)
class Run:
    task: str
    token: str
    state: State
    actor: str
    started_at: datetime
    seen_at: datetime
    stage: str
    """While it asks, the question."""
    done: int
    total: int | None
    lines: list[str]
    notes: list[str]
    stamp: str | None
    report_at: datetime | None
    has_report: bool

    @property
    def is_under_way(self) -> bool:
        return self.state in UNDER_WAY


def latest_runs(connection: Connection, now: datetime) -> dict[str, Run]:
    columns = (each for each in setup_runs.c if each.name != "report")
    rows = connection.execute(select(*columns, setup_runs.c.report.is_not(None).label("has_report")))
    return {
        run.task: replace(run, state="interrupted")
        if run.is_under_way and now - run.seen_at > SILENCE
        else run
        for run in (Run(**row) for row in rows.mappings())
    }


def report_of(connection: Connection, task: str) -> str | None:
    page: str | None = connection.scalar(select(setup_runs.c.report).where(setup_runs.c.task == task))
    return page


def answer(store: Store, token: str, actor: str, go_on: bool) -> None:
    """Agrees to what a run asks, or stops it. The token is that of the run which the admin saw."""
    this_run = (setup_runs.c.token == token) & setup_runs.c.state.in_(["asking"] if go_on else UNDER_WAY)
    change = update(setup_runs).where(this_run).values(state="running" if go_on else "stopping")
    with store.write() as connection:
        if row := connection.execute(change.returning(*setup_runs.c["task", "stage"])).first():
            action, note = ("agreed", row.stage) if go_on else ("stopped", None)
            log_setup(connection, action, row.task, actor, store.now(), note)


class Runs:
    """Those of this process. One of each task runs at a time, over all processes."""

    def __init__(self, store: Store, uploads: Path) -> None:
        self._store, self._uploads = store, uploads
        self._own: dict[str, _Running] = {}
        # What a killed process left still looks alive for a while.
        self._sweeper = threading.Timer(SILENCE.total_seconds() + 1, self._sweep)
        self._sweeper.daemon = True
        if self._sweep():
            self._sweeper.start()

    def start(
        self,
        task: str,
        actor: str,
        work: Work,
        about: str | None = None,
        files: Sequence[Upload] = (),
        stamp: str | None = None,
    ) -> None:
        """Raises BadInput for a file that cannot be kept, and Conflict while the task is under way."""
        self._sweep()
        running = _Running(self._store, self._uploads, work)
        try:
            running.folder.mkdir(parents=True)
            running.root.chmod(0o700)
            save(files, running.folder)
            self._claim(task, running.token, actor, stamp, "uploaded" if files else "started", about)
        except BaseException:
            shutil.rmtree(running.root, ignore_errors=True)
            raise
        self._own[task] = running
        running.thread.start()

    def close(self) -> None:
        self._sweeper.cancel()
        for running in self._own.values():
            running.stop("a restart", "interrupted")
        for running in self._own.values():
            running.thread.join(_FINISH_SECONDS)
            if running.thread.is_alive():
                running.finish("interrupted", Result([]))

    def _claim(
        self, task: str, token: str, actor: str, stamp: str | None, did: str, about: str | None
    ) -> None:
        now = self._store.now()
        row = {"token": token, "actor": actor, "started_at": now, "seen_at": now, "stamp": stamp}
        row |= {"state": "running", "stage": "Starting"}
        values = {**row, "done": 0, "total": None, "lines": [], "notes": []}
        with self._store.write() as connection:
            self._store.lock(connection, "set-up runs")
            if (before := latest_runs(connection, now).get(task)) and before.is_under_way:
                raise Conflict(f"{before.actor} started one that is still going; wait for it, or stop it")
            statement = upsert(connection, setup_runs).values(task=task, **values)
            connection.execute(statement.on_conflict_do_update(index_elements=["task"], set_=values))
            log_setup(connection, did, task, actor, now, about)

    def _sweep(self) -> bool:
        """Removes the uploads of runs that died. Returns whether any others are there."""
        if not (folders := list(self._uploads.glob("run-*"))):
            return False
        with self._store.read() as connection:
            alive = {
                run.token for run in latest_runs(connection, self._store.now()).values() if run.is_under_way
            }
        for folder in folders:
            with suppress(FileNotFoundError):  # it has just ended
                if (
                    folder.name not in alive
                    and time.time() - folder.stat().st_mtime > SILENCE.total_seconds()
                ):
                    shutil.rmtree(folder)
        return any(folder.exists() for folder in folders)


class _Running:
    def __init__(self, store: Store, uploads: Path, work: Work) -> None:
        self.token = f"run-{secrets.token_hex(8)}"
        self.root = uploads.resolve() / self.token
        # A folder's reader looks three levels up for its site's settings, and must find none of ours.
        self.folder = self.root / "kept" / "apart" / "files"
        self.thread = threading.Thread(target=self._run, args=[work], name="set-up", daemon=True)
        self._store, self._ended = store, threading.Event()
        self._stopped: tuple[str, State] | None = None
        self._stage, self._done = "Starting", 0
        self._total: int | None = None
        self._notes: list[str] = []
        self._said = 0

    def say(self, note: object) -> None:
        self._said += 1
        if self._said <= _MOST_NOTES:
            self._notes.append(self._shown(note))

    @contextmanager
    def progress(self, stage: str, total: int | None) -> Iterator[Callable[[], None]]:
        def advance() -> None:
            self._done += 1
            self._go_on()

        self._go_on()
        self._stage, self._done, self._total = stage, 0, total
        yield advance

    def ask(self, question: str) -> None:
        self._stage, deadline = question, time.monotonic() + _ANSWER_SECONDS
        self._write("running", state="asking", stage=question)
        while self._beat() != "running":
            if time.monotonic() > deadline:
                self.stop("the wait for an answer", "stopped")
            self._go_on()
            time.sleep(_BEAT_SECONDS)
        self._stage = "Starting"

    def stop(self, by: str, ending: State) -> None:
        self._stopped = self._stopped or (by, ending)

    def finish(self, state: State, result: Result) -> None:
        self._ended.set()
        shutil.rmtree(self.root, ignore_errors=True)
        unlisted = self._said - _MOST_NOTES
        notes = self._notes + [f"And {unlisted:,} more."] * (unlisted > 0)
        report = {"report": storable(result.report), "report_at": self._store.now()} if result.report else {}
        self._write(state=state, lines=list(map(self._shown, result.lines)), notes=notes, **report)

    def _run(self, work: Work) -> None:
        threading.Thread(target=self._keep_beating, name="set-up progress", daemon=True).start()
        try:
            result = work(self)
        except KeyboardInterrupt:
            self.finish(self._stopped[1] if self._stopped else "stopped", Result([]))
            return
        except (CopilotError, OSError) as error:
            # It can quote the file, so it goes where erasure and retention reach.
            self._notes.insert(0, self._shown(error))
            result = Result([], failed=True)
        except Exception as error:
            log.exception("A piece of setting up crashed")
            result = Result([f"It stopped with {type(error).__name__}. The service's log says where."], True)
        if self._stopped and result.report:  # of the part that was done
            self.finish(self._stopped[1], result)
        else:
            self.finish("failed" if result.failed else "done", result)

    def _go_on(self) -> None:
        if self._stopped:
            raise KeyboardInterrupt(self._stopped[0])

    def _keep_beating(self) -> None:
        while not self._ended.wait(_BEAT_SECONDS):
            with suppress(SQLAlchemyError):  # the work meets the same failure, and tells of it
                self._beat()

    def _beat(self) -> str | None:
        state = self._write(stage=self._stage, done=self._done, total=self._total)
        if state in ("stopping", None):
            self.stop("an admin", "stopped")
        return state

    def _write(self, only_if: State | None = None, /, **values: object) -> str | None:
        """Returns the row's state, or None if it is no longer this run's to change."""
        own = (setup_runs.c.token == self.token) & setup_runs.c.state.in_([only_if] if only_if else UNDER_WAY)
        change = update(setup_runs).where(own).values(seen_at=self._store.now(), **values)
        with self._store.write() as connection:
            state: str | None = connection.scalar(change.returning(setup_runs.c.state))
        return state

    def _shown(self, text: object) -> str:
        return str(storable(str(text).replace(f"{self.folder}/", "")[:_LONGEST_NOTE]))
