"""Reads all of a source's documents."""

from collections.abc import Sequence
from dataclasses import dataclass

from worker.knowledge.articles import Article
from worker.knowledge.extraction import NotPublic, finished, read_article
from worker.knowledge.sources.source import Fetched, Progress, no_progress


@dataclass(frozen=True)
class Contents:
    articles: list[Article]
    unreadable: dict[str, str]
    not_public: dict[str, str]


def read_source(
    fetched: Fetched, progress: Progress = no_progress, *, internal: bool = False, ignored: Sequence[str] = ()
) -> Contents:
    read, unreadable, not_public = [], {}, dict(fetched.not_public)
    with progress("Reading", len(fetched.documents)) as advance:
        for document in fetched.documents:
            try:
                article = read_article(document, for_staff=internal, ignored=ignored)
            except (ValueError, RecursionError) as error:
                unreadable[document.name] = f"{document.url or document.name}: cannot be read ({error})"
            else:
                if isinstance(article, NotPublic):
                    not_public[document.name] = article.why
                elif article:
                    read.append(article)
            advance()
    # A snippet is no page of its own.
    return Contents(
        finished([each for each in read if each.page not in fetched.included]), unreadable, not_public
    )
