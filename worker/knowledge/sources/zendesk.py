"""Zendesk Guide. It is read without credentials, so Zendesk itself shows only what any customer may see."""

import re
from collections.abc import Iterator
from typing import TypeVar
from urllib.parse import quote, urlencode, urlsplit

from pydantic import BaseModel, ValidationError

from infra.errors import Invalid
from worker.knowledge.articles import Document
from worker.knowledge.sources.source import Fetched, Progress
from worker.knowledge.sources.web import Site

_HELP_CENTRE = re.compile(r"/hc(?:/([\w-]+))?", re.ASCII)
_MOST_PAGES = 1000

Answer = TypeVar("Answer", bound=BaseModel)


class _Locales(BaseModel):
    locales: list[str]


class _Article(BaseModel):
    id: int
    title: str
    body: str | None = None
    html_url: str | None = None
    draft: bool = False
    user_segment_id: int | None = None
    user_segment_ids: list[int] | None = None


class _Position(BaseModel):
    has_more: bool
    after_cursor: str | None = None


class _Page(BaseModel):
    articles: list[_Article]
    meta: _Position


def is_zendesk(address: str) -> bool:
    parts = urlsplit(address)
    return bool(_HELP_CENTRE.fullmatch(parts.path)) or (
        parts.netloc.endswith(".zendesk.com") and not parts.path
    )


def read_zendesk(address: str, progress: Progress, public_only: bool = False) -> Fetched:
    """`address` ends in /hc for every language, or in one of them, as /hc/en-us does."""
    parts = urlsplit(address)
    api = f"{parts.scheme}://{parts.netloc}/api/v2/help_center"
    named = _HELP_CENTRE.fullmatch(parts.path)
    fetched = Fetched(address if parts.path else f"{address}/hc")
    with Site(address, public_only) as site, progress("Downloading", None) as advance:
        for locale in [named[1]] if named and named[1] else _get(site, f"{api}/locales", _Locales).locales:
            for article in _articles(site, f"{api}/{quote(locale)}/articles"):
                name = f"{locale}/{article.id}"
                if article.draft or article.user_segment_id or article.user_segment_ids:
                    fetched.not_public[name] = "a draft, or for a user segment"
                else:
                    fetched.documents.append(
                        Document(name, "html", article.body or "", article.title, article.html_url, locale)
                    )
                advance()
    return fetched


def _articles(site: Site, url: str) -> Iterator[_Article]:
    query = {"page[size]": "100"}
    for _ in range(_MOST_PAGES):
        page = _get(site, f"{url}?{urlencode(query)}", _Page)
        yield from page.articles
        if not page.meta.has_more:
            return
        if page.meta.after_cursor in (None, query.get("page[after]")):
            break
        query["page[after]"] = page.meta.after_cursor or ""
    raise Invalid(f"{url}: the list of articles does not end")


def _get(site: Site, url: str, shape: type[Answer]) -> Answer:
    try:
        return shape.model_validate_json(site.get(url).content)
    except ValidationError:
        raise Invalid(f"{url} did not answer as Zendesk Guide does; try the site's sitemap") from None
