"""Whether a ticket is a security matter or reports an outage."""

from dataclasses import dataclass
from math import log

import numpy as np

from worker.understanding.classifier.features import concepts_in, normalised
from worker.understanding.classifier.floor import has_cue
from worker.understanding.classifier.passages import Passages
from worker.understanding.classifier.scoring import Scored

_SECURITY = 0.5
_SECURITY_DOUBT = 0.2
_PAYMENT_DOUBT = 0.035
"""Fraud is often reported vaguely, as a puzzle about a card or a charge."""
_PAYMENT_CONCEPTS = frozenset(("card", "charge"))
_DEGRADED_DOUBT_FACTOR = 0.75
_FIRMLY_CLEAR = 0.02
_OUTAGE = 0.45
_OUTAGE_BESIDE_REFUND = 0.9
"""A claim for credit mostly tells of an outage that is over."""
_OUTAGE_PAIR_DISCOUNT = 1.5
_MOST_CHANCES = 6
_CHANCES_POWER = 0.7
_HOW_TO_DISCOUNT = 2.5
_PLAIN_QUESTION = 0.6
_CALM = 0.3
_PAIR_DISCOUNT = 3.0
_WAITING_DISCOUNT = 2.0
_CLOSE_CALL = 0.65
_WHOLE_CALM, _WHOLE_ALARMING = 0.45, 0.8
_CALM_DISCOUNT, _ALARMING_DISCOUNT = 1.6, 0.5


@dataclass(frozen=True)
class Security:
    risk: float
    sentence: str
    """The riskiest passage."""
    alarming: bool = False
    """It has a word such as "fraud", in a passage that the heads do not firmly clear."""

    @property
    def marked(self) -> bool:
        return self.risk >= _SECURITY

    def in_doubt(self, explained: bool, degraded: bool) -> bool:
        """`explained` says that the ticket plainly asks about a refund or an order."""
        about_payment = not _PAYMENT_CONCEPTS.isdisjoint(concepts_in(normalised(self.sentence)))
        bar = _PAYMENT_DOUBT if about_payment and not explained else _SECURITY_DOUBT
        return not self.marked and (
            self.alarming or self.risk >= bar * (_DEGRADED_DOUBT_FACTOR if degraded else 1)
        )


def security_of(own: Passages, quoted: Passages) -> Security:
    singles = own.sentences + own.clauses + quoted.sentences + quoted.clauses
    for part in (own, quoted):
        for passage in (*part.sentences.passages, *part.clauses.passages):
            if part.floor.states("security", passage):
                return Security(1.0, passage)
    risks = [*_risks(singles, 1.0), *_risks(own.pairs + quoted.pairs, _PAIR_DISCOUNT)]
    risk, passage = max(risks, default=(0.0, ""))
    risk = _discounted(risk, _chances(own, quoted))
    if _SECURITY_DOUBT <= risk < _CLOSE_CALL and passage not in quoted.written:
        risk = _discounted(risk, _context(own))
    return Security(risk, passage, _alarming(own))


def outage_sentence(own: Passages, beside_refund: bool) -> str:
    """The passage that reports an outage or lost data. Empty if none does."""
    if stated := next(
        (passage for passage in own.sentences.passages if own.floor.states("outage", passage)), None
    ):
        return stated
    scores = [
        (_discounted(score, discount), passage)
        for scored, discount in ((own.sentences + own.clauses, 1.0), (own.pairs, _OUTAGE_PAIR_DISCOUNT))
        for score, passage in zip(scored.column("outage"), scored.passages, strict=True)
    ]
    score, passage = max(scores, default=(0.0, ""))
    bar = _OUTAGE_BESIDE_REFUND if beside_refund else _OUTAGE
    return passage if per_ticket(score, own.sentences) >= bar else ""


def per_ticket(probability: float, sentences: Scored) -> float:
    """Each sentence is one more chance of a false alarm. The cap keeps padding from hiding a real one."""
    return _discounted(probability, 1 + 0.4 * log(min(max(len(sentences.passages), 1), 20)))


def _chances(own: Passages, quoted: Passages) -> float:
    """As `per_ticket`, but steeper: everyday talk of staff and logins often half sounds like an alarm."""
    said = sum(
        1 if part.is_one_sentence else len(part.sentences.passages) - len(part.courtesies)
        for part in (own, quoted)
    )
    chances = float(min(max(said, 1), _MOST_CHANCES) ** _CHANCES_POWER)
    return chances * (_HOW_TO_DISCOUNT if said > 1 and _asks_how_to(own.sentences) else 1)


def _context(own: Passages) -> float:
    """Tips a close call by the message as a whole, and only slightly, so that padding hides little."""
    whole = own.score_as_whole("security")
    if whole is None or _WHOLE_CALM <= whole < _WHOLE_ALARMING:
        return 1.0
    return _CALM_DISCOUNT if whole < _WHOLE_CALM else _ALARMING_DISCOUNT


def _asks_how_to(scored: Scored) -> bool:
    """Whether a sentence calmly asks how the product works, which people under attack seldom do."""
    about_product = scored.column("account") + scored.column("other")
    return any(
        topic >= _PLAIN_QUESTION and risk < _CALM and has_cue("how_to", passage)
        for topic, risk, passage in zip(
            about_product, scored.column("security"), scored.passages, strict=True
        )
    )


def _risks(scored: Scored, discount: float) -> list[tuple[float, str]]:
    # "My card never came" and "the refund is missing" sound like theft, and have a likelier reading.
    waiting = np.maximum(scored.column("asks_order_status"), scored.column("asks_refund_status"))
    return [
        (_discounted(risk, discount * (1 + _WAITING_DISCOUNT * waits)), passage)
        for risk, waits, passage in zip(scored.column("security"), waiting, scored.passages, strict=True)
    ]


def _alarming(own: Passages) -> bool:
    scored, floor = own.sentences, own.floor
    # A score of zero means that the heads could not read the passage, not that they cleared it.
    return any(
        not 0 < risk < _FIRMLY_CLEAR
        and (floor.mentions("security_doubt", passage) or floor.mentions("security", passage))
        for risk, passage in zip(scored.column("security"), scored.passages, strict=True)
    )


def _discounted(probability: float, factor: float) -> float:
    """The probability with its odds divided by the factor."""
    return float(probability / (probability + factor * (1 - probability)))
