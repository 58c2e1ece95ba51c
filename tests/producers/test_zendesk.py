import pytest

from approvals.review.details import load_whole_thread
from infra.store import tables
from infra.store.channel_trouble import read_trouble
from producers.checks import check_channels
from support_copilot.cli.records import describe_thread
from tests.producers.fake_zendesk import (
    AGENT,
    CLIENT_SECRET,
    COLLEAGUE,
    OUR_USER,
    SIGNING_SECRET,
    ZENDESK_ITSELF,
    FakeZendesk,
    signed,
)
from tests.producers.servers import web_server
from tests.producers.support import BIG_REFUND, QUESTION, Office, intake_client, rows, stored_tickets
from tests.support.copilot import policy_with
from tests.support.replies import pause, resume

SMALL_REFUND = "Please refund ORD-12."
TAKEOVER = "Someone changed our admin email"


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


@pytest.fixture
def public_office(zendesk, make_office):
    return make_office(zendesk_public_replies=True, auto_send="refund:*", zendesk_verified_via="email")


def poll(office):
    [chore] = office.chores
    chore.run()
    office.work()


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
    assert ticket.arrival.sender_name == "Ana Ruiz"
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


def test_staff_and_our_own_comments_start_no_thread(zendesk, office):
    events = [zendesk.comment("Hello", AGENT), zendesk.comment("Note", OUR_USER, public=False)]

    assert announce(office, *events, {"type": "zen:event-type:user.created"}) == [
        "stored",
        "ignored",
        "ignored",
    ]
    assert (stored_tickets(office.store), rows(office.store, tables.threads)) == ([], [])


def test_a_staff_answer_joins_the_log_and_later_messages_are_still_answered(zendesk, office):
    for _ in range(30):
        zendesk.comment("Talk among staff, over a page long", AGENT, public=False)
    announce(office, zendesk.comment(QUESTION))
    zendesk.comment("About three days.", AGENT)

    announce(office, zendesk.comment("Someone changed our admin email"))

    office.settle("APR-1", reply="We have locked the account.")

    assert (len(zendesk.notes), office.states) == (3, ["sent"] * 3)
    thread = load_whole_thread(office.store, stored_tickets(office.store)[0].thread_id)
    assert [each.author for each in thread.log] == [
        "customer",
        "copilot",
        "staff",
        "customer",
        "copilot",
        "staff",
    ]
    assert "in Zendesk" in "".join(describe_thread(thread))


def test_we_do_not_answer_a_message_that_staff_have_answered(zendesk, office):
    asked = zendesk.comment(QUESTION)
    zendesk.comment("About three days.", AGENT)
    announce(office, asked)

    assert (zendesk.notes, office.states) == ([], ["discarded"])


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
    pause(office.store, "sam")
    announce(office, zendesk.comment("I want to speak to a human"))
    office.settle("APR-1", reply="You wrote {{{ticket.requester.phone}}} and {% if x %} <!channel>.")
    assert zendesk.notes == []

    resume(office.store)
    office.work()

    [note] = zendesk.notes
    assert "{ { {ticket.requester.phone}}} and { % if x %} <!channel>." in note["body"]


def test_the_check_signs_in_and_writes_nothing(zendesk, configure):
    assert check_channels() == [("Zendesk", None)]
    assert [request.path for request in zendesk.requests] == ["/oauth/tokens", "/api/v2/users/me"]

    configure(zendesk_client_secret="wrong")
    assert "CLIENT_SECRET" in check_channels()[0][1]


def test_polling_brings_in_what_no_webhook_did_once_and_leaves_history_alone(zendesk, office):
    zendesk.time = "2026-01-05T08:00:00Z"
    zendesk.comment("Thanks, that was all in January")
    zendesk.outage = (503, {}, b"")
    poll(office)
    with office.store.read() as connection:
        assert "503" in read_trouble(connection, office.copilot.now)["Zendesk polling"]

    zendesk.time = "2026-07-08T10:00:00Z"
    zendesk.comment(TAKEOVER)
    zendesk.comment("We are looking into it.", AGENT)
    late_event = zendesk.comment(QUESTION)
    zendesk.outage = None
    office.work(after_seconds=6 * 3600)
    poll(office)
    announce(office, late_event)
    poll(office)

    assert [ticket.body for ticket in stored_tickets(office.store)] == [TAKEOVER, QUESTION]
    assert [record.kind for record in office.copilot.records()] == ["security"]
    assert "cursor=" in [each.path for each in zendesk.requests if "incremental" in each.path][-1]
    assert rows(office.store, tables.parked) == []
    with office.store.read() as connection:
        assert read_trouble(connection, office.copilot.now) == {}


def test_polling_waits_as_long_as_zendesk_asks(zendesk, office):
    zendesk.comment(QUESTION)
    zendesk.outage = (429, {"retry-after": "93"}, b"")
    poll(office)
    zendesk.outage, asked = None, len(zendesk.requests)

    office.work(after_seconds=60)
    poll(office)
    assert len(zendesk.requests) == asked

    office.work(after_seconds=60)
    poll(office)
    assert [ticket.body for ticket in stored_tickets(office.store)] == [QUESTION]


def test_an_account_with_no_webhook_is_not_polled(zendesk, make_office):
    assert make_office(zendesk_webhook_secret=None).chores == []


def test_a_customers_private_comment_is_triaged(zendesk, office):
    announce(office, zendesk.comment(TAKEOVER, COLLEAGUE, public=False, flags=[2]))

    assert [ticket.customer_email for ticket in stored_tickets(office.store)] == ["bo@birch.example"]
    assert [record.kind for record in office.copilot.records()] == ["security"]


def test_a_comment_with_no_author_goes_to_a_person_unless_a_trigger_wrote_it(zendesk, office):
    by_trigger = zendesk.comment("This customer is on the Team plan.", ZENDESK_ITSELF, False, via="rule")
    announce(office, by_trigger, zendesk.comment(QUESTION, ZENDESK_ITSELF, via="chat_transcript"))

    [ticket], [record] = stored_tickets(office.store), office.copilot.records()
    assert (ticket.body, ticket.customer_email) == (QUESTION, None)
    assert "customer_unknown" in record.reasons


def test_a_public_offer_can_be_confirmed_and_a_lost_answer_sends_no_second_copy(zendesk, public_office):
    zendesk.on_update = [lambda apply: apply() and None]
    announce(public_office, zendesk.comment(SMALL_REFUND))
    announce(public_office, zendesk.comment("Yes"))

    assert [row.state for row in public_office.copilot.ledger()] == ["requested"]
    assert [comment["public"] for comment in zendesk.notes] == [True, True]
    assert zendesk.notes[0]["body"].startswith(public_office.replies[0].reply)


@pytest.mark.parametrize("settings", [{"auto_send": "*:*"}, {"zendesk_public_replies": True}])
def test_a_reply_needs_both_switches_and_a_note_confirms_nothing(zendesk, make_office, settings):
    office = make_office(zendesk_verified_via="email", **settings)
    announce(office, zendesk.comment(SMALL_REFUND))
    announce(office, zendesk.comment("Yes"))

    assert [comment["public"] for comment in zendesk.notes] == [False, False]
    assert "requested" not in [row.state for row in office.copilot.ledger()]
    assert len(office.copilot.records("pending")) == 1


@pytest.mark.parametrize(("requester", "public"), [(COLLEAGUE, True), (None, False)])
def test_only_the_requesters_public_comment_is_answered_in_public(zendesk, public_office, requester, public):
    zendesk.change(requester_id=requester or zendesk.ticket["requester_id"])
    announce(public_office, zendesk.comment(SMALL_REFUND, public=public))

    [note], [reply] = zendesk.notes, public_office.replies
    assert (note["public"], reply.private) == (False, True)
    assert "Left as a note" in reply.note


@pytest.mark.parametrize("how", [{"via": "web"}, {"flags": [3]}, {"address": "ana@home.example"}, None])
def test_a_doubtful_yes_goes_to_a_person(zendesk, public_office, how):
    announce(public_office, zendesk.comment(SMALL_REFUND))
    if how is None:
        zendesk.comment("Shall I send a replacement instead?", AGENT)
    announce(public_office, zendesk.comment("Yes", **(how or {})))

    assert "requested" not in [row.state for row in public_office.copilot.ledger()]
    assert len(public_office.copilot.records("pending")) == 1


@pytest.mark.parametrize(("assignee", "group"), [(None, 2), (AGENT, 1)])
def test_the_team_and_tags_are_written_back_and_staff_keep_the_last_word(
    zendesk, make_copilot, assignee, group
):
    rules = "rules: [{when: {sender_domain: acme.example}, then: {team: key accounts, tags: [Big Fish]}}]"
    office = Office(make_copilot(policy=policy_with(pages={"routing.yaml": rules})))
    zendesk.change(assignee_id=assignee)
    announce(office, zendesk.comment(QUESTION))
    assert zendesk.ticket["group_id"] == group
    assert {"vip", "big_fish", "copilot_team_key_accounts"} <= set(zendesk.ticket["tags"])

    zendesk.change(group_id=1)
    announce(office, zendesk.comment("What is your refund policy?"))
    assert (len(zendesk.notes), zendesk.ticket["group_id"]) == (2, 1)
