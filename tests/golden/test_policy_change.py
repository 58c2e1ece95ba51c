import json
import shutil
from pathlib import Path

import pytest

from golden.capture.past_replies import tellings
from golden.cases.script import ScriptedModel
from tests.golden.cases import write_case
from tests.support.cli import json_lines
from tests.support.copilot import ANA, order, policy_with
from tests.support.example_api import ExampleApi
from worker.policy.folder import sample_policy_path

BO = "bo@birch.example"


@pytest.fixture(autouse=True)
def _the_sample_is_in_use(monkeypatch):
    monkeypatch.setenv("SUPPORT_COPILOT_POLICY", str(sample_policy_path()))


@pytest.fixture
def draft():
    """A scheduled refund-v3 with a limit of USD 100.00."""
    folder = Path(shutil.copytree(sample_policy_path(), "draft"))
    text = (folder / "pages/refund-v2.md").read_text("utf-8")
    newer = text.replace("2020-01-01", "2999-01-01").replace("USD: 200.00", "USD: 100.00")
    (folder / "pages/refund-v3.md").write_text(newer, "utf-8")
    return folder


def test_a_preview_shows_flips_money_load_and_stale_cases_with_no_model(desk, cli, draft, monkeypatch):
    copilot = desk(order("ORD-1", "150.00"), order("ORD-2", "50.00"), order("ORD-3", "450.00"))
    for number in (1, 2, 3):
        copilot.send(f"Please refund ORD-{number}.")
    copilot.send("Yes, go ahead.", thread="T-2")
    write_case()
    ledger = copilot.ledger()
    monkeypatch.setattr("worker.agent.models.choice.choose_model", None)

    found = json.loads(cli("policy", "preview", draft, "--json"))
    assert [(f["ticket_id"], f["before"]["outcome"], f["after"]["outcome"]) for f in found["flips"]] == [
        ("T-1", "ask_customer", "await_approval")
    ]
    assert (found["replayed"], found["money"], found["held_before"], found["held_after"]) == (
        4,
        {"USD": "150.00"},
        1,
        2,
    )
    text = cli("policy", "preview", draft)
    assert "1 before, 2 after (+1)" in text
    assert "For sam: check these cases, written for refund-v2, under refund-v3: a-case" in text
    assert copilot.ledger() == ledger


def test_an_unchanged_policy_replays_as_it_was_decided_with_the_models_escalation(desk, cli):
    model = ScriptedModel()
    copilot = desk(order(), order("ORD-13", "20.00"), model=model)
    model.load(["request_approval handover", "close refund P1 approval", *["close refund"] * 2])
    copilot.send("Please refund ORD-12.")
    copilot.send("Please refund ORD-13.")
    copilot.send("Yes, go ahead.", thread="T-2")
    found = json.loads(cli("policy", "preview", sample_policy_path(), "--json"))
    assert (found["against"], found["replayed"], found["flips"], found["reworded"]) == (
        "what was decided",
        3,
        [],
        0,
    )


def test_each_customer_who_was_told_a_clause_is_listed_with_its_words_then(make_copilot, database_url):
    wrong = policy_with(("window_days: 30", "window_days: 90"))
    copilot = make_copilot(order(email=BO), policy=wrong, database_url=database_url)
    copilot.send("How long do I have to return something?")
    copilot.send("Please refund ORD-12.", email=BO)
    copilot.send("Can we switch from monthly to annual billing?", email="cam@cedar.example")
    with copilot.store.read() as connection:
        for name in ("refund-v2#window", "policy:refund-v2#window", "#window"):
            found = list(tellings(connection, name, None))
            assert [(one.customer_email, one.how) for one in found] == [(ANA, "told"), (BO, "applied")]
        assert "90 days" in found[0].words
        assert list(tellings(connection, "refund-v2#win", None)) == []


def test_told_prints_json_lines_and_honours_the_date(desk, cli):
    desk().send("How long do I have to return something?")
    assert [line["ticket_id"] for line in json_lines(cli("policy", "told", "#window", "--json"))] == ["T-1"]
    assert "told it: 0" in cli("policy", "told", "#window", "--since", "2999-01-01")


def test_a_preview_lists_the_tickets_that_a_new_procedure_would_take(desk, cli):
    copilot = desk(order())
    for body in (
        "Please extend our trial by a week.",
        "Please refund ORD-12.",
        "Please change our billing address.",
    ):
        copilot.send(body)

    with ExampleApi() as api:
        found = json.loads(cli("policy", "preview", api.write_policy("draft"), "--json"))

    assert [(each["ticket_id"], each["procedure"]) for each in found["taken"]] == [("T-1", "extend_trial")]
    assert api.calls == []
