"""Matches a message against the topics and words that the team's routing rules name."""

import re

import numpy as np
from numpy.typing import NDArray

from worker.policy.routing import Routing
from worker.text.encoder import Encoder
from worker.text.plain import plain
from worker.text.sentences import split_sentences

_SAME_TOPIC = 0.38
_SAME_SENTENCE = 0.6
_MOST_SENTENCES = 40


def find_topics(own_words: str, routing: Routing, encoder: Encoder | None) -> dict[str, frozenset[str]]:
    """The `topics` and `words` of the floor's facts."""
    if not (routing.topics or routing.words):
        return {}
    text = " ".join(own_words.casefold().split())
    topics = {
        name for name, examples in routing.topics.items() if any(_says(text, each) for each in examples)
    }
    if encoder and routing.topics and (sentences := split_sentences(own_words)):
        said = encoder.encode(sentences[:_MOST_SENTENCES])
        for name, examples in routing.topics.items():
            if examples and _is_about(said, encoder.encode(examples)):
                topics.add(name)
    return {"topics": frozenset(topics), "words": frozenset(w for w in routing.words if _says(text, w))}


def _is_about(sentences: NDArray[np.float32], examples: NDArray[np.float32]) -> bool:
    """Whether a sentence is near what the examples have in common, or very near one of them."""
    # In their mean, the turns of phrase of any one example fade and the subject stays.
    mean = examples.mean(axis=0)
    likeness = (sentences @ mean).max() / np.linalg.norm(mean)
    return bool(likeness >= _SAME_TOPIC or (sentences @ examples.T).max() >= _SAME_SENTENCE)


def _says(text: str, words: str) -> bool:
    """As whole words, in scripts that put spaces between them."""
    phrase = re.escape(" ".join(plain(words).casefold().split()))
    return re.search(rf"(?<![a-z0-9à-ÿ]){phrase}(?![a-z0-9à-ÿ])", text) is not None
