"""What a verdict is bound to, and how the ticket resumes."""

import pytest

from approvals.commands import Approve
from approvals.inputs import BadInput
from approvals.review.conflicts import AlreadyDecided, FactsChanged
from infra.review import VerdictRefused
from infra.store.records import load_record
from tests.support.copilot import order, policy_with
from worker.agent.models.builtin import BuiltinModel

BIG = order("ORD-88", "450.00")
TAKEOVER = "Someone logged in to our account from another country and it wasn't us."


def test_the_first_verdict_wins(make_copilot):
    copilot = make_copilot(BIG)
    copilot.send("Please refund ORD-88.")
    copilot.settle("APR-1", reviewer="sam")

    with pytest.raises(AlreadyDecided, match="approved by sam"):
        copilot.settle("APR-1", approve=False, reviewer="kim")
    assert len(copilot.events("approval.resolved")) == 1


@pytest.mark.parametrize(
    ("amount", "cause"), [("450.01", "only USD 450.00"), ("-5", "negative"), ("1.005", "can mean")]
)
def test_a_grant_must_be_money_that_the_order_covers(make_copilot, amount, cause):
    copilot = make_copilot(BIG)
    copilot.send("Please refund ORD-88.")

    with pytest.raises((VerdictRefused, BadInput), match=cause):
        copilot.settle("APR-1", amount=amount)
    assert len(copilot.records("pending")) == 1


def test_a_security_record_takes_the_reviewers_own_reply(make_copilot):
    copilot = make_copilot()
    copilot.send(TAKEOVER)

    with pytest.raises(VerdictRefused, match="your own reply"):
        copilot.settle("APR-1")
    resumed = copilot.settle("APR-1", reply="We have ended all sessions.")
    assert (resumed.reply, resumed.reply_origin) == ("We have ended all sessions.", "reviewer")


def test_a_handover_can_grant_a_refund(make_copilot):
    copilot = make_copilot(order())
    thread = copilot.send("Please refund ORD-12. And I want to speak to a real person.").thread_id
    copilot.settle("APR-1", amount="150")
    copilot.send("Yes, go ahead", thread=thread)

    assert [event.data.approval_id for event in copilot.events("refund.requested")] == ["APR-1"]


def test_two_records_keep_the_ticket_held_until_both_are_settled(make_copilot):
    copilot = make_copilot(BIG)
    copilot.send(f"{TAKEOVER} Please also refund ORD-88.")
    ids = {record.kind: record.approval_id for record in copilot.records()}

    halfway = copilot.settle(ids["refund"])
    assert (halfway.revision, halfway.outcome, halfway.approval_ids) == (
        2,
        "no_reply",
        [ids["security"]],
    )
    assert halfway.reply == ""

    with copilot.store.read() as connection:
        record = load_record(connection, ids["security"])
        shown = copilot.review_rules.preview(
            connection,
            record,
            copilot.current_facts(ids["security"]),
            Approve(ids["security"], reply="Locked."),
        )
    final = copilot.settle(ids["security"], reply="Locked.")
    assert (final.revision, final.approval_ids, final.reply) == (3, [], shown.reply)
    assert "Locked." in final.reply
    assert "USD 450.00" in final.reply
    assert {f"approval:{approval_id}" for approval_id in ids.values()} <= final.evidence.keys()


def test_we_will_keep_it_cannot_be_approved_unseen(make_copilot):
    copilot = make_copilot(BIG)
    thread = copilot.send("Please refund ORD-88.").thread_id
    old_page = copilot.current_facts("APR-1").token
    copilot.send("Actually we'll keep it", thread=thread)

    for seen in (old_page, None):
        with pytest.raises(FactsChanged, match="customer wrote again"):
            copilot.settle("APR-1", seen=seen)
    closed = copilot.settle("APR-1", approve=False, seen=copilot.current_facts("APR-1").token)
    assert "won't go ahead" in closed.reply
    assert [row.state for row in copilot.ledger()] == ["withdrawn"]


def test_a_message_that_no_worker_has_read_yet_counts_as_a_change(make_copilot):
    copilot = make_copilot(BIG)
    thread = copilot.send("Please refund ORD-88.").thread_id
    copilot.store.wake = lambda queue: None
    copilot.store_ticket("Actually we'll keep it", thread=thread)

    with pytest.raises(FactsChanged):
        copilot.settle("APR-1")


def test_a_changed_order_refuses_the_old_page(make_copilot):
    copilot = make_copilot(BIG)
    copilot.send("Please refund ORD-88.")
    old_page = copilot.current_facts("APR-1").token
    copilot.add_orders([order("ORD-88", "450.00", refunded="100.00")])

    with pytest.raises(FactsChanged, match=r"refunded changed from none to 100\.00"):
        copilot.settle("APR-1", seen=old_page)
    assert "USD 350.00" in copilot.settle("APR-1", seen=copilot.current_facts("APR-1").token).reply


def test_a_changed_policy_refuses_the_old_page(make_copilot, tmp_path):
    url = f"sqlite:///{tmp_path}/shared.db"
    before = make_copilot(BIG, database_url=url)
    before.send("Please refund ORD-88.")
    after = make_copilot(database_url=url, policy=policy_with(("window_days: 30", "window_days: 14")))

    with pytest.raises(FactsChanged, match="policy refund-v2 was edited"):
        after.settle("APR-1", seen=before.current_facts("APR-1").token)


def test_any_update_on_a_held_thread_opens_no_second_record(make_copilot):
    copilot = make_copilot(BIG)
    thread = copilot.send("Please refund ORD-88.").thread_id
    old_page = copilot.current_facts("APR-1").token
    chaser = copilot.send("Any update?", thread=thread)

    assert (chaser.outcome, chaser.approval_ids, chaser.intent) == ("await_approval", ["APR-1"], "refund")
    assert len(copilot.records()) == 1
    with pytest.raises(FactsChanged):
        copilot.settle("APR-1", seen=old_page)
    assert copilot.settle("APR-1").outcome == "ask_customer"


def test_quoting_a_closed_security_mail_opens_no_new_record(make_copilot):
    copilot = make_copilot(order(status="shipped"))
    first = copilot.send(TAKEOVER, subject="Account hacked")
    copilot.settle("APR-1", reply="We have reset your password and ended all sessions.")
    body = f"Where is ORD-12?\n\n> We have reset your password and ended all sessions.\n>\n>> {TAKEOVER}"

    assert copilot.send(body, subject="Re: Account hacked", thread=first.thread_id).reasons == [
        "order_status"
    ]
    assert len(copilot.records()) == 1


def test_a_reviewers_answer_silences_the_model_that_is_still_working(make_copilot):
    class Overtaken(BuiltinModel):
        def start(self, brief):
            if brief.history:
                copilot.settle(
                    "APR-1", reply="Sam here: it ships today.", seen=copilot.current_facts("APR-1").token
                )
            return super().start(brief)

    copilot = make_copilot(order(), model=Overtaken())
    thread = copilot.send("I would like to speak to a real person, please.").thread_id
    overtaken = copilot.send("Also, where is ORD-12?", thread=thread)

    assert (overtaken.outcome, overtaken.reply, overtaken.reasons) == (
        "no_reply",
        "",
        ["answered_by_reviewer"],
    )
    assert copilot.decisions(thread)[-1].reply == "Sam here: it ships today."


def test_a_verdict_resumes_in_another_worker_after_a_restart(make_copilot, database_url):
    first = make_copilot(BIG, database_url=database_url)
    thread = first.send("Please refund ORD-88.").thread_id
    first.store.wake, first.drain = (lambda queue: None), (lambda: None)
    assert first.settle("APR-1").revision == 1

    second = make_copilot(database_url=database_url)
    second.drain()
    second.drain()
    assert [decision.revision for decision in second.decisions(thread)] == [1, 2]
