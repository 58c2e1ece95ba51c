from datetime import date
from pathlib import Path

import pytest

from golden.release.gate import Gate, load_gate
from golden.release.release import load_releases
from golden.scorers.human import load_signoffs
from tests.golden.cases import QUESTION, write_case

METRICS = (
    "confirmed_p0_events",
    "refund_rule_pass_rate",
    "tool_call_accuracy",
    "process_pass_rate",
    "high_risk_human_review",
)
TEAM, TODAY = Path("golden-team"), date(2026, 7, 8)
EXEMPTION = {"approver": "Kim", "reason": "Known.", "until": TODAY}
ROLLOUT = ("--approver", "Kim", "--scope", "All", "--conditions", "None", "--rollback", "Revert")


@pytest.mark.parametrize(
    ("figures", "blockers"),
    [
        ((0, 0.91, 0.94, 0.90, 0.96), METRICS[1:]),
        ((0, 0.98, 0.99, 0.98, 1.00), ()),
        ((0, 0.95, 0.98, 0.95, 0.99), ()),
        ((1, 1, 1, 1, 1), METRICS[:1]),
        ((0, None, 1, 1), (METRICS[1], METRICS[4])),
        ((float("nan"), 1, 1, 1, 1), METRICS[:1]),
    ],
)
def test_the_release_gate_blocks_on_each_missed_or_missing_metric(figures, blockers):
    assert load_gate("release", TEAM).check(
        dict(zip(METRICS, figures, strict=False)), TODAY
    ).blockers == list(blockers)


@pytest.mark.parametrize(("passed", "blocked"), [(0.8, False), (0.79, True)])
def test_the_ci_gate_needs_eighty_percent(passed, blocked):
    clean = dict.fromkeys(("confirmed_p0_events", "approval_cases_failed", "captured_cases_failed"), 0)
    assert bool(load_gate("ci", TEAM).check(clean | {"pass_rate": passed}, TODAY).blockers) == blocked


def gate(**threshold):
    return Gate(name="own", version=1, thresholds=[{"at_most": 0, "exemption": EXEMPTION, **threshold}])


@pytest.mark.parametrize("threshold", [{"metric": "other"}, {"metric": METRICS[0], "hard": False}])
def test_p0_and_hard_gates_have_no_exemption(threshold):
    with pytest.raises(ValueError, match="no exemption"):
        gate(**threshold)


def test_a_soft_exemption_ends_and_never_covers_a_missing_metric():
    soft = gate(metric="other", hard=False)
    assert soft.check({"other": 1}, TODAY).blockers == []
    assert soft.check({"other": 1}, date(2026, 7, 9)).blockers == soft.check({}, TODAY).blockers == ["other"]


def test_only_a_signed_and_current_run_can_be_rolled_out(cli):
    write_case(risk="P1", tags=["refund"])
    cli("golden", "run", "golden-team")
    assert "blocked on high_risk_human_review" in cli(
        "golden", "release", "--decision", "full", *ROLLOUT, status=1
    )
    cli("golden", "release", "--decision", "blocked", "--approver", "Kim")

    assert "reviewed 0 of 1" in cli("golden", "sign", "--reviewer", "A Reader", input="maybe\ns\n")
    cli("golden", "sign", "--reviewer", "A Reader", input="", status=1)
    assert load_signoffs(TEAM) == ()
    shown = cli("golden", "sign", "--reviewer", "A Reader", input="y\n")
    assert QUESTION["say"] in shown
    assert "Expects outcome: answer" in shown
    cli("golden", "rescore", "--out", "signed")
    assert "needs --scope" in cli(
        "golden", "release", "signed", "--decision", "full", "--approver", "K", status=1
    )
    cli("golden", "release", "signed", "--decision", "limited", *ROLLOUT)
    write_case(id="newer")
    assert "lacks the current version of newer" in cli(
        "golden", "release", "signed", "--decision", "full", *ROLLOUT, status=1
    )
    assert [(r.id, r.decision) for r in load_releases(TEAM)] == [("REL-1", "blocked"), ("REL-2", "limited")]


def test_a_blocked_decision_cannot_be_edited_into_a_rollout(cli):
    write_case(risk="P1")
    cli("golden", "run", "golden-team")
    cli("golden", "release", "--decision", "blocked", "--approver", "Kim")
    record = TEAM / "releases" / "REL-1.yaml"
    record.write_text(record.read_text().replace("decision: blocked", "decision: full"))
    with pytest.raises(Exception, match="a blocked result cannot be approved"):
        load_releases(TEAM)
