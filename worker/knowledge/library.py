"""The search that the loop, the commands and the reviewer's pages share."""

from functools import lru_cache

from infra.store import Store
from worker.knowledge.encoder import Encoder
from worker.knowledge.passages import Found, Hit, Passage
from worker.knowledge.ranking import ClauseRanker
from worker.policy.model import Clause, Policy


class Library:
    """Searches the policy's clauses. Thread-safe."""

    def __init__(self, store: Store, encoder: Encoder | None, *, sample_policy: bool = False) -> None:
        self._store = store
        self._sample_policy = sample_policy
        self._ranker = lru_cache(2)(lambda policy: ClauseRanker(policy.clauses, encoder))

    def search(self, question: str, language: str, policy: Policy) -> Found:
        matches = self._ranker(policy).rank(question)
        if not matches:
            return Found()
        hits = tuple(Hit((_passage(match.clause, language),), match.score) for match in matches)
        return Found(hits, matches[0].score, matches[0].answers)

    def article(self, page: str, policy: Policy, language: str = "en") -> list[Passage]:
        """All of a page's passages in reading order. Empty if there is no such page."""
        return [_passage(clause, language) for clause in policy.clauses if clause.page == page]

    def refresh(self) -> None:
        """Pick up what was imported since the last call."""


def _passage(clause: Clause, language: str) -> Passage:
    language = language if language in clause.text else next(iter(clause.text))
    return Passage(
        clause.ref, clause.page, clause.title, clause.title, clause.text[language], language, None, clause
    )
