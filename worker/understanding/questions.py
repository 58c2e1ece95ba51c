"""Groups a customer's sentences into the separate questions that they ask."""

import re
from collections.abc import Iterator, Sequence

from worker.knowledge.encoder import Encoder
from worker.languages import phrases
from worker.understanding.classifier.features import is_chinese, normalised
from worker.understanding.classifier.sentences import word_count

_MOST_QUESTIONS = 6
_SHORTEST_QUESTION_WORDS = 3
_SAME_MATTER = 0.6
_LIST_MARK = re.compile(r"^(?:[-*•]|\(?\d[.)、])\s*")


def split_questions(subject: str, sentences: Sequence[str], encoder: Encoder | None) -> list[str]:
    """The text to search for each question, with one sentence on each line. No sentence is left out.

    Background and follow-ups stay with the question that they belong to. The subject leads a lone question;
    among several it would pull each towards the same article, so there it is left out.
    """
    groups: list[list[str]] = []
    for sentence in _parts(sentences):
        if not groups or (len(groups) < _MOST_QUESTIONS and _opens_question(sentence, groups[-1], encoder)):
            groups.append([])
        groups[-1].append(sentence)
    if len(groups) > 1:
        return ["\n".join(group) for group in groups]
    lines = dict.fromkeys(filter(None, [subject.strip(), *(groups[0] if groups else ())]))
    return ["\n".join(lines)] if lines else []


def asks(sentence: str) -> bool:
    return sentence.rstrip().endswith(("?", "？")) or bool(phrases("questions.asks").search(sentence))


def _parts(sentences: Sequence[str]) -> Iterator[str]:
    for written in sentences:
        sentence = _LIST_MARK.sub("", written.strip())
        first, *rest = phrases("questions.joint").split(sentence)
        if rest and asks(first) and all(map(_stands_alone, rest)):
            yield from (first, *rest)
        elif sentence:
            yield sentence


def _stands_alone(sentence: str) -> bool:
    return word_count(sentence) >= _SHORTEST_QUESTION_WORDS and not (
        phrases("questions.refers_back").search(sentence) or phrases("questions.plea").search(sentence)
    )


def _opens_question(sentence: str, before: Sequence[str], encoder: Encoder | None) -> bool:
    if phrases("questions.another").search(sentence):
        return True
    if not (asks(sentence) and _stands_alone(sentence) and any(map(asks, before))):
        return False
    if encoder is None or is_chinese(sentence):
        return True
    # Spelled as the screen spells them, so that the encoder has these vectors already.
    vectors = encoder.encode([normalised(text) for text in (sentence, *before)])
    return float((vectors[1:] @ vectors[0]).max()) < _SAME_MATTER
