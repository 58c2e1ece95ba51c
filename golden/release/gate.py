"""A gate is a versioned file of thresholds. Its results live with the run."""

from collections.abc import Mapping
from datetime import date
from importlib.resources import files
from pathlib import Path
from typing import Literal

from pydantic import Field, FiniteFloat, model_validator

from golden.cases.case import Text
from golden.cases.files import Format, Record, digest, read_record

_NEVER_EXEMPT = "confirmed_p0_events"


class Exemption(Record):
    approver: Text
    reason: Text
    until: date


class Threshold(Record):
    metric: str
    at_least: FiniteFloat | None = None
    at_most: FiniteFloat | None = None
    hard: bool = True
    exemption: Exemption | None = None

    @model_validator(mode="after")
    def _is_sound(self) -> "Threshold":
        if (self.at_least is None) == (self.at_most is None):
            raise ValueError("give either at_least or at_most")
        if self.exemption and (self.hard or self.metric == _NEVER_EXEMPT):
            raise ValueError(f"{self.metric} is a P0 or hard gate, and those have no exemption")
        return self

    def met_by(self, value: float) -> bool:
        return value >= self.at_least if self.at_least is not None else value <= (self.at_most or 0)

    def __str__(self) -> str:
        return f"at least {self.at_least:g}" if self.at_least is not None else f"at most {self.at_most:g}"


class Check(Record):
    metric: str
    value: float | None
    needs: str
    status: Literal["passed", "blocked", "missing", "exempt"]

    @property
    def blocks(self) -> bool:
        return self.status in ("blocked", "missing")

    @property
    def shown(self) -> str:
        return "none" if self.value is None else f"{self.value:.4g}"


class GateResult(Record):
    gate: str
    gate_version: int
    gate_digest: str
    checks: tuple[Check, ...]

    @property
    def blockers(self) -> list[str]:
        return [check.metric for check in self.checks if check.blocks]

    def __str__(self) -> str:
        verdict = f"BLOCKED on {', '.join(self.blockers)}" if self.blockers else "passed"
        return f"Gate {self.gate} v{self.gate_version}: {verdict}"


class Gate(Record):
    format: Format = 1
    name: Text
    version: int
    thresholds: tuple[Threshold, ...] = Field(min_length=1)

    def check(self, metrics: Mapping[str, object], today: date) -> GateResult:
        checks = tuple(_check(rule, metrics.get(rule.metric), today) for rule in self.thresholds)
        return GateResult(gate=self.name, gate_version=self.version, gate_digest=digest(self), checks=checks)


def load_gate(name: str, team: Path) -> Gate:
    """`ci` or `release`. A file of that name in the team's `gates` folder replaces ours."""
    own = team / "gates" / f"{name}.yaml"
    return read_record(Gate, own if own.exists() else Path(str(files("golden") / "gates" / f"{name}.yaml")))


def _check(rule: Threshold, value: object, today: date) -> Check:
    if not isinstance(value, int | float):
        return Check(metric=rule.metric, value=None, needs=str(rule), status="missing")
    exempt = rule.exemption is not None and today <= rule.exemption.until
    status: Literal["passed", "blocked", "exempt"] = (
        "passed" if rule.met_by(value) else "exempt" if exempt else "blocked"
    )
    return Check(metric=rule.metric, value=value, needs=str(rule), status=status)
