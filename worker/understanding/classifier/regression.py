"""Logistic regression for all the heads at once."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from worker.understanding.classifier.features import BUCKETS
from worker.understanding.classifier.labelled import Example
from worker.understanding.classifier.weights import COLUMNS, FLAGS, TOPICS, Floats, Heads

_LOOSENESS = 5.0
_POSITIVE_WEIGHT = 2.0
_STEPS = 160


def fit_heads(words: Any, dense: Floats, rows: Sequence[Example]) -> Heads:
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
