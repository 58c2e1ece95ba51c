"""The record of one run, and its folder."""

import json
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any, Literal

from golden.cases.case import Case
from golden.cases.earlier_formats import upgrade_transcript
from golden.cases.files import Format, Record, digest, read_text, validated
from golden.release.gate import GateResult
from golden.running.assessment import CaseResult
from golden.running.metrics import Metrics
from golden.running.trial import Trial
from infra.tabular.rows import UnreadableFile

RUN_FILE = "run.json"
TRANSCRIPTS_FILE = "transcripts.jsonl"


class Configuration(Record):
    """Everything but the cases that a result depends on, each as a version or a hash."""

    mode: Literal["scripted", "live"]
    model: str
    prompt: str
    policy_version: str
    policy_digest: str
    tools: str
    screen: str
    lexical_fallback: bool
    rules: str
    """The worker's code, apart from the screen."""
    datasets: dict[str, str]
    scorers: dict[str, str]
    seed: int
    repeat: int


class StaleCase(Record):
    case_id: str
    owner: str
    policy_version: str


class RunRecord(Record):
    format: Format = 1
    operation: Literal["run", "rescore"]
    """A rescore ran nothing: it scored the transcripts of `rescored_from` again."""
    rescored_from: str | None = None
    played_at: datetime
    configuration: Configuration
    metrics: Metrics
    gate: GateResult
    left_out: dict[str, str]
    """The cases that were not played, and why."""
    stale: tuple[StaleCase, ...]
    erased_cases: int = 0
    results: tuple[CaseResult, ...]
    cases: tuple[Case, ...]
    result_hash: str = ""


@dataclass(frozen=True)
class Run:
    record: RunRecord
    trials: dict[str, list[Trial]]

    @classmethod
    def sealed(cls, record: RunRecord, trials: dict[str, list[Trial]]) -> "Run":
        return cls(record.model_copy(update={"result_hash": _hash(record, trials)}), trials)

    @property
    def scored(self) -> list[tuple[Case, CaseResult]]:
        return list(zip(self.record.cases, self.record.results, strict=True))

    @property
    def played_as(self) -> str:
        """Names the playing itself, which a rescore shares with its original."""
        return self.record.rescored_from or self.record.result_hash

    @property
    def label(self) -> str:
        record, setup = self.record, self.record.configuration
        how = "scripted" if setup.mode == "scripted" else f"live on {setup.model}"
        if record.operation == "rescore":
            return f"Rescore {record.result_hash} of run {record.rescored_from} ({how}; nothing ran again)"
        return f"Run {record.result_hash} ({how})"

    def transcript_lines(self) -> str:
        lines = (
            {
                "case_id": result.case_id,
                "passed": result.passed,
                "failure_class": result.worst.failure_class,
                "trials": [
                    trial.model_dump(mode="json", exclude_defaults=True)
                    for trial in self.trials[result.case_id]
                ],
            }
            for result in self.record.results
        )
        # Some readers break lines at these three characters.
        escapes = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
        return "".join(json.dumps(line, ensure_ascii=False).translate(escapes) + "\n" for line in lines)


def load_run(folder: Path) -> Run:
    if not (folder / RUN_FILE).is_file():
        raise UnreadableFile(f"{folder} holds no run; `golden run --out {folder}` makes one")
    record = validated(RunRecord, _parsed(read_text(folder / RUN_FILE), folder / RUN_FILE), folder / RUN_FILE)
    path = folder / TRANSCRIPTS_FILE
    lines = [_parsed(line, path) for line in read_text(path).split("\n") if line.strip()]
    trials = {
        str(line.get("case_id")): [validated(Trial, trial, path) for trial in line.get("trials", ())]
        for line in lines
    }
    if _hash(record, trials) != record.result_hash:
        raise UnreadableFile(f"{folder} was changed after the run: it does not match its result hash")
    for step in (step for played in trials.values() for trial in played for step in trial.steps):
        upgrade_transcript(step.transcript)
    return Run(record, trials)


def _parsed(text: str, path: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(text))
    except (ValueError, TypeError):
        raise UnreadableFile(f"{path} is damaged; run the cases again") from None


def _hash(record: RunRecord, trials: dict[str, list[Trial]]) -> str:
    # Defaults are left out, so that a later release's new fields do not break an old run's hash.
    content = record.model_dump(mode="json", exclude_defaults=True, exclude={"played_at", "result_hash"})
    played = {
        key: [t.model_dump(mode="json", exclude_defaults=True) for t in each] for key, each in trials.items()
    }
    return digest(content, played)
