from decimal import Decimal

import pytest

from tests.support.copilot import order

ORDERS = [order("ORD-88", "900"), order("#1001")]


@pytest.fixture(scope="module")
def facts(by_wording):
    return lambda body, subject="": by_wording(body, subject, orders=ORDERS).facts


def described(refund):
    """Readings joined by "/", with "!" on a sum that is asked for, and "?" if it would not be quoted."""
    figures = [
        "/".join(f"{reading.normalize():f}" for reading in figure.readings) + "!" * (figure.role == "asked")
        for figure in refund.figures
    ]
    return " ".join(figures + ["?"] * (not refund.sure))


@pytest.mark.parametrize(
    ("written", "value", "currency"),
    [
        ("$1,200", "1200", "USD"),
        ("1.200,50 €", "1200.50", "EUR"),
        ("1 200,50 €", "1200.50", "EUR"),
        ("€12,50", "12.50", "EUR"),
        ("USD 200.01", "200.01", "USD"),
        ("usd200.01", "200.01", "USD"),
        ("450USD", "450", "USD"),
        ("450$", "450", "USD"),
        ("$450 CAD", "450", "CAD"),
        ("A$ 90", "90", "AUD"),
        ("CHF 1'200.50", "1200.50", "CHF"),
        ("₹1,20,000", "120000", "INR"),
        ("£.50", "0.50", "GBP"),
        ("1.2k", "1200", None),
        ("$1.5 million", "1500000", "USD"),
        ("two hundred and fifty dollars", "250", "USD"),
        ("two hundred dollars and one cent", "200.01", "USD"),
        ("twelve hundred euros", "1200", "EUR"),
        ("a hundred and twenty-five quid", "125", "GBP"),
        ("one thousand, two hundred dollars", "1200", "USD"),
        ("two-hundred-and-one dollars", "201", "USD"),
        ("200 bucks", "200", "USD"),
        ("a grand", "1000", None),
        ("2 grand", "2000", None),
        ("450", "450", None),
        ("＄４５０", "450", "USD"),
        ("$4\u200b5\u200d0", "450", "USD"),
        ("３００元", "300", "CNY"),
        ("三百元", "300", "CNY"),
        ("两百五", "250", None),
        ("一千零五十块钱", "1050", "CNY"),
        ("一万二", "12000", None),
        ("1.5万", "15000", None),
        ("2万5千元", "25000", "CNY"),
        ("壹仟伍佰元整", "1500", "CNY"),
        ("99块9", "99.9", "CNY"),
        ("300美元", "300", "USD"),
        ("人民币1，500", "1500", "CNY"),
        ("¥300", "300", "CNY"),
        ("5000日元", "5000", "JPY"),
        ("3 seats at $80 each", "240", "USD"),
        ("three licences, $80 apiece", "240", "USD"),
        ("3 x $80", "240", "USD"),
    ],
)
@pytest.mark.parametrize("sentence", ["Please refund {} for ORD-88.", "订单ORD-88，请退款{}，谢谢"])
def test_an_amount_is_read_as_people_write_it(facts, sentence, written, value, currency):
    (amount,) = facts(sentence.format(written)).refund.figures
    assert amount.readings == (Decimal(value),)
    assert next(iter(amount.currencies), None) == currency
    assert amount.role == "asked"


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("Refund $1.200", "1.2/1200! ?"),
        ("Refund two fifty dollars", "2.5/250! ?"),
        ("Refund a few hundred dollars", "200/500! ?"),
        ("Refund $100-300", "100/300! ?"),
        ("Refund 100 to 300 dollars", "100/300! ?"),
        ("请退两三百块", "200/300! ?"),
        ("请退200多元", "200/201! ?"),
        ("Refund 3 seats at $80", "80! ?"),
        ("Refund $80 per seat", "80! ?"),
        ("Refund both orders, $150 each", "150! ?"),
        ("Refund half of the $300", "300! ?"),
        ("Refund about $50", "50! ?"),
        ("We paid $900. Please refund $40.", "40!"),
        ("We paid $500. Please refund $40.", "40! 500! ?"),
        ("Please refund $150 plus 120", "150! 120! ?"),
        ("Refund $150 for the January seats and $150 for the February seats", "150! 150! ?"),
        ("Refund $150 for ORD-88.\nAlso $120 for the hub.", "150! 120! ?"),
        ("Refund ORD-88. Also refund $20 for postage.", "20! ?"),
        ("Refund $300, not $150", "300! 150! ?"),
        ("Can I have my 450 back?", "450!"),
        ("Refund 450 because it broke", "450!"),
        ("Refund ORD-88, it was 900", ""),
        ("Refund ORD-88, it was 450", "450 ?"),
        ("Refund the dock on our $900 invoice", "900! ?"),
        ("Order 1001, $40 refund please", "40!"),
        ("我付了900美元，请退40美元", "40! 900! ?"),
        ("订单1001，请退200元", "200! ?"),
    ],
)
def test_readings_and_what_is_asked(facts, body, expected):
    assert described(facts(body).refund) == expected


@pytest.mark.parametrize(
    "body",
    [
        "Refund ORD-88",
        "Refund order 4500",
        "Refund #1001",
        "Refund 2 items",
        "Refund 50%",
        "Refund for 2025 please",
        "We have 3, refund 1",
        "Refund 500 points",
        "Refund one of them",
        "Refund 3 to 5 days late",
        "Refund 2026-07-08",
        "Refund for 12.07.2026 please",
        "I was charged 3 times on 12/07 at 10:30",
        "We were billed for 12, we have 10 seats",
        "I paid 2 weeks ago",
        "Call +1 415 555 0199 or 020 7946 0958",
        "Card ending 4242, ZIP 94107",
        "Since version 2.10 we get error 500",
        "We run PHP 8.1 and will try 3 more",
        "The 4k monitor, for 1.2k users",
        "It weighs 5 pounds",
        "We won 3 awards",
        "Refund the X200",
        "退2件商品",
        "退3块硬盘",
        "我们一块退了吧",
        "千万不要发货，万一丢了十分麻烦",
        "有1.5万条记录，积分三千",
        "7月8日下单，电话13800138000",
    ],
)
def test_other_numbers_are_not_amounts(facts, body):
    assert facts(body).figures == ()


def test_a_subject_that_repeats_the_amount_does_not_double_it(facts):
    assert described(facts("Please refund $150.", "Refund $150").refund) == "150!"
    assert (
        described(facts("Refund $150 for one and $150 for the other.", "Refund $150").refund) == "150! 150! ?"
    )
