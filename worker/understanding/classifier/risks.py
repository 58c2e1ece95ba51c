"""Whether a ticket is a security matter or reports an outage."""

from collections.abc import Mapping
from dataclasses import dataclass

from worker.text.normal_form import normalised
from worker.understanding.classifier.evidence import chances_of
from worker.understanding.classifier.features import concepts_in
from worker.understanding.classifier.scored_passages import Passages

_SECURITY = 0.4
_SECURITY_DOUBT = 0.17
_PAYMENT_DOUBT = 0.05
"""Fraud is often reported vaguely, as a puzzle about a card or a charge."""
_PAYMENT_CONCEPTS = frozenset(("card", "charge"))
_DEGRADED_DOUBT_FACTOR = 0.75
_FIRMLY_CLEAR = 0.02
_OUTAGE = 0.3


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
        """`explained` says that the ticket is of some ordinary kind, such as a question about a bill."""
        about_payment = not _PAYMENT_CONCEPTS.isdisjoint(concepts_in(normalised(self.sentence)))
        bar = _PAYMENT_DOUBT if about_payment and not explained else _SECURITY_DOUBT
        return not self.marked and (
            self.alarming or self.risk >= bar * (_DEGRADED_DOUBT_FACTOR if degraded else 1)
        )


def security_of(own: Passages, chances: Mapping[str, float], quoted: Passages) -> Security:
    """Quoted text is weighed apart, so that a calm message above it cannot hide a report."""
    for part in (own, quoted):
        for passage in (*part.sentences.passages, *part.clauses.passages):
            if part.floor.states("security", passage):
                return Security(1.0, passage)
    risk, part = chances["security"], own
    if quoted.written and (quoted_risk := chances_of(quoted)["security"]) > risk:
        risk, part = quoted_risk, quoted
    return Security(risk, _likeliest("security", part), _alarming(own))


def outage_sentence(own: Passages, chances: Mapping[str, float]) -> str:
    """The passage that reports an outage or lost data. Empty if none does."""
    stated = (passage for passage in own.sentences.passages if own.floor.states("outage", passage))
    return next(stated, _likeliest("outage", own) if chances["outage"] >= _OUTAGE else "")


def _likeliest(flag: str, message: Passages) -> str:
    scored = message.sentences + message.clauses
    return scored.passages[scored.column(flag).argmax()] if scored.passages else ""


def _alarming(own: Passages) -> bool:
    scored, floor = own.sentences, own.floor
    # A score of zero means that the heads could not read the passage, not that they cleared it.
    return any(
        not 0 < risk < _FIRMLY_CLEAR
        and (floor.mentions("security_doubt", passage) or floor.mentions("security", passage))
        for risk, passage in zip(scored.column("security"), scored.passages, strict=True)
    )
