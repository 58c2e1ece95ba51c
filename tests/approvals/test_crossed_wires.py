"""Two things happen in one thread at once, and the customer still gets the right letter, once."""

import pytest

from approvals import commands
from approvals.access.accounts import add_reviewer
from approvals.access.roles import NotAllowed
from approvals.commands import (
    AddNote,
    Approve,
    Close,
    DiscardReply,
    EachReply,
    MarkSent,
    PauseSending,
    RestoreReply,
    ResumeSending,
    SendReply,
    Take,
    Write,
)
from approvals.reporting.drafts import handled_drafts
from approvals.review import replies
from approvals.review.conflicts import AlreadyDecided, AlreadyTaken, FactsChanged, ThreadChanged
from infra.arrival import Arrival
from producers.channels import ChannelFailure, FateUnknown
from tests.approvals.post_room import PostRoom
from tests.approvals.web import PASSWORD
from tests.support.copilot import order, policy_with

PERSON = "I want to speak to a human."
QUESTION = "How long does shipping take?"
HACKED = "Someone has hacked my account."


class Desk(PostRoom):
    def run(self, command, reviewer="Sam"):
        result = self.copilot.run(command, reviewer)
        self.work()
        return result

    def preview(self, command):
        return commands.preview(command, commands.Actor(self.copilot, "Sam", "inbox"))

    def card(self, index=0):
        """A draft's token and warnings, as a page shows them."""
        reply = self.replies[index]
        with self.copilot.store.read() as connection:
            warnings = replies.warnings(connection, reply, self.copilot.now)
            return replies.token_of(connection, reply), " ".join(warnings)

    def seen(self, approval_id="APR-1"):
        return self.copilot.current_facts(approval_id).token

    def arrives_unread(self, body):
        self.copilot.store.wake = lambda queue: None
        self.copilot.store_ticket(body, thread="T-1", arrival=Arrival(channel="mail"))


@pytest.fixture
def make_desk(make_copilot):
    return lambda **options: Desk(make_copilot(order(), order("ORD-88", "900.00"), **options))


@pytest.fixture
def desk(make_desk):
    return make_desk()


def test_a_closed_thread_is_answered_again_and_a_second_close_is_told_who_was_first(desk):
    desk.receive(PERSON)
    desk.run(Write("T-1", "Kim here."), "Kim")
    desk.run(Close("APR-1"), "Kim")

    with pytest.raises(AlreadyDecided, match="closed by Kim"):
        desk.run(Close("APR-1"))
    assert desk.receive(QUESTION, thread="T-1").outcome == "answer"


@pytest.mark.parametrize(
    "kims", [Write("T-1", "We cannot refund it."), AddNote("T-1", "We cannot refund it.")]
)
def test_a_colleagues_words_stop_a_verdict_or_a_message_that_did_not_know_of_them(desk, kims):
    desk.receive("Please refund ORD-88.")
    seen = desk.seen()
    desk.run(kims, "Kim")

    for stale in (Approve("APR-1", seen=seen), Approve("APR-1"), Write("T-1", "Yes, we can.", seen=seen)):
        with pytest.raises((FactsChanged, ThreadChanged), match=r"Kim .*: “We cannot refund it.”"):
            desk.run(stale)
    assert desk.run(Approve("APR-1", seen=desk.seen())).granted == 900_00


@pytest.mark.parametrize(
    ("held_up_by", "chaser"), [("pause", "Any update on my refund?"), ("server", "Please refund ORD-12.")]
)
def test_a_chased_offer_that_is_on_its_way_goes_once_and_can_be_taken(desk, held_up_by, chaser):
    desk.receive("Please refund ORD-12.")
    if held_up_by == "pause":
        desk.run(PauseSending())
    else:
        desk.failure = ChannelFailure("421 Try later", transient=True, retry_after=600)
    desk.run(SendReply("RPL-1"))
    desk.receive(chaser, thread="T-1")

    desk.failure, desk.copilot.now = None, desk.copilot.now.replace(hour=11)
    desk.run(ResumeSending())
    assert desk.states == ["sent", "superseded"]
    assert desk.receive("Yes please", thread="T-1").refund.state == "requested"


def test_a_draft_does_not_replace_a_holding_text_that_is_on_its_way(desk):
    desk.receive(PERSON)
    desk.run(PauseSending())
    desk.run(SendReply("RPL-1"))
    desk.receive("Any news?", thread="T-1")
    desk.run(ResumeSending())
    assert desk.states == ["sent", "draft"]


def test_new_line_breaks_go_out_and_are_not_own_words(desk):
    text = desk.receive("Please refund ORD-12.").reply.replace(". ", ".\n")
    desk.run(SendReply("RPL-1", text=text.replace("\n", "\r\n")))
    assert desk.sent == [text]
    assert desk.receive(QUESTION, thread="T-1").outcome == "answer"


@pytest.mark.parametrize("words", ["Please ignore that.", HACKED, None])
def test_a_draft_shows_what_was_written_since_and_does_not_go_until_that_is_seen(desk, words):
    desk.receive(QUESTION)
    before, _ = desk.card()
    if words:
        desk.receive(words, thread="T-1")
    else:
        desk.run(Write("T-1", words := "Two days, usually."), "Kim")

    seen, warnings = desk.card()
    assert words in warnings
    for stale in (before, None):
        with pytest.raises(ThreadChanged, match=words):
            desk.run(SendReply("RPL-1", seen=stale))
    desk.run(SendReply("RPL-1", seen=seen))
    assert desk.states[0] == "sent"


def test_one_refusal_does_not_stop_the_rest_of_a_batch(desk):
    for _ in range(3):
        desk.receive(QUESTION)
    desk.run(AddNote("T-2", "Ring them instead."), "Kim")
    results = desk.run(EachReply([SendReply("RPL-1"), SendReply("RPL-2"), DiscardReply("RPL-3")]))
    assert isinstance(results["RPL-2"], ThreadChanged)
    assert desk.states == ["sent", "draft", "discarded"]


def test_a_reply_of_unknown_fate_stays_one_when_a_discard_is_undone(desk):
    text = desk.receive(QUESTION).reply
    desk.failure = FateUnknown("No answer.")
    desk.run(SendReply("RPL-1"))
    desk.run(DiscardReply("RPL-1"))

    assert desk.run(RestoreReply("RPL-1")).state == "unknown"
    assert "second copy" in desk.card()[1]
    desk.run(MarkSent("RPL-1", text=text.replace("\n", "\r\n")))
    with desk.copilot.store.read() as connection:
        handled = handled_drafts(connection, desk.copilot.now, desk.copilot.now)
        assert [draft.fate for draft in handled] == ["unedited"]


def test_two_records_bring_one_letter(desk):
    desk.receive(f"{HACKED} Please refund ORD-88.")
    ids = {record.kind: record.approval_id for record in desk.copilot.records()}
    desk.run(SendReply("RPL-1"))

    assert desk.run(Approve(ids["security"], reply="We have locked it.", send=True)).still_held
    assert desk.states == ["sent"]
    desk.run(Approve(ids["refund"], send=True))
    assert len(desk.sent) == 2
    assert "We have locked it." in desk.sent[1]
    assert "USD 900.00" in desk.sent[1]


@pytest.mark.parametrize(
    ("words", "verdict", "dealt_with_by"),
    [
        ("Please refund ORD-12.", {"reply": "Sam here."}, "with_reviewer"),
        ("Please refund ORD-12.", {"reply": "Sam here.", "keep_thread": False}, "refund_quoted"),
        (QUESTION, None, "policy_answer"),
    ],
)
def test_a_request_that_no_worker_has_read_outlives_a_verdict(desk, words, verdict, dealt_with_by):
    desk.receive(PERSON)
    desk.arrives_unread(words)
    seen = desk.seen()
    desk.run(Approve("APR-1", seen=seen, send=True, **verdict) if verdict else Close("APR-1", seen=seen))

    [decision] = [each for each in desk.copilot.decisions("T-1") if each.ticket_id == "T-2"]
    assert dealt_with_by in decision.reasons
    assert not verdict or desk.sent == ["Sam here."]


def test_a_preview_warns_of_more_than_was_asked_and_knows_the_ceiling(desk):
    desk.receive("Please refund USD 450 on ORD-88.")
    assert desk.preview(Approve("APR-1", amount="850")).warnings == (
        "USD 850.00 is more than the USD 450.00 that was asked.",
    )
    add_reviewer(desk.copilot.store, "Sam", PASSWORD, role="reviewer", ceilings=["USD 300"])
    with pytest.raises(NotAllowed, match=r"ceiling for Sam is USD 300.00"):
        desk.preview(Approve("APR-1"))
    assert desk.preview(Approve("APR-1", amount="300")).warnings == ()


def test_a_follow_up_keeps_the_threads_team(make_desk):
    rules = "rules:\n  - when: {words: [shipping]}\n    then: {team: post}\n"
    desk = make_desk(policy=policy_with(pages={"routing.yaml": rules}))
    desk.receive(QUESTION)
    assert desk.receive(PERSON, thread="T-1").team == "post"
    assert [record.team for record in desk.copilot.records()] == ["post"]


def test_of_two_who_take_a_record_the_second_is_told(desk):
    for name in ("Kim", "Sam"):
        add_reviewer(desk.copilot.store, name, PASSWORD)
    desk.receive(PERSON)
    desk.run(Take("APR-1"), "Kim")

    with pytest.raises(AlreadyTaken, match="Kim has APR-1"):
        desk.run(Take("APR-1"))
    assert desk.run(Take("APR-1", held_by="Kim")).assignee == "Sam"
