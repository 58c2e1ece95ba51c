import pytest

from approvals.commands import Actor
from approvals.review.details import load_details
from support_copilot.cli.records import describe_details
from tests.approvals.web import HOSTILE, signed_in, tree, words
from tests.support.copilot import ANA, order

ASKS = "I want to speak to a person about our invoices."


def test_a_reviewer_sees_the_companys_invoices_and_the_sender_does_not(make_copilot):
    copilot = make_copilot(order("INV-7", "126.00", plan=HOSTILE), order("INV-9", email="cy@notacme.example"))
    decision = copilot.send(ASKS, email="bo@acme.example")
    assert "INV-7" not in f"{decision.reply} {decision.evidence} {copilot.records()[0].draft}"
    with signed_in(copilot) as inbox:
        page = inbox.get("/approvals/APR-1")
    shown = words(page).partition("A colleague’s invoices")[2]
    assert ("INV-7 USD 126.00" in shown, ANA in shown) == (True, True)
    assert "INV-9" not in shown
    assert not tree(page).xpath("//img[@onerror]")
    details = load_details(copilot.store, copilot.review_rules, "APR-1")
    printed = "\n".join(describe_details(Actor(copilot, "sam", "command"), details))
    assert f"A colleague's ({ANA}): INV-7 of 2026-07-03, USD 126.00" in printed


@pytest.mark.parametrize(
    ("sender", "orders"),
    [
        ("bo@gmail.com", [order(email="ana@gmail.com")]),
        ("bo@uni.example", [order(f"N{n}", email=f"student{n}@uni.example") for n in range(11)]),
        ("bo@books.example", [order(contacts=["cy@books.example"])]),
        ("bo@acme.example", [order(), order("ORD-13", email="bo@acme.example")]),
    ],
    ids=["free mail", "many buyers", "an accountant's client", "has orders"],
)
def test_a_shared_domain_is_not_always_a_colleague(make_copilot, sender, orders):
    copilot = make_copilot(*orders)
    copilot.send(ASKS, email=sender)
    assert copilot.current_facts("APR-1").colleagues_orders == []
