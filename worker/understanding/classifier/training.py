"""Fits the heads. `python -m worker.understanding.classifier.training` writes the shipped weights again."""

import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from infra.errors import Invalid
from infra.tabular.rows import UnreadableFile
from worker.knowledge.encoder import Encoder, load_encoder
from worker.understanding.classifier.features import BUCKETS, hashed, is_chinese, normalised
from worker.understanding.classifier.labelled import Example, bundled_examples, digest_of, read_tickets
from worker.understanding.classifier.reading import Classifier, load_classifier
from worker.understanding.classifier.scoring import blended
from worker.understanding.classifier.sentences import sentences_of
from worker.understanding.classifier.variations import with_variations
from worker.understanding.classifier.weights import (
    COLUMNS,
    FLAGS,
    PROBE,
    SHIPPED_FILE,
    TOPICS,
    Floats,
    Heads,
    Weights,
    as_stored,
    likeness,
    pack,
)
from worker.understanding.courtesies import is_thanks, message_of

_LANDMARKS = 1800
_DENSE_SCALE = 2.6
_TEAM_WEIGHT = 3.0
_LOOSENESS = 5.0
_POSITIVE_WEIGHT = 2.0
_STEPS = 160


class CannotTrain(Invalid):
    """The message names the cause and the fix."""


def train(
    encoder: Encoder | None,
    extra_examples: Sequence[Path],
    out: Path,
    report: Callable[[str], None] = lambda step: None,
) -> None:
    """Write weights learned from the bundled examples and a team's own. `report` hears of each step.

    Raises UnreadableFile or CannotTrain before any long work. With no encoder only the fallback is trained.
    """
    tickets = read_tickets(extra_examples)
    if out.is_dir() or not out.parent.is_dir():
        raise CannotTrain(f"Cannot write {out}: name a file in a folder that exists.")
    if any(out.exists() and out.samefile(path) for path in extra_examples):
        raise CannotTrain(f"{out} holds your examples. Name another file for the weights.")
    try:
        import scipy  # noqa: F401
    except ImportError as error:
        raise CannotTrain("Training needs SciPy. Install it with `pip install scipy`.") from error
    examples = bundled_examples()
    if tickets:
        report(f"Reading {len(tickets)} labelled tickets")
        guide = load_classifier(encoder)
        examples += [example for ticket in tickets for example in as_sentences(ticket, guide)]
    # A running worker may load the file at any moment, so it is never half written.
    partial = out.with_name(f"{out.name}.partial")
    partial.write_bytes(pack(fit(encoder, examples, report)))
    partial.replace(out)


def as_sentences(ticket: Example, guide: Classifier) -> Iterator[Example]:
    """A ticket's labels, moved to its sentences.

    A false flag holds for every sentence. The intent, and a true flag, go to the one that fits them best.
    """
    written = sentences_of(ticket.text)
    sentences = [line for line in written if message_of(line) and not is_thanks(line)] or written
    # A greeting or a sign-off is never the alarm, and would be one if it were only seen beside alarms.
    yield from (Example(line, "none", {"security": False}) for line in written if line not in sentences)
    scores = np.array([guide.score(sentence) for sentence in sentences])
    # Where no sentence fits, the one that says the most is a better guess than a greeting.
    scores += 0.2 * (1 - scores[:, [COLUMNS.index("none")]])
    best = dict(zip(COLUMNS, scores.argmax(axis=0), strict=True))
    for index, sentence in enumerate(sentences):
        flags = {flag: value for flag, value in ticket.flags.items() if not value or best[flag] == index}
        topic = ticket.topic if ticket.topic is not None and best[ticket.topic] == index else None
        if topic is not None or flags:
            telling = topic is not None or any(flags.values())
            yield Example(sentence, topic, flags, _TEAM_WEIGHT if telling else 1.0)


def fit(
    encoder: Encoder | None, examples: Sequence[Example], report: Callable[[str], None] = lambda step: None
) -> Weights:
    from scipy import sparse

    rows = [replace(row, text=_as_read(row.text)) for row in with_variations(examples)]
    report(f"Fitting the lexical heads on {len(examples)} examples")
    buckets, values = zip(*(hashed(row.text) for row in rows), strict=True)
    ends = np.cumsum([0, *map(len, buckets)])
    words = sparse.csr_matrix((np.concatenate(values), np.concatenate(buckets), ends), (len(rows), BUCKETS))
    lexical = _fit_heads(words, np.zeros((len(rows), 0), dtype=np.float32), rows)
    if encoder is None:
        nothing = np.zeros((0, 0), dtype=np.float32)
        return Weights(lexical, None, nothing, nothing.ravel(), digest_of(examples))

    english = [index for index, row in enumerate(rows) if not is_chinese(row.text)]
    report(f"Encoding {len(english)} passages")
    vectors = _vectors(encoder, [rows[index] for index in english])
    landmarks = as_stored(vectors[np.random.RandomState(0).permutation(len(vectors))[:_LANDMARKS]])
    # Nystroem's method: after whitening, a linear fit on the likenesses behaves as a kernel machine.
    strengths, directions = np.linalg.eigh(likeness(landmarks, landmarks).astype(np.float64))
    whitening = (_DENSE_SCALE * directions / np.sqrt(np.maximum(strengths, 1e-2))).astype(np.float32)
    dense = likeness(vectors, landmarks) @ whitening
    centre = dense.mean(axis=0)
    report("Fitting the encoder heads")
    heads = _fit_heads(words[english], dense - centre, [rows[index] for index in english])
    full = Heads(heads.hashed, whitening @ heads.dense, heads.bias - centre @ heads.dense)
    return Weights(lexical, full, landmarks, encoder.encode([PROBE])[0], digest_of(examples))


def _as_read(text: str) -> str:
    return normalised(" ".join(sentences_of(text)))


def _vectors(encoder: Encoder, rows: Sequence[Example]) -> Floats:
    """As reading makes them: a pair's vector is blended from those of its two sentences."""
    vector = cache(lambda text: encoder.encode([text])[0])
    return np.array(
        [
            blended(*(vector(_as_read(half)) for half in row.halves)) if row.halves else vector(row.text)
            for row in rows
        ]
    )


def _fit_heads(words: Any, dense: Floats, rows: Sequence[Example]) -> Heads:
    """Fit a softmax over TOPICS and a sigmoid for each flag. `words` is a sparse matrix of hashed features.

    Fitted together, the heads share each pass over the features, which is most of the work.
    """
    from scipy.optimize import minimize
    from scipy.special import expit, log_softmax

    targets, counts = _labels(rows)
    used = np.unique(words.indices)
    words, hashed, topics = words[:, used], len(used), len(TOPICS)
    # The bias is the weight of one more feature.
    dense = np.column_stack([dense, np.ones(len(rows), dtype=np.float32)])

    def loss(flat: Any) -> tuple[float, Any]:
        matrix = flat.reshape(-1, len(COLUMNS)).astype(np.float32)
        scores = words @ matrix[:hashed] + dense @ matrix[hashed:]
        logs, flags = log_softmax(scores[:, :topics], axis=1), scores[:, topics:]
        losses = np.hstack(
            [-targets[:, :topics] * logs, np.logaddexp(0, flags) - targets[:, topics:] * flags]
        )
        errors = counts * (np.hstack([np.exp(logs), expit(flags)]) - targets)
        gradient = np.vstack([words.T @ errors, dense.T @ errors]).ravel() + flat / _LOOSENESS
        return float((counts * losses).sum(dtype=np.float64) + flat @ flat / (2 * _LOOSENESS)), gradient

    start = np.zeros((hashed + dense.shape[1]) * len(COLUMNS))
    fitted = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": _STEPS, "maxcor": 5})
    matrix = fitted.x.reshape(-1, len(COLUMNS)).astype(np.float32)
    by_bucket = np.zeros((BUCKETS, len(COLUMNS)), dtype=np.float32)
    by_bucket[used] = matrix[:hashed]
    return Heads(by_bucket, matrix[hashed:-1], matrix[-1])


def _labels(rows: Sequence[Example]) -> tuple[Floats, Floats]:
    """For each row and column, the right answer and how much it counts. An open label counts nothing."""
    targets = np.array(
        [
            [row.topic == topic for topic in TOPICS] + [row.flags.get(flag, False) for flag in FLAGS]
            for row in rows
        ],
        dtype=np.float32,
    )
    known = np.array(
        [[row.topic is not None] * len(TOPICS) + [flag in row.flags for flag in FLAGS] for row in rows]
    )
    counts = known * np.array([[row.weight] for row in rows], dtype=np.float32)
    counts[:, len(TOPICS) :] *= np.where(targets[:, len(TOPICS) :], _POSITIVE_WEIGHT, 1)
    return targets, counts


def main() -> None:
    encoder = load_encoder()
    if encoder is None:
        sys.exit("The shipped weights need the default encoder.")
    try:
        train(encoder, [], Path(__file__).with_name(SHIPPED_FILE), lambda step: print(step, file=sys.stderr))
    except (CannotTrain, UnreadableFile) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
