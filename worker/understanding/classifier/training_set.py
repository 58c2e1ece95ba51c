"""The examples as matrices, and the weights that are fitted to them."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from worker.text.chunks import sentences_of
from worker.text.normal_form import is_chinese, normalised
from worker.understanding.classifier.columns import FINDINGS, SENTENCE_COLUMNS
from worker.understanding.classifier.evidence import evidence_of
from worker.understanding.classifier.features import BUCKETS, hashed
from worker.understanding.classifier.fitting import Labels, fit_linear, fit_weighing
from worker.understanding.classifier.labelled import Example
from worker.understanding.classifier.messages import FOLDS, fold_of
from worker.understanding.classifier.scored_passages import courtesies_in, passages_of
from worker.understanding.classifier.scoring import Scorer, blended
from worker.understanding.classifier.weights import (
    PROBE,
    Encodes,
    Floats,
    Heads,
    Weights,
    as_stored,
    likeness,
)

_LANDMARKS = 1800
_DENSE_SCALE = 2.0
_POSITIVE_WEIGHT = 2.0


class _Remembering:
    """Each text is read several times, and there are more than the encoder's own cache holds."""

    def __init__(self, encoder: Encodes) -> None:
        self._vector = cache(lambda text: encoder.encode([text])[0])

    def encode(self, texts: Sequence[str]) -> Floats:
        return np.array([self._vector(text) for text in texts])


class TrainingSet:
    """Passages teach the sentence heads, and whole messages teach the votes and the weighing."""

    def __init__(
        self, encoder: Encodes | None, passages: Sequence[Example], messages: Sequence[Example]
    ) -> None:
        from scipy import sparse

        self._encoder = None if encoder is None else _Remembering(encoder)
        self._passages, self._messages = passages, messages
        said = [_said(message.text) for message in messages]
        # The passages come first, and then each sentence of the messages.
        sentences = {text: None for each in said for text in each}
        rows = {text: row for row, text in enumerate(sentences, len(passages))}
        texts = [*(_as_read(passage.text) for passage in passages), *sentences]
        self._chinese = np.array([is_chinese(text) for text in texts])
        buckets, values = zip(*map(hashed, texts), strict=True)
        self._words = sparse.csr_matrix(
            (np.concatenate(values), np.concatenate(buckets), np.cumsum([0, *map(len, buckets)])),
            (len(texts), BUCKETS),
        )
        shares = np.array([len(each) ** -0.5 for each in said for _ in each], dtype=np.float32)
        self._pooling = sparse.csr_matrix(
            (shares, [rows[text] for each in said for text in each], np.cumsum([0, *map(len, said)])),
            (len(messages), len(texts)),
        )
        self._landmarks = self._probe = np.zeros((0, 0), dtype=np.float32)
        if self._encoder is not None:
            self._encode(self._encoder, texts)

    def _encode(self, encoder: Encodes, texts: Sequence[str]) -> None:
        self._probe = encoder.encode([PROBE])[0]
        vectors = np.zeros((len(texts), len(self._probe)), dtype=np.float32)
        english = np.flatnonzero(~self._chinese)
        for row in english.tolist():
            # As reading makes them: a pair's vector is blended from those of its two sentences.
            halves = self._passages[row].halves if row < len(self._passages) else ()
            encoded = encoder.encode([*map(_as_read, halves)] or [texts[row]])
            vectors[row] = blended(*encoded) if halves else encoded[0]
        self._landmarks = as_stored(vectors[np.random.RandomState(0).permutation(english)[:_LANDMARKS]])
        # Nystroem's method: after whitening, a linear fit on the likenesses behaves as a kernel machine.
        strengths, directions = np.linalg.eigh(likeness(self._landmarks, self._landmarks).astype(np.float64))
        self._whitening = (_DENSE_SCALE * directions / np.sqrt(np.maximum(strengths, 1e-2))).astype(
            np.float32
        )
        self._dense = likeness(vectors, self._landmarks) @ self._whitening
        self._centre = self._dense[english].mean(axis=0)
        self._dense -= self._centre

    def fit(self, without_fold: int | None = None) -> Weights:
        """Heads with no weighing. The encoder's leave out Chinese, which it cannot read."""
        passages, messages = (
            np.array([fold_of(row) != without_fold for row in rows])
            for rows in (self._passages, self._messages)
        )
        lexical = self._heads(np.zeros((len(self._chinese), 0), dtype=np.float32), passages, messages)
        if self._encoder is None:
            return Weights(lexical, None, self._landmarks, self._probe.ravel())
        passages &= ~self._chinese[: len(passages)]
        messages &= self._pooling @ self._chinese == 0
        heads = self._heads(self._dense, passages, messages)
        full = Heads(heads.hashed, self._whitening @ heads.dense, heads.bias - self._centre @ heads.dense)
        return Weights(lexical, full, self._landmarks, self._probe)

    def _heads(self, dense: Floats, with_passages: Floats, with_messages: Floats) -> Heads:
        passages, messages = np.flatnonzero(with_passages), np.flatnonzero(with_messages)
        # The bias is the weight of one more feature.
        dense = np.column_stack([dense, np.ones(len(dense), dtype=np.float32)])
        labels = Labels(
            [self._passages[row] for row in passages.tolist()], SENTENCE_COLUMNS, _POSITIVE_WEIGHT
        )
        by_sentence = fit_linear(self._words[passages], dense[passages], labels)
        pooling, labels = (
            self._pooling[messages],
            Labels([self._messages[row] for row in messages.tolist()], FINDINGS),
        )
        votes = fit_linear(pooling @ self._words, pooling @ dense, labels)
        by_bucket, by_landmark = map(np.hstack, zip(by_sentence, votes, strict=True))
        return Heads(by_bucket, by_landmark[:-1], by_landmark[-1])

    def weighings(self) -> tuple[Floats, Floats]:
        """For the lexical heads and for the full ones, from what each makes of messages that it never saw."""
        read: dict[bool, list[tuple[Floats, Example]]] = {False: [], True: []}
        for fold in range(FOLDS):
            weights = self.fit(without_fold=fold)
            for encoder in (None, self._encoder):
                scorer = Scorer(encoder, weights)
                for message in (message for message in self._messages if fold_of(message) == fold):
                    passages = passages_of(message.text, scorer)
                    if not passages.foreign and passages.with_vectors == (encoder is not None):
                        read[passages.with_vectors].append((evidence_of(passages), message))
        lexical, full = (
            fit_weighing(np.array([evidence for evidence, _ in rows]), [message for _, message in rows])
            for rows in read.values()
        )
        return lexical, full


def _as_read(text: str) -> str:
    return normalised(" ".join(sentences_of(text)))


def _said(message: str) -> list[str]:
    written = list(dict.fromkeys(sentences_of(message)))
    courtesies = courtesies_in(message, written)
    return [normalised(text) for text in [text for text in written if text not in courtesies] or written]
