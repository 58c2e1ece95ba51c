"""From a yes to one call, or to a person."""

from contextlib import closing
from datetime import timedelta
from io import BytesIO

import pytest

from approvals.commands import Approve
from infra.backup.backup import write_backup
from infra.backup.restore import restore_backup
from infra.queues.names import DELIVERIES, TICKETS
from infra.store import Store
from tests.approvals.web import SIGN_IN_ALERT
from tests.support.copilot import ANA, policy_with
from tests.support.procedures import propose
from tests.support.replies import pause, resume


def test_a_yes_runs_it_once_and_then_the_customer_is_told(desk, api):
    desk.ask()
    agreed = desk.say("Yes please")
    assert (agreed.outcome, agreed.category, agreed.action.state) == ("answer", "action", "ready")
    assert "now ends" not in agreed.reply

    done = desk.work()
    desk.say("Yes please")
    desk.work()

    assert "Your trial now ends on 2026-07-17." in done.reply
    assert (done.action.state, desk.events) == ("done", ["action.requested", "action.done"])
    assert api.runs == [
        {"action_id": "ACT-1", "procedure": "extend_trial", "customer_email": ANA, "arguments": {"days": 7}}
    ]
    assert [webhook_id for method, webhook_id, _ in api.calls if method == "POST"] == ["ACT-1"]


@pytest.mark.parametrize(("days", "runs", "pending"), [(7, 1, 0), (14, 0, 1)])
def test_a_model_that_proposes_beside_a_yes_can_only_object(desk, api, days, runs, pending):
    desk.ask()
    desk.say("Yes please", propose(days=days))
    desk.work()

    assert (len(api.runs), len(desk.copilot.records("pending"))) == (runs, pending)


def test_a_yes_is_to_the_latest_arguments(desk, api):
    desk.ask(7)
    desk.ask(10)
    desk.say("Yes")
    desk.work()

    assert [run["arguments"] for run in api.runs] == [{"days": 10}]


def test_a_no_ends_it(desk, api):
    desk.ask()
    assert desk.say("No thanks").action.state == "closed"
    desk.say("Yes")
    desk.work()

    assert api.runs == []


def test_an_offer_lapses(desk, api):
    desk.ask()
    desk.copilot.now += timedelta(days=15)
    desk.say("Yes")
    desk.work()

    assert api.runs == []


@pytest.mark.parametrize("first", [TICKETS, DELIVERIES])
def test_an_unverified_yes_waits_for_a_reviewer_and_done_is_the_last_word(desk, api, first):
    desk.ask()
    assert "sender_unverified" in desk.say("Yes", sender_verified=False).reasons
    desk.work()
    assert api.runs == []

    copilot = desk.copilot
    copilot.store.wake = lambda queue: None
    copilot.run(Approve("APR-1"))
    copilot.consumer.work(first)
    desk.work()

    assert "now ends on 2026-07-17" in [each.reply for each in copilot.decisions("T-1") if each.reply][-1]


@pytest.mark.parametrize("when", ["before the yes", "after the yes"])
@pytest.mark.parametrize("change", ["condition", "stated field", "file", "security"])
def test_a_change_since_the_offer_means_a_person(desk, api, change, when):
    desk.ask()
    if when == "after the yes":
        desk.say("Yes")
    if change == "file":
        desk.copilot.policy.folder = policy_with(pages=api.files(("maximum: 14", "maximum: 5")))
    elif change == "security":
        desk.say(SIGN_IN_ALERT, thread="T-9")
    else:
        api.ana |= {"status": "active"} if change == "condition" else {"trial_end": "2026-08-01"}
    if when == "before the yes":
        assert desk.say("Yes").outcome == "hand_over"

    assert (desk.work().outcome, api.runs) == ("hand_over", [])


@pytest.mark.parametrize(
    ("faults", "state", "extended"),
    [
        ([(503, {})], "done", True),
        (["lose the answer", (500, {})], "done", True),
        ([(409, {})], "failed", False),
        ([(302, {})], "failed", False),
        ([(503, {})] * 5, "failed", False),
        (["lose the answer"] * 5, "unknown", True),
        (["lose the answer", *[(409, {})] * 4], "unknown", True),
    ],
)
def test_done_is_said_only_after_a_2xx(desk, api, faults, state, extended):
    desk.ask()
    desk.say("Yes")
    api.faults["POST"] += faults

    last = desk.work()

    assert (last.action.state, "now ends" in last.reply) == (state, state == "done")
    assert api.ana["trial_end"] == ("2026-07-17" if extended else "2026-07-10")
    assert desk.events == ["action.requested", "action.done" if state == "done" else "action.failed"]
    assert bool(last.approval_ids) == (state != "done")


@pytest.mark.parametrize("answer", [{}, {"trial_end": "x" * 70_000}])
def test_a_2xx_with_no_usable_answer_is_done_all_the_same(desk, api, answer):
    desk.ask()
    desk.say("Yes")
    api.faults["POST"].append((200, answer))

    assert "We have done what you asked." in desk.work().reply


def test_a_lookup_that_stays_down_after_the_yes_means_a_person(desk, api):
    desk.ask()
    api.faults["GET"] += [(503, {})] * 6
    desk.say("Yes")

    assert (desk.work().outcome, api.runs) == ("hand_over", [])
    desk.copilot.settle("APR-1")
    assert desk.work().action.state == "done"


def test_the_pause_stops_it(desk, api):
    desk.ask()
    pause(desk.copilot.store, "sam")
    desk.say("Yes")
    desk.work()
    assert api.runs == []

    resume(desk.copilot.store)

    assert desk.work().action.state == "done"


def test_a_trial_never_calls_run(make_desk, api):
    desk = make_desk(is_trial=True)
    desk.ask()
    desk.say("Yes")

    assert (desk.work().action.state, api.runs) == ("failed", [])


def test_a_restored_store_keeps_its_offers_and_draws_no_id_again(desk, make_desk, api, tmp_path):
    desk.ask(1)
    write_backup(desk.copilot.store, backup := BytesIO())
    lost = desk.ask(2, thread="T-2").action.id
    url, later = f"sqlite:///{tmp_path}/restored.db", desk.copilot.now + timedelta(hours=1)
    with closing(Store(url, clock=lambda: later)) as store:
        restore_backup(store, BytesIO(backup.getvalue()))
    restored = make_desk(database_url=url, now=later)

    assert restored.ask(3, thread="T-3", ticket_id="T-30").action.id not in ("ACT-1", lost)
    restored.say("Yes", ticket_id="T-31")
    assert restored.work().action.state == "done"
