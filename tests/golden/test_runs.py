import json
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

from golden.running.compare import compare
from golden.running.output import save_run
from golden.running.player import Player
from golden.running.run import Run, load_run
from infra.errors import Refused
from tests.golden.cases import QUESTION, WRONG, case, core, write_case
from tests.support.fake_llm import FakeLlm, Reply
from tests.support.stores import command
from worker.policy.folder import sample_policy_path


def test_a_blocked_run_exits_1_and_writes_every_file(cli):
    write_case()
    write_case(WRONG | {"say": "<script>alert(1)</script>\x1b How do I change plan?"}, id="bad", risk="P0")
    output = cli("golden", "run", "golden-team", "--out", "out", status=1)

    assert "FAIL  P0  bad  [wrong_reply]" in output
    metrics = json.loads(Path("out/metrics.json").read_text())
    assert (metrics["total_cases"], metrics["passed_cases"], metrics["confirmed_p0_events"]) == (2, 1, 1)
    lines = [json.loads(line) for line in Path("out/transcripts.jsonl").read_text().splitlines()]
    assert [(line["case_id"], line["failure_class"]) for line in lines] == [
        ("a-case", None),
        ("bad", "wrong_reply"),
    ]
    failures = ElementTree.parse("out/junit.xml").findall(".//failure/..")
    assert [element.get("name") for element in failures] == ["bad", "confirmed_p0_events", "pass_rate"]
    report = Path("out/report.html").read_text()
    assert "<script" not in report
    assert (
        report.index("confirmed_p0_events") < report.index('id="case-bad"') < report.index('id="case-a-case"')
    )


def test_an_edited_run_is_refused(cli, play):
    save_run(play(case(WRONG)), Path("out"))
    record = Path("out/run.json")
    record.write_text(record.read_text().replace('"passed_cases": 0', '"passed_cases": 1'))
    assert "does not match its result hash" in cli("golden", "gate", "out", status=2)
    assert "holds no run" in cli("golden", "gate", "elsewhere", status=2)


def test_a_rescore_plays_nothing_and_says_so(cli, play, monkeypatch):
    run = play(core()["large-refund-from-request-to-payment"])
    save_run(run, Path("old"))
    monkeypatch.setattr(Player, "play", None)
    assert "nothing ran again" in cli("golden", "rescore", "old", "--out", "new")
    again = load_run(Path("new"))
    assert (again.record.operation, again.record.rescored_from) == ("rescore", run.record.result_hash)
    assert (again.record.results, again.trials) == (run.record.results, run.trials)


def test_a_run_whose_search_returned_clauses_still_passes_when_rescored(cli, play):
    run = play(case(QUESTION | {"expect": {"cites": "#plan-changes"}}))
    [found] = run.trials["a-case"][0].steps[0].entries("tool_result")[-1:]
    found["data"]["clauses"] = found["data"].pop("passages")
    save_run(Run.sealed(run.record, run.trials), Path("old"))
    assert "1 of 1 case passed" in cli("golden", "rescore", "old", "--out", "new")


def test_a_live_run_uses_the_configured_model_and_reports_pass_k(cli, monkeypatch):
    write_case(QUESTION | {"expect": {"outcome": "answer"}})
    write_case(QUESTION | {"model": ["refused"]}, id="faulty", faulty_model=True)
    with FakeLlm() as llm:
        for name, value in llm.environment().items():
            monkeypatch.setenv(name, value)
        behave = llm.behaviour
        llm.behaviour = lambda request: Reply(finish="refused") if len(llm.requests) == 1 else behave(request)
        output = cli("golden", "run", "golden-team", "--live", "--repeat", 2, status=1)
    assert "pass^1: 50.0%" in output
    assert "pass^2: 0.0%" in output
    record = load_run(Path("golden-out")).record
    assert (record.configuration.model, list(record.left_out)) == ("compatible:fake", ["faulty"])
    assert record.configuration.prompt != "none"
    assert "--repeat needs --live" in cli("golden", "run", "--repeat", 2, status=2)


def test_a_comparison_names_the_regression_and_what_differs(cli):
    write_case(QUESTION | {"expect": {"says": "Kind regards"}})
    shutil.copytree(sample_policy_path(), "draft")
    Path("draft/templates").mkdir()
    Path("draft/templates/en.yaml").write_text("sign_off: Bye")
    cli("golden", "run", "golden-team", "--out", "a")
    cli("golden", "run", "golden-team", "--out", "b", "--policy", "draft", status=1)
    found = json.loads(cli("golden", "compare", "a", "b", "--json", status=1))
    assert (found["regressed"], found["fixed"], list(found["differences"])) == (
        ["a-case"],
        [],
        ["policy_digest"],
    )
    assert "Regressed" in Path("b/comparison.html").read_text()


def test_a_comparison_shows_a_change_anywhere_in_the_worker(play, monkeypatch, tmp_path):
    monkeypatch.setattr("golden.running.runner.files", lambda _package: tmp_path)
    before = play(case())
    for package, differences in (("triage", ["rules"]), ("text", ["screen", "rules"])):
        Path(package).mkdir()
        Path(package, "new.py").write_text("LIMIT = 1")
        assert list(compare(before, play(case())).differences) == differences


def test_runs_of_other_cases_or_scorers_are_not_compared(play):
    run = play(case())
    with pytest.raises(Refused, match=r"a-case.*golden run"):
        compare(run, play(case(WRONG)))
    newer = run.record.configuration.model_copy(
        update={"scorers": run.record.configuration.scorers | {"state": "9"}}
    )
    with pytest.raises(Refused, match=r"\(state\).*golden rescore"):
        compare(run, Run(run.record.model_copy(update={"configuration": newer}), run.trials))


def test_measure_scores_a_labelled_file_through_the_worker(reader):
    rows = [
        {"ticket_id": "A", "body": "Someone signed in to our account, and it was not us.", "security": True},
        {"ticket_id": "B", "body": "Please refund my order.", "intent": "shipping"},
    ]
    Path("labelled.jsonl").write_text("\n".join(map(json.dumps, rows)))
    found = json.loads(command("golden", "measure", "labelled.jsonl", "--json").stdout)
    rates = {rate["name"]: (rate["count"], rate["total"]) for rate in found["rates"]}
    assert (rates["intent_right"], rates["security_marked"]) == ((0, 1), (1, 1))


def test_a_judges_objection_goes_to_a_person_who_settles_it(cli, play, monkeypatch):
    save_run(play(case(risk="P1")), Path("golden-out"))
    rescore = ("golden", "rescore", "--out", "golden-out", "--judge", "compatible:judge")
    with FakeLlm(
        lambda _: Reply([("answer", {"reason": "It invents a fee.", "verdict": "unfaithful"})])
    ) as llm:
        for name, value in llm.environment().items():
            monkeypatch.setenv(name, value)
        assert "[needs_human_review]" in cli(*rescore, status=1)
        assert "It invents a fee." in cli("golden", "sign", "--reviewer", "A Reader", input="y\n")
        assert "1 of 1 case passed" in cli(*rescore)
    assert {request.body["model"] for request in llm.requests} == {"judge"}
