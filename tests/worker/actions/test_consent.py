"""A yes counts only after a delivered offer, and a reviewer's words neither make an offer nor lose one."""

from datetime import timedelta

import pytest

from infra.actions.consent import ConsentRefused, consent
from infra.actions.store import thread_actions
from infra.conversations.log import thread_messages
from tests.approvals.post_room import PostRoom
from tests.support.copilot import order
from tests.worker.test_confirmation import SHOP, requested, talk
from tests.worker.test_subscription_refunds import invoice

BIG = order("ORD-88", "450.00")


def test_a_yes_that_was_stored_before_the_offer_gets_the_offer_again(make_copilot):
    copilot = make_copilot(order())
    wake, copilot.store.wake = copilot.store.wake, lambda queue: None
    for words in ("Please refund ORD-12", "Yes please"):
        copilot.store_ticket(words, thread="a")
    copilot.store.wake = wake
    copilot.drain()

    assert ("USD 150.00" in copilot.decisions("a")[-1].reply, requested(copilot)) == (True, [])
    with copilot.store.write() as connection:
        [refund], early = thread_actions(connection, "a"), thread_messages(connection, "a")[1]
        with pytest.raises(ConsentRefused, match="does not follow"):
            consent(connection, refund.id, refund.digest, early, copilot.now)
    copilot.send("Yes please", thread="a")
    assert requested(copilot) == [150]


def test_a_mail_that_was_written_before_the_offer_went_out_confirms_nothing(make_copilot):
    copilot = make_copilot(order())
    post, written = PostRoom(copilot), copilot.now
    post.receive("Please refund ORD-12.")
    copilot.now += timedelta(minutes=5)
    post.send_draft()

    post.receive("ok", thread="T-1", received_at=written + timedelta(minutes=4))
    assert (len(post.sent), requested(copilot)) == (1, [])


def test_a_gateway_whose_clock_is_behind_brings_a_person_and_no_loop(make_copilot):
    copilot = make_copilot(order())
    last = talk(copilot, "Please refund ORD-12.", "Yes", "Yes", received_at=copilot.now - timedelta(hours=2))
    assert (last.reasons, requested(copilot)) == (["repeated_reply"], [])


@pytest.mark.parametrize(
    ("words", "without_offer", "confirms"),
    [
        ("Sorry for the trouble with ORD-88.", False, True),
        ("We will look into ORD-88. Shall I keep this ticket open?", False, False),
        ("We will look into ORD-88.", True, False),
        ('We will refund USD 88.00. Reply "yes" to confirm.', True, False),
    ],
)
def test_own_words_keep_the_offer_beside_them_and_never_make_one(
    make_copilot, words, without_offer, confirms
):
    copilot = make_copilot(BIG)
    copilot.send("Please refund ORD-88.")
    told = copilot.settle("APR-1", amount="88", reply=words, without_offer=without_offer).reply
    assert (told.startswith(words), "approved a refund of USD 88.00" in told) == (True, not without_offer)

    yes = copilot.send("Yes please", thread="T-1")
    assert (requested(copilot), yes.reasons) == (
        ([88], ["refund_requested"]) if confirms else ([], ["yes_unclear"])
    )


@pytest.mark.parametrize(
    ("asked", "yes", "amounts"),
    [
        ("the keyboard and the mouse", "Yes, both of those please.", [160]),
        ("the keyboard and the mouse", "Yes please, all of them", [160]),
        ("the keyboard", "Yes, both of those please.", []),
        ("the keyboard, the mouse and the cable", "Yes, those two", []),
    ],
)
def test_a_yes_in_the_plural_must_fit_the_number_offered(make_copilot, asked, yes, amounts):
    copilot = make_copilot(SHOP)
    thread = copilot.send(f"Please refund {asked} from ORD-1.").thread_id
    assert [row.state for row in copilot.ledger()] == ["quoted"]
    copilot.send(yes, thread=thread)
    assert requested(copilot) == amounts


@pytest.mark.parametrize(
    ("subject", "confirms"),
    [
        ("Scrap the refund", False),
        ("Second thoughts about your offer", False),
        ("Bin that reimbursement", False),
        ("Re: Refund for my order", True),
        ("Yes to the refund", True),
        ("Quick reply", True),
    ],
)
def test_a_yes_under_a_changed_subject_that_speaks_of_the_refund_is_no_strict_yes(
    make_copilot, subject, confirms
):
    copilot = make_copilot(order())
    copilot.send("Please refund ORD-12.", subject="Refund for my order")
    copilot.send("yes", subject=subject, thread="T-1")
    assert bool(requested(copilot)) == confirms


def test_an_offer_names_the_invoice_and_says_when_it_ends_the_subscription(make_copilot):
    copilot = make_copilot(invoice(), invoice("INV-8", days_ago=40))
    rest, part = copilot.send("Please refund INV-7.").reply, copilot.send("Please refund $20 on INV-8.").reply

    assert rest.count("INV-7") == 1
    assert "concerns your invoice of April 5, 2026 for the Team plan." in rest.replace("5 April", "April 5,")
    assert ("This ends your subscription of 4 seats." in rest, "This ends" in part) == (True, False)


@pytest.mark.parametrize("keep_thread", [False, True])
def test_ending_the_subscription_does_not_bury_its_refund(make_copilot, keep_thread):
    copilot = make_copilot(invoice())
    copilot.send("Please cancel our subscription and refund the unused part.")
    assert "USD 178.19" in copilot.settle("APR-1", reply="I have ended it.", keep_thread=keep_thread).reply

    copilot.send("Yes", thread="T-1")
    assert (len(requested(copilot)), copilot.records("pending")) == (1, [])


def test_a_recorded_yes_does_not_settle_the_subscription_on_the_same_record(make_copilot):
    copilot = make_copilot(invoice())
    talk(copilot, "Please cancel our subscription and refund the unused part.", "I want to speak to a human.")
    copilot.settle("APR-1", confirm="RF-1", seen=copilot.current_facts("APR-1").token)

    assert len(requested(copilot)) == 1
    assert [record.reasons for record in copilot.records("pending")] == [["subscription_change"]]


@pytest.mark.parametrize("approve", [True, False])
def test_an_unverified_yes_leaves_the_subscription_to_end_once_it_is_approved(make_copilot, approve):
    copilot = make_copilot(invoice())
    copilot.send("Please refund INV-7.")
    copilot.send("Yes", thread="T-1", sender_verified=False)
    told = copilot.settle("APR-1", approve=approve)

    assert (len(requested(copilot)), told.approval_ids) == ((1, ["APR-2"]) if approve else (0, []))
    assert all("Team (yearly, 4 seats" in record.notes[0] for record in copilot.records("pending"))
