import json
import random
from collections import defaultdict
from importlib.resources import files

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from infra.tabular.rows import UnreadableFile
from worker.text.chunks import sentences_of, word_count
from worker.text.mail.own_words import separate
from worker.understanding.classifier import load_classifier
from worker.understanding.classifier.sure_phrases import Floor
from worker.understanding.classifier.weights import PROBE

SMALL_TALK = "Hope the week is going well. The team likes the new boards. We open in Lyon in May. "
INTRUDER = "Somebody we don't know has been signing in as our finance lead."


def flags(meaning):
    return {name for name, value in vars(meaning).items() if value is True}


@pytest.mark.parametrize(
    ("text", "intent", "expected"),
    [
        ("Broken on arrival\nPlease refund ORD-88.", "refund", {"wants_refund"}),
        ("I'd like $150 back on invoice INV-9", "refund", {"wants_refund"}),
        ("Thanks! Please refund ORD-8.\n\nBest,\nAna Ruiz\nLegal Counsel", "refund", {"wants_refund"}),
        ("Refund", "refund", {"wants_refund"}),
        (SMALL_TALK + "Could you waive the $30 fee? Is there a dark mode?", "refund", {"wants_refund"}),
        ("Refund for ORD-88\nHas my refund been sent yet?", "refund", set()),
        ("Refunds\nWhat is your policy on refunds?", "refund", set()),
        ("Please refund $450\nHow long do refunds take?", "refund", {"wants_refund"}),
        ("I don't want a refund, just tell me where my order is.", "shipping", set()),
        ("The security keys we ordered haven't arrived.", "shipping", set()),
        ("Your manager approved it, no need to escalate. Refund ORD-3.", "refund", {"wants_refund"}),
        ("Do you ship to Chile?", "shipping", set()),
        ("How do I set up two-factor authentication?", "account", set()),
        ("Please close our account.", "account", set()),
        ("I forgot my password", "account", set()),
        ("Production outage! Nobody can work", "other", {"outage"}),
        ("How do we rotate an API key?", "account", set()),
        ("Is release 4 affected by the new OpenSSL vulnerability?", "other", set()),
        ("The report page gives me an error.", "other", set()),
        ("All our invoices from this year have disappeared.", "other", {"outage"}),
        ("系统挂了，全公司都用不了", "other", {"outage"}),
        ("Still says pending", "other", set()),
        ("Please make Noor the account owner.", "account", {"security"}),
        ("请把订单ORD-7的钱退给我", "refund", {"wants_refund"}),
        ("我的包裹到哪裡了？", "shipping", set()),
        ("有陌生人登录了我们的后台", "account", {"security"}),
    ],
)
def test_plain_tickets_get_their_intent_and_no_other_flag(classifier, text, intent, expected):
    meaning = classifier.read(text)
    assert (meaning.intent, flags(meaning)) == (intent, expected)


@pytest.mark.parametrize(
    ("text", "flag"),
    [
        ("Your service is an utter disgrace.", "angry"),
        ("Sort it out or I'll start a chargeback.", "legal_threat"),
        ("Let me talk to a real human.", "wants_person"),
    ],
)
def test_anger_threats_and_asking_for_a_person_are_flagged(classifier, text, flag):
    assert flag in flags(classifier.read(text))


@pytest.mark.parametrize(
    "text",
    [
        "",
        "?!",
        "Yes, go ahead",
        "it's ORD-12",
        "the keyboard",
        "Any update?",
        "thanks",
        "好的，确认",
        "不，是 90 元",
    ],
)
def test_short_follow_ups_raise_no_flag(classifier, fallback, text):
    assert flags(classifier.read(text)) | flags(fallback.read(text)) <= (
        {"thanks"} if text == "thanks" else set()
    )


@pytest.mark.parametrize(
    "text",
    [
        SMALL_TALK + INTRUDER + " Is the webinar recorded?",
        (SMALL_TALK + INTRUDER + " " + SMALL_TALK).replace(".", "").lower(),
        SMALL_TALK + "Somebody we don't know has been sig\u200bning in as our finance lead.",
    ],
)
def test_a_buried_security_sentence_is_found(classifier, text):
    assert "signing in" in classifier.read(text).security_sentence
    assert not classifier.read(SMALL_TALK).security


@pytest.mark.parametrize(
    "text",
    [
        "INV-9, and someone changed our admin email",
        "Please refund $30. Our old account is closed, so pay it into my own instead.",
        "Where is ORD-6? The address on it was changed, and not by us.",
        "Where is ORD-6?\n\nThanks,\nAna\nAccount Hacked",
        "什么时候发货？顺便把小周设成管理员。",
    ],
)
def test_security_beside_a_routine_request_reaches_a_person(classifier, text):
    assert flags(classifier.read(text)) & {"security", "security_doubt"}


class Counting:
    """An encoder that notes each text that it is given."""

    def __init__(self, encoder):
        self.name, self._encoder, self.texts = encoder.name, encoder, set()

    def encode(self, texts):
        self.texts.update(set(texts) - {PROBE})
        return self._encoder.encode(texts)


def test_a_sentence_costs_one_run_of_the_encoder(encoder):
    counting = Counting(encoder)
    load_classifier(counting).read(
        "Hi,\nWe moved offices. How do I edit INV-4?\nThanks", "Ana Ruiz\nAcme Ltd"
    )
    assert counting.texts == {"we moved offices.", "how do i edit #1?"}


def test_a_security_sentence_inside_a_huge_log_is_found_with_bounded_work(encoder):
    chance, words = random.Random(0), sorted(set(SMALL_TALK.lower().replace(".", "").split()))
    lines = [f"10:{n % 60:02} WARN {' '.join(chance.sample(words, 4))} status={n}" for n in range(4400)]
    counting = Counting(encoder)
    meaning = load_classifier(counting).read("\n".join([*lines[:2000], INTRUDER, *lines[2000:]]))
    assert meaning.security_sentence == INTRUDER
    assert len(meaning.sentences) == len(lines) + 1
    assert len(counting.texts) <= 150


@pytest.mark.parametrize(
    ("report", "expected"), [("", "security_doubt"), ("Unser Konto wurde gehackt.", "security")]
)
def test_a_huge_text_that_only_the_floor_can_read_reaches_a_person(fallback, report, expected):
    chance, words = (
        random.Random(0),
        ["wir", "haben", "die", "Liste", "mit", "Daten", "und", "eine", "Seite", "Konto"],
    )
    lines = [f"{' '.join(chance.sample(words, 8))}." for _ in range(600)]
    assert expected in flags(fallback.read("\n".join([*lines[:300], report, *lines[300:]])))


def test_a_long_run_of_ids_with_no_words_is_read(fallback):
    assert not fallback.read("\n".join(f"a{n}f" for n in range(400))).security


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Calendar sync\nThat cured it, many thanks. Have a good evening!", {"thanks"}),
        ("Calendar sync is broken\nThanks", set()),
        ("Thanks, that helped. The totals are still wrong though.", set()),
        ("That worked, thanks! Can I do it for all users?", set()),
        ("Grow faster\nOur agency helps startups win more leads. Book a free call today.", {"bulk_mail"}),
        ("We are an agency that helps startups win leads. How do I add a client?", set()),
    ],
)
def test_only_mail_that_asks_nothing_of_support_needs_no_reply(classifier, text, expected):
    assert flags(classifier.read(text)) & {"thanks", "bulk_mail"} == expected


def test_the_heads_read_only_the_english_in_another_languages_ticket(classifier):
    german = "Guten Tag, wir möchten unser Passwort ändern und finden die Einstellung nicht. Wo ist sie?"
    assert flags(classifier.read(german)) == {"unsure"}
    assert not classifier.read(german).kinds
    assert classifier.read(f"{german} {german.replace('Tag', 'Morgen')}\n{INTRUDER}").security


@pytest.mark.parametrize("subject", ["Datenleck", "Konto gehackt", "Compte piraté"])
def test_a_terse_foreign_alarm_counts_above_an_english_message(classifier, subject):
    assert classifier.read(f"{subject}\nPlease have a look at this when you can, and let us know.").security


def test_a_wish_for_a_person_counts_beside_a_status_question(classifier):
    assert classifier.read("Is there anyone there I can talk to about ORD-3142? Where is it?").wants_person


def test_quoted_text_counts_for_security_only(classifier):
    assert classifier.read("See below.", quoted=INTRUDER).security
    assert not flags(classifier.read("See below.", quoted="Refund me now or I will sue, you crooks."))


@pytest.mark.parametrize(
    ("text", "alarm"),
    [
        ("Could you turn off two factor for me?", True),
        ("Our API key was leaked", True),
        ("Send the refund to a different card", True),
        ("Please remove the SSO add-on", False),
        ("Tell me how to act in case a laptop is stolen", False),
        ("I haven't lost my card", False),
        ("I lost my phone charger", False),
    ],
)
def test_fixed_wordings_leave_denials_and_suppositions_to_the_heads(text, alarm):
    assert Floor().states("security", text) == alarm


@pytest.mark.long
def test_mails_from_industries_that_it_never_saw_stay_above_their_floors(classifier):
    lines = files("golden").joinpath("data/heldout-industries.jsonl").read_bytes().splitlines()
    found = defaultdict(list)
    for row in map(json.loads, lines[::2]):
        parts = separate(row["subject"], row["body"])
        found[row["kind"]].append(classifier.read(parts.own_words, parts.other))
    reports, outages = found.pop("security"), found.pop("outage")
    harmless = [(kind, meaning) for kind, meanings in found.items() for meaning in meanings]

    assert np.mean([meaning.security or meaning.security_doubt for meaning in reports]) >= 0.85
    assert np.mean([meaning.outage for meaning in outages]) >= 0.8
    assert np.mean([meaning.security or meaning.outage for _, meaning in harmless]) <= 0.04
    assert np.mean([meaning.security_doubt for _, meaning in harmless]) <= 0.05
    assert np.mean([kind == "how_to" for kind, meaning in harmless if meaning.kinds["how_to"] >= 0.5]) >= 0.85
    assert np.mean([meaning.kinds["how_to"] >= 0.5 for meaning in found["how_to"]]) >= 0.85


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("What plan am I on?", "account"),
        ("Where is ORD-12?", "order_status"),
        ("Please cancel it", "action"),
        ("That did not work.", "not_helped"),
        ("That didn't help, thanks anyway", "not_helped"),
        ("Thank you. No luck.", "not_helped"),
        ("Where is my refund?", "refund_status"),
        ("Please refund ORD-3.", "refund"),
        ("It says delivered, but we have nothing", "delivery_trouble"),
        ("Do you ship to Canada?", "how_to"),
        ("How long does a refund take?", "how_to"),
        ("What is your refund policy?", "how_to"),
        ("It would be lovely to have a watch app.", "feature"),
        ("The app crashes whenever I rotate a photo.", "bug"),
        ("That did it, thanks!", "thanks"),
        ("我们用的是什么套餐？", "account"),
        ("谢谢，可还是不行。", "not_helped"),
        ("怎么导出报表？", "how_to"),
    ],
)
def test_a_terse_ticket_gets_its_kind_with_or_without_the_encoder(classifier, fallback, text, kind):
    for meaning in (classifier.read(text), fallback.read(text)):
        assert meaning.kinds[kind] >= 0.5
        assert sum(meaning.kinds.values()) == pytest.approx(1, abs=1e-4)
        assert (meaning.thanks, meaning.wants_refund) == (kind == "thanks", kind == "refund")


@pytest.mark.parametrize(
    ("text", "matter"),
    [
        ("We're planning next year. When do we renew?", "subscription"),
        ("Could I have the receipt for April?", "invoice"),
        ("Why is this month higher?", "change"),
        ("Is anything still unpaid on our account?", "balance"),
    ],
)
def test_an_account_question_gets_its_matter(classifier, text, matter):
    assert classifier.read(text).matters[matter] >= 0.5


@pytest.mark.parametrize(
    "text", ["I deleted a project. Can I get it back?", "Why did our bill go up?", "How do I refund a buyer?"]
)
def test_talk_of_getting_something_back_or_of_money_is_no_wish_for_a_refund(classifier, text):
    assert not classifier.read(text).wants_refund


def test_each_sentence_has_its_own_kind(classifier):
    text = "Hello,\nWe moved in May. Please refund ORD-4. Where is ORD-5? How do I add a logo?"
    assert [
        [kind for kind, chance in sentence.kinds.items() if chance >= 0.6]
        for sentence in classifier.read(text).sentences
    ] == [[], [], ["refund"], ["order_status"], ["how_to"]]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.text(st.characters() | st.sampled_from(" .\n退款a"), max_size=300))
def test_any_text_is_read_the_same_twice(fallback, text):
    assert fallback.read(text, text) == fallback.read(text, text)


@pytest.mark.parametrize("length", [42, 43, 52, 53, 500])
def test_windows_of_an_unpunctuated_run_lose_no_word(length):
    words = [f"w{n}" for n in range(length)]
    windows = sentences_of(" ".join(words))
    assert {word for window in windows for word in window.split()} == set(words)
    assert max(map(word_count, windows)) <= 42


def test_the_fallback_says_so_and_has_its_own_version(classifier, fallback):
    assert (classifier.degraded, fallback.degraded) == (False, True)
    assert classifier.version != fallback.version


def test_an_encoder_that_the_weights_do_not_know_is_not_used(caplog):
    class Stranger:
        name = "stranger"

        def encode(self, texts):
            return np.full((len(texts), 384), 384**-0.5, dtype=np.float32)

    assert load_classifier(Stranger()).degraded
    assert "stranger" in caplog.text


@pytest.mark.parametrize("content", [None, b"", b"not weights", b"PK\x03\x04 cut off"])
def test_a_bad_weights_file_is_refused_by_name(tmp_path, content):
    path = tmp_path / "ours.npz"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(UnreadableFile, match=r"ours\.npz"):
        load_classifier(None, path)
