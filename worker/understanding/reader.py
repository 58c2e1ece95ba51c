"""The built-in reader. It always runs, and is the safety floor."""

from functools import partial
from pathlib import Path

from infra.contracts import Intent
from worker.knowledge.encoder import Encoder, load_encoder
from worker.languages import LANGUAGES
from worker.policy.model import Policy
from worker.understanding.auto_replies import has_automatic_subject, is_auto_reply
from worker.understanding.classifier import Classifier, load_classifier
from worker.understanding.facts import Facts, Risk, Silence
from worker.understanding.findings import Meaning
from worker.understanding.language import detect_language
from worker.understanding.marking import AMOUNT, ITEM, ORDER, mentions, other_order_ids, own_order_ids
from worker.understanding.model import Message, Understanding
from worker.understanding.notices import has_mailing_footer
from worker.understanding.own_words import Separated, separate
from worker.understanding.plain import plain
from worker.understanding.questions import split_questions
from worker.understanding.reading import MarkedMessage, Reading, mark_message, read_message
from worker.understanding.requests.thread import RefundThread
from worker.understanding.stance import Answer
from worker.understanding.wording import says, wording

_FIRST_LANGUAGE = "en"


class Reader:
    def __init__(self, classifier: Classifier, encoder: Encoder | None) -> None:
        self.classifier = classifier
        self.encoder = encoder

    def understand(self, message: Message, policy: Policy) -> Understanding:
        """Read a message once, for every later step."""
        known = [*message.earlier, *policy.own_words]
        parts = separate(message.subject, message.body, known, policy.boilerplate)
        meaning = (
            self.classifier.read(parts.own_words, parts.other, has_mailing_footer(plain(message.body)))
            if parts.own_words or parts.other
            else Meaning()
        )
        language, thread = _language(parts, message), _refund_thread(message)
        marked = mark_message(parts, thread)
        spoken = (
            language,
            detect_language(parts.body),
            message.context.language,
            _FIRST_LANGUAGE,
        )
        reading = read_message(
            marked,
            {sentence.text: sentence.does for sentence in meaning.sentences},
            thread,
            tuple(dict.fromkeys(code for code in spoken if code in LANGUAGES or (code == language and code))),
            partial(split_questions, encoder=self.encoder),
        )
        silence = _silence(message, parts, marked, meaning, reading, thread)
        is_automatic = silence in ("bounce", "own_mail", "auto_reply") or has_automatic_subject(
            plain(message.subject)
        )
        only_thanks = silence == "thanks" and not thread.is_about_refund
        answer = Answer() if is_automatic or only_thanks else reading.answer
        empty = not silence and not any(
            _has_words(sentence.text) for sentence in (*marked.own, *marked.quoted)
        )
        risks = _risks(meaning)
        asks = [] if empty or silence else reading.asks
        asks = [ask for ask in asks if ask[0] != "question" or not _only_raises(risks, ask[1], parts.topic)]
        intent = _intent(message, reading)
        facts = Facts(
            language=language,
            intent=intent or meaning.intent,
            unsure=meaning.unsure and not intent,
            risks=frozenset(risks),
            security_doubt=meaning.security_doubt,
            silence=silence,
            empty=empty,
            chaser=answer.chaser,
            asks=tuple(ask for ask, _ in asks),
            order_ids=own_order_ids(marked.naming_orders),
            unknown_orders=len(other_order_ids(marked.naming_orders)),
            figures=tuple(mention.figure for mention in mentions(AMOUNT, marked.own) if mention.figure),
            items=tuple(
                dict.fromkeys(item for mention in mentions(ITEM, marked.body) for item in mention.items)
            ),
            refund=None if silence else reading.refund,
            stance=answer.stance,
            half_yes=answer.half_yes and thread.is_about_refund,
        )
        return Understanding(
            facts,
            own_words=parts.own_words,
            ask_words=tuple(words or parts.own_words for _, words in asks),
            risk_words={risk: words for risk, words in risks.items() if words},
            order_mentions=(*facts.order_ids, *other_order_ids(marked.naming_orders)),
            first_name=parts.first_name,
        )


def load_reader(encoder_source: str | None = None, weights: Path | None = None) -> Reader:
    encoder = load_encoder(encoder_source)
    return Reader(load_classifier(encoder, weights), encoder)


def _language(parts: Separated, message: Message) -> str:
    text = parts.body if len(parts.body) > len(parts.topic) else parts.own_words or parts.quoted
    return detect_language(text, message.context.language or _FIRST_LANGUAGE)


def _refund_thread(message: Message) -> RefundThread:
    context = message.context
    is_about_refund = bool(context.request or context.offers) or context.waiting_for == "refund_status"
    return RefundThread(context.request, context.waiting_for, is_about_refund, message.orders)


def _has_words(text: str) -> bool:
    return any(map(str.isalnum, wording("asks.blank_subject").sub("", text)))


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


def _only_raises(risks: dict[Risk, str], question: str, subject: str) -> bool:
    """Whether the words of a question do no more than raise these risks."""
    sentences = [line for line in question.split("\n") if line != subject] or [subject]
    return bool(risks) and all(
        says("asks.only_a_risk", line.lower())
        or (line in risks.values() and not says("asks.how_to", line.lower()))
        for line in sentences
    )


def _intent(message: Message, reading: Reading) -> Intent | None:
    """The intent, where what the message asks or answers settles it."""
    asks = {ask for ask, _ in reading.asks}
    if reading.refund or "refund_status" in asks:
        return "refund"
    if asks & {"order_status", "delivery_trouble"}:
        return "shipping"
    return message.context.intent if reading.answer.chaser or reading.answer.stance != "none" else None


def _silence(
    message: Message,
    parts: Separated,
    marked: MarkedMessage,
    meaning: Meaning,
    reading: Reading,
    thread: RefundThread,
) -> Silence | None:
    arrival = message.arrival
    if arrival.machine in ("bounce", "own_mail"):
        return arrival.machine
    names_money = "\ue000" if mentions(ORDER, marked.body) or mentions(AMOUNT, marked.body) else ""
    if is_auto_reply(plain(message.subject), parts.body + names_money, parts.topic):
        return "auto_reply"
    # A request for money is never dropped on the strength of a header or a score.
    if reading.refund and any(ask == "refund" for ask, _ in reading.asks):
        return None
    if arrival.machine:
        return arrival.machine
    answer = reading.answer
    if answer.thanks and not arrival.attachments:
        return None if answer.stance == "confirm" and thread.is_about_refund else "thanks"
    is_personal = (
        answer.stance != "none"
        or own_order_ids(marked.own)
        or any(ask != "question" for ask, _ in reading.asks)
    )
    if meaning.bulk_mail and not (is_personal or message.earlier):
        return "bulk_mail"
    asks_more = "?" in parts.body or arrival.attachments or thread.is_about_refund
    return "thanks" if meaning.thanks and not (is_personal or asks_more) else None
