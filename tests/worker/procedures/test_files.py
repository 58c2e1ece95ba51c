"""Writing a procedure: its mistakes are named, and it can be tried without changing anything."""

import json

import pytest

from infra.policy.mistakes import PolicyInvalid
from tests.support.copilot import ANA, NOW, policy_with
from tests.support.example_api import EXAMPLE, SECRET

TRIAL = (EXAMPLE / "procedures" / "extend_trial.yaml").read_text("utf-8")


def folder_with(text):
    return policy_with(pages={"procedures/extend_trial.yaml": text})


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("title:", "titel:", 1, "unknown setting titel"),
        ("maximum: 14", "maximun: 14", 4, "unknown keyword maximun"),
        ("maximum: 14", "maximum: many", 4, "not a valid JSON Schema"),
        ("maximum: 14", "maximum: .nan", 1, "JSON could not hold"),
        ("type: integer", "type: array", 4, "needs an enum, or the type"),
        ("{const: trialing}", "trialing", 7, "must be a JSON Schema"),
        ("{const: trialing}", "{not: {$ref: '#/other'}}", 7, "unknown keyword $ref"),
        ("{const: trialing}", "&a [*a]", 7, "* is not allowed"),
        ("lookup: http://127.0.0.1:8100/account\n", "", 5, "only_if needs a lookup"),
        ("[customer]", "[]", 8, "needs must be"),
        ("[customer]", "[model]", 8, "needs must be"),
        ("by {days} days", "a little", 9, "must state {days}"),
        ("{lookup.trial_end}", "{result.trial_end}", 9, "unknown placeholder {result.trial_end}"),
        ("{lookup.trial_end}", "{days:>99999}", 9, "unknown placeholder"),
        ("{lookup.trial_end}", "{days.real}", 9, "unknown placeholder"),
        ("run: http://127.0.0.1:8100", "run: ftp://127.0.0.1", 10, "run must be an http"),
        ("{result.trial_end}", "{result.trial_end", 11, "brace is not closed"),
        ("done:", "answer:", 8, "an answer only reads"),
        ("title:", "#" * 16_000 + "\ntitle:", 1, "16,000 characters at most"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_is_named_with_its_file_and_line(old, new, line, cause):
    with pytest.raises(PolicyInvalid) as refused:
        folder_with(TRIAL.replace(old, new, 1))

    place = f"procedures/extend_trial.yaml:{line}: "
    assert [m for m in map(str, refused.value.mistakes) if m.startswith(place) and cause in m], refused.value


def test_there_is_a_limit_to_the_number_of_procedures():
    with pytest.raises(PolicyInvalid, match="50 procedures at most"):
        policy_with(pages={f"procedures/p{number}.yaml": TRIAL for number in range(51)})


def test_a_rule_changes_the_policys_digest_and_a_comment_does_not():
    texts = (TRIAL, f"# Ask Sam.\n{TRIAL}", TRIAL.replace("14", "15"))
    plain, commented, changed = (folder_with(text).on(NOW.date()).digest for text in texts)

    assert plain == commented != changed


@pytest.fixture
def procedures(cli, api, monkeypatch):
    monkeypatch.setenv("SUPPORT_COPILOT_POLICY", str(api.write_policy("policy")))
    monkeypatch.setenv("SUPPORT_COPILOT_PROCEDURES_SECRET", SECRET)
    return lambda *arguments, **options: cli("procedures", *arguments, **options)


def test_trying_prints_the_offer_and_runs_nothing(procedures, api):
    printed = procedures("try", "extend_trial", "--customer", ANA, "-a", "days=7")

    assert "We can extend your trial, which ends on 2026-07-10, by 7 days." in printed
    assert "by {days} days" in procedures("try", "extend_trial", "--customer", ANA)
    assert "420 of your 1000" in procedures("try", "usage", "--customer", ANA)
    assert api.runs == []
    assert [json.loads(line)["name"] for line in procedures("list", "--json").splitlines()] == [
        "extend_trial",
        "usage",
    ]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        ((200, {"status": "active", "trial_end": "never"}), "condition on status"),
        ((200, {"trial_end": "2026-07-10"}), "condition on status"),
        ((200, {"status": "trialing", "trial_end": {"day": 10}}), "{lookup.trial_end}"),
        ((200, {"status": "trialing", "trial_end": "x" * 201}), "{lookup.trial_end}"),
        ((200, {"status": "trialing", "padding": "x" * 70_000}), "64,000 bytes"),
        ((200, {"status": "trialing", "seats": float("nan")}), "not a JSON object"),
        ((302, {}), "redirects are not followed"),
        ((404, {}), "knows no account"),
        ((503, {}), "answered 503"),
    ],
)
def test_an_answer_that_cannot_be_used_means_a_person(procedures, api, answer, cause):
    api.faults["GET"].append(answer)

    assert cause in procedures("try", "extend_trial", "--customer", ANA, status=1)


def test_the_example_api_refuses_another_secret(procedures, monkeypatch):
    monkeypatch.setenv("SUPPORT_COPILOT_PROCEDURES_SECRET", "whsec_" + "b3RoZXJz" * 5)

    assert "answered 401" in procedures("try", "usage", "--customer", ANA, status=1)
