"""Does for the set-up pages what the commands do. The slow parts are imported when they are needed."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from infra.errors import Invalid
from infra.setup import Part, PartSettings, Reading, Result, Watcher
from infra.wording import counted
from support_copilot import loading
from support_copilot.loading import Loaded
from support_copilot.runtime import Runtime
from support_copilot.saved_settings import SavedSettings
from worker.knowledge.sources.source import Fetched


class RuntimeSetUp:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime, self._saved = runtime, SavedSettings()
        self.uploads, self.env_file = runtime.settings.home / "uploads", self._saved.file

    def has_policy(self) -> bool:
        return self._runtime.settings.own_policy is not None

    def settings(self, part: Part) -> PartSettings:
        return self._saved.of(part)

    def check(self, part: Part, watcher: Watcher) -> Result:
        from support_copilot.checks import check_part

        with watcher.progress("Checking", None):
            findings = check_part(part)
        lines = [f"{finding.name}: {finding.detail}" for finding in findings]
        return Result(lines, failed=any(finding.result == "failed" for finding in findings))

    def import_site(self, address: str, watcher: Watcher) -> Result:
        from worker.knowledge.importing import fetch

        return self._import(fetch(address, progress=watcher.progress, public_only=True), watcher)

    def import_folder(
        self, folder: Path, source: str, base_url: str | None, is_partial: bool, watcher: Watcher
    ) -> Result:
        from worker.knowledge.importing import fetch

        fetched = fetch(str(folder), base_url, watcher.progress)
        # Its pages note what they include in this very object, so it is changed and not copied.
        fetched.address, fetched.is_partial = source, is_partial
        fetched.skipped = {name: why.removeprefix(f"{folder}/") for name, why in fetched.skipped.items()}
        return self._import(fetched, watcher)

    def import_orders(self, file: Path, reading: Reading, watcher: Watcher) -> Result:
        loaded = _loading(watcher)
        loading.load_orders(
            self._runtime.store, file, loaded, reading.day_first, lower_refunds=reading.lower_refunds
        )
        return _result([f"Imported {counted(loaded.orders, 'order')}."], loaded, loaded.orders)

    def submit_tickets(self, file: Path, reading: Reading, watcher: Watcher) -> Result:
        loaded = _loading(watcher)
        loading.load_tickets(self._runtime.store, [file], loaded, reading.day_first)
        return _result([loaded.tickets_line], loaded, len(loaded.tickets) + loaded.repeats)

    def import_history(self, file: Path | None, reading: Reading, watcher: Watcher) -> Result:
        from support_copilot.learning import learn_from_past
        from support_copilot.past_tickets import load_past

        loaded = _loading(watcher)
        lines = load_past(self._runtime.store, file, loaded, reading.team, reading.day_first)
        if loaded.past_tickets:
            learnt = learn_from_past(self._runtime, watcher.progress)
            lines.append(learnt.matched_line)
            if learnt.proposed:
                lines.append(f"{counted(learnt.proposed, 'new answer')} to look over, under Articles.")
        return _result(lines, loaded, loaded.past_tickets)

    def backtest(self, file: Path | None, sample: int | None, reading: Reading, watcher: Watcher) -> Result:
        from golden.backtest.page import render
        from golden.backtest.report import Inputs
        from golden.backtest.running import draw
        from support_copilot.backtesting import backtesting

        loaded, inputs = _loading(watcher), Inputs(file=file, day_first=reading.day_first)
        with _unlogged(), backtesting(inputs, loaded, inside=watcher.folder) as trial:
            drawn = draw(trial.conversations(), sample, seed=0)
            if not drawn.tickets:
                raise Invalid(f"{file} has no usable row" if file else "import past tickets first")
            what = f"Deciding and judging {counted(len(drawn.tickets), 'ticket')}"
            what += f" with {trial.scratch.settings.model}"
            report = trial.run(
                drawn, lambda tokens: watcher.ask(f"{what} will take about {tokens:,} tokens.")
            )
        overall = report.summary.overall
        resolved = overall.results["resolved"]
        lines = [
            f"{resolved.count:,} of {resolved.of:,} ({resolved.percent}) would be answered with no person."
        ]
        if judged := overall.agreement.of:
            lines.append(
                f"Of {judged:,} that could be judged, {overall.agreement.count:,} agree with your team."
            )
        return replace(_result(lines + report.warnings, loaded, resolved.of), report=render(report, None))

    def _import(self, fetched: Fetched, watcher: Watcher) -> Result:
        from worker.history.studying import Student

        imported = loading.load_fetched(self._runtime, fetched, _loading(watcher))
        # Past tickets may have come first.
        Student(self._runtime.store, self._runtime.library).study(watcher.progress)
        return Result(list(loading.imported_lines(imported)))


@contextmanager
def _unlogged() -> Iterator[None]:
    """In the service's log, this thread's decisions would pass for real ones."""
    thread, handlers = threading.get_ident(), list(logging.root.handlers)

    def is_wanted(record: logging.LogRecord) -> bool:
        return record.thread != thread or record.levelno > logging.INFO

    for handler in handlers:
        handler.addFilter(is_wanted)
    try:
        yield
    finally:
        for handler in handlers:
            handler.removeFilter(is_wanted)


def _loading(watcher: Watcher) -> Loaded:
    return Loaded(watcher.say, watcher.progress, f"{watcher.folder}/")


def _result(lines: list[str], loaded: Loaded, taken: int) -> Result:
    if not taken:
        return Result(["Nothing in it could be used."] if loaded.problems else lines, failed=True)
    return Result(lines + [f"Left out {counted(loaded.problems, 'row')}."] * bool(loaded.problems))
