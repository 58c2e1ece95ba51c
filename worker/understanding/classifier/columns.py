"""What the heads score. New columns go last: weights from an earlier release hold the first few."""

from typing import get_args

from infra.contracts import Intent
from worker.understanding.facts import Kind
from worker.understanding.meaning import BillingMatter

INTENTS: tuple[Intent, ...] = get_args(Intent)
KINDS: tuple[Kind, ...] = get_args(Kind)
MATTERS: tuple[BillingMatter, ...] = get_args(BillingMatter)

TOPICS = (*INTENTS, "none")
"""`none` is a passage that asks for nothing: a greeting, background, a footer."""
FLAGS = ("security", "wants_refund", "angry", "legal_threat", "wants_person", "outage", "bulk_mail")
BACKGROUND = "kind=background"
KIND_COLUMNS = tuple(f"kind={kind}" for kind in KINDS)
MATTER_COLUMNS = tuple(f"matter={matter}" for matter in MATTERS)
SENTENCE_COLUMNS = (*TOPICS, *FLAGS, *KIND_COLUMNS, BACKGROUND, *MATTER_COLUMNS)
CHOICES = (TOPICS, (*KIND_COLUMNS, BACKGROUND), MATTER_COLUMNS)
"""Exactly one column of each is true of a sentence. The flags stand alone."""

FINDINGS = (*KIND_COLUMNS, *FLAGS)
"""What is decided of a message as a whole."""
VOTES = tuple(f"vote:{finding}" for finding in FINDINGS)
"""What a sentence adds to the message's score for each finding. These are not probabilities."""

COLUMNS = (*SENTENCE_COLUMNS, *VOTES)


def span(names: tuple[str, ...], among: tuple[str, ...] = COLUMNS) -> slice:
    """Where a run of neighbouring columns stands."""
    return slice(among.index(names[0]), among.index(names[-1]) + 1)
