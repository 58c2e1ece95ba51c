"""Whether a ticket reports trouble, and what it says of it."""

from infra.outages.model import ReportKind, TroubleReport
from infra.store.conversation import StoredTicket
from worker.agent.gathering import Gathered
from worker.knowledge.encoder import Encoder
from worker.knowledge.vectors import ENCODER_LANGUAGE
from worker.outages.likeness import packed
from worker.understanding.facts import TROUBLE, Facts
from worker.understanding.questions import split_questions
from worker.understanding.sentences import split_sentences

_MOST_SENTENCES = 40


def read_report(ticket: StoredTicket, gathered: Gathered, encoder: Encoder | None) -> TroubleReport | None:
    """Call it before the transaction, since it runs the encoder."""
    understanding = gathered.understanding
    facts, words = understanding.facts, understanding.own_words
    if encoder is None or not words or not _is_report(facts):
        return None
    sentences = split_sentences(words)[:_MOST_SENTENCES]
    other_asks = [ask.quote for ask in understanding.reading.asks if ask.kind not in (*TROUBLE, "thanks")]
    # Beside an outage, the built-in reader drops a question that it cannot sort.
    has_more = bool(other_asks) or len(split_questions("", sentences, encoder)) > 1
    if other_asks:
        elsewhere = " ".join(" ".join(other_asks).split())
        words = " ".join(sentence for sentence in sentences if sentence not in elsewhere) or words
    return TroubleReport(
        thread_id=ticket.thread_id,
        ticket_id=ticket.id,
        customer_email=ticket.customer_email,
        received_at=ticket.received_at,
        kind=_kind(gathered, has_more),
        vector=packed(encoder.encode([words])[0]),
        has_more=has_more,
    )


def _is_report(facts: Facts) -> bool:
    if "security" in facts.risks or facts.security_doubt or facts.refund or facts.wanted_back:
        return False
    if facts.silence or facts.language != ENCODER_LANGUAGE:
        return False
    is_only_trouble = "other" in facts.asks and set(facts.asks) <= set(TROUBLE)
    return "outage" in facts.risks or "bug" in facts.asks or is_only_trouble


def _kind(gathered: Gathered, has_more: bool) -> ReportKind:
    if "outage" in gathered.understanding.facts.risks:
        return "outage"
    has_article = gathered.advice.answer or gathered.advice.guesses
    return "explained" if has_article and not has_more else "fault"
