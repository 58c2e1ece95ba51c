import pytest

from infra.settings import Settings
from tests.support.copilot import ANA, NOW, policy_with
from tests.support.fake_stripe import DAY, KEY
from tests.worker.billing.test_stripe_orders import refuse
from worker.account.views import Account, View, show
from worker.billing.stripe.api import StripeApi
from worker.billing.stripe.checking import check_key
from worker.billing.stripe.source import StripeOrders
from worker.replies.renderer import ReplyRenderer

RENDERER = ReplyRenderer(policy_with().on(NOW.date()), "en")
TODAY = int(NOW.timestamp())


def subscribe(fake, **more):
    """Three seats, paid for until 2 August."""
    subscription = fake.subscription(ANA, **more)
    parent = {"type": "subscription_details", "subscription_details": {"subscription": subscription["id"]}}
    invoice = fake.invoice(ANA, 126_00, fake.charge(ANA, 126_00), days=30, parent=parent)
    invoice["lines"]["data"][0] |= {"quantity": 3, "description": "3 × Growth (at $42.00 / month)"}
    return subscription, invoice


def account_in(fake):
    source = StripeOrders(StripeApi(KEY, fake.url))
    return Account(source.for_customer(ANA), ANA, source)


def read(account, view="subscription"):
    shown = show(View(view=view), account, NOW)
    return RENDERER.body(shown.parts), shown.needs_person


def test_stripe_says_what_is_in_force_now_and_what_comes_next(fake):
    subscribe(fake, seats=5)
    text, note = read(account_in(fake))
    assert note is None
    assert text == (
        "You are on Growth with 5 seats, billed monthly. Your subscription renews on 2 August 2026. "
        "We expect the next invoice to be USD 210.00. "
        "Your latest invoice, A1B2C3D4-0001 of 3 July 2026, is USD 126.00. That invoice is paid."
    )


@pytest.mark.parametrize(
    ("fields", "says"),
    [
        ({"cancel_at_period_end": True}, "is set to end on 2 August 2026"),
        ({"cancel_at": TODAY + 25 * DAY}, "is set to end on 2 August 2026"),
        ({"status": "canceled", "ended_at": TODAY - DAY}, "ended on 7 July 2026"),
        ({"status": "trialing", "trial_end": TODAY + 2 * DAY}, "Your trial runs until 10 July 2026"),
        ({"status": "past_due"}, "Your period ends on 2 August"),
        ({"pause_collection": {"behavior": "void"}}, "Your period ends on 2 August"),
        ({"schedule": "sub_sched_1"}, "Your period ends on 2 August"),
        ({"pending_update": {"expires_at": TODAY}}, "Your period ends on 2 August"),
    ],
)
def test_only_a_subscription_that_will_renew_is_said_to(fake, fields, says):
    subscribe(fake, **fields)
    text, note = read(account_in(fake))
    assert says in text
    assert "renews" not in text
    assert note is None


def test_a_paused_subscription_needs_a_person(fake):
    subscribe(fake, status="paused")
    text, note = read(account_in(fake))
    assert "paused" in note
    assert "You are on" not in text


def test_an_add_on_is_not_taken_for_the_plan(fake):
    items = subscribe(fake, name="Extra storage", seats=50)[0]["items"]["data"]
    items.append(items[0] | {"id": "si_2", "quantity": 3})
    assert read(account_in(fake))[0].startswith(
        "You have a subscription, billed monthly. Your subscription renews"
    )


@pytest.mark.parametrize(
    ("path", "says", "lacks", "named"),
    [
        (
            "subscriptions",
            "Growth with 3 seats, billed monthly. Your period ends",
            "renews",
            "read subscriptions",
        ),
        ("products", "It is for Growth with 3 seats", "You are on", "read products"),
        ("create_preview", "renews on 2 August", "next invoice", "preview invoices"),
    ],
)
def test_a_key_without_a_permission_says_less_and_the_check_names_it(fake, path, says, lacks, named):
    subscribe(fake)
    settings = Settings(**fake.settings())
    assert check_key(settings, has_webhook=True)[0] == "ok"
    fake.before = refuse(403, only=path)
    text, note = read(account_in(fake))
    assert says in text
    assert lacks not in text
    assert note is None
    result, detail = check_key(settings, has_webhook=True)
    assert result == "warning"
    assert f"may not {named}, so" in detail


def test_stripe_is_asked_only_for_what_a_view_needs_and_only_once(fake):
    subscribe(fake)
    account = account_in(fake)
    fake.requests.clear()
    for view in ("invoices", "change", "balance"):
        read(account, view)
    assert fake.requests == []
    read(account), read(account, "invoice")
    asked = len(fake.requests)
    read(account, "summary"), read(account, "invoice")
    assert len(fake.requests) == asked


def test_a_link_is_fetched_when_it_is_sent_and_left_out_if_stripe_fails(fake):
    _, invoice = subscribe(fake)
    invoice["hosted_invoice_url"] = "https://invoice.stripe.example/old"
    account, unlucky = account_in(fake), account_in(fake)
    invoice["hosted_invoice_url"] = "https://invoice.stripe.example/new"
    assert read(account, "invoice")[0].endswith("You can get a copy here: https://invoice.stripe.example/new")
    fake.before = refuse(500)
    text, note = read(unlucky, "invoice")
    assert text.endswith("That invoice is paid.")
    assert note is None
