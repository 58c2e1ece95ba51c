"""The link under any offer, and the page that it leads to."""

from datetime import timedelta

import pytest

from approvals.commands import SendReply
from infra.privacy.erasure import erase_customer
from tests.approvals.post_room import PostRoom
from tests.approvals.web import SIGN_IN_ALERT, signed_in, tree, visitor, words
from tests.support.copilot import ANA, order
from tests.support.procedures import link_in, propose


def opened(desk, link, press=False):
    with visitor(desk.copilot) as customer:
        return customer.post(link) if press else customer.get(link)


def test_opening_changes_nothing_and_the_button_proves_the_address(desk, api):
    link = link_in(desk.ask(sender_verified=False).reply)

    page = opened(desk, link)
    desk.work()
    assert (
        words(page)
        == "Please confirm We can extend your trial, which ends on 2026-07-10, by 7 days. Yes, go ahead"
    )
    assert (tree(page).xpath("//script"), page.cookies, api.runs) == ([], {}, [])

    assert "We have your confirmation" in words(opened(desk, link, press=True))
    assert "already been used" in words(opened(desk, link, press=True))
    assert "now ends on 2026-07-17" in desk.work().reply
    assert len(api.runs) == 1


def test_a_refund_is_confirmed_there_in_the_customers_language(make_desk):
    desk = make_desk(orders=[order()])
    link = link_in(desk.say("请把订单 ORD-12 退款。").reply)

    page = opened(desk, link)
    assert (tree(page).get("lang"), "150.00" in words(page), "确认办理" in words(page)) == ("zh", True, True)
    opened(desk, link, press=True)
    opened(desk, link, press=True)

    assert len(desk.copilot.events("refund.requested")) == 1
    assert "退款申请提交财务" in desk.work().reply


@pytest.mark.parametrize(
    ("what", "says"),
    [
        ("time", "expired"),
        ("another", "replaced"),
        ("no", "withdrawn"),
        ("erasure", "not valid"),
        ("typo", "not valid"),
    ],
)
def test_a_link_that_no_longer_counts_says_so(desk, api, what, says):
    link = link_in(desk.ask().reply)
    if what == "time":
        desk.copilot.now += timedelta(days=15)
    elif what == "another":
        desk.ask(10)
    elif what == "no":
        desk.say("No thanks")
    elif what == "erasure":
        erase_customer(desk.copilot.store, ANA)
    else:
        link = link.replace("/confirm/", "/confirm/x")

    for press in (False, True):
        page = opened(desk, link, press)
        assert (says in words(page), "trial" in words(page), tree(page).forms) == (True, False, [])
    assert (desk.events, api.runs) == ([], [])


@pytest.mark.parametrize("why", ["security", "held", "condition"])
def test_the_button_does_not_get_round_a_hold(desk, api, why):
    link = link_in(desk.ask().reply)
    if why == "condition":
        api.ana["status"] = "active"
    else:
        desk.say(
            *([SIGN_IN_ALERT] if why == "security" else ["I want to talk to a human."]),
            thread="T-9" if why == "security" else "T-1",
        )

    assert "A member of our team" in words(opened(desk, link, press=True))
    told = len(desk.copilot.decisions("T-1"))
    opened(desk, link, press=True)

    assert (desk.work().outcome, api.runs, len(desk.copilot.decisions("T-1"))) == ("hand_over", [], told)
    assert "confirmed ACT-1 on its page" in desk.notes


def test_a_refund_that_the_button_could_not_pay_is_left_for_a_reviewer(make_desk):
    desk = make_desk(orders=[order()])
    link = link_in(desk.say("Please refund ORD-12.").reply)
    desk.say("I want to talk to a human.")
    opened(desk, link, press=True)
    assert desk.copilot.events("refund.requested") == []

    desk.copilot.settle("APR-1", confirm="RF-1", seen=desk.copilot.current_facts("APR-1").token)

    assert len(desk.copilot.events("refund.requested")) == 1


def test_a_mail_gets_its_link_as_it_is_sent_and_staff_never_see_one(desk, api):
    post = PostRoom(desk.copilot)
    assert "/confirm/" not in desk.ask(channel="mail").reply
    desk.copilot.run(SendReply(post.replies[0].reply_id))
    post.work()
    quoted = "\n".join(f"> {line}" for line in post.sent[0].splitlines())

    desk.say(f"Yes please\n\nOn Wednesday, Support wrote:\n{quoted}", channel="mail")

    assert desk.work().action.state == "done"
    with signed_in(desk.copilot) as inbox:
        assert link_in(post.sent[0]) not in inbox.get("/tickets/T-2").text


def test_a_reply_that_others_may_read_gets_no_link(desk):
    post = PostRoom(desk.copilot)
    post.to_customer_alone = False
    desk.say("Could we have 7 more days?", propose(days=7), channel="mail")
    desk.copilot.run(SendReply(post.replies[0].reply_id))
    post.work()

    assert ("by 7 days" in post.sent[0], "/confirm/" in post.sent[0]) == (True, False)
