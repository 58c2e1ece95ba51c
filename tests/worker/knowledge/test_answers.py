import pytest

from infra.store import Store
from tests.support.copilot import NOW, policy_with
from tests.support.help_centre import ARTICLES, help_centre_of, with_articles
from worker.knowledge.confidence import fitted_shift
from worker.knowledge.library import Library
from worker.text.questions import split_questions

EXPORT = "How do I export our timesheets to CSV?"
FILLER = "Each of these settings applies to the whole workspace, and only an admin can change it. " * 5


@pytest.fixture(scope="module")
def faq(reader, sample_policy, tmp_path_factory):
    store = Store.open(f"sqlite:///{tmp_path_factory.mktemp('faq')}/faq.db")
    policy, libraries = (
        sample_policy.on(NOW.date()),
        {True: Library(store, reader.encoder), False: Library(store, None)},
    )

    def sure_of(question, by_meaning):
        found = libraries[by_meaning].search(question, "en" if question.isascii() else "zh", policy)
        return found.hits[0].passages[0].clause.anchor if found.sure else None

    yield sure_of
    store.close()


@pytest.mark.parametrize("by_meaning", [True, False])
@pytest.mark.parametrize(
    ("question", "anchor"),
    [
        ("What's your returns policy?", "window"),
        ("How do I add seats?", "seats"),
        ("Do you ship to Canada?", "destinations"),
        ("退款要几个工作日？", "refund-timing"),
        ("Do you have a Salesforce integration?", None),
        ("Can you raise our API rate limit?", None),
        ("SSO fails since this morning", None),
        ("How much is an extra seat?", None),
        ("积分什么时候过期？", None),
        ("要多久？", None),
        ("How long?", None),
        ("", None),
    ],
)
def test_the_policys_faq_answers_only_what_it_covers(faq, question, anchor, by_meaning):
    assert faq(question, by_meaning) == anchor


def test_a_reply_holds_every_step_with_the_title_and_the_link(make_copilot):
    decision = with_articles(make_copilot()).send(EXPORT)
    assert next(iter(decision.evidence)).startswith("policy:timesheets/export#")
    assert decision.reply.split("\n\n")[1:-1] == [
        'Our help article "Export timesheets" covers this:',
        "You can download any period's timesheets as a CSV file.",
        "Steps\n1. Open Reports > Timesheets.\n2. Choose the period.\n"
        "3. Select Download CSV. The file is named {workspace}-{period}.csv.",
        "If that doesn't cover it, just reply and we'll take another look.",
        "Full article: https://help.tallyho.example/export",
    ]


def test_of_a_long_article_only_the_part_that_answers_is_sent(make_copilot):
    long = (
        f"# Workspace settings\n\n{FILLER}\n\n## Currency\n\nPick a currency for billable rates. {FILLER}\n\n"
        "## First day of the week\n\nChoose Monday or Sunday to start the week under Settings > General."
    )
    reply = (
        with_articles(make_copilot(), ARTICLES | {"settings.md": long})
        .send("How do I make the week start on Sunday?")
        .reply
    )
    assert "Choose Monday or Sunday" in reply
    assert "currency" not in reply


def test_two_questions_get_two_answers_and_an_open_one_gets_a_person(make_copilot):
    copilot = with_articles(make_copilot())
    both = copilot.send(f"{EXPORT} Also, how do I connect Slack?")
    assert (both.outcome, "Download CSV" in both.reply, "Add to Slack" in both.reply) == (
        "answer",
        True,
        True,
    )

    partly = copilot.send(f"{EXPORT} Is it possible to track mileage?")
    [record] = copilot.records("pending")
    assert (partly.outcome, "Download CSV" in partly.reply) == ("hand_over", True)
    assert len({ref.partition("#")[0] for ref in record.suggested}) == 3


def test_articles_silence_the_samples_faq_but_not_the_teams_own(make_copilot):
    own = {
        "pages/faq.md": "## Office dogs\n\nasked as: Can I bring my dog?\n\nDogs are welcome in our office."
    }
    copilot = make_copilot(policy=policy_with(pages=own))
    assert copilot.send("How long does delivery take?").outcome == "answer"
    with_articles(copilot)
    assert copilot.send("How long does delivery take?").outcome == "hand_over"
    assert "60 days" in copilot.send("What is your refund policy?").reply
    assert "Dogs are welcome" in copilot.send("Can I bring my dog to your office?").reply


def test_articles_in_the_customers_language_come_first_and_others_are_never_sure(make_copilot):
    chinese = {
        "zh/slack.md": "# 连接 Slack\n\n打开设置中的集成页面，选择添加到 Slack，提醒就会发送到所选频道。"
    }
    copilot = with_articles(make_copilot(), ARTICLES | chinese)
    policy = copilot.policy.on(NOW.date())
    assert copilot.library.search("怎么连接 Slack？", "zh", policy).hits[0].passages[0].page == "zh/slack"
    german = copilot.library.search("Connect Slack?", "de", policy)
    assert (german.hits[0].passages[0].page, german.sure) == ("slack", False)


@pytest.mark.parametrize(
    ("sentences", "sizes"),
    [
        (["We got new phones.", "How do I move the app?", "Does it keep my entries?", "Any ideas?"], [4]),
        (["How do I add seats?", "Also, where are the invoices?"], [1, 1]),
        (["Do you ship to Canada, and how long does delivery take?"], [1, 1]),
        (["How do I add seats?", "Our auditors want last year's invoices.", "Where do I find them?"], [1, 2]),
        (["How do I add seats?", "One more thing.", "Where are the invoices?"], [1, 2]),
        (["优惠券怎么算？", "积分会退回吗？"], [1, 1]),
    ],
)
def test_sentences_are_grouped_by_the_question_that_they_belong_to(reader, sentences, sizes):
    assert [len(each.splitlines()) for each in split_questions("", sentences, reader.encoder)] == sizes


def test_a_subject_leads_the_question_only_if_it_names_something():
    assert split_questions("Seats", ["How do I add one?"], None) == ["Seats\nHow do I add one?"]
    assert split_questions("Quick question", ["How do I add seats?"], None) == ["How do I add seats?"]


def test_verdicts_only_make_the_search_less_sure_and_only_so_far():
    assert fitted_shift([]) == fitted_shift([(0.5, True)] * 500) == 0
    assert -0.2 < fitted_shift([(0.5, False)] * 2) < 0
    assert fitted_shift([(0.9, False)] * 300) == -1
    assert abs(fitted_shift([(0.8, True)] * 80 + [(0.8, False)] * 20)) < 0.01


def part_sent(make_copilot, article, question):
    copilot = with_articles(make_copilot(), ARTICLES | {"kiosk.md": article})
    return help_centre_of(copilot).search(question).excerpts[0].text


def test_steps_under_headings_of_their_own_go_out_together(make_copilot):
    steps = ("Install the tablet app", "Pair the tablet", "Print the PIN cards")
    body = "".join(f"## Step {n}: {step}\n\n{step} now. {FILLER}\n\n" for n, step in enumerate(steps, 1))
    article = f"# Kiosk mode\n\n{body}## Billing\n\nEach kiosk is one seat."
    text = part_sent(make_copilot, article, "How do I pair the tablet for the kiosk?")
    assert [step for step in steps if step in text] == list(steps)
    assert "one seat" not in text


def test_a_general_question_gets_the_introduction_and_what_it_announces(make_copilot):
    article = (
        f"# Kiosk mode\n\nStaff can clock in at a shared kiosk. {FILLER} Here is what to do:\n\n"
        f"## Switch it on\n\nOpen Settings > Devices. {FILLER}\n\n"
        f"## Common issues\n\nIf kiosk mode freezes, restart the kiosk. {FILLER}"
    )
    text = part_sent(make_copilot, article, "Is there a kiosk mode?")
    assert ("shared kiosk" in text, "Settings > Devices" in text, "freezes" in text) == (True, True, False)


def test_steps_in_a_text_without_headings_are_not_cut_off(make_copilot):
    steps = "Open Devices.\n" + "Select the next kiosk in the list, and confirm it.\n" * 12 + "Select Finish."
    article = f"# Kiosk mode\n\n{FILLER * 2}To pair a kiosk:  \n{steps}"
    assert "Select Finish." in part_sent(make_copilot, article, "How do I pair a kiosk?")


@pytest.mark.parametrize("padding", ["", FILLER])
@pytest.mark.parametrize(("asked", "other"), [("account", "workspace"), ("workspace", "account")])
def test_a_reply_holds_the_section_that_was_asked_about_and_not_its_twin(make_copilot, asked, other, padding):
    sections = (
        f"## Delete your {x}\n\n1. Open the {x} tab.\n2. Confirm. {padding}" for x in ("workspace", "account")
    )
    article = "# Delete your workspace or account\n\nDeleting is final.\n\n" + "\n\n".join(sections)
    text = part_sent(make_copilot, article, f"How do I delete my {asked}?")
    assert (f"{asked} tab" in text, f"{other} tab" in text) == (True, False)


@pytest.mark.parametrize(("count", "is_whole"), [(6, True), (20, False)])
def test_a_reply_holds_all_of_a_procedure_or_says_that_more_follows(make_copilot, count, is_whole):
    steps = "".join(f'<Step title="Pair kiosk part {n}">\n{FILLER}\n</Step>\n' for n in range(1, count + 1))
    text = part_sent(make_copilot, f"# Pair a kiosk\n\n<Steps>\n{steps}</Steps>", "How do I pair a kiosk?")
    assert "1. Pair kiosk part 1\n" in text
    assert (f"part {count}\n" in text, "More follows" not in text) == (is_whole, is_whole)
