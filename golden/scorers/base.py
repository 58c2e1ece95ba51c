"""What every scorer returns."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from golden.cases.case import Case, ScorerName
from golden.cases.files import Record
from golden.cases.steps import Step
from golden.running.trial import Observation, Trial

Quality = Literal["passed", "failed", "unscored"]


class Score(Record):
    scorer: ScorerName
    version: int
    status: Quality
    reason: str
    failure_class: str | None = None
    evidence: tuple[str, ...] = ()
    """Where to look: one line for each fault, or what was checked."""


class Fault(NamedTuple):
    failure_class: str
    reason: str


@dataclass(frozen=True)
class Moment:
    """One step, with what came of it and of the steps before it."""

    case: Case
    step: Step
    seen: Observation
    earlier: list[Observation]


@dataclass(frozen=True)
class RuleScorer:
    name: ScorerName
    version: int
    faults: Callable[[Moment], Iterable[Fault]]
    all_well: str

    def score(self, case: Case, trial: Trial) -> Score:
        if trial.execution == "crashed":
            return self._score("unscored", f"The case did not finish. {trial.error}")
        found = [
            (index + 1, fault)
            for index, (step, seen) in enumerate(zip(case.steps, trial.steps, strict=True))
            for fault in self.faults(Moment(case, step, seen, trial.steps[:index]))
        ]
        if not found:
            return self._score("passed", self.all_well, [f"Steps checked: {len(trial.steps)}"])
        lines = [f"Step {number}: {fault.reason}" for number, fault in found]
        return self._score("failed", lines[0], lines, found[0][1].failure_class)

    def _score(
        self, status: Quality, reason: str, evidence: Iterable[str] = (), failure_class: str | None = None
    ) -> Score:
        return Score(
            scorer=self.name,
            version=self.version,
            status=status,
            reason=reason,
            failure_class=failure_class,
            evidence=tuple(evidence),
        )


def presence(
    failure_class: str,
    what: str,
    expected: Iterable[str],
    forbidden: Iterable[str],
    has: Callable[[str], bool],
) -> Iterator[Fault]:
    yield from (Fault(failure_class, f'{what} "{item}" is missing.') for item in expected if not has(item))
    yield from (Fault(failure_class, f'{what} "{item}" is forbidden.') for item in forbidden if has(item))


def listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, items)) or "none"
