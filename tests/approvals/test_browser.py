"""Two reviewers at the desk, in Chromium."""

import re
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect
from sqlalchemy import update

from approvals.web.app import create_app
from approvals.web.auth import SESSION_COOKIE
from approvals.web.site import Site
from infra.knowledge import Answers, Excerpt
from infra.store.reports import CANNOT_TELL, Correction, file_report
from infra.store.tables import approvals
from support_copilot.serving import address_of, reserved_port, running_server
from tests.approvals.post_room import PostRoom
from tests.approvals.web import signed_in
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
    expect(page.get_by_role("status")).to_contain_text(notice)
    page.wait_for_load_state()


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
    page.reload()
    expect(box).to_have_value(answer)
    page.get_by_label("Private note").press("Control+Enter")
    arrive(page, "Your note is added")
    expect(page.locator(".thread .note")).to_contain_text("A large customer.")
    expect(page.get_by_label("Private note")).to_have_value("")
    box.press("Control+Enter")
    expect(page.get_by_role("status")).to_contain_text("APR-1 answered")
    assert (room.states, room.sent) == (["superseded", "sent"], [answer])

    page.set_viewport_size({"width": 360, "height": 740})
    page.get_by_role("link", name="Conversations").click()
    page.locator("[data-row]").click()
    page.get_by_text("Write to the customer").click()
    page.get_by_label("Your message to the customer").fill("Did that work?")
    page.get_by_role("button", name="Send the message").click()
    expect(page.locator(".ours").last).to_contain_text("Did that work?")
    room.receive("Thanks, all sorted", thread="T-1")
    page.goto("/?assignee=me")
    page.locator("[data-row]").click()
    page.get_by_role("radiogroup").get_by_text("Close").click()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_role("button", name="Close with no message").click()
    expect(page.get_by_role("status")).to_contain_text("APR-2 closed")
    assert (room.states[1:], room.sent[1:]) == (["sent", "sent"], ["Did that work?"])
    for path in ("/?status=settled", "/audit"):
        page.goto(path)
        expect(page.locator("main .badge.good")).to_have_text(["Answered"])


def test_two_reviewers_get_different_records_and_no_second_press_settles_one(room):
    for number in (1, 2, 3):
        room.receive(f"Please refund ORD-{number}.", email=f"c{number}@acme.example")
    room.receive(PERSON)
    with room.copilot.store.write() as connection:
        connection.execute(update(approvals).where(approvals.c.id == 4).values(team="success", tags=["vip"]))
    sam, kim = room.page_of("sam"), room.page_of("kim", java_script_enabled=False)
    sam.goto("/next")
    kim.goto("/")
    expect(kim.locator("#APR-1")).to_contain_text("sam has it open")
    kim.get_by_role("link", name="Next free record").click()
    expect(kim).to_have_url("/approvals/APR-2")

    pointer = click_and_stay(sam, sam.get_by_role("button", name="Approve USD 400.00"))
    expect(sam).to_have_title(re.compile("APR-3"))
    sam.wait_for_selector("form.live")
    sam.mouse.click(*pointer)
    sam.keyboard.press("Control+Enter")
    sam.keyboard.press("t")
    arrive(sam, "APR-3 is with sam")
    assert [record.approval_id for record in room.copilot.records("approved")] == ["APR-1"]
    sam.keyboard.press("u")
    expect(sam.locator("#APR-3")).to_be_focused()

    kim.get_by_role("link", name="Next record").click()
    expect(kim).to_have_url("/approvals/APR-4")
    sam.get_by_label("Team").select_option("success")
    sam.get_by_label("Tag").select_option("vip")
    sam.get_by_role("button", name="Filter").click()
    sam.locator("[data-row]").click()
    expect(sam.locator("#others")).to_have_text("kim also has this open.")


def test_drafts_are_edited_discarded_and_sent_in_place(room):
    ending = "That is all, and this is the last line."
    first = room.receive(f"Please refund ORD-12.\n\n> {'An earlier mail. ' * 40}\n> {ending}")
    room.receive("How long does shipping take?")
    room.receive(PERSON, email="bo@birch.example")
    answers = dict.fromkeys(("known_then", "broken_condition", "shown_at"), CANNOT_TELL)
    file_report(room.copilot.store, first, "kim", Correction(), **answers)
    page = room.page_of("sam")
    page.goto("/replies")
    expect(page.locator(".reply")).to_have_count(2)
    expect(page.get_by_role("link", name="Holding texts (1)")).to_be_visible()
    card = page.locator("#RPL-1")
    expect(card).to_contain_text(ending)
    expect(card).to_contain_text("reported as a bad answer")

    page.mouse.click(*click_and_stay(page, card.get_by_role("button", name="Discard")))
    expect(card).to_contain_text("offer of a refund was withdrawn")
    card.get_by_role("button", name="Undo").click()
    card.get_by_label("Our reply").fill("")
    card.get_by_role("button", name="Send", exact=True).click()
    expect(card.get_by_role("alert")).to_contain_text("empty")
    edited = first.reply.replace("Hello,", "Hi Ana,")
    card.get_by_label("Our reply").fill(edited)
    page.reload()
    card.get_by_label("Our reply").press("Control+Enter")
    expect(card).to_contain_text("Edited")
    page.keyboard.press("Control+Enter")
    assert (room.states, room.sent) == (["sent", "draft", "draft"], [edited])

    page.goto("/audit")
    expect(page.get_by_role("row").filter(has_text="Edited and sent")).to_contain_text("Hi Ana,")


def test_a_notice_goes_to_the_customers_that_the_page_names(room):
    for number, text in enumerate(REPORTS):
        room.receive(text, email=f"c{number}@firm{number}.example")
    page = room.page_of("sam")
    page.goto("/outages")
    page.get_by_role("link", name="OUT-1").click()
    page.get_by_role("button", name="Remove T-4").click()
    arrive(page, "out of the group")
    expect(page.get_by_text("Not yet")).to_have_count(3)

    page.get_by_label("Your words").fill(NOTICE)
    page.get_by_role("button", name="Send a notice to 3 customers").click()
    arrive(page, "The notice is on its way")
    room.work()

    assert [NOTICE in mail for mail in room.sent] == [True] * 3
    page.reload()
    expect(page.get_by_text("Has the notice")).to_have_count(3)
