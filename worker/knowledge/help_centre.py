"""The library as the reviewer's pages and the commands use it."""

from collections.abc import Callable
from datetime import timedelta

from infra.knowledge import Answers, Excerpt, Gap
from infra.store import Store
from worker.knowledge.gaps import gaps_of, unanswered
from worker.knowledge.library import Library
from worker.knowledge.passages import Passage
from worker.policy.live import LivePolicy
from worker.policy.model import Policy
from worker.replies.parts import Quotation
from worker.replies.renderer import ReplyRenderer
from worker.understanding.classifier.sentences import sentences_of
from worker.understanding.language import detect_language


class LibraryHelpCentre:
    """`library` is called on first use, so a process that never searches never loads the encoder."""

    def __init__(self, store: Store, policy: LivePolicy, library: Callable[[], Library]) -> None:
        self._store = store
        self._policy = policy
        self._library = library

    def search(self, question: str, language: str | None = None) -> Answers:
        library, policy = self._current()
        language = language or _language_of(question)
        found = library.search("\n".join(sentences_of(question)), language, policy)
        excerpts = tuple(_excerpt(hit.passages, policy, hit.score) for hit in found.hits)
        return Answers(excerpts, found.confidence, found.sure)

    def excerpt(self, ref: str, language: str = "en") -> Excerpt | None:
        library, policy = self._current()
        passages = library.cited(ref, policy, language)
        return _excerpt(passages, policy) if passages else None

    def gaps(self, days: int) -> list[Gap]:
        with self._store.read() as connection:
            questions = unanswered(connection, self._store.now() - timedelta(days=days))
        if not questions:
            return []
        library, policy = self._current()
        still_open = [each for each in questions if not library.search(each.text, each.language, policy).sure]
        return gaps_of(still_open, library.encoder)

    def _current(self) -> tuple[Library, Policy]:
        library = self._library()
        library.refresh()
        return library, self._policy.on(self._store.now().date())


def _language_of(question: str) -> str:
    language = detect_language(question)
    return language if len(language) == 2 else "en"


def _excerpt(passages: tuple[Passage, ...], policy: Policy, score: float = 0) -> Excerpt:
    passage = passages[0]
    renderer = ReplyRenderer(policy, passage.language if passage.language in policy.templates else "en")
    return Excerpt(passage.ref, passage.title, passage.url, renderer.body([Quotation(passages)]), score)
