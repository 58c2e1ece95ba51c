import pytest

from worker.replies.prose import prose_problem

EVIDENCE = """{"order_id": "ORD-88", "status": "shipped", "currency": "USD", "total": "150.00",
"tracking": "1Z999AA10123456784", "expected": "2026-07-14"}
Delivery takes 3 to 5 business days. See https://help.vendor.example/shipping."""


@pytest.mark.parametrize(
    "prose",
    [
        "Hello Ana,\n\nOrder ORD-88 has shipped. The tracking number is 1Z999AA10123456784.\n\nKind regards",
        "It is expected on July 14, 2026. Delivery takes three to five business days.",
        "The order's total is $150. More is at https://help.vendor.example/shipping.",
        "I'm sorry for the wait. I checked the order, and it is on its way. Feel free to reply.",
        "You can download invoices under Billing > Invoices.",
        "您好，订单 ORD-88 已发货，预计7月14日送达。",
    ],
)
def test_prose_that_only_repeats_the_evidence_passes(prose):
    assert prose_problem(prose, EVIDENCE) is None


@pytest.mark.parametrize(
    ("prose", "cause"),
    [
        ("The total is $88.", "amount"),
        ("The total is €150.", "amount"),
        ("The total is five dollars.", "amount"),
        ("It arrives on 15 July.", "date"),
        ("It arrives tomorrow.", "date"),
        ("It takes two days.", "number"),
        ("Order ORD-8 has shipped.", "id"),
        ("See https://help.vendor.example/shipping.evil.example", "link"),
        ("Write to help@evil.example", "link"),
        ("Your refund is on its way.", "money"),
        ("Next month is on us.", "money"),
        ("You won't be charged for it.", "money"),
        ("It should be back on your card soon.", "money"),
        ("A re\u200bfund is coming.", "money"),
        ("款项将原路退回。", "money"),
        ("Your 2FA has been disabled.", "access"),
        ("You are now the owner.", "access"),
        ("您的密码已重置。", "access"),
        ("We'll send another one.", "commitment"),
        ("I transferred the workspace to Bo.", "commitment"),
        ("Consider it handled.", "commitment"),
        ("我们会尽快处理。", "commitment"),
        ("Thanks for writing to us about it. Le devolveremos el importe.", "language"),
        ("Wir überweisen Ihnen den Betrag.", "language"),
        ("全額を返金いたします。", "cannot be checked"),
        ("Your r\u0435fund is coming.", "cannot be checked"),
        (" ", "empty"),
    ],
)
def test_a_problem_is_named(prose, cause):
    assert cause in prose_problem(prose, EVIDENCE)
