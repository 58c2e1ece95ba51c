"""Copies of the examples as they turn up in real mail: mistyped, led into, or run together."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from worker.text.chunks import word_count
from worker.text.normal_form import is_chinese, normalised
from worker.understanding.classifier.columns import MATTER_COLUMNS, TOPICS
from worker.understanding.classifier.features import concepts_in
from worker.understanding.classifier.labelled import Example, joint_kinds
from worker.understanding.classifier.messages import FOLDS, fold_of

_WEIGHT = 0.4
_JOINED_WORDS = 40
_SECURITY_CONCEPTS = {
    *("password", "second_factor", "secret", "sso", "login", "access", "role", "payout", "card", "device"),
    *("stranger", "leaver", "remove", "data", "not_me", "unknown", "lost"),
}
_LEAD_INS = {
    False: (
        *("Hi, ", "Hello team, ", "Also, ", "By the way, ", "One more thing: ", "PS: ", "Separately, "),
        *("Quick one - ", "Oh and ", "Sorry to bother you, but ", "Re: ", "Urgent: ", "FYI ", "hey "),
        *("Not sure if it matters, but ", "While I have you, ", "2) ", "Good morning, ", "Thanks, and "),
    ),
    True: (
        "你好，",
        "您好，",
        "另外，",
        "顺便说一下，",
        "还有，",
        "对了，",
        "客服你好 ",
        "打扰一下，",
        "急！",
    ),
}


def with_variations(examples: Sequence[Example]) -> Iterator[Example]:
    # An example is joined only to others of its fold, or cross-validation would have seen what it tests.
    for fold in range(FOLDS):
        yield from _varied([example for example in examples if fold_of(example) == fold])


def _varied(examples: Sequence[Example]) -> Iterator[Example]:
    calm = {
        chinese: [
            example
            for example in examples
            if example.flags.get("security") is False
            and example.flags.get("bulk_mail") is False
            and is_chinese(example.text) == chinese
        ]
        for chinese in (False, True)
    }
    fillers = {chinese: [e for e in listed if "none" in e.choices] for chinese, listed in calm.items()}
    near_misses = [example for example in calm[False] if _near_security(example)]
    for example in examples:
        # Seeded by the text, so that adding an example leaves the typos of the others as they were.
        chance = random.Random(example.text.encode(errors="replace"))
        chinese = is_chinese(example.text)
        yield example
        text = example.text if chinese else _mistyped(example.text, chance)
        if chance.random() < 0.5:
            text = chance.choice(_LEAD_INS[chinese]) + text
        yield replace(example, text=text.rstrip(".?。？"), weight=example.weight * _WEIGHT)
        for neighbours in filter(None, (fillers[chinese], calm[chinese])):
            joined = _joined(example, chance.choice(neighbours), chance)
            if word_count(joined.text) <= _JOINED_WORDS:
                yield joined
        # Otherwise a long passage would alarm by the sheer number of such words in it.
        if near_misses and not chinese and _near_security(example):
            for _ in range(1 if example.flags.get("security") else 3):
                yield _joined(example, chance.choice(near_misses), chance)


def _near_security(example: Example) -> bool:
    return not _SECURITY_CONCEPTS.isdisjoint(concepts_in(normalised(example.text)))


def _mistyped(text: str, chance: random.Random) -> str:
    words = list(re.finditer("[a-z]{5,}", text))
    if not words or chance.random() < 0.4:
        return text.replace("'", "")
    word = chance.choice(words)
    at = chance.randrange(word.start() + 1, word.end() - 1)
    slip = chance.choice([text[at + 1], text[at + 1] + text[at], text[at] + text[at : at + 2]])
    return text[:at] + slip + text[at + 2 :]


def _joined(example: Example, neighbour: Example, chance: random.Random) -> Example:
    first, second = chance.sample([example.text, neighbour.text], 2)
    run_on = chance.random() < 0.4
    if run_on:
        first = first.rstrip(".?!。？！") + chance.choice(["", ","])
    flags = {
        flag: value or neighbour.flags.get(flag, False)
        for flag, value in example.flags.items()
        if value or flag in neighbour.flags
    }
    topics = example.among(TOPICS)
    if "none" not in neighbour.choices and neighbour.among(TOPICS) != topics:
        topics = frozenset()
    matters = example.among(MATTER_COLUMNS) | neighbour.among(MATTER_COLUMNS)
    choices = topics | joint_kinds(example, neighbour) | matters
    halves = () if run_on else (first, second)
    return Example(f"{first} {second}", choices, flags, example.weight * _WEIGHT, halves, example.source)
