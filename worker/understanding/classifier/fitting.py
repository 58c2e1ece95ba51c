"""Logistic regression on labels that may be open, or may allow several answers."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from worker.understanding.classifier.columns import CHOICES, FINDINGS
from worker.understanding.classifier.labelled import Example
from worker.understanding.classifier.weights import Floats

_BATCH = 128
_EPOCHS = 5
_FEWEST_STEPS = 400
_RATE = 1.0
_DROPPED = 0.3
_DECAY = 0.1
_STIFFNESS = 1.0


class Labels:
    """The labels of some examples, for these columns."""

    def __init__(self, rows: Sequence[Example], columns: Sequence[str], positive_weight: float = 1.0) -> None:
        self.columns = columns
        self._choices = [
            slice(places[0], places[-1] + 1)
            for choice in CHOICES
            if (places := [columns.index(name) for name in choice if name in columns])
        ]
        self._right = np.array(
            [[row.flags.get(name, name in row.choices) for name in columns] for row in rows], dtype=np.float32
        )
        known = np.array([[name in row.flags for name in columns] for row in rows], dtype=np.float32)
        known *= np.where(self._right, positive_weight, 1)
        for choice in self._choices:
            known[:, choice] = self._right[:, choice].any(axis=1, keepdims=True)
        self._counts = known * np.array([[row.weight] for row in rows], dtype=np.float32)

    def loss(self, scores: Floats, rows: Any = slice(None)) -> tuple[float, Floats]:
        """The log loss of these rows' scores, and its gradient."""
        right, counts = self._right[rows], self._counts[rows]
        odds = np.exp(scores.clip(-30, 30))
        errors = odds / (1 + odds) - right
        losses = np.log1p(odds) - right * scores
        for choice in self._choices:
            chances = odds[:, choice] / odds[:, choice].sum(axis=1, keepdims=True)
            allowed = chances * right[:, choice]
            total = allowed.sum(axis=1, keepdims=True) + 1e-30
            errors[:, choice] = chances - allowed / total
            losses[:, choice] = -np.log(total) / chances.shape[1]
        return float((counts * losses).sum()), counts * errors


def fit_linear(words: Any, dense: Floats, labels: Labels) -> tuple[Floats, Floats]:
    """The weights of a sparse matrix of hashed features, and of a dense one.

    AdaGrad on small batches. Dropping words at random keeps the heads from resting on any one.
    """
    from scipy import sparse

    chance = np.random.default_rng(0)
    count, width = words.shape
    weights = np.zeros((width + dense.shape[1], len(labels.columns)), dtype=np.float32)
    travelled = np.ones_like(weights)
    batches = -(-count // _BATCH)
    epochs = max(_EPOCHS, _FEWEST_STEPS // batches)
    for epoch in range(epochs):
        rate = _RATE * min(1, 2 * (1 - epoch / epochs))
        for rows in np.array_split(chance.permutation(count), batches):
            some = words[rows]
            used, places = np.unique(some.indices, return_inverse=True)
            kept = (chance.random(some.nnz, dtype=np.float32) >= _DROPPED) / np.float32(1 - _DROPPED)
            some = sparse.csr_matrix((some.data * kept, places, some.indptr), (len(rows), len(used)))
            _, errors = labels.loss(some @ weights[used] + dense[rows] @ weights[width:], rows)
            for at, gradient in ((used, some.T @ errors), (slice(width, None), dense[rows].T @ errors)):
                travelled[at] = so_far = travelled[at] + gradient**2
                weights[at] -= rate * gradient / np.sqrt(so_far)
        weights *= 1 - _DECAY * rate / _RATE
    return weights[:width], weights[width:]


def fit_weighing(evidence: Floats, messages: Sequence[Example]) -> Floats:
    """What each piece of evidence is worth for each of FINDINGS."""
    from scipy.optimize import minimize

    labels, shape = Labels(messages, FINDINGS), evidence.shape[1:]

    def loss(flat: Any) -> tuple[float, Any]:
        total, errors = labels.loss(np.einsum("mef,ef->mf", evidence, flat.reshape(shape)))
        gradient = np.einsum("mef,mf->ef", evidence, errors).ravel()
        return total + _STIFFNESS * flat @ flat / 2, gradient + _STIFFNESS * flat

    fitted = minimize(loss, np.zeros(shape).ravel(), jac=True, method="L-BFGS-B")
    return np.asarray(fitted.x.reshape(shape), dtype=np.float32)
