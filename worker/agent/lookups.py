"""What one ticket's lookups have shown of the help centre. Only that can be cited."""

from itertools import zip_longest
from typing import Any

from worker.knowledge.library import Library
from worker.knowledge.passages import Hit, Passage
from worker.policy.model import Policy
from worker.understanding.facts import Facts

_ARTICLES_SHOWN = 4
_SUGGESTED = 3
# In characters. They bound what a ticket costs, since every later call carries each result again.
_SEARCH_LENGTH = 4500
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
        passages = [passage for hit in found.hits[:_ARTICLES_SHOWN] for passage in hit.passages]
        result = self._show(passages, _SEARCH_LENGTH)
        if found.sure:
            result["search_is_sure_of"] = [passage.ref for passage in found.hits[0].passages]
        return result

    def article(self, page: str) -> dict[str, Any]:
        page = page.removeprefix("policy:").partition("#")[0]
        return self._show(self._library.article(page, self._policy, self._language), _ARTICLE_LENGTH)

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
        listed, left_out = [], {}
        for passage in passages:
            entry = {"evidence": passage.ref, "title": passage.title}
            if passage.ref in self.shown:
                listed.append({**entry, "shown_above": True})
            elif len(passage.text) <= room or not listed:
                self.shown[passage.ref] = passage
                room -= len(passage.text)
                foreign = {} if passage.language == self._language else {"language": passage.language}
                listed.append({**entry, **foreign, "text": passage.text})
            else:
                left_out[passage.page] = passage.title
        return {"passages": listed, **({"not_shown": left_out} if left_out else {})}
