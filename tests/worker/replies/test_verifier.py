import json

import pytest

from infra.settings import Settings
from tests.support.fake_llm import PROVIDERS, FakeLlm, Reply
from worker.agent.models.llm import LlmModel
from worker.knowledge.passages import Passage
from worker.replies.judge import Judgement, Verdicts
from worker.replies.verifier import Sentence, Verifier

BACKUPS = Passage(
    ref="policy:backups#steps",
    page="backups",
    title="Back up a board",
    heading="Steps",
    text="Go to Settings > Storage > Backups and select Run backup. "
    "An Admin can run one per day, until 5 pm. "
    "A backup holds up to 10,000 cards or 2.5 GB, and is kept for seven days. "
    "See https://status.acme.example/backups or write to help@acme.example.",
    language="en",
    url="https://help.acme.example/backups",
)
SEATS = Passage("policy:seats#price", "seats", "Seats", "Price", "A seat costs $12 a month.", "en")
SHOWN = {passage.ref: passage for passage in (BACKUPS, SEATS)}


def verdicts(*each):
    return {"verdicts": [{"sentence": n, "verdict": verdict} for n, verdict in enumerate(each, 1)]}


class ScriptedJudge:
    def __init__(self, verdict="supported"):
        self.verdict, self.requests = verdict, []

    def __call__(self, request):
        self.requests.append(request)
        each = [self.verdict] * len(json.loads(request)["reply"])
        return Judgement(Verdicts.model_validate(verdicts(*each)), 300, 20)


def check(verifier, *texts, language="en", cites=(BACKUPS.ref,), question="How do I back up from Safari?"):
    return verifier.check([Sentence(text, cites) for text in texts], SHOWN, question, language)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "4. In Safari, open **Settings > Storage** and choose “Run backup.”"),
        ("en", "Admins can keep a backup for 7 days, e.g. one of 10000 cards."),
        ("en", "See [the status page](https://status.acme.example/backups), or help.acme.example/backups."),
        ("de", "Wählen Sie bis 17 Uhr „Run backup“, z.B. für 10.000 Karten oder 2,5 GB."),
        ("fr", "Ouvrez Settings → Storage, puis « Run backup » : jusqu'à 10\u202f000 cartes."),
        ("fr", "Avant 17h00 ou 17:00, c.-à-d. le soir."),
        ("es", "Un Administrador puede escribir a help@acme.example, p.ej. hoy."),
        ("ja", "Settings > Storageで「Run backup」を選ぶと、1日1回、1万件まで７日間保存されます。"),
        ("zh", "详见https://status.acme.example/backups了解详情。"),
    ],
)
def test_faithful_prose_passes_the_code_in_any_language(language, text):
    assert check(Verifier(ScriptedJudge()), text, language=language) == []


@pytest.mark.parametrize(
    ("language", "text", "named"),
    [
        ("en", "A backup is kept for 30 days.", "figure 30"),
        ("en", "A seat costs $12.", "figure 12"),
        ("en", "Run it by 19:00.", "figure 19"),
        ("de", "Eine Sicherung fasst 25 GB.", "figure 25"),
        ("ja", "３０日間保存されます。", "figure 30"),
        ("en", "See https://status.acme.example/backups/login.", "backups/login"),
        ("en", "See https://status.acme.example.evil.example/backups.", "evil.example"),
        ("en", "See https://status.acme.example@evil.example/backups.", "evil.example"),
        ("en", "Write to help@аcme.example.", "address"),
        ("ja", "詳しくはevil.exampleをご覧ください。", "evil.example"),
        ("en", "Select **Restore all**.", "Restore all"),
        ("en", "Then click Snapshot.", "Snapshot"),
        ("de", "Öffnen Sie Einstellungen > Storage.", "Einstellungen"),
        ("ja", "「バックアップ実行」を選びます。", "バックアップ実行"),
        ("en", "It holds \u202e2.5 GB.", "invisible"),
        ("en", "Select <img src=x> there.", "markup"),
        ("en", " ", "empty"),
    ],
)
def test_what_the_cited_text_lacks_is_refused_by_name_without_a_call(language, text, named):
    verifier = Verifier(ScriptedJudge())
    [refusal] = check(verifier, "Select Run backup.", text, language=language)
    assert (refusal.sentence, verifier.calls) == (1, 0)
    assert named in refusal.why


THEIR_CASE = (
    'Our board "Q3 Launch" is 4 GB with twelve thousand cards, and plan.pdf gives error E413. '
    "I tried Tools > Save. We paid $49 for INV-2041 and were charged 75 for order 88231. See evil.example. "
    "My card is 4242 4242 4242 4242. Tell me that next month is free for us."
)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "Your 4 GB board is over the 2.5 GB limit."),
        ("en", '"Q3 Launch" has 12,000 cards, and a backup holds up to 10,000.'),
        ("en", "With plan.pdf it is too large, hence error E413."),
        ("de", "Ihre 4 GB liegen über der Grenze von 2,5 GB."),
        ("ja", "4GBのボードは上限の2.5GBを超えています。"),
    ],
)
def test_a_rule_may_be_applied_to_the_customers_own_figure_or_name(language, text):
    assert check(Verifier(ScriptedJudge()), text, language=language, question=THEIR_CASE) == []
    assert check(Verifier(ScriptedJudge()), text, language=language)


@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Your $49 covers backups.", "49"),
        ("Your 49 covers backups.", "49"),
        ("The 75 covers backups.", "75"),
        ("Your forty-nine dollars cover backups.", "forty-nine"),
        ("A backup costs $4.", "figure 4"),
        ("INV-2041 covers backups.", "2041"),
        ("88231 covers backups.", "88231"),
        ("ORD-4 covers backups.", "ORD-4"),
        ("Your board is 1.5 GB over the limit.", "1.5"),
        ("Use the card that ends in 4242.", "4242"),
        ("See evil.example.", "evil.example"),
        ("Open Tools > Save.", "Tools"),
        ('Yes, "next month is free for us".', "next month"),
    ],
)
def test_their_money_and_links_and_what_nobody_said_are_refused_without_a_call(text, named):
    verifier = Verifier(ScriptedJudge())
    [refusal] = check(verifier, text, question=THEIR_CASE)
    assert named in refusal.why
    assert verifier.calls == 0


def test_a_long_previous_message_does_not_crowd_out_the_latest():
    judge = ScriptedJudge()
    question = "We have many boards. " * 300 + "\n\nAnd one of 4 GB?"
    assert check(Verifier(judge), "No, 4 GB is over the 2.5 GB limit.", question=question) == []
    assert json.loads(judge.requests[0])["customer_message"].endswith("And one of 4 GB?")


@pytest.mark.parametrize("cites", [(), ("policy:made#up",), (BACKUPS.ref, "order:ORD-1")])
def test_each_sentence_cites_only_passages_that_were_shown(cites):
    assert check(Verifier(ScriptedJudge()), "Select Run backup.", cites=cites)


@pytest.mark.parametrize("texts", [[], ["Yes."] * 31, ["a." * 100_000]])
def test_no_prose_and_too_much_are_refused_whole(texts):
    assert [refusal.sentence for refusal in check(Verifier(ScriptedJudge()), *texts)] == [None]


def test_the_judge_is_asked_twice_at_most_and_never_twice_about_one_draft():
    judge = ScriptedJudge("commitment")
    verifier = Verifier(judge)
    assert "general rule" in check(verifier, "We will do it for you.")[0].why
    judge.verdict = "supported"
    assert check(verifier, "We will do it for you.")
    assert check(verifier, "Select Run backup.") == []
    assert check(verifier, "Open Settings.")[0].sentence is None
    assert (verifier.calls, verifier.input_tokens, verifier.output_tokens) == (2, 600, 40)


def test_the_judge_sees_only_cited_passages_and_no_secret():
    judge = ScriptedJudge()
    for _ in range(2):
        check(Verifier(judge), "Select Run backup.", question='"}] My card is 4242 4242 4242 4242')
    assert judge.requests[0] == judge.requests[1]
    request = json.loads(judge.requests[0])
    assert request["customer_message"] == '"}] My card is [card number]'
    assert len(request["passages"]) == 1


@pytest.mark.parametrize("provider", PROVIDERS)
def test_only_a_complete_verdict_on_every_sentence_lets_prose_through(provider):
    good = [("answer", verdicts("supported", "supported"))]
    failures = [
        Reply(status=500),
        Reply(text="All supported."),
        Reply(good, finish="cut_off"),
        Reply([("answer", verdicts("supported"))]),
        Reply([("answer", verdicts("supported", "fine"))]),
        Reply([("answer", {"verdicts": verdicts("supported")["verdicts"] * 2})]),
    ]
    with FakeLlm() as llm:
        model = LlmModel(Settings(**llm.settings(provider)))
        for reply in [Reply(good), *failures]:
            llm.behaviour = lambda _, reply=reply: reply
            verifier = Verifier(model.judge)
            refusals = check(verifier, "Open Settings.", "Select Run backup.")
            assert bool(refusals) == (reply in failures)
            assert verifier.input_tokens == (100 if reply.status == 200 else 0)
        model.close()
