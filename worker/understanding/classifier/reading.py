"""Scores every passage of a ticket."""

import hashlib
import logging
from collections.abc import Container, Sequence
from importlib.resources import files
from itertools import pairwise
from pathlib import Path

import numpy as np

from infra.tabular.rows import UnreadableFile
from worker.knowledge.encoder import Encoder
from worker.understanding.classifier.features import hashed, is_chinese, normalised
from worker.understanding.classifier.sentences import clauses_of, sentences_of, word_count
from worker.understanding.classifier.thresholds import Passages, Scored, meaning_of
from worker.understanding.classifier.weights import COLUMNS, PROBE, SHIPPED_FILE, Floats, likeness, unpack
from worker.understanding.courtesies import is_thanks, message_of
from worker.understanding.findings import Meaning

log = logging.getLogger(__name__)

_MANY_SENTENCES = 300
_PACKED_WORDS = 12
_PAIR_WORDS = 36
_COURTESY_WORDS = 8
_SAME_ENCODER = 0.95
_TEMPER = [COLUMNS.index(flag) for flag in ("angry", "legal_threat", "wants_person")]
"""Not raised by "Thanks!", or by "Legal Counsel" in a signature."""


class Classifier:
    """Thread-safe and deterministic."""

    def __init__(self, encoder: Encoder | None, packed_weights: bytes, file: str = SHIPPED_FILE) -> None:
        self._weights = unpack(packed_weights, file)
        if encoder is not None and not self._was_trained_with(encoder):
            log.warning(
                "%s was not trained with the encoder %s. Running on the lexical fallback, which hands more "
                "tickets to a person. Retrain with `support-copilot train`.",
                file,
                encoder.name,
            )
            encoder = None
        self._encoder = encoder
        self.degraded = encoder is None
        name = "lexical" if encoder is None else encoder.name
        self.version = hashlib.sha256(packed_weights + name.encode()).hexdigest()[:12]

    def read(self, text: str, quoted: str = "") -> Meaning:
        """`quoted` is quoted or forwarded text, which counts for security only."""
        own, others = _sentences(text), _sentences(quoted)
        courtesies = _courtesies(text, own)
        said = [sentence for sentence in own if sentence not in courtesies]
        return meaning_of(
            Passages(
                sentences=self._scored(own, courtesies),
                clauses=self._scored(_clauses(own), courtesies),
                quoted=self._scored([*others, *_clauses(others)]),
                pairs=self._scored(_pairs(said)),
                quoted_pairs=self._scored(_pairs(others)),
            ),
            self.degraded,
        )

    def score(self, passage: str, by_words_alone: bool = False) -> Floats:
        """Its probability for each of COLUMNS."""
        text = normalised(passage)
        # The encoder knows few Chinese characters, so its vector would only add noise.
        if by_words_alone or self._encoder is None or self._weights.full is None or is_chinese(text):
            return self._weights.lexical.probabilities(hashed(text))
        dense = likeness(self._encoder.encode([text]), self._weights.landmarks)
        return self._weights.full.probabilities(hashed(text), dense[0])

    def _scored(self, passages: list[str], courtesies: Container[str] = ()) -> Scored:
        rows = [self.score(passage, passage in courtesies) for passage in passages]
        for passage, row in zip(passages, rows, strict=True):
            if passage in courtesies:
                row[_TEMPER] = 0
        return Scored(passages, np.array(rows, dtype=np.float32).reshape(-1, len(COLUMNS)))

    def _was_trained_with(self, encoder: Encoder) -> bool:
        vector, probe = encoder.encode([PROBE])[0], self._weights.probe
        return vector.shape == probe.shape and float(vector @ probe) >= _SAME_ENCODER


def load_classifier(encoder: Encoder | None, weights: Path | None = None) -> Classifier:
    """On the shipped weights, or on a file that training wrote. Raises UnreadableFile for any other."""
    if weights is None:
        return Classifier(encoder, files(__package__).joinpath(SHIPPED_FILE).read_bytes())
    try:
        return Classifier(encoder, weights.read_bytes(), str(weights))
    except OSError as error:
        raise UnreadableFile(f"Cannot read the weights in {weights}: {error.strerror}.") from error


def _sentences(text: str) -> list[str]:
    sentences = list(dict.fromkeys(sentences_of(text)))
    if len(sentences) <= _MANY_SENTENCES:
        return sentences
    # A pasted log can hold tens of thousands of tiny lines, and each passage costs an encoder run.
    packed = [""]
    for sentence in sentences:
        if word_count(packed[-1]) + word_count(sentence) > _PACKED_WORDS:
            packed.append("")
        packed[-1] = f"{packed[-1]} {sentence}".lstrip()
    return [passage for passage in packed if passage]


def _courtesies(text: str, sentences: Sequence[str]) -> set[str]:
    """Greetings and signature lines. They are still read, but are not worth a run of the encoder."""
    if not 1 < len(sentences) <= _MANY_SENTENCES:
        return set()
    message = " ".join(sentences_of(message_of(text)))
    short = (sentence for sentence in sentences if word_count(sentence) <= _COURTESY_WORDS)
    return {
        line for line in short if not (said := message_of(line)) or said not in message or is_thanks(line)
    }


def _clauses(sentences: Sequence[str]) -> list[str]:
    return [clause for sentence in sentences for clause in clauses_of(sentence)]


def _pairs(sentences: Sequence[str]) -> list[str]:
    if len(sentences) > _MANY_SENTENCES:
        return []
    return [pair for pair in map(" ".join, pairwise(sentences)) if word_count(pair) <= _PAIR_WORDS]
