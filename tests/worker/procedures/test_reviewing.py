"""What a reviewer does with a procedure, on the page, through the API and by command."""

import pytest
from sqlalchemy import select

from approvals.access.accounts import add_reviewer
from infra.store.review_tables import audit_log
from tests.approvals.web import PASSWORD, TOKEN, signed_in, tree, visitor, words
from tests.support.example_api import SECRET
from tests.support.procedures import MORE_TIME

BOTH = ("needs: [customer]\n", "")
BY_HAND = (
    ("run: http://127.0.0.1:8100/extend-trial\n", ""),
    ("now ends on {result.trial_end}", "is {days} days longer"),
)


def post(desk, do, record="APR-1", status=200, reviewer="sam", **body):
    with visitor(desk.copilot) as client:
        path, headers = f"/v1/approvals/{record}/procedure/{do}", {"authorization": f"Bearer {TOKEN}"}
        response = client.post(path, json={"reviewer": reviewer, **body}, headers=headers)
    assert response.status_code == status, response.text
    desk.work()
    return response.json()


def audited(desk):
    with desk.copilot.store.read() as connection:
        rows = connection.execute(select(audit_log).where(audit_log.c.kind == "procedure").order_by("id"))
        return [f"{row.actor} {row.action} {row.subject} ({row.via})" for row in rows]


def test_by_default_a_reviewer_agrees_first_and_then_the_customer(make_desk, api):
    desk = make_desk(BOTH)
    held = desk.ask()
    assert (held.outcome, held.action.state, "We can" in held.reply) == ("hand_over", "waiting", False)
    desk.say("Yes")
    assert "changed" in post(desk, "approve", status=409)["detail"]

    desk.copilot.settle("APR-1", seen=desk.copilot.current_facts("APR-1").token)
    offered = desk.work()
    assert (offered.outcome, offered.action.id, api.runs) == ("ask_customer", held.action.id, [])
    desk.say("Yes")

    assert desk.work().action.state == "done"


def test_with_no_llm_it_is_suggested_and_one_click_offers_it(desk, api):
    assert desk.say("Please extend our trial by a week.").outcome == "hand_over"
    with signed_in(desk.copilot) as inbox:
        page = inbox.get("/approvals/APR-1")
        assert "Suggested procedure Extend a free trial" in words(page)
        form = tree(page).find_class("procedure")[0]
        sent = inbox.post(form.action, data={**dict(form.form_values()), "argument.days": "7", "do": "start"})
    assert "waits for the customer’s yes" in words(sent)
    assert "by 7 days" in desk.work().reply
    desk.say("Yes")

    assert (desk.work().action.state, len(api.runs)) == ("done", 1)
    assert [entry.split()[1] for entry in audited(desk)] == ["started", "approved"]


def test_an_edit_voids_the_customers_consent(desk, api):
    desk.ask()
    desk.say("Yes", sender_verified=False)

    assert "maximum of 14" in post(desk, "edit", status=422, arguments={"days": 30})["detail"]
    assert post(desk, "edit", arguments={"days": 3})["reply"] == ""
    assert "by 3 days" in post(desk, "approve")["reply"]
    assert api.runs == []
    desk.say("Yes")
    desk.work()

    assert [run["arguments"] for run in api.runs] == [{"days": 3}]
    assert audited(desk) == ["sam edited ACT-1 (api)", "sam approved ACT-1 (api)"]


def test_a_rejection_ends_it(make_desk, api):
    desk = make_desk(BOTH)
    desk.ask()

    assert post(desk, "reject", reason="Third time.")["action"]["state"] == "closed"
    desk.say("Yes")
    desk.work()

    assert (api.runs, audited(desk)) == ([], ["sam rejected ACT-1 (api)"])


def test_a_reviewer_cannot_get_round_a_condition_or_their_role(make_desk, api):
    desk = make_desk(BOTH)
    desk.ask()
    add_reviewer(desk.copilot.store, "vic", PASSWORD, role="viewer")
    post(desk, "approve", status=403, reviewer="vic")
    assert "your API does it" in post(desk, "done", status=422)["detail"]
    api.ana["status"] = "active"

    assert "condition on status" in post(desk, "approve", status=422)["detail"]
    assert (
        "condition on status"
        in post(desk, "start", status=422, procedure="extend_trial", arguments={"days": 1})["detail"]
    )
    assert audited(desk) == []


@pytest.mark.parametrize("needs", ["[customer]", "[customer, reviewer]"])
def test_one_with_no_run_is_done_only_when_a_person_says_so_after_the_yes(make_desk, api, needs):
    desk = make_desk(*BY_HAND, ("[customer]", needs))
    if desk.ask().approval_ids:
        assert "has not agreed" in post(desk, "done", status=422)["detail"]
        post(desk, "approve")
    [record] = desk.say("Yes").approval_ids
    assert "longer" not in desk.work().reply
    assert "do it yourself" in post(desk, "approve", record, status=422)["detail"]
    api.ana["trial_end"] = "2026-07-17"

    post(desk, "done", record)

    assert sum("is 7 days longer" in each.reply for each in desk.copilot.decisions("T-1")) == 1
    assert (desk.events[-1], api.runs, desk.copilot.records("pending")) == ("action.done", [], [])
    assert audited(desk)[-1] == "sam marked done ACT-1 (api)"


def test_a_reviewer_who_writes_is_told_that_it_approves_the_procedure(desk):
    desk.ask()
    desk.say("Yes", sender_verified=False)
    with visitor(desk.copilot) as client:
        body, headers = {"reply": "Who is writing?"}, {"authorization": f"Bearer {TOKEN}"}
        effect = client.post("/v1/approvals/APR-1/preview", json=body, headers=headers).json()

    assert "This also approves ACT-1: Extend a free trial (days: 7)." in effect["warnings"]


def test_by_command(make_desk, api, cli, monkeypatch, tmp_path, database_url):
    desk = make_desk(database_url=database_url)
    for name, value in {
        "DATABASE_URL": database_url,
        "POLICY": api.write_policy("p"),
        "PROCEDURES_SECRET": SECRET,
    }.items():
        monkeypatch.setenv(f"SUPPORT_COPILOT_{name}", str(value))
    desk.say(MORE_TIME, ("request_approval", {"kind": "procedure", "procedure": "extend_trial"}))
    assert "procedures start APR-1 extend_trial" in cli("approvals", "show", "APR-1")

    start = ("procedures", "start", "APR-1", "extend_trial", "-a", "days=5", "--reviewer", "sam")
    assert ("by 5 days" in cli(*start, "--preview"), audited(desk)) == (True, [])

    assert "by 5 days" in cli(*start)
    assert audited(desk)[0].startswith("sam started")
