"""What every source gives the importer."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field

from worker.knowledge.articles import Document

Progress = Callable[[str, int | None], AbstractContextManager[Callable[[], None]]]
"""Takes a step's name and size, and gives the function that advances its bar."""


def no_progress(step: str, total: int | None) -> AbstractContextManager[Callable[[], None]]:
    return nullcontext(lambda: None)


@dataclass
class Fetched:
    address: str
    """Names the source, in the same way at every import."""
    documents: list[Document] = field(default_factory=list)
    skipped: dict[str, str] = field(default_factory=dict)
    """By the name of each document that could not be read: where it is, and why. Its stored copy stays."""
    not_public: dict[str, str] = field(default_factory=dict)
    """By the name of each document that the site does not show to everyone: why. Its stored copy goes."""
    included: set[str] = field(default_factory=set)
    """The documents and other files that pages include. Reading the pages fills it."""
    is_partial: bool = False
    """It adds to the source, whose other articles stay."""
