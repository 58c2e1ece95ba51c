"""Conversations, drafts and assignment, through the API. The pages are in test_browser.py."""

from datetime import timedelta

import pytest

from approvals.access.accounts import add_reviewer
from infra.letters import Letter, join
from infra.store import deliveries
from producers.channels import ChannelFailure
from tests.approvals.post_room import PostRoom
from tests.approvals.web import PASSWORD, SIGN_IN_ALERT, TOKEN, visitor
from tests.support.copilot import order

PERSON = "I want to speak to a human."
QUESTION = "How long does shipping take?"


class Desk(PostRoom):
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
def make_desk(make_copilot):
    return lambda **options: Desk(make_copilot(order(), order("ORD-88", "450.00"), **options))


@pytest.fixture
def desk(make_desk):
    return make_desk()


def test_a_kept_thread_comes_back_to_its_reviewer_until_they_close_it(make_desk, database_url):
    desk = make_desk(database_url=database_url)
    desk.receive(SIGN_IN_ALERT)
    desk.post("approvals/APR-1/approve", reply="Shall I reset your password?", keep_thread=True, send=True)
    assert [thread["owner"] for thread in desk.get("threads?owner=sam")["threads"]] == ["sam"]

    answer = desk.receive("That would be great, thank you!", thread="T-1")
    assert (answer.outcome, answer.approval_ids, answer.priority) == ("no_reply", ["APR-2"], "P0")
    assert [record["id"] for record in desk.get("approvals?assignee=Sam")["approvals"]] == ["APR-2"]
    seen = desk.post("threads/T-1/note", text="Rang them to be sure.")["seen"]
    written = desk.post("threads/T-1/write", text="It is reset.", send=True, seen=seen)
    assert written["decision"]["requires_approval"]
    desk.post("threads/T-1/write", 409, text="It is reset.", send=True, seen=seen)
    desk.post("approvals/APR-2/close")

    thread = desk.get("threads/T-1")
    assert desk.sent == ["Shall I reset your password?", "It is reset."]
    assert (thread["owner"], thread["approvals"][-1]["label"]) == (None, "Closed")
    assert not thread["tickets"][-1]["decision"]["requires_approval"]
    assert "Rang them" in thread["private_notes"][0]["text"]
    assert "Rang them" not in str(desk.get("events"))
    assert desk.receive(QUESTION, thread="T-1").outcome == "answer"


def test_a_program_keeps_no_thread_unless_it_asks_and_can_hand_one_back(desk):
    desk.receive(PERSON)
    desk.post("approvals/APR-1/approve", reply="Sam here.")
    assert (desk.get("threads/T-1")["owner"], desk.states) == (None, ["superseded", "draft"])
    desk.act("send", text="Sam here, how can I help?", keep_thread=True)
    assert desk.get("threads/T-1")["owner"] == "sam"
    desk.post("threads/T-1/hand-back")
    assert desk.receive(QUESTION, thread="T-1").outcome == "answer"
    desk.post("threads/T-9/note", 404, text="Nobody's")


def test_closing_retires_the_holding_text_and_never_drops_a_held_refund(desk):
    desk.receive(PERSON)
    desk.post("approvals/APR-1/close")
    assert desk.states == ["superseded"]
    desk.receive("Please refund ORD-88.")
    assert "approve or reject" in desk.post("approvals/APR-2/close", 422)["detail"]


def test_a_follow_up_drops_no_answer_to_another_question(desk):
    desk.receive("Where is ORD-12?")
    desk.failure = ChannelFailure("550 Mailbox full")
    desk.act("send")
    desk.receive("Please refund ORD-12.", thread="T-1")
    desk.receive(f"Also, {QUESTION.lower()}", thread="T-1")
    desk.receive(PERSON, thread="T-1")
    desk.receive("Any news?", thread="T-1")
    assert desk.states == ["failed", "draft", "draft", "superseded", "draft"]


@pytest.mark.parametrize(
    ("old", "new", "confirms"),
    [
        ("Hello,", "Hi Ana, sorry about this.", True),
        ("USD 150.00", "USD 100.00", False),
        ("Nothing is refunded until you confirm.", "", False),
        ("Kind regards", "Is your address unchanged?\n\nKind regards", False),
    ],
)
def test_an_edited_draft_is_stored_as_sent_and_a_yes_takes_only_an_intact_offer(desk, old, new, confirms):
    edited = desk.receive("Please refund ORD-12.").reply.replace(old, new)
    assert desk.act("send", text=edited, keep_thread=True)["edited"]
    assert desk.sent == [desk.get("tickets/T-1")["decision"]["reply"]] == [edited]

    yes = desk.receive("Yes", thread="T-1")
    assert (desk.ledger, bool(yes.approval_ids)) == (["requested" if confirms else "quoted"], not confirms)


def test_discarding_withdraws_the_offer_and_can_be_undone(make_desk, database_url):
    desk = make_desk(database_url=database_url)
    desk.receive("Please refund ORD-12.")
    assert ("withdrawn" in desk.act("discard")["note"], desk.ledger) == (True, ["withdrawn"])
    assert (desk.act("restore")["state"], desk.ledger) == ("draft", ["quoted"])

    desk.act("discard")
    desk.receive("Please refund ORD-12.")
    assert "is now withdrawn" in desk.act("restore", 0)["remarks"][0]
    desk.act("send", 0, status=409)
    desk.act("send")
    desk.receive("Where is my refund?", thread="T-2")
    desk.act("discard")
    assert desk.ledger == ["withdrawn", "quoted"]


def test_a_grant_that_waited_as_a_draft_gets_its_whole_time(desk):
    desk.receive("Please refund ORD-88.")
    desk.post("approvals/APR-1/approve")
    desk.copilot.now += timedelta(days=20)
    assert not desk.act("send")["edited"]
    assert "August" in desk.sent[0]
    desk.receive("Yes", thread="T-1")
    assert desk.ledger == ["requested"]


def test_a_waiting_reply_says_why_and_is_held_back_if_its_offer_closes(desk):
    desk.receive("Please refund ORD-12.")
    desk.failure = ChannelFailure("451 Try later", transient=True, retry_after=600)
    desk.act("send")
    assert (
        desk.get("replies")["replies"][0]["remarks"][-1] == "Not sent yet. Next try: 8 Jul 2026, 09:40 UTC."
    )
    deliveries.pause(desk.copilot.store, "kim")
    assert "once sending is resumed" in desk.get("replies")["replies"][0]["remarks"][-1]

    desk.failure = None
    desk.receive("Please cancel my refund request.", thread="T-1")
    desk.copilot.now += timedelta(hours=1)
    deliveries.resume(desk.copilot.store)
    assert (desk.states, desk.sent) == (["draft", "draft"], [])


def test_only_a_reviewer_can_be_assigned(desk):
    add_reviewer(desk.copilot.store, "Kim", PASSWORD)
    desk.receive(PERSON)

    def assign(name):
        return desk.api.post("/v1/approvals/APR-1/assign", json={"assignee": name})

    assert "choose from Kim" in assign("kym").json()["detail"]
    assert (assign("kim").json()["assignee"], desk.get("approvals?assignee=nobody")["approvals"]) == (
        "Kim",
        [],
    )
    assert assign(None).json()["assignee"] is None


@pytest.mark.parametrize(
    ("own_words", "ending"),
    [
        ("Hello,\n\nLocked.\n\nKind regards,\nSupport", "Locked.\n\nGranted.\n\nKind regards,\nSupport"),
        ("Locked.\n\n— Sam", "Locked.\n\nGranted.\n\n— Sam"),
        ("Do this:\n\n1. Sign out\n2. Sign in", "2. Sign in\n\nGranted.\n\nKind regards,\nSupport"),
        ("See\n\nhttps://a.example/help", "/help\n\nGranted.\n\nKind regards,\nSupport"),
    ],
)
def test_joined_texts_end_with_one_sign_off(own_words, ending):
    frame = Letter("Hello,", (), "Kind regards,\nSupport")
    assert str(join([Letter.read(own_words, frame), Letter(body=("Granted.",))]).within(frame)).endswith(
        ending
    )
