"""Mail that needs no answer. Dropping a real question is far worse than reading a newsletter."""

import numpy as np

from worker.understanding.classifier.passages import Passages
from worker.understanding.classifier.scoring import Scored

_CERTAIN = 0.8
_LIKELY = 0.5
_POSSIBLE = 0.15
_BULK_SHARE = 0.3
_BULK_SHARE_WITH_FOOTER = 0.15


def is_closing_thanks(own: Passages) -> bool:
    """Every sentence thanks us or closes the matter, and none asks."""
    if any("?" in sentence for sentence in own.written):
        return False
    said = _said(own)
    closing = np.maximum(said.column("thanks"), said.column("settled")) >= _POSSIBLE
    # Above "That fixed it", the subject names what was wrong. Above a bare "Thanks", it is the request.
    settled = said.top("settled") >= _LIKELY
    if settled and said.passages[0] == own.written[0] and own.written[0][-1].isalnum():
        closing = closing[1:]
    return (settled or own.sentences.top("thanks") >= _CERTAIN) and bool(closing.all())


def is_bulk_mail(own: Passages, mailing_footer: bool) -> bool:
    """Much of it reads as advertising. One sentence alone is never enough."""
    scores = _said(own).column("bulk_mail")
    if (scores >= _POSSIBLE).sum() + mailing_footer < 2 or scores.max(initial=0) < _LIKELY:
        return False
    return bool(scores.mean() >= (_BULK_SHARE_WITH_FOOTER if mailing_footer else _BULK_SHARE))


def _said(own: Passages) -> Scored:
    """The sentences, less greetings and signature."""
    kept = [index for index, text in enumerate(own.sentences.passages) if text not in own.courtesies]
    return Scored([own.sentences.passages[index] for index in kept], own.sentences.scores[kept])
