"""Two runs of the same cases under the same scorers, side by side."""

from typing import Any

from golden.cases.files import Record
from golden.running.run import Run
from infra.errors import Refused

_NAMES_SHOWN = 5


class Comparison(Record):
    before: str
    after: str
    fixed: list[str]
    regressed: list[str]
    still_failing: list[str]
    still_passing: list[str]
    differences: dict[str, tuple[str, str]]
    """Each part of the configuration that differs, as it was and as it is."""


def compare(before: Run, after: Run) -> Comparison:
    _check_comparable(before, after)
    earlier = {result.case_id: result.passed for result in before.record.results}

    def went(was: bool, now: bool) -> list[str]:
        return [r.case_id for r in after.record.results if (earlier.get(r.case_id), r.passed) == (was, now)]

    old, new = _settings(before), _settings(after)
    return Comparison(
        before=before.label,
        after=after.label,
        fixed=went(False, True),
        regressed=went(True, False),
        still_failing=went(False, False),
        still_passing=went(True, True),
        differences={name: (str(old[name]), str(new[name])) for name in old if old[name] != new[name]},
    )


def _settings(run: Run) -> dict[str, Any]:
    record = run.record
    gate = f"{record.gate.gate} v{record.gate.gate_version} {record.gate.gate_digest}"
    return {"operation": record.operation, **record.configuration.model_dump(), "gate": gate}


def _check_comparable(before: Run, after: Run) -> None:
    old, new = ({case.id: case.digest for case in run.record.cases} for run in (before, after))
    unshared = old.keys() ^ new.keys()
    # A live run leaves the faulty models' cases out, which is no reason to refuse.
    excused = {case.id for run in (before, after) for case in run.record.cases if case.faulty_model}
    if before.record.configuration.mode == after.record.configuration.mode:
        excused = set()
    if changed := sorted(
        (unshared - excused) | {key for key in old.keys() & new.keys() if old[key] != new[key]}
    ):
        more = f" and {len(changed) - _NAMES_SHOWN} more" if len(changed) > _NAMES_SHOWN else ""
        raise Refused(
            f"the runs hold different cases or case versions ({', '.join(changed[:_NAMES_SHOWN])}{more}). "
            "Use `golden run` to run today's cases under both configurations, and compare those."
        )
    old, new = before.record.configuration.scorers, after.record.configuration.scorers
    if changed := sorted(name for name in old.keys() | new.keys() if old.get(name) != new.get(name)):
        raise Refused(
            f"the runs were scored by different scorer versions ({', '.join(changed)}). Use `golden rescore` "
            "on both, with the same --judge or none, and compare those. Nothing needs to run again."
        )
