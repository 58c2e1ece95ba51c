"""From a request to an offer, an answer or a person."""

import json

import pytest

from tests.approvals.web import SIGN_IN_ALERT
from tests.support.copilot import order
from tests.support.procedures import MORE_TIME, propose

RENAME = {
    "procedures/rename.yaml": """
title: Rename the workspace
when: They want another name for their workspace.
arguments:
  name: {type: string}
needs: [customer]
offer:
  en: We can rename your workspace to {name}.
  de: Wir können Ihren Arbeitsbereich in {name} umbenennen.
"""
}


@pytest.mark.parametrize("asks", [["action"], []], ids=["with a reading", "without"])
def test_a_proposal_becomes_an_offer_and_nothing_runs(desk, api, asks):
    data = desk.ask(asks=asks).data()
    desk.work()

    assert (data.outcome, data.category, data.approval_ids) == ("ask_customer", "action", [])
    assert dict(data.action) == {
        "id": "ACT-1",
        "procedure": "extend_trial",
        "arguments": {"days": 7},
        "state": "waiting",
    }
    assert "extend your trial, which ends on 2026-07-10, by 7 days" in data.decision.reply
    assert data.decision.evidence == ["policy:procedures#extend_trial"]
    assert [each["procedure"] for each in desk.model.results[0]["procedures"]] == ["extend_trial", "usage"]
    assert desk.model.results[1] == {"status": "pending", "kind": "procedure"}
    assert api.runs == []


@pytest.mark.parametrize(
    ("calls", "note"),
    [
        ([propose(days=15)], "greater than the maximum of 14"),
        ([propose(days=True)], "not of type 'integer'"),
        ([propose(days=[7])], "must be one value"),
        ([propose()], "days is missing"),
        ([propose(days=7, customer_email="ben@birch.example")], "no argument 'customer_email'"),
        ([propose("delete_account")], "no procedure 'delete_account'"),
        ([propose("rename", name="Evil Corp")], "not a quote"),
        ([propose(days=7), propose("rename", name="trial")], "has not been offered"),
        ([propose(days=7), ("request_approval", {"kind": "handover"})], "asked for a person"),
    ],
)
def test_a_proposal_that_does_not_fit_goes_to_a_person(make_desk, calls, note):
    desk = make_desk(files=RENAME, orders=[order()])

    decision = desk.say(MORE_TIME, *calls)

    assert (decision.outcome, decision.action) == ("hand_over", None)
    assert note in desk.notes
    assert "We can" not in decision.reply


def test_a_second_request_that_no_procedure_takes_stops_the_offer(desk):
    assert desk.ask(asks=["action", "action"]).outcome == "hand_over"
    assert "Extend a free trial (days: 7)" in desk.notes


def test_a_failed_condition_goes_to_a_person(desk):
    assert desk.ask(email="ben@birch.example").reasons == ["procedure_refused"]
    assert "condition on status" in desk.notes


def test_without_a_lookup_the_sender_needs_billing_records(make_desk):
    desk = make_desk(files=RENAME, orders=[order()])
    request = (
        "Bitte benennen Sie unseren Arbeitsbereich in Nordlicht {name} um.",
        propose("rename", name="Nordlicht {name}"),
    )

    assert "in Nordlicht {name} umbenennen" in desk.say(*request).reply
    assert desk.say(*request, email="eve@else.example", thread="T-2").outcome == "hand_over"
    assert "no billing records" in desk.notes


def test_a_security_matter_stops_the_offer_there_and_in_other_threads(desk, api):
    reported = desk.say(f"{SIGN_IN_ALERT} {MORE_TIME}", propose(days=7))
    assert (reported.outcome, reported.action, api.calls) == ("await_approval", None, [])

    assert desk.ask(thread="T-2").reasons == ["security_pending"]
    assert "420" not in desk.say("How many calls are left?", propose("usage"), asks=[], thread="T-3").reply


def test_a_routing_rule_stops_the_offer(make_desk):
    desk = make_desk(files={"routing.yaml": "rules: [{when: {words: trial}, then: {hand_over: true}}]"})

    assert (desk.ask().outcome, desk.say("Yes please").action) == ("hand_over", None)


@pytest.mark.parametrize(("failures", "outcome"), [(2, "ask_customer"), (3, "hand_over")])
def test_a_lookup_that_is_down_is_tried_again_and_then_left_to_a_person(desk, api, failures, outcome):
    api.faults["GET"] += [(503, {})] * failures

    assert desk.ask().outcome == outcome


@pytest.mark.parametrize("asks", [["account"], []])
def test_a_read_only_answer_keeps_only_the_fields_that_it_names(desk, api, asks):
    api.ana |= {"api_key": "hunter2", "usage": {"calls": "<b>{lookup.api_key}</b>\n420", "limit": 1000}}

    decision = desk.say("How many API calls have we used?", propose("usage"), asks=asks)

    assert (decision.outcome, decision.category, decision.action) == ("answer", "account", None)
    assert "You have used <b>{lookup.api_key}</b> 420 of your 1000 API calls" in decision.reply
    assert "hunter2" not in decision.model_dump_json() + json.dumps(desk.model.results)


def test_of_many_procedures_the_model_is_shown_the_nearest(make_desk):
    many = {f"procedures/a{number}.yaml": RENAME["procedures/rename.yaml"] for number in range(20)}
    desk = make_desk(files=many)

    desk.ask()

    shown = [each["procedure"] for each in desk.model.results[0]["procedures"]]
    assert (len(shown), shown[0]) == (8, "extend_trial")
