"""A backtest knows only what was known then, changes nothing, and says how it judged."""

import html
import json
import re
import shlex
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest
from sqlalchemy import insert

from infra.settings import Settings
from infra.store import Store
from infra.store.article_tables import lessons, saved_answers
from tests.support.example_api import SECRET, ExampleApi
from tests.support.fake_llm import FakeLlm, Reply, close, scripted, well_behaved
from tests.support.procedures import MORE_TIME, propose

EXPORT = "How do I export timesheets as CSV?"
SLACK = "How do I connect Slack?"
PAUSE = "How do I pause my workspace for the winter?"
HOLD = "Choose Winter Hold under Settings to pause your workspace."
LINKED = {
    "same": {"body": EXPORT, "reply": "See https://help.tallyho.example/export/?utm=mail."},
    "other": {"body": SLACK, "reply": "Like so: https://help.tallyho.example/holidays"},
    "unlinked": {"body": SLACK, "reply": "Select Add to Slack."},
}
ORDERS = """order_id,customer_email,status,currency,total,placed_at
INV-1,ana@acme.example,paid,USD,150.00,2026-03-01
INV-2,ana@acme.example,paid,USD,480.00,2026-03-02
"""


def on(day):
    return {"created_at": f"2026-{day}T10:00:00Z"}


def add_to_store(table, **values):
    with closing(Store.open(Settings.load().store_url)) as store, store.write() as connection:
        connection.execute(insert(table).values(language="en", reviewer="Sam", **values))


def everything_stored():
    with closing(sqlite3.connect(Settings.load().store_url.removeprefix("sqlite:///"))) as database:
        return list(database.iterdump())


@pytest.fixture
def llm(monkeypatch):
    def behaviour(request):
        if "team_reply" not in request.prompt:
            return well_behaved(request)
        verdict = "cannot_tell" if "holidays" in request.prompt else "disagrees"
        return Reply([("answer", {"reason": "It <b>lacks</b> a step.", "verdict": verdict})])

    with FakeLlm(behaviour) as server:
        for name, value in server.environment().items():
            monkeypatch.setenv(name, value)
        yield server


def test_no_ticket_is_answered_from_its_own_or_a_later_reply(cli, backtest):
    cli("articles", "import", "help")
    told = datetime(2026, 3, 10, 10, tzinfo=UTC)
    learned = {"question": PAUSE, "text": HOLD, "checked_by": "Sam", "known_at": told}
    add_to_store(saved_answers, **learned, created_at=datetime.now(UTC))
    asked = {"body": PAUSE, "reply": HOLD}
    days = {"before": on("03-09"), "own": on("03-10"), "after": on("03-11"), "undated": {"created_at": ""}}

    rows = backtest({name: asked | day for name, day in days.items()})

    assert [name for name, row in rows.items() if "Winter Hold" in row["reply"]] == ["after"]


def test_what_a_reviewer_taught_later_is_not_known(cli, backtest):
    cli("articles", "import", "help")
    asked = {"T": {"body": "How do I make the quarter-hour thing happen?"}}
    untaught = backtest(asked)
    taught = {"question": asked["T"]["body"], "sent_page": "rounding", "is_example": True, "confidence": 0.5}
    when = datetime(2026, 3, 5, tzinfo=UTC)
    add_to_store(lessons, **taught, ticket_id="T", thread_id="T", was_right=True, created_at=when)

    assert backtest(asked) == untaught
    assert untaught["T"]["pages"] == []
    assert backtest({"T": asked["T"] | on("03-06")})["T"]["pages"] == ["rounding"]


def test_importing_a_tickets_own_and_later_replies_does_not_change_its_row(cli, backtest):
    cli("articles", "import", "help", "--base-url", "https://help.tallyho.example")
    asked = {
        "body": "How do I make the quarter-hour thing happen?",
        "reply": "See https://help.tallyho.example/rounding",
    }
    past = {f"T{n}": asked | on(f"03-0{n}") | {"customer_email": f"a@c{n}.example"} for n in (1, 2, 3, 4)}
    untaught = backtest(past)["T1"]

    cli("history", "import", "past.jsonl")

    assert backtest(past)["T1"] == untaught
    assert (untaught["pages"], untaught["team_pages"]) == ([], ["rounding"])


def test_the_imported_history_meets_the_orders_of_its_day_and_the_store_stays_as_it_is(cli, backtest):
    Path("orders.csv").write_text(ORDERS)
    refund = {"body": "Please refund INV-1."}
    past = {"early": refund | on("02-20"), "in time": refund, "again": refund}
    from_files = backtest(past | {"large": {"body": "Please refund INV-2."}}, "--orders", "orders.csv")
    assert not Path(".support-copilot").exists()
    cli("orders", "import", "orders.csv")
    cli("history", "import", "past.jsonl")
    before = everything_stored()

    cli("backtest", "--out", "imported")

    assert everything_stored() == before
    assert json.loads(Path("imported/report.json").read_text())["rows"] == list(from_files.values())
    results = {name: row["result"] for name, row in from_files.items()}
    assert results == {"early": "asked", "in time": "offered", "again": "offered", "large": "held"}
    assert "150" not in from_files["early"]["reply"]


def test_links_judge_and_disagreements_come_first_with_a_command_that_makes_a_failing_case(cli, backtest):
    signed = {"other": LINKED["other"] | {"body": f"{SLACK}\n\nThanks,\nMirela Novak"}}
    rows = backtest(LINKED | signed, "--articles", "help")

    verdicts = {name: row["judgement"] and row["judgement"]["agrees"] for name, row in rows.items()}
    assert verdicts == {"same": True, "other": False, "unlinked": None}
    page = Path("out/report.html").read_text()
    assert "1 agrees with the team" in page
    assert "judged by the article linked" in page
    disagreeing, agreeing, _ = re.findall("<code>support-copilot (.*?)</code>", html.unescape(page))
    assert "It fails, as it should" in cli(*shlex.split(disagreeing))
    assert "It passes." in cli(*shlex.split(agreeing))
    case = Path(f"golden-team/cases/{rows['other']['id'].lower()}.yaml").read_text()
    assert SLACK in case
    assert not re.search("Mirela|Novak|acme", case)
    assert len(list(Path("golden-team/incidents").iterdir())) == 1


def test_the_page_stands_alone_and_shows_customers_text_masked_and_as_text(backtest):
    body = "<script>alert(1)</script> Mail bo@corp.example or call +1 415 555 0134. Card 4242 4242 4242 4242"
    backtest({"ana@acme.example-1": {"subject": "<img src=x>", "body": body, "reply": f"</div>{body}"}})

    page = Path("out/report.html").read_text()
    assert "&lt;script&gt;alert(1)" in page
    assert not re.search('<script|<img|<link|href="[^#]|url\\(', page)
    assert not re.search("corp.example|acme|555 0134|4242 4242", page + Path("out/report.json").read_text())


def test_the_report_names_nobody(backtest):
    body = "Hello,\nhow do I export? I asked Mr Okonjo, and Sarah Quill too.\n\nThanks,\nTobi"
    past = {"customer_email": "Wrenn Łoś <zmarlowe@acme.example>", "subject": "From ŁOŚ (zmarlowe)"}
    backtest({"T1": past | {"body": body, "reply": "Hi Wrenn,\nchoose Export.\n\nBest,\nPriyanka"}})

    written = Path("out/report.html").read_text() + Path("out/report.json").read_text()
    assert "choose Export" in written
    assert not re.findall("(?i)okonjo|sarah|quill|tobi|wrenn|łoś|zmarlowe|priyanka", written)


def test_handed_over_tickets_are_grouped_into_what_is_missing(backtest):
    asked = [PAUSE, "Can we pause the workspace over winter?", "How can I pause our workspace this winter?"]
    past = {f"P{n}": {"body": body, "reply": HOLD} for n, body in enumerate(asked)}
    past |= {"visa": {"body": "How do I get a letter for my visa?"}, "hack": {"body": "We were hacked!"}}

    rows = backtest(past, "--articles", "help")

    groups = [
        {name for name in rows if rows[name]["id"] in each["rows"]} for each in backtest.report["missing"]
    ]
    assert groups == [{"P0", "P1", "P2"}, {"visa"}]


def test_an_llm_judges_after_an_estimate_and_two_runs_compare(cli, backtest, llm, monkeypatch):
    rows = backtest(LINKED, "--articles", "help", out="llm")

    assert re.search(r"3 tickets with compatible:fake will take about [\d,]+ tokens", backtest.printed)
    judges = {name: row["judgement"]["by"] for name, row in rows.items()}
    assert judges == {"same": "llm", "other": "link", "unlinked": "llm"}
    assert backtest.report["summary"]["tokens"] == {
        "median_per_ticket": 360,
        "deciding": 1080,
        "judging": 360,
    }
    assert "judged by an LLM. It &lt;b&gt;lacks" in Path("llm/report.html").read_text()

    monkeypatch.setenv("SUPPORT_COPILOT_MODEL", "builtin")
    backtest(LINKED, "--articles", "help", out="builtin")
    compared = cli("backtest-compare", "builtin", "llm")
    assert re.search("same .* Resolved, agrees +Resolved, disagrees", compared)
    assert "not judged alike" in compared


def test_no_token_is_spent_without_a_yes_or_past_the_budget(backtest, llm, monkeypatch):
    monkeypatch.setattr("support_copilot.cli.backtest._at_a_terminal", lambda: True)
    assert backtest(LINKED, input="n\n", status=1) == {}
    assert llm.requests == []

    monkeypatch.setenv("SUPPORT_COPILOT_MODEL_DAILY_TOKENS", "100")
    assert len(backtest(LINKED, "--yes")) == 1
    assert "after 1 of 3 tickets" in Path("out/report.html").read_text()


def test_a_procedure_is_offered_and_never_run(backtest, llm, monkeypatch):
    monkeypatch.setenv("SUPPORT_COPILOT_PROCEDURES_SECRET", SECRET)
    proposes = scripted(Reply([("lookup_policy", {"question": "trial"}), propose(days=7)]), Reply([close()]))
    llm.behaviour = lambda request: (proposes if "lookup_policy" in request.tools else well_behaved)(request)
    past = {"asks": {"body": MORE_TIME}, "agrees": {"body": "Yes", "thread_id": "asks"} | on("03-05")}

    with ExampleApi() as api:
        rows = backtest(past, "--policy", api.write_policy("policy"))

    assert rows["asks"]["result"] == "offered"
    assert {method for method, _, _ in api.calls} == {"GET"}


def test_bad_input_is_named(cli, backtest):
    assert "history import" in cli("backtest", "--out", "out", status=2)
    assert "nowhere.csv" in cli("backtest", "nowhere.csv", "--out", "out", status=2)
    assert "report.json" in cli("backtest-compare", "a", "b", status=2)

    rows = backtest({"good": {"body": SLACK}, "bad": {"body": SLACK, "created_at": "soon"}}, status=2)

    assert list(rows) == ["good"]
    assert "past.jsonl:2" in backtest.printed
