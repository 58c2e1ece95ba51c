from datetime import UTC, datetime

import pytest

from approvals.review.learning import Checked, accept_answer, all_learned
from infra.privacy.erasure import erase_customer
from infra.privacy.personal_details import personal_details
from tests.approvals.test_articles import MILEAGE, client_of
from tests.approvals.web import TOKEN, words
from tests.history.test_tables import imported, row
from tests.support.copilot import ANA
from tests.support.fake_llm import FakeLlm, Reply
from tests.support.help_centre import help_centre_of, with_articles
from tests.support.stores import command, url_of
from worker.text.mail.reply_words import reply_body

KIOSK = "a shared tablet clocks everyone in with Kiosk Mode, at $4 a device. Switch it on under Devices."
BOOKKEEPER = "The bookkeeper wants last month in a spreadsheet."
TALK = [
    ("Can staff clock in on one tablet?", f"Hi Wren, yes, {KIOSK}\n\nBest,\nSam"),
    ("Is there a shared tablet to clock in on?", f"Hello Odo,\n\nI will ring 555-0142. Also, {KIOSK}"),
    ("We want to clock in on a tablet at the door.", f"Hi Tamsin, {KIOSK} It works offline."),
    *3 * [("We were charged late fees.", "I've credited the late fees back to your account balance today.")],
    *3 * [("Can we pay by cheque?", "Finance agreed to an exception, so post the cheque to head office.")],
    *2 * [("Is there a watch app?", "The watch app is in a closed beta, which opens in the autumn.")],
    (BOOKKEEPER, "Here is how:\nhttps://help.tallyho.example/export?from=mail\n\nThanks,\nSam"),
    ("Quarter hours?", "Under Settings > Rounding choose 15 minutes, and reports show rounded durations."),
]
PAST = [
    row(number, customer_email=f"owner@firm{number}.example", subject="", body=body, reply=reply)
    for number, (body, reply) in enumerate(TALK)
]


@pytest.fixture
def copilot(make_copilot):
    return with_articles(make_copilot())


def learned(copilot, kind):
    return [each for each in all_learned(copilot.store) if each.kind == kind]


def articles(copilot, *arguments, **options):
    return command("articles", *arguments, "--reviewer", "sam", database_url=url_of(copilot), **options)


def test_only_what_several_were_told_and_no_article_says_is_proposed_and_only_once(copilot):
    imported(copilot, PAST)
    [proposal] = learned(copilot, "proposed answer")
    assert proposal.answer.startswith(f"A {KIOSK[2:]}")
    assert "Sam" not in proposal.answer
    assert proposal.personal == []
    assert {each.answer for each in learned(copilot, "example")} == {"timesheets/export", "rounding"}

    articles(copilot, "undo", proposal.id)
    articles(copilot, "undo", "EXM-1")
    imported(copilot, PAST)
    assert [each.kind for each in all_learned(copilot.store)] == ["example"]


def test_one_companys_staff_count_as_one_customer(copilot):
    imported(copilot, [each | {"customer_email": f"p{n}@firm.example"} for n, each in enumerate(PAST)])
    assert not learned(copilot, "proposed answer")


def test_a_past_question_ranks_its_article_and_makes_the_search_no_surer(copilot):
    before = help_centre_of(copilot).search(BOOKKEEPER)
    imported(copilot, PAST)
    after = help_centre_of(copilot).search(BOOKKEEPER)
    assert after.excerpts[0].title == "Export timesheets"
    assert after.excerpts[0].score > before.excerpts[0].score
    assert after.confidence <= before.confidence


def test_a_search_as_of_a_date_knows_nothing_later(copilot):
    def as_of(month):
        return copilot.library.as_of(datetime(2025, month, 4, 10, tzinfo=UTC))

    policy = copilot.policy.on(copilot.now.date())
    asked = "Can staff clock in on one tablet?"
    unlearned = copilot.library.search(BOOKKEEPER, "en", policy)
    imported(copilot, PAST)
    then, now = as_of(3), as_of(4)
    assert then.search(BOOKKEEPER, "en", policy) == unlearned != now.search(BOOKKEEPER, "en", policy)
    articles(copilot, "accept", "PRP-1")
    then, now = as_of(3), as_of(4)
    assert "Kiosk Mode" in now.search(asked, "en", policy).hits[0].passages[0].text
    assert "Kiosk Mode" not in str(then.search(asked, "en", policy))

    erase_customer(copilot.store, "owner@firm0.example")
    assert learned(copilot, "saved answer"), "what many were told is not one customer's to erase"


@pytest.mark.parametrize(
    ("reply", "proposed"),
    [
        (
            Reply([("answer", {"is_general": True, "question": "Kiosk?", "answer": "It is $4."})]),
            ["It is $4."],
        ),
        (
            Reply([("answer", {"is_general": True, "question": "Kiosk?", "answer": "It is $7."})]),
            ["A shared"],
        ),
        (Reply([("answer", {"is_general": False})]), []),
        (Reply(status=401), ["A shared"]),
    ],
)
def test_an_llm_writes_the_proposal_unless_it_fails_or_invents_a_figure(copilot, reply, proposed):
    with FakeLlm(lambda _: reply) as llm:
        imported(copilot, PAST, **llm.settings("compatible"))
    found = [each.answer for each in learned(copilot, "proposed answer")]
    assert [text[: len(start)] for text, start in zip(found, proposed, strict=True)] == proposed
    assert "555-0142" not in llm.requests[0].prompt


def test_reviewers_see_past_replies_and_the_customer_does_not(copilot):
    imported(copilot, [*PAST, row(50, customer_email=ANA, subject="Our first question")])
    decision = copilot.send("Do you have an app for my watch?")
    assert "closed beta" not in decision.model_dump_json()
    [record] = decision.approval_ids
    shown = command("approvals", "show", record, database_url=url_of(copilot)).stdout
    for text in (shown, words(client_of(copilot).get(f"/approvals/{record}"))):
        assert "Answered before" in text
        assert "closed beta" in text
        assert "Our first question" in text


def proposed_by_a_reviewer(copilot, reply):
    [record] = copilot.send(MILEAGE).approval_ids
    copilot.settle(record, reply=reply)
    return articles(copilot, "save-answer", record).stdout


def test_personal_details_stop_the_page_the_command_and_the_api_until_confirmed(copilot):
    text = "Log mileage under Expenses. Gloria Penhale at 12 Orchard Lane has the form: 555-0142."
    proposed_by_a_reviewer(copilot, text)
    client, api = client_of(copilot), {"authorization": f"Bearer {TOKEN}", "accept": "application/json"}
    refusals = [
        words(client.press("/articles/proposals/PRP-1/accept", question=MILEAGE, text=text)),
        articles(copilot, "accept", "PRP-1", status=2).stderr,
        client.post("/v1/articles/proposals/PRP-1/accept", json={"reviewer": "sam"}, headers=api).text,
    ]
    assert all("Gloria Penhale, 12 Orchard Lane, 555-0142" in each for each in refusals)
    assert not learned(copilot, "saved answer")

    client.press("/articles/proposals/PRP-1/accept", question=MILEAGE, text=text, details_confirmed="true")
    copilot.library.refresh()
    told = copilot.send(MILEAGE, email="bo@birch.example")
    assert "Gloria" in told.reply
    erased = command("erase", ANA, "--yes", database_url=url_of(copilot)).stdout
    assert (
        f"ANS-1 was made from a reply to them. Its words stay in the replies to: {told.ticket_id}" in erased
    )


def test_a_reply_is_saved_whole_and_once_and_can_be_edited_removed_and_restored(copilot):
    text = (
        "No, but you have two options:\n\n- Log it as an expense.\n- Use a note.\n\nEither way,\nit is free."
    )
    proposed_by_a_reviewer(copilot, text)
    proposed_by_a_reviewer(copilot, text)
    assert [each.answer for each in learned(copilot, "proposed answer")] == [text]
    accept_answer(copilot.store, "PRP-1", "sam", Checked(), "api")

    def found():
        return help_centre_of(copilot).search(MILEAGE).excerpts[0].text

    assert found() == text
    articles(copilot, "edit", "ANS-1", "--text", "Ask Gloria.", status=2)
    articles(copilot, "edit", "ANS-1", "--text", text.replace("note", "memo"))
    assert "memo" in found()
    articles(copilot, "undo", "ANS-1")
    assert "memo" not in found()
    articles(copilot, "restore", "ANS-1")
    assert "memo" in found()
    log = words(client_of(copilot).get("/audit"))
    assert all(f"{action} ANS-1" in log for action in ("Accepted", "Edited", "Removed", "Restored"))
    assert "erased" not in log


@pytest.mark.parametrize(
    ("text", "details"),
    [
        ("Ask Mr. Okonkwo, or Priya on (212) 555-0100.", ["Mr. Okonkwo", "Priya", "(212) 555-0100"]),
        (
            "INV-2207 for 1,930.00 EUR went to the card ending 7702.",
            ["INV-2207", "1,930.00 EUR", "ending 7702"],
        ),
        ("Wren, write to w@firm.example or Hauptstraße 5.", ["Wren", "w@firm.example", "Hauptstraße 5"]),
        ("Open Settings > Team in Google Chrome. The W-9 takes 14 days, and 20% is off.", []),
    ],
)
def test_what_looks_personal(text, details):
    assert personal_details(text, names={"wren"}) == details


@pytest.mark.parametrize(
    ("text", "body"),
    [
        ("Dear Ms Ruiz,\n\nIt is free.\n\nKind regards,\nSam Oak\nSupport | Tallyho", "It is free."),
        ("Hello, iPhones work too. Best, Sam", "iPhones work too."),
        ("Hallo Ana,\n\ndas geht.\n\nViele Grüße\nSam", "Das geht."),
        ("History is kept.\nThanks!\nAlso note that exports are kept for a year.", None),
    ],
)
def test_only_the_greeting_and_the_sign_off_come_off(text, body):
    assert reply_body(text) == (body or text)


def test_it_all_works_on_either_database_and_by_words_alone(make_copilot, database_url):
    copilot = with_articles(make_copilot(database_url=database_url))
    imported(copilot, PAST, encoder="none")
    articles(copilot, "accept", "PRP-1")
    articles(copilot, "undo", "ANS-1")
    articles(copilot, "restore", "ANS-1")
    found = command("articles", "search", "tablet kiosk", database_url=database_url, encoder="none")
    assert "Kiosk Mode" in found.stdout
    assert "closed beta" in help_centre_of(copilot).answered_before("Is there a watch app?")[0].reply
