"""The search that the loop, the commands and the reviewer's pages share."""

import threading
from collections import Counter
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from datetime import datetime
from functools import lru_cache

from infra.store import Store, review_examples
from worker.knowledge.confidence import LIKELY, SURE, shifted, weights_for
from worker.knowledge.entries import Entry, Query
from worker.knowledge.examples import Cutoff, Likeness
from worker.knowledge.excerpts import around, excerpt, passages_of
from worker.knowledge.index import Candidate, Index
from worker.knowledge.loaded_articles import LoadedArticles, load_articles, version_of
from worker.knowledge.passages import Found, Hit, Passage
from worker.languages import phrases
from worker.policy.model import Clause, Policy
from worker.text.encoder import Encoder

_HITS = 5
_KEPT_CLAUSES = 256
_KEPT_INDEXES = 8
_ON_TOPIC = 2.25
# Of the sample's clauses, only these state the numbers by which refunds are really decided.
# They still answer where no article is on the topic.
_RULE_CLAUSES = ("#window", "#limits")
# These explain how a quote is worked out, so they answer beside a request for one.
_QUOTE_CLAUSES = (*_RULE_CLAUSES, "#coupons", "#points", "#refund-timing")


class Library:
    """Searches the imported articles, the saved answers and the policy's clauses as one. Thread-safe.

    The sample's clauses are imaginary, so they answer only while no article is imported.
    """

    def __init__(self, store: Store, encoder: Encoder | None) -> None:
        self._store = store
        self.encoder = encoder
        self._articles: LoadedArticles | None = None
        self._loading = threading.RLock()
        self._indexing = threading.RLock()
        self._indexes = lru_cache(_KEPT_INDEXES)(self._build_index)
        self._cutoff: Cutoff | None = None

    def as_of(self, moment: datetime, without: str | None = None) -> "Library":
        """A cheap view, without what was learned from `moment` on, or from the past thread `without`."""
        self.refresh()
        view = copy(self)
        view._cutoff = Cutoff(moment, without)
        return view

    def search(self, question: str, language: str, policy: Policy, *, beside_refund: bool = False) -> Found:
        """Searches in the customer's language, or failing any text in it, in the help centre's main one."""
        loaded = self._loaded()
        own = tuple(clause for clause in policy.clauses if not (loaded.digests and clause.from_sample))
        found = self._search(question, language, self._index(loaded, own, language), loaded)
        in_use = tuple(hit for hit in found.hits if hit.passages[0].page not in loaded.stopped)
        if in_use[:1] != found.hits[:1]:
            return Found(in_use)
        found = replace(found, hits=in_use)
        if found.sure or len(own) == len(policy.clauses) or (found.hits and found.hits[0].score >= _ON_TOPIC):
            return found
        by_policy = self._search(question, language, self._index(_EMPTY, policy.clauses, language), _EMPTY)
        in_force = _QUOTE_CLAUSES if beside_refund else _RULE_CLAUSES
        if by_policy.sure and by_policy.hits[0].passages[0].ref.endswith(in_force):
            return replace(by_policy, hits=by_policy.hits[:1])
        return found

    def article(self, page: str, policy: Policy, language: str = "en") -> list[Passage]:
        """Each section of a page in reading order. Empty if there is no such page."""
        loaded = self._loaded()
        if page not in loaded.stopped and self._is_known(page) and (entry := loaded.entries.get(page)):
            return list(passages_of(entry, range(len(entry.article.sections))))
        in_use = (
            c
            for c in policy.clauses
            if not (loaded.digests and c.from_sample) or c.ref.endswith(_RULE_CLAUSES)
        )
        return [passage for clause in in_use if clause.page == page for passage in _quoted(clause, language)]

    def cited(self, ref: str, policy: Policy, language: str = "en") -> tuple[Passage, ...]:
        """What to send for a reference: its section, then the rest of a short article. Empty if gone."""
        page, loaded = review_examples.page_of(ref), self._loaded()
        if page not in loaded.stopped and (entry := loaded.entries.get(page)):
            refs = [f"policy:{page}#{section.anchor}" for section in entry.article.sections]
            return around(entry, refs.index(ref) if ref in refs else 0)
        return next((_quoted(clause, language) for clause in policy.clauses if clause.ref == ref), ())

    def index_of(self, language: str) -> Index | None:
        """The articles and saved answers that a question in this language is compared with."""
        return self._index(self._loaded(), (), language)

    def refresh(self) -> None:
        """Pick up what was imported, learned or erased since the last call. Call outside a transaction."""
        with self._loading:
            with self._store.read() as connection:
                if self._articles and self._articles.version == version_of(connection):
                    return
                waiting = review_examples.unweighed(connection)
            loaded = self._reload()
            if waiting:
                self._weigh(waiting, loaded)
                self._reload()

    def _is_known(self, page: str) -> bool:
        since = self._loaded().known_at.get(page)
        return not (since and self._cutoff and since >= self._cutoff.moment)

    def _loaded(self) -> LoadedArticles:
        if self._articles is None:
            self.refresh()
        return self._articles or _EMPTY

    def _reload(self) -> LoadedArticles:
        with self._store.read() as connection:
            loaded = load_articles(connection, self.encoder, self._articles or _EMPTY)
        self._articles = loaded
        self._indexes.cache_clear()
        return loaded

    def _weigh(self, waiting: Sequence[review_examples.ReviewExample], loaded: LoadedArticles) -> None:
        """Note how sure the search is of each question, before the example itself can make it surer."""
        for example in waiting:
            index = self._index(loaded, (), example.language)
            found = self._search(example.question, example.language, index, replace(loaded, shift=0))
            was_right = bool(found.hits) and found.hits[0].passages[0].page == example.sent_page
            with self._store.write() as connection:
                review_examples.weigh(connection, example.id, found.confidence, was_right)

    def _index(self, loaded: LoadedArticles, clauses: tuple[Clause, ...], language: str) -> Index | None:
        # Or each thread would build its own copy of a new index.
        with self._indexing:
            return self._indexes(loaded, clauses, language)

    def _build_index(
        self, loaded: LoadedArticles, clauses: tuple[Clause, ...], language: str
    ) -> Index | None:
        languages = Counter(entry.article.language for entry in loaded.entries.values())
        languages.update(code for clause in clauses for code in clause.text)
        if not languages:
            return None
        if language not in languages:
            return self._index(
                loaded, clauses, max(languages, key=lambda code: (languages[code], code == "en"))
            )
        entries = [entry for entry in loaded.entries.values() if entry.article.language == language]
        entries += [Entry.of_clause(clause, language) for clause in clauses if language in clause.text]
        return Index(entries, self.encoder)

    def _search(self, question: str, language: str, index: Index | None, loaded: LoadedArticles) -> Found:
        if index is None:
            return Found()
        query = Query.of(question, index.language, self.encoder)
        if not query.stress:
            return Found()
        weights, terms = weights_for(query), index.weights(query)
        likeness = loaded.examples.compare(query, terms, self._cutoff) if loaded.examples else None
        candidates = index.candidates(query, likeness.nominated() if likeness else ())
        known = [each for each in candidates if self._is_known(each.entry.article.page)]
        if not known:
            return Found()
        ranked, scores, confidence = _ranked(known, query, index, likeness, loaded.shift)
        hits = tuple(
            Hit(excerpt(each.entry, query, terms), round(score / weights.no_answer, 3))
            for each, score in zip(ranked[:_HITS], scores, strict=False)
        )
        can_be_sent = language == index.language and not any(each.withheld for each in hits[0].passages)
        sure = confidence >= SURE and query.has_subject and can_be_sent
        first = hits[0].passages[0]
        names_a_fault = phrases("search.tells_trouble").search(f"{first.title} {first.heading}")
        return Found(hits, confidence, sure, bool(names_a_fault))


_EMPTY = LoadedArticles()


def _ranked(
    candidates: Sequence[Candidate], query: Query, index: Index, likeness: Likeness | None, shift: float
) -> tuple[Sequence[Candidate], Sequence[float], float]:
    """Best first, their scores, and the confidence in the first.

    Examples set the order. The confidence is what the pages' own text gives the first, so it is low when
    examples alone put it there. Only a reviewer's choice for this very question raises it.
    """
    weights, vouched = weights_for(query), likeness and likeness.vouched()
    scored = [(each, weights.score(each) + (likeness.bonus(each) if likeness else 0)) for each in candidates]
    scored.sort(key=lambda pair: (pair[0].entry.article.page == vouched, pair[1]), reverse=True)
    ranked, scores = zip(*scored, strict=True)
    first = ranked[0].entry
    confidence = shifted(weights.confidence(ranked, query, index), 0 if first.clause else shift)
    if first.article.page == vouched:
        return ranked, scores, max(confidence, SURE)
    is_own_merit = weights.score(ranked[0]) == max(map(weights.score, ranked))
    return ranked, scores, confidence if is_own_merit else min(confidence, LIKELY)


@lru_cache(_KEPT_CLAUSES)
def _quoted(clause: Clause, language: str) -> tuple[Passage, ...]:
    return passages_of(
        Entry.of_clause(clause, language if language in clause.text else min(clause.text)), [0]
    )
