"""Reads the bundled mails, whose telling sentences are marked, as examples."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from pydantic import BaseModel

from worker.languages import FOLDER
from worker.text.chunks import clauses_of, sentences_of, word_count
from worker.text.mail.own_words import separate
from worker.understanding.classifier.columns import BACKGROUND, FLAGS, KIND_COLUMNS
from worker.understanding.classifier.labelled import Example, joint_kinds, kinds
from worker.understanding.classifier.scored_passages import PAIR_WORDS, courtesies_in
from worker.understanding.facts import Kind
from worker.understanding.meaning import BillingMatter

_TELLING, _HEATED = re.compile(r"\[\[(.*?)\]\]", re.DOTALL), re.compile("<<(.*?)>>", re.DOTALL)
_MARKS = re.compile(r"\[\[|\]\]|<<|>>")
_FLAG_BY_KIND = {"security": "security", "outage": "outage", "bulk": "bulk_mail", "refund": "wants_refund"}
_LEFT_OPEN = {"security": {"outage", "wants_refund"}, "bulk": {"wants_person"}}
_TOLD_AT_LENGTH = ("bug", "feature", "not_helped", "thanks", "other")
"""Kinds whose unmarked sentences often go on making the point."""
_WEIGHT, _PART_WEIGHT = 2.0, 0.6


class _Row(BaseModel):
    kind: Kind | Literal["security", "outage", "bulk"]
    subject: str
    body: str
    view: BillingMatter | None = None
    also: tuple[Literal["angry", "legal_threat", "wants_person"], ...] = ()


@dataclass(frozen=True)
class Mail:
    whole: Example
    passages: list[Example]
    """Its sentences, with pairs and clauses of them."""


def bundled_mails(industry: str = "*") -> list[Mail]:
    return [
        _mail(_Row.model_validate_json(line), file.stem)
        for file in sorted(FOLDER.glob(f"*/mails/{industry}.jsonl"))
        for line in file.read_bytes().splitlines()
    ]


def _mail(row: _Row, industry: str) -> Mail:
    parts = separate(row.subject, _MARKS.sub("", row.body))
    kind = "other" if row.kind in ("security", "outage", "bulk") else row.kind
    true = {_FLAG_BY_KIND.get(row.kind, ""), *row.also}
    unknown = _LEFT_OPEN.get(row.kind, set())
    flags = {flag: flag in true for flag in FLAGS if flag not in unknown}
    whole = Example(parts.own_words, kinds(kind), flags, source=industry)

    written = sentences_of(parts.own_words)
    telling = _marked(_TELLING, row.body, written)
    heated = _marked(_HEATED, row.body, written) or telling
    courtesies = courtesies_in(parts.own_words, written).union(sentences_of(parts.signature))
    calm = {flag: False for flag in FLAGS if flag not in true | unknown}
    # The mails have no intent, and only a refund implies one.
    topic = {"refund"} if kind.startswith("refund") else set()
    matter = {f"matter={row.view}"} if row.view else set()

    def labelled(sentence: str) -> Example:
        flags, weight = dict(calm), _WEIGHT
        if heated == [sentence] and len(row.also) == 1:
            flags[row.also[0]] = True
        if sentence in telling:
            choices = kinds(kind) | matter | topic
            flags |= {flag: True for flag in FLAGS if flag == _FLAG_BY_KIND.get(row.kind)}
            weight /= len(telling) ** 0.5
        elif sentence in courtesies:
            choices = kinds("background|thanks") | {"none"}
            flags = {flag: False for flag in FLAGS if flag not in ("bulk_mail", *row.also)}
        elif sentence == parts.topic or "?" in sentence or kind in _TOLD_AT_LENGTH:
            choices = kinds(f"background|{kind}")
            choices |= matter if sentence == parts.topic else set()
        else:
            choices = kinds("background")
        return Example(sentence, choices, flags, weight, source=industry)

    said = [labelled(sentence) for sentence in written if sentence not in courtesies]
    return Mail(whole, [*said, *map(labelled, sorted(courtesies)), *_pairs(said), *_clauses(said)])


def _marked(marks: re.Pattern[str], body: str, sentences: list[str]) -> list[str]:
    """The sentences that hold marked text, or are part of it."""
    pieces = [piece for text in marks.findall(body) for piece in sentences_of(_MARKS.sub("", text))]
    return [
        sentence
        for sentence in sentences
        if any(
            piece in sentence or (sentence in piece and 2 * len(sentence) > len(piece)) for piece in pieces
        )
    ]


def _clauses(sentences: list[Example]) -> Iterator[Example]:
    """What is false of a sentence is false of its parts."""
    for sentence in sentences:
        flags = {flag: False for flag, value in sentence.flags.items() if not value}
        choices = sentence.choices.intersection(KIND_COLUMNS) | {BACKGROUND}
        for clause in clauses_of(sentence.text):
            yield Example(clause, choices, flags, _PART_WEIGHT, source=sentence.source)


def _pairs(sentences: list[Example]) -> Iterator[Example]:
    for first, second in pairwise(sentences):
        if word_count(text := f"{first.text} {second.text}") <= PAIR_WORDS:
            flags = {flag: False for flag in first.flags if flag in second.flags}
            flags |= {flag: True for one in (first, second) for flag, value in one.flags.items() if value}
            choices = joint_kinds(first, second)
            yield Example(text, choices, flags, _PART_WEIGHT, (first.text, second.text), first.source)
