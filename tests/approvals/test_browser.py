"""Two reviewers at the desk, in Chromium."""

import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect
from sqlalchemy import update

from approvals.commands import AddNote, Close
from approvals.web.app import create_app
from approvals.web.auth import SESSION_COOKIE
from approvals.web.site import Site
from infra.knowledge import Answers, Excerpt
from infra.store.reports import CANNOT_TELL, Correction, file_report
from infra.store.tables import approvals
from support_copilot.serving import address_of, reserved_port, running_server
from tests.approvals.post_room import PostRoom
from tests.approvals.web import SIGN_IN_ALERT, signed_in
from tests.support.copilot import order
from tests.support.outages import NOTICE, REPORTS

PERSON = "I want to speak to a human."
DRAFT = "Hello,\n\nA first guess.\n\nKind regards,\nCustomer Support"


class TwoArticles:
    def excerpt(self, ref, language="en"):
        return Excerpt(ref, "Adding seats", None, "Open Billing, then Seats.")

    def notes(self, question):
        return []

    def answered_before(self, *_):
        return []

    def search(self, question, language="en"):
        return Answers((Excerpt("policy:export#top", "Exporting", None, "Choose Export."),), 0.5, False)


@pytest.fixture
def room(make_copilot, browser):
    orders = [order(f"ORD-{number}", "400.00", email=f"c{number}@acme.example") for number in (1, 2, 3)]
    room = PostRoom(make_copilot(order(), *orders))
    copilot, trouble = room.copilot, []
    app = create_app(Site(copilot.store, copilot.review_rules, help_centre=TwoArticles()))
    with ExitStack() as stack:
        listener = stack.enter_context(reserved_port("127.0.0.1", 0))
        stack.enter_context(running_server(app, listener))
        url = address_of(listener)

        def page_of(name, **options):
            context = stack.enter_context(browser.new_context(base_url=url, **options))
            cookie = signed_in(copilot, name).cookies[SESSION_COOKIE]
            context.add_cookies([{"name": SESSION_COOKIE, "value": cookie, "url": url}])
            page = context.new_page()
            page.on("pageerror", lambda error: trouble.append(str(error)))
            return page

        room.page_of = page_of
        yield room
    assert trouble == []


def click_and_stay(page, button):
    """Returns where the pointer is left."""
    box = button.bounding_box()
    button.click()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def arrive(page, notice):
    """A new page's text can be found before it is shown, and only then do its keys work."""
    expect(page.locator(".notice")).to_contain_text(notice)
    page.wait_for_load_state()


def poll(page):
    """As when the tab comes back into view."""
    with page.expect_response(re.compile("/live")):
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def row(page, thread):
    return page.locator(f"[data-row='{thread}']")


def test_a_handover_is_answered_from_articles_and_comes_back_to_its_reviewer(room):
    room.receive(PERSON)
    with room.copilot.store.write() as connection:
        help_given = {"draft": DRAFT, "suggested": ["policy:seats#top"], "summary": "Wants two more seats."}
        connection.execute(update(approvals).values(help_given))
    page = room.page_of("sam")
    page.goto("/approvals/APR-1")
    box = page.get_by_label("Your reply to the customer")
    expect(box).to_have_value(DRAFT)
    expect(page.get_by_text("Wants two more seats.")).to_be_visible()

    page.keyboard.press("0")
    expect(box).to_have_value(DRAFT.replace("A first guess.", ""))
    page.keyboard.type("Mine.")
    expect(box).to_have_value(DRAFT.replace("A first guess.", "Mine."))
    page.keyboard.press("Escape")
    page.keyboard.press("1")
    expect(box).to_have_value(DRAFT.replace("A first guess.", "Open Billing, then Seats."))
    page.get_by_label("Search the articles").fill("export")
    page.get_by_role("button", name="Add Exporting").click()
    answer = DRAFT.replace("A first guess.", "Open Billing, then Seats.\n\nChoose Export.")
    expect(box).to_have_value(answer)
    page.keyboard.press("Escape")
    page.keyboard.press("m")
    page.keyboard.type("A large customer.")
    expect(page.locator("#box textarea:visible")).to_have_count(1)
    page.reload()
    page.get_by_label("Private note").press("Control+Enter")
    arrive(page, "Your note is added")
    expect(page.locator(".thread .note")).to_contain_text("A large customer.")
    expect(page.get_by_label("Private note")).to_have_value("")
    expect(box).to_have_value(answer)
    box.press("Control+Enter")
    arrive(page, "You answered")
    assert (room.states, room.sent) == (["superseded", "sent"], [answer])

    page.set_viewport_size({"width": 360, "height": 740})
    page.get_by_role("link", name="Mine").click()
    expect(row(page, "T-1")).to_be_in_viewport()
    row(page, "T-1").click()
    expect(page.locator("#typed")).to_be_hidden()
    page.get_by_label("Your message to the customer").fill("Did that work?")
    page.get_by_role("button", name="Send the message").click()
    expect(page.locator("li.ours").first).to_contain_text("Did that work?")
    room.receive("Thanks, all sorted", thread="T-1")
    page.goto("/?queue=mine")
    row(page, "T-1").click()
    expect(page.locator(".theirs").filter(has_text="all sorted")).to_be_in_viewport()
    page.get_by_role("radiogroup").get_by_text("Close").click()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_role("button", name="Close with no message").click()
    arrive(page, "Closed, with no message")
    assert (room.states[1:], room.sent[1:]) == (["sent", "sent"], ["Did that work?"])


def test_two_reviewers_get_different_records_and_no_second_press_settles_one(room):
    for number in (1, 2, 3):
        room.receive(f"Please refund ORD-{number}.", email=f"c{number}@acme.example")
    room.receive(PERSON)
    with room.copilot.store.write() as connection:
        connection.execute(update(approvals).where(approvals.c.id == 4).values(team="success", tags=["vip"]))
    sam, kim = room.page_of("sam"), room.page_of("kim", java_script_enabled=False)
    sam.goto("/next")
    kim.goto("/")
    expect(row(kim, "T-1")).to_contain_text("sam has it open")
    kim.get_by_role("link", name="Next free").click()
    expect(kim).to_have_url("/approvals/APR-2")

    pointer = click_and_stay(sam, sam.get_by_role("button", name="Approve USD 400.00"))
    expect(sam).to_have_url(re.compile("APR-3"))
    sam.wait_for_selector("form.live")
    sam.mouse.click(*pointer)
    sam.keyboard.press("Control+Enter")
    sam.keyboard.press("t")
    arrive(sam, "It is yours now")
    assert [record.approval_id for record in room.copilot.records("approved")] == ["APR-1"]
    sam.keyboard.press("u")
    expect(row(sam, "T-3")).to_be_focused()

    kim.get_by_role("link", name="Next", exact=True).click()
    expect(kim).to_have_url("/approvals/APR-4")
    sam.get_by_text("Filter").click()
    sam.get_by_label("Team").select_option("success")
    sam.get_by_label("Tag").select_option("vip")
    sam.get_by_role("button", name="Apply").click()
    expect(sam.locator("[data-row]")).to_have_count(1)
    sam.locator("[data-row]").click()
    expect(sam.locator("#others")).to_have_text("kim also has this open")


def test_a_draft_is_discarded_restored_and_edited_and_the_rest_go_in_bulk(room):
    first = room.receive("Please refund ORD-12.")
    for email in ("bo@birch.example", "cy@cedar.example"):
        reported = room.receive("How long does shipping take?", email=email)
    room.receive(PERSON, email="di@dogwood.example")
    answers = dict.fromkeys(("known_then", "broken_condition", "shown_at"), CANNOT_TELL)
    file_report(room.copilot.store, reported, "kim", Correction(), **answers)
    page = room.page_of("sam")
    page.goto("/?queue=drafts")
    expect(page.locator("[data-row]")).to_have_count(3)
    row(page, "T-1").click()

    page.get_by_role("button", name="Discard").click()
    expect(page.locator("li.ours")).to_contain_text("offer of a refund was withdrawn")
    page.get_by_role("button", name="Undo").click()
    page.get_by_label("The draft").fill("")
    page.get_by_role("button", name="Send", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("empty")
    edited = first.reply.replace("Hello,", "Hi Ana,")
    page.wait_for_selector("form.live")
    page.get_by_label("The draft").fill(edited)
    page.reload()
    page.get_by_label("The draft").press("Control+Enter")
    arrive(page, "on its way")
    expect(page).to_have_url(re.compile("T-2"))
    page.keyboard.press("Control+Enter")
    assert (room.states, room.sent) == (["sent", "draft", "draft", "draft"], [edited])

    page.get_by_role("link", name="Look through all").click()
    expect(page.locator("#RPL-3")).to_contain_text("reported as a bad answer")
    page.get_by_role("button", name="Tick all with no warning").click()
    page.get_by_role("button", name="Send ticked").click()
    arrive(page, "1 draft is being sent")
    assert room.states == ["sent", "sent", "draft", "draft"]


def test_the_list_follows_changes_but_not_under_the_pointer_and_typed_text_outlives_its_record(room):
    room.receive(PERSON)
    page = room.page_of("sam")
    page.goto("/approvals/APR-1")
    box = page.get_by_label("Your reply to the customer")
    box.fill("Half a thought")
    row(page, "T-1").hover()
    place = row(page, "T-1").bounding_box()

    room.receive(SIGN_IN_ALERT, email="bo@birch.example")
    room.copilot.run(AddNote("T-1", "I am on the phone with them."), "kim")
    poll(page)
    expect(page.locator("[data-count=open]")).to_have_text("2")
    expect(page.locator("#changed")).to_contain_text("kim left a note")
    assert (row(page, "T-1").bounding_box(), row(page, "T-2").count()) == (place, 0)
    box.hover()
    expect(page.locator("[data-row]").first).to_contain_text("Urgent")
    page.get_by_role("button", name="Show", exact=True).click()
    expect(page.locator(".thread .note")).to_contain_text("on the phone")
    expect(box).to_have_value("Half a thought")

    room.copilot.run(Close("APR-1"), "kim")
    page.reload()
    expect(page.locator(".verdict")).to_contain_text("kim closed this")
    expect(page.locator("#typed textarea")).to_have_value("Half a thought")


def test_a_reload_keeps_a_rejection_and_a_note_is_typed_in_peace_on_a_settled_record(room):
    room.receive("Please refund ORD-1.", email="c1@acme.example")
    page = room.page_of("sam")
    page.goto("/approvals/APR-1")
    page.keyboard.press("r")
    page.keyboard.type("Used for a year")
    page.reload()
    expect(page.get_by_role("button", name="Approve USD")).to_be_hidden()
    expect(page.get_by_label("For the audit log")).to_have_value("Used for a year")
    page.get_by_role("button", name="Reject and send").click()
    page.get_by_role("link", name="See it").click()
    page.wait_for_selector("form.live")
    page.mouse.move(0, 0)

    room.work()
    poll(page)
    expect(page.locator("li.ours .badge")).to_contain_text(["Sent"])
    page.keyboard.press("m")
    page.keyboard.type("Told them, ")
    room.receive("Why not?", thread="T-1", email="c1@acme.example")
    poll(page)
    expect(page.locator("#changed")).to_be_visible()
    page.keyboard.type("and noted.")
    expect(page.get_by_label("Private note")).to_have_value("Told them, and noted.")


def test_a_notice_goes_to_the_customers_that_the_page_names(room):
    for number, text in enumerate(REPORTS):
        room.receive(text, email=f"c{number}@firm{number}.example")
    page = room.page_of("sam")
    page.goto("/?queue=outages")
    row(page, "OUT-1").click()
    page.get_by_role("button", name="Remove T-4").click()
    arrive(page, "out of the group")
    expect(page.get_by_text("Not yet")).to_have_count(3)

    page.get_by_label("Your words").fill(NOTICE)
    page.get_by_role("button", name="Send a notice to 3 customers").click()
    arrive(page, "The notice is on its way")
    expect(page.get_by_label("Your words")).to_have_value("")
    room.work()

    assert [NOTICE in mail for mail in room.sent] == [True] * 3
    page.reload()
    expect(page.get_by_text("Has the notice")).to_have_count(3)
