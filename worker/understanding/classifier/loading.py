"""The classifier, and how it is loaded."""

import hashlib
import logging
from importlib.resources import files
from pathlib import Path

from infra.tabular.rows import UnreadableFile
from worker.text.encoder import Encoder
from worker.understanding.classifier.columns import COLUMNS
from worker.understanding.classifier.scored_passages import passages_of
from worker.understanding.classifier.scoring import Scorer
from worker.understanding.classifier.thresholds import meaning_of
from worker.understanding.classifier.weights import SHIPPED_FILE, Floats, completed, unpack
from worker.understanding.meaning import Meaning

log = logging.getLogger(__name__)


class Classifier:
    """Thread-safe and deterministic."""

    def __init__(self, encoder: Encoder | None, packed_weights: bytes, file: str = SHIPPED_FILE) -> None:
        weights = unpack(packed_weights, file)
        if encoder is not None and not weights.fits(encoder):
            log.warning(
                "%s was not trained with the encoder %s. Running on the lexical fallback, which hands more "
                "tickets to a person. Retrain with `support-copilot train`.",
                file,
                encoder.name,
            )
            encoder = None
        if len(weights.lexical.bias) < len(COLUMNS):
            weights = completed(weights, unpack(shipped_weights(), SHIPPED_FILE))
            packed_weights += shipped_weights()
        self._scorer = Scorer(encoder, weights)
        self.degraded = encoder is None
        name = "lexical" if encoder is None else encoder.name
        self.version = hashlib.sha256(packed_weights + name.encode()).hexdigest()[:12]

    def read(self, text: str, quoted: str = "", mailing_footer: bool = False) -> Meaning:
        """What the customer's own words mean.

        `quoted` is the rest of the mail, and counts for security only. `mailing_footer` says that the mail
        ended in an unsubscribe notice.
        """
        own = passages_of(text, self._scorer)
        others = passages_of(quoted, self._scorer, beside=own)
        return meaning_of(own, others, mailing_footer, self.degraded)

    def score(self, passage: str) -> Floats:
        """Its probability for each of COLUMNS."""
        return self._scorer.score(passage, self._scorer.vector(passage))


def load_classifier(encoder: Encoder | None, weights: Path | None = None) -> Classifier:
    """On the shipped weights, or on a file that training wrote. Raises UnreadableFile for any other."""
    if weights is None:
        return Classifier(encoder, shipped_weights())
    try:
        return Classifier(encoder, weights.read_bytes(), str(weights))
    except OSError as error:
        raise UnreadableFile(f"Cannot read the weights in {weights}: {error.strerror}.") from error


def shipped_weights() -> bytes:
    return files(__package__).joinpath(SHIPPED_FILE).read_bytes()
