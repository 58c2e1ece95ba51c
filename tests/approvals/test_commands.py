import json
import re
import shlex
import shutil

import pytest
from typer.testing import CliRunner

from approvals.access.credentials import token_matches
from approvals.access.sessions import WrongPassword, sign_in
from infra.store import system_clock
from support_copilot.cli import app
from tests.approvals.web import SIGN_IN_ALERT
from tests.support.cli import json_lines
from tests.support.copilot import order
from worker.policy.folder import sample_policy_path


@pytest.fixture
def copilot(make_copilot, monkeypatch, tmp_path, migrated_file):
    """On the real clock, and on the store that the commands open."""
    url, now = f"sqlite:///{shutil.copy(migrated_file, tmp_path)}", system_clock()
    monkeypatch.setenv("SUPPORT_COPILOT_DATABASE_URL", url)
    monkeypatch.setenv("SUPPORT_COPILOT_POLICY", str(sample_policy_path()))
    monkeypatch.setattr("infra.observability.logs.configure_logging", lambda service: None)
    copilot = make_copilot(order("ORD-88", "400.00", placed_at=now), database_url=url, now=now)
    copilot.send("Please refund ORD-88.")
    return copilot


def run(line, status=0, **options):
    result = CliRunner().invoke(app, shlex.split(line), catch_exceptions=False, **options)
    assert result.exit_code == status, result.output
    return result


def test_a_conversation_is_kept_written_in_and_closed(copilot):
    run("reviewers add Kim")
    assert run("approvals assign APR-1 kim").stdout == "APR-1 is with Kim now.\n"
    assert "with Kim" in run("approvals list --assignee kim").stdout
    run("approvals reject APR-1 --reviewer Kim --reason Late --reply 'Would a credit do?' --keep-thread")
    copilot.now = system_clock()
    copilot.drain()
    assert copilot.send("That would do.", thread="T-1").outcome == "no_reply"
    run("threads note T-2 'Finance agrees.' --reviewer Kim")
    run("threads write T-2 'The credit is on your account.' --reviewer Kim")
    shown = run("threads show T-1").stdout
    assert all(part in shown for part in ("with Kim", "Finance agrees.", "The credit is on your account."))
    assert "T-1" in run("threads list --owner Kim").stdout
    run("threads hand-back T-1 --reviewer Kim")
    assert run("threads list --json").stdout == ""
    assert "gets no message" in run("approvals close APR-2 --reviewer Kim").stdout


def test_a_refund_runs_from_the_list_to_its_payment(copilot):
    [record] = json_lines(run("approvals list --json").stdout)
    assert (record["id"], record["ticket_id"], record["kind"]) == ("APR-1", "T-1", "refund")
    assert "USD 400.00" in run("approvals list").stdout
    assert "USD 150.00" in run("approvals approve APR-1 --reviewer sam --amount 150 --preview").stdout
    assert copilot.records("pending")

    run("approvals approve APR-1 --reviewer 'Sam Lee' --amount 150")
    assert "already approved by Sam Lee" in run("approvals reject APR-1 --reviewer kim --reason no", 1).stderr
    assert run("approvals list --json").stdout == ""
    assert "granting USD 150.00" in run("approvals show APR-1").stdout
    assert "only a requested refund" in run("refunds paid RF-1", 1).stderr
    copilot.now = system_clock()
    copilot.drain()
    copilot.send("Yes, go ahead.", thread="T-1")
    assert json.loads(run("refunds unpaid --json").stdout)["amount"] == "150.00"
    assert "RF-1" in run("refunds unpaid").stdout
    assert "no other refund" in run("refunds not-ours RF-1 --reviewer sam", 1).stderr
    assert "now marked paid" in run("refunds paid RF-1 --reference re_1").stdout
    assert "already reported" in run("refunds paid RF-1").stdout
    assert re.findall(r'"command","(\w+)"', run("approvals audit").stdout) == ["approved", "paid"]


def test_a_refusal_exits_1_and_bad_input_2(copilot):
    copilot.send(SIGN_IN_ALERT, email="bo@birch.example")
    lines = {
        "approve APR-1 --reviewer sam --amount 400.01": (1, "only USD 400.00"),
        "approve APR-2 --reviewer sam": (1, "your own reply"),
        "approve APR-9 --reviewer sam": (1, "no record APR-9"),
        "approve APR-1 --reviewer sam --amount 1,200": (2, "can mean"),
        "approve APR-1 --reviewer sam --amount ''": (2, "not an amount"),
        "approve APR-1 --reviewer ''": (2, "name is empty"),
        "reject APR-1 --reviewer sam --reason ''": (2, "needs a reason"),
    }
    for line, (status, cause) in lines.items():
        result = run(f"approvals {line}", status)
        assert (result.stdout, cause in result.stderr) == ("", True), line
    assert len(copilot.records("pending")) == 2


def test_a_changed_record_says_what_changed_and_how_to_go_on(copilot):
    copilot.send("Actually we'll keep it. \x1b[2J", thread="T-1")
    refusal = run("approvals approve APR-1 --reviewer sam", 1).stderr
    assert "The customer wrote again (T-2)." in refusal
    shown = run(re.search("`support-copilot (.*?)`", refusal)[1]).stdout
    assert "Actually we'll keep it." in shown
    assert "\x1b" not in shown
    run(f"approvals reject APR-1 --reviewer sam --reason Withdrawn {re.search('--seen .*', shown)[0]}")
    assert copilot.records()[0].status == "rejected"


def test_reviewers_and_the_token_can_be_managed(copilot, monkeypatch):
    store, first = copilot.store, run("reviewers add Sam").stdout.strip()
    assert sign_in(store, "sam", first, "here")
    assert run("reviewers add SAM", 1).stdout == ""
    run("reviewers password sam --password-stdin", 2, input="short\n")
    run("reviewers password sam --password-stdin", input="a longer password\n")
    assert sign_in(store, "sam", "a longer password", "here")
    with pytest.raises(WrongPassword):
        sign_in(store, "sam", first, "here")
    assert "Sam" in run("reviewers list").stdout
    run("reviewers add Kim --role admin --team billing")
    run("reviewers teams kim vip tech")
    assert "tech, vip" in run("reviewers list").stdout
    run("reviewers remove sam")
    run("reviewers remove sam", 1)

    tokens = [run("token replace").stdout.strip() for _ in range(2)]
    assert [token_matches(store, None, token) for token in tokens] == [False, True]
    monkeypatch.setenv("SUPPORT_COPILOT_API_TOKEN", "set by the operator")
    assert "SUPPORT_COPILOT_API_TOKEN is set" in run("token replace", 1).stderr
