"""Conversations, drafts and assignment, through the API. The pages are in test_browser.py."""

from datetime import timedelta

import pytest

from approvals.access.accounts import add_reviewer
from producers.channels import ChannelFailure
from tests.approvals.post_room import PostRoom
from tests.approvals.web import PASSWORD, SIGN_IN_ALERT, TOKEN, visitor
from tests.support.copilot import order
from tests.support.replies import pause, resume

PERSON = "I want to speak to a human."
QUESTION = "How long does shipping take?"


class Team(PostRoom):
    def __init__(self, copilot):
        super().__init__(copilot)
        self.api = visitor(copilot)
        self.api.headers = {"authorization": f"Bearer {TOKEN}"}

    def get(self, path):
        return self.api.get(f"/v1/{path}").json()

    def post(self, path, status=200, **body):
        response = self.api.post(f"/v1/{path}", json={"reviewer": "sam", **body})
        assert response.status_code == status, response.text
        self.work()
        return response.json()

    def act(self, action, index=-1, status=200, **body):
        return self.post(f"replies/{self.replies[index].reply_id}/{action}", status, **body)

    @property
    def ledger(self):
        return [row.state for row in self.copilot.ledger()]


@pytest.fixture
def make_team(make_copilot):
    return lambda **options: Team(make_copilot(order(), order("ORD-88", "450.00"), **options))


@pytest.fixture
def team(make_team):
    return make_team()


def test_a_kept_thread_comes_back_to_its_reviewer_until_they_close_it(make_team, database_url):
    team = make_team(database_url=database_url)
    team.receive(SIGN_IN_ALERT)
    team.post("approvals/APR-1/approve", reply="Shall I reset your password?", keep_thread=True, send=True)
    assert [thread["owner"] for thread in team.get("threads?owner=sam")["threads"]] == ["sam"]

    answer = team.receive("That would be great, thank you!", thread="T-1")
    assert (answer.outcome, answer.approval_ids, answer.priority) == ("no_reply", ["APR-2"], "P0")
    assert [record["id"] for record in team.get("approvals?assignee=Sam")["approvals"]] == ["APR-2"]
    seen = team.post("threads/T-1/note", text="Rang them to be sure.")["seen"]
    written = team.post("threads/T-1/write", text="It is reset.", send=True, seen=seen)
    assert written["decision"]["requires_approval"]
    team.post("threads/T-1/write", 409, text="It is reset.", send=True, seen=seen)
    team.post("approvals/APR-2/close")

    thread = team.get("threads/T-1")
    assert team.sent == ["Shall I reset your password?", "It is reset."]
    assert (thread["owner"], thread["approvals"][-1]["label"]) == (None, "Closed")
    assert not thread["tickets"][-1]["decision"]["requires_approval"]
    assert "Rang them" in thread["private_notes"][0]["text"]
    assert "Rang them" not in str(team.get("events"))
    assert team.receive(QUESTION, thread="T-1").outcome == "answer"


def test_own_words_keep_a_thread_unless_it_is_handed_back(team):
    team.receive(PERSON)
    team.post("approvals/APR-1/approve", reply="Sam here.", keep_thread=False)
    assert (team.get("threads/T-1")["owner"], team.states) == (None, ["superseded", "draft"])
    team.act("send", text="Sam here, how can I help?")
    assert team.get("threads/T-1")["owner"] == "sam"
    team.post("threads/T-1/hand-back")
    assert team.receive(QUESTION, thread="T-1").outcome == "answer"
    team.post("threads/T-9/note", 404, text="Nobody's")


def test_closing_retires_the_holding_text_and_never_drops_a_held_refund(team):
    team.receive(PERSON)
    team.post("approvals/APR-1/close")
    assert team.states == ["superseded"]
    team.receive("Please refund ORD-88.")
    assert "approve or reject" in team.post("approvals/APR-2/close", 422)["detail"]


def test_a_follow_up_drops_no_answer_to_another_question(team):
    team.receive("Where is ORD-12?")
    team.failure = ChannelFailure("550 Mailbox full")
    team.act("send")
    team.receive("Please refund ORD-12.", thread="T-1")
    team.receive(f"Also, {QUESTION.lower()}", thread="T-1")
    team.receive(PERSON, thread="T-1")
    team.receive("Any news?", thread="T-1")
    assert team.states == ["failed", "draft", "draft", "superseded", "draft"]


@pytest.mark.parametrize(
    ("old", "new", "confirms"),
    [
        ("Hello,", "Hi Ana, sorry about this.", True),
        ("USD 150.00", "USD 100.00", False),
        ("Nothing is refunded until you confirm.", "", False),
        ("Kind regards", "Is your address unchanged?\n\nKind regards", False),
    ],
)
def test_an_edited_draft_is_stored_as_sent_and_a_yes_takes_only_an_intact_offer(team, old, new, confirms):
    edited = team.receive("Please refund ORD-12.").reply.replace(old, new)
    assert team.act("send", text=edited, keep_thread=True)["edited"]
    assert team.sent == [team.get("tickets/T-1")["decision"]["reply"]] == [edited]

    yes = team.receive("Yes", thread="T-1")
    assert (team.ledger, bool(yes.approval_ids)) == (["requested" if confirms else "quoted"], not confirms)


def test_discarding_withdraws_the_offer_and_can_be_undone(make_team, database_url):
    team = make_team(database_url=database_url)
    team.receive("Please refund ORD-12.")
    assert ("withdrawn" in team.act("discard")["note"], team.ledger) == (True, ["withdrawn"])
    assert (team.act("restore")["state"], team.ledger) == ("draft", ["quoted"])

    team.act("discard")
    team.receive("Please refund ORD-12.")
    assert "is now withdrawn" in team.act("restore", 0)["remarks"][0]
    team.act("send", 0, status=409)
    team.act("send")
    team.receive("Where is my refund?", thread="T-2")
    team.act("discard")
    assert team.ledger == ["withdrawn", "quoted"]


def test_a_grant_that_waited_as_a_draft_gets_its_whole_time(team):
    team.receive("Please refund ORD-88.")
    team.post("approvals/APR-1/approve")
    team.copilot.now += timedelta(days=20)
    assert not team.act("send")["edited"]
    assert "August" in team.sent[0]
    team.receive("Yes", thread="T-1")
    assert team.ledger == ["requested"]


def test_a_waiting_reply_says_why_and_is_held_back_if_its_offer_closes(team):
    team.receive("Please refund ORD-12.")
    team.failure = ChannelFailure("451 Try later", transient=True, retry_after=600)
    team.act("send")
    assert (
        team.get("replies")["replies"][0]["remarks"][-1] == "Not sent yet. Next try: 8 Jul 2026, 09:40 UTC."
    )
    pause(team.copilot.store, "kim")
    assert "once sending is resumed" in team.get("replies")["replies"][0]["remarks"][-1]

    team.failure = None
    team.receive("Please cancel my refund request.", thread="T-1")
    team.copilot.now += timedelta(hours=1)
    resume(team.copilot.store)
    assert (team.states, team.sent) == (["draft", "draft"], [])


def test_only_a_reviewer_can_be_assigned(team):
    add_reviewer(team.copilot.store, "Kim", PASSWORD)
    team.receive(PERSON)

    def assign(name):
        return team.api.post("/v1/approvals/APR-1/assign", json={"assignee": name})

    assert "choose from Kim" in assign("kym").json()["detail"]
    assert (assign("kim").json()["assignee"], team.get("approvals?assignee=nobody")["approvals"]) == (
        "Kim",
        [],
    )
    assert assign(None).json()["assignee"] is None
