"""A refund from the first request to `refund.requested`."""

import threading
from datetime import timedelta
from decimal import Decimal

import pytest

from infra.review import VerdictRefused
from tests.support.copilot import order, policy_with
from worker.agent.models.builtin import BuiltinModel

BIG = order("ORD-88", "450.00")
MEMBER_ORDER = order(
    total="180.00",
    currency="CNY",
    items=[{"name": "键盘", "price": "120.00"}, {"name": "鼠标", "price": "80.00"}],
    coupon={"amount": "20.00"},
    points={"earned": 180, "spent": 500},
)


def requested(copilot):
    return [event.data.amount for event in copilot.events("refund.requested")]


def steps(decision):
    return [entry["name"] for entry in decision.transcript if entry["type"] == "step"]


def test_asked_400_granted_150_requests_150_once(make_copilot, database_url):
    copilot = make_copilot(BIG, database_url=database_url)
    held = copilot.send("Please refund $400 on ORD-88.")
    resumed = copilot.settle("APR-1", amount="150")

    assert (resumed.ticket_id, resumed.revision, resumed.outcome) == (held.ticket_id, 2, "ask_customer")
    assert "approval:APR-1" in resumed.evidence
    assert "USD 150.00" in resumed.reply
    assert requested(copilot) == []

    later = [
        copilot.send(text, thread=held.thread_id)
        for text in ("Yes, go ahead.", "Yes, go ahead.", "Any update?")
    ]

    assert requested(copilot) == [Decimal("150.00")]
    assert [(row.state, row.amount) for row in copilot.ledger()] == [("requested", 15000)]
    assert len(copilot.records()) == 1
    assert not any(figure in d.reply for d in (resumed, *later) for figure in ("400", "250"))


def test_insisting_on_the_full_amount_goes_to_a_person_and_keeps_the_grant(make_copilot):
    copilot = make_copilot(BIG)
    thread = copilot.send("Please refund $400 on ORD-88.").thread_id
    copilot.settle("APR-1", amount="150")

    assert (
        "disputes_verdict" in copilot.send("Please refund the $400 that I asked for.", thread=thread).reasons
    )
    assert [(row.state, row.amount) for row in copilot.ledger()] == [("approved", 15000)]


def test_150_then_120_needs_approval_for_the_second_only(make_copilot):
    copilot = make_copilot(BIG)
    first, second = (
        copilot.send("Please refund $150 on ORD-88."),
        copilot.send("Please refund $120 on ORD-88."),
    )
    copilot.send("Yes, go ahead.", thread=first.thread_id)

    assert (first.outcome, second.outcome) == ("ask_customer", "await_approval")
    assert requested(copilot) == [Decimal("150.00")]


def test_150_and_120_at_the_same_instant_need_one_approval(make_copilot, database_url):
    both_read = threading.Barrier(2, timeout=60)

    class InStep(BuiltinModel):
        def start(self, brief):
            both_read.wait()
            return super().start(brief)

    copilot = make_copilot(model=InStep(), database_url=database_url)
    copilot.store.wake = lambda queue: None
    for round_number in range(5):
        copilot.add_orders([order(f"ORD-{round_number}", "450.00")])
        threads = [
            copilot.store_ticket(f"Please refund ${n} on ORD-{round_number}.").thread_id for n in (150, 120)
        ]
        workers = [threading.Thread(target=copilot.consumer.work, args=["tickets"]) for _ in threads]
        for worker in workers:
            worker.start()
        for worker in workers:
            worker.join()

        assert sorted(copilot.decisions(thread)[0].outcome for thread in threads) == [
            "ask_customer",
            "await_approval",
        ]


def test_the_same_150_asked_twice_is_one_row_and_one_request(make_copilot):
    copilot = make_copilot(BIG)
    asked = [copilot.send("Please refund $150 on ORD-88.") for _ in range(2)]
    for decision in asked:
        copilot.send("Yes, go ahead.", thread=decision.thread_id)

    assert [decision.outcome for decision in asked] == ["ask_customer"] * 2
    assert len(copilot.ledger()) == 1
    assert requested(copilot) == [Decimal("150.00")]


def test_the_same_large_request_in_two_threads_is_granted_once(make_copilot):
    copilot = make_copilot(BIG)
    threads = [copilot.send("Please refund $400 on ORD-88.").thread_id for _ in range(2)]
    copilot.settle("APR-1", amount="300")
    second = copilot.settle("APR-2", seen=copilot.current_facts("APR-2").token)
    for thread in threads:
        copilot.send("Yes, go ahead.", thread=thread)

    assert "USD 300.00" in second.reply
    assert requested(copilot) == [Decimal("300.00")]


@pytest.mark.parametrize(
    ("answer", "confirms"),
    [
        ("Yes, go ahead", True),
        ("Yes please, refund the $150.\n\nThanks,\nAna", True),
        ("确认", True),
        ("Yes, but make it 300", False),
        ("Yes, refund $160", False),
        ("No", False),
        ("not yet", False),
        ("Thanks", False),
        ("I am out of the office until Monday. Yes, I will read your mail then.", False),
    ],
)
def test_only_an_unconditional_yes_confirms(make_copilot, answer, confirms):
    copilot = make_copilot(BIG)
    copilot.send(answer, thread=copilot.send("Please refund $150 on ORD-88.").thread_id)

    assert requested(copilot) == [Decimal("150.00")] * confirms


def test_a_yes_above_the_quoted_mail_confirms(make_copilot):
    copilot = make_copilot(BIG)
    quote = copilot.send("Please refund $150 on ORD-88.", subject="Refund of $150")
    quoted = "\n".join(f"> {line}" for line in quote.reply.splitlines())
    body = f"Yes.\n\nOn Wed, 8 Jul 2026 at 09:30, Support <help@vendor.example> wrote:\n{quoted}"
    copilot.send(body, subject="Re: Refund of $150", thread=quote.thread_id)

    assert requested(copilot) == [Decimal("150.00")]


def test_ok_thanks_is_told_that_the_refund_still_needs_a_yes(make_copilot):
    copilot = make_copilot(BIG)
    thread = copilot.send("Please refund $150 on ORD-88.").thread_id

    assert "has not started" in copilot.send("OK thanks", thread=thread).reply
    assert copilot.send("Thanks", thread=thread).outcome == "no_reply"


def test_make_it_300_needs_approval_and_replaces_the_quote(make_copilot):
    copilot = make_copilot(BIG)
    decision = copilot.send(
        "Yes, but make it 300", thread=copilot.send("Please refund $150 on ORD-88.").thread_id
    )

    assert decision.outcome == "await_approval"
    assert [(row.state, row.amount) for row in copilot.ledger()] == [
        ("withdrawn", 15000),
        ("awaiting_approval", 30000),
    ]


def test_a_yes_from_another_address_confirms_nothing_and_sees_nothing(make_copilot):
    copilot = make_copilot(BIG)
    thread = copilot.send("Please refund $150 on ORD-88.").thread_id
    decision = copilot.send("Yes, go ahead", thread=thread, email="bo@birch.example")

    assert requested(copilot) == []
    assert decision.thread_id != thread
    assert "ORD-88" not in decision.model_dump_json()


def test_a_yes_after_the_quote_expired_gets_a_new_quote(make_copilot):
    copilot = make_copilot(BIG)
    thread = copilot.send("Please refund $150 on ORD-88.").thread_id
    copilot.now += timedelta(days=15)

    assert copilot.send("Yes, go ahead", thread=thread).reasons == ["refund_quoted"]
    assert requested(copilot) == []


def test_a_yes_does_not_refund_what_was_refunded_elsewhere_meanwhile(make_copilot):
    copilot = make_copilot(order())
    thread = copilot.send("Please refund ORD-12.").thread_id
    copilot.add_orders([order(refunded="100.00")])

    assert copilot.send("Yes, go ahead", thread=thread).reasons == ["balance_changed"]
    assert requested(copilot) == []


def test_a_yes_moves_no_money_while_a_security_record_is_pending(make_copilot):
    copilot = make_copilot(order())
    thread = copilot.send("Please refund ORD-12.").thread_id
    copilot.send("I think someone has broken into my account.", thread=thread)

    assert copilot.send("Yes, go ahead", thread=thread).outcome == "await_approval"
    assert requested(copilot) == []


@pytest.mark.parametrize(
    ("edits", "verified", "reason"),
    [
        ([("review_every_refund: false", "review_every_refund: true")], True, "review_every_refund"),
        ([], False, "sender_unverified"),
    ],
)
def test_a_confirmation_that_needs_review_is_requested_by_the_verdict(make_copilot, edits, verified, reason):
    copilot = make_copilot(order(), policy=policy_with(*edits))
    thread = copilot.send("Please refund ORD-12.").thread_id

    assert copilot.send("Yes, go ahead", thread=thread, sender_verified=verified).reasons == [reason]
    assert requested(copilot) == []
    assert "refund_request_create" in steps(copilot.settle("APR-1"))
    assert requested(copilot) == [Decimal("150.00")]


def test_refund_please_then_at_once_the_order_uses_both(make_copilot):
    copilot = make_copilot(order("ORD-11", "90.00"), order("ORD-12", "150.00"))
    copilot.store.wake = lambda queue: None
    thread = copilot.store_ticket("Refund please").thread_id
    copilot.store_ticket("it's ORD-12", thread=thread)
    copilot.drain()

    first, standing = copilot.decisions(thread)
    assert first.reasons == ["order_unclear"]
    assert (standing.intent, standing.refund.order_id, standing.refund.amount) == (
        "refund",
        "ORD-12",
        Decimal(150),
    )


def test_an_order_named_later_joins_the_pending_record(make_copilot):
    copilot = make_copilot(BIG, order())
    thread = copilot.send("Please refund $400.").thread_id
    with pytest.raises(VerdictRefused, match="needs one of the sender's orders"):
        copilot.settle("APR-1")
    copilot.send("it's ORD-88", thread=thread)

    assert len(copilot.records()) == 1
    assert (
        "USD 400.00 on order ORD-88"
        in copilot.settle("APR-1", seen=copilot.current_facts("APR-1").token).reply
    )


def test_a_member_returning_one_item_is_told_the_shares_and_asked_which(make_copilot):
    copilot = make_copilot(MEMBER_ORDER)
    asked = copilot.send("我想退其中一件商品，优惠券和积分怎么算？直接帮我退款吧。")

    assert steps(asked).index("refund_rule_calc") < steps(asked).index("refund_eligibility_check")
    assert all(
        text in asked.reply for text in ("键盘：CNY 108.00", "鼠标：CNY 72.00", "按退款比例退回", "哪一件")
    )
    assert not any(figure in asked.reply for figure in ("120", "500", "80.00"))
    assert {"policy:refund-v2#coupons", "policy:refund-v2#points"} <= asked.evidence.keys()

    copilot.send("确认", thread=copilot.send("我想退其中一件商品。").thread_id)
    assert copilot.ledger() == []

    quoted = copilot.send("退键盘", thread=asked.thread_id)
    assert all(text in quoted.reply for text in ("CNY 108.00", "300 分", "108 分"))
    assert requested(copilot) == []

    confirmed = copilot.send("确认", thread=asked.thread_id)
    [event] = copilot.events("refund.requested")
    assert steps(confirmed).index("user_confirmation") < steps(confirmed).index("refund_request_create")
    assert (event.data.amount, event.data.items, event.data.points_returned) == (
        Decimal(108),
        {"键盘": 1},
        300,
    )


def test_proof_of_purchase_is_asked_for_only_while_it_is_missing(make_copilot):
    policy = policy_with(("require_proof_of_purchase: false", "require_proof_of_purchase: true"))
    copilot = make_copilot(order("ORD-1"), order("ORD-2", proof_of_purchase=True), policy=policy)
    missing, verified = copilot.send("Please refund ORD-1."), copilot.send("Please refund ORD-2.")

    assert "proof of purchase" in missing.reply
    assert "policy:refund-v2#proof" in missing.evidence
    assert verified.reasons == ["refund_quoted"]
    assert "proof" not in verified.reply
    assert "proof_to_verify" in copilot.send("Here is the receipt.", thread=missing.thread_id).reasons


def test_a_rejected_refund_is_not_granted_by_asking_for_less(make_copilot):
    copilot = make_copilot(BIG)
    copilot.send("Please refund ORD-88.")

    assert "can't offer this refund" in copilot.settle("APR-1", approve=False).reply
    assert copilot.send("Please refund $100 on ORD-88.").reasons == ["refund_rejected_before"]


def test_we_hand_over_rather_than_repeat_ourselves(make_copilot):
    copilot = make_copilot(order())
    thread = copilot.send("Where is ORD-12?").thread_id

    assert copilot.send("Where is ORD-12? It has not arrived.", thread=thread).reasons == ["repeated_reply"]


@pytest.mark.parametrize(("answer", "reason"), [("75", "refund_quoted"), ("250", "refund_over_limit")])
def test_a_bare_number_answers_how_much(make_copilot, answer, reason):
    copilot = make_copilot(BIG)
    asked = copilot.send("Please refund €50 on ORD-88.")
    decision = copilot.send(answer, thread=asked.thread_id)

    assert (asked.reasons, decision.reasons) == (["amount_unclear"], [reason])
    assert decision.refund.amount == Decimal(answer)


@pytest.mark.parametrize(
    "body",
    [
        "Do not refund ORD-88, we just want a replacement.",
        "Do not refund ORD-88, give us a credit for it.",
        "If you don't refund ORD-88, we will have to look elsewhere.",
    ],
)
def test_do_not_refund_is_offered_nothing_and_reaches_a_person(make_copilot, body):
    copilot = make_copilot(BIG)
    assert copilot.send(body).approval_ids
    assert {row.state for row in copilot.ledger()} <= {"awaiting_approval"}


@pytest.mark.parametrize("total", ["150.00", "450.00"])
@pytest.mark.parametrize("remark", ["The shipping was $20", "The cable cost $20."])
def test_a_figure_in_passing_does_not_replace_a_clear_request(make_copilot, total, remark):
    copilot = make_copilot(order(total=total, shipping="20.00", items=[{"name": "Cable", "price": "20.00"}]))
    asked = copilot.send("Please refund ORD-12.")

    assert copilot.send(remark, thread=asked.thread_id).outcome != "ask_customer"
    assert [(row.money, row.state) for row in copilot.ledger()] == [(f"USD {total}", asked.refund.state)]
