"""What a search returns."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from worker.policy.model import Clause


@dataclass(frozen=True)
class Passage:
    """A part of an article, or a policy's clause, that can stand alone in a reply."""

    ref: str
    """Its evidence: `policy:PAGE#ANCHOR`."""
    page: str
    title: str
    """The article's title."""
    heading: str
    text: str
    """Clean text, which goes into a reply word for word."""
    language: str
    url: str | None = None
    clause: Clause | None = None
    """Set when it comes from the policy folder, or is a saved answer."""
    position: int = 0
    """Its place in the article. A reply quotes passages in this order."""
    needs: tuple[int, ...] = ()
    """The positions of the rest of its procedure or section."""
    withheld: str | None = None
    """Why it may be suggested to a reviewer, and never sent unread."""


def paragraphs_of(passages: Sequence[Passage]) -> Iterator[str]:
    """Passages of one article in reading order, each section under its heading."""
    heading = ""
    for passage in sorted(passages, key=lambda passage: passage.position):
        starts_section = passage.heading not in (heading, passage.title, "")
        yield f"{passage.heading}\n{passage.text}".rstrip() if starts_section else passage.text
        heading = passage.heading


def is_partial(passages: Sequence[Passage]) -> bool:
    """Whether these passages of one article begin or end in the middle of something."""
    return not {passage.position for passage in passages}.issuperset(n for p in passages for n in p.needs)


@dataclass(frozen=True)
class Hit:
    passages: tuple[Passage, ...]
    """The part of one article that answers, whole: the best passage first, then any that it needs."""
    score: float


@dataclass(frozen=True)
class Found:
    hits: tuple[Hit, ...] = ()
    """One for each article, best first."""
    confidence: float = 0
    """The estimated chance that the first hit answers the question."""
    sure: bool = False
    """Whether the first hit may go out with nobody reading it."""
    is_on_the_fault: bool = False
    """Whether the first hit's title or heading names a fault, and not only the feature that has one."""
