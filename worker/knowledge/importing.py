"""Brings the stored articles of one source up to date. Other sources' articles stay as they are."""

import hashlib
import os
import re
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from infra.errors import Invalid
from infra.outbound import check_url
from infra.store import Store, article_stops, articles
from infra.store.state import get_state, set_state
from worker.knowledge.articles import Article
from worker.knowledge.sections import numbered
from worker.knowledge.sources.contents import read_source
from worker.knowledge.sources.folder import read_folder
from worker.knowledge.sources.source import Fetched, Progress, no_progress
from worker.knowledge.vectors import embed
from worker.text.encoder import ENCODER_LANGUAGE, Encoder

# Raise it when reading or embedding changes, so that the next import does everything again.
_FORMAT = 3
_BATCH = 100
_MOST_THREADS = 4


@dataclass
class Imported:
    source: str
    added: int = 0
    updated: int = 0
    removed: int = 0
    unchanged: int = 0
    moved: int = 0
    """Of the others: those that another source held under the same name and title."""
    skipped: list[str] = field(default_factory=list)
    not_public: dict[str, str] = field(default_factory=dict)
    """Why each page was left out."""
    flaws: dict[str, list[str]] = field(default_factory=dict)
    """By page: what it cannot show as the site does."""


def fetch(
    source: str,
    base_url: str | None = None,
    progress: Progress = no_progress,
    *,
    internal: bool = False,
    public_only: bool = False,
) -> Fetched:
    """Read a folder, a sitemap or Zendesk Guide; with `public_only`, only a site on the internet.

    Raises Invalid or Unavailable.
    """
    if "://" not in source and not public_only:
        return read_folder(Path(source).expanduser(), base_url and _checked(base_url), internal)
    from worker.knowledge.sources.sitemap import read_sitemap
    from worker.knowledge.sources.zendesk import is_zendesk, read_zendesk

    if base_url:
        raise Invalid("a base URL is for a folder; a site's articles have their own addresses")
    address = _checked(source)
    return (read_zendesk if is_zendesk(address) else read_sitemap)(address, progress, public_only)


def import_articles(
    store: Store,
    encoder: Encoder | None,
    fetched: Fetched,
    progress: Progress = no_progress,
    *,
    internal: bool = False,
    ignored: Sequence[str] = (),
) -> Imported:
    """Safe to interrupt. Raises Invalid if the source holds no article; only its hidden pages go then.

    `internal` makes them notes for staff. `ignored` names components that a reply can do without.
    """
    maker = (_FORMAT, encoder and encoder.fingerprint)
    content = _digest([maker, ignored, *fetched.documents, *fetched.skipped, *sorted(fetched.not_public)])
    key = f"{'notes' if internal else 'articles'} of {fetched.address}"
    with store.read() as connection:
        stored, last_time = articles.listed(connection, internal), get_state(connection, key, {})
        as_other = [e.page for e in articles.listed(connection, not internal) if e.source == fetched.address]
    if as_other and not internal:
        raise Invalid(
            f"{fetched.address} holds notes for staff. Add --internal, or to show them to customers, "
            "first run `support-copilot articles remove` on it"
        )
    own = {each.name: each for each in stored if each.source == fetched.address}
    if own and (last_time.get("content"), last_time.get("stored")) == (content, _digest(own.values())):
        skipped, report = list(fetched.skipped.values()), last_time["report"]
        return Imported(fetched.address, unchanged=len(own), skipped=skipped, **report)

    reading = read_source(fetched, progress, internal=internal, ignored=ignored)
    read, unreadable = reading.articles, reading.unreadable
    result = Imported(fetched.address, skipped=[*fetched.skipped.values(), *unreadable.values()])
    result.not_public = {name: why for name, why in sorted(reading.not_public.items()) if why}
    hidden = [each.page for name, each in own.items() if name in reading.not_public]
    with store.write() as connection:
        article_stops.remove(store, connection, hidden, internal)
        article_stops.remove(store, connection, as_other)
    if not read:
        causes = [f"skipped {cause}" for cause in result.skipped]
        causes += [f"{name} is {why}" for name, why in result.not_public.items()]
        fate = "only its hidden pages were removed" if hidden else "nothing was changed"
        raise Invalid("\n  ".join([f"{fetched.address} holds no article, so {fate}", *causes[:10]]))
    changed = []
    for article, (page, before) in zip(read, _places(read, fetched.address, stored), strict=True):
        digest = _digest([maker, article])
        if flaws := [flaw for section in article.sections for flaw in section.flaws]:
            result.flaws[page] = list(dict.fromkeys(flaws))
        is_same = before is not None and before.digest == digest
        result.added += before is None
        result.unchanged += is_same
        result.moved += before is not None and before.source != fetched.address
        if not (before and is_same and before.source == fetched.address):
            changed.append(_Change(article, page, digest, is_same))
    result.updated = len(read) - result.added - result.unchanged
    _save(store, encoder, fetched.address, changed, progress, internal)
    rewritten = {each.page for each in changed if not each.only_moved} & {each.page for each in stored}

    kept = {article.page for article in read} | fetched.skipped.keys() | unreadable.keys()
    gone = [each.page for name, each in own.items() if name not in kept and not fetched.is_partial]
    result.removed = len(gone)
    with store.write() as connection:
        article_stops.remove(store, connection, gone, internal)
        if rewritten and not internal:
            article_stops.hold_replies(store, connection, rewritten)
        now_own = [each for each in articles.listed(connection, internal) if each.source == fetched.address]
        report = {"not_public": result.not_public, "flaws": result.flaws}
        # An included file can change while no page does.
        can_skip = not (unreadable or fetched.included or fetched.is_partial)
        state = {"content": content, "stored": _digest(now_own), "report": report}
        set_state(connection, key, state if can_skip else {})
    return result


@dataclass(frozen=True)
class _Change:
    article: Article
    page: str
    digest: str
    only_moved: bool


def _checked(url: str) -> str:
    try:
        check_url(url)
        has_password = "@" in urlsplit(url).netloc
    except ValueError as error:
        raise Invalid(f"{url} {error}") from None
    if has_password:
        raise Invalid("only public articles are imported, so the address cannot hold a user or a password")
    return url.rstrip("/")


def _places(
    read: Sequence[Article], source: str, stored: Sequence[articles.Listed]
) -> list[tuple[str, articles.Listed | None]]:
    """Each article's page, and the row that it replaces.

    Another source's article with the same name and title is this one, moved. With only the same name it is
    a different one, and this one's page gets a number.
    """
    own = {each.name: each for each in stored if each.source == source}
    twins = {(each.name, each.title): each for each in stored}
    before = [own.get(article.page) or twins.get((article.page, article.title)) for article in read]
    wanted = [
        re.sub(r"[#\x00-\x1f]", "-", article.page)
        for article, row in zip(read, before, strict=True)
        if not row
    ]
    fresh = iter(numbered([*(each.page for each in stored), *wanted])[len(stored) :])
    return [(row.page if row else next(fresh), row) for row in before]


def _save(
    store: Store,
    encoder: Encoder | None,
    source: str,
    changed: Sequence[_Change],
    progress: Progress,
    internal: bool,
) -> None:
    def row_of(change: _Change) -> dict[str, Any]:
        article = change.article
        can_embed = encoder is not None and article.language == ENCODER_LANGUAGE
        return {
            **asdict(article),
            "page": change.page,
            "name": article.page,
            "source": source,
            "digest": change.digest,
            "vectors": embed(article, encoder).stored(encoder) if encoder and can_embed else None,
            "imported_at": store.now(),
        }

    if moved := [change.page for change in changed if change.only_moved]:
        with store.write() as connection:
            articles.move(connection, moved, source, internal)
    waiting = [change for change in changed if not change.only_moved]
    threads = min(os.cpu_count() or 1, _MOST_THREADS)
    with progress("Embedding", len(waiting)) as advance, ThreadPoolExecutor(threads) as pool:
        for start in range(0, len(waiting), _BATCH):
            rows = []
            for row in pool.map(row_of, waiting[start : start + _BATCH]):
                rows.append(row)
                advance()
            with store.write() as connection:
                articles.save(connection, rows, internal)


def _digest(values: Iterable[object]) -> str:
    digest = hashlib.sha256()
    for value in values:
        digest.update(repr(value).encode())
    return digest.hexdigest()[:24]
