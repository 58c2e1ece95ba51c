"""What an LLM's lookups, draft and reading add, through the real loop and gate."""

import json

import pytest

from tests.support.copilot import order, policy_with
from tests.support.help_centre import ARTICLES, with_articles
from worker.agent.models.base import ToolCall, Turn
from worker.agent.models.prompt import system_prompt
from worker.replies.judge import Judgement, SentenceVerdict, Verdicts

SEATS, INVOICES = "policy:account-v1#seats", "policy:account-v1#invoices"
VAGUE = "Two people start on Monday and will need to get in. What now?"
SEARCH = ("lookup_policy", {"question": "How do I add seats?"})
AS_HOW_TO = [{"category": "how_to", "quote": VAGUE}]
ITEMS = [{"name": n, "price": p} for n, p in (("Keyboard", "120"), ("Mouse", "40"), ("Cable", "20"))]


def close(**more):
    return "submit_decision", {"intent": "account", "priority": "P2", "requires_approval": False, **more}


class Plays:
    """Makes the given calls, a list for each turn, and keeps what it was told. Its judge passes all."""

    name = "plays"

    def __init__(self, *turns):
        self.turns, self.told, self.briefs = list(turns), [], []

    def start(self, brief):
        self.briefs.append(brief)
        return self

    def respond(self, results):
        self.told += [result.content for result in results]
        return Turn([ToolCall(str(number), *call) for number, call in enumerate(self.turns.pop(0))])

    def judge(self, request):
        numbers = [sentence["sentence"] for sentence in json.loads(request)["reply"]]
        return Judgement(
            Verdicts(verdicts=[SentenceVerdict(sentence=n, verdict="supported") for n in numbers])
        )


def test_its_own_query_settles_a_doubt(make_copilot):
    model = Plays([SEARCH], [("draft_reply", {"parts": [SEATS]}), close(asks=AS_HOW_TO)])
    decision = make_copilot(model=model).send(VAGUE)

    assert make_copilot().send(VAGUE).outcome == "hand_over"
    assert (decision.outcome, list(decision.evidence), decision.model_calls) == ("answer", [SEATS], 2)


@pytest.mark.parametrize(("kind", "is_shown"), [("handover", True), ("security", False)])
def test_no_account_is_shown_beside_a_security_record_that_it_asks_for(make_copilot, kind, is_shown):
    asks = [{"category": category, "quote": VAGUE} for category in ("account", "other")]
    draft = ("draft_reply", {"views": [{"view": "invoice"}]})
    model = Plays([draft, ("request_approval", {"kind": kind, "reason": "Odd."}), close(asks=asks)])

    assert ("180.00" in make_copilot(order(total="180"), model=model).send(VAGUE).reply) == is_shown


def test_it_can_cite_the_rest_of_an_article_once_it_has_read_it(make_copilot):
    draft = ("draft_reply", {"parts": [INVOICES]})
    model = Plays([draft], [("lookup_policy", {"article": "account-v1"})], [draft, close()])

    assert list(make_copilot(model=model).send(VAGUE).evidence) == [INVOICES]
    assert model.told[0]["error"]["code"] == "unknown_evidence"


def _shown(make_copilot, articles, query, message=VAGUE):
    model = Plays([("lookup_policy", {"question": query})], [close()])
    with_articles(make_copilot(model=model), ARTICLES | articles).send(message)
    return model.told[0]


def test_a_short_article_is_shown_whole_and_a_long_one_is_said_to_have_more(make_copilot):
    def article(repeats):
        others = "".join(f"## {name}\n\n{f'{name} are listed by day. ' * repeats}\n\n" for name in topics)
        return {"kiosk.md": f"# The kiosk\n\n{others}## Badges\n\nHold a badge to the reader to clock in."}

    topics = ("Shifts", "Breaks", "Visitors")
    short, long = (_shown(make_copilot, article(n), "clock in with a badge") for n in (20, 60))

    assert [p["evidence"].partition("#")[2] for p in short["passages"][:4]] == [
        *map(str.lower, topics),
        "badges",
    ]
    assert "kiosk" not in short.get("articles_with_more", ())
    assert "kiosk" in long["articles_with_more"]


def test_a_few_translated_articles_do_not_hide_the_others(make_copilot):
    german = "# Urlaub eintragen\n\nÖffnen Sie den Kalender und wählen Sie die Tage, an denen Sie frei haben."
    message = "Guten Tag, wie können wir die Erinnerungen in unserem Slack bekommen?"
    passages = _shown(make_copilot, {"urlaub.md": german}, "connect Slack", message)["passages"]

    assert ("Connect Slack", "en") in [(p["title"], p.get("language")) for p in passages]


def test_refused_prose_is_explained_and_can_be_repaired(make_copilot):
    def draft(text):
        return [
            ("draft_reply", {"parts": [SEATS], "prose": [{"text": text, "cites": [SEATS]}]}),
            close(asks=AS_HOW_TO),
        ]

    sound = "An admin can add seats under Settings > Members."
    model = Plays([SEARCH], draft("Each new seat costs 17 dollars."), draft(sound))
    decision = make_copilot(model=model, allow_prose=True).send(VAGUE)

    assert "17" in model.told[1]["error"]["hint"]
    assert (decision.reply_origin, sound in decision.reply) == ("model", True)


def test_prose_that_stays_refused_falls_back_to_the_quotation(make_copilot):
    draft = ("draft_reply", {"parts": [SEATS], "prose": "Each new seat costs 17 dollars."})
    decision = make_copilot(model=Plays([SEARCH], [draft], [close(asks=AS_HOW_TO)]), allow_prose=True).send(
        VAGUE
    )

    assert (decision.reply_origin, "17" in decision.reply, "pro rata" in decision.reply) == (
        "policy",
        False,
        True,
    )


def test_an_english_article_answers_another_language_only_as_verified_prose(make_copilot):
    policy = policy_with(pages={"faq.md": "## Dark mode\nAn admin can switch dark mode on in the settings."})
    prose = "管理员可以在设置中开启深色模式。"
    draft = ("draft_reply", {"parts": ["policy:faq#dark-mode"], "prose": prose})

    def decide(allow_prose):
        model = Plays([("lookup_policy", {"question": "dark mode"})], [draft], [close()])
        return make_copilot(model=model, policy=policy, allow_prose=allow_prose).send("请问有深色模式吗？")

    assert (decide(False).outcome, prose in decide(True).reply) == ("hand_over", True)


def test_it_may_ask_one_question(make_copilot):
    asks = [[SEARCH], [("draft_reply", {"ask_customer": True}), close()]]
    copilot = make_copilot(model=Plays(*asks, *asks))
    first = copilot.send(VAGUE)

    assert (first.outcome, first.reasons) == ("ask_customer", ["question_unclear"])
    assert copilot.send("They are both in marketing.", thread=first.thread_id).outcome == "hand_over"


def test_a_handover_carries_its_summary_draft_and_articles(make_copilot):
    draft = (
        "draft_reply",
        {"parts": [SEATS], "prose": "An admin can invite them.", "unanswered": ["guests"]},
    )
    copilot = make_copilot(model=Plays([SEARCH], [draft, close(summary="Two starters.\nGuests are open.")]))
    decision = copilot.send(VAGUE)
    [record] = copilot.records()

    assert (record.summary, record.suggested[0]) == ("Two starters.\nGuests are open.", SEATS)
    assert ("invite them" in record.draft, "invite them" in decision.reply) == (True, False)


def test_its_reading_turns_a_question_into_the_right_quote(make_copilot):
    body = "You charged me $180 instead of $150 on ORD-12. Please refund the difference."
    amounts = [{"quote": "$180", "role": "asked"}, {"quote": "$150", "role": "deducted"}]
    model = Plays([close(refund={"quote": "refund the difference", "scope": "amount", "amounts": amounts})])

    assert make_copilot(order(total="180")).send(body).outcome == "await_approval"
    assert make_copilot(order(total="180"), model=model).send(body).refund.amount == 30


def test_a_misquoted_reading_is_sent_back_and_then_ignored(make_copilot):
    false = close(
        refund={"quote": "refund", "scope": "amount", "amounts": [{"quote": "$15", "role": "asked"}]}
    )
    model = Plays([false], [false])
    decision = make_copilot(order(), model=model).send("Please refund $150 on ORD-12.")

    assert (model.told[0]["error"]["code"], decision.refund.amount) == ("not_closed", 150)


def test_the_larger_reading_decides_approval(make_copilot):
    cable = {"name": "Cable", "quote": "cable", "role": "returned"}
    model = Plays([close(refund={"quote": "refund", "scope": "items", "items": [cable]})])
    copilot = make_copilot(order(total="900", items=ITEMS), model=model)

    assert (
        copilot.send("Please refund the whole order ORD-12, the cable is frayed.").outcome == "await_approval"
    )


def test_the_teams_guidance_reaches_the_prompt_and_is_no_article(make_copilot):
    model = Plays([close()])
    copilot = make_copilot(model=model, policy=policy_with(pages={"guidance.md": "# Tone\nBe brief."}))
    copilot.send(VAGUE)

    assert system_prompt(False, model.briefs[0].guidance).endswith("Be brief.")
    assert all(clause.page != "guidance" for clause in copilot.policy.on(copilot.now.date()).clauses)


def test_a_reply_greets_by_first_name_unless_the_team_has_its_own_greeting(make_copilot):
    body = "Hi,\n\nHow do I add seats?\n\nThanks,\nPriya Raman"
    own = policy_with(pages={"templates/en.yaml": "greeting: Dear customer,"})

    assert make_copilot().send(body).reply.startswith("Hello Priya,")
    assert make_copilot(policy=own).send(body).reply.startswith("Dear customer,")


def test_a_request_that_it_invents_gets_only_what_the_customer_could_have_asked_for(make_copilot):
    asked = "What is your refund policy?"
    invents = [close(refund={"quote": asked, "scope": "whole"})]

    assert make_copilot(order(), model=Plays(invents)).send(asked).refund.state == "quoted"
    assert make_copilot(order(total="900"), model=Plays(invents)).send(asked).outcome == "await_approval"


@pytest.mark.parametrize(
    ("reading", "outcome", "state"),
    [
        ({"questions": ["go ahead"]}, "answer", "requested"),
        ({"risks": [{"risk": "angry", "quote": "go ahead"}]}, "hand_over", "quoted"),
        ({"asks": [{"category": "how_to", "quote": "go ahead"}]}, "answer", "requested"),
    ],
)
def test_a_yes_is_requested_or_held_but_never_both_on_its_word(make_copilot, reading, outcome, state):
    copilot = make_copilot(order(), model=Plays([close()], [close(**reading)]))
    thread = copilot.send("Please refund ORD-12.").thread_id

    assert copilot.send("Yes, please go ahead.", thread=thread).outcome == outcome
    assert [row.state for row in copilot.ledger()] == [state]
