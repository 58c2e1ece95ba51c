"""Weighs the scores of a message's passages into one chance for each finding."""

import numpy as np

from worker.understanding.classifier.columns import COLUMNS, FINDINGS, KIND_COLUMNS, VOTES, span
from worker.understanding.classifier.scored_passages import Passages
from worker.understanding.classifier.scoring import Scored
from worker.understanding.classifier.weights import Floats

_FINDINGS = [COLUMNS.index(finding) for finding in FINDINGS]
_VOTES, _KINDS = span(VOTES), span(KIND_COLUMNS, FINDINGS)
_SURE = 0.002
# These two bound what padding can hide.
_SURE_AS_WHOLE = 0.01
_MOST_SENTENCES = 8
_ALARMS = ("security", "outage", "legal_threat", "wants_person")
_BEYOND_DOUBT = 0.95
"""Such a sentence raises its alarm whatever stands around it, and whichever release trained its head."""


def chances_of(message: Passages) -> dict[str, float]:
    """For each of FINDINGS. Those of the kinds sum to 1."""
    if not message.sentences.scores.any():
        return dict.fromkeys(FINDINGS, 0.0) | {"kind=other": 1.0}
    scores = (evidence_of(message) * message.scorer.weighing(message.with_vectors)).sum(axis=0)
    chances = dict(zip(FINDINGS, as_chances(scores).tolist(), strict=True))
    sure = {
        flag: max(top, chances[flag])
        for flag in _ALARMS
        if (top := message.sentences.top(flag)) >= _BEYOND_DOUBT
    }
    return chances | sure


def evidence_of(message: Passages) -> Floats:
    """A row for each piece of evidence, and a column for each of FINDINGS."""
    said = message.said
    count = max(len(said.passages), 1)
    best = _best(message.sentences + message.clauses)
    # "Thanks" and "Sent from my phone" are no purpose, though an alarm may stand in their place.
    best[_KINDS] = _best(said + message.clauses)[_KINDS]
    as_whole = as_chances(said.scores[:, _VOTES].sum(axis=0) / count**0.5)
    by_sentence, by_message = _log_odds(best, _SURE), _log_odds(as_whole, _SURE_AS_WHOLE)
    ones = np.ones(len(FINDINGS))
    rows = [
        by_sentence,
        _log_odds(np.maximum(best, _best(message.pairs)), _SURE),
        by_message,
        ones * np.log(min(count, _MOST_SENTENCES)),
        ones,
        # In a message of one sentence, the sentence and the whole are the same evidence twice.
        *(row * (count == 1) for row in (by_sentence, by_message, ones)),
    ]
    return np.array(rows, dtype=np.float32)


def as_chances(scores: Floats) -> Floats:
    """From a score for each of FINDINGS."""
    odds: Floats = np.exp(scores.clip(-30, 30))
    chances = odds / (1 + odds)
    chances[..., _KINDS] = odds[..., _KINDS] / odds[..., _KINDS].sum(axis=-1, keepdims=True)
    return chances


def _best(scored: Scored) -> Floats:
    return np.asarray(scored.scores[:, _FINDINGS].max(axis=0, initial=0))


def _log_odds(chances: Floats, margin: float) -> Floats:
    bounded = chances.clip(margin, 1 - margin)
    return np.asarray(np.log(bounded / (1 - bounded)))
