import json
import shutil
from datetime import timedelta
from pathlib import Path

import pytest

from golden.capture.incident import load_incidents
from golden.cases.files import read_data, write_data
from infra.store import system_clock
from tests.golden.cases import WRONG, write_case
from tests.support.copilot import order, policy_with
from worker.policy.folder import sample_policy_path

TEAM = Path("golden-team")
REPORT = ("--reviewer", "Sam", "--known", "cannot tell", "--broken", "Rude.")
CLOSE = ("golden", "incident", "INC-1", "--close")


def edit(path, **changes):
    write_data(path, read_data(path) | changes)


@pytest.fixture
def fixed(desk, cli):
    """A rude sign-off that is reported, captured, fixed and released."""
    policy = policy_with(("Kind regards", "Go away"))
    rude = desk(order(), policy=policy)
    rude.send("Please refund ORD-12.", ticket_id="BAD")
    cli("golden", "report", "BAD", *REPORT, "--never-say", "Go away")
    cli("golden", "capture", "RPT-1")
    shutil.copytree(sample_policy_path(), "rude")
    Path("rude/templates").mkdir()
    for name in ("templates/en.yaml", "templates/zh.yaml"):
        Path("rude", name).write_text(policy.texts[name], "utf-8")
    cli("golden", "run", TEAM, "--policy", "rude", "--out", "before", status=1)
    cli("golden", "run", TEAM, "--out", "after")
    notes = ("--cause", "A template.", "--change", "Reworded it.", "--before", "before", "--after", "after")
    assert "is not released" in cli(*CLOSE, *notes, status=1)
    cli("golden", "sign", "after", "--reviewer", "A Reader", input="y\n")
    cli("golden", "rescore", "after", "--out", "after")
    terms = ("--approver", "Kim", "--scope", "Some", "--conditions", "None", "--rollback", "Revert")
    cli("golden", "release", "after", "--decision", "limited", *terms)
    return rude


def test_an_incident_closes_only_on_its_variants_and_clean_live_evidence(fixed, desk, cli):
    window = {"intent": "refund", "reason": "refund_quoted", "tickets": 2}
    edit(TEAM / "incidents" / "INC-1.yaml", window=window)
    live = desk(order("ORD-1", "10.00"), order("ORD-2", "10.00"), order("ORD-3", "10.00"))
    fixed.now = live.now
    fixed.send("Please refund ORD-3.", ticket_id="OLD-POLICY")
    live.send("Where is my order ORD-1?")
    live.send("Please refund ORD-1.")
    assert "1 of the 2 needed" in cli(*CLOSE, status=1)
    live.send("Please refund ORD-2.")
    assert cli(*CLOSE, status=1).splitlines()[1:] == [
        f"- The observation window runs until {system_clock() + timedelta(days=7):%Y-%m-%d}."
    ]

    edit(TEAM / "incidents" / "INC-1.yaml", window=window | {"days": 0})
    variant = write_case(WRONG, id="variant", variant_of="rpt-1")
    assert "lacks the current version of variant" in cli(*CLOSE, status=1)
    variant.unlink()
    open_record = (TEAM / "incidents" / "INC-1.yaml").read_text()
    assert "is closed" in cli(*CLOSE)
    assert load_incidents(TEAM)[0].live_tickets_at_closure == 2
    assert "is closed" in cli("golden", "incident", "INC-1", "--cause", "Another.", status=1)

    (TEAM / "incidents" / "INC-1.yaml").write_text(open_record)
    cli("golden", "report", "T-3", *REPORT)
    assert "reported again: RPT-2" in cli(*CLOSE, status=1)
    assert "rpt-1 fails" in cli(*CLOSE, "--after", "before", status=1)
    assert "Sam" in cli("golden", "incident")


def test_training_gets_only_a_confirmed_masked_case_that_tests_nothing(fixed, cli):
    export = ("golden", "export", "training")
    assert "it gates releases; its rights do not include training" in cli(*export, "rpt-1", status=1)
    step = {"say": "Money back on ORD-12, please.", "expect": {"intent": "refund"}}
    usable = {"id": "usable", "variant_of": "rpt-1", "gating": False, "masked": True, "rights": ["training"]}
    for changes, objection in (
        ({"role": "holdout"}, "it is held out"),
        ({"masked": False}, "not marked as masked"),
        ({"variant_of": None}, "no incident has confirmed its cause"),
        ({"steps": [step | {"say": "please refund ORD-12."}]}, "tests the same message"),
    ):
        write_case(step, **usable | changes)
        assert objection in cli(*export, "usable", status=1)
    write_case(step, **usable)
    assert json.loads(cli(*export, "usable")) == {
        "case_id": "usable",
        "subject": "",
        "body": step["say"],
        "intent": "refund",
    }
