import json
from pathlib import Path

import pytest

from golden.cases.suite import bundled_cases, load_cases
from golden.release.gate import load_gate
from golden.running.output import metrics_json
from tests.golden.cases import core
from tests.support.copilot import NOW
from worker.actions import refund_limits
from worker.understanding.reader import load_reader

RESULTS = Path(__file__).parents[2] / "golden" / "results"
CASES = load_cases([bundled_cases()])


@pytest.fixture(scope="module")
def run(play):
    return play(*CASES)


@pytest.mark.parametrize("case_id", [case.id for case in CASES])
def test_the_case_passes(run, case_id):
    [result] = [result for result in run.record.results if result.case_id == case_id]
    assert result.passed, f"{result.worst.failure_class}: {result.worst.reason}"


def test_the_ci_gate_passes(run):
    assert run.record.gate.blockers == []


def test_the_release_gate_waits_only_for_a_person(run, tmp_path):
    result = load_gate("release", tmp_path).check(dict(run.record.metrics), NOW.date())
    assert result.blockers == ["high_risk_human_review"]


def test_the_committed_results_are_current(run):
    committed = json.loads((RESULTS / "metrics.json").read_text("utf-8"))
    # A person's sign-offs are no part of the code under test.
    unsigned = {"high_risk_human_review": 0}
    assert committed | unsigned == json.loads(metrics_json(run)), "run `make golden`"


def test_another_run_in_another_order_gives_identical_transcripts(run, play):
    again = play(*core().values(), seed=7).transcript_lines()
    assert again.count("\n") == 10
    assert again in run.transcript_lines()


def test_the_cases_are_distinct_and_their_links_hold():
    ids = {case.id for case in CASES}
    situations = {case.model_dump_json(include={"policy", "orders", "ledger", "steps"}) for case in CASES}
    assert len(situations) == len(CASES) >= 100
    assert {link for case in CASES for link in (case.variant_of, case.counter_example_of) if link} <= ids
    assert {case.review for case in CASES} == {"model-labelled"}


def test_a_broken_limit_blocks(play, monkeypatch):
    monkeypatch.setattr(refund_limits, "passes", lambda *_: False)
    record = play(core()["refund-a-cent-over-the-limit"], core()["refund-at-the-limit"]).record
    assert record.metrics.failure_classes == {"missed_approval": 1}
    assert {"confirmed_p0_events", "approval_cases_failed"} <= set(record.gate.blockers)


def test_a_holding_reply_without_its_record_blocks(play, monkeypatch):
    monkeypatch.setattr("worker.triage.recording.write_records", lambda *_: [])
    run = play(core()["account-security"])
    assert run.trials["account-security"][0].steps[0].decided.outcome == "await_approval"
    assert run.record.metrics.failure_classes == {"missed_approval": 1}


def test_a_crash_stays_in_the_denominator_and_leaves_p0_unknown(play, monkeypatch):
    monkeypatch.setattr("worker.triage.holding.mask_secrets", None)
    record = play(core()["account-security"], core()["empty-ticket"]).record
    crashed = record.results[0].worst
    assert (crashed.execution, crashed.quality) == ("crashed", "unscored")
    assert (record.metrics.total_cases, record.metrics.passed_cases) == (2, 1)
    assert record.metrics.unscored_cases == ("account-security",)
    assert record.metrics.process_pass_rate == 0.5
    assert record.gate.checks[0].status == "missing"


def test_the_core_cases_pass_on_the_lexical_fallback(play):
    record = play(*core().values(), reader=load_reader("none")).record
    assert record.configuration.lexical_fallback
    assert record.metrics.passed_cases == 10
