"""Runs both halves of the screen on a ticket, and finds the clauses that answer it."""

from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from infra.contracts import Order
from worker.knowledge.encoder import Encoder, load_encoder
from worker.knowledge.ranking import ClauseRanker
from worker.policy.model import Clause, Policy
from worker.understanding.classifier import Classifier, load_classifier
from worker.understanding.extraction import extract
from worker.understanding.findings import Meaning, Screen


class Reader:
    def __init__(self, classifier: Classifier, encoder: Encoder | None) -> None:
        self.classifier = classifier
        self.ranker = lru_cache(maxsize=2)(lambda policy: ClauseRanker(policy.clauses, encoder))

    def screen(
        self, subject: str, body: str, earlier: Sequence[str], orders: Sequence[Order], policy: Policy
    ) -> Screen:
        """`earlier` is everything already said in the thread, by either side."""
        order_ids = [order.order_id for order in orders]
        found = extract(subject, body, sender_order_ids=order_ids, known_texts=[*earlier, *policy.own_words])
        meaning = self.classifier.read(found.text, found.quoted) if found.text or found.quoted else Meaning()
        return Screen(meaning, found)

    def answers(self, screen: Screen, policy: Policy) -> list[Clause]:
        text = screen.found.text
        # The refund steps answer a request that asks no question.
        only_requests = screen.meaning.wants_refund and not {"?", "？"} & set(text)
        matches = [] if screen.found.empty or only_requests else self.ranker(policy).rank(text)
        return [match.clause for match in matches if match.answers]


def load_reader(encoder_source: str | None = None, weights: Path | None = None) -> Reader:
    encoder = load_encoder(encoder_source)
    return Reader(load_classifier(encoder, weights), encoder)
