"""The library as the reviewer's pages and the commands use it."""

from collections.abc import Callable
from datetime import timedelta

from infra.knowledge import Answers, Excerpt, Gap, StaffNote, Unanswered
from infra.store import Store, articles, past_answers
from infra.store.past_answers import PastAnswer
from worker.knowledge.answered_before import AnsweredBefore
from worker.knowledge.gaps import gaps_of, unanswered
from worker.knowledge.library import Library
from worker.knowledge.passages import Passage, paragraphs_of
from worker.knowledge.staff_notes import StaffNotes
from worker.policy.live import LivePolicy
from worker.policy.model import Policy
from worker.replies.parts import Quotation
from worker.replies.renderer import ReplyRenderer
from worker.text.chunks import sentences_of
from worker.text.language import language_of
from worker.text.mail.own_words import separate

_LONGEST_MESSAGE = 20_000


class LibraryHelpCentre:
    """`library` is called on first use, so a process that never searches never loads the encoder."""

    def __init__(self, store: Store, policy: LivePolicy, library: Callable[[], Library]) -> None:
        self._store = store
        self._policy = policy
        self._library = library
        self._notes: StaffNotes | None = None
        self._past: tuple[object, AnsweredBefore] | None = None

    def search(self, question: str, language: str | None = None) -> Answers:
        library, policy = self._current()
        language = language or language_of(question)
        found = library.search("\n".join(sentences_of(question)), language, policy)
        excerpts = tuple(_excerpt(hit.passages, policy, hit.score) for hit in found.hits)
        return Answers(excerpts, found.confidence, found.sure)

    def excerpt(self, ref: str, language: str = "en") -> Excerpt | None:
        library, policy = self._current()
        passages = library.cited(ref, policy, language)
        return _excerpt(passages, policy) if passages else None

    def notes(self, message: str) -> list[StaffNote]:
        with self._store.read() as connection:
            if not articles.sources(connection, internal=True):
                return []
        self._notes = self._notes or StaffNotes(self._store, self._library().encoder)
        return [_note(passages) for passages in self._notes.about("\n".join(sentences_of(message)))]

    def gaps(self, days: int) -> list[Gap]:
        with self._store.read() as connection:
            questions = unanswered(connection, self._store.now() - timedelta(days=days))
        if not questions:
            return []
        library, policy = self._current()
        still_open = [each for each in questions if not library.search(each.text, each.language, policy).sure]
        return gaps_of(still_open, library.encoder)

    def grouped(self, texts: list[Unanswered]) -> list[Gap]:
        return gaps_of(texts, self._library().encoder)

    def answered_before(self, message: str) -> list[PastAnswer]:
        with self._store.read() as connection:
            if not (message and (version := past_answers.version(connection))[0]):
                return []
            if self._past is None or self._past[0] != version:
                self._past = version, AnsweredBefore(past_answers.load(connection), self._library().encoder)
        question = "\n".join(
            sentences_of(separate("", message[:_LONGEST_MESSAGE], opens_thread=True).own_words)
        )
        return self._past[1].like(question, language_of(question))

    def _current(self) -> tuple[Library, Policy]:
        library = self._library()
        library.refresh()
        return library, self._policy.on(self._store.now().date())


def _excerpt(passages: tuple[Passage, ...], policy: Policy, score: float = 0) -> Excerpt:
    passage = passages[0]
    renderer = ReplyRenderer(policy, passage.language if passage.language in policy.templates else "en")
    withheld = next(filter(None, (each.withheld for each in passages)), None)
    text = renderer.body([Quotation(passages)])
    return Excerpt(passage.ref, passage.title, passage.url, text, score, withheld)


def _note(passages: tuple[Passage, ...]) -> StaffNote:
    return StaffNote(passages[0].title, passages[0].url, "\n\n".join(paragraphs_of(passages)))
