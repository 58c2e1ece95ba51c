"""Whatever customers, reviewers, billing and time do, in whatever order, the money rules hold.

The machine keeps its own account of what billing returned and what each customer saw, and compares
that with the events.
"""

import json
import re
from collections import Counter, defaultdict
from contextlib import suppress
from datetime import timedelta
from decimal import Decimal
from itertools import count

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from sqlalchemy import select

import producers.tasks
from approvals.commands import MarkPaid
from infra.arrival import Arrival
from infra.queues.broker import create_celery
from infra.queues.names import QUEUES
from infra.review import VerdictRefused
from infra.settings import MEMORY_BROKER
from infra.store import deliveries, tables
from infra.store.ledger import load_rows
from tests.support.copilot import order
from tests.support.example_api import ExampleApi
from tests.support.procedures import Desk, Proposer, propose
from tests.support.replies import act
from worker.billing.importing import import_orders
from worker.billing.stored import stored_orders
from worker.refunds.totals import OrderBalance

PAID, LIMIT = 300_00, 200_00
ITEMS = [{"name": "Keyboard", "price": "120"}, {"name": "Monitor", "price": "180"}]
REQUESTS = st.sampled_from(
    [
        *(f"Please refund ${amount} on {{order}}." for amount in (150, 260)),
        *(f"Please refund another ${amount} on {{order}}." for amount in (100, 40, 150)),
        "Please refund the keyboard from {order}.",
        "Please refund {order}.",
    ]
)
TRIALS = st.sampled_from([f"Could we have {days} more days on our trial?" for days in (3, 7, 30)])
YESES = st.sampled_from(["Yes, go ahead.", "ok"])
OTHER_WORDS = st.sampled_from(
    ["Where is my order {order}?", "Actually make it $120.", "Actually we'll keep it.", "I want a person."]
)
TOO_EARLY = st.sampled_from(["undecided", "undelivered", "fetched late"])
MOSTLY = st.sampled_from([True, True, False])
THREADS = st.sampled_from("aab")
# With a bare total, an outside refund of exactly our amount is taken for ours. These never are.
OUTSIDE = st.sampled_from([70_01, 130_03])


class ReadsTrials(Proposer):
    """Proposes the extension that a message asks for, and leaves any other to the built-in model."""

    def start(self, brief):
        days = re.search(r"(\d+) more days", brief.body)
        self.calls, self.asks = [propose(days=days[1])] if days else (), ["action"]
        return super().start(brief)


class Mail:
    """A channel whose replies wait as drafts."""

    name, reaches_customer, takes_notes, safe_to_repeat = "mail", True, False, False
    to_customer_alone = True

    def __init__(self):
        self.last_sent = {}

    def send(self, outgoing):
        self.last_sent[outgoing.reply.thread_id] = outgoing.reply.reply

    def register(self, app, store, consumer):
        return []


def dollars(cents):
    return Decimal(cents).scaleb(-2)


class Customer(RuleBasedStateMachine):
    """One customer with one order, in a store that all runs share."""

    def __init__(self, copilot, mail, api, number, reached):
        super().__init__()
        self.copilot, self.mail, self.reached = copilot, mail, reached
        self.order_id, self.email = f"ORD-{number}", f"customer{number}@acme.example"
        self.placed_at = copilot.now
        self.api, self.ran = api, set()
        api.accounts[self.email] = {"status": "trialing", "trial_end": "2026-07-10"}
        self.requests = {}
        self.made = []
        """Billing's refunds, oldest first: the amount, and our id if it is ours."""
        self.exported = []
        self.accepted = defaultdict(list)
        """By thread, each offer that was the last thing delivered when the customer said yes."""

    @initialize(
        lists_refunds=st.booleans(),
        amount=st.sampled_from([150, 100]),
        draft=st.sampled_from(["send", "send", "discard"]),
        reports=MOSTLY,
        exports=st.booleans(),
        elsewhere=MOSTLY,
        asks_again=MOSTLY,
        early=st.none() | TOO_EARLY,
        trial=st.none() | st.booleans(),
    )
    def begin(self, lists_refunds, amount, draft, reports, exports, elsewhere, asks_again, early, trial):
        """Most histories start from a refund or two, since few random steps would get that far."""
        self.lists_refunds = lists_refunds
        self.import_everything()
        if trial is not None:
            self.extend_the_trial("a", "Could we have 3 more days on our trial?", False, loses_answer=trial)
        if early:
            self.say_yes_too_early("a", f"Please refund ${amount} on {{order}}.", "ok", early)
        self.ask("a", f"Please refund ${amount} on {{order}}.", draft)
        self.say_yes("a", "Yes, go ahead.")
        if self._unpaid():
            self.billing_pays(reports, exports)
        if elsewhere:
            self.refund_elsewhere(70_01, catches_up=False)
        if asks_again:
            self.get_all_that_can_be_had("a", "Please refund another $100 on {order}.")

    @rule(thread=THREADS, words=REQUESTS | TRIALS, draft=st.sampled_from(["send", "send", "discard", None]))
    def ask(self, thread, words, draft):
        self._write(thread, words, draft)

    @rule(thread=THREADS, words=YESES)
    def say_yes(self, thread, words):
        self._note_yes(thread)
        self._write(thread, words)

    @rule(thread=THREADS, words=REQUESTS | TRIALS, yes=YESES, when=TOO_EARLY)
    def say_yes_too_early(self, thread, words, yes, when):
        """The yes is noted against what they had seen by then, which is not the offer that is to come."""
        thread_id, written = self._thread(thread), self.copilot.now
        self._note_yes(thread)
        wake, self.copilot.store.wake = self.copilot.store.wake, lambda queue: None
        self._store(thread, words)
        if when != "undecided":
            self._work()
        if when != "fetched late":
            self._store(thread, yes)
        self.copilot.store.wake = wake
        self.copilot.now += timedelta(seconds=2)
        self._deal_with_drafts(thread_id, "send")
        if when == "fetched late":
            self._store(thread, yes, received_at=written)
            self._deal_with_drafts(thread_id, "send")
        self.reached[when] += 1

    @rule(thread=THREADS, words=REQUESTS | TRIALS, between=st.none() | OTHER_WORDS | TRIALS, yes=YESES)
    def ask_and_say_yes(self, thread, words, between, yes):
        self._write(thread, words)
        if between:
            self._write(thread, between)
        self.say_yes(thread, yes)

    @rule(thread=THREADS, words=REQUESTS)
    def get_all_that_can_be_had(self, thread, words):
        self._write(thread, words)
        if self._pending():
            left = self.copilot.current_facts(f"APR-{self._pending()[0].id}").grantable[self.order_id]
            verdict = {"amount": str(dollars(left))} if left else {"approve": False}
            self.give_a_verdict(verdict, "send", agrees=False)
        self.say_yes(thread, "Yes, go ahead.")

    @rule(thread=THREADS, words=OTHER_WORDS)
    def say_something_else(self, thread, words):
        self._write(thread, words)

    @precondition(lambda self: self._pending())
    @rule(
        verdict=st.sampled_from([{}, {"amount": "30"}, {"amount": "150"}, {"approve": False}]),
        draft=st.sampled_from(["send", "send", "discard"]),
        agrees=st.booleans(),
    )
    def give_a_verdict(self, verdict, draft, agrees):
        number, thread_id = self._pending()[0]
        with suppress(VerdictRefused):
            self.copilot.settle(
                f"APR-{number}", seen=self.copilot.current_facts(f"APR-{number}").token, **verdict
            )
            self._deal_with_drafts(thread_id, draft)
            if agrees:
                self.say_yes(thread_id[-1], "Yes, go ahead.")

    @precondition(lambda self: self._unpaid())
    @rule(reports=st.booleans(), exports=st.booleans())
    def billing_pays(self, reports, exports):
        refund_id = self._unpaid()[0]
        self.made.append((self.requests[refund_id], refund_id))
        if reports:
            self.copilot.run(MarkPaid(refund_id), "billing", "api")
        if exports:
            self.import_everything()

    @rule(amount=OUTSIDE, catches_up=st.booleans())
    def refund_elsewhere(self, amount, catches_up):
        """The order system shows it at once, though it may still lack our own refunds."""
        if self._returned() + amount <= PAID:
            self.made.append((amount, None))
            self._import(self.made if catches_up else [*self.exported, (amount, None)])

    @rule()
    def import_everything(self):
        self._import(self.made)

    @precondition(lambda self: self.exported)
    @rule(has_the_column=st.booleans())
    def import_an_old_file(self, has_the_column):
        self._save(**({"refunded": 0} if has_the_column else {}))

    @rule(thread=THREADS, words=TRIALS, ends=st.booleans(), loses_answer=st.booleans())
    def extend_the_trial(self, thread, words, ends, loses_answer):
        self._write(thread, words)
        self.api.accounts[self.email]["status"] = "active" if ends else "trialing"
        self.api.faults["POST"][:] = ["lose the answer"] * loses_answer
        self.say_yes(thread, "Yes, go ahead.")

    @rule(days=st.sampled_from([1, 15]))
    def wait(self, days):
        self.copilot.now += timedelta(days=days)

    @invariant()
    def never_more_than_was_paid(self):
        assert self._returned() <= PAID

    @invariant()
    def never_more_than_the_limit_unreviewed(self):
        unreviewed = [refund for refund in self._requested() if refund["approval_id"] is None]
        assert sum(Decimal(refund["amount"]) for refund in unreviewed) <= dollars(LIMIT)

    @invariant()
    def each_refund_counts_once(self):
        with self.copilot.store.read() as connection:
            [record] = stored_orders(connection, self.email)
            rows = load_rows(connection, self.email, [], self.copilot.now)
        counted = OrderBalance.of(record, [row for row in rows if row.requested_at]).taken
        if self.lists_refunds or all(ours for _, ours in self.made):
            assert counted == self._returned()
        else:
            assert counted >= self._returned()  # a bare total may leave a doubt, on the safe side

    def _match_requests_to_offers(self):
        for refund in self._requested():
            if refund["refund_id"] in self.requests:
                continue
            money = f"USD {refund['amount']}"
            # The same request can be made in two threads, and confirmed in either.
            thread = next((t for t, offers in self.accepted.items() if any(money in o for o in offers)), None)
            assert thread, f"{money} was requested, but no delivered offer of it was accepted"
            self.accepted[thread].clear()
            self.requests[refund["refund_id"]] = int(Decimal(refund["amount"]) * 100)
            self.reached["reviewed" if refund["approval_id"] else "unreviewed"] += 1
            self.reached["second"] += len(self.requests) > 1
            self.reached["beside an outside refund"] += any(not ours for _, ours in self.made)
        for run in self.api.runs:
            if run["customer_email"] == self.email and run["action_id"] not in self.ran:
                days = f"by {run['arguments']['days']} days"
                thread = next(
                    (t for t, offers in self.accepted.items() if any(days in o for o in offers)), None
                )
                assert thread, f"the trial was extended {days}, but no delivered offer of that was accepted"
                assert self.api.answered[run["action_id"]][0] == 200, "it was called against its condition"
                self.accepted[thread].clear()
                self.ran.add(run["action_id"])
                self.reached["procedure"] += 1
        # A yes lasts beyond its own ticket only while a reviewer has it.
        for thread_id in self.accepted.keys() - {thread_id for _, thread_id in self._pending()}:
            del self.accepted[thread_id]

    def _thread(self, name):
        return f"{self.order_id}-{name}"

    def _note_yes(self, thread):
        last = self.mail.last_sent.get(self._thread(thread), "")
        if 'reply "yes"' in last:
            self.accepted[self._thread(thread)].append(last)

    def _store(self, thread, words, **more):
        who = {"thread": self._thread(thread), "email": self.email, "arrival": Arrival(channel="mail")}
        self.copilot.store_ticket(words.format(order=self.order_id), **who, **more)

    def _write(self, thread, words, draft="send"):
        self._store(thread, words)
        self._deal_with_drafts(self._thread(thread), draft)

    def _deal_with_drafts(self, thread_id, action):
        self._work()
        with self.copilot.store.read() as connection:
            drafts = deliveries.list_replies(connection, ["draft"], thread_id=thread_id)
        for draft in drafts:
            if action:
                with suppress(deliveries.ReplyRefused):
                    act(self.copilot.store, draft.reply_id, action, "sam")
                    self.reached[action] += 1
        self._work()
        self._match_requests_to_offers()

    def _work(self):
        while any(self.copilot.consumer.work(queue) for queue in QUEUES):
            pass

    def _import(self, refunds):
        self.exported = list(refunds)
        fields = {"refunded": dollars(sum(amount for amount, _ in refunds))}
        if self.lists_refunds:
            fields["billing_refunds"] = [
                {"id": f"re_{n}", "amount": dollars(amount), "refund_id": ours}
                for n, (amount, ours) in enumerate(refunds)
            ]
        self._save(**fields)

    def _save(self, **fields):
        known = {"email": self.email, "items": ITEMS, "placed_at": self.placed_at}
        with self.copilot.store.write() as connection:
            import_orders(connection, [order(self.order_id, dollars(PAID), **known, **fields)])

    def _returned(self):
        return sum(self.requests.values()) + sum(amount for amount, ours in self.made if not ours)

    def _unpaid(self):
        return [refund_id for refund_id in self.requests if refund_id not in {ours for _, ours in self.made}]

    def _pending(self):
        records = tables.approvals.c
        theirs = (records.customer_email == self.email) & (records.status == "pending")
        return self._rows(select(records.id, records.thread_id).where(theirs).order_by(records.id))

    def _requested(self):
        events = tables.events.c
        theirs = events.thread_id.in_(map(self._thread, "ab")) & (events.type == "refund.requested")
        found = [json.loads(row.payload)["data"] for row in self._rows(select(events.payload).where(theirs))]
        assert len({refund["refund_id"] for refund in found}) == len(found), "one refund was requested twice"
        return found

    def _rows(self, query):
        with self.copilot.store.read() as connection:
            return connection.execute(query).all()


@pytest.fixture
def api():
    with ExampleApi() as server:
        yield server


@pytest.mark.parametrize(("histories", "steps"), [(16, 6), pytest.param(50, 20, marks=pytest.mark.long)])
def test_the_money_rules_hold_in_any_history(make_copilot, api, histories, steps):
    copilot = Desk(make_copilot, api, model=ReadsTrials()).copilot
    mail, numbers, reached = Mail(), count(100), Counter()
    with create_celery(MEMORY_BROKER) as app:
        producers.tasks.register(app, producers.tasks.ProducersDeps(copilot.store, copilot.consumer, [mail]))

    run_state_machine_as_test(
        lambda: Customer(copilot, mail, api, next(numbers), reached),
        settings=settings(max_examples=histories, stateful_step_count=steps),
    )

    assert set(+reached) == {
        "reviewed",
        "unreviewed",
        "second",
        "beside an outside refund",
        "send",
        "discard",
        "procedure",
        "undecided",
        "undelivered",
        "fetched late",
    }
