"""A public help centre's pages, as its sitemap lists them."""

import re
import zlib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from urllib.parse import unquote, urljoin, urlsplit

from lxml import etree
from protego import Protego

from infra.errors import Invalid
from infra.tabular.rows import decode
from worker.knowledge.articles import Document
from worker.knowledge.documents.web_page import forbids_indexing
from worker.knowledge.sections import numbered
from worker.knowledge.sources.source import Fetched, Progress
from worker.knowledge.sources.web import AGENT, MOST_BYTES, Download, DownloadFailed, MovedAway, Site

_MOST_PAGES = 20_000
_MOST_SITEMAPS = 200
_MOST_PAGE_BYTES = 5_000_000
_AT_ONCE = 4
_GONE = (404, 410)
_REFUSED = (401, 403)
_SIGN_IN = re.compile(
    r"/(?:log[-_]?in|sign[-_]?in|auth\w*|oauth2?|sso|sessions?/new)(?:\.\w+)?/?$", re.IGNORECASE
)


class _NoSitemap(Invalid):
    """There is none at this address, so another may be tried."""


def read_sitemap(address: str, progress: Progress, public_only: bool = False) -> Fetched:
    """`address` is a sitemap, or a part of a site that has one, such as https://acme.example/help."""
    with Site(address, public_only) as site:
        robots, fetched = _robots(site, address), Fetched(address)
        listed = _listed(site, address, robots)
        names = dict(zip(listed, numbered([_name_of(url) for url in listed]), strict=True))
        urls = [url for url in listed if robots.can_fetch(url, AGENT)]
        fetched.not_public = {names[url]: "disallowed by robots.txt" for url in names.keys() - urls}
        downloads: dict[str, Download | DownloadFailed] = {}
        with progress("Downloading", len(urls)) as advance, ThreadPoolExecutor(_AT_ONCE) as pool:
            for url, page in zip(urls, pool.map(lambda url: _page(site, url), urls), strict=True):
                downloads[url] = page
                advance()
    arrived = {_name_of(url) for url, page in downloads.items() if _is_in_place(url, page)}
    for url, page in downloads.items():
        if why := _not_public(url, page, robots):
            fetched.not_public[names[url]] = why
        elif isinstance(page, DownloadFailed):
            if page.status not in _GONE:
                fetched.skipped[names[url]] = str(page)
        elif "html" in page.media_type and (_is_in_place(url, page) or _name_of(page.url) not in arrived):
            arrived.add(_name_of(page.url))
            fetched.documents.append(Document(names[url], "page", _text_of(page), url=page.url))
    return fetched


def _is_in_place(url: str, page: Download | DownloadFailed) -> bool:
    return isinstance(page, Download) and _name_of(page.url) == _name_of(url)


def _not_public(url: str, page: Download | DownloadFailed, robots: Protego) -> str | None:
    if isinstance(page, MovedAway):
        return "moved to another site, or to its sign-in"
    if isinstance(page, DownloadFailed):
        return "behind a sign-in" if page.status in _REFUSED else None
    if not _is_in_place(url, page) and _SIGN_IN.search(urlsplit(page.url).path):
        return "behind a sign-in"
    if not robots.can_fetch(page.url, AGENT):
        return "disallowed by robots.txt"
    return "marked noindex" if forbids_indexing(page.robots) else None


def _robots(site: Site, address: str) -> Protego:
    """A site with no such file allows everything. One whose file fails stops the import (RFC 9309)."""
    try:
        return Protego.parse(_text_of(site.get(urljoin(address, "/robots.txt"), _MOST_PAGE_BYTES)))
    except DownloadFailed as error:
        if not _is_absent(error):
            raise
        return Protego.parse("")


def _is_absent(error: DownloadFailed) -> bool:
    return isinstance(error, MovedAway) or error.status in (400, *_REFUSED, *_GONE)


def _listed(site: Site, address: str, robots: Protego) -> list[str]:
    path = urlsplit(address).path
    if path.endswith((".xml", ".gz", ".txt")) or "sitemap" in path:
        return _pages(site, [address], "")
    named = list(filter(site.has, robots.sitemaps))
    places = [f"{address}/sitemap.xml"], named, [urljoin(address, "/sitemap.xml")]
    failure: _NoSitemap | None = None
    for sitemaps in dict.fromkeys(map(tuple, filter(None, places))):
        try:
            if pages := _pages(site, sitemaps, path):
                return pages
        except _NoSitemap as error:
            failure = error
    raise Invalid(f"no sitemap lists a page below {address}" + (f" ({failure})" if failure else ""))


def _pages(site: Site, first: Sequence[str], below: str) -> list[str]:
    """A part of the sitemap that fails stops the import, since its pages would seem to be gone."""
    sitemaps, pages, foreign, has_read = list(first), set[str](), "", False
    for url in sitemaps:
        try:
            is_index, found = _entries(site.get(url))
        except (DownloadFailed, _NoSitemap) as error:
            if url not in first or (isinstance(error, DownloadFailed) and not _is_absent(error)):
                raise Invalid(str(error)) if isinstance(error, _NoSitemap) else error from None
            if url == first[-1] and not has_read:
                raise _NoSitemap(str(error)) from None
            continue
        has_read = True
        if is_index:
            sitemaps += [each for each in dict.fromkeys(found) if each not in sitemaps]
        else:
            own = [each.partition("#")[0] for each in found if site.has(each)]
            pages.update(each for each in own if f"{urlsplit(each).path}/".startswith(f"{below}/"))
            foreign = found[0] if found and not own else foreign
        if len(pages) > _MOST_PAGES or len(sitemaps) > _MOST_SITEMAPS:
            raise Invalid(f"{first[0]} lists more than {_MOST_PAGES:,} pages or {_MOST_SITEMAPS} sitemaps")
    if foreign and not pages:
        raise _NoSitemap(f"{first[0]} lists only pages of another site, such as {foreign}")
    return sorted(pages)


def _entries(download: Download) -> tuple[bool, list[str]]:
    """Whether it is an index of other sitemaps, and its addresses. It is XML, or an address on each line."""
    content = download.content
    with suppress(zlib.error, etree.XMLSyntaxError):
        if content.startswith(b"\x1f\x8b"):
            content = zlib.decompressobj(wbits=31).decompress(content, MOST_BYTES)
        root = etree.fromstring(content.lstrip(), etree.XMLParser(resolve_entities=False))
        if (kind := etree.QName(root).localname) in ("urlset", "sitemapindex"):
            return kind == "sitemapindex", [e.text.strip() for e in root.iterfind("{*}*/{*}loc") if e.text]
    lines = content.decode("utf-8-sig", "replace").split()
    if lines and all(line.startswith(("https://", "http://")) for line in lines):
        return False, lines
    raise _NoSitemap(f"{download.url} is not a sitemap")


def _page(site: Site, url: str) -> Download | DownloadFailed:
    try:
        return site.get(url, _MOST_PAGE_BYTES)
    except DownloadFailed as error:
        return error


def _text_of(page: Download) -> str:
    with suppress(LookupError):
        if page.charset:
            return page.content.decode(page.charset, "replace")
    return decode(page.content)


def _name_of(url: str) -> str:
    parts = urlsplit(url)
    path = re.sub(r"\.html?$", "", unquote(parts.path)).strip("/") or "index"
    return f"{path}-{parts.query}" if parts.query else path
