"""What the built-in reader makes of refund requests and the asks around them."""

import pytest

from tests.support.copilot import NOW, order
from worker.understanding.facts import Figure, RefundRequest

KIT = order(
    "ORD-1",
    "220.00",
    items=[
        {"name": "Wireless Keyboard", "price": 120, "sku": "KB-200", "aliases": ["无线键盘"]},
        {"name": "Wireless Mouse", "price": 40, "aliases": ["无线鼠标"]},
        {"name": "USB-C Cable", "price": 20, "quantity": 3, "aliases": ["cord", "数据线"]},
    ],
)
YEAR = {"payment": "renewal", "interval": "yearly", "period_start": NOW, "period_end": "2027-07-08T00:00:00Z"}
SEATS = [{"name": "Pro plan seat", "price": 49, "quantity": 12}]
RENEWAL = order("in_7Qa", "588.00", invoice_number="A1B2-0007", plan="Pro", items=SEATS, subscription=YEAR)
MARCH = order("in_3Kx", "49.00", invoice_number="A1B2-0003", days_ago=110)


def quoted(refund):
    """What would be quoted: the scope, then each line (with "-" if kept, "xN" if counted) or the sum."""
    if refund is None or not refund.sure:
        return refund and "asks"
    lines = [f"{'-' * (i.role == 'kept')}{i.line}{f'x{i.count}' if i.count else ''}" for i in refund.items]
    sums = [str(figure.readings[0]) for figure in refund.figures if figure.role == "asked"]
    return " ".join([refund.scope, *lines, *sums])


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("Really disappointed with the quality. Refund my order.", "unstated"),
        ("Refund ORD-1 except the keyboard", "whole -0"),
        ("Please refund everything but the cable", "whole -2"),
        ("Please refund ORD-1, excluding the cable", "whole -2"),
        ("It arrived broken, so please refund the whole order.", "whole"),
        ("The mouse is broken. Please refund the mouse.", "items 1"),
        ("请退两根数据线", "items 2x2"),
        ("Please refund kb-200", "items 0"),
        ("Please refund the $120 keyboard", "items 0"),
        ("I'd like to return the keyboard and mouse for a refund, they feel cheap.", "items 0 1"),
        ("Please refund:\n- the mouse\n- 2 cables", "items 1 2x2"),
        ("Could you refund two of the cords?", "items 2x2"),
        ("Please refund all the cables", "items 2x3"),
        ("It came a week late. Please refund the shipping fee.", "shipping"),
        ("你好，订单 ORD-1 买错了，请帮我退款。", "unstated"),
    ],
)
def test_a_plain_request_is_sure(understand, body, expected):
    facts = understand(body, orders=[KIT]).facts
    assert (quoted(facts.refund), facts.asks) == (expected, ("refund",))


@pytest.mark.parametrize(
    "body",
    [
        "The mouse is broken. Please refund it.",
        "We are keeping the keyboard. Please refund the mouse.",
        "Please refund $10 off the keyboard, it is scratched.",
        "请退鼠标，键盘留着",
        "Everything works except the keyboard. Please refund that one.",
        "Only the keyboard arrived. Please refund what is missing.",
        "Please refund the cable for the keyboard",
        "Please refund a third",
        "Please refund the customs duty",
        "Please refund the headset on ORD-1",
        "Please refund the wireless one",
        "Please refund 2 keyboards",
        "Please refund the keyboard or the mouse",
        "Please refund the mouse and the shipping",
        "Refund ORD-1 minus the $20 shipping",
        "Please refund ORD-1. I had to pay $25 to a repair shop.",
        "The mouse is faulty. Please refund ORD-1.",
        "Please refund the keyboard. Actually no, the mouse.",
        "Please refund everything. Well, not all of it.",
        "Please refund everything I haven't opened.",
        "Please refund everything, I only want the mouse.",
        "I paid for engraving and it's not there. Refund please.",
        "You added a late fee to ORD-1. Please refund it.",
        "I am returning ORD-1. Please refund the postage.",
    ],
)
def test_a_request_with_a_word_out_of_place_is_not_sure(understand, body):
    assert quoted(understand(body, orders=[KIT]).facts.refund) == "asks"


@pytest.mark.parametrize(
    "body",
    [
        "If you cannot repair it, please refund ORD-1.",
        "A refund for ORD-1 would be much appreciated.",
        "Please refund ORD-1 as store credit.",
        "订单 ORD-1 除了键盘以外都退款",
    ],
)
def test_any_other_request_is_left_to_a_person_with_its_stake(understand, body):
    facts = understand(body, orders=[KIT]).facts
    assert (facts.refund, "refund" in facts.asks, facts.wanted_back.order_ids) == (None, True, ("ORD-1",))


@pytest.mark.parametrize(
    ("body", "asks"),
    [
        ("I accidentally deleted a project. Can I get it back?", ["how_to"]),
        ("Do you give refunds when someone cancels?", ["how_to"]),
        ("How do I refund a customer?", ["how_to"]),
        ("I was going to ask for a refund but it works now.", ["other"]),
        ("I want to delete my site", ["action"]),
        ("How do I cancel?", ["how_to"]),
        ("My export button throws an error", ["bug"]),
        ("You charged me $180 instead of $150", ["other"]),
        ("Where is order ORD-1? If it has not left yet, cancel it.", ["order_status", "action"]),
        ("Where is ORD-1? We need it for an event on Friday.", ["order_status"]),
        ("Where is ORD-1? The app keeps crashing when I upload a file.", ["bug", "order_status"]),
        ("I don't want a refund, I just need to know where ORD-1 is.", ["order_status"]),
        ("Any news on the $40 refund for ORD-1? It has not reached our account.", ["refund_status"]),
    ],
)
def test_there_is_no_refund_without_a_request_for_money_back(understand, body, asks):
    facts = understand(body, orders=[KIT]).facts
    assert (facts.refund, list(facts.asks)) == (None, asks)


@pytest.mark.parametrize(
    ("body", "expected", "order_ids", "more"),
    [
        ("We forgot to cancel. Could you refund invoice a1b2-0007?", "unstated", ["in_7Qa"], []),
        ("Please refund the Pro plan renewal and cancel it.", "unstated", ["in_7Qa"], ["action"]),
        ("I was charged $588 today. Can I get my money back?", "unstated", ["in_7Qa"], []),
        ("Please refund my latest invoice. How do I export my data?", "unstated", ["in_7Qa"], ["how_to"]),
        ("Please refund the March invoice.", "unstated", ["in_3Kx"], []),
        ("Cancel our subscription and refund the unused months.", "unused", [], ["action"]),
        ("We were charged twice. Please refund one of them.", "duplicate", [], []),
        ("Please refund 3 seats.", "items 0x3", ["in_7Qa"], []),
    ],
)
def test_a_subscription_request(understand, body, expected, order_ids, more):
    facts = understand(body, orders=[RENEWAL, MARCH]).facts
    assert (quoted(facts.refund), list(facts.refund.order_ids)) == (expected, order_ids)
    assert list(facts.asks) == ["refund", *more]


def test_a_month_with_no_invoice_rules_them_all_out(understand):
    request = understand("Please refund the May invoice.", orders=[RENEWAL, MARCH]).facts.refund
    assert (request.order_ids, set(request.ruled_out)) == ((), {RENEWAL.order_id, MARCH.order_id})


FIFTY = RefundRequest(order_ids=("ORD-1",), scope="amount", figures=(Figure(readings=(50,), role="asked"),))


@pytest.mark.parametrize(
    ("body", "expected", "relation", "asks"),
    [
        ("Yes please", "amount 50", "none", []),
        ("Yes please, and make sure I'm not charged again.", "amount 50", "none", ["action"]),
        ("Please refund the $50. I don't want to wait another 5 days.", "amount 50", "none", ["refund"]),
        ("This is my second refund email about it. Please refund $50", "asks", "none", ["refund"]),
        ("Please refund me, it has been a week.", "asks", "none", ["refund"]),
        ("Actually make it $60 instead", "amount 60", "correction", ["refund"]),
        ("just the mouse", "items 1", "correction", ["refund"]),
        ("Sorry, I meant ORD-2", "amount 50", "other_order", ["refund"]),
        ("Please refund another $30", "amount 30", "addition", ["refund"]),
        ("Thanks! Where is my refund?", None, None, ["refund_status"]),
        ("We paid $12 for postage", None, None, ["other"]),
        ("The export is stuck. How long will it take?", None, None, ["bug"]),
        ("I don't want the refund. Please close our account.", None, None, ["action"]),
    ],
)
def test_a_later_message_stands_to_the_open_request(understand, body, expected, relation, asks):
    facts = understand(body, orders=[KIT, order("ORD-2")], request=FIFTY).facts
    assert (quoted(facts.refund), facts.refund and facts.refund.relation) == (expected, relation)
    assert list(facts.asks) == asks


@pytest.mark.parametrize(
    ("first", "answer", "expected"),
    [
        ("Please refund $30", "it's ORD-1", "amount 30"),
        ("Please refund $30", "1", "amount 30"),
        ("Please refund part of ORD-1", "40", "amount 40"),
        ("Please refund part of ORD-1", "2", "asks"),
        ("Please refund part of ORD-1", "The keyboard and the mouse, please", "items 0 1"),
        ("Please refund part of ORD-1", "The whole order", "whole"),
        ("Please refund the cables", "just 2", "items 2x2"),
        ("Please refund the customs duty", "ORD-1", "asks"),
    ],
)
def test_an_answer_to_our_question_completes_the_request(by_wording, first, answer, expected):
    orders = [KIT, order("ORD-2")]
    request = by_wording(first, orders=orders).facts.refund
    refund = by_wording(answer, orders=orders, request=request, waiting_for="refund").facts.refund
    assert (quoted(refund), refund.order_ids) == (expected, ("ORD-1",))


@pytest.mark.parametrize(
    ("body", "expected", "relation"),
    [
        ("Yes, the mouse", "items 1", "none"),
        ("Yes. Oh and the keyboard too.", "items 0", "addition"),
        ("Yes. And the keyboard.", "asks", "none"),
    ],
)
def test_an_item_beside_a_yes_is_not_dropped(by_wording, body, expected, relation):
    request = by_wording("Please refund the mouse", orders=[KIT]).facts.refund
    refund = by_wording(body, orders=[KIT], request=request).facts.refund
    assert (quoted(refund), refund.relation) == (expected, relation)


def test_a_figure_given_for_an_unclear_request_is_kept_for_the_reviewer(by_wording):
    request = by_wording("Please refund the VAT on ORD-1", orders=[KIT]).facts.refund
    refund = by_wording(
        "The VAT was $45.60", orders=[KIT], request=request, waiting_for="refund"
    ).facts.refund
    assert (str(refund.figures[0].readings[0]), refund.sure) == ("45.60", False)


@pytest.mark.parametrize(
    ("body", "expected"),
    [("Our office is closing.", "unstated"), ("What is your refund policy?", None), ("Where is it?", None)],
)
def test_a_subject_is_a_request_unless_the_body_asks_something_else(understand, body, expected):
    assert quoted(understand(body, "Refund", orders=[KIT]).facts.refund) == expected


def test_a_request_deep_in_a_very_long_message_is_found_and_not_quoted(by_wording):
    log = "The export failed again.\n" * 3000
    refund = by_wording(f"{log}Please refund $30 on ORD-1.\n{log}", orders=[KIT]).facts.refund
    assert (refund.order_ids, refund.sure) == (("ORD-1",), False)


def test_a_language_without_refund_phrases_is_never_quoted(by_wording):
    facts = by_wording("Bitte erstatten Sie mir die Bestellung ORD-1.", orders=[KIT]).facts
    assert (facts.refund, facts.asks, facts.wanted_back.order_ids) == (None, ("refund",), ("ORD-1",))


@pytest.mark.parametrize(
    ("body", "cents"),
    [
        ("Refund ORD-1 except the keyboard", [10000]),
        ("Please refund everything but the mouse", [18000]),
        ("I accidentally deleted a project. Can I get it back?", []),
        ("Only the keyboard arrived. Please refund what is missing.", []),
        ("You charged me $220 instead of $150", []),
        ("No refund please, just resend the cable", []),
    ],
)
def test_a_yes_requests_the_right_amount_or_nothing(make_copilot, body, cents):
    copilot = make_copilot(KIT)
    copilot.send("yes please", thread=copilot.send(body).thread_id)
    assert [row.amount for row in copilot.ledger() if row.state == "requested"] == cents


def test_a_yes_in_the_threads_language_asks_for_nothing_new(by_wording):
    facts = by_wording("Ja, bitte.", orders=[KIT], request=FIFTY, language="de").facts
    assert (facts.stance, facts.refund, facts.asks) == ("confirm", FIFTY, ())
