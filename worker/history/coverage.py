"""Which article, if any, a past reply links to or retells."""

import re
from dataclasses import dataclass
from urllib.parse import unquote, urlsplit

from worker.knowledge.confidence import weights_for
from worker.knowledge.entries import Query
from worker.knowledge.index import Index
from worker.text.links import LINK

_GUIDE_NUMBER = re.compile(r"/articles/(\d+)")
# A reply retells a page that has this much of its words, in a passage this close in meaning.
_WORDS, _MEANING = 1 / 3, 0.45
_CLEAR_LEAD = 2


@dataclass(frozen=True)
class Coverage:
    is_covered: bool = False
    page: str | None = None
    """None too if several pages fit equally."""


class Coverages:
    """Of one language's articles and saved answers."""

    def __init__(self, index: Index) -> None:
        self._index = index
        articles = [entry.article for entry in index.entries]
        self._by_address = {_address(each.url): each.page for each in articles if each.url}
        self._by_name = {each.page: each.page for each in articles if not each.url}

    def linked(self, reply: str) -> set[str]:
        return set(filter(None, map(self._page_at, LINK.findall(reply))))

    def of(self, reply: str, query: Query) -> Coverage:
        """`query` is the reply, prepared for comparing."""
        if len(linked := self.linked(reply)) == 1:
            return Coverage(True, linked.pop())
        score = weights_for(query).score
        ranked = sorted(self._index.candidates(query), key=score, reverse=True) if query.stress else []
        if not ranked:
            return Coverage(bool(linked))
        best = ranked[0]
        is_close = query.vector is None or best.signals.window >= _MEANING
        retells = is_close and self._index.coverage(query, best.entry) >= _WORDS
        is_clear = retells and all(score(best) - score(other) >= _CLEAR_LEAD for other in ranked[1:2])
        return Coverage(retells or bool(linked), best.entry.article.page if is_clear else None)

    def _page_at(self, link: str) -> str | None:
        address = _address(link)
        # An article from a folder may have no address, but its name still ends the link.
        endings = (address[slash.end() :] for slash in re.finditer("/", address[:300]))
        return self._by_address.get(address) or next(filter(None, map(self._by_name.get, endings)), None)


def _address(link: str) -> str:
    try:
        parts = urlsplit(link)
    except ValueError:
        return ""
    path = unquote(parts.path).rstrip("/").removesuffix(".html")
    # Zendesk Guide goes by the number, whatever locale and title are around it.
    number = _GUIDE_NUMBER.search(path)
    return parts.netloc.lower().removeprefix("www.") + (number[0] if number else path)
