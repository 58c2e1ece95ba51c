"""A release decision. A passing gate releases nothing: a person does, and only what passed."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import Literal

from pydantic import model_validator

from golden.cases.case import Case, Text
from golden.cases.files import Format, Record, next_id, read_record, write_record
from golden.release.gate import GateResult, load_gate
from golden.running.run import Run
from infra.errors import Refused

Rollout = Literal["blocked", "limited", "full"]


class ReleaseDecision(Record):
    format: Format = 1
    id: str
    decision: Rollout
    approver: Text
    scope: str
    conditions: str
    rollback: str
    decided_at: datetime
    run: str
    """The result hash of the run that it rests on."""
    played_as: str
    """The same, unless that was a rescore: then the run whose transcripts it scored."""
    mode: str
    model: str
    policy_digest: str
    datasets: dict[str, str]
    gates: tuple[GateResult, ...]

    @model_validator(mode="after")
    def _approves_only_what_passed(self) -> "ReleaseDecision":
        if self.decision != "blocked" and (not self.gates or any(gate.blockers for gate in self.gates)):
            raise ValueError("a blocked result cannot be approved")
        return self


def check_gates(run: Run, team: Path, now: datetime) -> tuple[GateResult, ...]:
    return tuple(
        load_gate(name, team).check(dict(run.record.metrics), now.date()) for name in ("ci", "release")
    )


def decide_release(
    run: Run,
    team: Path,
    team_cases: Sequence[Case],
    now: datetime,
    *,
    decision: Rollout,
    approver: str,
    scope: str,
    conditions: str,
    rollback: str,
) -> tuple[ReleaseDecision, Path]:
    record, gates = run.record, check_gates(run, team, now)
    if decision != "blocked":
        if blockers := dict.fromkeys(metric for gate in gates for metric in gate.blockers):
            raise Refused(f"this run is blocked on {', '.join(blockers)}, so it cannot be approved")
        played = {case.digest for case in record.cases if case.gates}
        needed = [c for c in team_cases if c.gates and not (c.faulty_model and c.id in record.left_out)]
        if missing := [case.id for case in needed if case.digest not in played]:
            raise Refused(f"this run lacks the current version of {', '.join(missing)}; run the cases again")
        terms = {"scope": scope, "conditions": conditions, "rollback": rollback}
        if blank := [f"--{name}" for name, text in terms.items() if not text.strip()]:
            raise Refused(f"a rollout needs {' and '.join(blank)}")
    release = ReleaseDecision(
        id=next_id(team / "releases", "REL"),
        decision=decision,
        approver=approver,
        scope=scope,
        conditions=conditions,
        rollback=rollback,
        decided_at=now,
        run=record.result_hash,
        played_as=run.played_as,
        gates=gates,
        **record.configuration.model_dump(include={"mode", "model", "policy_digest", "datasets"}),
    )
    path = team / "releases" / f"{release.id}.yaml"
    write_record(path, release)
    return release, path


def load_releases(team: Path) -> list[ReleaseDecision]:
    releases = (read_record(ReleaseDecision, path) for path in (team / "releases").glob("REL-*.yaml"))
    return sorted(releases, key=lambda release: release.decided_at)
