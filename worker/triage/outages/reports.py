"""Whether a ticket reports trouble, and what it says of it."""

from infra.outages.model import ReportKind, TroubleReport
from infra.outages.store import count_unresolved
from infra.store.conversation import StoredTicket
from worker.agent.gathering import Gathered
from worker.text.encoder import ENCODER_LANGUAGE
from worker.text.questions import asks, split_questions
from worker.text.sentences import split_sentences
from worker.triage.deps import WorkerDeps
from worker.triage.outages.likeness import packed
from worker.understanding.classifier import Classifier
from worker.understanding.facts import TROUBLE, Facts

_MOST_SENTENCES = 40
_QUESTION_WORDS = 5  # "Is it just me?" is no matter of its own
_SURE = 0.6
_SURELY_TROUBLE = 0.75
_NO_OTHER_MATTER = (*TROUBLE, "thanks")


def read_report(deps: WorkerDeps, ticket: StoredTicket, gathered: Gathered) -> TroubleReport | None:
    """Call it before the transaction, since it runs the encoder."""
    understanding, encoder, classifier = gathered.understanding, deps.reader.encoder, deps.reader.classifier
    facts, words = understanding.facts, understanding.own_words
    if encoder is None or not words or _is_ruled_out(facts):
        return None
    sentences = split_sentences(words)[:_MOST_SENTENCES]
    if is_trouble := _is_trouble(facts, words, classifier):
        others = [ask.quote for ask in understanding.reading.asks if ask.kind not in _NO_OTHER_MATTER]
        # The built-in reader can miss a question that stands beside a fault.
        further = "\n".join(split_questions("", sentences, encoder)[1:]).splitlines()
        others += [each for each in further if asks(each) and _is_long_enough(each)]
        others += [each for each in sentences if asks(each) and _is_other_matter(each, classifier)]
        kind = _kind(gathered, has_more=bool(others))
    else:
        others, kind = list(filter(asks, sentences)), "explained"
    elsewhere = " ".join(" ".join(others).split())
    told = " ".join(each for each in sentences if each not in elsewhere) if others else words
    if not (is_trouble or (others and told and _hides_trouble(deps, told))):
        return None
    return TroubleReport(
        kind=kind,
        vector=packed(encoder.encode([told or words])[0]),
        has_more=bool(others),
        ticket_id=ticket.id,
        **ticket.model_dump(include={"thread_id", "customer_email", "received_at"}),
    )


def _is_ruled_out(facts: Facts) -> bool:
    if "security" in facts.risks or facts.security_doubt or facts.refund or facts.wanted_back:
        return True
    return bool(facts.silence) or facts.language != ENCODER_LANGUAGE


def _is_trouble(facts: Facts, words: str, classifier: Classifier) -> bool:
    if "outage" in facts.risks or "bug" in facts.asks:
        return True
    if "other" not in facts.asks or not set(facts.asks) <= set(TROUBLE):
        return False
    # `other` is also what a reader calls a question or a money matter that it is unsure of.
    kinds = classifier.read(words).kinds
    return sum(kinds.get(kind, 0) for kind in TROUBLE) >= _SURELY_TROUBLE


def _is_long_enough(question: str) -> bool:
    return len(question.split()) >= _QUESTION_WORDS


def _is_other_matter(question: str, classifier: Classifier) -> bool:
    kinds = classifier.read(question).kinds if _is_long_enough(question) else {}
    return any(chance >= _SURE for kind, chance in kinds.items() if kind not in _NO_OTHER_MATTER)


def _hides_trouble(deps: WorkerDeps, statements: str) -> bool:
    """A question can give its kind to the whole mail. During an outage, the rest is read again by itself."""
    with deps.store.read() as connection:
        if not count_unresolved(connection):
            return False
    meaning = deps.reader.classifier.read(statements)
    return meaning.outage or meaning.kinds.get("bug", 0) >= _SURE


def _kind(gathered: Gathered, *, has_more: bool) -> ReportKind:
    if "outage" in gathered.understanding.facts.risks:
        return "outage"
    has_article = gathered.choices.answer or gathered.choices.guesses
    return "explained" if has_article and not has_more else "fault"
