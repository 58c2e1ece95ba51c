"""What one ticket's lookups have shown of the help centre. Only that can be cited."""

from collections.abc import Sequence
from itertools import chain, zip_longest
from typing import Any

from worker.knowledge.confidence import LIKELY
from worker.knowledge.library import Library
from worker.knowledge.passages import Found, Hit, Passage
from worker.policy.model import Policy
from worker.understanding.facts import Facts

_ARTICLES_SHOWN = 5
_SHOWN_WHOLE = 3
_SUGGESTED = 3
# No article is in this language, so the library searches in its main one.
_NO_LANGUAGE = "und"
# In characters. They bound what a ticket costs, since every later call carries each result again.
_SEARCH_LENGTH = 7000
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
        self._likely: list[Passage] = []

    def search(self, question: str) -> dict[str, Any]:
        found = self._find(question, self._language)
        hits = found.hits if found.sure else self._with_main_language(question, found.hits)
        self._rankings.append(hits)
        if found.hits and found.confidence >= LIKELY:
            self._likely += found.hits[0].passages
        articles = [self._library.article(h.passages[0].page, self._policy, self._language) for h in hits]
        fuller = list(map(_worth_showing, hits, articles))[:_SHOWN_WHOLE]
        # If room runs out, a glimpse of every article is worth more than the rest of the next.
        wanted = [*chain(*fuller[:1]), *(hit.passages[0] for hit in hits), *chain(*fuller[1:])]
        result = self._show(wanted, _SEARCH_LENGTH)
        if found.sure:
            result["search_is_sure_of"] = [p.ref for p in hits[0].passages if p.ref in self.shown]
        if found.sure and found.is_on_the_fault:
            result["its_title_names_a_fault"] = True
        return result | self._with_more(articles)

    def article(self, page: str) -> dict[str, Any]:
        page = page.removeprefix("policy:").partition("#")[0]
        sections = self._library.article(page, self._policy, self._language)
        return self._show(sections, _ARTICLE_LENGTH) | self._with_more([sections])

    @property
    def has_searched(self) -> bool:
        return any(self._rankings)

    def nearest(self) -> list[Passage]:
        """The first hit of each search."""
        return [passage for hits in self._rankings if hits for passage in hits[0].passages]

    def likely(self) -> list[Passage]:
        """Those of the nearest that are likely enough for a draft."""
        return self._likely

    def suggestions(self, chosen: list[Passage]) -> list[str]:
        """References to the best articles: those chosen, then each search's hits in turn."""
        ranked = (hit.passages[0] for rank in zip_longest(*self._rankings) for hit in rank if hit)
        by_page: dict[str, str] = {}
        for passage in (*chosen, *ranked):
            by_page.setdefault(passage.page, passage.ref)
        return list(by_page.values())[:_SUGGESTED]

    def _find(self, question: str, language: str) -> Found:
        return self._library.search(question, language, self._policy, beside_refund=self._beside_refund)

    def _with_main_language(self, question: str, hits: tuple[Hit, ...]) -> tuple[Hit, ...]:
        """A help centre is seldom translated whole, so its main language takes turns with the customer's."""
        if self._language == "en" and hits:  # nearly always the main one, so a second search is spared
            return hits
        main = self._find(question, _NO_LANGUAGE).hits
        by_ref: dict[str, Hit] = {}
        for hit in filter(None, chain(*zip_longest(hits, main))):
            by_ref.setdefault(hit.passages[0].ref, hit)
        return tuple(by_ref.values())[:_ARTICLES_SHOWN]

    def _with_more(self, articles: Sequence[Sequence[Passage]]) -> dict[str, list[str]]:
        pages = dict.fromkeys(p.page for p in chain(*articles) if p.ref not in self.shown)
        return {"articles_with_more": list(pages)} if pages else {}

    def _show(self, wanted: Sequence[Passage], room: int) -> dict[str, Any]:
        """Takes passages while they fit, and lists them article by article, in reading order."""
        earlier = set(self.shown)
        for passage in wanted:
            if passage.ref not in self.shown and (len(passage.text) <= room or self.shown.keys() == earlier):
                self.shown[passage.ref] = passage
                room -= len(passage.text)
        pages = list(dict.fromkeys(passage.page for passage in wanted))
        taken = {p.ref: self.shown[p.ref] for p in wanted if p.ref in self.shown}.values()
        return {
            "passages": [
                {"evidence": p.ref, "title": p.title}
                | ({} if p.language == self._language else {"language": p.language})
                | ({"only_for_a_reviewer": True} if p.withheld else {})
                | ({"shown_above": True} if p.ref in earlier else {"text": p.text})
                for p in sorted(taken, key=lambda p: (pages.index(p.page), p.position))
            ]
        }


def _worth_showing(hit: Hit, whole: Sequence[Passage]) -> Sequence[Passage]:
    """A short article whole, since a condition often stands in another section than the answer."""
    is_short = whole and sum(len(section.text) for section in whole) <= _SHORT_ARTICLE
    # A policy page is a list of separate rules.
    return whole if is_short and not hit.passages[0].clause else hit.passages
