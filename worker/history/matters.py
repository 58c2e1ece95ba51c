"""Finds the matters that several customers were told alike."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from infra.colleagues import company_domain
from infra.privacy.personal_details import personal_details, told_to_several
from infra.store.past_answers import PastAnswer
from worker.knowledge.vectors import unpacked
from worker.languages import phrases
from worker.text.encoder import Encoder
from worker.text.terms import terms_of

_FEWEST_CUSTOMERS = 3
_FEWEST_TERMS = 5
_UNSEEN_REPLIES = 20
# Two replies' likeness is the mean of that of their rare words and that of their meaning.
_ALIKE, _NEAR = 0.42, 0.36
_WITHOUT_MEANING = 0.15
# Questions about nothing in particular reach about 0.15.
_RELATED_QUESTIONS = 0.22


@dataclass(frozen=True)
class Matter:
    answers: Sequence[PastAnswer]
    """The most typical first."""
    general: set[str]
    """The figures that are part of the answer, such as a price."""

    @property
    def customers(self) -> int:
        return len(set(map(_customer, self.answers)))

    @property
    def fit_for_anyone(self) -> list[PastAnswer]:
        """Those that explain, and do not tell of something done for their customer."""
        return [each for each in self.answers if not phrases("history.deed").search(each.reply)]

    def details(self, text: str) -> list[str]:
        return personal_details(text, general=self.general)


def matters_in(answers: Sequence[PastAnswer], encoder: Encoder | None) -> list[Matter]:
    """Those with the most customers first."""
    found = []
    for language in sorted({each.language for each in answers}):
        usable = [
            (each, terms)
            for each in answers
            if each.language == language
            and len(terms := set(terms_of(each.reply, language))) >= _FEWEST_TERMS
            and not phrases("history.exception").search(each.reply)
        ]
        if len(usable) < _FEWEST_CUSTOMERS:
            continue
        likeness = _by_words([terms for _, terms in usable])
        if (rows := _vectors([each.reply_vector for each, _ in usable], encoder)) is None:
            likeness += _WITHOUT_MEANING
        else:
            likeness += rows @ rows.T
            likeness /= 2
        for numbers in _groups(likeness):
            group = [usable[number][0] for number in numbers]
            matter = Matter(group, told_to_several((_customer(each), each.reply) for each in group))
            if _is_general(matter) and _asked_alike(group, encoder):
                found.append(matter)
    return sorted(found, key=lambda matter: -matter.customers)


def _customer(answer: PastAnswer) -> str:
    """Colleagues count as one, or a company's own terms would pass for everybody's."""
    return company_domain(answer.customer) or answer.customer


def _is_general(matter: Matter) -> bool:
    """The same favour, done for several customers, is still no answer."""
    explained = len(set(map(_customer, matter.fit_for_anyone)))
    return matter.customers >= _FEWEST_CUSTOMERS and explained >= max(2, matter.customers / 3)


def _asked_alike(group: Sequence[PastAnswer], encoder: Encoder | None) -> bool:
    """Not so for "we are looking into it", which is said to anything."""
    if (rows := _vectors([each.question_vector for each in group], encoder)) is None:
        asked = [set(terms_of(each.question, each.language)) for each in group]
        return any(2 * sum(term in each for each in asked) >= len(asked) for term in set().union(*asked))
    between = float(np.square(rows.sum(axis=0)).sum() - np.square(rows).sum())
    return between / (len(rows) * (len(rows) - 1)) >= _RELATED_QUESTIONS


def _groups(likeness: NDArray[np.float32]) -> Iterator[list[int]]:
    """The reply with the most like it starts a group, which then takes whatever is like it on average."""
    np.fill_diagonal(likeness, 0)
    near = likeness >= _ALIKE
    left = np.ones(len(likeness), bool)
    for centre in np.argsort(-near.sum(axis=1), kind="stable").tolist():
        members = near[centre] & left
        if not (left[centre] and members.any()):
            continue
        members[centre] = True
        for _ in range(3):
            mean = likeness[members].sum(axis=0) / np.maximum(members.sum() - members, 1)
            members = left & (mean >= _ALIKE)
        if members.sum() >= _FEWEST_CUSTOMERS:
            # Its stragglers go with it, or they would make the same proposal again.
            left &= mean < _NEAR
            yield sorted(np.flatnonzero(members).tolist(), key=lambda number: -mean[number])


def _by_words(replies: Sequence[set[str]]) -> NDArray[np.float32]:
    holders = defaultdict(list)
    for number, terms in enumerate(replies):
        for term in terms:
            holders[term].append(number)
    products = np.zeros((len(replies), len(replies)), np.float32)
    for numbers in holders.values():
        products[np.ix_(numbers, numbers)] += math.log((len(replies) + _UNSEEN_REPLIES) / len(numbers)) ** 2
    lengths = np.sqrt(products.diagonal())
    products /= lengths
    products /= lengths[:, None]
    return products


def _vectors(stored: Sequence[str | None], encoder: Encoder | None) -> NDArray[np.float32] | None:
    rows = [unpacked(each, encoder) for each in stored]
    return None if any(row is None for row in rows) else np.array(rows, np.float32)
