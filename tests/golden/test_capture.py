from datetime import timedelta
from pathlib import Path

import pytest
from sqlalchemy import update

from golden.capture.erasure import erase_cases
from golden.capture.personal import Masker
from golden.cases.case import Case
from golden.cases.files import read_data, write_data
from golden.cases.script import ScriptedModel
from golden.cases.suite import load_cases
from golden.running.run import load_run
from infra.store import tables
from infra.store.reports import load_report
from tests.approvals.web import signed_in
from tests.golden.cases import fields
from tests.support.copilot import ANA, order, policy_with
from tests.support.example_api import ExampleApi
from tests.support.procedures import Desk

TEAM = Path("golden-team")
REPORT = ("--reviewer", "Sam", "--known", "cannot tell", "--broken", "It was wrong.")


@pytest.fixture
def capture(cli):
    def run(ticket_id, *correction):
        report_id = cli("golden", "report", ticket_id, *REPORT, *correction).split()[1].rstrip(".")
        cli("golden", "capture", report_id)
        return load_cases([TEAM / "cases" / f"{report_id.lower()}.yaml"])[0]

    return run


def replayed(play, case):
    [trial] = play(case).trials[case.id]
    assert trial.execution == "completed", trial.error
    return trial.steps[-1].decided


def test_a_later_message_is_rebuilt_with_its_thread_and_ledger_as_they_were(desk, capture, play):
    copilot = desk(order("ORD-1", "90.00"), order("ORD-12", "150.00"))
    copilot.send("Please refund ORD-1.", thread="other")
    copilot.send("Please refund ORD-12.", thread="A")
    confirmed = copilot.send("Yes, go ahead.", thread="A")
    copilot.add_orders([order("ORD-12", "1.00")])

    case = capture(confirmed.ticket_id, "--outcome", "hand_over")
    again = replayed(play, case)
    assert (again.decision.reply, again.refund) == (confirmed.reply, confirmed.refund)
    assert confirmed.refund.state == "requested"
    assert play(case).record.metrics.captured_cases_failed == 1


def test_the_senders_name_is_in_no_part_of_a_case(desk, capture):
    copilot = desk(order("ORD-12", "150.00"))
    sender = f"Marisol Quintero <{ANA}>"
    copilot.send("Please refund ORD-12.", thread="A", email=sender)
    asked = copilot.send("Can Quintero go on the credit note?", thread="A", email=sender)

    written = capture(asked.ticket_id, "--should-say", "Certainly").model_dump_json()
    assert "Marisol" in asked.reply
    assert "Marisol" not in written
    assert "Quintero" not in written


def test_a_follow_up_is_rebuilt_with_its_pending_record(desk, capture, play):
    copilot = desk(order("ORD-88", "450.00"))
    copilot.send("Please refund ORD-88.", thread="A")
    follow_up = copilot.send("Any update?", thread="A")
    assert (
        replayed(play, capture(follow_up.ticket_id, "--outcome", "answer")).decision.reply == follow_up.reply
    )


def test_a_reply_after_a_verdict_is_rebuilt_with_that_verdict(desk, capture, play):
    copilot = desk(order("ORD-88", "450.00"))
    copilot.send("Please refund ORD-88.")
    copilot.now += timedelta(days=2)
    granted = copilot.settle("APR-1", amount="300.00")
    assert replayed(play, capture("T-1", "--never-say", "300.00")).decision.reply == granted.reply


def test_an_llms_calls_become_the_script(desk, capture, play):
    model = ScriptedModel()
    model.load(["lookup_order ORD-12", "request_approval handover", "close refund P1 approval"])
    decided = desk(order(), model=model).send("Please refund ORD-12.")
    again = replayed(play, capture("T-1", "--outcome", "ask_customer"))
    assert again.reasons == decided.reasons == ["model_requested"]


def test_what_cannot_be_rebuilt_or_checked_is_kept_for_reading(desk, capture, cli):
    copilot = desk(order())
    copilot.send("Please refund ORD-12.")
    assert "nothing says what should have happened" in capture("T-1").reading_only
    cli("golden", "capture", "RPT-1", "--outcome", "hand_over")
    assert load_cases([TEAM / "cases"])[0].gates
    assert "already has the case" in cli("golden", "capture", "RPT-1", "--outcome", "answer", status=1)

    with copilot.store.write() as connection:
        connection.execute(update(tables.decisions).values(situation=None))
    case = capture("T-1", "--outcome", "no_reply")
    assert (case.reading_only, case.gates) == ("the facts of that moment were not kept.", False)


def test_a_report_must_show_a_mistake_on_a_real_decision(desk, cli):
    desk(order()).send("Please refund ORD-12.")
    assert "no such decision" in cli("golden", "report", "T-9", *REPORT, status=1)
    assert "already does all" in cli("golden", "report", "T-1", *REPORT, "--never-say", "not in it", status=2)
    assert "what was known then" in cli("golden", "report", "T-1", *REPORT, "--known", " ", status=2)
    assert cli("golden", "report", "T-1", *REPORT) == cli("golden", "report", "T-1", *REPORT)


def test_edits_and_rejections_are_offered_until_they_are_captured(desk, cli):
    copilot = desk(*(order(f"ORD-{number}", "450.00") for number in (1, 2, 3)))
    for number in (1, 2, 3):
        copilot.send(f"Please refund ORD-{number}.")
    copilot.settle("APR-1")
    copilot.settle("APR-2", approve=False)
    copilot.settle("APR-3", amount="100.00")
    assert [f"APR-{number}" in cli("golden", "capture") for number in (1, 2, 3)] == [False, True, True]
    cli("golden", "capture", "APR-2", "--outcome", "answer")
    assert "APR-2" not in cli("golden", "capture")
    assert "neither a report" in cli("golden", "capture", "APR-1", status=1)


def test_the_inbox_files_a_report_and_keeps_what_was_typed_on_a_mistake(make_copilot, database_url):
    copilot = make_copilot(order(), database_url=database_url)
    copilot.send("Please refund ORD-12. <img src=x>", ticket_id="A/1 &")
    client, url = signed_in(copilot), "/reports/new?ticket=A%2F1%20%26&revision=1"
    page = client.get(url).text
    assert "&lt;img src=x&gt;" in page
    assert "step refund_rule_calc" in page

    form = {"csrf_token": client.csrf, "known_then": "The order was used.", "never_say": "USD 150.00\r\n"}
    refused = client.post(url, data=form)
    assert refused.status_code == 422
    assert "The order was used." in refused.text
    form["broken_condition"] = "cannot tell"
    assert client.post(url, data=form | {"csrf_token": ""}).status_code == 403
    assert client.post(url, data=form, follow_redirects=False).status_code == 303
    with copilot.store.read() as connection:
        report = load_report(connection, "RPT-1")
    assert (report.reporter, report.ticket_id, report.never_say) == ("sam", "A/1 &", ["USD 150.00"])
    assert client.get("/reports/new?ticket=nope&revision=99999999999999999999").status_code == 404


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("Write to Jo.Bloggs@corp.example please", "Bloggs"),
        ("My name is Priya Raman, and I need help.", "Raman"),
        ("It broke.\n\nBest regards,\nJosé Álvarez", "Álvarez"),
        ("Okafor here, from Lotus.", "Okafor"),
        ("Call +44 20 7946 0958 or (415) 555-0134.", "0958|0134"),
        ("Ship to 221B Baker Street, London NW1 6XE instead.", "Baker|6XE"),
        ("My card is 4111 1111 1111 1111, password: hunter22", "4111|hunter22"),
        ("Pay DE89 3704 0044 0532 0130 00, from 203.0.113.9.", "3704|113"),
        ("See https://corp.example/u/1234 for 1Z999AA1.", "corp|1Z999AA1"),
        ("我叫王小明，电话13812345678，地址上海市浦东新区世纪大道100号。", "王小明|13812345678|世纪大道"),
    ],
)
def test_personal_data_is_replaced(text, secret):
    masked = Masker(["n.okafor@lotus.example"], ["1Z999AA1"], [], [text]).text(text)
    assert not any(part in masked for part in secret.split("|"))


@pytest.mark.parametrize(
    "text",
    [
        "Hi team, refund $1,200.50 or 1.200,50 € on 4155550134, placed 2026-07-08. Thanks",
        "This is unacceptable. Return the Lotus Hub.",
        "Yes, go ahead.",
        "请退还ORD-57的三百元，谢谢",
    ],
)
def test_the_facts_survive_masking(text):
    assert (
        Masker(["billing@lotus.example"], [], ["4155550134", "ORD-57", "Lotus Hub"], [text]).text(text)
        == text
    )


def test_erasure_removes_one_customers_cases_from_files_and_runs(desk, capture, cli):
    copilot = desk(order(), order("ORD-13", email="bo@birch.example"))
    copilot.send("Please refund ORD-12, the purple one.")
    copilot.send("Please refund ORD-13.", email="bo@birch.example")
    capture("T-1", "--outcome", "hand_over")
    capture("T-2", "--outcome", "hand_over")
    variant = read_data(TEAM / "cases" / "rpt-1.yaml") | {"id": "variant"}
    write_data(TEAM / "cases" / "list.yaml", [variant, fields(id="written")])
    cli("golden", "run", TEAM, "--out", "elsewhere", status=1)
    cli("golden", "compare", "elsewhere", "elsewhere")

    assert [path.name for path in erase_cases(TEAM, ANA.upper())] == ["list.yaml", "rpt-1.yaml", "elsewhere"]
    files = [file for folder in (TEAM, Path("elsewhere")) for file in folder.rglob("*") if file.is_file()]
    assert not any("purple" in file.read_text() for file in files)
    record = load_run(Path("elsewhere")).record
    assert (
        [case.id for case in record.cases]
        == [case.id for case in load_cases([TEAM / "cases"])]
        == ["written", "rpt-2"]
    )
    assert record.metrics.captured_cases_failed == 3
    assert erase_cases(TEAM, ANA) == []


def test_a_procedures_mistake_is_captured_with_the_lookups_answer(desk, capture, play, monkeypatch):
    with ExampleApi() as api:
        api.ana["api_key"] = "hunter2"
        Desk(desk, api).ask(14)
        monkeypatch.setenv("SUPPORT_COPILOT_POLICY", str(api.write_policy("policy")))
        policy, stricter = (policy_with(pages=api.files(*edits)) for edits in ([], [("14", "10")]))

    case = capture("T-1", "--outcome", "hand_over")

    assert case.steps[0].lookups["extend_trial"].answer == {"trial_end": "2026-07-10"}
    assert "hunter2" not in case.model_dump_json()
    assert play(case, policy=policy).record.metrics.captured_cases_failed == 1
    assert play(case, policy=stricter).record.metrics.captured_cases_failed == 0

    for days, failed in ((14, 0), (7, 1)):
        written = case.model_dump(exclude_defaults=True)
        written["steps"][0]["expect"] = {"action": {"procedure": "extend_trial", "arguments": {"days": days}}}
        assert play(Case(**written), policy=policy).record.metrics.captured_cases_failed == failed
