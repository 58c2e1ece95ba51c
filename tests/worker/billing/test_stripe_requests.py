"""What a customer with a long history costs in requests, and what we say having read only a part."""

import pytest

from tests.support.copilot import ANA
from tests.support.fake_stripe import KEY
from tests.worker.billing.test_stripe_account import read
from worker.account.views import Account
from worker.agent.models.builtin import BuiltinModel
from worker.billing.stripe.api import StripeApi
from worker.billing.stripe.source import StripeOrders


@pytest.fixture
def history(fake):
    """5,000 invoices, oldest first. Pages hold ten, to keep the tests quick."""
    fake.page_size = 10
    fake.subscription(ANA)
    made, customer = [], fake.customer(ANA)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fake, "customer", lambda email: customer)
        for number in range(5000):
            days_ago = 94 if number < 4990 else 3
            parent = {
                "type": "subscription_details",
                "subscription_details": {"subscription": f"sub_{number}x"},
            }
            charge = fake.charge(ANA, 240_00, days_ago=days_ago)
            made.append(fake.invoice(ANA, 240_00, charge, days_ago=days_ago, parent=parent))
    fake.credit(made[-2], 1_00)
    return made


def send(live, fake, body, most=10, **options):
    fake.requests.clear()
    decision = live.send(body, **options)
    assert len(fake.requests) <= most, [path for _, path, *_ in fake.requests]
    return decision


class LooksAhead(BuiltinModel):
    """Has the likely lookups run first, as an LLM does."""

    def start(self, brief):
        assert brief.look_ahead()
        return super().start(brief)


@pytest.mark.parametrize("model", [BuiltinModel, LooksAhead])
def test_a_how_to_question_costs_no_request_and_any_other_ticket_ten_at_most(
    model, make_copilot, fake, history
):
    live = make_copilot(model=model(), live_orders=StripeOrders(StripeApi(KEY, fake.url)))
    for question in ("How do I export my data?", "How do I set up 2FA?", "How do I add seats?"):
        send(live, fake, question, most=0)
    for body in ("What plan am I on?", "Do we owe anything?", "Where is my refund?", "I want my money back."):
        assert send(live, fake, body).reply
        assert fake.requests


@pytest.mark.parametrize("by", ["number", "id", "charge"])
def test_an_old_invoice_is_fetched_by_itself_for_each_ticket_of_its_thread(live, fake, history, by):
    old = history[0]
    name = old.get(by) or fake.all("charge")[-1]["id"]
    decision = send(live, fake, f"Please refund invoice {name}.")
    if by == "id":  # an order goes by its charge's id and its number
        assert decision.approval_ids
        return
    assert "USD 178.19" in decision.reply
    send(live, fake, "Yes please", thread="T-1")
    assert [row.state for row in live.ledger()] == ["requested"]
    assert "USD 178.19" in send(live, fake, "Where is my refund?").reply


def test_an_old_invoice_is_checked_for_credits_and_must_be_the_senders(live, fake, history):
    fake.prorate(history[0], 178_19, on=fake.invoice(ANA, 0, days_ago=90, parent=history[0]["parent"]))
    theirs = fake.invoice("dana@other.example", 99_00, fake.charge("dana@other.example", 99_00))
    for name in (history[0]["number"], theirs["number"], fake.all("charge")[0]["id"], "A1B2C3D4-9999"):
        decision = send(live, fake, f"Please refund invoice {name}.")
        assert decision.approval_ids
        assert "find" not in decision.reply
    assert not [row for row in live.ledger() if row.state == "quoted" or row.amount == 99_00]


def test_nothing_is_said_of_the_whole_account_from_a_part(fake, history):
    source = StripeOrders(StripeApi(KEY, fake.url))
    account = Account(source.for_customer(ANA), ANA, source)
    text, note = read(account, "balance")
    assert "another may be unpaid" in note
    assert "unpaid" not in text + read(account, "summary")[0]
    assert read(account, "invoices")[0].startswith("These are your latest 10 invoices")


def test_without_the_search_nobody_is_told_that_their_invoice_does_not_exist(live, fake):
    invoice = fake.invoice("Ana@Acme.example", 99_00, fake.charge("Ana@Acme.example", 99_00))
    fake.customer("newer@other.example")
    fake.searches, fake.page_size = False, 1
    decision = live.send(f"Please refund invoice {invoice['number']}.")
    assert decision.approval_ids
    assert "find" not in decision.reply
