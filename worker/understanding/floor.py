"""The floor: what is found in every message, whichever model reads it. It stops things, and no more."""

from dataclasses import dataclass, replace

from worker.languages import LANGUAGES
from worker.text.language import detect_language
from worker.text.mail.auto_replies import has_automatic_subject, is_auto_reply
from worker.text.mail.notices import has_mailing_footer
from worker.text.mail.own_words import Separated
from worker.text.phrase_matching import says, wording
from worker.text.plain import plain
from worker.understanding.classifier import Classifier
from worker.understanding.facts import FloorFacts, RefundRequest, Risk, Silence
from worker.understanding.marked_message import MarkedMessage, mark_message
from worker.understanding.marking import AMOUNT, ITEM, ORDER, mentions, other_order_ids, own_order_ids
from worker.understanding.meaning import Meaning
from worker.understanding.message import Message
from worker.understanding.stake import wanted_back
from worker.understanding.stance import Answer, objects_to_a_yes, read_answer

_FIRST_LANGUAGE = "en"
_MAY_BE_THANKS = 0.4


@dataclass(frozen=True)
class Floor:
    """Its facts, with the work that the built-in reader builds on."""

    facts: FloorFacts
    risk_words: dict[Risk, str]
    may_be: frozenset[Silence]
    marked: MarkedMessage
    meaning: Meaning
    answer: Answer


def read_floor(message: Message, parts: Separated, classifier: Classifier) -> Floor:
    meaning = (
        classifier.read(parts.own_words, parts.other, has_mailing_footer(plain(message.body)))
        if parts.own_words or parts.other
        else Meaning()
    )
    language, marked = _language(parts, message), mark_message(parts, message)
    spoken = (language, detect_language(parts.body), message.context.language, _FIRST_LANGUAGE)
    answer = _answer(marked, tuple(dict.fromkeys(code for code in spoken if code in LANGUAGES)), message)
    only_answers = answer.thanks or (answer.stance != "none" and message.context.is_about_refund)
    stake = None if only_answers else wanted_back(marked, meaning, message)
    silence = _silence(message, parts, marked, meaning, answer, stake)
    is_automatic = silence in ("bounce", "own_mail", "auto_reply")
    only_thanks = silence == "thanks" and not message.context.is_about_refund
    if is_automatic or only_thanks or has_automatic_subject(plain(message.subject)):
        answer = Answer(rest=marked.body)
    risks = _risks(meaning)
    facts = FloorFacts(
        language=language,
        risks=frozenset(risks),
        security_doubt=meaning.security_doubt,
        silence=silence,
        empty=not silence and not any(_has_words(each.text) for each in (*marked.own, *marked.quoted)),
        chaser=answer.chaser,
        order_ids=own_order_ids(marked.naming_orders),
        unknown_orders=len(other_order_ids(marked.naming_orders)),
        figures=tuple(mention.figure for mention in mentions(AMOUNT, marked.own) if mention.figure),
        items=tuple(dict.fromkeys(item for m in mentions(ITEM, marked.body) for item in m.items)),
        wanted_back=None if silence else stake,
        stance=answer.stance,
        refers_to=answer.refers_to,
        half_yes=answer.half_yes and message.context.is_about_refund,
    )
    words = {risk: words for risk, words in risks.items() if words}
    return Floor(facts, words, _may_be(message, marked, meaning), marked, meaning, answer)


def _language(parts: Separated, message: Message) -> str:
    text = parts.body if len(parts.body) > len(parts.topic) else parts.own_words or parts.quoted
    return detect_language(text, message.context.language or _FIRST_LANGUAGE)


def _has_words(text: str) -> bool:
    return any(map(str.isalnum, wording("quotes.blank_subject").sub("", text)))


def _risks(meaning: Meaning) -> dict[Risk, str]:
    """Each risk, with the sentence that shows it where the classifier gives one."""
    found: list[tuple[Risk, bool, str]] = [
        ("security", meaning.security, meaning.security_sentence),
        ("outage", meaning.outage, meaning.outage_sentence),
        ("legal_threat", meaning.legal_threat, ""),
        ("wants_person", meaning.wants_person, ""),
        ("angry", meaning.angry, ""),
    ]
    return {risk: words for risk, is_raised, words in found if is_raised}


def _answer(marked: MarkedMessage, languages: tuple[str, ...], message: Message) -> Answer:
    answer = read_answer(marked.body or marked.subject, languages)
    subject = marked.subject if marked.body else []
    if answer.stance == "confirm" and objects_to_a_yes(subject, marked.quoted, languages):
        answer = Answer(half_yes=True, rest=answer.rest)
    in_subject = read_answer(subject, languages) if subject else answer
    if answer.stance == "none" and in_subject.stance == "withdraw":
        return Answer("withdraw", rest=[] if answer.half_yes or answer.thanks else answer.rest)
    answers_nothing = not (message.context.is_about_refund or mentions(ORDER, marked.own))
    still_asks = any(
        says("requests.money_back", p.text) and says("requests.asking", p.text) for p in answer.rest
    )
    if (still_asks and answer.stance in ("withdraw", "postpone")) or (
        answers_nothing and answer.rest and answer.stance in ("confirm", "postpone")
    ):
        return Answer(rest=marked.body)
    if marked.quoted or not (in_subject.thanks or in_subject.chaser):
        # "Thanks" under a new subject or above a forward is the polite end of a request.
        return replace(answer, thanks=False, chaser=False)
    return answer


def _silence(
    message: Message,
    parts: Separated,
    marked: MarkedMessage,
    meaning: Meaning,
    answer: Answer,
    stake: RefundRequest | None,
) -> Silence | None:
    """Only for machines' mail, and for a message whose every word is a known closing courtesy."""
    arrival = message.arrival
    if arrival.machine in ("bounce", "own_mail"):
        return arrival.machine
    names_money = "\ue000" if mentions(ORDER, marked.body) or mentions(AMOUNT, marked.body) else ""
    if is_auto_reply(plain(message.subject), parts.body + names_money, parts.topic):
        return "auto_reply"
    if stake:  # a request for money is never dropped on the strength of a header or a score
        return None
    if arrival.machine:
        return arrival.machine
    if answer.thanks and not arrival.attachments:
        return None if answer.stance == "confirm" and message.context.is_about_refund else "thanks"
    is_personal = answer.stance != "none" or own_order_ids(marked.own) or message.earlier
    return "bulk_mail" if meaning.bulk_mail and not is_personal else None


def _may_be(message: Message, marked: MarkedMessage, meaning: Meaning) -> frozenset[Silence]:
    if message.arrival.attachments:
        return frozenset()
    found: dict[Silence, bool] = {
        "thanks": meaning.thanks or meaning.kinds.get("thanks", 0) >= _MAY_BE_THANKS,
        "bulk_mail": meaning.may_be_bulk_mail and not (message.earlier or own_order_ids(marked.own)),
    }
    return frozenset(silence for silence, holds in found.items() if holds)
