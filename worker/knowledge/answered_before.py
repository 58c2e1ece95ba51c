"""Finds what the team told others who asked much the same. Only reviewers see it."""

from collections.abc import Sequence

import numpy as np

from infra.store.past_answers import PastAnswer
from worker.knowledge.entries import Query
from worker.knowledge.vectors import unpacked
from worker.text.encoder import Encoder
from worker.text.terms import terms_of

_SHOWN = 3
_NEAR_MEANING, _NEAR_WORDS = 0.45, 0.4


class AnsweredBefore:
    def __init__(self, answers: Sequence[PastAnswer], encoder: Encoder | None) -> None:
        self._answers, self._encoder = [each for each in answers if each.reply], encoder
        self._rows = np.zeros((len(self._answers), encoder.width if encoder else 0), np.float32)
        for row, each in zip(self._rows, self._answers, strict=True):
            asked, told = unpacked(each.question_vector, encoder), unpacked(each.reply_vector, encoder)
            if asked is not None and told is not None:
                row += (asked + told) / np.linalg.norm(asked + told)
        self._by_words = {
            number: set(terms_of(f"{each.question}\n{each.reply}", each.language))
            for number, each in enumerate(self._answers)
            if not self._rows[number].any()
        }

    def like(self, question: str, language: str) -> list[PastAnswer]:
        """Nearest first, and each reply once."""
        query = Query.of(question, language, self._encoder)
        nearness = np.zeros(len(self._answers))
        if query.vector is not None:
            nearness += self._rows @ query.vector / _NEAR_MEANING
        for number, terms in self._by_words.items():
            nearness[number] = len(terms & query.stress.keys()) / max(len(query.stress), 3) / _NEAR_WORDS
        by_reply: dict[str, PastAnswer] = {}
        for number in np.argsort(-nearness, kind="stable")[: np.count_nonzero(nearness >= 1)].tolist():
            by_reply.setdefault(self._answers[number].reply, self._answers[number])
        return list(by_reply.values())[:_SHOWN]
