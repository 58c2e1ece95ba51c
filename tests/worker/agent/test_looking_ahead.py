"""The lookups that run before an LLM's first call."""

import json

import pytest

from golden.capture.recorded import Recorded
from tests.support.copilot import order
from tests.support.fake_llm import Reply, close, scripted

SEATS = "policy:account-v1#seats"
ANSWER = Reply([("draft_reply", {"parts": [SEATS]}), close("account")])


@pytest.fixture
def copilot(make_copilot, llm, connect):
    llm.behaviour = scripted(ANSWER)
    older = [order(f"ORD-{number}", days_ago=number) for number in range(10, 24)]
    return make_copilot(*older, model=connect("compatible"))


def calls(decision):
    return [(entry["name"], entry["data"]) for entry in decision.transcript if entry["type"] == "tool_call"]


def test_a_plain_question_takes_one_call_and_replays(copilot, make_copilot, llm):
    decision = copilot.send("How do I add seats?")

    assert (decision.outcome, list(decision.evidence), decision.model_calls) == ("answer", [SEATS], 1)
    assert [name for name, _ in calls(decision)] == ["lookup_policy", "draft_reply"]
    assert "ORD-" not in llm.requests[0].prompt
    with copilot.store.read() as connection:
        recorded = Recorded.load(connection, decision)
    again = make_copilot(model=recorded.model()).send("How do I add seats?")
    assert (again.reply, calls(again)) == (decision.reply, calls(decision))


def test_a_lookup_that_the_model_makes_again_is_no_retry_in_a_replay(copilot, llm):
    llm.behaviour = scripted(Reply([("lookup_policy", {"question": "How do I add seats?"})]), ANSWER)
    decision = copilot.send("How do I add seats?")

    with copilot.store.read() as connection:
        script = Recorded.load(connection, decision).script()
    assert calls(decision)[0] == calls(decision)[1]
    assert [call["tool"] for call in script[0]] == ["lookup_policy", "draft_reply"]


def test_a_follow_up_is_searched_for_with_the_question_before_it(copilot, llm):
    copilot.send("How do I add seats?")
    copilot.send("And how long does that take?", thread="T-1")

    assert SEATS in json.dumps(llm.requests[-1].looked_up)


def test_a_named_order_is_shown_also_when_it_is_not_among_the_latest(copilot, llm):
    decision = copilot.send("Please refund ORD-23 and ORD-10.")

    assert [given for name, given in calls(decision) if name == "lookup_order"] == [
        {},
        {"order_id": "ORD-23"},
    ]
    assert llm.requests[0].looked_up[-1]["lookup_order"]["orders"][0]["order_id"] == "ORD-23"


def test_a_secret_is_not_kept_in_the_query(copilot):
    decision = copilot.send("How do I add seats? My card is 4242 4242 4242 4242.")

    assert "[card number]" in calls(decision)[0][1]["question"]
