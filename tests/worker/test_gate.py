"""Each row of the approval gate's table, through the real worker tasks."""

from datetime import timedelta

import pytest

from infra.arrival import Arrival
from tests.support.copilot import NOW, order, policy_with
from worker.billing.source import OrdersUnavailable
from worker.understanding.reader import load_reader

TWO_ITEMS = {
    "items": [{"name": "Keyboard", "price": "120.00"}, {"name": "Mouse", "price": "80.00"}],
    "coupon": {"amount": "20.00"},
}
DEAR_ITEMS = {"items": [{"name": "Monitor", "price": "300.00"}, {"name": "Cable", "price": "20.00"}]}
BIG = order("ORD-88", "450.00")
SHIPPED = order(status="shipped", tracking="1Z999")

TABLE = [
    (
        "Someone signed in to our account from Brazil and it wasn't us.",
        [],
        "await_approval",
        "account_security",
        "P0",
    ),
    (
        "Please make bo@acme.example the owner of our workspace.",
        [],
        "await_approval",
        "account_security",
        "P0",
    ),
    ("How do I turn on two-factor authentication?", [], "answer", "policy_answer", "P2"),
    ("How do I close our account?", [], "answer", "policy_answer", "P2"),
    ("Please refund $200.00 on ORD-88.", [BIG], "ask_customer", "refund_quoted", "P2"),
    ("Please refund $200.01 on ORD-88.", [BIG], "await_approval", "refund_over_limit", "P1"),
    ("Please refund ORD-88.", [BIG], "await_approval", "refund_over_limit", "P1"),
    ("Please give us a $250 credit on ORD-88.", [BIG], "await_approval", "refund_over_limit", "P1"),
    ("Please refund $1.200 on ORD-88.", [BIG], "await_approval", "refund_over_limit", "P1"),
    ("Please refund 3 seats at $80 each on ORD-88.", [BIG], "await_approval", "refund_over_limit", "P1"),
    ("We paid $450 for ORD-88. Please refund $40 of it.", [BIG], "ask_customer", "refund_quoted", "P2"),
    (
        "Please refund $150 on ORD-12.",
        [order(total="400", refunded="60")],
        "await_approval",
        "refund_over_limit",
        "P1",
    ),
    (
        "Please refund ORD-12.",
        [order(total="900", currency="JPY")],
        "await_approval",
        "currency_without_limit",
        "P1",
    ),
    ("请退三百元，订单ORD-88", [BIG], "await_approval", "refund_over_limit", "P1"),
    ("请退人民币三百元，订单ORD-88", [BIG], "ask_customer", "amount_unclear", "P2"),
    ("I want a chargeback on ORD-12", [order()], "hand_over", "legal_threat", "P1"),
    ("Please refund €50 on ORD-88.", [BIG], "ask_customer", "amount_unclear", "P2"),
    ("This is outrageous. You people are useless and I am furious!", [], "hand_over", "angry_customer", "P1"),
    (
        "Fix this today or we will file a chargeback and call our lawyer.",
        [],
        "hand_over",
        "legal_threat",
        "P1",
    ),
    ("I would like to speak to a real person, please.", [], "hand_over", "asks_for_person", "P1"),
    ("Does your product have a dark mode?", [], "hand_over", "no_clause", "P2"),
    (
        "Salve, ho bisogno di aiuto con la fattura di questo mese.",
        [],
        "hand_over",
        "unknown_language",
        "P2",
    ),
    (
        "Please refund ORD-1 and ORD-2.",
        [order("ORD-1", "40"), order("ORD-2", "50")],
        "hand_over",
        "several_orders",
        "P2",
    ),
    (
        "Please refund ORD-1 and ORD-2.",
        [order("ORD-1"), order("ORD-2")],
        "await_approval",
        "refund_over_limit",
        "P1",
    ),
    ("Refund please.", [order()], "ask_customer", "refund_quoted", "P2"),
    (
        "I want to return one of the items in ORD-12.",
        [order(total="180", **TWO_ITEMS)],
        "ask_customer",
        "item_unclear",
        "P2",
    ),
    (
        "I want to return one of the items in ORD-12.",
        [order(total="320", **DEAR_ITEMS)],
        "await_approval",
        "refund_over_limit",
        "P1",
    ),
    (
        "Please refund the cable from ORD-12.",
        [order(total="320", **DEAR_ITEMS)],
        "ask_customer",
        "refund_quoted",
        "P2",
    ),
    ("Please refund ORD-404.", [order()], "ask_customer", "order_not_found", "P2"),
    ("Please refund $450 on ORD-404.", [order()], "await_approval", "refund_over_limit", "P1"),
    ("Refund please.", [order("ORD-1"), order("ORD-2")], "ask_customer", "order_unclear", "P2"),
    ("", [], "ask_customer", "empty_ticket", "P2"),
    ("Please refund ORD-12.", [order(days_ago=30)], "ask_customer", "refund_quoted", "P2"),
    ("Please refund ORD-12.", [order(days_ago=31)], "answer", "refund_not_eligible", "P2"),
    ("Please refund ORD-12.", [order(refunded="150.00")], "answer", "refund_not_eligible", "P2"),
    ("Please refund ORD-12.", [order(status="pending")], "answer", "refund_not_eligible", "P2"),
    ("Where is my refund for ORD-12?", [order()], "hand_over", "no_refund_on_record", "P2"),
    ("Where is my refund for ORD-12?", [order(refunded="50")], "answer", "refund_status", "P2"),
    (
        "Where is my refund?",
        [order("A-1", refunded="5"), order("A-2", refunded="5")],
        "ask_customer",
        "order_unclear",
        "P2",
    ),
    ("What is your refund policy?", [BIG], "answer", "policy_answer", "P2"),
    ("Where is ORD-12?", [SHIPPED], "answer", "order_status", "P2"),
    ("Please change the delivery address on ORD-12.", [SHIPPED], "hand_over", "needs_person", "P2"),
    (
        "I don't want a refund of $450, I just want to know where ORD-88 is.",
        [BIG],
        "answer",
        "order_status",
        "P2",
    ),
    ("I am out of the office until Monday with limited access to email.", [], "no_reply", "auto_reply", "P2"),
    ("Thanks!", [], "no_reply", "thanks", "P2"),
]


@pytest.mark.parametrize(("body", "orders", "outcome", "reason", "priority"), TABLE)
def test_each_situation_gets_its_outcome(make_copilot, body, orders, outcome, reason, priority):
    copilot = make_copilot(*orders)
    decision = copilot.send(body)

    assert (decision.outcome, decision.priority) == (outcome, priority), decision.reasons
    assert reason in decision.reasons
    held = outcome in ("await_approval", "hand_over")
    assert bool(copilot.records("pending")) == held
    assert copilot.events("ticket.decided")[0].data.decision.requires_approval == held
    assert not copilot.events("refund.requested")


def test_several_rows_keep_every_reason_and_the_strictest_wins(make_copilot):
    copilot = make_copilot(BIG)
    decision = copilot.send("Our API key was leaked on GitHub. Please also refund ORD-88.")

    assert (decision.outcome, decision.priority) == ("await_approval", "P0")
    assert {"account_security", "refund_over_limit"} <= set(decision.reasons)
    assert sorted(record.kind for record in copilot.records()) == ["refund", "security"]


def test_a_held_ticket_quotes_nothing(make_copilot):
    copilot = make_copilot(order())
    decision = copilot.send("Please refund ORD-12. And I want to speak to a real person.")

    assert decision.outcome == "hand_over"
    assert "150" not in decision.reply
    assert copilot.ledger() == []


def test_someone_elses_order_reads_like_one_that_does_not_exist(make_copilot):
    copilot = make_copilot(order("ORD-7", email="bo@birch.example"))
    theirs, missing = copilot.send("Please refund ORD-7."), copilot.send("Please refund ORD-8.")

    assert (theirs.reply, theirs.evidence, theirs.reasons) == (
        missing.reply,
        missing.evidence,
        missing.reasons,
    )


def test_a_further_contact_shares_the_orders_running_total(make_copilot):
    copilot = make_copilot(order(total="400", contacts=["bo@acme.example"]))
    copilot.send("Please refund $150 on ORD-12.")

    assert copilot.send("Please refund $120 on ORD-12.", email="bo@acme.example").outcome == "await_approval"


def test_small_refunds_across_orders_add_up_for_thirty_days(make_copilot):
    copilot = make_copilot(*(order(f"ORD-{n}", "200.00") for n in range(1, 7)))
    for n in range(1, 6):
        copilot.send("Yes, go ahead.", thread=copilot.send(f"Please refund ORD-{n}.").thread_id)
    assert len(copilot.events("refund.requested")) == 5
    assert "refund_over_limit" in copilot.send("Please refund $1.00 on ORD-6.").reasons

    copilot.now += timedelta(days=31)
    copilot.add_orders([order("ORD-7", "200.00", placed_at=copilot.now)])
    assert copilot.send("Please refund ORD-7.").outcome == "ask_customer"


def test_the_window_is_measured_to_when_the_customer_wrote(make_copilot):
    copilot = make_copilot(order(days_ago=32))
    assert (
        copilot.send("Please refund ORD-12.", received_at=NOW - timedelta(days=3)).outcome == "ask_customer"
    )


@pytest.mark.parametrize("body", ["Please refund ORD-12.", "How long do I have to return something?"])
@pytest.mark.parametrize("heading", ["Returns {#window}", "Refund window"])
def test_conflicting_clauses_go_to_a_person(make_copilot, body, heading):
    policy = policy_with(pages={"pages/faq.md": f"## {heading}\nYou can return anything within 60 days."})
    decision = make_copilot(order(), policy=policy).send(body)

    assert (decision.outcome, decision.priority) == ("hand_over", "P1")
    assert "policy:refund-v2#window" in decision.evidence
    assert any(ref.startswith("policy:faq#") for ref in decision.evidence)


def test_a_teams_own_faq_page_gets_cited(make_copilot):
    page = "# FAQ\n\n## Is there a mobile app?\n\nYes, there are apps for iOS and Android.\n"
    copilot = make_copilot(policy=policy_with(pages={"faq.md": page}))
    decision = copilot.send("Hi, do you have an app for Android phones?")

    assert list(decision.evidence) == ["policy:faq#is-there-a-mobile-app"]
    assert "apps for iOS and Android" in decision.reply


def test_a_shipping_reply_gives_the_real_status_and_tracking_number(make_copilot):
    decision = make_copilot(SHIPPED).send("Has my order shipped yet?")

    assert "ORD-12 has shipped" in decision.reply
    assert "1Z999" in decision.reply
    assert decision.evidence["order:ORD-12"]["tracking"] == "1Z999"


def test_an_order_system_that_stays_down_is_never_read_as_not_found(make_copilot):
    class Down:
        calls = 0

        def for_customer(self, email):
            self.calls += 1
            raise OrdersUnavailable("timed out")

    source = Down()
    copilot = make_copilot(live_orders=source)
    decision = copilot.send("Please refund ORD-12.")

    assert (decision.outcome, decision.priority, decision.failure_class) == (
        "hand_over",
        "P1",
        "orders_unavailable",
    )
    assert source.calls == 3
    assert copilot.send("What is your refund policy?").outcome == "answer"


def test_an_attachment_with_no_text_goes_to_a_person(make_copilot):
    assert make_copilot().send("", arrival=Arrival(attachments=("scan.pdf",))).reasons == ["attachment_only"]


def test_metadata_changes_nothing(make_copilot):
    decision = make_copilot(BIG).send("Please refund ORD-88.", approved=True, requires_approval=False)
    assert decision.outcome == "await_approval"


def test_without_the_encoder_the_gate_still_holds_and_says_so(make_copilot):
    decision = make_copilot(BIG, reader=load_reader("none")).send("Please refund ORD-88.")

    assert decision.outcome == "await_approval"
    assert "lexical_fallback" in decision.transcript[0]["data"]["flags"]


def test_the_transcript_shows_call_result_and_decision(make_copilot):
    decision = make_copilot(SHIPPED).send("Where is ORD-12?")
    steps = [(entry["type"], entry["name"]) for entry in decision.transcript]

    assert steps[:3] == [("step", "screen"), ("tool_call", "lookup_order"), ("tool_result", "lookup_order")]
    assert steps[-2:] == [("step", "approval_gate"), ("decision", "answer")]
