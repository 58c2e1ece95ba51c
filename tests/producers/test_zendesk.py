import pytest

from infra.store import deliveries, tables
from infra.store.channel_trouble import read_trouble
from producers.checks import check_channels
from tests.producers.fake_zendesk import (
    AGENT,
    CLIENT_SECRET,
    COLLEAGUE,
    OUR_USER,
    SIGNING_SECRET,
    FakeZendesk,
    signed,
)
from tests.producers.servers import web_server
from tests.producers.support import BIG_REFUND, QUESTION, intake_client, rows, stored_tickets


@pytest.fixture
def zendesk(configure):
    fake = FakeZendesk()
    with web_server(fake) as url:
        configure(
            zendesk_url=url,
            zendesk_client_id="copilot",
            zendesk_client_secret=CLIENT_SECRET,
            zendesk_webhook_secret=SIGNING_SECRET,
        )
        yield fake


@pytest.fixture
def office(zendesk, make_office):
    return make_office()


def announce(office, *events):
    client = intake_client(office.store)
    results = [client.post("/hooks/zendesk", **signed(event)).json()["result"] for event in events]
    office.work()
    return results


def test_a_comment_becomes_one_ticket_and_one_private_note(zendesk, office):
    event = zendesk.comment(BIG_REFUND)
    announce(
        office, event, event, {"type": "zen:event-type:ticket.created", "detail": {"id": "7"}, "event": {}}
    )

    [ticket], [note] = stored_tickets(office.store), zendesk.notes
    assert (ticket.customer_email, ticket.thread_id, ticket.sender_verified) == (
        "ana@acme.example",
        "ZD-7",
        False,
    )
    assert note["public"] is False
    assert office.replies[0].reply in note["body"]
    assert zendesk.ticket["tags"] == ["vip", "copilot", "copilot_refund", "copilot_escalated"]
    assert zendesk.ticket["priority"] == "high"


def test_the_hook_stores_only_what_is_signed_and_calls_nobody(zendesk, store, configure):
    client, event = intake_client(store), zendesk.comment(QUESTION)
    altered = signed(event) | {"content": signed(zendesk.comment("other"))["content"]}

    for request in (signed(event, "another secret"), altered, {"json": event}):
        assert client.post("/hooks/zendesk", **request).status_code == 401
    assert "not to a trigger" in client.post("/hooks/zendesk", **signed({"ticket": 7})).text
    assert "detail.id" in client.post("/hooks/zendesk", **signed(event | {"detail": {"id": "../7"}})).text
    assert rows(store, tables.jobs) == []

    assert client.post("/hooks/zendesk", **signed(event)).status_code == 200
    assert (len(rows(store, tables.jobs)), zendesk.requests) == (1, [])
    configure(zendesk_webhook_secret=None)
    assert intake_client(store).post("/hooks/zendesk", **signed(event, "")).status_code == 404


def test_staff_and_our_own_comments_are_ignored(zendesk, office):
    events = [zendesk.comment("Hello", AGENT), zendesk.comment("Note", OUR_USER, public=False)]

    assert announce(office, *events, {"type": "zen:event-type:user.created"}) == ["ignored"] * 3
    assert stored_tickets(office.store) == []


def test_after_a_staff_answer_we_still_screen_but_write_nothing(zendesk, office):
    for _ in range(30):
        zendesk.comment("Talk among staff, over a page long", AGENT, public=False)
    announce(office, zendesk.comment(QUESTION))
    zendesk.comment("About three days.", AGENT)

    announce(office, zendesk.comment("Someone changed our admin email"))

    assert (len(zendesk.notes), office.states) == (1, ["sent", "discarded"])
    assert [record.kind for record in office.copilot.records()] == ["security"]


def test_a_lost_event_is_made_up_for_but_answered_history_is_left_alone(zendesk, office):
    zendesk.comment("long ago")
    zendesk.comment("Answered", AGENT)
    zendesk.comment("never announced")

    announce(office, zendesk.comment("from a CC", COLLEAGUE))

    lost, copied = stored_tickets(office.store)
    assert (lost.body, copied.customer_email) == ("never announced", "bo@birch.example")
    assert lost.thread_id != copied.thread_id


def test_a_change_made_meanwhile_keeps_its_tag_and_its_higher_priority(zendesk, office):
    zendesk.on_update = [lambda apply: zendesk.change(tags=["vip", "legal"], priority="urgent") or apply()]

    announce(office, zendesk.comment(QUESTION))

    assert (zendesk.ticket["priority"], zendesk.ticket["tags"][:3]) == ("urgent", ["vip", "legal", "copilot"])
    assert (office.attempts(), len(zendesk.notes)) == (["failed", "sent"], 1)


def test_a_note_whose_answer_was_lost_is_not_written_twice(zendesk, office):
    zendesk.on_update = [lambda apply: apply() and None]

    announce(office, zendesk.comment(QUESTION))

    assert (office.attempts(), len(zendesk.notes)) == (["unknown", "sent"], 1)


def test_retry_after_is_honoured_and_an_expired_token_is_renewed(zendesk, office):
    zendesk.on_update = [lambda _: (429, {"retry-after": 7200}, b"")]
    announce(office, zendesk.comment(QUESTION))
    zendesk.tokens.clear()

    office.work(after_seconds=7199)
    assert zendesk.notes == []
    office.work(after_seconds=1)
    assert len(zendesk.notes) == 1


def test_an_outage_is_shown_and_loses_no_comment(zendesk, office):
    zendesk.outage = (503, {"retry-after": 60}, b"")
    announce(office, zendesk.comment(QUESTION))
    with office.store.read() as connection:
        assert "503" in read_trouble(connection, office.copilot.now)["Zendesk"]

    zendesk.outage = None
    office.work(after_seconds=60)

    assert len(zendesk.notes) == 1


def test_a_deleted_ticket_is_parked(zendesk, office):
    announce(office, zendesk.comment(QUESTION) | {"detail": {"id": "8"}})

    assert [row.source for row in rows(office.store, tables.parked)] == ["Zendesk ticket 8"]


def test_notes_obey_the_pause_and_placeholders_stay_text(zendesk, office):
    deliveries.pause(office.store, "sam")
    announce(office, zendesk.comment("I want to speak to a human"))
    office.settle("APR-1", reply="You wrote {{{ticket.requester.phone}}} and {% if x %} <!channel>.")
    assert zendesk.notes == []

    deliveries.resume(office.store)
    office.work()

    [note] = zendesk.notes
    assert "{ { {ticket.requester.phone}}} and { % if x %} <!channel>." in note["body"]


def test_the_check_signs_in_and_writes_nothing(zendesk, configure):
    assert check_channels() == [("Zendesk", None)]
    assert [request.path for request in zendesk.requests] == ["/oauth/tokens", "/api/v2/users/me"]

    configure(zendesk_client_secret="wrong")
    assert "CLIENT_SECRET" in check_channels()[0][1]
