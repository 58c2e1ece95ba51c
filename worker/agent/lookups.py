"""What one ticket's lookups have shown of the help centre. Only that can be cited."""

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from worker.knowledge.library import Library
from worker.knowledge.passages import Hit, Passage
from worker.policy.model import Policy
from worker.understanding.facts import Facts

_ARTICLES_IN_FULL = 2
_SUGGESTED = 3
# In characters. They bound what a ticket costs, since every later call carries each result again.
_SEARCH_LENGTH = 6000
_SHORT_ARTICLE = 2500
_ARTICLE_LENGTH = 9000


class Lookups:
    def __init__(self, library: Library, policy: Policy, facts: Facts) -> None:
        self.shown: dict[str, Passage] = {}
        self._library = library
        self._policy = policy
        self._language = facts.language
        self._beside_refund = facts.refund is not None
        self._rankings: list[tuple[Hit, ...]] = []

    def search(self, question: str) -> dict[str, Any]:
        found = self._library.search(
            question, self._language, self._policy, beside_refund=self._beside_refund
        )
        self._rankings.append(found.hits)
        passages: list[Passage] = []
        lengths: dict[str, int] = {}
        for rank, hit in enumerate(found.hits):
            whole = self._library.article(hit.passages[0].page, self._policy, self._language)
            lengths[hit.passages[0].page] = len(whole)
            passages += _worth_showing(hit, whole) if rank < _ARTICLES_IN_FULL else hit.passages[:1]
        result = self._show(passages, _SEARCH_LENGTH)
        seen = Counter(passage.page for passage in self.shown.values())
        if partial := [page for page, sections in lengths.items() if seen[page] < sections]:
            result["articles_with_more"] = partial
        if found.sure:
            result["search_is_sure_of"] = [passage.ref for passage in found.hits[0].passages]
        return result

    def article(self, page: str) -> dict[str, Any]:
        page = page.removeprefix("policy:").partition("#")[0]
        sections = self._library.article(page, self._policy, self._language)
        result = self._show(sections, _ARTICLE_LENGTH)
        if any(section.ref not in self.shown for section in sections):
            result["articles_with_more"] = [page]
        return result

    def best_guesses(self) -> list[Passage]:
        """The first hit of each search."""
        return [passage for hits in self._rankings if hits for passage in hits[0].passages]

    def suggestions(self, chosen: list[Passage]) -> list[str]:
        """References to the best articles: those chosen, then each search's hits in turn."""
        ranked = (hit.passages[0] for rank in zip_longest(*self._rankings) for hit in rank if hit)
        by_page: dict[str, str] = {}
        for passage in (*chosen, *ranked):
            by_page.setdefault(passage.page, passage.ref)
        return list(by_page.values())[:_SUGGESTED]

    def _show(self, passages: list[Passage], room: int) -> dict[str, Any]:
        listed, is_first = [], True
        for passage in passages:
            entry: dict[str, Any] = {"evidence": passage.ref, "title": passage.title}
            if passage.language != self._language:
                entry["language"] = passage.language
            if passage.ref in self.shown:
                listed.append({**entry, "shown_above": True})
            elif len(passage.text) <= room or is_first:
                self.shown[passage.ref] = passage
                room, is_first = room - len(passage.text), False
                listed.append({**entry, "text": passage.text})
        return {"passages": listed}


def _worth_showing(hit: Hit, whole: Sequence[Passage]) -> Sequence[Passage]:
    """A short article whole, since a condition often stands in another section than the answer."""
    is_short = whole and sum(len(section.text) for section in whole) <= _SHORT_ARTICLE
    # A policy page is a list of separate rules.
    return whole if is_short and not hit.passages[0].clause else hit.passages
