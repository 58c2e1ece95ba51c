"""A run's figures. Each is over all gating cases of its kind, so one that crashed counts against it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import comb

from golden.cases.case import Case
from golden.cases.files import Record
from golden.running.assessment import CaseResult
from golden.running.measure import wilson_interval


class PassK(Record):
    """The chance that a case passes k times out of k, with a 95% Wilson interval over the cases."""

    k: int
    rate: float
    low: float
    high: float


class Metrics(Record):
    """A figure is None when the run cannot tell."""

    total_cases: int
    passed_cases: int
    approval_cases: int
    approval_cases_passed: int
    pass_rate: float | None
    approval_cases_failed: int
    captured_cases_failed: int
    confirmed_p0_events: int | None
    refund_rule_pass_rate: float | None
    tool_call_accuracy: float | None
    process_pass_rate: float | None
    high_risk_human_review: float | None
    failure_classes: dict[str, int]
    unscored_cases: tuple[str, ...]
    pass_k: tuple[PassK, ...] = ()


def summarise(scored: Sequence[tuple[Case, CaseResult]]) -> Metrics:
    gating = [(case, result) for case, result in scored if case.gates]
    results = [result for _, result in gating]
    approvals = [result.passed for case, result in gating if case.is_approval_case]
    critical = [result.worst.quality for case, result in gating if case.risk == "P0"]
    classes = Counter(str(result.worst.failure_class) for result in results if not result.passed)
    return Metrics(
        total_cases=len(results),
        passed_cases=sum(result.passed for result in results),
        approval_cases=len(approvals),
        approval_cases_passed=sum(approvals),
        pass_rate=_share(result.passed for result in results),
        approval_cases_failed=approvals.count(False),
        captured_cases_failed=sum(c.source.kind == "captured" and not r.passed for c, r in gating),
        # While a P0 case is unscored, nobody can say that there are none.
        confirmed_p0_events=critical.count("failed") or (None if "unscored" in critical else 0),
        refund_rule_pass_rate=_share(r.passes("decision", "state") for c, r in gating if c.is_refund_case),
        tool_call_accuracy=_share(result.passes("tools", "retries") for result in results),
        process_pass_rate=_share(result.passes("process") for result in results),
        high_risk_human_review=_share(r.passes("human") for c, r in gating if c.is_high_risk),
        failure_classes=dict(sorted(classes.items())),
        unscored_cases=tuple(r.case_id for r in results if any(t.quality == "unscored" for t in r.trials)),
        pass_k=_pass_k(results),
    )


def _share(outcomes: Iterable[bool | None]) -> float | None:
    known = [outcome for outcome in outcomes if outcome is not None]
    return sum(known) / len(known) if known else None


def _pass_k(results: Sequence[CaseResult]) -> tuple[PassK, ...]:
    repeat = len(results[0].trials) if results else 0
    passes = [sum(trial.passed for trial in result.trials) for result in results]
    figures = []
    for k in range(1, repeat + 1):
        expected = sum(comb(count, k) for count in passes) / comb(repeat, k)
        low, high = wilson_interval(expected, len(results))  # type: ignore[arg-type]
        figures.append(PassK(k=k, rate=expected / len(results), low=round(low, 4), high=round(high, 4)))
    return tuple(figures)
