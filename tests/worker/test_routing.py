"""The team's own rules, and its business hours."""

from datetime import UTC, datetime, timedelta

import pytest

from infra.business_hours import BusinessHours
from infra.policy.mistakes import PolicyInvalid
from tests.support.copilot import order, policy_with

RULES = """\
topics:
  churn: ["We are thinking of moving to a competitor", "We will not renew next year"]
rules:
  - when: {sender_domain: BigCorp.example}
    then: {priority: P1, tags: [vip]}
  - when: {topic: churn}
    then: {hand_over: true, team: success}
  - when: {words: [audit log, SOC 2], language: en}
    then: {team: security, tags: compliance}
  - when: {plan: Enterprise, reason: refund_quoted}
    then: {hand_over: true}
  - when: {metadata: {tier: gold}}
    then: {tags: [gold]}
"""
HOURS = "business_hours: {timezone: Europe/Berlin, open: '9:00', close: '17:00', holidays: [2026-07-13]}\n"
QUESTION = "How do I add seats?"


def routed(text):
    return policy_with(pages={"routing.yaml": text})


def test_every_matching_rule_applies_and_the_first_team_wins(make_copilot):
    copilot = make_copilot(policy=routed(RULES))
    body = "Where is your SOC 2 report? We are considering a switch to one of your competitors."
    decision = copilot.send(body, email="bo@eu.bigcorp.example", tier="Gold")
    [record], [event] = copilot.records(), copilot.events("ticket.decided")

    assert (record.priority, record.team, record.tags) == ("P1", "success", ["vip", "compliance", "gold"])
    assert (event.data.team, event.data.tags, event.data.language) == ("success", record.tags, "en")
    assert "routing_rule" in decision.reasons


@pytest.mark.parametrize(
    ("body", "team"),
    [("We don't plan to renew in March.", "success"), ("How do I move a file to another folder?", None)],
)
def test_a_topic_is_matched_by_meaning(make_copilot, body, team):
    assert make_copilot(policy=routed(RULES)).send(body).team == team


def test_a_tag_does_not_stop_an_answer_and_other_tickets_are_left_alone(make_copilot):
    copilot = make_copilot(policy=routed(RULES))
    vip, other = copilot.send(QUESTION, email="bo@bigcorp.example"), copilot.send(QUESTION)

    assert (vip.outcome, vip.priority, vip.tags) == ("answer", "P1", ["vip"])
    assert (other.outcome, other.priority, other.tags, other.team) == ("answer", "P2", [], None)


def test_a_rule_that_hands_over_keeps_the_quote_out_of_the_ledger(make_copilot):
    copilot = make_copilot(order(plan="enterprise"), policy=routed(RULES))

    assert (copilot.send("Please refund ORD-12.").outcome, copilot.ledger()) == ("hand_over", [])


def test_a_rule_cannot_lower_a_priority(make_copilot):
    copilot = make_copilot(policy=routed(RULES))

    assert copilot.send("Our account was hacked.", email="bo@bigcorp.example").priority == "P0"


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("{topic: churn}", "{topic: chrun}", 6, "unknown topic chrun"),
        ("refund_quoted", "quoted", 10, "unknown reason"),
        ("{priority: P1, tags: [vip]}", "{priority: P2}", 5, "does nothing"),
        ("{hand_over: true}", "{approve: true}", 11, "approve"),
        ("topics:", "business_hours: {timezone: Mars/Olympus}\ntopics:", 1, "timezone"),
    ],
)
def test_a_mistake_is_named_with_its_line(old, new, line, cause):
    with pytest.raises(PolicyInvalid) as caught:
        routed(RULES.replace(old, new))

    [mistake] = caught.value.mistakes
    assert (mistake.line, cause in mistake.cause) == (line, True)


def test_business_hours_set_the_deadline_and_the_holding_text_but_not_a_p0s(make_copilot):
    friday_night = datetime(2026, 7, 10, 20, tzinfo=UTC)
    copilot = make_copilot(policy=routed(HOURS), now=friday_night)
    waits, urgent = copilot.send("I want to speak to a real person."), copilot.send("Our account was hacked.")

    assert "back on 14 July 2026 at 09:00 CEST" in waits.reply
    assert "back on" not in urgent.reply
    assert [record.deadline_at for record in copilot.records()] == [
        datetime(2026, 7, 14, 15, tzinfo=UTC),
        datetime(2026, 7, 10, 21, tzinfo=UTC),
    ]


@pytest.mark.parametrize(
    ("opens", "closes", "next_open", "deadline"),
    [
        ("21:00", "02:00", datetime(2026, 7, 11, 1, tzinfo=UTC), datetime(2026, 7, 13, 22, tzinfo=UTC)),
        ("00:00", "24:00", datetime(2026, 7, 13, 0, tzinfo=UTC), datetime(2026, 7, 13, 2, tzinfo=UTC)),
    ],
)
def test_business_hours_can_reach_or_pass_midnight(opens, closes, next_open, deadline):
    hours = BusinessHours(timezone="UTC", open=opens, close=closes)
    saturday = datetime(2026, 7, 11, 1, tzinfo=UTC)
    assert (hours.next_open(saturday), hours.after(saturday, timedelta(hours=2))) == (next_open, deadline)
