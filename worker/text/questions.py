"""Groups a customer's sentences into the separate questions that they ask."""

import re
from collections.abc import Iterator, Sequence

from worker.languages import phrases
from worker.text.chunks import word_count
from worker.text.encoder import ENCODER_LANGUAGE, Encoder
from worker.text.normal_form import is_chinese, normalised
from worker.text.terms import terms_of

_MOST_QUESTIONS = 6
_SHORTEST_QUESTION_WORDS = 3
_SHORTEST_STRANGER_WORDS = 6
_OPENING_WORDS = 7
# Cosines with the closest earlier sentence.
_SAME_MATTER = 0.6
_OTHER_STORY = 0.4
_UNRELATED = 0.08
_LIST_MARK = re.compile(r"^(?:[-*•]|\(?\d[.)、])\s*")


def split_questions(subject: str, sentences: Sequence[str], encoder: Encoder | None) -> list[str]:
    """The text to search for each question, with one sentence on each line. No sentence is left out.

    Background and follow-ups stay with the question that they belong to. The subject leads a lone question;
    among several it would pull each towards the same article, so there it is left out.
    """
    groups: list[list[str]] = []
    for sentence in _parts(sentences):
        if not groups:
            groups.append([])
        elif len(groups) < _MOST_QUESTIONS and _opens_question(sentence, groups[-1], encoder):
            groups.append(_take_background(sentence, groups[-1], encoder))
        groups[-1].append(sentence)
    if len(groups) > 1:
        return ["\n".join(group) for group in groups]
    # A subject such as "Quick question" names nothing, and would only blur the rest.
    topic = "" if groups and not terms_of(subject, ENCODER_LANGUAGE) else subject.strip()
    lines = dict.fromkeys(filter(None, [topic, *(groups[0] if groups else ())]))
    return ["\n".join(lines)] if lines else []


def asks(sentence: str) -> bool:
    return sentence.rstrip().endswith(("?", "？")) or _says("asks", sentence)


def _parts(sentences: Sequence[str]) -> Iterator[str]:
    for written in sentences:
        sentence = _LIST_MARK.sub("", written.strip())
        first, *rest = phrases("questions.joint").split(sentence)
        if rest and asks(first) and all(map(_stands_alone, rest)):
            yield from (first, *rest)
        elif sentence:
            yield sentence


def _opens_question(sentence: str, before: Sequence[str], encoder: Encoder | None) -> bool:
    if _says("another", sentence):
        # "One more thing." only announces the next sentence.
        return any(map(asks, before)) or not _says("another", before[0])
    if not asks(sentence) or _says("plea", sentence):
        return False
    has_asked = any(map(asks, before))
    if not (has_asked or any(_says("wishes", earlier) for earlier in before)):
        return False
    closeness = _closeness([sentence], before, encoder)
    asked = _last_asked(before)
    if has_asked and asked < len(before) and closeness is not None:
        # Its "it" or "they" can point at the statements in between, so they are weighed with it.
        together = _closeness([*before[asked:], sentence], before[:asked], encoder) or 0
        if together < _OTHER_STORY:
            return True
    if has_asked and _stands_alone(sentence):
        return closeness is None or closeness < _SAME_MATTER
    # It may lean on what came before, unless the two have nothing to do with each other.
    return (
        closeness is not None and closeness < _UNRELATED and word_count(sentence) >= _SHORTEST_STRANGER_WORDS
    )


def _take_background(question: str, before: list[str], encoder: Encoder | None) -> list[str]:
    """Removes the statements since the last question from `before`, if they lead up to this one instead."""
    if _says("another", question):
        return []
    for place in range(_last_asked(before), len(before)):
        ahead, behind = (
            _closeness([before[place]], others, encoder) for others in ([question], before[:place])
        )
        if ahead is not None and behind is not None and ahead > behind:
            taken, before[place:] = before[place:], []
            return taken
    return []


def _last_asked(sentences: Sequence[str]) -> int:
    """How many sentences there are up to the last one that asks."""
    return max(
        (count for count, sentence in enumerate(sentences, 1) if asks(sentence)), default=len(sentences)
    )


def _stands_alone(sentence: str) -> bool:
    is_long_enough = word_count(sentence) >= _SHORTEST_QUESTION_WORDS
    # Further on in a sentence, a pronoun usually points at something in the same sentence.
    start = " ".join(sentence.split()[:_OPENING_WORDS])
    return is_long_enough and not (_says("refers_back", start) or _says("plea", sentence))


def _closeness(these: Sequence[str], others: Sequence[str], encoder: Encoder | None) -> float | None:
    if encoder is None or is_chinese(these[-1]):
        return None
    # Spelled as the screen spells them, so that the encoder has these vectors already.
    vectors = encoder.encode([normalised(text) for text in (*these, *others)])
    return float((vectors[len(these) :] @ vectors[: len(these)].T).max())


def _says(name: str, sentence: str) -> bool:
    return bool(phrases(f"questions.{name}").search(sentence))
