"""What the store holds at one moment, ready to search: articles, their examples and saved answers."""

import logging
from dataclasses import dataclass, field
from datetime import datetime

from pydantic import TypeAdapter
from sqlalchemy import Connection, RowMapping

from infra.store import article_stops, articles, review_examples, saved_answers
from worker.knowledge.articles import Article, Section
from worker.knowledge.confidence import fitted_shift
from worker.knowledge.entries import Entry
from worker.knowledge.examples import Examples
from worker.knowledge.vectors import Vectors, embed
from worker.policy.model import Clause
from worker.text.encoder import ENCODER_LANGUAGE, Encoder

log = logging.getLogger(__name__)

_SECTIONS = TypeAdapter(tuple[Section, ...])


@dataclass(frozen=True, eq=False)
class LoadedArticles:
    version: object = None
    entries: dict[str, Entry] = field(default_factory=dict)
    """By page."""
    digests: dict[str, str] = field(default_factory=dict)
    """Of the imported articles."""
    shift: float = 0
    """What reviewers' verdicts add to the log-odds of every confidence."""
    known_at: dict[str, datetime] = field(default_factory=dict)
    """Since when each saved answer's page could have been known."""
    stopped: frozenset[str] = frozenset()
    """Pages that are never shown. They still compete, or the next best would answer their questions."""
    examples: Examples = field(default_factory=Examples)


def version_of(connection: Connection) -> object:
    return (
        articles.version(connection),
        review_examples.version(connection),
        saved_answers.version(connection),
    )


def load_articles(connection: Connection, encoder: Encoder | None, before: LoadedArticles) -> LoadedArticles:
    """Reads only the articles that differ from those loaded `before`."""
    version = version_of(connection)
    digests = {each.page: each.digest for each in articles.listed(connection)}
    changed = [page for page, digest in digests.items() if before.digests.get(page) != digest]
    read = {row["page"]: stored_entry(row, encoder) for row in articles.load(connection, changed)}
    if encoder and any(
        not each.vectors and each.article.language == ENCODER_LANGUAGE for each in read.values()
    ):
        log.warning(
            "Some articles were imported without this encoder, so search is slower. Import them again."
        )
    weighed = [each for each in review_examples.examples(connection) if each.confidence is not None]
    stops = article_stops.stops(connection)
    withheld = {page: f"it was {stop.told}" for page, stop in stops.items()}
    entries = {
        page: entry.taught((), withheld.get(page))
        for page in digests
        if (entry := read.get(page) or before.entries.get(page))
    }
    answers = saved_answers.saved(connection)
    for answer in answers:
        article = Article(
            answer.page, answer.question, (Section("answer", "", (answer.text,)),), answer.language
        )
        known = before.entries.get(answer.page)
        is_same = known is not None and known.article == article
        entries[answer.page] = known if known and is_same else _saved_entry(article, encoder)
    stopped = frozenset(page for page, stop in stops.items() if stop.state == "stopped")
    known_at = {answer.page: answer.known_at or answer.created_at for answer in answers}
    examples = Examples([each for each in weighed if each.sent_page in entries], encoder)
    shift = fitted_shift(review_examples.recent_verdicts(connection))
    return LoadedArticles(
        version, entries, digests, shift, known_at=known_at, stopped=stopped, examples=examples
    )


def stored_entry(row: RowMapping, encoder: Encoder | None) -> Entry:
    sections = _SECTIONS.validate_python(row["sections"])
    article = Article(row["page"], row["title"], sections, row["language"], row["url"])
    return Entry(article, vectors=Vectors.from_stored(row["vectors"], encoder))


def _saved_entry(article: Article, encoder: Encoder | None) -> Entry:
    """Like a policy's clause, it is short, names its question, and is sent with no title or link."""
    vectors = embed(article, encoder) if encoder and article.language == ENCODER_LANGUAGE else None
    section = article.sections[0]
    clause = Clause(article.page, section.anchor, article.title, {article.language: section.text})
    return Entry(article, (article.title,), vectors, clause)
