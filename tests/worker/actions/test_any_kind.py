"""A kind that the mechanism has never heard of gets consent, checks and one run from it."""

from datetime import timedelta

import pytest

from infra.actions.consent import ConsentRefused, SignedLink, consent
from infra.actions.model import Action
from infra.actions.store import revise, thread_actions
from infra.queues.names import DELIVERIES, RUN_ACTION
from infra.review import VerdictRefused
from tests.support.copilot import ANA, order
from tests.support.replies import pause, resume
from worker.actions.holds import Hold
from worker.actions.kind import Checked, Ending, OutsideKind
from worker.actions.kinds import KINDS
from worker.effects.executor import Executor
from worker.gate import decide
from worker.gate.findings import Propose
from worker.replies.parts import Offer, Template

ASK = "Please extend my trial."


class Extension(OutsideKind):
    def __init__(self):
        self.calls, self.endings, self.checked, self.needs = [], [], Checked(), ("customer",)

    def check(self, action, records):
        return self.checked

    def describe(self, action, records):
        said = Template("topic_option", {"title": f"{action.arguments['days']} days: {action.state}"})
        return [Offer(action, (said,))] if action.waits_for("customer") else [said]

    def run(self, action, records):
        self.calls.append(action.action_id)
        ending = self.endings.pop(0) if self.endings else Ending("done")
        if isinstance(ending, Exception):
            raise ending
        return ending


@pytest.fixture
def kind(monkeypatch):
    kind, rule = Extension(), decide._rule_on_records
    monkeypatch.setitem(KINDS, "extension", kind)

    def propose(given):
        if given.envelope.ticket_id != "T-1":
            return rule(given)
        now, about = given.stored.now, {"thread_id": "T-1", "ticket_id": "T-1", "customer_email": ANA}
        times = {"created_at": now, "expires_at": now + timedelta(days=14)}
        return [Propose(Action(kind="extension", arguments={"days": 7}, needs=kind.needs, **about, **times))]

    monkeypatch.setattr(decide, "_rule_on_records", propose)
    monkeypatch.setattr(decide, "pass_on_action", lambda given: ())
    monkeypatch.setattr(decide, "answer_questions", lambda given: ())
    return kind


@pytest.fixture
def copilot(make_copilot, kind):
    copilot = make_copilot(order())
    copilot.consumer.add(RUN_ACTION, Executor(copilot.consumer, copilot.policy, None))
    return copilot


def work(copilot):
    while copilot.consumer.work(DELIVERIES):
        pass
    copilot.drain()
    return copilot.decisions("T-1")[-1]


def say(copilot, words, **more):
    copilot.send(words, thread="T-1", **more)
    return work(copilot)


def action(copilot):
    with copilot.store.read() as connection:
        return next(each for each in thread_actions(connection, "T-1") if each.kind == "extension")


def test_a_yes_runs_it_once_and_the_customer_hears_that_it_is_done(copilot, kind):
    assert "7 days: waiting" in say(copilot, ASK).reply
    assert "7 days: done" in say(copilot, "Yes").reply
    say(copilot, "Yes")
    assert (kind.calls, action(copilot).consents["customer"].name) == (["ACT-1"], "T-2")


@pytest.mark.parametrize("no", ["No thanks", "Never mind"])
def test_a_no_closes_it(copilot, kind, no):
    say(copilot, ASK)
    assert "7 days: closed" in say(copilot, no).reply
    say(copilot, "Yes")
    assert kind.calls == []


def test_a_lapsed_offer_takes_no_yes(copilot, kind):
    say(copilot, ASK)
    copilot.now += timedelta(days=15)
    say(copilot, "Yes")
    assert kind.calls == []


@pytest.mark.parametrize("approve", [True, False])
@pytest.mark.parametrize(("needs", "verified"), [(("customer", "reviewer"), True), (("customer",), False)])
def test_a_reviewer_decides_what_needs_one_or_was_agreed_to_by_an_unverified_sender(
    copilot, kind, needs, verified, approve
):
    kind.needs = needs
    say(copilot, ASK)
    assert (say(copilot, "Yes", sender_verified=verified).approval_ids, kind.calls) == (["APR-1"], [])

    copilot.settle("APR-1", approve=approve)
    work(copilot)
    assert (action(copilot).state, len(kind.calls)) == (("done", 1) if approve else ("closed", 0))


def test_a_doubt_at_the_proposal_brings_a_reviewer_before_any_offer(copilot, kind):
    kind.checked = Checked(doubts=[Hold("handover", "needs_person", "They have had one.")])
    assert "7 days" not in say(copilot, ASK).reply
    kind.checked = Checked()
    assert "7 days: waiting" in copilot.settle("APR-1").reply
    assert "7 days: done" in say(copilot, "Yes").reply


def test_a_reviewer_records_a_yes_in_other_words_unless_the_check_refuses(copilot, kind):
    say(copilot, ASK)
    say(copilot, "I want to speak to a human.")
    kind.checked = Checked(Hold("handover", "needs_person", "The trial is over."))
    with pytest.raises(VerdictRefused, match="the trial is over"):
        copilot.settle("APR-1", confirm="ACT-1")
    kind.checked = Checked()
    copilot.settle("APR-1", confirm="ACT-1")
    assert "7 days: done" in work(copilot).reply


def test_a_link_consents_once_and_only_to_what_it_showed(copilot, kind):
    say(copilot, ASK)
    shown = action(copilot)
    with copilot.store.write() as connection:
        changed = revise(connection, shown, shown.but(arguments={"days": 3}))
        with pytest.raises(ConsentRefused, match="has changed"):
            consent(connection, shown.id, shown.digest, SignedLink(), copilot.now)
        consent(connection, shown.id, changed.digest, SignedLink(), copilot.now)
        with pytest.raises(ConsentRefused, match="no longer waits"):
            consent(connection, shown.id, changed.digest, SignedLink(), copilot.now)
    assert ("3 days: done" in work(copilot).reply, len(kind.calls)) == (True, 1)


def test_a_link_confirms_a_refund_through_the_same_executor(copilot):
    say(copilot, ASK)
    thread = copilot.send("Please refund ORD-12.").thread_id
    with copilot.store.write() as connection:
        [refund] = thread_actions(connection, thread)
        consent(connection, refund.id, refund.digest, SignedLink(), copilot.now)
    work(copilot)
    assert (len(copilot.events("refund.requested")), copilot.decisions(thread)[-1].refund.state) == (
        1,
        "requested",
    )


def test_the_pause_holds_it_and_it_is_checked_again_before_it_runs(copilot, kind):
    say(copilot, ASK)
    pause(copilot.store, "sam")
    say(copilot, "Yes")
    kind.checked = Checked(Hold("handover", "needs_person", "The trial is over."))
    assert copilot.records() == []

    resume(copilot.store)
    assert (work(copilot).approval_ids, kind.calls) == (["APR-1"], [])
    assert copilot.records()[0].notes == ["The trial is over."]


@pytest.mark.parametrize(
    ("endings", "safe_to_repeat", "state", "calls"),
    [
        ([Ending("failed", problem="It said no.")], False, "failed", 1),
        ([Ending("ready")], False, "done", 2),
        ([Ending("ready")] * 9, False, "failed", 5),
        ([Ending("unknown")], False, "unknown", 1),
        ([Ending("unknown")], True, "done", 2),
        ([Ending("unknown"), *[Ending("ready")] * 9], True, "unknown", 5),
        ([RuntimeError("killed")], False, "unknown", 1),
        ([RuntimeError("killed")], True, "done", 2),
    ],
)
def test_a_call_is_repeated_only_where_that_is_safe_and_a_person_gets_the_rest(
    copilot, kind, endings, safe_to_repeat, state, calls
):
    kind.endings, kind.safe_to_repeat = list(endings), safe_to_repeat
    say(copilot, ASK)
    told = say(copilot, "Yes")

    assert (action(copilot).state, len(kind.calls)) == (state, calls)
    assert ("days: done" in told.reply, bool(told.approval_ids)) == (state == "done", state != "done")
