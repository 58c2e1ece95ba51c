import json
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from standardwebhooks import Webhook

from approvals.commands import RetryWebhook
from infra.errors import Refused
from infra.store.delivery_tables import delivery_attempts
from infra.store.events import read_events
from tests.approvals.web import signed_in
from tests.producers.servers import web_server
from tests.producers.support import BIG_REFUND, mail, rows
from tests.support.replies import pause, resume

SECRET = "whsec_" + "QUFB" * 8


@pytest.fixture
def receiver(configure):
    state = SimpleNamespace(requests=[], script=[])

    def answer(request):
        state.requests.append(request)
        return state.script.pop(0) if state.script else (204, {}, b"")

    with web_server(answer) as url:
        configure(events_webhook_url=url, events_webhook_secret=SECRET)
        yield state


def relay(office, after_seconds=0):
    office.copilot.now += timedelta(seconds=after_seconds)
    office.deps.webhook.relay()


def types(receiver):
    return [json.loads(request.body)["type"] for request in receiver.requests]


def test_recent_events_arrive_signed_once_and_in_order(make_office, receiver, database_url):
    office = make_office(database_url)
    office.receive(mail("Months before the webhook was set up"))
    old = len(read_events(office.store))
    office.copilot.now = datetime.now(UTC)
    office.receive(mail("Someone changed our admin email"))

    with ThreadPoolExecutor() as pool:
        list(pool.map(relay, [office] * 3))

    events = [Webhook(SECRET).verify(request.body, request.headers) for request in receiver.requests]
    assert events == [json.loads(event.payload) for event in read_events(office.store, old)]
    assert [event["id"] for event in events] == [
        request.headers["webhook-id"] for request in receiver.requests
    ]
    assert len(events) == 2


def test_a_failed_event_waits_as_asked_and_keeps_its_id_and_its_place(make_office, receiver):
    office = make_office()
    receiver.script = [(429, {"retry-after": 90}, b""), None]
    office.receive(mail(BIG_REFUND))

    relay(office)
    relay(office, after_seconds=89)
    assert len(receiver.requests) == 1
    relay(office, after_seconds=1)
    relay(office)

    assert types(receiver) == ["approval.requested"] * 3 + ["ticket.decided"]
    assert len({request.headers["webhook-id"] for request in receiver.requests}) == 2
    assert [row.result for row in rows(office.store, delivery_attempts)] == [
        "failed",
        "failed",
        "sent",
        "sent",
    ]


def test_gone_stops_the_webhook_until_a_person_acts(make_office, receiver):
    office = make_office()
    receiver.script = [(410, {}, b"")]
    office.receive(mail(BIG_REFUND))
    relay(office)
    relay(office, after_seconds=7200)
    client = signed_in(office.copilot)
    assert "the receiver answered 410" in client.get("/?queue=failed").text
    with pytest.raises(Refused, match="not stuck at position 2"):
        office.copilot.run(RetryWebhook(skip=2))

    client.post("/replies/webhook", data={"csrf_token": client.csrf, "skip": 1})
    relay(office)

    assert types(receiver) == ["approval.requested", "ticket.decided"]


def test_the_pause_holds_events(make_office, receiver):
    office = make_office()
    office.receive(mail())
    pause(office.store, "sam")
    relay(office)
    assert receiver.requests == []

    resume(office.store)
    relay(office)
    assert types(receiver) == ["ticket.decided"]


def test_only_the_deliveries_queue_polls_or_posts(make_office, receiver, mailbox):
    assert [chore.queue for chore in make_office().chores] == ["deliveries", "deliveries"]
