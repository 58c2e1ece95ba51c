"""Searches the notes for staff. Only reviewers' pages and commands hold one of these, and no model does."""

import threading

from infra.store import Store, articles
from worker.knowledge.confidence import weights_for
from worker.knowledge.entries import Query
from worker.knowledge.excerpts import excerpt
from worker.knowledge.index import Index
from worker.knowledge.loaded_articles import stored_entry
from worker.knowledge.passages import Passage
from worker.text.encoder import Encoder

_MOST_SHOWN = 3
# Of the score at which an article is as likely to answer as not. A reviewer can skip a note that is off.
_RELATED = 0.75


class StaffNotes:
    def __init__(self, store: Store, encoder: Encoder | None) -> None:
        self._store = store
        self._encoder = encoder
        self._version: str | None = None
        self._indexes: list[Index] = []
        self._loading = threading.Lock()

    def about(self, question: str) -> list[tuple[Passage, ...]]:
        """The fitting part of each related note, best first, in whichever language it is."""
        found = []
        for index in self._current():
            query = Query.of(question, index.language, self._encoder)
            weights = weights_for(query)
            for each in index.candidates(query) if query.stress else ():
                if (score := weights.score(each) / weights.no_answer) >= _RELATED:
                    found.append((score, excerpt(each.entry, query, index.weights(query))))
        return [passages for _, passages in sorted(found, key=lambda each: -each[0])[:_MOST_SHOWN]]

    def _current(self) -> list[Index]:
        with self._loading, self._store.read() as connection:
            if (version := articles.version(connection, internal=True)) != self._version:
                pages = [each.page for each in articles.listed(connection, internal=True)]
                notes = [stored_entry(row, self._encoder) for row in articles.load(connection, pages, True)]
                self._indexes = [
                    Index([note for note in notes if note.article.language == language], self._encoder)
                    for language in {note.article.language for note in notes}
                ]
                self._version = version
            return self._indexes
