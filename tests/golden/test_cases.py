import json
from decimal import Decimal
from pathlib import Path

import pytest

from golden.cases.suite import load_cases
from infra.tabular.rows import UnreadableFile
from tests.golden.cases import QUESTION, WRONG, case, fields, write_case
from tests.support.copilot import policy_with
from worker.policy.folder import PolicyFolder

HEAD = "id: a\ndataset: d\ndataset_version: 1\nscenario: s\nrisk: P2\nowner: o\npolicy: refund-v2\n"


def load(text, encoding="utf-8"):
    Path("case.yaml").write_text(text, encoding)
    return load_cases([Path("case.yaml")])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_yaml_never_turns_money_into_a_float_or_yes_into_a_boolean(encoding):
    text = HEAD + "orders: [{order_id: 0012, total: 200.10}]\nsteps: [{say: Yes, expect: {says: 200.10}}]"
    [loaded] = load(text, encoding)
    assert (loaded.orders[0].order_id, str(loaded.orders[0].total)) == ("0012", "200.10")
    assert (loaded.steps[0].say, loaded.steps[0].expect.says) == ("Yes", ("200.10",))


def test_a_case_that_an_old_windows_editor_saved_keeps_its_letters():
    [loaded] = load(HEAD + "steps: [{say: Viele Grüße für 40 €, expect: {says: a}}]", "cp1252")
    assert loaded.steps[0].say == "Viele Grüße für 40 €"


def test_a_case_can_be_json():
    content = json.dumps(fields(orders=[{"order_id": "A", "total": 0.1}]))
    Path("case.json").write_text(content)
    assert load_cases([Path("case.json")])[0].orders[0].total == Decimal("0.1")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("steps: [{say: a, expect: {outcom: answer}}]", "outcom: Extra inputs"),
        ("steps: [{say: a}]", "no step expects or forbids anything"),
        ("steps: [{shout: a}]", "a step needs one of"),
        ("steps: [{say: a, model: [close now], expect: {says: b}}]", "cannot read the turn 'close now'"),
        ("risk: P0\nsteps: []", "case.yaml:8: not valid YAML: risk is set twice"),
        ("orders: [{order_id: A, totl: 1}]\nsteps: [{say: a, expect: {says: b}}]", "no field totl"),
        ("orders: [{order_id: A, days_ago: [1]}]\nsteps: [{say: a, expect: {says: b}}]", "days_ago"),
        ("ledger: [A 1.00 paid]\nsteps: [{say: a, expect: {says: b}}]", "needs that order"),
        ("steps: [{say: a, expect: {says: ''}}]", "at least 1 character"),
        ("format: 2\nsteps: [{say: a, expect: {says: b}}]", "format"),
    ],
)
def test_a_mistake_in_a_case_is_named(text, cause):
    with pytest.raises(UnreadableFile, match=cause):
        load(HEAD + text)


def test_a_bad_or_repeated_case_stops_the_run(cli):
    write_case()
    Path("golden-team/cases/twin.json").write_text(json.dumps(fields()))
    assert "the id a-case is already used" in cli("golden", "run", status=2)
    assert "cannot read nowhere" in cli("golden", "run", "nowhere", status=2)


@pytest.mark.parametrize(
    ("script", "cause"),
    [(["lookup_policy"], "after its script had ended"), (["close account", "close account"], "unused")],
)
def test_a_script_must_be_used_exactly(play, script, cause):
    step = QUESTION | {"model": script, "expect": {"intent": "account"}}
    [result] = play(case(step, faulty_model=True)).record.results
    assert (result.passed, result.worst.execution, result.worst.quality) == (
        False,
        "script_mismatch",
        "passed",
    )
    assert cause in result.worst.reason


def test_a_case_that_does_not_gate_or_cannot_be_rebuilt_counts_in_no_figure(play):
    record = play(case(), case(WRONG, id="aside", gating=False), case(id="lost", reading_only="gone")).record
    assert (record.metrics.total_cases, record.gate.blockers) == (1, [])
    assert [result.passed for result in record.results] == [True, False]
    assert record.left_out == {"lost": "Kept for reading: gone"}


def test_an_old_case_meets_the_policy_in_force_and_is_flagged_to_its_owner(play):
    texts = policy_with().texts
    newer = texts["pages/refund-v2.md"].replace("2020-01-01", "2026-07-01")
    run = play(case(clock="2025-01-01"), policy=PolicyFolder({**texts, "pages/refund-v3.md": newer}))
    assert run.trials["a-case"][0].steps[0].decided.policy_version == "refund-v3"
    assert [(stale.case_id, stale.owner) for stale in run.record.stale] == [("a-case", "sam")]


def test_an_edit_that_does_not_apply_is_a_crash_of_that_case_alone(play):
    broken = case(id="edits", policy={"version": "refund-v2", "edits": {"no such words": "x"}})
    assert play(broken, case()).record.metrics.failure_classes == {"crashed": 1}
