"""The queues and the conversation, as a browser without JavaScript meets them."""

import re
from datetime import timedelta

import pytest
from sqlalchemy import event, update

from approvals.access.accounts import change_reviewer
from approvals.commands import AddNote, Approve, Assign, Close, MarkPaid, Write
from infra.store.tables import approvals
from producers.channels import ChannelFailure
from producers.intake.accepting import park
from tests.approvals.post_room import PostRoom
from tests.approvals.web import SIGN_IN_ALERT, press, signed_in, tree, verdict_form, words
from tests.support.copilot import order
from tests.worker.test_subscription_refunds import invoice

PERSON = "I want to speak to a human."
QUESTION = "How long does shipping take?"
RECORD = "/approvals/APR-1"


@pytest.fixture
def room(make_copilot):
    room = PostRoom(make_copilot(order("ORD-88", "400.00")))
    room.sam = signed_in(room.copilot)
    return room


def listed(client, queue):
    return tree(client.get(f"/?queue={queue}")).xpath("//@data-row")


def counts(page):
    return {each.get("data-count"): each.text for each in tree(page).xpath("//*[@data-count][text()]")}


def submit(client, page, button):
    [pressed] = tree(page).xpath(f"//button[normalize-space()='{button}']")
    [form] = pressed.iterancestors("form")
    data = {**dict(form.form_values()), pressed.get("name"): pressed.get("value")}
    return client.post(pressed.get("formaction") or form.action, data=data)


def test_each_queue_holds_and_counts_its_conversations(hold, database_url):
    copilot = hold(database_url=database_url)
    sam, _ = signed_in(copilot), signed_in(copilot, "kim")
    room = PostRoom(copilot)
    for body in (PERSON, PERSON, QUESTION):
        room.receive(body, email="bo@birch.example")
    copilot.send(SIGN_IN_ALERT, thread="T-1")
    change_reviewer(copilot.store, "sam", teams=["Billing"])
    copilot.run(Assign("APR-2", "sam"), "kim")
    copilot.run(Assign("APR-3", "kim"), "kim")
    with copilot.store.write() as connection:
        connection.execute(update(approvals).where(approvals.c.id == 3).values(team="billing"))
        park(connection, "api", "{", "not JSON", copilot.now)

    expected = {"open": ["T-1", "T-2", "T-3"], "mine": ["T-2"], "teams": ["T-3"], "unassigned": ["T-1"]}
    expected |= {"drafts": ["T-4"], "failed": [], "outages": [], "all": ["T-1", "T-4", "T-3", "T-2"]}
    assert {queue: listed(sam, queue) for queue in expected} == expected
    page = sam.get("/?queue=failed")
    assert counts(page) == {"open": "3"} | dict.fromkeys(
        ("mine", "teams", "unassigned", "drafts", "failed"), "1"
    )
    assert "/parked" in tree(page).xpath("//main//@href")
    assert len(tree(page).xpath("//nav[@aria-label='Main']/a")) == 5
    assert sam.get("/next?queue=mine").url.path == "/approvals/APR-2"


def test_the_newest_message_comes_first_and_a_settled_records_link_still_arrives(copilot, inbox):
    copilot.settle("APR-1", amount="150")
    copilot.send("Yes", thread="T-1")
    copilot.run(MarkPaid("RF-1", "re_77"), "kim")
    for text in ("First of two.", "Second of two."):
        copilot.run(Write("T-1", text), "kim")

    page = inbox.get(RECORD)

    said = [each.text for each in tree(page).xpath("//li[contains(@class, 'message')]/div[@class='text']")]
    assert (said[:2], said[-1]) == (["Second of two.", "First of two."], "Please refund ORD-88.")
    assert "#APR-1" in tree(page).xpath("//main//@href")
    verdict = " ".join(tree(page).get_element_by_id("APR-1").text_content().split())
    assert re.search("approved USD 150.00 of the USD 400.00 asked.* Paid .* re_77", verdict)


@pytest.mark.parametrize("news", [AddNote("T-1", "On the phone."), Write("T-1", "On the phone.")])
@pytest.mark.parametrize(
    ("body", "button", "field"),
    [(PERSON, "approve", "reply"), (PERSON, "preview", "reply"), (QUESTION, "write", "message")],
)
def test_a_colleagues_note_or_message_makes_a_page_stale(room, news, body, button, field):
    room.receive(body)
    page = room.sam.get("/tickets/T-1")
    room.copilot.run(news, "kim")

    refused = press(room.sam, page, button, **{field: "My words."})

    assert (refused.status_code, verdict_form(refused).fields[field]) == (409, "My words.")
    assert re.search("kim .*On the phone", tree(refused).get_element_by_id("stale").text_content())
    assert press(room.sam, refused, button).status_code == 200


def test_a_refusal_keeps_the_pages_place_and_says_who_closed_it(room):
    room.receive(PERSON)
    page = room.sam.get(f"{RECORD}?queue=unassigned")
    room.copilot.run(Close("APR-1"), "kim")

    for refused in (press(room.sam, page, "close", note="Mine."), submit(room.sam, page, "Take")):
        assert (refused.status_code, "already closed by kim" in words(refused)) == (409, True)
        assert PERSON in words(refused)
        assert "Unassigned" in tree(refused).xpath("string(//nav//*[@aria-current='true'])")
    assert verdict_form(press(room.sam, page, "close", note="Mine.")).fields["note"] == "Mine."


def test_a_request_on_an_invoice_of_unknown_kind_can_be_opened(make_copilot):
    copilot = make_copilot(invoice(total="900.00", payment="unknown"))
    copilot.send("Please refund INV-7.")
    assert "A payment, yearly, 4 seats" in words(signed_in(copilot).get(RECORD))


def test_the_second_to_take_a_conversation_is_told_who_has_it(copilot, inbox):
    kim = signed_in(copilot, "kim")
    page = kim.get(RECORD)
    submit(inbox, inbox.get(RECORD), "Take")
    assert "Sam has APR-1" in words(submit(kim, page, "Take"))


def test_a_refund_above_the_ceiling_can_be_passed_to_whoever_may_grant_it(copilot, inbox):
    for name, ceiling in (("kim", "USD 300"), ("lee", "USD 100")):
        client = signed_in(copilot, name)
        change_reviewer(copilot.store, name, role="reviewer", ceilings=[ceiling])
    page = client.get(RECORD)
    assert "the ceiling for lee is USD 100.00" in words(page)
    assert "approved a refund" not in words(page)

    submit(client, page, "Pass it to sam")

    assert copilot.records()[0].assignee == "sam"


def test_a_reply_that_keeps_it_open_settles_nothing_and_is_not_offered_again(room):
    room.receive(PERSON)
    with room.copilot.store.write() as connection:
        connection.execute(update(approvals).values(draft="Which plan are you on?"))
    page = room.sam.get(RECORD)
    assert press(room.sam, page, "write", order_id="ORD-88", amount="20").status_code == 422

    page = press(room.sam, page, "write")

    room.work()
    assert (room.sent, len(room.copilot.records("pending"))) == (["Which plan are you on?"], 1)
    assert not verdict_form(page).fields["reply"]


def test_an_answer_that_failed_or_was_discarded_is_never_green_and_is_listed(room):
    room.receive("Please refund ORD-88.")
    room.failure = ChannelFailure("550 no such user")
    press(room.sam, room.sam.get(RECORD), "approve")
    room.work()

    for told in ("Sending failed", "Not answered"):
        page = room.sam.get(f"{RECORD}?queue=failed")
        assert (told in words(page), listed(room.sam, "failed")) == (True, ["T-1"])
        assert tree(page).xpath("//*[@class='badge good']") == []
        if told == "Sending failed":
            assert "550 no such user" in words(page)
            press(room.sam, page, "discard")
    room.failure = None
    press(room.sam, page, "write", message="Sorry for the wait.")
    room.work()
    assert listed(room.sam, "failed") == []


def test_a_stale_draft_shows_what_happened_since_and_bulk_leaves_out_one_that_changed(room):
    for email in ("bo@birch.example", "cy@cedar.example", "di@dogwood.example"):
        room.receive(QUESTION, email=email)
    ticks = tree(room.sam.get("/drafts")).xpath("//*[@name='ticked']/@value")
    room.copilot.now += timedelta(minutes=1)
    room.copilot.run(AddNote("T-2", "Answered by phone."), "kim")

    def bulk(action, ticked):
        return room.sam.post(
            "/drafts", data={"csrf_token": room.sam.csrf, "action": action, "ticked": ticked}
        )

    assert bulk("send", []).status_code == 422
    page = bulk("send", ticks[:2])
    assert ("1 draft is being sent" in words(page), room.states) == (True, ["sent", "draft", "draft"])
    assert "Answered by phone." in tree(page).get_element_by_id("RPL-2").text_content()
    bulk("discard", ticks[2:])
    assert (room.states[2], listed(room.sam, "failed")) == ("discarded", ["T-3"])


def test_polling_and_previewing_leave_a_notice_for_the_next_page(copilot, inbox):
    page = inbox.get(RECORD)
    inbox.post("/replies/resume", data={"csrf_token": inbox.csrf}, follow_redirects=False)
    polled = inbox.get("/live?open=T-1&seen=0.0")
    assert counts(polled)["open"] == "1"
    assert tree(polled).xpath("//@data-count") == tree(page).xpath("//@data-count")
    press(inbox, page, "preview", live="true")
    assert "Sending is on again" in words(inbox.get("/"))


def test_no_page_of_the_inbox_reads_the_whole_history(room):
    room.receive(PERSON)
    room.receive(QUESTION)
    engine, asked = room.copilot.store.engine, {}
    event.listen(engine, "before_cursor_execute", lambda *call: asked.setdefault(call[2], call[3]))
    queues = ("open", "mine", "teams", "unassigned", "drafts", "failed", "outages", "all")
    for path in (*(f"/live?queue={q}&open=T-1&seen=0.0" for q in queues), RECORD, "/tickets/T-2", "/drafts"):
        room.sam.get(path).raise_for_status()

    history = (
        "tickets|later|decisions|deliveries|messages|threads|approvals|outcomes|refunds|actions|thread_notes"
    )
    reads = {sql: values for sql, values in asked.items() if sql.startswith("SELECT")}
    assert len(reads) > 30
    with engine.connect() as connection:
        for sql, values in reads.items():
            plan = [row[3] for row in connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {sql}", values)]
            # This index holds only the pending records.
            scans = [step for step in plan if re.match(rf"SCAN ({history})\b(?!.*one_pending)", step)]
            assert scans == [], sql


@pytest.mark.parametrize("on_the_page", [True, False])
def test_closing_the_last_record_sends_the_answer_that_waited_for_it(room, on_the_page):
    room.receive(f"{SIGN_IN_ALERT} {PERSON}")
    page = room.sam.get(RECORD)
    assert "Send reply" not in words(page)
    page = press(room.sam, page, "approve", reply="All sessions are ended.")
    room.work()
    assert room.sent == []

    if on_the_page:
        page = room.sam.get("/approvals/APR-2")
        assert "has not had the answer above" in words(page)
        assert (
            "The reply that waited is on its way" in submit(room.sam, page, "Close and send that reply").text
        )
    else:
        room.copilot.run(Close("APR-2"), "kim")

    room.work()
    assert room.sent == ["All sessions are ended."]


def test_an_answer_that_nobody_asked_to_send_stays_a_draft_after_a_close_by_command(room):
    room.receive(f"{SIGN_IN_ALERT} {PERSON}")
    room.copilot.run(Approve("APR-1", reply="All sessions are ended."), "kim")
    room.copilot.run(Close("APR-2"), "kim")
    assert (room.states[-1], room.sent) == ("draft", [])


def test_an_open_page_is_told_of_the_customers_message_and_not_of_our_holding_reply(room):
    room.receive(PERSON)
    seen = tree(room.sam.get(RECORD)).get_element_by_id("conversation").get("data-seen")
    room.receive("It is about our contract.", thread="T-1")
    state = tree(room.sam.get("/live", params={"open": "T-1", "seen": seen})).get_element_by_id("state")
    assert state.text == "The customer wrote: “It is about our contract.”"


def test_a_request_with_no_order_behind_it_opens_on_a_reply(room):
    room.receive("Please refund $900.", email="bo@birch.example")
    page = room.sam.get(RECORD)
    assert tree(page).xpath("//input[@name='side']/@value") == ["write", "reject", "close", "note"]
    page = press(room.sam, page, "write", message="Refund your client under Payments.")
    press(room.sam, page, "close")
    room.work()
    assert (room.sent, listed(room.sam, "open")) == (["Refund your client under Payments."], [])


def test_the_whole_of_an_order_is_granted_without_typing_its_amount(room):
    room.receive(f"{PERSON} It is about ORD-88.")
    page = press(room.sam, room.sam.get(RECORD), "preview", order_id="ORD-88")
    assert "Approve USD 400.00" in words(submit(room.sam, page, "Grant all USD 400.00"))


def test_a_late_poll_from_the_page_just_left_does_not_free_the_next_conversation(room):
    for _ in range(3):
        room.receive(PERSON)
    kim, poll = signed_in(room.copilot, "kim"), "/live?open=T-1&seen=0.0"
    assert press(room.sam, room.sam.get(RECORD), "close").url.path == "/approvals/APR-2"

    room.sam.get(poll)
    assert kim.get("/next").url.path == "/approvals/APR-3"

    room.copilot.now += timedelta(seconds=40)  # that page has gone quiet, and an older tab has not
    room.sam.get(poll)
    assert kim.get("/next").url.path == "/approvals/APR-2"
