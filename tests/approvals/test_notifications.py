import json
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import select, update
from standardwebhooks import Webhook

from approvals.review.notifications import MOST_TRIES
from approvals.settings import ReviewSettings
from approvals.tasks import ApprovalsDeps, register
from infra.settings import SettingsInvalid
from infra.store.tables import approvals, jobs
from tests.approvals.receiver import SECRET
from tests.approvals.web import SIGN_IN_ALERT


@pytest.fixture
def notifying(make_copilot, monkeypatch):
    def make(database_url=None, **settings):
        for name, value in settings.items():
            monkeypatch.setenv(f"SUPPORT_COPILOT_{name.upper()}", value)
        copilot = make_copilot(now=datetime.now(UTC), database_url=database_url)
        chore, *_ = register(
            copilot.app, ApprovalsDeps.from_environment(copilot.store, copilot.consumer, lambda: None)
        )
        copilot.escalate = chore.run
        return copilot

    return make


def waiting_jobs(copilot):
    with copilot.store.read() as connection:
        return connection.execute(select(jobs)).all()


def test_notifications_are_signed_masked_and_keep_text_as_text(notifying, hook):
    urls = {"notify_url": f"{hook.url}/hook", "notify_slack_url": f"{hook.url}/slack"}
    copilot = notifying(**urls, notify_secret=SECRET, inbox_url="https://inbox.example/")
    copilot.send(f"My card 4242 4242 4242 4242 was stolen. {SIGN_IN_ALERT}", subject="<!channel> *R&D*")
    sent = {path: (headers, body) for path, headers, body in hook.requests}
    assert not any(b"4242 4242" in body for _, body in sent.values())

    event = Webhook(SECRET).verify(sent["/hook"][1], sent["/hook"][0])
    assert (event["type"], event["data"]["url"]) == (
        "approval.opened",
        "https://inbox.example/approvals/APR-1",
    )
    assert "[card number]" in event["data"]["excerpt"]

    slack = json.loads(sent["/slack"][1])
    assert b"<!channel>" not in sent["/slack"][1]
    assert slack["text"] == "<https://inbox.example/approvals/APR-1|APR-1> needs a verdict: P0 security"
    [theirs] = [
        block["text"] for block in slack["blocks"] if "&lt;!channel&gt; *R&amp;D*" in block["text"]["text"]
    ]
    assert theirs["type"] == "plain_text"


def test_a_failed_notification_is_retried_from_its_row_with_the_same_id(notifying, hook):
    copilot = notifying(notify_url=hook.url, notify_secret=SECRET)
    hook.answers += [(429, {"retry-after": "60"}), "hang up"]
    copilot.send(SIGN_IN_ALERT)
    assert len(hook.requests) == 1
    copilot.now += timedelta(seconds=61)
    copilot.drain()
    assert len(hook.requests) == 3
    assert len({headers["webhook-id"] for _, headers, _ in hook.requests}) == 1
    assert waiting_jobs(copilot) == []


@pytest.mark.parametrize(("status", "tries"), [(410, 1), (503, MOST_TRIES)])
def test_a_hopeless_notification_is_given_up_and_its_record_still_waits(
    notifying, hook, caplog, status, tries
):
    copilot = notifying(notify_slack_url=hook.url)
    hook.answers += [(status, {})] * 50
    copilot.send(SIGN_IN_ALERT)
    assert (len(hook.requests), waiting_jobs(copilot)) == (tries, [])
    assert "given up" in caplog.text
    assert copilot.records("pending")


def test_an_overdue_record_escalates_once_and_is_never_approved(notifying, hook, database_url):
    copilot = notifying(database_url, notify_url=hook.url, notify_secret=SECRET, deadline_p0_minutes="5")
    copilot.send(SIGN_IN_ALERT)
    copilot.send(SIGN_IN_ALERT, email="bo@birch.example")
    copilot.settle("APR-2", reply="We have called you.")
    assert copilot.records()[0].deadline_at == copilot.now + timedelta(minutes=5)
    copilot.escalate()
    assert copilot.records()[0].escalated_at is None

    copilot.store.wake = lambda queue: None
    for wait in (timedelta(minutes=6), timedelta(days=400)):
        copilot.now += wait
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(lambda _: copilot.escalate(), range(4)))
        copilot.drain()
    events = [json.loads(body) for *_, body in hook.requests]
    assert [event["data"]["approval_id"] for event in events if event["type"] == "approval.overdue"] == [
        "APR-1"
    ]
    assert copilot.records()[0].status == "pending"


def test_a_raised_priority_brings_the_deadline_forward(notifying):
    copilot = notifying()
    copilot.send("I want to speak to a human.")
    assert copilot.records()[0].deadline_at == copilot.now + timedelta(hours=8)
    with copilot.store.write() as connection:
        connection.execute(update(approvals).values(priority="P0"))
    copilot.escalate()
    assert copilot.records()[0].deadline_at == copilot.now + timedelta(hours=1)


def test_the_harness_notifies_nobody_whatever_the_environment_says(hold, hook, monkeypatch):
    monkeypatch.setenv("SUPPORT_COPILOT_NOTIFY_SLACK_URL", hook.url)
    copilot = hold()
    assert copilot.records()[0].deadline_at
    assert (hook.requests, waiting_jobs(copilot)) == ([], [])


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("NOTIFY_URL", "https://hooks.example/private", "needs SUPPORT_COPILOT_NOTIFY_SECRET"),
        ("NOTIFY_SECRET", "private", "base64"),
        ("NOTIFY_SLACK_URL", "hooks.example/private", "https://"),
        ("DEADLINE_P1_MINUTES", "-1", "greater than 0"),
    ],
)
def test_a_bad_setting_is_named_and_not_echoed(monkeypatch, name, value, cause):
    monkeypatch.setenv(f"SUPPORT_COPILOT_{name}", value)
    with pytest.raises(SettingsInvalid, match=cause) as refusal:
        ReviewSettings.load()
    assert name in str(refusal.value)
    assert value not in str(refusal.value)
