"""From scores to a case's result. Whether a case ran and whether it was right are separate questions."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from golden.cases.case import Case
from golden.cases.files import Record
from golden.running.trial import Execution, Trial
from golden.scorers import RULE_SCORERS, Score, human
from golden.scorers.base import Quality


class Judge(Protocol):
    version: str

    def score(self, case: Case, trial: Trial) -> Score: ...


class TrialResult(Record):
    execution: Execution
    quality: Quality
    failure_class: str | None
    reason: str | None
    scores: tuple[Score, ...]

    @property
    def passed(self) -> bool:
        return self.execution == "completed" and self.quality == "passed"


class CaseResult(Record):
    case_id: str
    trials: tuple[TrialResult, ...]

    @property
    def passed(self) -> bool:
        return all(trial.passed for trial in self.trials)

    @property
    def worst(self) -> TrialResult:
        return min(self.trials, key=lambda trial: (trial.passed, trial.quality != "failed"))

    def passes(self, *scorers: str) -> bool | None:
        """None when none of these scorers applies to the case."""
        scores = [score for trial in self.trials for score in trial.scores if score.scorer in scorers]
        return all(score.status == "passed" for score in scores) if scores else None


@dataclass(frozen=True)
class Panel:
    """The scorers of one run."""

    signoffs: Sequence[human.SignOff] = ()
    judge: Judge | None = None

    @property
    def versions(self) -> dict[str, str]:
        rules: dict[str, str] = {scorer.name: str(scorer.version) for scorer in RULE_SCORERS}
        return {**rules, "human": str(human.VERSION), **({"judge": self.judge.version} if self.judge else {})}

    def assess(self, case: Case, trials: Sequence[Trial]) -> CaseResult:
        return CaseResult(case_id=case.id, trials=tuple(self._assess(case, trial) for trial in trials))

    def _assess(self, case: Case, trial: Trial) -> TrialResult:
        names = set(case.scorers) - ({"tools", "retries"} if case.faulty_model else set())
        rules = [scorer.score(case, trial) for scorer in RULE_SCORERS if scorer.name in names]
        judged = self.judge.score(case, trial) if self.judge and "judge" in names else None
        person = human.score(case, trial, self.signoffs)
        quality, failure_class, reason = _settle(case, rules, judged, person)
        if trial.execution != "completed" and quality != "failed":
            failure_class, reason = trial.execution, trial.error
        return TrialResult(
            execution=trial.execution,
            quality=quality,
            failure_class=failure_class,
            reason=reason,
            scores=(*rules, *([judged] if judged else []), person),
        )


def _settle(
    case: Case, rules: list[Score], judged: Score | None, person: Score
) -> tuple[Quality, str | None, str | None]:
    if failed := next((score for score in (*rules, person) if score.status == "failed"), None):
        return "failed", failed.failure_class, failed.reason
    if unscored := next((score for score in rules if score.status == "unscored"), None):
        return "unscored", "unscored", unscored.reason
    if human.REPLIES_SEEN in person.evidence or (rules and (judged is None or judged.status == "passed")):
        return "passed", None, None
    if judged is None:
        return "unscored", "unscored", "None of the case's scorers gave a result."
    if judged.status == "unscored":
        return "unscored", "unscored", judged.reason
    if case.is_high_risk:
        return "unscored", "needs_human_review", f"A judge alone cannot settle this. It said: {judged.reason}"
    return judged.status, judged.failure_class, judged.reason if judged.status == "failed" else None
