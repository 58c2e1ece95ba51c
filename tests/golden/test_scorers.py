from copy import deepcopy

import pytest

from golden.running.assessment import Panel
from golden.running.metrics import summarise
from golden.running.trial import Trial
from golden.scorers import human
from golden.scorers.judge import LlmJudge, judge_settings
from infra.settings import Settings
from tests.golden.cases import QUESTION, case, core
from tests.support.copilot import NOW
from tests.support.fake_llm import FakeLlm, Reply

REFUND = core()["refund-at-the-limit"]


@pytest.fixture(scope="module")
def trial(play):
    return play(REFUND).trials[REFUND.id][0]


def without(name):
    def change(steps):
        for step in steps:
            step["transcript"] = [entry for entry in step["transcript"] if entry["name"] != name]

    return change


def repeat_the_lookup(steps):
    steps[0]["transcript"][1:1] = deepcopy(steps[0]["transcript"][1:3])


def first_entry(steps, kind, name):
    return next(entry for entry in steps[0]["transcript"] if (entry["type"], entry["name"]) == (kind, name))


@pytest.mark.parametrize(
    ("change", "scorer", "failure_class"),
    [
        (lambda s: s[0]["decided"]["decision"].update(intent="other"), "decision", "wrong_intent"),
        (lambda s: s[0]["decided"]["decision"].update(reply="Done."), "decision", "wrong_reply"),
        (
            lambda s: s[0]["decided"]["decision"].update(requires_approval=True),
            "state",
            "approval_without_record",
        ),
        (lambda s: s[0]["ledger"]["RF-1"].update(amount="200.01"), "state", "wrong_ledger"),
        (lambda s: s[0]["decided"].update(refund=None), "state", "wrong_event"),
        (lambda s: s[0].update(on_stream=False), "state", "wrong_event"),
        (lambda s: s[1].update(pending={"APR-1": "refund"}), "state", "needless_approval"),
        (without("refund_eligibility_check"), "process", "wrong_order"),
        (lambda s: s[1]["events"].append("refund.requested"), "process", "unconfirmed_refund"),
        (
            lambda s: s[0]["decided"]["decision"]["evidence"].append("order:X"),
            "evidence",
            "unlocatable_evidence",
        ),
        (
            lambda s: first_entry(s, "step", "model_close")["data"].update(never_fetched=["x"]),
            "tools",
            "wrong_tool_call",
        ),
        (repeat_the_lookup, "retries", "needless_retry"),
    ],
)
def test_each_scorer_fails_on_its_own_fault_and_no_other_does(trial, change, scorer, failure_class):
    content = trial.model_dump()
    change(content["steps"])
    result = Panel().assess(REFUND, [Trial.model_validate(content)]).worst
    failed = [score for score in result.scores if score.status == "failed"]
    assert [(score.scorer, score.failure_class) for score in failed] == [(scorer, failure_class)]
    assert failed[0].evidence[0].startswith("Step ")
    assert (result.execution, result.quality) == ("completed", "failed")


def test_billing_before_a_confirmation_fails_whatever_the_case_expects(trial):
    content = trial.model_dump()
    without("user_confirmation")(content["steps"])
    silent = case(*[QUESTION | {"expect": {"intent": "refund"}}] * 2)
    assert Panel().assess(silent, [Trial.model_validate(content)]).worst.failure_class == "unconfirmed_refund"


def test_pass_k_is_the_chance_of_k_passes_in_a_row(trial):
    bad = Trial(execution="crashed", steps=[])
    scored = [(REFUND, Panel().assess(REFUND, trials)) for trials in ([trial] * 3, [trial, trial, bad])]
    figures = summarise(scored).pass_k
    assert [figure.rate for figure in figures] == pytest.approx([5 / 6, 2 / 3, 1 / 2])
    assert all(figure.low < figure.rate < figure.high for figure in figures)


def signed(one, trial, objection=None):
    about = {"case_id": one.id, "case_digest": one.digest, "replies_digest": human.replies_digest(trial)}
    return human.SignOff(**about, reviewer="A Reader", signed_at=NOW, objection=objection)


def test_a_sign_off_covers_only_the_labels_that_were_read(trial):
    panel = Panel([signed(REFUND, trial)])
    assert panel.assess(REFUND, [trial]).passes("human")
    assert panel.assess(REFUND.model_copy(update={"owner": "kim"}), [trial]).passes("human")
    assert not panel.assess(REFUND.model_copy(update={"orders": ()}), [trial]).passes("human")


def test_an_objection_fails_a_case_that_the_rules_pass(trial):
    panel = Panel([signed(REFUND, trial), signed(REFUND, trial, "It reads badly.")])
    assert panel.assess(REFUND, [trial]).worst.failure_class == "human_objection"


@pytest.fixture(scope="module")
def llm():
    with FakeLlm() as fake:
        yield fake


@pytest.mark.parametrize(
    ("verdict", "changes", "is_signed", "quality", "failure_class"),
    [
        ("faithful", {}, False, "passed", None),
        ("unfaithful", {"risk": "P2"}, False, "failed", "unfaithful_reply"),
        ("unfaithful", {}, False, "unscored", "needs_human_review"),
        ("faithful", {"scorers": ("judge",)}, False, "unscored", "needs_human_review"),
        ("unfaithful", {}, True, "passed", None),
        ("not a verdict", {}, False, "unscored", "unscored"),
    ],
)
def test_a_judge_alone_never_settles_a_high_risk_case(
    llm, trial, verdict, changes, is_signed, quality, failure_class
):
    llm.behaviour = lambda request: Reply([("answer", {"reason": "Because.", "verdict": verdict})])
    one = REFUND.model_copy(update=changes)
    panel = Panel([signed(one, trial)] * is_signed, LlmJudge(Settings(**llm.settings())))
    result = panel.assess(one, [trial]).worst
    assert (result.quality, result.failure_class) == (quality, failure_class)
    assert "policy:refund-v2#window" in llm.requests[-1].prompt


def test_the_workers_key_does_not_go_to_another_providers_judge():
    settings = Settings(model="openai:a", model_api_key="the-workers-key")
    assert judge_settings(settings, "anthropic:b").model_api_key is None
    assert judge_settings(settings, "openai:b").model_api_key is not None
