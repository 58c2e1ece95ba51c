"""The built-in procedures, from the files that the manual ships, against our fake."""

from datetime import timedelta
from pathlib import Path

import pytest

from infra.policy.mistakes import PolicyInvalid
from infra.queues.names import DELIVERIES, RUN_ACTION
from infra.settings import Settings
from tests.support.copilot import ANA, policy_with
from tests.support.fake_stripe import DAY, KEY, refuse
from tests.support.procedures import Desk, Proposer, propose
from tests.worker.billing.payer import Payer
from worker.actions.procedure_calls import ProcedureCalls
from worker.billing.stripe.api import StripeApi
from worker.billing.stripe.checking import missing_permissions
from worker.billing.stripe.source import StripeOrders
from worker.effects.executor import Executor

FILES = {
    f"procedures/{path.name}": path.read_text()
    for path in (Path(__file__).parents[3] / "docs/example/stripe").glob("*.yaml")
}
FILES["procedures/change_seats.yaml"] += "needs: [customer]\n"
SEATS = "Please take us to 5 seats.", propose("change_seats", seats=5)
CANCEL = "Please cancel our subscription.", propose("cancel_at_period_end")
CANCEL_NOW = "Please end our subscription today.", propose("cancel_now")


class StripeDesk(Desk):
    def __init__(self, make_copilot, fake, *edits):
        settings, self.model = Settings(**fake.settings()), Proposer()
        calls = ProcedureCalls(settings, now=lambda: self.copilot.now)
        orders, files = StripeOrders(StripeApi.of(settings)), dict(FILES)
        for old, new in edits:
            files = {name: text.replace(old, new) for name, text in files.items()}
        self.copilot = copilot = make_copilot(
            model=self.model, policy=policy_with(pages=files), procedure_calls=calls, live_orders=orders
        )
        copilot.consumer.add(RUN_ACTION, Executor(copilot.consumer, copilot.policy, orders, calls))
        wake = copilot.store.wake
        copilot.store.wake = lambda queue: queue == DELIVERIES or wake(queue)
        fake.clock = lambda: copilot.now.timestamp()


@pytest.fixture
def desk(make_copilot, fake):
    return StripeDesk(make_copilot, fake)


def subscribe(fake, paid=126_00, used=5, days=30, **more):
    subscription = fake.subscription(ANA, days_left=days - used, days=days, **more)
    parent = {"type": "subscription_details", "subscription_details": {"subscription": subscription["id"]}}
    fake.invoice(ANA, paid, fake.charge(ANA, paid, days_ago=used), days_ago=used, days=days, parent=parent)
    return subscription


def writes(fake):
    return [(how, form) for how, path, form, _ in fake.requests if how != "GET" and "/subscriptions/" in path]


def test_a_cancellation_at_the_periods_end_waits_for_the_yes(desk, fake):
    subscription = subscribe(fake)
    assert "stays active until 2026-08-02" in desk.say(*CANCEL).reply
    desk.work()
    assert writes(fake) == []
    desk.say("Yes please")
    assert "ends on 2026-08-02" in desk.work().reply
    assert (subscription["cancel_at_period_end"], subscription["status"]) == (True, "active")
    assert list(fake.keys)[-1] == f"ACT-1:{subscription['id']}"


@pytest.mark.parametrize(("seats", "cost", "then"), [(5, "70.00", "281.00"), (2, "-35.00", "50.00")])
def test_seats_cost_what_the_offer_said_however_late_the_yes_comes(desk, fake, seats, cost, then):
    subscription = subscribe(fake)
    earlier = {"start": int(fake.clock()) - DAY, "end": int(fake.clock())}
    fake.add("ii", "invoiceitem", customer=subscription["customer"], amount=1_00, period=earlier)
    offer = desk.say(f"Please take us to {seats} seats.", propose("change_seats", seats=seats)).reply
    assert all(words in offer for words in (f"from 3 to {seats} seats", f"USD {cost}", f"USD {then}"))
    assert len(fake.requests) <= 10
    desk.copilot.now += timedelta(days=3)
    fake.requests.clear()
    desk.say("Yes")
    assert len(fake.requests) <= 10
    assert f"You now have {seats} seats" in desk.work().reply
    assert [item["quantity"] for item in subscription["items"]["data"]] == [seats]
    assert fake.preview(subscription)["amount_due"] == int(then.replace(".", ""))


def test_an_offer_of_seats_must_state_the_cost(make_copilot, fake):
    with pytest.raises(PolicyInvalid, match=r"must state \{cost\}"):
        StripeDesk(make_copilot, fake, ("{cost}", "a little"))


def test_a_price_that_has_changed_since_the_offer_goes_to_a_person(desk, fake):
    subscription = subscribe(fake)
    desk.say(*SEATS)
    subscription["items"]["data"][0]["price"]["unit_amount"] = 60_00
    desk.say("Yes"), desk.work()
    assert "{cost} was USD 70.00" in desk.notes
    assert writes(fake) == []


def test_a_trial_is_extended_once_though_the_answer_is_lost_and_the_key_forgotten(make_copilot, fake):
    desk = StripeDesk(make_copilot, fake, ("run: stripe:extend", "needs: [customer]\nrun: stripe:extend"))
    ends = int(fake.clock()) + 2 * DAY
    subscription = subscribe(fake, status="trialing", trial_end=ends)

    def drop(method, path):
        if method == "POST" and len(writes(fake)) == 1:
            fake.keys.clear()
            raise ConnectionError

    fake.after = drop
    assert "by 7 days, until 2026-07-17" in desk.ask().reply
    desk.say("Yes")
    assert "now ends on 2026-07-17" in desk.work().reply
    assert subscription["trial_end"] == ends + 7 * DAY
    assert [form["proration_behavior"] for _, form in writes(fake)] == ["none", "none"]


@pytest.mark.parametrize(
    ("spoil", "note"),
    [
        (lambda fake, one: fake.subscription(ANA), "has 2 subscriptions"),
        (lambda fake, one: fake.subscription("Ana@Acme.example"), "has 2 subscriptions"),
        (lambda fake, one: one["items"]["data"].append(one["items"]["data"][0]), "several items"),
        (lambda fake, one: one.update(schedule="sub_sched_1"), "schedule"),
        (lambda fake, one: one.update(pause_collection={"behavior": "void"}), "pause_collection"),
        (lambda fake, one: one.update(pending_update={"expires_at": 1}), "pending_update"),
        (lambda fake, one: one.update(cancel_at=2_000_000_000), "already set to end"),
        (lambda fake, one: one.update(status="past_due"), "past due"),
        (lambda fake, one: one.update(status="canceled"), "no subscriptions"),
        (lambda fake, one: one["items"]["data"][0].update(quantity=None), "not priced by the seat"),
    ],
)
def test_anything_but_one_plain_subscription_is_a_persons(desk, fake, spoil, note):
    spoil(fake, subscribe(fake))
    assert "We can" not in desk.say(*SEATS).reply
    assert note in desk.notes


def test_a_paid_subscription_gets_no_trial(desk, fake):
    subscribe(fake)
    desk.ask()
    assert "The subscription is active" in desk.notes


@pytest.mark.parametrize(("status", "fate"), [(500, "may or may not have been done"), (403, "was not done")])
def test_a_call_that_does_not_go_through_opens_a_record(desk, fake, status, fate):
    subscribe(fake)
    desk.say(*CANCEL), desk.say("Yes")
    fake.before = refuse(status, only="POST /v1/subscriptions")
    assert "ends on" not in desk.work().reply
    assert fate in desk.notes
    assert desk.events[-1] == "action.failed"


def test_the_check_asks_for_the_right_to_change_subscriptions(fake):
    api = StripeApi(KEY, fake.url)
    assert missing_permissions(api, pays=False, changes=True) == []
    fake.before = refuse(403, only="POST")
    assert missing_permissions(api, pays=False, changes=True) == ["write subscriptions"]


def test_cancelling_now_refunds_through_the_ledger_and_stripe_credits_nothing(desk, fake):
    subscription = subscribe(fake, 240_00, used=94, days=365)
    payer = Payer(desk.copilot, **fake.settings(stripe_pays=True))
    offer = desk.say(*CANCEL_NOW)
    assert all(words in offer.reply for words in ("USD 178.19", "ends your subscription", "access stops"))
    assert not offer.approval_ids

    def drop(method, path):
        if method == "DELETE":
            raise ConnectionError

    fake.after = drop
    assert not desk.say("Yes please").approval_ids
    assert "Your subscription has ended" in desk.work().reply
    assert payer.run().state == "paid"
    assert [refund["amount"] for refund in fake.all("refund")] == [178_19]
    assert (subscription["status"], fake.all("invoiceitem"), len(writes(fake))) == ("canceled", [], 1)
    assert desk.events == ["action.requested", "action.done"]
    assert desk.copilot.records() == []


def test_above_the_limit_nothing_is_cancelled_before_the_verdict_and_the_yes(desk, fake):
    subscription = subscribe(fake, 2400_00, used=94, days=365)
    [record] = desk.say(*CANCEL_NOW).approval_ids
    assert "ends your subscription" in desk.copilot.settle(record).reply
    desk.work()
    assert subscription["status"] == "active"
    desk.say("Yes please"), desk.work()
    assert subscription["status"] == "canceled"
    assert [(row.state, row.amount) for row in desk.copilot.ledger()] == [("requested", 1781_91)]


def test_a_cancellation_that_needs_a_reviewer_gets_one(make_copilot, fake):
    desk = StripeDesk(make_copilot, fake, ("needs: [customer]\n", ""))
    subscription = subscribe(fake, 240_00, used=94, days=365)
    desk.say(*CANCEL_NOW)
    [record] = desk.say("Yes please").approval_ids
    desk.work()
    assert subscription["status"] == "active"
    desk.copilot.settle(record), desk.work()
    assert subscription["status"] == "canceled"


def test_a_refund_never_cancels_another_subscription(desk, fake):
    subscribe(fake, 240_00, used=94, days=365)["status"] = "canceled"
    other = fake.subscription(ANA)
    desk.say(*CANCEL_NOW), desk.say("Yes please"), desk.work()
    assert other["status"] == "active"
    assert "{subscription} was" in desk.notes


def test_where_nothing_is_refunded_the_wish_to_cancel_goes_to_a_person(desk, fake):
    subscribe(fake, used=10)
    assert desk.say(*CANCEL_NOW).approval_ids
    assert desk.copilot.ledger() == writes(fake) == []
