import re

import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect

from approvals.access.accounts import add_reviewer
from approvals.commands import reply_command
from approvals.web.app import create_app
from approvals.web.site import Site
from infra.privacy.erasure import erase_customer
from infra.store import review_examples
from support_copilot.serving import address_of, reserved_port, running_server
from tests.approvals.post_room import PostRoom
from tests.approvals.web import HOSTILE, PASSWORD, SIGN_IN_ALERT, TOKEN, field, sign_in, tree, words
from tests.support.copilot import ANA
from tests.support.help_centre import help_centre_of, with_articles

VAGUE = "Our accountant wants the hours in quarter-hour blocks. Where is that?"
MILEAGE = "Can we record mileage for company cars?"
OWN_WORDS = "Hello Ana,\n\nLog mileage under Expenses > Trips, Ana. See ORD-88.\n\nKind regards,\nSam"


@pytest.fixture
def copilot(make_copilot):
    return with_articles(make_copilot())


def client_of(copilot, name="sam", role="admin"):
    add_reviewer(copilot.store, name, PASSWORD, role=role)
    site = Site(copilot.store, copilot.review_rules, TOKEN, help_centre=help_centre_of(copilot))
    client = TestClient(create_app(site), headers={"accept": "text/html"})
    sign_in(client, name)
    token = field(client.get("/articles/imported"), "csrf_token")
    client.press = lambda path, **form: client.post(path, data={"csrf_token": token, **form})
    return client


def outcome(copilot, question):
    copilot.library.refresh()
    return copilot.send(question, email="bo@birch.example").outcome


def send_article(copilot, question, ref):
    [approval_id] = copilot.send(question).approval_ids
    excerpt = help_centre_of(copilot).excerpt(ref)
    copilot.settle(approval_id, reply=excerpt.text, inserted=(excerpt.as_part(),))


def test_the_page_tries_a_question_and_groups_the_gaps_biggest_first(copilot):
    for question in (
        f"Is there a kiosk mode? {HOSTILE}",
        MILEAGE,
        "How do I record the mileage of our company car?",
    ):
        copilot.send(question)
    client = client_of(copilot)
    page = client.get("/articles")
    groups = [each.text_content().split()[1] for each in tree(page).xpath('//*[@id="gaps"]//summary')]
    assert groups[:2] == ["2", "once"]
    assert "<script>alert" not in page.text
    assert "5 articles from" in words(page)
    assert "Add to Slack" in words(client.get("/articles", params={"q": "How do I connect Slack?"}))

    with_articles(copilot, {"mileage.md": "# Record mileage\n\nLog a company car's mileage under Expenses."})
    assert "mileage" not in words(client.get("/articles"))


def test_a_sent_article_becomes_an_example_until_it_is_undone(copilot):
    send_article(copilot, VAGUE, "policy:rounding#round-time-entries")
    assert outcome(copilot, VAGUE.replace("Our accountant wants", "Finance wants")) == "answer"
    with copilot.store.read() as connection:
        [(confidence, _)] = review_examples.recent_verdicts(connection)
    assert confidence < 0.7, "it is weighed before it can help itself"

    client = client_of(copilot)
    assert "Round time entries" in words(client.get("/articles/learned"))
    client.press("/articles/learned/EXM-1/undo")
    assert outcome(copilot, VAGUE) == "hand_over"


def test_an_article_that_was_inserted_and_then_cut_teaches_nothing(copilot):
    [approval_id] = copilot.send(VAGUE).approval_ids
    excerpt = help_centre_of(copilot).excerpt("policy:rounding#round-time-entries")
    copilot.settle(approval_id, reply="We cannot do that.", inserted=(excerpt.as_part(),))
    assert outcome(copilot, VAGUE) == "hand_over"


def test_an_example_never_lifts_a_hold(copilot):
    send_article(copilot, VAGUE, "policy:rounding#round-time-entries")
    copilot.library.refresh()
    assert "account_security" in copilot.send(f"{VAGUE} {SIGN_IN_ALERT}").reasons


def test_a_saved_answer_is_used_only_after_an_admins_check_and_until_erasure(copilot):
    [approval_id] = copilot.send(MILEAGE).approval_ids
    copilot.settle(approval_id, reply=OWN_WORDS)
    admin, reviewer = client_of(copilot), client_of(copilot, "kim", "reviewer")
    assert "Save as an answer" in words(reviewer.get(f"/approvals/{approval_id}"))
    page = reviewer.press("/articles/proposals", approval_id=approval_id)
    assert "These look personal: Ana, ORD-88" in words(page)
    assert (
        tree(page).xpath('//textarea[@name="text"]')[0].text
        == "Log mileage under Expenses > Trips, Ana. See ORD-88."
    )
    checked = {"question": MILEAGE, "text": "Log mileage under Expenses > Trips."}
    assert reviewer.press("/articles/proposals/PRP-1/accept", **checked).status_code == 403
    assert admin.press("/articles/proposals/PRP-1/accept", question=MILEAGE, text=" ").status_code == 422
    assert outcome(copilot, MILEAGE) == "hand_over"

    admin.press("/articles/proposals/PRP-1/accept", **checked)
    copilot.library.refresh()
    reply = copilot.send("How can we record mileage for our company cars?", email="bo@birch.example").reply
    assert reply.split("\n\n")[1] == checked["text"]
    listed = admin.get("/v1/articles/learned", headers={"authorization": f"Bearer {TOKEN}"}).json()
    assert [each["id"] for each in listed] == ["ANS-1"]

    erase_customer(copilot.store, ANA)
    assert outcome(copilot, MILEAGE) == "hand_over"


def test_a_reply_about_an_account_cannot_be_saved(copilot):
    [approval_id] = copilot.send(SIGN_IN_ALERT).approval_ids
    copilot.settle(approval_id, reply="We have locked your account.")
    assert client_of(copilot).press("/articles/proposals", approval_id=approval_id).status_code == 409


def test_discarded_drafts_make_the_search_less_sure_and_sent_ones_only_undo_that(copilot):
    room, question = PostRoom(copilot), "How do I connect Slack?"
    add_reviewer(copilot.store, "sam", PASSWORD)

    def confidence_after(action, times):
        for _ in range(times):
            room.receive(question, email=f"c{len(room.replies)}@birch.example")
            [draft] = [reply for reply in room.replies if reply.state == "draft"]
            copilot.run(reply_command(action, draft.reply_id))
        return help_centre_of(copilot).search(question).confidence

    at_first = confidence_after("discard", 0)
    lowered = confidence_after("discard", 2)
    assert lowered < at_first
    assert lowered < confidence_after("send", 2) <= at_first


def test_in_a_browser_an_article_is_taught_and_forgotten(copilot, browser):
    copilot.send(VAGUE)
    client = client_of(copilot)
    with reserved_port("127.0.0.1", 0) as listener, running_server(client.app, listener):
        url = address_of(listener)
        with browser.new_context(base_url=url) as context:
            context.add_cookies([{"name": k, "value": v, "url": url} for k, v in client.cookies.items()])
            page = context.new_page()
            page.goto("/articles")
            expect(page.locator("#gaps")).to_contain_text("quarter-hour blocks")
            page.goto("/approvals/APR-1")
            page.get_by_label("Use Round time entries as the reply").click()
            expect(page.get_by_label("Your reply to the customer")).to_have_value(re.compile("Rounding"))
            page.get_by_role("button", name="Send reply").click()
            expect(page.locator(".banner.good")).to_contain_text("You answered")
            page.goto("/articles/learned")
            expect(page.locator("#examples")).to_contain_text("Round time entries")
            page.get_by_label("Forget EXM-1").click()
            expect(page.locator("#examples")).to_contain_text("None yet")
