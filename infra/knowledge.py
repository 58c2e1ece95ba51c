"""The help centre as the reviewer service sees it. The worker's search stands behind it."""

from dataclasses import dataclass
from typing import Protocol

from infra.conversations.parts import Article
from infra.store.past_answers import PastAnswer
from infra.store.review_examples import page_of


@dataclass(frozen=True)
class Excerpt:
    """The part of an article that answers."""

    ref: str
    """`policy:PAGE#ANCHOR`."""
    title: str
    url: str | None
    text: str
    """Ready for a reply box: the passage, then the article's title and link."""
    score: float = 0
    withheld: str | None = None
    """Why it is only suggested, and never sent unread."""

    def as_part(self) -> Article:
        return Article(text=self.text, page=page_of(self.ref))


@dataclass(frozen=True)
class Answers:
    excerpts: tuple[Excerpt, ...]
    """One for each article, best first."""
    confidence: float
    sure: bool
    """Whether the first would go out with nobody reading it."""


@dataclass(frozen=True)
class StaffNote:
    """The part of an internal page that bears on a ticket. It is never put into a reply."""

    title: str
    url: str | None
    text: str


@dataclass(frozen=True)
class Unanswered:
    text: str
    language: str
    ticket_id: str


@dataclass(frozen=True)
class Gap:
    questions: tuple[Unanswered, ...]
    """They mean much the same. The most typical comes first."""


class HelpCentre(Protocol):
    """Call these outside any write transaction: the first call loads the articles."""

    def search(self, question: str, language: str | None = None) -> Answers:
        """With no language given, in the question's own."""

    def excerpt(self, ref: str, language: str = "en") -> Excerpt | None:
        """What a reference in `suggested` or in the evidence stands for. None if it is gone."""

    def notes(self, message: str) -> list[StaffNote]:
        """The notes for staff that bear on a customer's message, best first."""

    def grouped(self, texts: list[Unanswered]) -> list[Gap]:
        """By meaning, biggest group first."""

    def gaps(self, days: int) -> list[Gap]:
        """Recent handed-over questions that the search still cannot answer, biggest group first."""

    def answered_before(self, message: str) -> list[PastAnswer]:
        """Past replies to messages like this one, nearest first. They are for a reviewer's eyes only."""
