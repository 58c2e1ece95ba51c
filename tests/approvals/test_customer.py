from dataclasses import replace
from datetime import timedelta

from approvals.review.customer import MOST_INVOICES, load_customer
from infra.conversations import past
from infra.conversations.past import PastTicket, Said
from tests.approvals.test_history import found
from tests.approvals.web import HOSTILE, signed_in, tree, words
from tests.support.copilot import ANA, NOW, order
from tests.support.stores import QUESTION, TAKEOVER
from worker.billing.source import OrdersUnavailable


def test_the_panel_shows_their_plan_invoices_conversations_and_colleagues(make_copilot, database_url):
    invoices = [
        order(f"in_{number * 7 % 30}", days_ago=number, invoice_number=f"FB-{number}", plan=f"Plan {number}")
        for number in range(30)
    ]
    copilot = make_copilot(*invoices, database_url=database_url)
    with copilot.store.write() as connection:
        said = Said("customer", "Long ago", NOW - timedelta(days=400))
        past.save(connection, [PastTicket("77", ANA, "Imported one", (said,))])
    copilot.send(TAKEOVER, email=f"Ana Łoś <{ANA}>", subject=HOSTILE, received_at=NOW - timedelta(days=2))
    copilot.store_ticket(QUESTION, email="Bo <bo@acme.example>", subject="From Bo")
    copilot.store_ticket(QUESTION, email="cy@notacme.example", subject="From a stranger")
    thread = copilot.store_ticket(QUESTION, metadata={"Company": "Acme Ltd"}).thread_id

    with copilot.store.read() as connection:
        customer = load_customer(connection, thread)
    assert (customer.name, customer.company, customer.billing.plan.plan) == ("Ana Łoś", "Acme Ltd", "Plan 0")
    numbers = [each.invoice_number for each in customer.billing.invoices]
    assert numbers == [f"FB-{number}" for number in range(MOST_INVOICES)]
    assert [(each.ticket_id, each.needs_person) for each in customer.conversations] == [
        ("T-1", True),
        (None, False),
    ]
    assert [each.name for each in customer.colleagues] == ["Bo"]
    with signed_in(copilot) as inbox:
        page = inbox.get("/customer", params={"thread": thread})
    assert "FB-3 USD 150.00" in words(page)
    assert "Long ago" in words(page)
    assert not tree(page).xpath("//img[@onerror]")


def test_free_mail_and_unknown_senders_have_no_company(make_copilot):
    copilot = make_copilot(order(email="bo@gmail.com"))
    for email in ("bo@gmail.com", None, None, "ana@gmail.com"):
        copilot.store_ticket(QUESTION, email=email)
    with copilot.store.read() as connection:
        for customer in (load_customer(connection, thread) for thread in ("T-3", "T-4")):
            shown = (customer.company, customer.colleagues, customer.conversations, customer.billing.invoices)
            assert not any(shown)


def test_live_billing_is_asked_apart_and_may_be_down(copilot, inbox):
    def down(email):
        raise OrdersUnavailable("it timed out")

    inbox.app.state.site = replace(inbox.app.state.site, live_orders=lambda email: 1 / 0)
    assert tree(inbox.get("/tickets/T-1")).xpath("//live-billing/a/@href") == ["/customer?thread=T-1"]
    for source, shown in ((lambda email: [order("LIVE-1", email=email)], "LIVE-1"), (down, "it timed out")):
        inbox.app.state.site = replace(inbox.app.state.site, live_orders=source)
        assert shown in words(inbox.get("/customer?thread=T-1"))


def test_search_finds_a_customer_by_name_or_by_an_invoice_that_nobody_quoted(make_copilot, database_url):
    billed = order("in_9", email="t@wren.example", invoice_number="FB-2041")
    copilot = make_copilot(billed, database_url=database_url)
    copilot.send(TAKEOVER, email="Tobias McWrenn <t@wren.example>")
    copilot.send(QUESTION, email="Łukasz Søndergaard <lsondergaard@birch.example>")
    for q in ("Tobias McWrenn", "mcwrenn, tobias", "tob", "Wrenn", "FB-2041", "#fb 2041", "in_9"):
        assert found(copilot.store, q) == ["T-1"], q
    for q in ("lukasz", "ŁUKASZ", "luk sonder", "birc"):
        assert found(copilot.store, q) == ["T-2"], q
    assert found(copilot.store, "FB-2042") == found(copilot.store, "Tobias Søndergaard") == []
